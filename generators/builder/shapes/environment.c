/* Code that hands control or memory to others: to another thread, to a callback, and to longjmp. */
#include "generators/builder/builder.h"

static LLVMAtomicOrdering load_ordering(struct builder *b)
{
    static const LLVMAtomicOrdering orderings[] = {LLVMAtomicOrderingAcquire, LLVMAtomicOrderingAcquire,
                                                   LLVMAtomicOrderingSequentiallyConsistent,
                                                   LLVMAtomicOrderingMonotonic};
    return PICK(b, orderings);
}

static LLVMAtomicOrdering releasing(LLVMAtomicOrdering ordering)
{
    return ordering == LLVMAtomicOrderingAcquire ? LLVMAtomicOrderingRelease : ordering;
}

static struct value *new_variable(struct builder *b, struct type *type, const char *name, LLVMLinkage linkage)
{
    LLVMValueRef global = new_global(b, type, name, 0);
    LLVMSetInitializer(global, LLVMConstNull(type->ref));
    LLVMSetLinkage(global, linkage);
    struct value *value = constant_value(b, global);
    value->reach = object_reach(global, type, type->align_bytes);
    return value;
}

static void touch(struct builder *b, struct value *data, unsigned store_percent)
{
    if (chance(b, store_percent))
        store(b, operand_of(b, access_type(b, data)), data);
    else
        load(b, data, access_type(b, data));
}

static void emit_release(struct builder *b, struct value *flag)
{
    LLVMAtomicOrdering ordering = releasing(load_ordering(b));
    LLVMValueRef value = operand_of(b, flag->reach.content)->ref;
    if (ordering != LLVMAtomicOrderingMonotonic && chance(b, 25)) {
        emit(b, LLVMBuildFence(b->ir, ordering, false, ""));
        ordering = LLVMAtomicOrderingMonotonic;
    }
    if (chance(b, 30)) {
        emit(b, LLVMBuildAtomicRMW(b->ir, below(b, LLVMAtomicRMWBinOpXor + 1), flag->ref, value, ordering,
                                   false));
        return;
    }
    LLVMValueRef inst = LLVMBuildStore(b->ir, value, flag->ref);
    LLVMSetOrdering(inst, ordering);
    emit(b, inst);
}

/* Returns whether the flag was set, or the lock taken. */
static struct value *emit_acquire(struct builder *b, struct value *flag)
{
    LLVMAtomicOrdering ordering = load_ordering(b);
    LLVMTypeRef type = flag->reach.content->ref;
    bool has_fence = ordering != LLVMAtomicOrderingMonotonic && chance(b, 25), locks = chance(b, 30);
    LLVMAtomicOrdering own = has_fence ? LLVMAtomicOrderingMonotonic : ordering;
    LLVMValueRef inst =
        locks ? LLVMBuildAtomicCmpXchg(b->ir, flag->ref, LLVMConstNull(type), int_constant(type, 1), own,
                                       LLVMAtomicOrderingMonotonic, false)
              : LLVMBuildLoad2(b->ir, type, flag->ref, "");
    if (locks)
        LLVMSetWeak(inst, chance(b, 30));
    else
        LLVMSetOrdering(inst, own);
    b->instructions++;
    if (has_fence)
        emit(b, LLVMBuildFence(b->ir, ordering, false, ""));
    return emit(b, locks ? LLVMBuildExtractValue(b->ir, inst, 1, "")
                         : LLVMBuildICmp(b->ir, LLVMIntEQ, inst, LLVMConstNull(type), ""));
}

/* Data is used, published through a flag, and used again once the flag comes back. Any step may be missing.
 */
void emit_handover(struct builder *b)
{
    struct value *flag = new_variable(b, int_type(b, chance(b, 50) ? 32 : 8), "flag", LLVMExternalLinkage);
    struct value *data = chance(b, 50) ? pointer_to(b, 1, true)
                                       : new_variable(b, some_int_type(b), "data", LLVMExternalLinkage);
    if (chance(b, 80))
        touch(b, data, 65);
    if (chance(b, 70))
        emit_release(b, flag);
    emit_body(b, 0, 1);
    struct block_label *owned = new_label(b), *join = new_label(b);
    if (chance(b, 70))
        branch(b, emit_acquire(b, flag), owned, join);
    else
        jump(b, owned);
    place(b, owned);
    touch(b, data, 40);
    emit_body(b, 0, 1);
    if (chance(b, 40))
        emit_release(b, flag);
    jump(b, join);
    place(b, join);
}

/* A function that returns the old value of `state`, and leaves its argument there. */
static LLVMValueRef new_exchanger(struct builder *b, const struct value *state, bool is_exported)
{
    LLVMTypeRef type = state->reach.content->ref;
    LLVMValueRef function = LLVMAddFunction(b->module, "handler", LLVMFunctionType(type, &type, 1, false));
    LLVMSetLinkage(function, is_exported ? LLVMExternalLinkage : LLVMInternalLinkage);
    LLVMBuilderRef ir = LLVMCreateBuilderInContext(b->context);
    LLVMPositionBuilderAtEnd(ir, LLVMAppendBasicBlockInContext(b->context, function, ""));
    LLVMValueRef old = LLVMBuildLoad2(ir, type, state->ref, "");
    if (chance(b, 70))
        LLVMBuildStore(ir, chance(b, 50) ? LLVMGetParam(function, 0) : defined_constant(b, type), state->ref);
    LLVMBuildRet(ir, old);
    LLVMDisposeBuilder(ir);
    return function;
}

/* Private state is used around a call of an unknown function, which can reach a handler of that state. */
void emit_callback(struct builder *b)
{
    LLVMTypeRef nothing = LLVMVoidTypeInContext(b->context);
    LLVMTypeRef code_pointer = LLVMTypeOf(b->frame.function);
    LLVMValueRef notify = library_function(b, "notify", nothing, &code_pointer, 1);
    if (!notify)
        return;
    struct value *state = new_variable(b, some_int_type(b), "state", LLVMInternalLinkage);
    bool is_exported = chance(b, 35);
    LLVMValueRef handler = new_exchanger(b, state, is_exported),
                 argument = is_exported ? LLVMConstNull(code_pointer) : handler;
    LLVMTypeRef type = LLVMGlobalGetValueType(handler);
    if (chance(b, 30))
        emit(b, LLVMBuildCall2(b->ir, type, handler, &operand_of(b, state->reach.content)->ref, 1, ""));
    touch(b, state, 80);
    LLVMOperandBundleRef bundle =
        chance(b, 20)
            ? LLVMCreateOperandBundle("deopt", strlen("deopt"), &operand_of(b, some_int_type(b))->ref, 1)
            : NULL;
    emit(b, LLVMBuildCallWithOperandBundles(b->ir, LLVMGlobalGetValueType(notify), notify, &argument, 1,
                                            &bundle, bundle != NULL, ""));
    g_clear_pointer(&bundle, LLVMDisposeOperandBundle);
    touch(b, state, 30);
}

/* if (!setjmp(env)) { ...; may_longjmp(); } else ... */
void emit_setjmp(struct builder *b)
{
    LLVMTypeRef i32 = LLVMInt32TypeInContext(b->context);
    LLVMValueRef save = library_function(b, "save_context", i32, NULL, 0);
    if (!save)
        return;
    attr_add_named(save, ATTRS_OF_FUNCTION, "returns_twice", 0);
    struct value *state = new_variable(b, some_int_type(b), "progress",
                                       chance(b, 60) ? LLVMInternalLinkage : LLVMExternalLinkage);
    touch(b, state, 90);
    LLVMValueRef saved = LLVMBuildCall2(b->ir, LLVMGlobalGetValueType(save), save, NULL, 0, "");
    attr_add_named(saved, ATTRS_OF_FUNCTION, "returns_twice", 0);
    b->instructions++;
    struct block_label *first = new_label(b), *second = new_label(b), *join = new_label(b);
    branch(b, emit(b, LLVMBuildICmp(b->ir, LLVMIntEQ, saved, LLVMConstNull(i32), "")), first, second);
    place(b, first);
    touch(b, state, 100);
    emit_body(b, 0, 1);
    emit_external_call(b);
    jump(b, join);
    place(b, second);
    touch(b, state, 0);
    jump(b, join);
    place(b, join);
}
