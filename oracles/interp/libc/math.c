/* math.h, as the operations that the matching intrinsics become. errno is not modelled. */
#include "ir/bridge.h"
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/modelled.h"
#include "oracles/interp/operations.h"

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
    op.fp.test = site->arguments[site->count - 1].shape->leaves->width;
    float_compute(m, &op, call->result,
                  (const struct slot *[]){call->arguments[0], call->arguments[site->count > 1],
                                          call->arguments[site->count - 1]});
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
