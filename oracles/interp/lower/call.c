/* Calls. What the call site claims of values is checked by operations around the call; the rest by the call
 * itself. */
#include "oracles/interp/lower/lower.h"
#include "oracles/interp/lower/unenforced.h"

static bool is_tail_call(LLVMValueRef call)
{
    LLVMTailCallKind kind = inst_opcode(call) == LLVMCall ? LLVMGetTailCallKind(call) : LLVMTailCallKindNone;
    return kind == LLVMTailCallKindTail || kind == LLVMTailCallKindMustTail;
}

/* A bundle only lets the callee do more, which it need not. An unknown callee sees the operands. */
static void lower_bundle(struct lowering *l, LLVMOperandBundleRef bundle, const char *tag,
                         struct call_site *site)
{
    static const char *const ignored[] = {"kcfi", "cfguardtarget", "gc-live", "convergencectrl", NULL},
                             *const unmodelled[] = {"ptrauth", "clang.arc.attachedcall", NULL};
    if (g_str_equal(tag, "funclet"))
        site->signature.promises |= PROMISE_IN_FUNCLET;
    if (g_strv_contains(unmodelled, tag))
        note_unmodelled(l, UNMODELLED_OPERAND_BUNDLE);
    for (unsigned i = 0; !g_strv_contains(ignored, tag) && i < LLVMGetNumOperandBundleArgs(bundle); i++) {
        LLVMValueRef value = LLVMGetOperandBundleArgAtIndex(bundle, i);
        struct argument argument = {.at = register_of(l, value), .shape = shape_of(l, value)};
        hash_into_function(l, argument.at);
        if (argument.shape->slots)
            VEC_PUSH(l->arena, &site->bundled, argument);
    }
}

static void lower_bundles(struct lowering *l, LLVMValueRef call, struct call_site *site)
{
    for (unsigned count = LLVMGetNumOperandBundles(call), i = 0; i < 2 * count; i++) {
        LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, i % count);
        size_t length;
        const char *tag = LLVMGetOperandBundleTag(bundle, &length);
        if (g_str_equal(tag, "deopt") == (i < count))
            lower_bundle(l, bundle, tag, site);
        LLVMDisposeOperandBundle(bundle);
    }
}

/* A function that has been deleted leaves a hole in the list, which then says nothing. */
static void lower_callees(struct lowering *l, LLVMValueRef call, struct call_site *site)
{
    LLVMValueRef list = inst_has_attachments(call) ? inst_metadata(call, "callees") : NULL;
    for (unsigned i = 0; list && i < operand_count(list); i++) {
        const struct symbol *symbol = operand(list, i) ? map_get(&l->symbols, operand(list, i)) : NULL;
        if (!symbol) {
            site->callees.count = 0;
            l->function->unenforced = "!callees";
            return;
        }
        VEC_PUSH(l->arena, &site->callees, symbol);
        VEC_PUSH(l->arena, &l->function->references, symbol);
    }
}

static bool is_in_loop(struct lowering *l, LLVMBasicBlockRef block)
{
    struct map seen = {.arena = l->scratch};
    VEC(LLVMBasicBlockRef) pending = {0};
    VEC_PUSH(l->scratch, &pending, block);
    while (pending.count) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(VEC_POP(&pending));
        for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
            if (map_add(&seen, LLVMGetSuccessor(terminator, i)))
                VEC_PUSH(l->scratch, &pending, LLVMGetSuccessor(terminator, i));
    }
    return map_has(&seen, block);
}

static reg checked_argument(struct lowering *l, const struct claims *claims, const struct shape *shape,
                            reg from)
{
    if (!claims)
        return from;
    reg checked = new_registers(l, shape->slots);
    emit_claims(l, claims, shape, checked, from);
    return checked;
}

static void lower_intrinsic_call(struct lowering *l, LLVMValueRef call, struct call_site *whole, reg dst)
{
    struct signature *site = &whole->signature;
    const struct call_site *scope = l->unmodelled ? NULL : emit_intrinsic_scope(l, call, site);
    reg *arguments = ARENA_NEW(l->arena, reg, site->count);
    for (uint32_t i = 0; i < site->count; i++)
        arguments[i] = site->arguments[i].at;
    if (!inst_is_intrinsic(call, "llvm.assume"))
        lower_bundles(l, call, whole);
    if (!l->unmodelled)
        lower_intrinsic(l, call, whole, arguments, dst);
    if (scope)
        emit_op(l, DO_CLOSE_SCOPE, NO_REG, scope->signature.result.shape->slots ? dst : NO_REG, NO_REG)
            ->call = scope;
}

static bool adds_attribute(LLVMValueRef call, LLVMAttributeIndex index, const char *name)
{
    LLVMAttributeRef attribute = attr_get(call, index, name);
    LLVMValueRef callee = attribute ? LLVMIsAFunction(LLVMGetCalledValue(call)) : NULL;
    return attribute && (!callee || attribute != attr_get(callee, index, name));
}

static void lower_site_allocator(struct lowering *l, LLVMValueRef call, struct call_site *site)
{
    bool says_more = adds_attribute(call, ATTRS_OF_FUNCTION, "allocsize");
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        says_more |= adds_attribute(call, attrs_of_param(i), "allocalign");
    if (says_more)
        site->allocator = lower_allocator(l, call);
    /* Whether a call is an allocation depends only on the declaration. */
    if (adds_attribute(call, ATTRS_OF_FUNCTION, "allockind"))
        emit_unmodelled(l, UNMODELLED_CALL_DESCRIBES_CALLEE);
}

/* The address of a dso_local_equivalent or an ifunc is open, but a call of it is one of its function. */
static LLVMValueRef called_value(LLVMValueRef call)
{
    LLVMValueRef named = LLVMGetCalledValue(call), function = LLVMIsAGlobalIFunc(named)
                                                                  ? only_implementation(named)
                                                                  : const_dso_local_target(named);
    return function ? function : named;
}

/* Whether the effects on a pointer argument differ from those on other memory, so that it needs a view. */
static bool tells_arguments_apart(const struct signature *signature, unsigned effects)
{
    bool has_pointer = false;
    for (uint32_t i = 0; i < signature->count; i++)
        has_pointer |= signature->arguments[i].shape->leaf_count &&
                       signature->arguments[i].shape->leaves->kind == LEAF_POINTER;
    return has_pointer &&
           memory_effect_on(effects, MEMORY_ARGUMENTS) != memory_effect_on(effects, MEMORY_OTHER);
}

static void emit_call(struct lowering *l, LLVMValueRef call, struct call_site *site, reg dst)
{
    struct signature *signature = &site->signature;
    lower_bundles(l, call, site);
    lower_callees(l, call, site);
    if (inst_opcode(call) == LLVMCall && LLVMGetTailCallKind(call) == LLVMTailCallKindMustTail &&
        signature->is_variadic) {
        signature->promises |= PROMISE_FORWARDS;
        hash_into_function(l, PROMISE_FORWARDS);
        l->program->interpreted_only = "a musttail call that forwards variable arguments";
    }
    site->flags = inst_flags(call);
    site->fp = signature->result.shape->is_scalar && signature->result.shape->leaves->kind == LEAF_FLOAT
                   ? l->float_modes
                   : l->other_modes;
    if (LLVMIsAGlobalIFunc(LLVMGetCalledValue(call)))
        l->program->interpreted_only = "an ifunc";
    const struct symbol *symbol = map_get(&l->symbols, called_value(call));
    struct function *callee = symbol && symbol->kind == SYMBOL_FUNCTION ? symbol->function : NULL;
    if (callee && symbol->is_interposable && attr_get(call, ATTRS_OF_FUNCTION, "alwaysinline"))
        ((struct symbol *)symbol)->is_interposable = false;
    *(callee ? &callee->called_effects : &l->program->indirect_effects) &= signature->effects;
    l->function->calls_indirectly |= !callee;
    if (callee && callee->is_nobuiltin && attr_get(call, ATTRS_OF_FUNCTION, "builtin"))
        callee->is_nobuiltin = false;
    if (callee && !symbol->is_defined && call_attr_get(call, ATTRS_OF_FUNCTION, "returns_twice") &&
        !is_in_loop(l, inst_block(call))) {
        signature->promises |= PROMISE_RETURNS_TWICE;
        l->function->traits |= WORLD_JUMPS;
    }
    if (callee && callee->unkept_promise == UNMODELLED_OPAQUE_INTRINSIC &&
        g_str_has_prefix(symbol->name, "llvm."))
        l->opaque_reason = describe_intrinsic(l, symbol->name);
    if ((!signature->is_plain || signature->effects != MEMORY_ANY_EFFECT) && !l->function->unenforced)
        l->function->unenforced = call_unenforced_annotation(call);
    if (attributes_identity(call) && !(callee && callee->libc))
        lower_site_allocator(l, call, site);
    if (callee && symbol->is_defined && !symbol->is_interposable && !symbol->unmodelled &&
        !callee->is_library_name && signature->is_plain && callee->signature.is_plain &&
        callee->signature.type_hash == signature->type_hash &&
        callee->signature.pointer_hash == signature->pointer_hash &&
        callee->signature.convention == signature->convention && !site->callees.count &&
        !tells_arguments_apart(signature, signature->effects & callee->signature.effects))
        site->callee = callee;
    struct op *op = emit_op(l, DO_CALL, dst, register_of(l, called_value(call)), NO_REG);
    op->call = site;
    op->kind = (uint8_t)signature->promises;
    op->code = !site->callee                                                           ? OP_SLOW
               : (signature->effects & callee->signature.effects) == MEMORY_ANY_EFFECT ? OP_CALL
                                                                                       : OP_RESTRICTED_CALL;
}

static const struct signature *declared_signature(const struct lowering *l, LLVMValueRef call)
{
    const struct symbol *symbol = map_get(&l->symbols, LLVMGetCalledValue(call));
    return symbol && symbol->kind == SYMBOL_FUNCTION ? &symbol->function->signature : NULL;
}

static void emit_joint_claims(struct lowering *l, const struct claims *others, const struct shape *shape,
                              reg at)
{
    struct claims joint = joint_claims(others);
    emit_claims(l, arena_copy(l->arena, &joint, sizeof joint), shape, new_registers(l, shape->slots), at);
}

void lower_call_result(struct lowering *l, LLVMValueRef call)
{
    const struct signature *declared = declared_signature(l, call);
    lower_metadata(l, call);
    if (l->unmodelled)
        return;
    if ((declared && is_noundef(declared->result.claims)) ||
        (inst_has_attachments(call) && attr_get(call, ATTRS_OF_RESULT, "noundef"))) {
        emit_joint_claims(l, NULL, shape_of(l, call), register_of(l, call));
    } else if (!LLVMIsAFunction(LLVMGetCalledValue(call)) && shape_of(l, call)->slots &&
               (attributes_identity(call) || inst_has_attachments(call) || inst_flags(call))) {
        reg callee = register_of(l, called_value(call)), result = register_of(l, call);
        emit_op(l, DO_JOINT_RESULT, NO_REG, callee, result)->shape = shape_of(l, call);
    }
}

static void release_preallocated(struct lowering *l, LLVMValueRef call)
{
    for (unsigned i = 0; i < LLVMGetNumOperandBundles(call); i++) {
        LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, i);
        size_t length;
        if (g_str_equal(LLVMGetOperandBundleTag(bundle, &length), "preallocated"))
            emit_preallocated_release(l, LLVMGetOperandBundleArgAtIndex(bundle, 0));
        LLVMDisposeOperandBundle(bundle);
    }
}

int lower_call(struct lowering *l, LLVMValueRef call, reg dst)
{
    struct call_site *site = ARENA_NEW(l->arena, struct call_site, 1);
    lower_signature(l, call, &site->signature);
    if (is_tail_call(call))
        site->signature.promises |= PROMISE_TAIL;
    if (LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        declare_assembly(l, call, &site->signature);
    site->signature.result.at = dst;
    for (uint32_t i = 0; i < site->signature.count && !l->unmodelled; i++) {
        struct argument *argument = (struct argument *)&site->signature.arguments[i];
        argument->at =
            checked_argument(l, argument->claims, argument->shape, register_of(l, operand(call, i)));
        hash_into_function(l, argument->at);
        const struct signature *declared = is_noundef(argument->claims) ? declared_signature(l, call) : NULL;
        const struct argument *parameter =
            declared && i < declared->count && declared->type_hash == site->signature.type_hash
                ? &declared->arguments[i]
                : NULL;
        if (parameter && parameter->claims && !is_noundef(parameter->claims))
            emit_joint_claims(l, parameter->claims, argument->shape, argument->at);
    }
    int unwinding = -1;
    LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    if (callee && g_str_has_prefix(value_name(callee), "llvm.") && !map_has(&l->symbols, callee)) {
        lower_intrinsic_call(l, call, site, dst);
    } else {
        emit_call(l, call, site, dst);
        unwinding = (int)l->body.ops.count - 1;
        emit_result_flags(l, call);
        if (site->allocator && site->signature.result.shape->slots)
            emit_op(l, DO_CHECK_ALLOCATION, NO_REG, dst, NO_REG)->call = site;
        release_preallocated(l, call);
    }
    if (site->signature.result.claims)
        emit_claims(l, site->signature.result.claims, site->signature.result.shape, dst, dst);
    return unwinding;
}
