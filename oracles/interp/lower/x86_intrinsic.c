/* The intrinsics of x86 that compute with integers, or only move lanes. */
#include "oracles/interp/lower/x86.h"

static uint32_t segment_lanes(const struct shape *shape)
{
    return 128 / shape->leaves->width;
}

static reg sign_of(const struct intrinsic_call *c, unsigned index, uint32_t lane)
{
    return integer_result(c->l, INT_SLT, argument_shape(c, index)->leaves->width,
                          argument_lane(c, index, lane), NO_REG);
}

/* The count is an i32, or the low 64 bits of a vector. */
static void lower_shift(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    uint32_t width = c->shape->leaves->width;
    reg count = wide_lane(c, INT_ZEXT, 1, 0);
    for (uint32_t i = 1; argument_shape(c, 1)->is_vector && i < 64 / width; i++)
        count =
            integer_result(l, INT_OR, 64, count,
                           with_constant(l, INT_SHL, 64, wide_lane(c, INT_ZEXT, 1, i), (uint64_t)i * width));
    count = with_constant(l, INT_UMIN, 64, count, width);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i, lane_result(c, c->shape->leaves, argument_lane(c, 0, i), count, NO_REG));
}

/* Of unsigned and signed bytes, with saturation. */
static void lower_mixed_products(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg sum = NO_REG;
        for (uint32_t lane = 2 * i; lane < 2 * i + 2; lane++) {
            reg a = wide_lane(c, INT_ZEXT, 0, lane), b = wide_lane(c, INT_SEXT, 1, lane);
            sum = integer_result(c->l, INT_ADD, 64, sum, integer_result(c->l, INT_MUL, 64, a, b));
        }
        set_lane(c, i, saturated(c->l, 64, 16, true, sum));
    }
}

static void lower_sum_of_distances(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg sum = NO_REG;
        for (uint32_t lane = 8 * i; lane < 8 * i + 8; lane++) {
            reg distance = lane_result(c, argument_shape(c, 0)->leaves, argument_lane(c, 0, lane),
                                       argument_lane(c, 1, lane), NO_REG);
            sum = integer_result(c->l, INT_ADD, 64, sum, resized(c->l, INT_ZEXT, 8, 64, distance));
        }
        set_lane(c, i, sum);
    }
}

/* The lanes of both arguments are signed. The row says whether those of the result are. */
static void lower_pack(const struct intrinsic_call *c)
{
    uint32_t half = segment_lanes(c->shape) / 2, width = c->shape->leaves->width;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i,
                 saturated(c->l, 2 * width, width, c->kind & SIMD_SIGNED,
                           argument_lane(c, i / half % 2, i / half / 2 * half + i % half)));
}

static void lower_sign_mask(const struct intrinsic_call *c)
{
    reg mask = NO_REG;
    for (uint32_t i = 0; i < argument_shape(c, 0)->leaf_count; i++)
        mask = integer_result(
            c->l, INT_OR, 32, mask,
            with_constant(c->l, INT_SHL, 32, resized(c->l, INT_ZEXT, 1, 32, sign_of(c, 0, i)), i));
    set_lane(c, 0, mask);
}

static void lower_blend(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        emit_choice(c->l, c->shape->leaves->width, result_leaf(c, i), sign_of(c, 2, i),
                    argument_lane(c, 1, i), argument_lane(c, 0, i));
}

/* Within a segment, a byte is cleared by a negative index, and a double chosen by bit 1 of its index. With a
 * third argument, that is a second table. */
static void lower_permutation(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    bool is_segmented = c->kind & SIMD_SEGMENTED;
    uint32_t width = c->shape->leaves->width,
             span = is_segmented ? segment_lanes(c->shape) : c->shape->leaf_count;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg given = with_constant(l, INT_LSHR, 64, wide_lane(c, INT_ZEXT, 1, i), is_segmented && width == 64),
            index =
                with_constant(l, INT_OR, 64, with_constant(l, INT_AND, 64, given, span - 1), i - i % span),
            lane = lane_at(l, c->shape, c->arguments[0], index);
        if (c->count == 3) {
            reg is_first = with_constant(l, INT_EQ, 64, with_constant(l, INT_AND, 64, given, span), 0);
            lane = choice_result(l, width, is_first, lane, lane_at(l, c->shape, c->arguments[2], index));
        }
        set_lane(c, i,
                 is_segmented && width == 8 ? choice_result(l, width, sign_of(c, 1, i), NO_REG, lane) : lane);
    }
}

static void lower_insertion(const struct intrinsic_call *c)
{
    uint32_t control = (uint32_t)immediate(c, 2);
    for (uint32_t i = 0; i < 4; i++)
        set_lane(c, i,
                 control >> i & 1          ? NO_REG
                 : i == (control >> 4 & 3) ? argument_lane(c, 1, control >> 6)
                                           : argument_lane(c, 0, i));
}

/* The constant is a truth table. As a sum of products over xor, it uses only the operands that matter. */
static void lower_ternary_logic(const struct intrinsic_call *c)
{
    uint32_t width = c->shape->leaves->width, terms = (uint8_t)immediate(c, 3);
    terms ^= terms << 1 & 0xaa;
    terms ^= terms << 2 & 0xcc;
    terms ^= terms << 4 & 0xf0;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg sum = NO_REG;
        for (uint32_t rest = terms; rest; rest &= rest - 1) {
            reg product = ones_register(c->l, width);
            for (unsigned argument = 0; argument < 3; argument++)
                if (__builtin_ctz(rest) & 4 >> argument)
                    product = integer_result(c->l, INT_AND, width, product, argument_lane(c, argument, i));
            sum = integer_result(c->l, INT_XOR, width, sum, product);
        }
        set_lane(c, i, sum);
    }
}

static void lower_carryless_product(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    for (uint32_t i = 0; i < c->shape->leaf_count; i += 2) {
        reg a = resized(l, INT_ZEXT, 64, 128, argument_lane(c, 0, i + (immediate(c, 2) & 1))),
            b = resized(l, INT_ZEXT, 64, 128, argument_lane(c, 1, i + (immediate(c, 2) >> 4 & 1))),
            product = integer_result(l, INT_CLMUL, 128, a, b);
        set_lane(c, i, resized(l, INT_ZEXT, 128, 64, product));
        set_lane(c, i + 1, resized(l, INT_ZEXT, 128, 64, with_constant(l, INT_LSHR, 128, product, 64)));
    }
}

enum tested_flags { TEST_ZERO, TEST_CARRY, TEST_NEITHER };

static void lower_test(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    reg flags[2];
    for (int flag = TEST_ZERO; flag <= TEST_CARRY; flag++) {
        reg any = NO_REG;
        for (uint32_t i = 0; i < argument_shape(c, 0)->leaf_count; i++) {
            reg first =
                with_constant(l, INT_XOR, 64, argument_lane(c, 0, i), flag == TEST_CARRY ? UINT64_MAX : 0);
            any = integer_result(l, INT_OR, 64, any,
                                 integer_result(l, INT_AND, 64, first, argument_lane(c, 1, i)));
        }
        flags[flag] = integer_result(l, c->kind == TEST_NEITHER ? INT_NE : INT_EQ, 64, any, NO_REG);
    }
    emit_resize(l, INT_ZEXT, 0, 1, 32, c->dst,
                c->kind == TEST_NEITHER ? integer_result(l, INT_AND, 1, flags[0], flags[1]) : flags[c->kind]);
}

static void lower_masked_access(const struct intrinsic_call *c)
{
    bool stores = c->kind == DO_STORE;
    for (uint32_t i = 0; i < argument_shape(c, 1)->leaf_count; i++) {
        if (!stores)
            set_lane(c, i, NO_REG);
        emit_lane_access(c, c->kind, LLVMTypeOf(stores ? operand(c->call, 2) : c->call), c->arguments[0],
                         constant_register(c->l, i), stores ? argument_lane(c, 2, i) : result_leaf(c, i),
                         sign_of(c, 1, i));
    }
}

/* A shift by the count in byte `byte` of the second argument. */
static reg shifted_by_byte(const struct intrinsic_call *c, enum simd_operation shift, reg value,
                           unsigned byte)
{
    struct intrinsic_call as_shift = *c;
    uint32_t width = c->shape->leaves->width;
    as_shift.kind = shift;
    reg count =
        with_constant(c->l, INT_AND, width,
                      with_constant(c->l, INT_LSHR, width, c->arguments[1], (uint64_t)8 * byte), UINT8_MAX);
    return lane_result(&as_shift, c->shape->leaves, value, count, NO_REG);
}

/* `kind` says whether the length follows a position, as in bextr, or stands alone, as in bzhi. */
static void lower_bit_field(const struct intrinsic_call *c)
{
    uint32_t width = c->shape->leaves->width;
    reg field = c->kind ? shifted_by_byte(c, SIMD_SHIFT_RIGHT, c->arguments[0], 0) : c->arguments[0],
        above = shifted_by_byte(c, SIMD_SHIFT_LEFT, ones_register(c->l, width), c->kind);
    emit_integer(c->l, INT_AND, 0, width, c->dst, field,
                 with_constant(c->l, INT_XOR, width, above, UINT64_MAX));
}

/* `kind` says whether it deposits or extracts. */
static void lower_parallel_bits(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    uint32_t width = c->shape->leaves->width;
    reg result = NO_REG, packed = NO_REG;
    for (uint32_t i = 0; i < width; i++) {
        reg spread = truncated_constant(l, width, i),
            is_selected = with_constant(l, INT_AND, width,
                                        integer_result(l, INT_LSHR, width, c->arguments[1], spread), 1),
            bit = integer_result(
                l, INT_AND, width, is_selected,
                integer_result(l, INT_LSHR, width, c->arguments[0], c->kind ? packed : spread));
        result = integer_result(l, INT_OR, width, result,
                                integer_result(l, INT_SHL, width, bit, c->kind ? spread : packed));
        packed = integer_result(l, INT_ADD, width, packed, is_selected);
    }
    set_lane(c, 0, result);
}

static void lower_with_carry(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    uint32_t width = c->shape->leaves[1].width;
    reg exact = resized(l, INT_ZEXT, width, width + 1, c->arguments[1]);
    exact =
        integer_result(l, c->kind, width + 1, exact, resized(l, INT_ZEXT, width, width + 1, c->arguments[2]));
    exact =
        integer_result(l, c->kind, width + 1, exact,
                       resized(l, INT_ZEXT, 1, width + 1, with_constant(l, INT_NE, 8, c->arguments[0], 0)));
    set_lane(c, 0, resized(l, INT_ZEXT, width + 1, 8, with_constant(l, INT_LSHR, width + 1, exact, width)));
    set_lane(c, 1, resized(l, INT_ZEXT, width + 1, width, exact));
}

/* clang-format off */
const struct target_intrinsic x86_intrinsics[] = {
/* An instruction that came with `features`, and in wider forms with AVX2 and AVX-512. */
#define WIDENED(features, first, name, lower, kind) \
    X86(features, first, lower, kind), X86(AVX2, "avx2." name, lower, kind), X86(AVX512, "avx512." name ".512", lower, kind)
#define SSE2(name, lower, kind) WIDENED(SSE, "sse2." name "{,.128}", name, lower, kind)
#define SHIFT(name, kind) \
    SSE2(name "{,i}.{w,d,q}", lower_shift, kind), X86(AVX2, "avx2." name "v.{d,q}{,.256}", lower_lanewise, kind), \
    X86(AVX512, "avx512." name "v.{w,d,q}.{128,256,512}", lower_lanewise, kind)
    SHIFT("psll", SIMD_SHIFT_LEFT), SHIFT("psrl", SIMD_SHIFT_RIGHT), SHIFT("psra", SIMD_SHIFT_RIGHT | SIMD_SIGNED),
    X86(AVX512, "avx512.psra{,i}.q.{128,256}", lower_shift, SIMD_SHIFT_RIGHT | SIMD_SIGNED),
    SSE2("pavg.{b,w}", lower_lanewise, SIMD_HALF_SUM | SIMD_ROUNDS),
    SSE2("pmulh.w", lower_lanewise, SIMD_HIGH_PRODUCT | SIMD_SIGNED), SSE2("pmulhu.w", lower_lanewise, SIMD_HIGH_PRODUCT),
    SSE2("{pmadd.wd,pmaddw.d}", lower_dot_product, SIMD_SIGNED), SSE2("psad.bw", lower_sum_of_distances, SIMD_DISTANCE),
    SSE2("packss{wb,dw}", lower_pack, SIMD_SIGNED), SSE2("packuswb", lower_pack, 0),
    WIDENED(SSE41, "sse41.packusdw", "packusdw", lower_pack, 0),
#define SUPPLEMENTAL(name, lower, kind) WIDENED(SSSE3, "ssse3." name ".128", name, lower, kind)
    SUPPLEMENTAL("pmul.hr.sw", lower_lanewise, SIMD_HIGH_PRODUCT | SIMD_SIGNED | SIMD_ROUNDS),
    SUPPLEMENTAL("{pmadd.ub.sw,pmaddubs.w}", lower_mixed_products, 0),
    SUPPLEMENTAL("pshuf.b", lower_permutation, SIMD_SEGMENTED),
#define UP_TO_AVX2(name, lower, kind) X86(SSSE3, "ssse3." name ".128", lower, kind), X86(AVX2, "avx2." name, lower, kind)
    UP_TO_AVX2("psign.{b,w,d}", lower_lanewise, SIMD_APPLY_SIGN),
    UP_TO_AVX2("phadd.{w,d}", lower_pairwise, INT_ADD | SIMD_SEGMENTED),
    UP_TO_AVX2("phsub.{w,d}", lower_pairwise, INT_SUB | SIMD_SEGMENTED),
    UP_TO_AVX2("phadd.sw", lower_pairwise, INT_SADD_SAT | SIMD_SEGMENTED),
    UP_TO_AVX2("phsub.sw", lower_pairwise, INT_SSUB_SAT | SIMD_SEGMENTED),
    X86(SSE, "{sse.movmsk.ps,sse2.movmsk.pd,sse2.pmovmskb.128}", lower_sign_mask, 0),
    X86(AVX, "avx.movmsk.p{s,d}.256", lower_sign_mask, 0), X86(AVX2, "avx2.pmovmskb", lower_sign_mask, 0),
    X86(SSE41, "sse41.{blendvps,blendvpd,pblendvb}", lower_blend, 0), X86(AVX, "avx.blendv.p{s,d}.256", lower_blend, 0),
    X86(AVX2, "avx2.pblendvb", lower_blend, 0), X86(SSE41, "sse41.insertps", lower_insertion, 0),
    X86(AVX, "avx.vpermilvar.p{s,d}{,.256}", lower_permutation, SIMD_SEGMENTED),
    X86(AVX512, "avx512.vpermilvar.p{s,d}.512", lower_permutation, SIMD_SEGMENTED),
    X86(AVX2, "avx2.perm{d,ps}", lower_permutation, 0),
    X86(AVX512, "avx512.permvar.{hi,si,di,sf,df}.{128,256,512}", lower_permutation, 0),
    X86(AVX512, "avx512.vpermi2var.{hi,d,q,ps,pd}.{128,256,512}", lower_permutation, 0),
    X86(VBMI, "avx512.{permvar,vpermi2var}.qi.{128,256,512}", lower_permutation, 0),
    X86(AVX512, "avx512.pternlog.{d,q}.{128,256,512}", lower_ternary_logic, 0),
    X86("+pclmul", "pclmulqdq", lower_carryless_product, 0),
    X86(AVX512 ",+vpclmulqdq", "pclmulqdq.{256,512}", lower_carryless_product, 0),
#define TEST(name, kind) X86(SSE41, "sse41.ptest" name, lower_test, kind), X86(AVX, "avx.ptest" name ".256", lower_test, kind)
    TEST("z", TEST_ZERO), TEST("c", TEST_CARRY), TEST("nzc", TEST_NEITHER),
#define MASKED(name, action) \
    X86(AVX, "avx." name ".p{s,d}{,.256}", lower_masked_access, action), X86(AVX2, "avx2." name ".{d,q}{,.256}", lower_masked_access, action)
    MASKED("maskload", DO_LOAD), MASKED("maskstore", DO_STORE),
    X86("+bmi", "bmi.bextr.{32,64}", lower_bit_field, true), X86("+bmi2", "bmi.bzhi.{32,64}", lower_bit_field, false),
    X86("+bmi2", "bmi.pdep.{32,64}", lower_parallel_bits, true), X86("+bmi2", "bmi.pext.{32,64}", lower_parallel_bits, false),
    X86(SSE, "addcarry.{32,64}", lower_with_carry, INT_ADD), X86(SSE, "subborrow.{32,64}", lower_with_carry, INT_SUB),
    {0},
};
/* clang-format on */
