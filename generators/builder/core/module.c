/* A whole module: a few functions, each of which may call the earlier ones. The last is an entry point. */
#include "generators/builder/builder.h"

enum { MAX_FUNCTION_SIZE = 80, VA_LIST_BYTES = 32 };

void builder_start(struct builder *b, const struct profile *profile, struct tape tape, LLVMModuleRef module)
{
    *b = (struct builder){.tape = tape, .llvm_version = profile->llvm_version, .module = module};
    b->context = LLVMGetModuleContext(module);
    b->layout = LLVMGetModuleDataLayout(module);
    /* Every x86-64 or AArch64 processor has one, unless a feature is switched off. A seed's functions may do
     * that. */
    b->has_vector_unit = !LLVMGetFirstFunction(module) && *profile->cpu_features != '-' &&
                         !strstr(profile->cpu_features, ",-") && !strstr(profile->cpu_features, "soft-float");
    b->has_sse2 = b->has_vector_unit && g_str_has_prefix(LLVMGetTarget(module), "x86_64");
    b->named_features = *profile->cpu || *profile->cpu_features ? profile->cpu_features : NULL;
    b->needed_features = "";
    b->ir = literal_builder_new(b->context);
    for (int i = 0; i < FEATURE_COUNT; i++)
        b->features.has[i] = chance(b, profile->percent[i]);
    choose_types(b);
    choose_statements(b);
    b->sink_style = below(b, 3);
}

void builder_finish(struct builder *b)
{
    literal_builder_free(b->ir);
    arena_free(&b->arena);
}

LLVMValueRef new_global(struct builder *b, struct type *type, const char *name, unsigned address_space)
{
    return LLVMAddGlobalInAddressSpace(b->module, type->ref, name, address_space);
}

void begin_function(struct builder *b, LLVMValueRef function)
{
    b->frame = (struct function_state){.function = function};
    for (struct type *type = b->types; type; type = type->next)
        type->values = 0;
}

void move_blocks(LLVMValueRef to, LLVMValueRef from)
{
    FOR_EACH_BLOCK_SAFE(block, from) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(to, block);
    }
}

static void add_parameters_and_globals(struct builder *b, struct callee *self)
{
    for (unsigned i = 0; i < self->param_count; i++) {
        struct value *value = add_value(b, LLVMGetParam(self->function, i));
        value->reach = self->params[i].reach;
        value->reach.object = value;
    }
    b->frame.unused = b->frame.available;
    for (unsigned i = b->globals.count - MIN(b->globals.count, 4); i < b->globals.count; i++)
        add_value(b, b->globals.items[i].ref)->reach = b->globals.items[i].reach;
    b->frame.everywhere = b->frame.available;
}

static void read_variable_arguments(struct builder *b, struct type *type)
{
    LLVMValueRef list = LLVMBuildAlloca(b->ir, array_type(b, int_type(b, 8), VA_LIST_BYTES)->ref, "");
    LLVMSetAlignment(list, 8);
    b->instructions++;
    LLVMTypeRef list_type = LLVMTypeOf(list);
    emit(b, call_intrinsic(b, "llvm.va_start", &list_type, 1, &list, 1));
    for (unsigned count = between(b, 1, 2); count; count--)
        emit(b, LLVMBuildVAArg(b->ir, list, type->ref, ""));
    emit(b, call_intrinsic(b, "llvm.va_end", &list_type, 1, &list, 1));
}

static void annotate_definition(struct builder *b, const struct callee *self)
{
    LLVMValueRef function = self->function;
    if (!has(b, FEATURE_ATTRIBUTES))
        return;
    for (unsigned i = 0; i < self->param_count; i++) {
        const struct value *param = &self->params[i];
        for (int round = 0; round < 2 && chance(b, param->reach.after_bytes ? 50 : 25); round++)
            toggle_value_attribute(b, function, attrs_of_param(i), param->type->ref,
                                   (unsigned)param->reach.after_bytes);
        if (param->reach.after_bytes && chance(b, 35))
            attr_add_named(function, attrs_of_param(i), "noalias", 0);
    }
    if (chance(b, 40))
        change_function_detail(b, function);
    if (chance(b, 80))
        add_true_attributes(b, function);
}

static void call_the_uncalled(struct builder *b, unsigned percent)
{
    VEC_FOR_EACH(callee, &b->definitions)
        if (!(*callee)->calls && LLVMGetLinkage((*callee)->function) != LLVMExternalLinkage &&
            chance(b, percent))
            call(b, *callee);
}

static struct callee *build_function(struct builder *b, unsigned size, bool is_last)
{
    struct callee *self = new_callee(b, is_last ? "f" : "helper", is_last, NULL);
    choose_linkage(b, self->function, !is_last);
    if (LLVMGetLinkage(self->function) == LLVMInternalLinkage && !self->extra && chance(b, 15))
        LLVMSetFunctionCallConv(self->function, LLVMFastCallConv);
    begin_function(b, self->function);
    b->frame.self = self;
    b->limit = b->instructions + size;
    LLVMPositionBuilderAtEnd(b->ir, LLVMAppendBasicBlockInContext(b->context, self->function, ""));
    add_parameters_and_globals(b, self);
    if (self->extra && !is_last && b->llvm_version >= 19 && chance(b, 70))
        read_variable_arguments(b, self->extra);
    b->frame.fits_exactly = is_last && b->aims_exactly;
    while (has_room(b)) {
        call_the_uncalled(b, 12);
        emit_statement(b);
    }
    call_the_uncalled(b, is_last ? 100 : 0);
    emit_return(b);
    annotate_definition(b, self);
    VEC_PUSH(&b->arena, &b->definitions, self);
    return self;
}

/* Redirects some calls to the callee's near copy. Two callers are then equal only if their callees are. */
static void call_near_copies(struct builder *b, LLVMValueRef caller)
{
    FOR_EACH_INST_IN_FUNCTION(inst, caller) {
        LLVMValueRef target = inst_is_call(inst) ? LLVMGetCalledValue(inst) : NULL;
        VEC_FOR_EACH(callee, &b->definitions)
            if ((*callee)->function == target && (*callee)->near_copy && chance(b, 70))
                LLVMSetOperand(inst, operand_count(inst) - 1, (*callee)->near_copy->function);
    }
}

static void build_near_copy(struct builder *b, struct callee *original, bool is_last)
{
    struct callee *near_copy = arena_copy(&b->arena, original, sizeof *original);
    near_copy->function = add_near_copy(b, original->function);
    choose_linkage(b, near_copy->function, !is_last);
    call_near_copies(b, near_copy->function);
    near_copy->near_copy = original;
    original->near_copy = near_copy;
    VEC_PUSH(&b->arena, &b->definitions, near_copy);
}

/* Mostly the same in all functions, or they could not be merged or inlined. */
static void choose_denormal_mode(struct builder *b)
{
    static const char *const modes[] = {"preserve-sign,preserve-sign", "preserve-sign,preserve-sign",
                                        "positive-zero,positive-zero", "ieee,preserve-sign",
                                        "preserve-sign,ieee"};
    const char *mode = has(b, FEATURE_FLOATS) && has(b, FEATURE_DENORMAL_MODES) ? PICK(b, modes) : NULL;
    VEC_FOR_EACH(callee, &b->definitions)
        if (mode && !chance(b, 20))
            function_set_string_attr((*callee)->function, "denormal-fp-math", mode);
}

static void build_functions(struct builder *b, const struct profile *profile)
{
    /* The product of two even choices: small modules are the commonest. */
    unsigned span = profile->max_size - profile->min_size;
    unsigned size = profile->min_size + below(b, span + 1) * between(b, 2, 8) / 8;
    b->aims_exactly = !span;
    unsigned helpers = has(b, FEATURE_FUNCTIONS) ? between(b, 1, 3) : 0;
    for (bool is_last = build_idiom_functions(b, size); !is_last;) {
        unsigned left = size - MIN(size, b->instructions);
        is_last = tape_is_spent(&b->tape) || (!helpers && left <= MAX_FUNCTION_SIZE);
        unsigned share = helpers ? between(b, 0, left / (helpers + 1)) : left;
        bool has_copies = sometimes(b, FEATURE_TWINS, is_last && b->definitions.count ? 45 : 75);
        helpers -= helpers > 0;
        struct callee *callee =
            build_function(b, MIN(has_copies ? (share + 1) / 2 : share, MAX_FUNCTION_SIZE), is_last);
        for (unsigned near_copies = has_copies ? 1 + (chance(b, 15) && !(is_last && b->aims_exactly)) : 0;
             near_copies; near_copies--)
            build_near_copy(b, callee, is_last);
        is_last &= b->instructions >= profile->min_size || tape_is_spent(&b->tape);
    }
}

static void build_kernels(struct builder *b, const struct profile *profile)
{
    do
        build_kernel(b);
    while (b->instructions < profile->min_size && !tape_is_spent(&b->tape));
}

void build_module(struct builder *b, const struct profile *profile)
{
    (has(b, FEATURE_ARRAY_LOOPS) ? build_kernels : build_functions)(b, profile);
    VEC_FOR_EACH(callee, &b->definitions)
        add_alias_metadata(b, (*callee)->function);
    choose_denormal_mode(b);
    choose_processor(b, profile);
}
