#include "oracles/interp/value/softfloat.h"

#include <mpfr.h>
#include <stdio.h>

enum { WIDEST_PRECISION = 113 };

static mpfr_t values[3], result;
static mpz_t significand;

__attribute__((constructor)) static void start(void)
{
    mpfr_inits2(WIDEST_PRECISION, values[0], values[1], values[2], result, NULL);
    mpz_init(significand);
}

const struct float_format *float_format(enum leaf_kind kind)
{
    static const struct float_format formats[] = {
        [LEAF_HALF] = {16, 10, 5, false},     [LEAF_BFLOAT] = {16, 7, 8, false},
        [LEAF_FLOAT] = {32, 23, 8, false},    [LEAF_DOUBLE] = {64, 52, 11, false},
        [LEAF_X86_FP80] = {80, 63, 15, true}, [LEAF_FP128] = {128, 112, 15, false}};
    return &formats[kind];
}

static uint128 fraction_of(const struct float_format *format, uint128 bits)
{
    return bits & (((uint128)1 << format->fraction_bits) - 1);
}

static uint32_t exponent_of(const struct float_format *format, uint128 bits)
{
    return (uint32_t)(bits >> (format->fraction_bits + format->has_integer_bit)) &
           (uint32_t)low_bits(format->exponent_bits);
}

static long bias_of(const struct float_format *format)
{
    return (long)low_bits(format->exponent_bits - 1);
}

unsigned float_classes(const struct float_format *format, uint128 bits, uint128 mask)
{
    uint128 least = bits & ~mask, greatest = bits | mask, quiet = float_quiet_bit(format),
            sign = float_sign_bit(format);
    uint32_t low = exponent_of(format, least), high = exponent_of(format, greatest),
             top = (uint32_t)low_bits(format->exponent_bits);
    bool may_be_round = !fraction_of(format, least), may_have_fraction = fraction_of(format, greatest);
    unsigned classes = 0;
    if (low == 0)
        classes |= (may_be_round ? CLASS_ZERO : 0) | (may_have_fraction ? CLASS_SUBNORMAL : 0);
    if (high != 0 && low != top)
        classes |= CLASS_NORMAL;
    if (high == top)
        classes |= (may_be_round ? CLASS_INFINITE : 0) | (greatest & quiet ? CLASS_QUIET_NAN : 0) |
                   (!(least & quiet) && greatest & (quiet - 1) ? CLASS_SIGNALLING_NAN : 0);
    return classes &
           (CLASS_NAN | (greatest & sign ? CLASS_NEGATIVE : 0) | (least & sign ? 0 : CLASS_POSITIVE));
}

unsigned float_classify(const struct float_format *format, uint128 bits)
{
    bool is_malformed =
        format->has_integer_bit && (bits >> format->fraction_bits & 1) != (exponent_of(format, bits) != 0);
    return is_malformed ? 0 : float_classes(format, bits, 0);
}

static void decode(mpfr_t value, const struct float_format *format, uint128 bits)
{
    uint32_t exponent = exponent_of(format, bits);
    uint128 whole = fraction_of(format, bits) | (uint128)(exponent != 0) << format->fraction_bits;
    if (exponent == low_bits(format->exponent_bits) && fraction_of(format, bits)) {
        mpfr_set_nan(value);
    } else if (exponent == low_bits(format->exponent_bits)) {
        mpfr_set_inf(value, 1);
    } else {
        mpz_import(significand, 1, -1, sizeof whole, 0, 0, &whole);
        mpfr_set_z_2exp(value, significand,
                        (long)MAX(exponent, 1) - bias_of(format) - (long)format->fraction_bits, MPFR_RNDN);
    }
    mpfr_setsign(value, value, (bits & float_sign_bit(format)) != 0, MPFR_RNDN);
}

/* `result` has the format's precision but any exponent. `inexact` is what MPFR said when it rounded it. */
static uint128 encode(const struct float_format *format, int inexact, mpfr_rnd_t rounding)
{
    long least_exponent = 1 - bias_of(format) - (long)format->fraction_bits;
    mpfr_exp_t old_least = mpfr_get_emin(), old_greatest = mpfr_get_emax();
    mpfr_set_emin(least_exponent + 1);
    mpfr_set_emax(bias_of(format) + 1);
    mpfr_subnormalize(result, mpfr_check_range(result, inexact, rounding), rounding);
    mpfr_set_emin(old_least);
    mpfr_set_emax(old_greatest);
    if (mpfr_nan_p(result))
        return float_infinity(format) | float_quiet_bit(format);
    uint128 sign = mpfr_signbit(result) ? float_sign_bit(format) : 0, whole = 0;
    if (!mpfr_regular_p(result))
        return sign | (mpfr_inf_p(result) ? float_infinity(format) : 0);
    long exponent = mpfr_get_z_2exp(significand, result);
    mpz_export(&whole, NULL, -1, sizeof whole, 0, 0, significand);
    if (exponent < least_exponent)
        return sign | whole >> (least_exponent - exponent);
    return sign |
           (uint128)(exponent - least_exponent + 1) << (format->fraction_bits + format->has_integer_bit) |
           (format->has_integer_bit ? whole : fraction_of(format, whole));
}

static long clamped(mpz_srcptr integer)
{
    enum { FAR = 1 << 20 };
    return mpz_cmpabs_ui(integer, FAR) > 0 ? mpz_sgn(integer) * FAR : mpz_get_si(integer);
}

static int compute(enum float_kind kind, mpz_srcptr integer, mpfr_rnd_t rounding)
{
    static int (*const binary[FP_FROM_UNSIGNED + 1])(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t) = {
        [FP_ADD] = mpfr_add,        [FP_SUB] = mpfr_sub,
        [FP_MUL] = mpfr_mul,        [FP_DIV] = mpfr_div,
        [FP_REM] = mpfr_fmod,       [FP_MINNUM] = mpfr_min,
        [FP_MAXNUM] = mpfr_max,     [FP_MINIMUM] = mpfr_min,
        [FP_MAXIMUM] = mpfr_max,    [FP_MINIMUMNUM] = mpfr_min,
        [FP_MAXIMUMNUM] = mpfr_max, [FP_POW] = mpfr_pow,
        [FP_ATAN2] = mpfr_atan2,    [FP_REMAINDER] = mpfr_remainder,
        [FP_DIM] = mpfr_dim,        [FP_HYPOT] = mpfr_hypot};
    static int (*const unary[FP_FROM_UNSIGNED + 1])(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t) = {
        [FP_SQRT] = mpfr_sqrt,        [FP_FLOOR] = mpfr_rint_floor, [FP_CEIL] = mpfr_rint_ceil,
        [FP_TRUNC] = mpfr_rint_trunc, [FP_ROUND] = mpfr_rint_round, [FP_ROUNDEVEN] = mpfr_rint_roundeven,
        [FP_MODF] = mpfr_frac,        [FP_SIN] = mpfr_sin,          [FP_COS] = mpfr_cos,
        [FP_TAN] = mpfr_tan,          [FP_ASIN] = mpfr_asin,        [FP_ACOS] = mpfr_acos,
        [FP_ATAN] = mpfr_atan,        [FP_SINH] = mpfr_sinh,        [FP_COSH] = mpfr_cosh,
        [FP_TANH] = mpfr_tanh,        [FP_EXP] = mpfr_exp,          [FP_EXP2] = mpfr_exp2,
        [FP_EXP10] = mpfr_exp10,      [FP_LOG] = mpfr_log,          [FP_LOG2] = mpfr_log2,
        [FP_LOG10] = mpfr_log10,      [FP_ASINH] = mpfr_asinh,      [FP_ACOSH] = mpfr_acosh,
        [FP_ATANH] = mpfr_atanh,      [FP_ERF] = mpfr_erf,          [FP_CBRT] = mpfr_cbrt,
        [FP_EXPM1] = mpfr_expm1,      [FP_LOG1P] = mpfr_log1p,      [FP_SINPI] = mpfr_sinpi,
        [FP_COSPI] = mpfr_cospi};
    mpfr_exp_t exponent;
    if ((kind == FP_MINIMUM || kind == FP_MAXIMUM) && mpfr_unordered_p(values[0], values[1]))
        return mpfr_add(result, values[0], values[1], rounding);
    if (binary[kind])
        return binary[kind](result, values[0], values[1], rounding);
    if (unary[kind])
        return unary[kind](result, values[0], rounding);
    switch (kind) {
    case FP_FMA: return mpfr_fma(result, values[0], values[1], values[2], rounding);
    case FP_LDEXP: return mpfr_mul_2si(result, values[0], clamped(integer), rounding);
    case FP_POWI: return mpfr_pow_z(result, values[0], integer, rounding);
    case FP_FREXP: return mpfr_frexp(&exponent, result, values[0], rounding);
    case FP_FROM_SIGNED:
    case FP_FROM_UNSIGNED: return mpfr_set_z(result, integer, rounding);
    default: return mpfr_set(result, values[0], rounding);
    }
}

/* The host's arithmetic is as exact, and many times as fast. A NaN has no bits that can be relied on. */
#define HOST_ARITHMETIC(type, word)                                                                  \
    static bool compute_in_##type(enum float_kind kind, const uint128 operands[3], uint128 *outcome) \
    {                                                                                                \
        union {                                                                                      \
            word bits;                                                                               \
            type value;                                                                              \
        } a = {(word)operands[0]}, b = {(word)operands[1]};                                          \
        a.value = kind == FP_ADD   ? a.value + b.value                                               \
                  : kind == FP_SUB ? a.value - b.value                                               \
                  : kind == FP_MUL ? a.value * b.value                                               \
                                   : a.value / b.value;                                              \
        *outcome = a.bits;                                                                           \
        return !__builtin_isnan(a.value);                                                            \
    }
HOST_ARITHMETIC(float, uint32_t)
HOST_ARITHMETIC(double, uint64_t)

uint128 float_rounded(enum float_kind kind, const struct float_format *from, const struct float_format *to,
                      const uint128 operands[3], mpz_srcptr integer, enum rounding rounding)
{
    static const mpfr_rnd_t modes[] = {[ROUND_TO_NEAREST] = MPFR_RNDN,
                                       [ROUND_TO_ZERO] = MPFR_RNDZ,
                                       [ROUND_UP] = MPFR_RNDU,
                                       [ROUND_DOWN] = MPFR_RNDD};
    if (kind == FP_FMULADD) {
        uint128 product = float_rounded(FP_MUL, from, to, operands, NULL, rounding);
        return float_rounded(FP_ADD, from, to, (uint128[3]){product, operands[2]}, NULL, rounding);
    }
    uint128 outcome;
    if (kind >= FP_ADD && kind <= FP_DIV && rounding == ROUND_TO_NEAREST && from == to &&
        (from->width == 32 ? compute_in_float(kind, operands, &outcome)
                           : from->width == 64 && compute_in_double(kind, operands, &outcome)))
        return outcome;
    for (int i = 0; i < (kind >= FP_FROM_SIGNED ? 0 : kind == FP_FMA ? 3 : kind < FP_LDEXP ? 2 : 1); i++)
        decode(values[i], from, operands[i]);
    mpfr_set_prec(result, to->fraction_bits + 1);
    return encode(to, compute(kind, integer, modes[rounding]), modes[rounding]);
}

uint128 float_arithmetic(enum float_kind kind, const struct float_format *from, const struct float_format *to,
                         const uint128 operands[3], mpz_srcptr integer)
{
    return float_rounded(kind, from, to, operands, integer, ROUND_TO_NEAREST);
}

static uint128 compose(const struct float_format *format, uint128 sign, uint32_t exponent, uint128 fraction)
{
    return sign | (uint128)exponent << (format->fraction_bits + format->has_integer_bit) |
           (uint128)(format->has_integer_bit && exponent) << format->fraction_bits | fraction;
}

uint128 float_step(const struct float_format *format, uint128 bits, int64_t ulps)
{
    uint128 rank = (uint128)exponent_of(format, bits) << format->fraction_bits | fraction_of(format, bits),
            greatest = (uint128)low_bits(format->exponent_bits) << format->fraction_bits,
            distance = (uint128)ABS(ulps);
    rank = ulps < 0 ? rank - MIN(rank, distance) : MIN(rank + distance, greatest);
    return compose(format, bits & float_sign_bit(format), (uint32_t)(rank >> format->fraction_bits),
                   fraction_of(format, rank));
}

/* A pseudo-denormal has the value that it spells. The others are invalid operands. */
uint128 float_well_formed(const struct float_format *format, uint128 bits)
{
    return exponent_of(format, bits)
               ? float_infinity(format) | float_quiet_bit(format)
               : compose(format, bits & float_sign_bit(format), 1, fraction_of(format, bits));
}

unsigned float_relation(const struct float_format *format, uint128 a, uint128 b)
{
    uint128 sign = float_sign_bit(format), left = a & (sign - 1), right = b & (sign - 1);
    if (left > float_infinity(format) || right > float_infinity(format))
        return 8;
    if (a == b || !(left | right))
        return 1;
    return ((a ^ b) & sign ? a & sign : (left < right) == !(a & sign)) ? 4 : 2;
}

void float_to_integer(mpz_t integer, enum float_kind kind, const struct float_format *format, uint128 bits)
{
    decode(values[0], format, bits);
    if (kind == FP_LROUND)
        mpfr_round(values[0], values[0]);
    if (kind == FP_FREXP_EXPONENT)
        mpz_set_si(integer, mpfr_regular_p(values[0]) ? mpfr_get_exp(values[0]) : 0);
    else
        mpfr_get_z(integer, values[0], kind == FP_LRINT ? MPFR_RNDN : MPFR_RNDZ);
}

long double float_to_long_double(const struct float_format *format, uint128 bits)
{
    decode(values[0], format, bits);
    /* MPFR keeps no sign for a NaN. */
    return __builtin_copysignl(mpfr_get_ld(values[0], MPFR_RNDN), bits >> (format->width - 1) & 1 ? -1 : 1);
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

void float_print(char *text, size_t room, const struct float_format *format, uint128 bits, const char *flags,
                 int width, int precision, char letter)
{
    char conversion[24];
    long double number = float_to_long_double(format, bits);
    g_snprintf(conversion, sizeof conversion, "%%%s*.*%s%c", flags,
               format->width == 128  ? "R"
               : format->width == 80 ? "L"
                                     : "",
               letter);
    if (format->width == 128)
        mpfr_snprintf(text, room, conversion, width,
                      precision < 0 && g_ascii_tolower(letter) != 'a' ? 6 : precision, values[0]);
    else if (format->width == 80)
        snprintf(text, room, conversion, width, precision, number);
    else
        snprintf(text, room, conversion, width, precision, (double)number);
}

bool float_parse(const struct float_format *format, const char *text, uint128 *bits)
{
    char *end;
    mpfr_set_prec(result, format->fraction_bits + 1);
    *bits = encode(format, mpfr_strtofr(result, text, &end, 10, MPFR_RNDN), MPFR_RNDN);
    return end != text && !*end;
}
