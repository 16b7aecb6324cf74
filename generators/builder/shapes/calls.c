/* Signatures, and calls of every kind: direct, external, indirect, recursive, tail, and those that unwind. */
#include "generators/builder/builder.h"

/* What a function expects behind a pointer parameter, at most. */
enum { PARAMETER_BYTES = 32 };

static struct value some_parameter(struct builder *b, bool is_entry)
{
    bool wants_pointers = has(b, FEATURE_MEMORY) || has(b, FEATURE_POINTER_COMPARES) || has(b, FEATURE_LANES);
    if (!is_entry && b->externals.count + b->definitions.count &&
        sometimes(b, FEATURE_FUNCTION_POINTERS, 30)) {
        bool external = !b->definitions.count || (b->externals.count && chance(b, 30));
        struct callee *callee = external ? PICK_ITEM(b, &b->externals) : PICK_ITEM(b, &b->definitions);
        return (struct value){.type = type_of(b, LLVMTypeOf(callee->function)), .reach.callee = callee};
    }
    if (!wants_pointers || !chance(b, has(b, FEATURE_BYVAL) && !is_entry ? 70 : 35)) {
        struct type *type = some_type(b);
        return (struct value){.type = type == b->pointer ? b->ints[0] : type};
    }
    struct type *content = some_object_type(b);
    if (content->size_bytes > PARAMETER_BYTES)
        content = b->ints[0];
    if (is_entry && content->kind != KIND_AGGREGATE && 2 * content->size_bytes <= PARAMETER_BYTES)
        content = array_type(b, content, MIN(PARAMETER_BYTES / content->size_bytes, 8));
    struct value parameter = {.type = b->pointer};
    parameter.reach = object_reach(NULL, content, MIN(content->align_bytes, 8));
    parameter.reach.local = sometimes(b, FEATURE_BYVAL, 60);
    return parameter;
}

static void choose_signature(struct builder *b, struct callee *callee, bool is_entry)
{
    callee->result = chance(b, 12) ? NULL : some_type(b);
    callee->param_count = between(b, 1, is_entry ? 4 : 3);
    for (unsigned i = 0; i < callee->param_count; i++)
        callee->params[i] = i == 0 && !chance(b, 30) ? (struct value){.type = some_number_type(b)}
                                                     : some_parameter(b, is_entry);
    if (callee->result && callee->params[0].type->kind != KIND_POINTER && chance(b, 30))
        callee->result = callee->params[0].type;
    if (sometimes(b, FEATURE_VARARGS, is_entry ? 20 : 60))
        callee->extra = int_type(b, chance(b, 50) ? 64 : 32);
    if (sometimes(b, FEATURE_ATTRIBUTES, 25))
        callee->extension = chance(b, 50) ? "signext" : "zeroext";
}

static bool is_extended(const struct callee *callee, const struct type *type)
{
    return callee->extension && type && type->kind & (KIND_INT | KIND_BOOL) && type->bits <= 32;
}

/* A call must repeat these. */
static void add_abi_attributes(struct builder *b, LLVMValueRef holder, const struct callee *callee)
{
    if (is_extended(callee, callee->result))
        attr_add_named(holder, ATTRS_OF_RESULT, callee->extension, 0);
    for (unsigned i = 0; i < callee->param_count; i++) {
        const struct reach *reach = &callee->params[i].reach;
        if (is_extended(callee, callee->params[i].type))
            attr_add_named(holder, attrs_of_param(i), callee->extension, 0);
        if (!reach->local)
            continue;
        attr_add(holder, attrs_of_param(i),
                 LLVMCreateTypeAttribute(b->context, attr_kind_named("byval"), reach->content->ref));
        attr_add_named(holder, attrs_of_param(i), "align", reach->align_bytes);
    }
}

struct callee *new_callee(struct builder *b, const char *prefix, bool is_entry, struct type *wanted_result)
{
    struct callee *callee = ARENA_NEW(&b->arena, struct callee, 1);
    bool alike = has(b, FEATURE_TAIL_CALLS) || has(b, FEATURE_FUNCTION_POINTERS);
    if (b->definitions.count && chance(b, alike ? 50 : 10))
        *callee = *PICK_ITEM(b, &b->definitions);
    else
        choose_signature(b, callee, is_entry);
    callee->result = wanted_result ? wanted_result : callee->result;
    LLVMTypeRef params[MAX_PARAMS], result = LLVMVoidTypeInContext(b->context);
    for (unsigned i = 0; i < callee->param_count; i++) {
        params[i] = callee->params[i].type->ref;
        if (is_entry) /* an outside caller would not know what to pass */
            callee->params[i].reach.callee = NULL;
    }
    LLVMTypeRef type = LLVMFunctionType(callee->result ? callee->result->ref : result, params,
                                        callee->param_count, callee->extra != NULL);
    callee->function = LLVMAddFunction(b->module, prefix, type);
    callee->calls = 0;
    callee->near_copy = NULL;
    add_abi_attributes(b, callee->function, callee);
    return callee;
}

static struct callee *new_external(struct builder *b, struct type *wanted_result)
{
    struct callee *callee = new_callee(b, "ext", false, wanted_result);
    annotate_declaration(b, callee->function);
    VEC_PUSH(&b->arena, &b->externals, callee);
    return callee;
}

static struct callee *some_external(struct builder *b)
{
    bool is_new = !b->externals.count || (b->externals.count < 3 && chance(b, 35));
    return is_new ? new_external(b, NULL) : PICK_ITEM(b, &b->externals);
}

static bool are_called_alike(const struct callee *a, const struct callee *b)
{
    if (LLVMGlobalGetValueType(a->function) != LLVMGlobalGetValueType(b->function) ||
        LLVMGetFunctionCallConv(a->function) != LLVMGetFunctionCallConv(b->function) ||
        a->extension != b->extension)
        return false;
    for (unsigned i = 0; i < a->param_count; i++) {
        const struct reach *first = &a->params[i].reach, *second = &b->params[i].reach;
        if (first->local != second->local || first->content != second->content ||
            first->callee != second->callee)
            return false;
    }
    return true;
}

/* `like` itself, or another function that is called in the same way. */
static struct callee *similar_callee(struct builder *b, struct callee *like)
{
    if (like->near_copy && chance(b, 50))
        return like->near_copy;
    struct callee *other = b->definitions.count ? PICK_ITEM(b, &b->definitions) : like;
    return are_called_alike(other, like) ? other : like;
}

static struct value *function_pointer(struct builder *b, struct callee *like)
{
    value_set pointers = values_of_kind(b, KIND_POINTER), fitting = 0;
    FOR_EACH_VALUE(value, b, pointers)
        if (value->reach.callee == like)
            fitting |= value->bit;
    if (fitting && chance(b, 65))
        return pick_from(b, fitting);
    struct value *value = add_value(b, similar_callee(b, like)->function);
    value->reach.callee = like;
    b->frame.everywhere |= value->bit;
    return value;
}

static struct value *pointer_argument(struct builder *b, struct type *type, const struct reach *needs)
{
    if (needs->callee)
        return function_pointer(b, needs->callee);
    if (!needs->content)
        return operand_of(b, type);
    value_set fitting =
        pointers_reaching(b, (unsigned)needs->after_bytes, !needs->local) & b->pointer->values;
    struct value *pointer = chance(b, has(b, FEATURE_GLOBALS) ? 60 : 80) ? pick_from(b, fitting) : NULL;
    if (!pointer || pointer->reach.align_bytes < needs->align_bytes) {
        pointer = new_object(b, needs->content);
        pointer->reach.align_bytes = MAX(pointer->reach.align_bytes, needs->align_bytes);
        LLVMSetAlignment(pointer->ref, pointer->reach.align_bytes);
    }
    note_written(b, pointer); /* the callee may do so */
    return pointer;
}

/* Often the constant that the last call passed, which is what propagation and specialisation look for. */
static struct value *some_argument(struct builder *b, struct value *parameter)
{
    if (parameter->ref && chance(b, 55))
        return constant_value(b, parameter->ref);
    struct value *value = parameter->type->kind == KIND_POINTER
                              ? pointer_argument(b, parameter->type, &parameter->reach)
                              : operand_of(b, parameter->type);
    if (LLVMIsConstant(value->ref))
        parameter->ref = value->ref;
    return value;
}

static LLVMValueRef personality(struct builder *b)
{
    const char *name = "__gxx_personality_v0";
    LLVMValueRef known = LLVMGetNamedFunction(b->module, name);
    return known ? known
                 : LLVMAddFunction(b->module, name,
                                   LLVMFunctionType(LLVMInt32TypeInContext(b->context), NULL, 0, true));
}

/* With `first` given, that is the first argument. */
static struct value *call_through(struct builder *b, struct callee *callee, LLVMValueRef target,
                                  struct value *first)
{
    LLVMValueRef arguments[MAX_PARAMS + 3];
    unsigned count = 0;
    bool passes_locals = false;
    for (; count < callee->param_count; count++) {
        struct value *value = count == 0 && first ? first : some_argument(b, &callee->params[count]);
        passes_locals |= value->type->kind & (KIND_POINTER | KIND_AGGREGATE) && !LLVMIsConstant(value->ref) &&
                         (value->reach.local || !value->reach.after_bytes);
        arguments[count] = value->ref;
    }
    for (unsigned extra = callee->extra ? between(b, 2, 3) : 0; extra; extra--)
        arguments[count++] = operand_of(b, callee->extra)->ref;
    LLVMTypeRef type = LLVMGlobalGetValueType(callee->function);
    struct block_label *next = b->frame.pad && chance(b, 85) ? new_label(b) : NULL;
    LLVMValueRef inst = next ? LLVMBuildInvoke2(b->ir, type, target, arguments, count, next->block,
                                                edge_to(b, b->frame.pad), "")
                             : LLVMBuildCall2(b->ir, type, target, arguments, count, "");
    LLVMSetInstructionCallConv(inst, LLVMGetFunctionCallConv(callee->function));
    add_abi_attributes(b, inst, callee);
    if (!next && !passes_locals && sometimes(b, FEATURE_TAIL_CALLS, 60))
        LLVMSetTailCall(inst, true);
    callee->calls++;
    struct value *result = emit_annotated(b, inst);
    if (result && chance(b, 15))
        use(b, result); /* called for its effects alone */
    if (next) {
        edge_to(b, next);
        /* Where the normal edge is critical, nothing can be placed on it. */
        if (b->frame.pending && sometimes(b, FEATURE_GOTOS, 30)) {
            LLVMSetNormalDest(inst, edge_to(b, b->frame.pending));
            next->edges.count = 0;
        }
        place(b, next);
    }
    return result;
}

struct value *call(struct builder *b, struct callee *callee)
{
    return call_through(b, callee, callee->function, NULL);
}

void emit_external_call(struct builder *b)
{
    call(b, some_external(b));
}

static struct callee *some_callee(struct builder *b)
{
    return b->definitions.count && chance(b, 85) ? PICK_ITEM(b, &b->definitions) : some_external(b);
}

void emit_call(struct builder *b)
{
    if (b->definitions.count)
        call(b, VEC_LAST(&b->definitions)->calls ? PICK_ITEM(b, &b->definitions) : VEC_LAST(&b->definitions));
    else
        emit_arithmetic(b);
}

void emit_indirect_call(struct builder *b)
{
    value_set pointers = values_of_kind(b, KIND_POINTER), callable = 0;
    FOR_EACH_VALUE(value, b, pointers)
        if (value->reach.callee && !LLVMIsAFunction(value->ref))
            callable |= value->bit;
    struct value *target = chance(b, 85) ? pick_from(b, callable) : NULL;
    if (!target) {
        struct callee *callee = some_callee(b);
        struct value *first = function_pointer(b, callee), *second = function_pointer(b, callee);
        if (chance(b, callee->near_copy ? 50 : 15)) {
            compare(b, first, second);
            return;
        }
        target = emit(b, LLVMBuildSelect(b->ir, condition(b)->ref, first->ref, second->ref, ""));
        target->reach.callee = callee;
    }
    call_through(b, target->reach.callee, use(b, target), NULL);
}

struct value *call_returning(struct builder *b, struct type *type)
{
    struct callee *callee = has(b, FEATURE_EXTERNAL_CALLS) || b->definitions.count ? some_callee(b) : NULL;
    if (callee && callee->result != type)
        callee = new_external(b, type);
    return callee ? call(b, callee) : NULL;
}

bool emit_tail_call(struct builder *b)
{
    struct callee *self = b->frame.self, *callee = self ? similar_callee(b, self) : NULL;
    if (callee == self)
        return false;
    LLVMValueRef arguments[MAX_PARAMS];
    for (unsigned i = 0; i < self->param_count; i++) {
        struct value *parameter = &callee->params[i];
        if (parameter->reach.local || callee->extra)
            return false;
        bool own = parameter->type->kind & (KIND_POINTER | KIND_AGGREGATE);
        arguments[i] = own ? LLVMGetParam(self->function, i) : some_argument(b, parameter)->ref;
    }
    if (!b->frame.depth)
        observe_unused(b, in_scope(b), 0);
    LLVMValueRef inst = LLVMBuildCall2(b->ir, LLVMGlobalGetValueType(callee->function), callee->function,
                                       arguments, self->param_count, "");
    LLVMSetInstructionCallConv(inst, LLVMGetFunctionCallConv(callee->function));
    add_abi_attributes(b, inst, callee);
    LLVMSetTailCallKind(inst, chance(b, 70) ? LLVMTailCallKindMustTail : LLVMTailCallKindTail);
    callee->calls++;
    b->instructions++;
    emit(b, LLVMBuildRet(b->ir, self->result ? inst : NULL));
    return true;
}

/* The first argument falls towards zero, so the recursion is shallow. */
void emit_recursion(struct builder *b)
{
    struct callee *self = b->frame.self;
    if (!self || b->frame.recurses || b->frame.loops || self->params[0].type->kind != KIND_INT) {
        emit_if(b);
        return;
    }
    b->frame.recurses = true;
    struct value *depth = with_number(b, LLVMAnd, b->values[0], 3);
    LLVMValueRef zero = LLVMConstNull(depth->type->ref);
    struct block_label *deeper = new_label(b), *join = new_label(b);
    branch(b, emit(b, LLVMBuildICmp(b->ir, LLVMIntNE, use(b, depth), zero, "")), deeper, join);
    place(b, deeper);
    struct value *less = with_number(b, LLVMAdd, depth, -1);
    use(b, less);
    unsigned calls = self->calls;
    call_through(b, self, self->function, less);
    self->calls = calls;
    emit_body(b, 0, 2);
    jump(b, join);
    place(b, join);
}

static void emit_handler(struct builder *b, struct block_label *pad, struct block_label *join)
{
    place(b, pad);
    LLVMTypeRef members[] = {b->pointer->ref, LLVMInt32TypeInContext(b->context)};
    LLVMValueRef landing = LLVMBuildLandingPad(b->ir, LLVMStructTypeInContext(b->context, members, 2, false),
                                               personality(b), 1, "");
    b->instructions++;
    bool resumes = chance(b, 40);
    if (resumes)
        LLVMSetCleanup(landing, true);
    else
        LLVMAddClause(landing, LLVMConstNull(b->pointer->ref));
    if (chance(b, 20)) /* a filter */
        LLVMAddClause(landing, defined_constant(b, array_type(b, b->pointer, 2)->ref));
    value_set older = b->frame.available & ~b->frame.unused;
    emit_body(b, 0, 2);
    if (!resumes) {
        jump(b, join);
        return;
    }
    value_set unused = b->frame.unused;
    observe_unused(b, b->frame.available & ~older, 0);
    emit(b, LLVMBuildResume(b->ir, landing));
    b->frame.unused = unused & ~b->frame.available;
    b->frame.unused |= unused & b->frame.available & pad->edges.items[0].available;
}

void emit_try(struct builder *b)
{
    LLVMValueRef function = b->frame.function;
    if (LLVMHasPersonalityFn(function) && !b->frame.self) {
        emit_external_call(b); /* its landing pads may be of another type */
        return;
    }
    struct block_label *outer = b->frame.pad, *pad = new_label(b), *join = new_label(b);
    make_pending(b, join);
    b->frame.pad = pad;
    for (unsigned calls = between(b, 1, 2); calls; calls--) {
        call(b, chance(b, 40) ? some_callee(b) : some_external(b));
        emit_body(b, 0, 2);
    }
    b->frame.pad = outer;
    jump(b, join);
    if (pad->edges.count)
        emit_handler(b, pad, join);
    else
        LLVMDeleteBasicBlock(pad->block);
    place(b, join);
}

LLVMValueRef library_function(struct builder *b, const char *name, LLVMTypeRef result, LLVMTypeRef *params,
                              unsigned param_count)
{
    LLVMTypeRef type = LLVMFunctionType(result, params, param_count, false);
    LLVMValueRef known = LLVMGetNamedFunction(b->module, name);
    if (!known)
        return LLVMAddFunction(b->module, name, type);
    return LLVMGlobalGetValueType(known) == type && LLVMIsDeclaration(known) ? known : NULL;
}

/* A constant string, or a place in one. */
static LLVMValueRef some_string(struct builder *b)
{
    char text[6];
    unsigned length = below(b, sizeof text);
    for (unsigned i = 0; i < length; i++)
        text[i] = "ab\0\xff"[below(b, 4)];
    LLVMValueRef contents = LLVMConstStringInContext2(b->context, text, length, false);
    LLVMValueRef global = new_global(b, type_of(b, LLVMTypeOf(contents)), "text", 0);
    LLVMSetInitializer(global, contents);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    if (!chance(b, 40))
        return global;
    LLVMValueRef index = index_below(b, length + 1)->ref;
    return use(
        b, emit(b, LLVMBuildInBoundsGEP2(b->ir, LLVMInt8TypeInContext(b->context), global, &index, 1, "")));
}

void emit_library_call(struct builder *b)
{
    /* The result and then the parameters: int, size, string, buffer of the size, or pointer to anything. */
    static const struct {
        const char *name, *signature;
    } functions[] = {{"memcmp", "ibbn"}, {"bcmp", "ibbn"},    {"memchr", "pbin"}, {"strlen", "ns"},
                     {"strcmp", "iss"},  {"strncmp", "issn"}, {"strchr", "psi"},  {"abs", "ii"}};
    __auto_type function = PICK(b, functions);
    unsigned size_bytes = between(b, 0, 8), count = 0;
    LLVMValueRef arguments[3];
    LLVMTypeRef types[3], i32 = LLVMInt32TypeInContext(b->context);
    const struct reach buffer = object_reach(NULL, array_type(b, int_type(b, 8), 8), 1);
    for (const char *letter = function.signature + 1; *letter; letter++, count++) {
        arguments[count] = *letter == 'i'   ? operand_of(b, type_of(b, i32))->ref
                           : *letter == 's' ? some_string(b)
                           : *letter == 'b' ? pointer_argument(b, b->pointer, &buffer)->ref
                                            : int_constant(b->index->ref, size_bytes);
        types[count] = LLVMTypeOf(arguments[count]);
    }
    char result = function.signature[0];
    LLVMValueRef callee = library_function(
        b, function.name, result == 'i' ? i32 : (result == 'n' ? b->index : b->pointer)->ref, types, count);
    if (!callee)
        return;
    struct value *value =
        emit(b, LLVMBuildCall2(b->ir, LLVMGlobalGetValueType(callee), callee, arguments, count, ""));
    if (g_str_has_suffix(function.name, "cmp")) { /* only the sign is defined, and of bcmp not even that */
        LLVMIntPredicate predicate = function.name[0] != 'b' && chance(b, 40) ? LLVMIntSLT : LLVMIntEQ;
        emit(b, LLVMBuildICmp(b->ir, predicate, use(b, value), LLVMConstNull(i32), ""));
        b->frame.available &= ~value->bit;
    }
}

static LLVMValueRef empty_assembly(LLVMTypeRef type, const char *constraints)
{
    return LLVMGetInlineAsm(type, "", 0, constraints, strlen(constraints), true, false,
                            LLVMInlineAsmDialectATT, false);
}

/* No run gets past it, but the verifier and the invariants still see what a pass does around it. */
void emit_inline_assembly(struct builder *b)
{
    LLVMTypeRef nothing = LLVMVoidTypeInContext(b->context);
    if (b->frame.pending && chance(b, 50)) {
        struct block_label *next = new_label(b);
        LLVMTypeRef type = LLVMFunctionType(nothing, NULL, 0, false);
        LLVMBasicBlockRef other = edge_to(b, b->frame.pending);
        emit(b, LLVMBuildCallBr(b->ir, type, empty_assembly(type, "!i"), edge_to(b, next), &other, 1, NULL, 0,
                                NULL, 0, ""));
        place(b, next);
        return;
    }
    struct value *pointer = step_pointer(b, pointer_to(b, 1, false));
    LLVMTypeRef type = LLVMFunctionType(nothing, &pointer->type->ref, 1, false);
    LLVMValueRef inst =
        LLVMBuildCall2(b->ir, type, empty_assembly(type, "*m"), (LLVMValueRef[]){use(b, pointer)}, 1, "");
    attr_add(inst, attrs_of_param(0),
             LLVMCreateTypeAttribute(b->context, attr_kind_named("elementtype"), int_type(b, 8)->ref));
    emit(b, inst);
}
