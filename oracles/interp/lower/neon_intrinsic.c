/* The intrinsics of AArch64's NEON. */
#include "oracles/interp/lower/simd.h"

enum neon_trait { TO_SIGNED = SIMD_FIRST_OWN_TRAIT, WIDENS = SIMD_FIRST_OWN_TRAIT << 1 };

static void lower_narrowing(const struct intrinsic_call *c)
{
    uint32_t width = c->shape->leaves->width, wide = 2 * width + 1;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i,
                 saturated(c->l, wide, width, c->kind & TO_SIGNED,
                           resized(c->l, extension_of(c), 2 * width, wide, argument_lane(c, 0, i))));
}

/* Where a signed result is wider than the instruction's, the code generator leaves the bits above open. */
static reg with_open_extension(const struct intrinsic_call *c, uint32_t width, reg narrow)
{
    struct lowering *l = c->l;
    uint32_t whole = c->shape->leaves->width;
    reg known = resized(l, INT_ZEXT, width, whole, narrow);
    if (width == whole || !(c->kind & SIMD_SIGNED))
        return known;
    reg any = new_registers(l, 1);
    emit_op(l, DO_ANY_VALUE, any, resized(l, INT_SEXT, width, whole, narrow), NO_REG)->width = whole;
    return integer_result(l, INT_OR, whole, known, with_constant(l, INT_AND, whole, any, ~low_bits(width)));
}

/* Each lane of the result stands for a group of neighbours. */
static void lower_across_lanes(const struct intrinsic_call *c)
{
    const struct shape *from = argument_shape(c, 0);
    uint32_t group = from->leaf_count / c->shape->leaf_count,
             width = c->kind & WIDENS ? 2 * from->leaves->width : from->leaves->width;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg result = wide_lane(c, extension_of(c), 0, i * group);
        for (uint32_t lane = i * group + 1; lane < (i + 1) * group; lane++)
            result = integer_result(c->l, c->kind & SIMD_OPERATION, 64, result,
                                    wide_lane(c, extension_of(c), 0, lane));
        set_lane(c, i, with_open_extension(c, width, resized(c->l, INT_ZEXT, 64, width, result)));
    }
}

/* `kind` says whether the first argument has the lanes to take for an index beyond the tables. */
static void lower_table(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i,
                 table_lane(c, c->kind, c->count - 1 - c->kind, wide_lane(c, INT_ZEXT, c->count - 1, i),
                            c->kind ? argument_lane(c, 0, i) : NO_REG));
}

static void lower_interleaved_access(const struct intrinsic_call *c)
{
    bool stores = c->kind == DO_STORE;
    LLVMTypeRef vector = stores ? LLVMTypeOf(operand(c->call, 0)) : member_type(LLVMTypeOf(c->call), 0);
    uint32_t lanes = LLVMGetVectorSize(vector), factor = stores ? c->count - 1 : c->shape->leaf_count / lanes;
    for (uint32_t i = 0; i < factor * lanes; i++)
        emit_lane_access(c, c->kind, vector, c->arguments[c->count - 1], constant_register(c->l, i),
                         stores ? argument_lane(c, i % factor, i / factor)
                                : result_leaf(c, i % factor * lanes + i / factor),
                         NO_REG);
}

/* clang-format off */
const struct target_intrinsic neon_intrinsics[] = {
#define NEON(name, type, lower, kind) {{"aarch64.neon." name, lower, kind}, "", type, 0}
#define EITHER_SIGN(name, type, lower, kind) NEON("u" name, type, lower, kind), NEON("s" name, type, lower, (kind) | SIMD_SIGNED)
#define EXTREME(name, kind, traits) \
    NEON(name, "bhs V:VV", lower_lanewise, kind), NEON(name "p", "bhs V:VV", lower_pairwise, kind), \
    NEON(name "v", "bhs I:V", lower_across_lanes, (kind) | (traits))
    EXTREME("umin", INT_UMIN, 0), EXTREME("umax", INT_UMAX, 0), EXTREME("smin", INT_SMIN, SIMD_SIGNED), EXTREME("smax", INT_SMAX, SIMD_SIGNED),
    NEON("uqadd", "bhsd V:VV", lower_lanewise, INT_UADD_SAT), NEON("sqadd", "bhsd V:VV", lower_lanewise, INT_SADD_SAT),
    NEON("uqsub", "bhsd V:VV", lower_lanewise, INT_USUB_SAT), NEON("sqsub", "bhsd V:VV", lower_lanewise, INT_SSUB_SAT),
    NEON("abs", "bhsd V:V", lower_lanewise, INT_ABS), NEON("addp", "bhsd V:VV", lower_pairwise, INT_ADD),
    EITHER_SIGN("abd", "bhs V:VV", lower_lanewise, SIMD_DISTANCE), EITHER_SIGN("hadd", "bhs V:VV", lower_lanewise, SIMD_HALF_SUM),
    EITHER_SIGN("rhadd", "bhs V:VV", lower_lanewise, SIMD_HALF_SUM | SIMD_ROUNDS),
    EITHER_SIGN("hsub", "bhs V:VV", lower_lanewise, SIMD_HALF_DIFFERENCE),
    EITHER_SIGN("shl", "bhsd V:VV", lower_lanewise, SIMD_SHIFT_EITHER_WAY | SIMD_BYTE_COUNT),
    EITHER_SIGN("rshl", "bhsd V:VV", lower_lanewise, SIMD_SHIFT_EITHER_WAY | SIMD_BYTE_COUNT | SIMD_ROUNDS),
    EITHER_SIGN("mull", "bhs W:VV", lower_dot_product, 0), EITHER_SIGN("addv", "bhsd r:V", lower_across_lanes, INT_ADD),
    EITHER_SIGN("addlv", "bhs l:V", lower_across_lanes, INT_ADD | WIDENS),
    EITHER_SIGN("addlp", "bhs X:V", lower_across_lanes, INT_ADD | WIDENS),
    {{"aarch64.neon.udot", lower_dot_product, 0}, "+dotprod", "s V:Vqq", 0},
    {{"aarch64.neon.sdot", lower_dot_product, SIMD_SIGNED}, "+dotprod", "s V:Vqq", 0},
    NEON("uqxtn", "bhs V:W", lower_narrowing, 0), NEON("sqxtun", "bhs V:W", lower_narrowing, SIMD_SIGNED),
    NEON("sqxtn", "bhs V:W", lower_narrowing, SIMD_SIGNED | TO_SIGNED),
#define FLOAT(name, kind) NEON(name, "SD V:VV", lower_lanewise, kind), NEON(name "p", "SD V:VV", lower_pairwise, kind)
    FLOAT("fmin", FP_MINIMUM), FLOAT("fmax", FP_MAXIMUM), FLOAT("fminnm", FP_MINNUM), FLOAT("fmaxnm", FP_MAXNUM),
    NEON("faddp", "SD V:VV", lower_pairwise, FP_ADD),
#define TABLE(count, tables) NEON("tbl" count, "b V:" tables "V", lower_table, false), NEON("tbx" count, "b V:V" tables "V", lower_table, true)
    TABLE("1", "T"), TABLE("2", "TT"), TABLE("3", "TTT"), TABLE("4", "TTTT"),
#define INTERLEAVED(count, vectors) \
    NEON("ld" count, "bhsdSD " count ":p", lower_interleaved_access, DO_LOAD), \
    NEON("st" count, "bhsdSD v:" vectors "p", lower_interleaved_access, DO_STORE)
    INTERLEAVED("2", "VV"), INTERLEAVED("3", "VVV"), INTERLEAVED("4", "VVVV"),
    {0},
};
/* clang-format on */
