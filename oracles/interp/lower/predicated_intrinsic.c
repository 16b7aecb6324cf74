/*
 * The llvm.vp.* intrinsics that do not access memory. Most end with a mask and an explicit vector length.
 * They are computed in every lane like the plain operation, and then the lanes that are switched off become
 * poison.
 */
#include "oracles/interp/lower/intrinsic.h"

/* Most of these are `speculatable`, which denies the undefined behaviour that the LangRef gives them. */
static enum length_rule length_rule_of(const struct intrinsic_call *c)
{
    return attr_get(LLVMGetCalledValue(c->call), ATTRS_OF_FUNCTION, "speculatable") ? LENGTH_POISON
                                                                                    : LENGTH_UNDEFINED;
}

reg explicit_length(const struct intrinsic_call *c, unsigned index, unsigned mask)
{
    return checked_length(c->l, c->arguments[index], 0, argument_shape(c, mask)->leaf_count,
                          length_rule_of(c));
}

static reg is_below(struct lowering *l, uint32_t lane, reg length)
{
    return integer_result(l, INT_ULT, 32, constant_register(l, lane), length);
}

reg *enabled_lanes(const struct intrinsic_call *c, unsigned mask, reg length)
{
    uint32_t lanes = argument_shape(c, mask)->leaf_count;
    reg *enabled = ARENA_NEW(c->l->scratch, reg, lanes);
    for (uint32_t i = 0; i < lanes; i++)
        enabled[i] = choice_result(c->l, 1, is_below(c->l, i, length), argument_lane(c, mask, i), NO_REG);
    return enabled;
}

/* A call without its mask and length, and with a temporary for its result. */
struct plain_call {
    struct intrinsic_call call;
    reg length;
    const reg *enabled;
};

static struct plain_call begin_plain(const struct intrinsic_call *c)
{
    struct plain_call plain = {.call = *c, .length = explicit_length(c, c->count - 1, c->count - 2)};
    plain.enabled = enabled_lanes(c, c->count - 2, plain.length);
    plain.call.count -= 2;
    plain.call.dst = new_registers(c->l, c->shape->slots);
    return plain;
}

static void keep_enabled_lanes(const struct intrinsic_call *c, const struct plain_call *plain)
{
    uint32_t width = c->shape->leaves->width;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        emit_choice(c->l, width, result_leaf(c, i), plain->enabled[i], result_leaf(&plain->call, i),
                    poison_register(c->l, width));
}

/* The LangRef asks for a constant, but the verifier does not. */
static bool has_constant_flag(const struct intrinsic_call *c)
{
    if (!LLVMIsAConstantInt(operand(c->call, 1)))
        note_unmodelled(c->l, UNMODELLED_UNUSUAL_OPERATION);
    return !c->l->unmodelled;
}

static void lower_vp_integer(const struct intrinsic_call *c)
{
    if (c->kind >= INT_ABS && c->kind <= INT_CTTZ && !has_constant_flag(c))
        return;
    struct plain_call plain = begin_plain(c);
    lower_integer(&plain.call);
    keep_enabled_lanes(c, &plain);
}

static void lower_vp_float(const struct intrinsic_call *c)
{
    struct plain_call plain = begin_plain(c);
    lower_float(&plain.call);
    keep_enabled_lanes(c, &plain);
}

/* A lane that is switched off divides by one. Poison in the mask is undefined in the source whatever the
 * divisor. */
static void lower_vp_division(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    struct plain_call plain = begin_plain(c);
    uint32_t width = c->shape->leaves->width;
    reg one = register_of(l, LLVMConstInt(LLVMIntTypeInContext(l->context, width), 1, false)),
        divides = new_registers(l, 1);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        emit_op(l, DO_FREEZE, divides, plain.enabled[i], NO_REG)->width = 1;
        emit_spread_poison(l, 1, divides, plain.enabled[i]);
        /* An i1 one is also -1, so the dividend must be harmless too. */
        reg dividend = choice_result(l, width, divides, argument_lane(c, 0, i),
                                     register_of(l, LLVMConstNull(LLVMIntTypeInContext(l->context, width))));
        emit_integer(l, c->kind, 0, width, result_leaf(&plain.call, i), dividend,
                     choice_result(l, width, divides, argument_lane(c, 1, i), one));
    }
    keep_enabled_lanes(c, &plain);
}

static void lower_vp_cast(const struct intrinsic_call *c)
{
    struct plain_call plain = begin_plain(c);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        lower_lane(c->l, c->call, c->kind, argument_shape(c, 0)->leaves, c->shape->leaves,
                   result_leaf(&plain.call, i), argument_lane(c, 0, i), NO_REG);
    keep_enabled_lanes(c, &plain);
}

static void lower_vp_compare(const struct intrinsic_call *c)
{
    static const char *const of_integers[] = {"eq",  "ne",  "ugt", "uge", "ult", "ule",
                                              "sgt", "sge", "slt", "sle", NULL};
    struct plain_call plain = begin_plain(c);
    const struct leaf *leaf = argument_shape(c, 0)->leaves;
    unsigned predicate =
        c->kind == LLVMICmp ? LLVMIntEQ + metadata_index(c, 2, of_integers) : float_predicate(c, 2);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg dst = result_leaf(&plain.call, i), a = argument_lane(c, 0, i), b = argument_lane(c, 1, i);
        if (c->kind == LLVMICmp)
            emit_integer_compare(c->l, predicate, 0, leaf, dst, a, b);
        else
            emit_float(c->l, FP_COMPARE, inst_flags(c->call), leaf, c->shape->leaves, dst, a, b)->fp.test =
                predicate;
    }
    keep_enabled_lanes(c, &plain);
}

/* What stands in for a lane that is switched off. For a minimum, maximum, `and` or `or` the start value does.
 */
static reg neutral_value(const struct intrinsic_call *c)
{
    LLVMTypeRef type = LLVMTypeOf(c->call);
    if (c->shape->leaves->kind != LEAF_INTEGER)
        return c->kind == FP_ADD || c->kind == FP_MUL
                   ? register_of(c->l, LLVMConstReal(type, c->kind == FP_ADD ? -0.0 : 1.0))
                   : c->arguments[0];
    return c->kind == INT_ADD || c->kind == INT_XOR || c->kind == INT_MUL
               ? register_of(c->l, LLVMConstInt(type, c->kind == INT_MUL, false))
               : c->arguments[0];
}

static void lower_vp_reduction(const struct intrinsic_call *c)
{
    struct plain_call plain = begin_plain(c);
    const struct leaf *leaf = c->shape->leaves;
    reg neutral = neutral_value(c);
    emit_move(c->l, c->dst, c->arguments[0], c->shape->slots);
    for (uint32_t i = 0; i < argument_shape(c, 1)->leaf_count; i++) {
        reg lane = choice_result(c->l, leaf->width, plain.enabled[i], argument_lane(c, 1, i), neutral);
        if (leaf->kind == LEAF_INTEGER)
            emit_integer(c->l, c->kind, 0, leaf->width, c->dst, c->dst, lane);
        else
            emit_reduction_step(c, c->dst, lane);
    }
}

reg undef_or_poison(struct lowering *l, uint32_t width)
{
    reg dst = new_registers(l, slots_for(width));
    emit_move(l, dst, register_of(l, LLVMGetUndef(LLVMIntTypeInContext(l->context, width))),
              slots_for(width));
    emit_spread_poison(l, width, dst, poison_register(l, 1));
    return dst;
}

enum select_kind { VP_SELECT, VP_MERGE };

static void lower_vp_select(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    const struct leaf *leaf = c->shape->leaves;
    unsigned flags = inst_flags(c->call) & (FLAG_NNAN | FLAG_NINF);
    reg length = checked_length(l, c->arguments[3], 0, c->shape->leaf_count,
                                c->kind == VP_MERGE ? LENGTH_ALLOWED : length_rule_of(c));
    reg open = c->kind == VP_SELECT ? undef_or_poison(l, leaf->width) : NO_REG;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg chosen = choice_result(l, leaf->width, argument_lane(c, 0, i), argument_lane(c, 1, i),
                                   argument_lane(c, 2, i));
        emit_choice(l, leaf->width, result_leaf(c, i), is_below(l, i, length), chosen,
                    c->kind == VP_MERGE ? argument_lane(c, 2, i) : open);
        for (unsigned arm = 1; flags && arm <= 2; arm++)
            emit_float(l, FP_UNSELECTED, flags, leaf, leaf, result_leaf(c, i), argument_lane(c, arm, i),
                       NO_REG);
    }
    emit_result_flags(l, c->call);
}

static void lower_vp_reverse(const struct intrinsic_call *c)
{
    struct plain_call plain = begin_plain(c);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        emit_move(c->l, result_leaf(&plain.call, i),
                  lane_at(c->l, c->shape, c->arguments[0],
                          integer_result(c->l, INT_SUB, 32, plain.length, constant_register(c->l, i + 1))),
                  slots_for(c->shape->leaves->width));
    keep_enabled_lanes(c, &plain);
    emit_result_flags(c->l, c->call);
}

static void lower_vp_splice(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    int64_t offset = sign_extend(immediate(c, 2), 32);
    uint32_t width = c->shape->leaves->width;
    reg first_length = checked_length(l, c->arguments[4], (uint32_t)(offset < 0 ? -offset : offset + 1),
                                      c->shape->leaf_count, length_rule_of(c));
    reg length = explicit_length(c, 5, 3), open = undef_or_poison(l, width);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg index = integer_result(l, INT_ADD, 32, offset < 0 ? first_length : NO_REG,
                                   constant_register(l, (uint32_t)(offset + i)));
        reg of_first = lane_at(l, c->shape, c->arguments[0], index),
            of_second =
                lane_at(l, c->shape, c->arguments[1], integer_result(l, INT_SUB, 32, index, first_length));
        reg lane =
            choice_result(l, width, integer_result(l, INT_ULT, 32, index, first_length), of_first, of_second);
        emit_choice(l, width, result_leaf(c, i), is_below(l, i, length),
                    choice_result(l, width, argument_lane(c, 3, i), lane, poison_register(l, width)), open);
    }
    emit_result_flags(c->l, c->call);
}

static void lower_vp_trailing_zero_lanes(const struct intrinsic_call *c)
{
    if (!has_constant_flag(c))
        return;
    struct plain_call plain = begin_plain(c);
    emit_resize(c->l, INT_ZEXT, 0, 32, c->shape->leaves->width, plain.call.dst, plain.length);
    emit_first_nonzero_lane(c, plain.enabled, plain.call.dst);
}

/* clang-format off */
const struct intrinsic predicated_intrinsics[] = {
#define INT(name, kind) {"llvm.vp." name, lower_vp_integer, INT_##kind}
    INT("add", ADD), INT("sub", SUB), INT("mul", MUL), INT("shl", SHL), INT("lshr", LSHR), INT("ashr", ASHR),
    INT("and", AND), INT("or", OR), INT("xor", XOR), INT("abs", ABS), INT("smin", SMIN), INT("smax", SMAX),
    INT("umin", UMIN), INT("umax", UMAX), INT("ctlz", CTLZ), INT("cttz", CTTZ), INT("ctpop", CTPOP),
    INT("bswap", BSWAP), INT("bitreverse", BITREVERSE), INT("fshl", FSHL), INT("fshr", FSHR),
    INT("uadd.sat", UADD_SAT), INT("sadd.sat", SADD_SAT), INT("usub.sat", USUB_SAT), INT("ssub.sat", SSUB_SAT),
#define DIVISION(name, kind) {"llvm.vp." name, lower_vp_division, INT_##kind}
    DIVISION("udiv", UDIV), DIVISION("sdiv", SDIV), DIVISION("urem", UREM), DIVISION("srem", SREM),
#define FP(name, kind) {"llvm.vp." name, lower_vp_float, FP_##kind}
    FP("fadd", ADD), FP("fsub", SUB), FP("fmul", MUL), FP("fdiv", DIV), FP("frem", REM), FP("fneg", NEG),
    FP("fabs", ABS), FP("copysign", COPYSIGN), FP("sqrt", SQRT), FP("fma", FMA), FP("fmuladd", FMULADD),
    FP("minnum", MINNUM), FP("maxnum", MAXNUM), FP("minimum", MINIMUM), FP("maximum", MAXIMUM), FP("floor", FLOOR),
    FP("ceil", CEIL), FP("roundtozero", TRUNC), FP("round", ROUND), FP("roundeven", ROUNDEVEN),
    FP("rint", ROUNDEVEN), FP("nearbyint", ROUNDEVEN), FP("lrint", LRINT), FP("llrint", LRINT),
    FP("is.fpclass", IS_CLASS),
#define CAST(name, opcode) {"llvm.vp." name, lower_vp_cast, LLVM##opcode}
    CAST("trunc", Trunc), CAST("zext", ZExt), CAST("sext", SExt), CAST("fptrunc", FPTrunc), CAST("fpext", FPExt),
    CAST("fptosi", FPToSI), CAST("fptoui", FPToUI), CAST("sitofp", SIToFP), CAST("uitofp", UIToFP),
    CAST("ptrtoint", PtrToInt), CAST("inttoptr", IntToPtr),
    {"llvm.vp.icmp", lower_vp_compare, LLVMICmp}, {"llvm.vp.fcmp", lower_vp_compare, LLVMFCmp},
#define REDUCE(name, kind) {"llvm.vp.reduce." name, lower_vp_reduction, kind}
    REDUCE("add", INT_ADD), REDUCE("mul", INT_MUL), REDUCE("and", INT_AND), REDUCE("or", INT_OR),
    REDUCE("xor", INT_XOR), REDUCE("smin", INT_SMIN), REDUCE("smax", INT_SMAX), REDUCE("umin", INT_UMIN),
    REDUCE("umax", INT_UMAX), REDUCE("fadd", FP_ADD), REDUCE("fmul", FP_MUL), REDUCE("fmin", FP_MINNUM),
    REDUCE("fmax", FP_MAXNUM), REDUCE("fminimum", FP_MINIMUM), REDUCE("fmaximum", FP_MAXIMUM),
    {"llvm.vp.select", lower_vp_select, VP_SELECT}, {"llvm.vp.merge", lower_vp_select, VP_MERGE},
    {"llvm.experimental.vp.reverse", lower_vp_reverse, 0}, {"llvm.experimental.vp.splice", lower_vp_splice, 0},
    {"llvm.vp.cttz.elts", lower_vp_trailing_zero_lanes, 0},
    {0},
};
/* clang-format on */
