/* Floating-point arithmetic on known bits, in every format, through MPFR. */
#pragma once

#include "ir/bridge.h"
#include "oracles/interp/code.h"

#include <gmp.h>

/* The bits of `llvm.is.fpclass` and `nofpclass`. */
enum float_class {
    CLASS_SIGNALLING_NAN = 1 << 0,
    CLASS_QUIET_NAN = 1 << 1,
    CLASS_NAN = 3,
    CLASS_INFINITE = 1 << 2 | 1 << 9,
    CLASS_NORMAL = 1 << 3 | 1 << 8,
    CLASS_SUBNORMAL = 1 << 4 | 1 << 7,
    CLASS_ZERO = 1 << 5 | 1 << 6,
    CLASS_NEGATIVE = 0xf << 2,
    CLASS_POSITIVE = 0xf << 6,
};

enum { FLAGS_REWRITING = FLAG_REASSOC | FLAG_ARCP | FLAG_CONTRACT | FLAG_AFN };

struct float_format {
    uint32_t width, fraction_bits, exponent_bits;
    bool has_integer_bit;
};

const struct float_format *float_format(enum leaf_kind kind);

static inline uint128 float_sign_bit(const struct float_format *format)
{
    return (uint128)1 << (format->width - 1);
}

static inline uint128 float_quiet_bit(const struct float_format *format)
{
    return (uint128)1 << (format->fraction_bits - 1);
}

static inline uint128 float_infinity(const struct float_format *format)
{
    return float_sign_bit(format) - ((uint128)1 << format->fraction_bits);
}

static inline uint128 scalar_bits(const struct slot *scalar, uint32_t width)
{
    return scalar[0].bits | (width > 64 ? (uint128)scalar[1].bits << 64 : 0);
}

static inline uint128 scalar_mask(const struct slot *scalar, uint32_t width)
{
    return slot_mask(scalar) | (width > 64 ? (uint128)slot_mask(scalar + 1) << 64 : 0);
}

/* Whether a library need not round it correctly. */
static inline bool float_is_transcendental(enum float_kind kind)
{
    return (kind >= FP_POW && kind <= FP_ATAN2) || (kind >= FP_SIN && kind <= FP_LOG10);
}

/* One bit, or 0 for an encoding of x86_fp80 that is no number. */
unsigned float_classify(const struct float_format *format, uint128 bits);
/* The classes that it could have with any choice of the bits of `mask`. */
unsigned float_classes(const struct float_format *format, uint128 bits, uint128 mask);

/* Any kind whose result is a float. `integer` is the operand that is one. A NaN comes out quiet and positive.
 */
uint128 float_arithmetic(enum float_kind kind, const struct float_format *from, const struct float_format *to,
                         const uint128 operands[3], mpz_srcptr integer);
/* The same with any rounding, where that one rounds to nearest even. */
uint128 float_rounded(enum float_kind kind, const struct float_format *from, const struct float_format *to,
                      const uint128 operands[3], mpz_srcptr integer, enum rounding rounding);
/* The number that lies `ulps` further from zero, but not beyond zero or infinity. `bits` is no NaN. */
uint128 float_step(const struct float_format *format, uint128 bits, int64_t ulps);
/* What the processor takes an x86_fp80 for that float_classify rejects. */
uint128 float_well_formed(const struct float_format *format, uint128 bits);
/* One of the four low bits of an fcmp predicate: equal, greater, less or unordered. */
unsigned float_relation(const struct float_format *format, uint128 a, uint128 b);
/* For a finite value. The kind says how to round, or asks for the exponent of frexp. */
void float_to_integer(mpz_t integer, enum float_kind kind, const struct float_format *format, uint128 bits);
long double float_to_long_double(const struct float_format *format, uint128 bits);
/* One conversion of printf. */
void float_print(char *text, size_t room, const struct float_format *format, uint128 bits, const char *flags,
                 int width, int precision, char letter);
/* False unless the whole text is a number. */
bool float_parse(const struct float_format *format, const char *text, uint128 *bits);
