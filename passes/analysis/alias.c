/*
 * Two accesses are apart for one of three reasons: they lie at different constant offsets from one pointer,
 * they go to objects that are known to be different, or one goes to a local object that never escapes and the
 * other through a pointer that came from outside.
 */
#include "passes/analysis/alias.h"

#include "ir/attributes.h"

struct memory_access access_of(LLVMTargetDataRef layout, LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    LLVMValueRef value = opcode == LLVMLoad ? inst : operand(inst, opcode == LLVMStore ? 0 : 1);
    return (struct memory_access){operand(inst, opcode == LLVMStore ? 1 : 0),
                                  type_store_bytes(layout, LLVMTypeOf(value))};
}

/* An object that no other pointer can access when the function starts. */
static bool is_local_object(LLVMValueRef object)
{
    if (LLVMIsAArgument(object))
        return param_attr_get(object, "noalias") || param_attr_get(object, "byval");
    return inst_opcode(object) == LLVMAlloca ||
           (inst_is_call(object) && call_attr_get(object, ATTRS_OF_RESULT, "noalias"));
}

static bool is_identified_object(LLVMValueRef object)
{
    return LLVMIsAGlobalVariable(object) || is_local_object(object);
}

static bool is_private_object(struct alias_analysis *alias, LLVMValueRef object)
{
    if (!is_local_object(object))
        return false;
    if (!map_has(&alias->escapes, object))
        map_put_number(&alias->escapes, object, pointer_escapes(alias->escapes.arena, alias->layout, object));
    return !map_get_number(&alias->escapes, object, true);
}

/* Whether `other` cannot lead to `object`. Phis and selects might, so they are not looked through. */
static bool is_out_of_reach(struct alias_analysis *alias, LLVMValueRef object, LLVMValueRef other)
{
    if (LLVMIsAArgument(other) || is_identified_object(other))
        return is_local_object(object) || (LLVMIsAGlobalVariable(object) && LLVMIsAGlobalVariable(other));
    return (inst_opcode(other) == LLVMLoad || inst_is_call(other)) && is_private_object(alias, object);
}

static enum alias_result compare_ranges(int64_t a_start, uint64_t a_bytes, int64_t b_start, uint64_t b_bytes,
                                        unsigned index_bits)
{
    if (a_bytes == SIZE_UNKNOWN || b_bytes == SIZE_UNKNOWN)
        return ALIAS_MAY;
    if (a_start == b_start && a_bytes == b_bytes)
        return ALIAS_MUST;
    /* Offsets lie on a circle, so each access must end before the other starts. */
    uint64_t mask = index_bits < 64 ? (1ULL << index_bits) - 1 : UINT64_MAX;
    uint64_t a_to_b = (uint64_t)b_start - (uint64_t)a_start;
    return (a_to_b & mask) >= a_bytes && (-a_to_b & mask) >= b_bytes ? ALIAS_NO : ALIAS_MAY;
}

enum alias_result alias_query(struct alias_analysis *alias, struct memory_access a, struct memory_access b)
{
    int64_t a_start, b_start;
    LLVMValueRef a_base = pointer_strip_offsets(alias->layout, a.pointer, &a_start);
    LLVMValueRef b_base = pointer_strip_offsets(alias->layout, b.pointer, &b_start);
    if (a_base == b_base)
        return compare_ranges(a_start, a.size_bytes, b_start, b.size_bytes,
                              layout_index_bits(alias->layout, LLVMTypeOf(a_base)));
    LLVMValueRef a_object = pointer_underlying_object(a_base), b_object = pointer_underlying_object(b_base);
    bool apart = a_object != b_object &&
                 (is_out_of_reach(alias, a_object, b_object) || is_out_of_reach(alias, b_object, a_object));
    return apart ? ALIAS_NO : ALIAS_MAY;
}

static unsigned argument_effect(struct alias_analysis *alias, LLVMValueRef call, unsigned index,
                                struct memory_access access)
{
    LLVMValueRef argument = operand(call, index);
    LLVMTypeKind kind = value_type_kind(argument);
    if (kind != LLVMPointerTypeKind) {
        bool holds_pointers =
            (kind == LLVMVectorTypeKind || kind == LLVMScalableVectorTypeKind) &&
            LLVMGetTypeKind(LLVMGetElementType(LLVMTypeOf(argument))) == LLVMPointerTypeKind;
        return holds_pointers || kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind
                   ? memory_effect_on(memory_effects(call), MEMORY_ARGUMENTS)
                   : 0;
    }
    bool is_copy = LLVMIsAMemCpyInst(call) || LLVMIsAMemMoveInst(call);
    uint64_t size_bytes = is_copy || LLVMIsAMemSetInst(call) ? memory_intrinsic_bytes(call) : SIZE_UNKNOWN;
    if (alias_query(alias, (struct memory_access){argument, size_bytes}, access) == ALIAS_NO)
        return 0;
    if ((is_copy && index == 1) || call_attr_get(call, attrs_of_param(index), "byval"))
        return MEMORY_READ;
    return memory_effect_on(memory_effects(call), MEMORY_ARGUMENTS);
}

static unsigned call_effect(struct alias_analysis *alias, LLVMValueRef call, struct memory_access access)
{
    /* These reach even objects that never escape. */
    if (LLVMGetNumOperandBundles(call) || inst_is_intrinsic(call, "llvm.stackrestore") ||
        call_attr_get(call, ATTRS_OF_FUNCTION, "returns_twice"))
        return MEMORY_READ | MEMORY_WRITE;
    unsigned effect = 0, effects = memory_effects(call);
    if (!is_private_object(alias, pointer_underlying_object(access.pointer)))
        effect = memory_effect_on(effects, MEMORY_OTHER) | memory_effect_on(effects, MEMORY_ERRNO);
    for (unsigned i = 0, count = LLVMGetNumArgOperands(call); i < count; i++)
        effect |= argument_effect(alias, call, i, access);
    return effect;
}

static unsigned effect_on(struct alias_analysis *alias, LLVMValueRef inst, struct memory_access access)
{
    LLVMOpcode opcode = inst_opcode(inst);
    switch (opcode) {
    case LLVMLoad:
    case LLVMStore:
        if (LLVMGetOrdering(inst) > LLVMAtomicOrderingUnordered)
            return MEMORY_READ | MEMORY_WRITE;
        if (alias_query(alias, access_of(alias->layout, inst), access) == ALIAS_NO)
            return 0;
        return LLVMGetVolatile(inst) ? MEMORY_READ | MEMORY_WRITE
               : opcode == LLVMLoad  ? MEMORY_READ
                                     : MEMORY_WRITE;
    case LLVMCall:
    case LLVMInvoke:
    case LLVMCallBr: return call_effect(alias, inst, access);
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMFence:
    case LLVMVAArg:
    case LLVMCatchPad:
    case LLVMCatchRet: return MEMORY_READ | MEMORY_WRITE;
    default: return 0;
    }
}

bool alias_may_modify(struct alias_analysis *alias, LLVMValueRef inst, struct memory_access access)
{
    if (!(effect_on(alias, inst, access) & MEMORY_WRITE))
        return false;
    LLVMValueRef global = LLVMIsAGlobalVariable(pointer_underlying_object(access.pointer));
    return !global || !LLVMIsGlobalConstant(global);
}
