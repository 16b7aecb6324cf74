/* Products and quotients of fixed-point numbers, computed exactly in a wider integer. */
#include "oracles/interp/lower/intrinsic.h"

enum fixed_point_trait { FIXED_SIGNED = 1 << 0, FIXED_DIVIDES = 1 << 1, FIXED_SATURATES = 1 << 2 };

/* The direction of rounding is open. `floor` is the result rounded down. */
static reg round_either_way(struct lowering *l, uint32_t width, reg floor, reg remainder)
{
    reg rounds_up = new_registers(l, 1),
        is_inexact = integer_result(l, INT_NE, width, remainder, truncated_constant(l, width, 0));
    emit_op(l, DO_ANY_VALUE, rounds_up, NO_REG, NO_REG)->width = 1;
    emit_deviation(l, 1, rounds_up, ones_register(l, 1));
    reg carry = resized(l, INT_ZEXT, 1, width, integer_result(l, INT_AND, 1, rounds_up, is_inexact));
    return integer_result(l, INT_ADD, width, floor, carry);
}

static reg wide_product(struct lowering *l, uint32_t width, reg a, reg b, reg scale)
{
    reg product = integer_result(l, INT_MUL, width, a, b),
        floor = integer_result(l, INT_ASHR, width, product, scale);
    return round_either_way(
        l, width, floor,
        integer_result(l, INT_XOR, width, product, integer_result(l, INT_SHL, width, floor, scale)));
}

static reg wide_quotient(struct lowering *l, uint32_t width, reg a, reg b, reg scale)
{
    reg dividend = integer_result(l, INT_SHL, width, a, scale), zero = truncated_constant(l, width, 0),
        quotient = integer_result(l, INT_SDIV, width, dividend, b),
        remainder = integer_result(l, INT_SREM, width, dividend, b);
    reg is_above = integer_result(l, INT_SLT, width, integer_result(l, INT_MUL, width, remainder, b), zero);
    return round_either_way(
        l, width, integer_result(l, INT_SUB, width, quotient, resized(l, INT_ZEXT, 1, width, is_above)),
        remainder);
}

/* The LangRef calls an overflow undefined, but the products are speculatable. So it gives poison. */
static void lower_fixed_point(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    uint32_t width = c->shape->leaves->width, wide = 2 * width + 2;
    bool is_signed = c->kind & FIXED_SIGNED;
    enum int_kind extension = is_signed ? INT_SEXT : INT_ZEXT;
    if (slots_for(wide) > MAX_VALUE_SLOTS) {
        note_unmodelled(l, UNMODELLED_LARGE_VALUE);
        return;
    }
    reg scale = truncated_constant(l, wide, immediate(c, 2));
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg a = resized(l, extension, width, wide, argument_lane(c, 0, i)),
            b = resized(l, extension, width, wide, argument_lane(c, 1, i));
        reg exact = (c->kind & FIXED_DIVIDES ? wide_quotient : wide_product)(l, wide, a, b, scale);
        if (c->kind & FIXED_SATURATES) {
            emit_move(l, result_leaf(c, i), saturated(l, wide, width, is_signed, exact), slots_for(width));
            continue;
        }
        emit_resize(l, INT_ZEXT, is_signed ? FLAG_NSW : FLAG_NUW, wide, width, result_leaf(c, i), exact);
    }
}

/* clang-format off */
const struct intrinsic fixed_point_intrinsics[] = {
#define FIXED(name, traits) {"llvm." name ".fix", lower_fixed_point, traits}, {"llvm." name ".fix.sat", lower_fixed_point, (traits) | FIXED_SATURATES}
    FIXED("umul", 0), FIXED("smul", FIXED_SIGNED), FIXED("udiv", FIXED_DIVIDES), FIXED("sdiv", FIXED_SIGNED | FIXED_DIVIDES),
    {0},
};
/* clang-format on */
