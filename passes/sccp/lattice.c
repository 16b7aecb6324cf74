/* A cell may stand for a value whenever it refines it: anything refines poison, and all but poison undef. */
#include "passes/sccp/lattice.h"

#include "passes/sccp/fold.h"
#include "passes/support/faults.h"

DEFINE_FAULT(sccp_range_forgets_undef, "pf-sccp", "Give a range to a phi or select that may be undef");

unsigned type_range_bits(LLVMTypeRef type)
{
    unsigned bits = LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
    return bits <= RANGE_MAX_BITS ? bits : 0;
}

struct cell cell_of_constant(LLVMValueRef constant)
{
    if (!constant)
        return OVERDEFINED;
    enum cell_kind kind = !LLVMIsUndef(constant)   ? CELL_CONSTANT
                          : LLVMIsPoison(constant) ? CELL_POISON
                                                   : CELL_UNDEF;
    return (struct cell){.kind = kind, .constant = constant};
}

static struct cell cell_of_several(struct range range)
{
    return range_equals(range, range_full(range.bits)) ? OVERDEFINED
                                                       : (struct cell){.kind = CELL_RANGE, .range = range};
}

struct cell cell_of_range(LLVMTypeRef type, struct range range)
{
    switch (range_size(range)) {
    case 0: return cell_of_constant(LLVMGetPoison(type));
    case 1: return cell_of_constant(LLVMConstInt(type, range.half[!range_is_non_negative(range)].min, false));
    default: return cell_of_several(range);
    }
}

/* The width of a cell that is a range or fits in one, else 0. */
static unsigned range_bits(struct cell cell)
{
    if (cell.kind == CELL_RANGE)
        return cell.range.bits;
    return LLVMIsAConstantInt(cell.constant) ? type_range_bits(LLVMTypeOf(cell.constant)) : 0;
}

struct range cell_range(struct cell cell, unsigned bits)
{
    if (cell.kind == CELL_RANGE)
        return cell.range;
    if (!LLVMIsAConstantInt(cell.constant))
        return range_full(bits);
    uint64_t value = LLVMConstIntGetZExtValue(cell.constant);
    return range_between(bits, value, value);
}

bool cell_is_not_null(struct cell cell)
{
    LLVMValueRef global = LLVMIsAGlobalObject(cell.constant);
    return cell.kind == CELL_NOT_NULL || (global && LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == 0 &&
                                          LLVMGetLinkage(global) != LLVMExternalWeakLinkage);
}

/* A value with a range is not replaced, so an undef in it stays undef and may lie outside any range. */
static struct cell join_with_undef(struct cell cell)
{
    if (cell.kind == CELL_RANGE && FAULT(sccp_range_forgets_undef))
        return cell;
    if (cell.kind != CELL_CONSTANT || const_hazards(cell.constant) & MAY_BE_POISON)
        return OVERDEFINED;
    cell.is_chosen = true;
    return cell;
}

/* `high` is of a kind no later than that of `low`. */
static struct cell joined(struct cell high, struct cell low)
{
    if (high.kind <= CELL_POISON || low.kind == CELL_UNDEF || low.kind == CELL_OVERDEFINED)
        return low;
    if (high.kind == CELL_UNDEF)
        return join_with_undef(low);
    low.is_chosen |= high.is_chosen;
    if (low.kind == CELL_CONSTANT && low.constant == high.constant)
        return low;
    if (low.is_chosen && !FAULT(sccp_range_forgets_undef))
        return OVERDEFINED;
    unsigned bits = range_bits(low);
    if (!bits || !range_bits(high))
        return cell_is_not_null(high) && cell_is_not_null(low) ? NOT_NULL : OVERDEFINED;
    return cell_of_several(range_union(cell_range(high, bits), cell_range(low, bits)));
}

bool cell_join(struct cell *cell, struct cell other)
{
    struct cell old = *cell;
    *cell = old.kind <= other.kind ? joined(old, other) : joined(other, old);
    return cell->kind != old.kind || cell->is_chosen != old.is_chosen ||
           (cell->kind == CELL_RANGE && !range_equals(cell->range, old.range));
}

struct cell cell_narrow(struct cell cell, LLVMTypeRef type, struct cell bound)
{
    unsigned bits = type_range_bits(type);
    if (cell.kind <= CELL_CONSTANT || bound.kind == CELL_OVERDEFINED)
        return cell;
    return bits ? cell_of_range(type, range_intersection(cell_range(cell, bits), cell_range(bound, bits)))
                : bound;
}
