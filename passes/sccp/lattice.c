/*
 * A lattice value may stand for a value whenever it refines it: anything refines poison, and all but poison
 * undef.
 */
#include "passes/sccp/lattice.h"

#include "passes/sccp/fold.h"
#include "passes/support/faults.h"

DEFINE_FAULT(sccp_range_forgets_undef, "pf-sccp", "Give a range to a phi or select that may be undef");

unsigned type_range_bits(LLVMTypeRef type)
{
    unsigned bits = LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
    return bits <= RANGE_MAX_BITS ? bits : 0;
}

struct lattice_value lattice_of_constant(LLVMValueRef constant)
{
    if (!constant)
        return OVERDEFINED;
    enum lattice_kind kind = !LLVMIsUndef(constant)   ? LATTICE_CONSTANT
                             : LLVMIsPoison(constant) ? LATTICE_POISON
                                                      : LATTICE_UNDEF;
    return (struct lattice_value){.kind = kind, .constant = constant};
}

static struct lattice_value lattice_of_several(struct range range)
{
    return range_equals(range, range_full(range.bits))
               ? OVERDEFINED
               : (struct lattice_value){.kind = LATTICE_RANGE, .range = range};
}

struct lattice_value lattice_of_range(LLVMTypeRef type, struct range range)
{
    switch (range_size(range)) {
    case 0: return lattice_of_constant(LLVMGetPoison(type));
    case 1:
        return lattice_of_constant(LLVMConstInt(type, range.half[!range_is_non_negative(range)].min, false));
    default: return lattice_of_several(range);
    }
}

/* The width of a lattice value that is a range or fits in one, else 0. */
static unsigned range_bits(struct lattice_value state)
{
    if (state.kind == LATTICE_RANGE)
        return state.range.bits;
    return LLVMIsAConstantInt(state.constant) ? type_range_bits(LLVMTypeOf(state.constant)) : 0;
}

struct range lattice_range(struct lattice_value state, unsigned bits)
{
    if (state.kind == LATTICE_RANGE)
        return state.range;
    if (!LLVMIsAConstantInt(state.constant))
        return range_full(bits);
    uint64_t value = LLVMConstIntGetZExtValue(state.constant);
    return range_between(bits, value, value);
}

bool lattice_is_not_null(struct lattice_value state)
{
    LLVMValueRef global = LLVMIsAGlobalObject(state.constant);
    return state.kind == LATTICE_NOT_NULL || (global && LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == 0 &&
                                              LLVMGetLinkage(global) != LLVMExternalWeakLinkage);
}

/* A value with a range is not replaced, so an undef in it stays undef and may lie outside any range. */
static struct lattice_value join_with_undef(struct lattice_value state)
{
    if (state.kind == LATTICE_RANGE && FAULT(sccp_range_forgets_undef))
        return state;
    if (state.kind != LATTICE_CONSTANT || const_hazards(state.constant) & MAY_BE_POISON)
        return OVERDEFINED;
    state.is_chosen = true;
    return state;
}

/* `high` is of a kind no later than that of `low`. */
static struct lattice_value joined(struct lattice_value high, struct lattice_value low)
{
    if (high.kind <= LATTICE_POISON || low.kind == LATTICE_UNDEF || low.kind == LATTICE_OVERDEFINED)
        return low;
    if (high.kind == LATTICE_UNDEF)
        return join_with_undef(low);
    low.is_chosen |= high.is_chosen;
    if (low.kind == LATTICE_CONSTANT && low.constant == high.constant)
        return low;
    if (low.is_chosen && !FAULT(sccp_range_forgets_undef))
        return OVERDEFINED;
    unsigned bits = range_bits(low);
    if (!bits || !range_bits(high))
        return lattice_is_not_null(high) && lattice_is_not_null(low) ? NOT_NULL : OVERDEFINED;
    return lattice_of_several(range_union(lattice_range(high, bits), lattice_range(low, bits)));
}

bool lattice_join(struct lattice_value *state, struct lattice_value other)
{
    struct lattice_value old = *state;
    *state = old.kind <= other.kind ? joined(old, other) : joined(other, old);
    return state->kind != old.kind || state->is_chosen != old.is_chosen ||
           (state->kind == LATTICE_RANGE && !range_equals(state->range, old.range));
}

struct lattice_value lattice_narrow(struct lattice_value state, LLVMTypeRef type, struct lattice_value bound)
{
    unsigned bits = type_range_bits(type);
    if (state.kind <= LATTICE_CONSTANT || bound.kind == LATTICE_OVERDEFINED)
        return state;
    return bits ? lattice_of_range(type,
                                   range_intersection(lattice_range(state, bits), lattice_range(bound, bits)))
                : bound;
}
