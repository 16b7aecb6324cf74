/* math.h, as the operations that the matching intrinsics become. */
#include "ir/bridge.h"
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/modelled.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/value/softfloat.h"

static bool may_fail(enum float_kind kind)
{
    return float_is_transcendental(kind) || kind == FP_SQRT || kind == FP_REM || kind == FP_REMAINDER ||
           kind == FP_DIM || kind == FP_LDEXP || kind == FP_FMA;
}

/* A domain error, a pole and an overflow set errno. C leaves it open for an underflow, for fma, and for pow
 * and atan2 of zero. So do fast-math flags that allow another computation, or deny the error. */
static void report_error(struct machine *m, const struct call *call, const struct op *op)
{
    const struct float_format *format = float_format(op->fp.from);
    uint128 operands[3] = {0};
    unsigned classes = 0;
    bool is_open = op->flags & FLAGS_REWRITING;
    for (uint32_t i = 0; i < call->site->signature.count; i++) {
        const struct leaf *leaf = call->site->signature.arguments[i].shape->leaves;
        struct slot settled = *call->arguments[i];
        settle_address(m, &settled, leaf->width);
        is_open |= (scalar_state(call->arguments[i], leaf->width) | settled.tag) & TAG_STATE;
        if (leaf->kind == LEAF_INTEGER)
            continue;
        operands[i] = scalar_bits(call->arguments[i], leaf->width);
        classes |= float_classify(format, operands[i]);
        is_open |= !float_classify(format, operands[i]);
    }
    mpz_t exponent;
    mpz_init_set_si(exponent, op->kind == FP_LDEXP ? sign_extend(call->arguments[1]->bits, op->fp.test) : 0);
    unsigned result = float_classify(format, float_arithmetic(op->kind, format, format, operands, exponent));
    mpz_clear(exponent);
    int code = classes & CLASS_NAN                                      ? 0
               : result & CLASS_NAN                                     ? ERRNO_DOMAIN
               : result & CLASS_INFINITE && !(classes & CLASS_INFINITE) ? ERRNO_RANGE
                                                                        : 0;
    is_open |= result & (CLASS_ZERO | CLASS_SUBNORMAL) && op->kind != FP_SQRT;
    is_open |=
        (op->kind == FP_POW || op->kind == FP_ATAN2) && float_classify(format, operands[0]) & CLASS_ZERO;
    is_open |= classes & CLASS_SUBNORMAL && op->fp.denormal_input;
    is_open |= classes & CLASS_ZERO && op->flags & FLAG_NSZ;
    is_open |= call->result->tag & TAG_POISON || (code && op->kind == FP_FMA);
    report_errno(m, op->kind == FP_FMA ? 0 : code, is_open);
}

static void compute(struct machine *m, const struct call *call)
{
    const struct signature *site = &call->site->signature;
    const struct leaf *leaf = site->result.shape->leaves;
    struct op op = {.action = DO_FLOAT,
                    .kind = (uint8_t)variant_of(call),
                    .flags = call->site->flags,
                    .width = leaf->width,
                    .result_width = leaf->width,
                    .fp = call->site->fp};
    /* C asks fmin and fmax only for the numeric value, which leaves the sign of a zero open. */
    if ((op.kind == FP_MINNUM || op.kind == FP_MAXNUM) && m->setup.is_source && !m->setup.is_standalone)
        op.flags |= FLAG_NSZ;
    op.fp.from = op.fp.to = leaf->kind;
    op.fp.test = op.kind == FP_LDEXP ? site->arguments[1].shape->leaves->width : 0;
    float_compute(m, &op, call->result,
                  (const struct slot *[]){call->arguments[0], call->arguments[site->count > 1],
                                          call->arguments[site->count - 1]});
    if (may_fail(op.kind) && errno_pointer(m).tag)
        report_error(m, call, &op);
}

/* clang-format off */
#define FAMILY(name, type, kind) {name, type, compute, FP_##kind}, {name "f", type, compute, FP_##kind}, {name "l", type, compute, FP_##kind}
#define UNARY(name, kind) FAMILY(name, "f:f", kind)
#define BINARY(name, kind) FAMILY(name, "f:ff", kind)
const struct libc_function libc_math[] = {
    UNARY("fabs", ABS), UNARY("sqrt", SQRT), UNARY("floor", FLOOR), UNARY("ceil", CEIL), UNARY("trunc", TRUNC),
    UNARY("round", ROUND), UNARY("rint", ROUNDEVEN), UNARY("nearbyint", ROUNDEVEN), UNARY("roundeven", ROUNDEVEN),
    UNARY("sin", SIN), UNARY("cos", COS), UNARY("tan", TAN), UNARY("asin", ASIN), UNARY("acos", ACOS), UNARY("atan", ATAN),
    UNARY("sinh", SINH), UNARY("cosh", COSH), UNARY("tanh", TANH), UNARY("exp", EXP), UNARY("exp2", EXP2),
    UNARY("exp10", EXP10), UNARY("log", LOG), UNARY("log2", LOG2), UNARY("log10", LOG10),
    BINARY("pow", POW), BINARY("atan2", ATAN2), BINARY("fmod", REM), BINARY("fmin", MINNUM), BINARY("fmax", MAXNUM),
    BINARY("copysign", COPYSIGN), FAMILY("fma", "f:fff", FMA), FAMILY("ldexp", "f:fi", LDEXP),
    FAMILY("scalbn", "f:fi", LDEXP), BINARY("remainder", REMAINDER), BINARY("fdim", DIM), BINARY("hypot", HYPOT),
    UNARY("asinh", ASINH), UNARY("acosh", ACOSH), UNARY("atanh", ATANH), UNARY("erf", ERF), UNARY("cbrt", CBRT),
    UNARY("expm1", EXPM1), UNARY("log1p", LOG1P),
    {0},
};
/* clang-format on */

const char *interpreter_math_function(unsigned index, const char **type)
{
    if (index >= G_N_ELEMENTS(libc_math))
        return NULL;
    *type = libc_math[index].type;
    return libc_math[index].name;
}
