/* Results must reach the outside to be checked: through the return value, a global, or an external call. */
#include "generators/builder/builder.h"

void observe(struct builder *b, struct value *value)
{
    struct type *type = value->type;
    if (b->sink_style != SINK_CALL) {
        LLVMValueRef global = new_global(b, type, "out", 0);
        LLVMSetInitializer(global, LLVMConstNull(type->ref));
        emit(b, LLVMBuildStore(b->ir, use(b, value), global));
        return;
    }
    LLVMTypeRef signature = LLVMFunctionType(LLVMVoidTypeInContext(b->context), &type->ref, 1, false);
    if (!type->observer) {
        type->observer = LLVMAddFunction(b->module, "use", signature);
        if (chance(b, 40)) {
            unsigned own_state = (MEMORY_READ | MEMORY_WRITE) << 2 * MEMORY_INACCESSIBLE;
            attr_add_named(type->observer, ATTRS_OF_FUNCTION, "memory", own_state);
            attr_add_named(type->observer, ATTRS_OF_FUNCTION, "nounwind", 0);
            attr_add_named(type->observer, ATTRS_OF_FUNCTION, "willreturn", 0);
        }
    }
    emit(b, LLVMBuildCall2(b->ir, signature, type->observer, (LLVMValueRef[]){use(b, value)}, 1, ""));
}

/* For an unused pointer, observe what was written through it: observing the address would make it escape. */
static struct value *worth_showing(struct builder *b, struct value *value)
{
    use(b, value);
    if (value->type->kind != KIND_POINTER || !value->reach.after_bytes)
        return value;
    return chance(b, value->reach.local || value->bit & b->frame.written ? 6 : 50)
               ? value
               : load(b, value, access_type(b, value));
}

static value_set unused_results(const struct builder *b)
{
    return b->frame.unused & (b->frame.computed | b->frame.written) & in_scope(b);
}

unsigned count_unused_results(const struct builder *b)
{
    return count_values(unused_results(b));
}

void observe_unused(struct builder *b, value_set set, unsigned spared)
{
    set &= unused_results(b);
    FOR_EACH_VALUE(value, b, set) {
        if (spared)
            spared--;
        else if (chance(b, 8))
            use(b, value); /* passes should see dead code too */
        else
            observe(b, worth_showing(b, value));
    }
}

static struct value *fold_unused(struct builder *b, struct value *result)
{
    static const LLVMOpcode opcodes[] = {LLVMXor, LLVMAdd, LLVMSub};
    value_set set = unused_results(b);
    FOR_EACH_VALUE(value, b, set) {
        struct value *shown = worth_showing(b, value), *part = convert(b, shown, result->type);
        if (!part) {
            observe(b, shown);
            continue;
        }
        LLVMOpcode opcode = result->type->kind & ANY_FLOAT ? LLVMFAdd : PICK(b, opcodes);
        result = emit(b, LLVMBuildBinOp(b->ir, opcode, use(b, result), use(b, part), ""));
        use(b, result);
    }
    return result;
}

static struct value *choose_result(struct builder *b, struct type *type)
{
    value_set unused = unused_results(b);
    if (chance(b, b->frame.depth ? 30 : has(b, FEATURE_FUNCTIONS) ? 20 : 0))
        return pick_or_constant(b, type, chance(b, 50) ? b->frame.everywhere & ~b->frame.computed : 0);
    if (unused & type->values)
        return newest(b, unused & type->values);
    struct value *result = unused ? convert(b, worth_showing(b, newest(b, unused)), type) : NULL;
    return result ? result : variable_of(b, type);
}

/* The function ends with a call whose result it passes on. */
static bool emit_forwarding(struct builder *b, struct type *type)
{
    if (!type || b->frame.pad || !chance(b, has(b, FEATURE_FUNCTIONS) ? 15 : 3))
        return false;
    if (!b->frame.depth)
        observe_unused(b, in_scope(b), 1);
    struct value *result = call_returning(b, type);
    if (result)
        emit(b, LLVMBuildRet(b->ir, use(b, result)));
    return result != NULL;
}

void emit_return(struct builder *b)
{
    LLVMTypeRef result_type = LLVMGetReturnType(LLVMGlobalGetValueType(b->frame.function));
    struct type *type = type_of(b, result_type);
    value_set unused = b->frame.unused;
    if (!(sometimes(b, FEATURE_TAIL_CALLS, 50) && emit_tail_call(b)) && !emit_forwarding(b, type)) {
        struct value *result = type ? choose_result(b, type) : NULL;
        if (result)
            use(b, result);
        if (!b->frame.depth && result && b->sink_style == SINK_RESULT && type->kind & ANY_NUMBER)
            result = fold_unused(b, result);
        else if (!b->frame.depth)
            observe_unused(b, in_scope(b), 0);
        bool returns_void = LLVMGetTypeKind(result_type) == LLVMVoidTypeKind;
        emit(b, LLVMBuildRet(b->ir, result ? result->ref : returns_void ? NULL : LLVMGetPoison(result_type)));
    }
    b->frame.unused = unused; /* other paths have yet to observe them */
}
