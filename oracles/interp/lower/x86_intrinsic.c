/* The integer intrinsics of SSE2, as operations on lanes. Poison in a lane reaches what is computed from it.
 */
#include "oracles/interp/lower/intrinsic.h"

static reg with_constant(struct lowering *l, enum int_kind kind, reg value, uint64_t number)
{
    return integer_result(l, kind, 64, value, constant_register(l, number));
}

/* A lane of an argument, extended to 64 bits. */
static reg wide_lane(const struct intrinsic_call *c, enum int_kind extension, unsigned index, uint32_t lane)
{
    return resized(c->l, extension, argument_shape(c, index)->leaves->width, 64,
                   argument_lane(c, index, lane));
}

static void set_lane(const struct intrinsic_call *c, uint32_t lane, reg wide)
{
    emit_resize(c->l, INT_ZEXT, 0, 64, c->shape->leaves->width, result_leaf(c, lane), wide);
}

/* The count is an i32, or the low 64 bits of a vector. One that is too large shifts all bits out. */
static void lower_shift(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    uint32_t width = c->shape->leaves->width;
    reg count = wide_lane(c, INT_ZEXT, 1, 0);
    for (uint32_t i = 1; argument_shape(c, 1)->is_vector && i < 64 / width; i++)
        count = integer_result(l, INT_OR, 64, count,
                               with_constant(l, INT_SHL, wide_lane(c, INT_ZEXT, 1, i), i * width));
    reg fits = with_constant(l, INT_ULT, count, width), amount = with_constant(l, INT_UMIN, count, width - 1);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg shifted = integer_result(l, c->kind, 64,
                                     wide_lane(c, c->kind == INT_ASHR ? INT_SEXT : INT_ZEXT, 0, i), amount);
        set_lane(c, i,
                 c->kind == INT_ASHR ? shifted
                                     : choice_result(l, 64, fits, shifted, constant_register(l, 0)));
    }
}

static void lower_average(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg sum =
            integer_result(c->l, INT_ADD, 64, wide_lane(c, INT_ZEXT, 0, i), wide_lane(c, INT_ZEXT, 1, i));
        set_lane(c, i, with_constant(c->l, INT_LSHR, with_constant(c->l, INT_ADD, sum, 1), 1));
    }
}

static reg lane_product(const struct intrinsic_call *c, uint32_t lane)
{
    return integer_result(c->l, INT_MUL, 64, wide_lane(c, c->kind, 0, lane), wide_lane(c, c->kind, 1, lane));
}

static void lower_high_product(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i, with_constant(c->l, INT_LSHR, lane_product(c, i), c->shape->leaves->width));
}

static void lower_sum_of_products(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i, integer_result(c->l, INT_ADD, 64, lane_product(c, 2 * i), lane_product(c, 2 * i + 1)));
}

/* The lanes of both arguments are signed. `kind` says whether those of the result are. */
static void lower_pack(const struct intrinsic_call *c)
{
    uint32_t half = c->shape->leaf_count / 2;
    uint64_t greatest = low_bits(c->shape->leaves->width - c->kind), least = c->kind ? ~greatest : 0;
    for (uint32_t i = 0; i < 2 * half; i++) {
        reg lane = wide_lane(c, INT_SEXT, i / half, i % half);
        set_lane(c, i, with_constant(c->l, INT_SMAX, with_constant(c->l, INT_SMIN, lane, greatest), least));
    }
}

static void lower_sign_mask(const struct intrinsic_call *c)
{
    reg mask = constant_register(c->l, 0);
    for (uint32_t i = 0; i < argument_shape(c, 0)->leaf_count; i++) {
        reg sign = with_constant(c->l, INT_LSHR, wide_lane(c, INT_SEXT, 0, i), 63);
        mask = integer_result(c->l, INT_OR, 64, mask, with_constant(c->l, INT_SHL, sign, i));
    }
    set_lane(c, 0, mask);
}

/* clang-format off */
const struct intrinsic x86_intrinsics[] = {
#define SSE2(name, lower, kind) {"llvm.x86.sse2." name, lower, kind}
#define SHIFT(name, lane, kind) SSE2(name "." lane, lower_shift, INT_##kind), SSE2(name "i." lane, lower_shift, INT_##kind)
    SHIFT("psll", "w", SHL), SHIFT("psll", "d", SHL), SHIFT("psll", "q", SHL), SHIFT("psrl", "w", LSHR),
    SHIFT("psrl", "d", LSHR), SHIFT("psrl", "q", LSHR), SHIFT("psra", "w", ASHR), SHIFT("psra", "d", ASHR),
    SSE2("pavg.b", lower_average, 0), SSE2("pavg.w", lower_average, 0), SSE2("pmulh.w", lower_high_product, INT_SEXT),
    SSE2("pmulhu.w", lower_high_product, INT_ZEXT), SSE2("pmadd.wd", lower_sum_of_products, INT_SEXT),
    SSE2("packsswb.128", lower_pack, true), SSE2("packssdw.128", lower_pack, true), SSE2("packuswb.128", lower_pack, false),
    SSE2("pmovmskb.128", lower_sign_mask, 0),
    {0},
};
/* clang-format on */
