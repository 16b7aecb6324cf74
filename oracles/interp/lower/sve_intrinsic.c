/* The intrinsics of AArch64's SVE. Most have a predicate that says which lanes are active. */
#include "oracles/interp/lower/simd.h"

/* What an inactive lane holds, if not the lane of the first operand. */
enum sve_trait { INACTIVE_UNDEFINED = SIMD_FIRST_OWN_TRAIT, INACTIVE_ZERO = SIMD_FIRST_OWN_TRAIT << 1 };

static reg if_active(const struct intrinsic_call *c, unsigned predicate, uint32_t lane, reg active,
                     reg inactive)
{
    return choice_result(c->l, c->shape->leaves->width, argument_lane(c, predicate, lane), active, inactive);
}

static void lower_predicated(const struct intrinsic_call *c)
{
    reg open = c->kind & INACTIVE_UNDEFINED ? undef_or_poison(c->l, c->shape->leaves->width) : NO_REG;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg first = argument_lane(c, 1, i),
            result = lane_result(c, c->shape->leaves, first, argument_lane(c, 2, i), argument_lane(c, 3, i));
        set_lane(c, i,
                 if_active(c, 0, i, result, c->kind & (INACTIVE_UNDEFINED | INACTIVE_ZERO) ? open : first));
    }
}

/* In this and the next two, the inactive lanes come before the predicate. */
static void lower_unary(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i,
                 if_active(c, 1, i, lane_result(c, c->shape->leaves, argument_lane(c, 2, i), NO_REG, NO_REG),
                           argument_lane(c, 0, i)));
}

/* The low byte of `kind` is the number of bits to extend. */
static void lower_extension(const struct intrinsic_call *c)
{
    uint32_t width = c->shape->leaves->width, kept = c->kind & SIMD_OPERATION;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg extended = resized(c->l, extension_of(c), kept, width,
                               resized(c->l, INT_ZEXT, width, kept, argument_lane(c, 2, i)));
        set_lane(c, i, if_active(c, 1, i, extended, argument_lane(c, 0, i)));
    }
}

static void lower_broadcast(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i,
                 c->count == 1 ? c->arguments[0]
                               : if_active(c, 1, i, c->arguments[2], argument_lane(c, 0, i)));
}

static void lower_select(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i, if_active(c, 0, i, argument_lane(c, 1, i), argument_lane(c, 2, i)));
}

/* A signed division by a power of two. */
static void lower_dividing_shift(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    uint32_t width = c->shape->leaves->width, wide = width + 2;
    if (immediate(c, 2) - 1 >= width) {
        refuse_intrinsic(c, "an intrinsic with a constant that its instruction does not take");
        return;
    }
    reg divisor = with_constant(l, INT_SHL, wide, truncated_constant(l, wide, 1), immediate(c, 2));
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg quotient = integer_result(l, INT_SDIV, wide,
                                      resized(l, INT_SEXT, width, wide, argument_lane(c, 1, i)), divisor);
        set_lane(c, i,
                 if_active(c, 0, i, resized(l, INT_ZEXT, wide, width, quotient), argument_lane(c, 1, i)));
    }
}

/* The second operand may have fewer lanes, of 64 bits. For floats the operation is an LLVMRealPredicate. */
static void lower_compare(const struct intrinsic_call *c)
{
    const struct leaf *leaf = argument_shape(c, 1)->leaves;
    uint32_t group = c->shape->leaf_count / argument_shape(c, 2)->leaf_count;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg holds;
        if (leaf->kind == LEAF_INTEGER) {
            reg a = wide_lane(c, extension_of(c), 1, i), b = wide_lane(c, extension_of(c), 2, i / group);
            holds = lane_result(c, &(struct leaf){.width = 64}, a, b, NO_REG);
        } else {
            holds = float_comparison(c, c->kind, leaf, argument_lane(c, 1, i), argument_lane(c, 2, i));
        }
        set_lane(c, i, if_active(c, 0, i, holds, NO_REG));
    }
}

static uint64_t neutral_element(unsigned operation, uint32_t width)
{
    return operation == INT_AND || operation == INT_UMIN ? UINT64_MAX
           : operation == INT_SMIN                       ? low_bits(width - 1)
           : operation == INT_SMAX                       ? ~low_bits(width - 1)
                                                         : 0;
}

/* In order, from the start value if there is one. Integers are first extended to the width of the result. */
static void lower_reduction(const struct intrinsic_call *c)
{
    const struct shape *from = argument_shape(c, c->count - 1);
    uint32_t width = c->shape->leaves->width;
    reg result = c->count == 3
                     ? c->arguments[1]
                     : truncated_constant(c->l, width, neutral_element(c->kind & SIMD_OPERATION, width));
    for (uint32_t i = 0; i < from->leaf_count; i++) {
        reg lane =
            resized(c->l, extension_of(c), from->leaves->width, width, argument_lane(c, c->count - 1, i));
        result = if_active(c, 0, i, lane_result(c, c->shape->leaves, result, lane, NO_REG), result);
    }
    set_lane(c, 0, result);
}

static reg tree_sum(const struct intrinsic_call *c, uint32_t first, uint32_t count)
{
    if (count == 1)
        return if_active(c, 0, first, argument_lane(c, 1, first), NO_REG);
    reg low = tree_sum(c, first, count / 2);
    return lane_result(c, c->shape->leaves, low, tree_sum(c, first + count / 2, count / 2), NO_REG);
}

static void lower_tree_sum(const struct intrinsic_call *c)
{
    set_lane(c, 0, tree_sum(c, 0, argument_shape(c, 0)->leaf_count));
}

/* The lane `kind` places after the last active one. With none active, that is the scalar argument if there is
 * one, and otherwise as if the last lane were active. */
static void lower_last(const struct intrinsic_call *c)
{
    unsigned vector = c->count - 1;
    uint32_t lanes = argument_shape(c, 0)->leaf_count;
    reg result = c->count == 3 ? c->arguments[1] : argument_lane(c, vector, (lanes - 1 + c->kind) % lanes);
    for (uint32_t i = 0; i < lanes; i++)
        result = if_active(c, 0, i, argument_lane(c, vector, (i + c->kind) % lanes), result);
    set_lane(c, 0, result);
}

enum predicate_test { TEST_ANY, TEST_FIRST, TEST_LAST };

static void lower_test(const struct intrinsic_call *c)
{
    uint32_t lanes = argument_shape(c, 0)->leaf_count;
    reg result = NO_REG;
    for (uint32_t step = 0; step < lanes; step++) {
        uint32_t i = c->kind == TEST_FIRST ? lanes - 1 - step : step;
        reg lane = argument_lane(c, 1, i);
        result = if_active(
            c, 0, i, c->kind == TEST_ANY ? integer_result(c->l, INT_OR, 1, result, lane) : lane, result);
    }
    set_lane(c, 0, result);
}

/* How many of `lanes` a pattern selects. */
static uint32_t pattern_lanes(uint64_t pattern, uint32_t lanes)
{
    enum {
        POWER_OF_TWO = 0,
        LAST_SMALL = 8,
        LAST_FIXED = 13,
        MULTIPLE_OF_4 = 29,
        MULTIPLE_OF_3 = 30,
        ALL = 31
    };
    if (pattern == POWER_OF_TWO || pattern == ALL) /* vscale is a power of two */
        return lanes;
    if (pattern == MULTIPLE_OF_4 || pattern == MULTIPLE_OF_3)
        return lanes - lanes % (pattern == MULTIPLE_OF_4 ? 4 : 3);
    uint32_t wanted = pattern <= LAST_SMALL   ? (uint32_t)pattern
                      : pattern <= LAST_FIXED ? 8U << (pattern - LAST_SMALL)
                                              : 0;
    return wanted <= lanes ? wanted : 0;
}

static void lower_pattern(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i, truncated_constant(c->l, 1, i < pattern_lanes(immediate(c, 0), c->shape->leaf_count)));
}

/* `kind` is the number of lanes in 128 bits. */
static void lower_pattern_count(const struct intrinsic_call *c)
{
    set_lane(c, 0, constant_register(c->l, pattern_lanes(immediate(c, 0), c->kind * use_vscale(c->l))));
}

static void lower_while(const struct intrinsic_call *c)
{
    uint32_t width = argument_shape(c, 0)->leaves->width;
    bool is_signed = c->kind & SIMD_SIGNED;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        emit_integer(c->l, is_signed ? INT_SLT : INT_ULT, 0, width, result_leaf(c, i),
                     with_constant(c->l, is_signed ? INT_SADD_SAT : INT_UADD_SAT, width, c->arguments[0], i),
                     c->arguments[1]);
}

static void lower_index(const struct intrinsic_call *c)
{
    uint32_t width = c->shape->leaves->width;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        emit_integer(c->l, INT_ADD, 0, width, result_leaf(c, i), c->arguments[0],
                     with_constant(c->l, INT_MUL, width, c->arguments[1], i));
}

/* The low bit of `kind` is the 2 of zip2 and the like, or the "hi" of an unpacking. */
enum movement {
    ZIP = 0,
    UNZIP = 2,
    TRANSPOSE = 4,
    UNPACK = 6,
    INSERT = 8,
    CONVERT_PREDICATE = 10,
    LOOK_UP = 12,
    REPEAT_SEGMENT = 14
};

static reg moved_lane(const struct intrinsic_call *c, uint32_t i)
{
    uint32_t lanes = c->shape->leaf_count, given = argument_shape(c, 0)->leaf_count, second = c->kind & 1,
             width = c->shape->leaves->width;
    switch ((c->kind & SIMD_OPERATION) - second) {
    case ZIP: return argument_lane(c, i % 2, (i + second * lanes) / 2);
    case UNZIP: return argument_lane(c, 2 * i / lanes, 2 * i % lanes + second);
    case TRANSPOSE: return argument_lane(c, i % 2, i - i % 2 + second);
    case UNPACK:
        return resized(c->l, extension_of(c), width / 2, width, argument_lane(c, 0, i + second * lanes));
    case INSERT: return i ? argument_lane(c, 0, i - 1) : c->arguments[1];
    case CONVERT_PREDICATE: return i * given % lanes ? NO_REG : argument_lane(c, 0, i * given / lanes);
    case LOOK_UP: return table_lane(c, 0, 1, wide_lane(c, INT_ZEXT, 1, i), NO_REG);
    default: {
        /* As in ACLE, the index of a segment wraps when it is doubled. */
        reg segment = with_constant(c->l, INT_UMIN, 64,
                                    with_constant(c->l, INT_AND, 64, c->arguments[1], INT64_MAX), lanes);
        return table_lane(c, 0, 1,
                          with_constant(c->l, INT_ADD, 64,
                                        with_constant(c->l, INT_MUL, 64, segment, 128 / width),
                                        i % (128 / width)),
                          NO_REG);
    }
    }
}

static void lower_movement(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        set_lane(c, i, moved_lane(c, i));
}

/* The arguments are the values of a store, the predicate, the pointer, and perhaps an index for each lane. */
static void lower_access(const struct intrinsic_call *c)
{
    unsigned stores = c->kind == DO_STORE;
    for (uint32_t i = 0; i < argument_shape(c, stores)->leaf_count; i++) {
        if (!stores)
            set_lane(c, i, NO_REG);
        emit_lane_access(c, c->kind, LLVMTypeOf(stores ? operand(c->call, 0) : c->call),
                         c->arguments[stores + 1],
                         c->count > stores + 2 ? argument_lane(c, stores + 2, i) : constant_register(c->l, i),
                         stores ? argument_lane(c, 0, i) : result_leaf(c, i), argument_lane(c, stores, i));
    }
}

/* clang-format off */
const struct target_intrinsic sve_intrinsics[] = {
#define ROW(features, immediates, name, type, lower, kind) {{"aarch64.sve." name, lower, kind}, features, type, immediates}
#define SVE(name, type, lower, kind) ROW("+sve", 0, name, type, lower, kind)
#define MERGING(name, type, kind) SVE(name, type, lower_predicated, kind), SVE(name ".u", type, lower_predicated, (kind) | INACTIVE_UNDEFINED)
#define INT(name, kind) MERGING(name, "bhsd V:PVV", kind)
#define EITHER_SIGN(name, type, kind) MERGING("u" name, type, kind), MERGING("s" name, type, (kind) | SIMD_SIGNED)
    INT("add", INT_ADD), INT("sub", INT_SUB), INT("mul", INT_MUL), INT("and", INT_AND), INT("orr", INT_OR), INT("eor", INT_XOR),
    INT("bic", INT_AND | SIMD_NOT_SECOND), INT("umin", INT_UMIN), INT("umax", INT_UMAX), INT("smin", INT_SMIN), INT("smax", INT_SMAX),
    INT("lsl", SIMD_SHIFT_LEFT), INT("lsr", SIMD_SHIFT_RIGHT), INT("asr", SIMD_SHIFT_RIGHT | SIMD_SIGNED),
    EITHER_SIGN("abd", "bhsd V:PVV", SIMD_DISTANCE), EITHER_SIGN("mulh", "bhsd V:PVV", SIMD_HIGH_PRODUCT),
    EITHER_SIGN("div", "sd V:PVV", SIMD_QUOTIENT), SVE("subr", "bhsd V:PVV", lower_predicated, INT_SUB | SIMD_SWAPPED),
    SVE("udivr", "sd V:PVV", lower_predicated, SIMD_QUOTIENT | SIMD_SWAPPED),
    SVE("sdivr", "sd V:PVV", lower_predicated, SIMD_QUOTIENT | SIMD_SWAPPED | SIMD_SIGNED),
    ROW("+sve2", 0, "urshl", "bhsd V:PVV", lower_predicated, SIMD_SHIFT_EITHER_WAY | SIMD_ROUNDS),
    ROW("+sve2", 0, "srshl", "bhsd V:PVV", lower_predicated, SIMD_SHIFT_EITHER_WAY | SIMD_ROUNDS | SIMD_SIGNED),
    ROW("+sve2", 0, "urshl.u", "bhsd V:PVV", lower_predicated, SIMD_SHIFT_EITHER_WAY | SIMD_ROUNDS | INACTIVE_UNDEFINED),
    ROW("+sve2", 0, "srshl.u", "bhsd V:PVV", lower_predicated, SIMD_SHIFT_EITHER_WAY | SIMD_ROUNDS | SIMD_SIGNED | INACTIVE_UNDEFINED),
    ROW("+sve", 0x1fe, "asrd", "bhsd V:PVI", lower_dividing_shift, 0),
#define FLOAT(name, kind) MERGING(name, "HSD V:PVV", FP_##kind)
    FLOAT("fadd", ADD), FLOAT("fsub", SUB), FLOAT("fmul", MUL), FLOAT("fdiv", DIV), FLOAT("fmin", MINIMUM), FLOAT("fmax", MAXIMUM),
    FLOAT("fminnm", MINNUM), FLOAT("fmaxnm", MAXNUM), SVE("fsubr", "HSD V:PVV", lower_predicated, FP_SUB | SIMD_SWAPPED),
    SVE("fdivr", "HSD V:PVV", lower_predicated, FP_DIV | SIMD_SWAPPED),
/* Two names, for the addend first and last. */
#define FUSED(first, last, elements, traits) \
    MERGING(first, elements " V:PVVV", SIMD_MULTIPLY_ADD | SIMD_SWAPPED | (traits)), \
    SVE(last, elements " V:PVVV", lower_predicated, SIMD_MULTIPLY_ADD | (traits))
    FUSED("mla", "mad", "bhsd", 0), FUSED("mls", "msb", "bhsd", SIMD_NOT_SECOND), FUSED("fmla", "fmad", "HSD", 0),
    FUSED("fmls", "fmsb", "HSD", SIMD_NOT_SECOND), FUSED("fnmla", "fnmad", "HSD", SIMD_NOT_SECOND | SIMD_NOT_LAST),
    FUSED("fnmls", "fnmsb", "HSD", SIMD_NOT_LAST),
    SVE("udot", "s V:Vqq", lower_dot_product, 0), SVE("sdot", "s V:Vqq", lower_dot_product, SIMD_SIGNED),
#define UNARY(name, elements, kind) SVE(name, elements " V:VPV", lower_unary, kind)
    UNARY("abs", "bhsd", INT_ABS), UNARY("neg", "bhsd", SIMD_NEGATE), UNARY("not", "bhsd", INT_OR | SIMD_NOT_LAST),
    UNARY("clz", "bhsd", INT_CTLZ), UNARY("cnt", "bhsd", INT_CTPOP), UNARY("rbit", "bhsd", INT_BITREVERSE),
    UNARY("revb", "hsd", INT_BSWAP), UNARY("fabs", "HSD", FP_ABS), UNARY("fneg", "HSD", FP_NEG), UNARY("fsqrt", "HSD", FP_SQRT),
    UNARY("frinta", "HSD", FP_ROUND), UNARY("frint{n,i,x}", "HSD", FP_ROUNDEVEN), UNARY("frintm", "HSD", FP_FLOOR),
    UNARY("frintp", "HSD", FP_CEIL), UNARY("frintz", "HSD", FP_TRUNC),
#define EXTEND(name, elements, bits) \
    SVE("uxt" name, elements " V:VPV", lower_extension, bits), SVE("sxt" name, elements " V:VPV", lower_extension, (bits) | SIMD_SIGNED)
    EXTEND("b", "hsd", 8), EXTEND("h", "sd", 16), EXTEND("w", "d", 32),
#define COMPARE(name, kind) SVE(name, "bhsd P:PVV", lower_compare, kind), SVE(name ".wide", "bhs P:PVQ", lower_compare, kind)
    COMPARE("cmpeq", INT_EQ | SIMD_SIGNED), COMPARE("cmpne", INT_NE | SIMD_SIGNED), COMPARE("cmphi", INT_ULT | SIMD_SWAPPED),
    COMPARE("cmphs", INT_ULE | SIMD_SWAPPED), COMPARE("cmpgt", INT_SLT | SIMD_SWAPPED | SIMD_SIGNED),
    COMPARE("cmpge", INT_SLE | SIMD_SWAPPED | SIMD_SIGNED),
#define FLOAT_COMPARE(name, predicate) SVE("fcmp" name, "HSD P:PVV", lower_compare, LLVMReal##predicate)
    FLOAT_COMPARE("eq", OEQ), FLOAT_COMPARE("ne", UNE), FLOAT_COMPARE("gt", OGT), FLOAT_COMPARE("ge", OGE), FLOAT_COMPARE("uo", UNO),
#define LOGIC(name, kind) SVE(name ".z", "bhsd P:PPP", lower_predicated, (kind) | INACTIVE_ZERO)
    LOGIC("and", INT_AND), LOGIC("orr", INT_OR), LOGIC("eor", INT_XOR), LOGIC("bic", INT_AND | SIMD_NOT_SECOND),
    LOGIC("orn", INT_OR | SIMD_NOT_SECOND), LOGIC("nand", INT_AND | SIMD_NOT_LAST), LOGIC("nor", INT_OR | SIMD_NOT_LAST),
#define REDUCE(name, kind) SVE(name "v", "bhsd e:PV", lower_reduction, INT_##kind)
    REDUCE("and", AND), REDUCE("or", OR), REDUCE("eor", XOR), REDUCE("umin", UMIN), REDUCE("umax", UMAX), REDUCE("smin", SMIN),
    REDUCE("smax", SMAX), SVE("uaddv", "bhsd L:PV", lower_reduction, INT_ADD),
    SVE("saddv", "bhsd L:PV", lower_reduction, INT_ADD | SIMD_SIGNED), SVE("cntp", "bhsd L:PP", lower_reduction, INT_ADD),
    SVE("fadda", "HSD e:PeV", lower_reduction, FP_ADD), SVE("faddv", "HSD e:PV", lower_tree_sum, FP_ADD),
    SVE("ptest.any", "bhsd b:PP", lower_test, TEST_ANY), SVE("ptest.first", "bhsd b:PP", lower_test, TEST_FIRST),
    SVE("ptest.last", "bhsd b:PP", lower_test, TEST_LAST), ROW("+sve", UINT32_MAX, "ptrue", "bhsd P:I", lower_pattern, 0),
#define COUNT(name, lanes) ROW("+sve", UINT32_MAX, "cnt" name, "b L:I", lower_pattern_count, lanes)
    COUNT("b", 16), COUNT("h", 8), COUNT("w", 4), COUNT("d", 2),
    SVE("whilelo", "bhsd P:nn", lower_while, 0), SVE("whilelt", "bhsd P:nn", lower_while, SIMD_SIGNED),
    SVE("index", "bhsd V:ee", lower_index, 0),
#define ANY(name, type, lower, kind) SVE(name, "bhsdHSD " type, lower, kind)
    ANY("dup", "V:VPe", lower_broadcast, 0), ANY("dup.x", "V:e", lower_broadcast, 0), ANY("sel", "V:PVV", lower_select, 0),
    ANY("lasta", "e:PV", lower_last, 1), ANY("lastb", "e:PV", lower_last, 0), ANY("clasta.n", "e:PeV", lower_last, 1),
    ANY("clastb.n", "e:PeV", lower_last, 0), ANY("insr", "V:Ve", lower_movement, INSERT), ANY("tbl", "V:VU", lower_movement, LOOK_UP),
    ANY("dupq.lane", "V:VL", lower_movement, REPEAT_SEGMENT),
#define HALVES(name, kind) ANY(name "1", "V:VV", lower_movement, kind), ANY(name "2", "V:VV", lower_movement, (kind) + 1)
    HALVES("zip", ZIP), HALVES("uzp", UNZIP), HALVES("trn", TRANSPOSE),
#define UNPACKING(name, traits) \
    SVE(name "lo", "bhs X:V", lower_movement, UNPACK | (traits)), SVE(name "hi", "bhs X:V", lower_movement, (UNPACK + 1) | (traits))
    UNPACKING("uunpk", 0), UNPACKING("sunpk", SIMD_SIGNED),
    SVE("convert.to.svbool", "bhsd B:P", lower_movement, CONVERT_PREDICATE),
    SVE("convert.from.svbool", "bhsd P:B", lower_movement, CONVERT_PREDICATE),
    ANY("ld1", "V:Pp", lower_access, DO_LOAD), ANY("st1", "v:VPp", lower_access, DO_STORE),
    SVE("ld1.gather.index", "dD V:PpQ", lower_access, DO_LOAD), SVE("st1.scatter.index", "dD v:VPpQ", lower_access, DO_STORE),
    {0},
};
/* clang-format on */
