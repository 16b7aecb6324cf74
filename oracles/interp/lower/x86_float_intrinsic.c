/* The intrinsics of x86 that compute with floats. The control register has its default value. */
#include "oracles/interp/lower/x86.h"

enum x86_trait {
    LOW_LANE = SIMD_FIRST_OWN_TRAIT, /* the others are those of the first argument */
    TRUNCATES = SIMD_FIRST_OWN_TRAIT << 1,
};

/* The rounding operand of AVX-512: the current mode, or one of four modes that also suppress exceptions. */
enum {
    CURRENT_MODE = 4,
    NO_EXCEPTIONS = 8,
    ANY_EXCEPTIONS = 1 << CURRENT_MODE | 1 << NO_EXCEPTIONS,
    ANY_MODE = 1 << CURRENT_MODE | 0xf << NO_EXCEPTIONS
};

static enum rounding mode_of(uint64_t control)
{
    static const uint8_t modes[] = {ROUND_TO_NEAREST, ROUND_DOWN, ROUND_UP, ROUND_TO_ZERO};
    return control & CURRENT_MODE ? ROUND_TO_NEAREST : modes[control % 4];
}

/* That of the argument after the `plain` ones, if there is one. */
static enum rounding stated_mode(const struct intrinsic_call *c, unsigned plain)
{
    return c->count > plain ? mode_of(immediate(c, c->count - 1)) : ROUND_TO_NEAREST;
}

/* Copies the lanes that it leaves alone, and returns the number of the others. */
static uint32_t computed_lanes(const struct intrinsic_call *c)
{
    if (c->kind & LOW_LANE)
        emit_move(c->l, c->dst, c->arguments[0], c->shape->slots);
    return c->kind & LOW_LANE ? 1 : c->shape->leaf_count;
}

/* A masked form has the lane to keep and the mask before the mode. */
static void lower_arithmetic_lanes(const struct intrinsic_call *c)
{
    uint32_t first_op = c->l->out->ops.count;
    for (uint32_t i = computed_lanes(c); i--;)
        set_lane(c, i,
                 lane_result(c, c->shape->leaves, argument_lane(c, 0, i), argument_lane(c, 1, i), NO_REG));
    set_rounding(c->l, first_op, stated_mode(c, 2));
    if (c->count == 5)
        set_lane(c, 0,
                 choice_result(c->l, c->shape->leaves->width, resized(c->l, INT_ZEXT, 8, 1, c->arguments[3]),
                               c->dst, c->arguments[2]));
}

static void lower_alternating_sum(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        emit_float(c->l, i % 2 ? FP_ADD : FP_SUB, inst_flags(c->call), c->shape->leaves, c->shape->leaves,
                   result_leaf(c, i), argument_lane(c, 0, i), argument_lane(c, 1, i));
}

static void lower_rounding(const struct intrinsic_call *c)
{
    enum float_kind kind = rounding_to_integer(stated_mode(c, 0));
    for (uint32_t i = computed_lanes(c); i--;)
        emit_float(c->l, kind, inst_flags(c->call), c->shape->leaves, c->shape->leaves, result_leaf(c, i),
                   argument_lane(c, c->count - 2, i), NO_REG);
}

static void lower_compare(const struct intrinsic_call *c)
{
    static const uint8_t predicates[] = {LLVMRealOEQ, LLVMRealOLT, LLVMRealOLE, LLVMRealUNO,
                                         LLVMRealUNE, LLVMRealUGE, LLVMRealUGT, LLVMRealORD,
                                         LLVMRealUEQ, LLVMRealULT, LLVMRealULE, LLVMRealPredicateFalse,
                                         LLVMRealONE, LLVMRealOGE, LLVMRealOGT, LLVMRealPredicateTrue};
    for (uint32_t i = computed_lanes(c); i--;) {
        reg holds = float_comparison(c, predicates[immediate(c, 2) % 16], c->shape->leaves,
                                     argument_lane(c, 0, i), argument_lane(c, 1, i));
        emit_resize(c->l, INT_SEXT, 0, 1, c->shape->leaves->width, result_leaf(c, i), holds);
    }
}

static void lower_compare_to_flag(const struct intrinsic_call *c)
{
    emit_resize(c->l, INT_ZEXT, 0, 1, 32, c->dst,
                float_comparison(c, c->kind, argument_shape(c, 0)->leaves, c->arguments[0], c->arguments[1]));
}

/* What does not fit becomes the least signed number, or the greatest unsigned one. Further lanes are zero. */
static void lower_to_integer(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    const struct shape *from = argument_shape(c, 0);
    uint32_t width = c->shape->leaves->width;
    const struct leaf wide = {.width = width + 2};
    enum float_kind rounding = rounding_to_integer(c->kind & TRUNCATES ? ROUND_TO_ZERO : stated_mode(c, 1));
    reg indefinite =
        truncated_constant(l, width, c->kind & SIMD_SIGNED ? (uint64_t)1 << (width - 1) : UINT64_MAX);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        if (i >= from->leaf_count) {
            set_lane(c, i, NO_REG);
            continue;
        }
        reg whole = float_result(l, rounding, from->leaves, argument_lane(c, 0, i), NO_REG),
            exact = new_registers(l, slots_for(wide.width));
        emit_float(l, FP_TO_SIGNED_SAT, 0, from->leaves, &wide, exact, whole, NO_REG);
        reg narrow = resized(l, INT_ZEXT, wide.width, width, exact),
            fits = integer_result(l, INT_EQ, wide.width, exact,
                                  resized(l, extension_of(c), width, wide.width, narrow)),
            is_valid = integer_result(l, INT_AND, 1, fits,
                                      float_comparison(c, LLVMRealORD, from->leaves, whole, whole));
        emit_choice(l, width, result_leaf(c, i), is_valid, narrow, indefinite);
    }
}

/* clang-format off */
const struct target_intrinsic x86_float_intrinsics[] = {
#define MASKED(modes, name, kind) \
    X86_WITH(modes, AVX512, "avx512." name ".p{s,d}.512", lower_arithmetic_lanes, kind), \
    X86_WITH(modes, AVX512, "avx512.mask." name ".s{s,d}.round", lower_arithmetic_lanes, (kind) | LOW_LANE)
    MASKED(ANY_MODE, "add", FP_ADD), MASKED(ANY_MODE, "sub", FP_SUB), MASKED(ANY_MODE, "mul", FP_MUL), MASKED(ANY_MODE, "div", FP_DIV),
#define EXTREME(name, kind) \
    X86(SSE, "sse{,2}." name ".p{s,d}", lower_lanewise, kind), X86(AVX, "avx." name ".p{s,d}.256", lower_lanewise, kind), \
    X86(SSE, "sse{,2}." name ".s{s,d}", lower_arithmetic_lanes, (kind) | LOW_LANE), MASKED(ANY_EXCEPTIONS, name, kind)
    EXTREME("min", SIMD_LESSER), EXTREME("max", SIMD_GREATER),
#define PACKED(name, lower, kind) X86(SSE3, "sse3." name ".p{s,d}", lower, kind), X86(AVX, "avx." name ".p{s,d}.256", lower, kind)
    PACKED("hadd", lower_pairwise, FP_ADD | SIMD_SEGMENTED), PACKED("hsub", lower_pairwise, FP_SUB | SIMD_SEGMENTED),
    PACKED("addsub", lower_alternating_sum, 0),
    X86_WITH(0xffff, SSE41, "sse41.round.p{s,d}", lower_rounding, 0), X86_WITH(0xffff, AVX, "avx.round.p{s,d}.256", lower_rounding, 0),
    X86_WITH(0xffff, SSE41, "sse41.round.s{s,d}", lower_rounding, LOW_LANE),
    X86_WITH(0xff, SSE, "sse{,2}.cmp.p{s,d}", lower_compare, 0), X86_WITH(0xff, SSE, "sse{,2}.cmp.s{s,d}", lower_compare, LOW_LANE),
    X86_WITH(UINT32_MAX, AVX, "avx.cmp.p{s,d}.256", lower_compare, 0),
#define FLAG(name, predicate) X86(SSE, "sse{,2}.{,u}comi" name ".s{s,d}", lower_compare_to_flag, LLVMReal##predicate)
    FLAG("eq", OEQ), FLAG("neq", UNE), FLAG("lt", OLT), FLAG("le", OLE), FLAG("gt", OGT), FLAG("ge", OGE),
#define CONVERT(name, traits) \
    X86(SSE, "sse{,2}." name "{ss2si,sd2si,ss2si64,sd2si64,ps2dq,pd2dq}", lower_to_integer, SIMD_SIGNED | (traits)), \
    X86(AVX, "avx." name ".p{s,d}2dq.256", lower_to_integer, SIMD_SIGNED | (traits))
    CONVERT("cvt", 0), CONVERT("cvtt", TRUNCATES),
    X86_WITH(ANY_MODE, AVX512, "avx512.vcvts{s,d}2si{32,64}", lower_to_integer, SIMD_SIGNED),
    X86_WITH(ANY_MODE, AVX512, "avx512.vcvts{s,d}2usi{32,64}", lower_to_integer, 0),
    X86_WITH(ANY_EXCEPTIONS, AVX512, "avx512.cvtts{s,d}2si{,64}", lower_to_integer, SIMD_SIGNED | TRUNCATES),
    X86_WITH(ANY_EXCEPTIONS, AVX512, "avx512.cvtts{s,d}2usi{,64}", lower_to_integer, TRUNCATES),
    {0},
};
/* clang-format on */
