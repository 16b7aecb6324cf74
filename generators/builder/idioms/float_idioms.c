/* Idioms on floats, and calls of libm. notation.h explains how to read them. */
#include "generators/builder/idioms/notation.h"

/* clang-format off */
static const char *const floats[] = {
    /* Identities that hold, or nearly */
    "fop(f, 0.0)", "fop(f, -0.0)", "fop(0.0, f)", "fop(-0.0, f)", "fop(f, 1.0)", "fop(f, -1.0)",
    "fop(f, 2.0)", "fop(f, A)", "fop(A, f)", "f / A", "f / P", "f % A", "fop(f, f)", "fop(f, -f)", "-(-f)",
    "fop(-f, -g)", "fop(f, -g)", "fop(-f, g)", "fop(-f, A)", "-fop(f, g)", "-(f - g)", "-fop(f, A)",
    "-fop(A, f)", "f + g - g", "f - g + g", "f * g / g", "f / g * g", "f - (f - g)", "fop(fop2(f, A), B)",
    "fop(fop(f, A), B)", "fop(fop(f, g), h)", "sum(f * h, g * h)", "sum(f / h, g / h)", "f * A + f",
    "f + f + f", "f * (1.0 / g)", "1.0 / (1.0 / f)", "f / (g / h)", "f / h; g / h", "sum(f * g, h)",
    "h - f * g", "f + h * (g - f)", "fused(f, g, 0.0)", "fused(f, g, -0.0)", "fused(f, A, g)",
    "fused(f, 1.0, g)", "fused(f, 0.0, g)", "fused(-f, -g, h)", "-fused(f, g, h)", "fused(f, A, B)",
    "fop(canonicalize(f), A)", "canonicalize(f)", "is.fpclass(canonicalize(f), 1 << K % 10)",
    "arithmetic.fence(f + A) + B",
    /* Signs */
    "f < 0.0 ? -f : f", "fcmp(f, 0.0) ? -f : f", "fcmp(f, 0.0) ? f : 0.0 - f", "fabs(-f)", "fabs(fabs(f))",
    "fabs(f * f)", "fop(fabs(f), fabs(g))", "fabs(fop(f, g))", "t = fabs(f); t * t", "f / fabs(f)",
    "-fabs(f)", "fabs(c ? f : -f)", "copysign(f, A)", "copysign(A, f)", "copysign(-f, g)",
    "copysign(f, fabs(g))", "copysign(f, copysign(g, h))", "-copysign(f, g)", "f * copysign(1.0, g)",
    "fcmp(f, 0.0) ? -A : A", "fcmp(g, 0.0) ? -fabs(f) : fabs(f)", "f * (c ? 1.0 : -1.0)",
    "#float bitcast:F(bitcast(f) & MAX)", "#float bitcast:F(logic(bitcast(f), MIN))",
    "#float bitcast:F(bitcast(f) & MAX | bitcast(g) & MIN)", "#float bitcast(f) <s 0 ? -A : A",
    "#float cmp(bitcast(f), 0)", "#float cmp(bitcast(f) & MAX, bitcast(INF))", "#float bitcast(-f)",
    "#float bitcast(fabs(f))", "#float equal(bitcast(f), bitcast(g))", "#float bitcast(itofp(x)) <s 0",
    /* Comparisons and selections */
    "fcmp(f, f)", "fcmp(f, A)", "!fcmp(f, g)", "fcmp(-f, -g)", "fcmp(-f, A)", "fcmp(fabs(f), A)",
    "fcmp(fabs(f), 0.0)", "fcmp(fabs(f), INF)", "fcmp(f - g, 0.0)", "fcmp(fop(f, A), B)", "fcmp(A / f, 0.0)",
    "fcmp(f * f, 0.0)", "connect(fcmp(f, g), fcmp2(f, g))", "connect(fcmp(f, A), fcmp2(f, B))",
    "connect(fcmp(f, A), fcmp2(f, -A))", "connect(fcmp(f, 0.0), fcmp(g, 0.0))", "f != f || g != g",
    "f == INF || f == -INF", "is.fpclass(f, C & 1023)", "is.fpclass(-f, C & 1023)",
    "is.fpclass(fabs(f), 1 << K % 10 | 1 << L % 10)", "logic(is.fpclass(f, C & 1023), fcmp(f, 0.0))",
    "fcmp(f, g) ? f : g", "fcmp(f, g) ? g : f", "fcmp(f, A) ? f : A", "fcmp(f, A) ? A : f",
    "fcmp(f, 0.0) ? 0.0 : f", "f < A ? A : f > B ? B : f", "f != f ? g : f", "f == A ? fop(f, g) : h",
    "c ? fop(f, g) : f", "c ? -f : -g", "fop(c ? A : B, f)", "f > g ? f - g : 0.0", "fminmax(f, f)",
    "fminmax(f, A)", "fminmax(f, -f)", "fminmax(-f, -g)", "fminmax(fminmax2(f, A), B)",
    "fminmax(fminmax2(f, g), f)", "fcmp(fminmax(f, A), B)", "fop(fminmax(f, g), fminmax2(f, g))",
    /* Conversions */
    "fptoi(itofp(x))", "fptoi:W(itofp(x))", "fptoi:H(itofp(x))", "itofp(fptoi(f))", "fop(itofp(x), itofp(y))",
    "fop(itofp(x), C)", "fptoi(fop(itofp(x), itofp(y)))", "fcmp(itofp(x), A)", "fcmp(itofp(x), C)",
    "fcmp(itofp(x), itofp(y))", "itofp(ext(x))", "itofp(x & M)", "-itofp(x)", "fabs(itofp(x))",
    "f * itofp(c)", "fpcast(itofp(x))", "fpcast:F(itofp:G(x))", "fpcast:F(fpcast(f))",
    "fpcast:F(fop(fpcast(f), fpcast(g)))", "fpcast:F(fop(fpcast(f), A))",
    "fpcast:F(fpcast(f) * fpcast(g) + fpcast(h))", "fpcast(fop(f, g))", "fpcast(-f)",
    "fcmp(fpcast(f), fpcast(g))", "fcmp(fpcast(f), A)", "fptoi(fpcast(f))", "fptoi(f + 0.5)",
    "fptoi(fmin(fmax(f, MIN), MAX))", "trunc:T(smin(smax(fptosi:W(f), MIN), MAX))", "fptoisat(f)",
    "fptoisat(itofp(x))", "#vector fop(permute(f), permute(g))", "#vector shuffle(f + g, f - g)",
    "#vector shuffle(-f, f)", "#vector insert(f, -extract(g, K), L)", "#vector freduce(permute(f))",
    "#vector extract(f, 0) + extract(f, 1) + extract(f, 2) + extract(f, 3)",
};

static const char *const math[] = {
    "pow(f, A)", "pow(f, 2.0)", "pow(f, 0.5)", "pow(f, -0.5)", "pow(f, -1.0)", "pow(f, 1.0)", "pow(f, 0.0)",
    "pow(f, 3.0)", "pow(f, 1.0 / 3.0)", "pow(f, K)", "pow(A, f)", "pow(2.0, f)", "pow(10.0, f)",
    "pow(1.0, f)", "pow(A, B)", "pow(f, itofp(x))", "pow(A, itofp(x))", "pow(pow(f, A), B)", "pow(f, g) * f",
    "pow(f, g) * pow(f, h)", "pow(fabs(f), A)", "pow(-f, A)", "pow(sqrt(f), 2.0)", "pow(exponential(f), g)",
    "f / pow(g, h)", "powi(f, K)", "powi(f, -K)", "powi(-f, K)", "powi(f, 2)", "#scalar powi(f, x)",
    "#scalar powi(f, x) * f", "powi(A, C)", "sqrt(f * f)", "t = sqrt(f); t * t", "sqrt(f) * sqrt(g)",
    "f / sqrt(f)", "1.0 / sqrt(f)", "fcmp(sqrt(f), A)", "fcmp(sqrt(f), sqrt(g))", "fabs(sqrt(f))", "sqrt(A)",
    "sqrt(f * f + g * g)", "fpcast:F(sqrt(fpcast(f)))", "sqrt(f)", "exponential(logarithm(f))",
    "logarithm(exponential(f))", "exponential(f) * exponential(g)", "logarithm(pow(f, g))",
    "logarithm(sqrt(f))", "logarithm(f) + logarithm(g)", "exponential(itofp(x))", "exponential(A)",
    "logarithm(A)", "logarithm(f)", "exp(f) - 1.0", "log(f + 1.0)", "fcmp(exponential(f), 0.0)",
    "fabs(exponential(f))", "fpcast:F(exponential(fpcast(f)))", "trig(A)", "trig(-f)", "-trig(-f)",
    "trig(fabs(f))", "trig(trig2(f))", "trig(f) / trig2(f)", "sin(f); cos(f)", "fpcast:F(trig(fpcast(f)))",
    "fcmp(trig(f), A)", "libm(f, A)", "libm(A, f)", "libm(A, B)", "libm(f, f)", "libm(-f, g)",
    "libm(f, fabs(g))", "modulo(f, g)", "modulo(f, 1.0)", "modulo(itofp(x), itofp(y))",
    "modulo(f, A)", "modulo(f + A, B) - A", "t = modulo(f, A); t < 0.0 ? t + A : t",
    "fpcast:F(libm(fpcast(f), fpcast(g)))", "fpcast:F(fminmax(fpcast(f), fpcast(g)))",
    "rounding(rounding2(f))", "rounding(itofp(x))", "rounding(-f)", "-rounding(-f)", "rounding(A)",
    "rounding(f + 0.5)", "fptoi(rounding(f))", "fcmp(rounding(f), f)", "fcmp(rounding(f), A)",
    "f - rounding(f)", "fpcast:F(rounding(fpcast(f)))", "rounding(fabs(f))", "#scalar tolong(f)",
    "#scalar tolong(A)", "#scalar tolong(rounding(f))", "scale(f, C)", "scale(f, x)", "scale(A, x)",
    "scale(scale(f, C), D)", "scale(f, ext:32(c))", "f * scale(1.0, x)", "t = parts(f); first(t); second(t)",
    "t = parts(A); first(t); second(t)", "second(parts(-f))", "first(parts(first(parts(f))))",
    "t = frexp(f); ldexp(first(t), second(t))",
};
/* clang-format on */

const struct family float_families[] = {
    FAMILY(FLOAT_IDIOMS, FLOATS, floats), FAMILY(MATH_IDIOMS, FLOATS, math), {0}};
