/* The operations on lanes that several targets have. */
#include "oracles/interp/lower/simd.h"

reg with_constant(struct lowering *l, enum int_kind kind, uint32_t width, reg value, uint64_t number)
{
    return integer_result(l, kind, width, value, truncated_constant(l, width, number));
}

reg wide_lane(const struct intrinsic_call *c, enum int_kind extension, unsigned index, uint32_t lane)
{
    return resized(c->l, extension, argument_shape(c, index)->leaves->width, 64,
                   argument_lane(c, index, lane));
}

void set_lane_from_wide(const struct intrinsic_call *c, uint32_t lane, reg wide)
{
    emit_resize(c->l, INT_ZEXT, 0, 64, c->shape->leaves[lane].width, result_leaf(c, lane), wide);
}

reg float_comparison(const struct intrinsic_call *c, LLVMRealPredicate predicate, const struct leaf *leaf,
                     reg a, reg b)
{
    static const struct leaf boolean = {.width = 1, .bytes = 1};
    struct op *op =
        emit_float(c->l, FP_COMPARE, inst_flags(c->call), leaf, &boolean, new_registers(c->l, 1), a, b);
    op->fp.test = predicate;
    hash_into_function(c->l, predicate);
    return op->dst;
}

static reg shifted(struct lowering *l, enum int_kind kind, uint32_t width, reg value, reg count)
{
    reg result = integer_result(l, kind, width, value, with_constant(l, INT_UMIN, width, count, width - 1));
    return kind == INT_ASHR
               ? result
               : choice_result(l, width, with_constant(l, INT_ULT, width, count, width), result, NO_REG);
}

static reg shifted_either_way(const struct intrinsic_call *c, uint32_t width, reg value, reg count)
{
    struct lowering *l = c->l;
    if (c->kind & SIMD_BYTE_COUNT)
        count = resized(l, INT_SEXT, 8, width, resized(l, INT_ZEXT, width, 8, count));
    enum int_kind right = c->kind & SIMD_SIGNED ? INT_ASHR : INT_LSHR;
    /* All but the last bit of the way, which is the one that rounds. */
    reg nearly = shifted(l, right, width, value, with_constant(l, INT_XOR, width, count, UINT64_MAX)),
        result = with_constant(l, right, width, nearly, 1);
    if (c->kind & SIMD_ROUNDS)
        result = integer_result(l, INT_ADD, width, result, with_constant(l, INT_AND, width, nearly, 1));
    return choice_result(l, width, with_constant(l, INT_SLT, width, count, 0), result,
                         shifted(l, INT_SHL, width, value, count));
}

/* The operation in twice the width, shifted back. */
static reg narrowed(const struct intrinsic_call *c, enum int_kind kind, uint32_t width, reg a, reg b,
                    uint32_t shift)
{
    struct lowering *l = c->l;
    uint32_t wide = 2 * width;
    reg exact = integer_result(l, kind, wide, resized(l, extension_of(c), width, wide, a),
                               resized(l, extension_of(c), width, wide, b));
    if (c->kind & SIMD_ROUNDS)
        exact = with_constant(l, INT_ADD, wide, exact, (uint64_t)1 << (shift - 1));
    return resized(l, INT_ZEXT, wide, width, with_constant(l, INT_LSHR, wide, exact, shift));
}

/* It traps on nothing, so the division is by a frozen divisor that is not zero. */
static reg quotient(const struct intrinsic_call *c, uint32_t width, reg a, reg b)
{
    struct lowering *l = c->l;
    reg frozen[] = {new_registers(l, 1), new_registers(l, 1)};
    emit_op(l, DO_FREEZE, frozen[0], a, NO_REG)->width = width;
    emit_op(l, DO_FREEZE, frozen[1], b, NO_REG)->width = width;
    reg is_zero = with_constant(l, INT_EQ, width, b, 0),
        divisor =
            integer_result(l, INT_OR, width, frozen[1],
                           resized(l, INT_ZEXT, 1, width, with_constant(l, INT_EQ, width, frozen[1], 0)));
    reg result =
        choice_result(l, width, is_zero, NO_REG, narrowed(c, INT_SDIV, width, frozen[0], divisor, 0));
    emit_spread_poison(l, width, result, a);
    return result;
}

static reg negated(struct lowering *l, const struct leaf *leaf, reg value)
{
    return leaf->kind == LEAF_INTEGER ? integer_result(l, INT_SUB, leaf->width, NO_REG, value)
                                      : float_result(l, FP_NEG, leaf, value, NO_REG);
}

static reg multiply_add(const struct intrinsic_call *c, const struct leaf *leaf, reg a, reg b, reg addend)
{
    struct lowering *l = c->l;
    b = c->kind & SIMD_NOT_SECOND ? negated(l, leaf, b) : b;
    addend = c->kind & SIMD_NOT_LAST ? negated(l, leaf, addend) : addend;
    if (leaf->kind == LEAF_INTEGER)
        return integer_result(l, INT_ADD, leaf->width, integer_result(l, INT_MUL, leaf->width, a, b), addend);
    struct op *op = emit_float(l, FP_FMA, inst_flags(c->call), leaf, leaf, new_registers(l, 1), a, b);
    op->c = addend;
    return op->dst;
}

static reg integer_lane(const struct intrinsic_call *c, uint32_t width, reg a, reg b)
{
    struct lowering *l = c->l;
    bool is_signed = c->kind & SIMD_SIGNED;
    switch (c->kind & SIMD_OPERATION) {
    case SIMD_SHIFT_LEFT: return shifted(l, INT_SHL, width, a, b);
    case SIMD_SHIFT_RIGHT: return shifted(l, is_signed ? INT_ASHR : INT_LSHR, width, a, b);
    case SIMD_SHIFT_EITHER_WAY: return shifted_either_way(c, width, a, b);
    case SIMD_DISTANCE: {
        reg greater = integer_result(l, is_signed ? INT_SMAX : INT_UMAX, width, a, b);
        return integer_result(l, INT_SUB, width, greater,
                              integer_result(l, is_signed ? INT_SMIN : INT_UMIN, width, a, b));
    }
    /* The product that rounds is that of two fractions, and so has one more bit. */
    case SIMD_HIGH_PRODUCT:
        return narrowed(c, INT_MUL, width, a, b, c->kind & SIMD_ROUNDS ? width - 1 : width);
    case SIMD_HALF_SUM: return narrowed(c, INT_ADD, width, a, b, 1);
    case SIMD_HALF_DIFFERENCE: return narrowed(c, INT_SUB, width, a, b, 1);
    case SIMD_QUOTIENT: return quotient(c, width, a, b);
    case SIMD_NEGATE: return integer_result(l, INT_SUB, width, NO_REG, a);
    case SIMD_APPLY_SIGN:
        return integer_result(
            l, INT_MUL, width, a,
            with_constant(l, INT_SMAX, width, with_constant(l, INT_SMIN, width, b, 1), UINT64_MAX));
    default: break;
    }
    b = c->kind & SIMD_NOT_SECOND ? with_constant(l, INT_XOR, width, b, UINT64_MAX) : b;
    reg result = integer_result(l, c->kind & SIMD_OPERATION, width, a, b);
    return c->kind & SIMD_NOT_LAST ? with_constant(l, INT_XOR, width, result, UINT64_MAX) : result;
}

reg lane_result(const struct intrinsic_call *c, const struct leaf *leaf, reg first, reg second, reg third)
{
    unsigned operation = c->kind & SIMD_OPERATION;
    bool swaps = c->kind & SIMD_SWAPPED;
    if (operation == SIMD_MULTIPLY_ADD)
        return swaps ? multiply_add(c, leaf, second, third, first)
                     : multiply_add(c, leaf, first, second, third);
    reg a = swaps ? second : first, b = swaps ? first : second;
    if (leaf->kind == LEAF_INTEGER)
        return integer_lane(c, leaf->width, a, b);
    if (operation == SIMD_LESSER || operation == SIMD_GREATER)
        return choice_result(
            c->l, leaf->width,
            float_comparison(c, operation == SIMD_LESSER ? LLVMRealOLT : LLVMRealOGT, leaf, a, b), a, b);
    return emit_float(c->l, operation, inst_flags(c->call), leaf, leaf, new_registers(c->l, 1), a, b)->dst;
}

reg table_lane(const struct intrinsic_call *c, unsigned first, unsigned count, reg index, reg otherwise)
{
    struct lowering *l = c->l;
    const struct shape *table = argument_shape(c, first);
    reg result = otherwise;
    for (unsigned i = 0; i < count; i++) {
        reg own = with_constant(l, INT_SUB, 64, index, (uint64_t)i * table->leaf_count);
        reg lane = lane_at(l, table, c->arguments[first + i],
                           with_constant(l, INT_AND, 64, own, table->leaf_count - 1));
        result = choice_result(l, table->leaves->width, with_constant(l, INT_ULT, 64, own, table->leaf_count),
                               lane, result);
    }
    return result;
}

void emit_lane_access(const struct intrinsic_call *c, enum action action, LLVMTypeRef vector, reg base,
                      reg index, reg value, reg enabled)
{
    LLVMTypeRef element = LLVMGetElementType(vector);
    emit_access(c->l, action, element, 1, false,
                emit_element_address(c, base, index, stored_bytes_of(c->l, element)), value, enabled);
}

void lower_lanewise(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i,
                 lane_result(c, c->shape->leaves, argument_lane(c, 0, i), argument_lane(c, 1, i), NO_REG));
}

void lower_pairwise(const struct intrinsic_call *c)
{
    uint32_t lanes = c->shape->leaf_count,
             segment = c->kind & SIMD_SEGMENTED ? 128 / c->shape->leaves->width : lanes;
    for (uint32_t i = 0; i < lanes; i++) {
        uint32_t argument = 2 * (i % segment) / segment, lane = i - i % segment + 2 * i % segment;
        set_lane(c, i,
                 lane_result(c, c->shape->leaves, argument_lane(c, argument, lane),
                             argument_lane(c, argument, lane + 1), NO_REG));
    }
}

void lower_dot_product(const struct intrinsic_call *c)
{
    unsigned first = c->count - 2;
    uint32_t group = argument_shape(c, first)->leaf_count / c->shape->leaf_count;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg sum = first ? wide_lane(c, INT_ZEXT, 0, i) : NO_REG;
        for (uint32_t lane = i * group; lane < (i + 1) * group; lane++) {
            reg a = wide_lane(c, extension_of(c), first, lane),
                b = wide_lane(c, extension_of(c), first + 1, lane);
            sum = integer_result(c->l, INT_ADD, 64, sum, integer_result(c->l, INT_MUL, 64, a, b));
        }
        set_lane_from_wide(c, i, sum);
    }
}
