/*
 * Floating-point intrinsics that name a rounding mode. The dynamic mode is the default one, to nearest even,
 * and nothing reads the exception flags.
 */
#include "oracles/interp/lower/intrinsic.h"

/* Unlike llvm.fptrunc.round, a constrained intrinsic only assumes its mode, and is undefined under any other.
 */
static void assume_rounding(const struct intrinsic_call *c, enum rounding rounding)
{
    if (inst_is_intrinsic(c->call, "llvm.fptrunc.round"))
        return;
    c->l->assumed_roundings |= 1U << rounding;
    if (c->l->assumed_roundings != 1U << rounding)
        refuse_intrinsic(c, "constrained intrinsics that assume different rounding modes");
}

/* The call without its metadata, and the mode that this names. */
static struct intrinsic_call plain_call(const struct intrinsic_call *c, enum rounding *rounding)
{
    enum { DYNAMIC = ROUND_DOWN + 1 };
    static const char *const modes[] = {"round.tonearest",
                                        "round.towardzero",
                                        "round.upward",
                                        "round.downward",
                                        "round.dynamic",
                                        "round.tonearestaway",
                                        NULL};
    struct intrinsic_call plain = *c;
    *rounding = ROUND_TO_NEAREST;
    while (value_type_kind(operand(c->call, plain.count - 1)) == LLVMMetadataTypeKind) {
        unsigned index = metadata_index(c, --plain.count, modes);
        if (index <= DYNAMIC) {
            *rounding = index == DYNAMIC ? ROUND_TO_NEAREST : index;
            assume_rounding(c, *rounding);
        } else if (modes[index]) {
            refuse_intrinsic(c, "rounding to nearest with ties away from zero");
        }
    }
    return plain;
}

void set_rounding(struct lowering *l, uint32_t first_op, enum rounding rounding)
{
    for (struct op *op = l->out->ops.items + first_op; rounding && op < l->out->ops.items + l->out->ops.count;
         op++)
        if (op->action == DO_FLOAT) {
            op->number = rounding;
            op->code = OP_SLOW;
        }
}

enum float_kind rounding_to_integer(enum rounding rounding)
{
    static const uint8_t kinds[] = {[ROUND_TO_NEAREST] = FP_ROUNDEVEN,
                                    [ROUND_TO_ZERO] = FP_TRUNC,
                                    [ROUND_UP] = FP_CEIL,
                                    [ROUND_DOWN] = FP_FLOOR};
    return kinds[rounding];
}

static void lower_constrained(const struct intrinsic_call *c)
{
    enum rounding rounding;
    struct intrinsic_call plain = plain_call(c, &rounding);
    uint32_t first_op = c->l->out->ops.count;
    lower_float(&plain);
    set_rounding(c->l, first_op, rounding);
}

/* rint, nearbyint, lrint and llrint */
static void lower_rint(const struct intrinsic_call *c)
{
    enum rounding rounding;
    const struct leaf *from = argument_shape(c, 0)->leaves;
    plain_call(c, &rounding);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg whole = float_result(c->l, rounding_to_integer(rounding), from, argument_lane(c, 0, i), NO_REG);
        emit_float(c->l, c->kind, inst_flags(c->call), from, c->shape->leaves, result_leaf(c, i), whole,
                   NO_REG);
    }
}

static void lower_compare(const struct intrinsic_call *c)
{
    LLVMRealPredicate predicate = float_predicate(c, 2);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        emit_float(c->l, FP_COMPARE, 0, argument_shape(c, 0)->leaves, c->shape->leaves, result_leaf(c, i),
                   argument_lane(c, 0, i), argument_lane(c, 1, i))
            ->fp.test = predicate;
}

/* clang-format off */
const struct intrinsic constrained_intrinsics[] = {
#define ROW(name, lower, kind) {"llvm.experimental.constrained." name, lower, FP_##kind}
#define FP(name, kind) ROW(name, lower_constrained, kind)
    FP("fadd", ADD), FP("fsub", SUB), FP("fmul", MUL), FP("fdiv", DIV), FP("frem", REM), FP("fma", FMA),
    FP("fmuladd", FMULADD), FP("fptosi", TO_SIGNED), FP("fptoui", TO_UNSIGNED), FP("sitofp", FROM_SIGNED),
    FP("uitofp", FROM_UNSIGNED), FP("fptrunc", CONVERT), FP("fpext", CONVERT), FP("sqrt", SQRT), FP("pow", POW),
    FP("powi", POWI), FP("ldexp", LDEXP), FP("sin", SIN), FP("cos", COS), FP("tan", TAN), FP("asin", ASIN),
    FP("acos", ACOS), FP("atan", ATAN), FP("atan2", ATAN2), FP("sinh", SINH), FP("cosh", COSH), FP("tanh", TANH),
    FP("exp", EXP), FP("exp2", EXP2), FP("log", LOG), FP("log2", LOG2), FP("log10", LOG10), FP("minnum", MINNUM),
    FP("maxnum", MAXNUM), FP("minimum", MINIMUM), FP("maximum", MAXIMUM), FP("ceil", CEIL), FP("floor", FLOOR),
    FP("round", ROUND), FP("roundeven", ROUNDEVEN), FP("trunc", TRUNC), FP("lround", LROUND), FP("llround", LROUND),
    ROW("rint", lower_rint, IDENTITY), ROW("nearbyint", lower_rint, IDENTITY), ROW("lrint", lower_rint, LRINT),
    ROW("llrint", lower_rint, LRINT), ROW("fcmp", lower_compare, COMPARE), ROW("fcmps", lower_compare, COMPARE),
    {"llvm.fptrunc.round", lower_constrained, FP_CONVERT},
    {0},
};
/* clang-format on */
