/*
 * The conversions of half and bfloat that LLVM calls and that Debian's libgcc lacks for some targets. Such a
 * value travels in the low 16 bits of a float register, with ones above it on RISC-V.
 */
#include "oracles/native/runtime/runtime.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { HALF_FRACTION_BITS = 10, BFLOAT_FRACTION_BITS = 7, SIGN = 0x8000 };

union boxed {
    float value;
    uint32_t bits;
};

static float narrow(double value, int fraction_bits)
{
    int bias = (1 << (14 - fraction_bits)) - 1;
    uint32_t infinity = (2u * bias + 1) << fraction_bits, bits = infinity;
    if (isnan(value)) {
        bits |= 1u << (fraction_bits - 1);
    } else if (fabs(value) < ldexp(2, bias)) {
        int exponent = fabs(value) < ldexp(1, 1 - bias) ? 1 - bias : ilogb(value);
        /* The leading one, and any carry from rounding, add to the exponent. */
        bits = ((uint32_t)(exponent + bias - 1) << fraction_bits) +
               (uint32_t)rint(ldexp(fabs(value), fraction_bits - exponent));
    }
    return (union boxed){.bits = 0xffff0000 | (signbit(value) ? SIGN : 0) | bits}.value;
}

static float half_from_double(double value)
{
    return narrow(value, HALF_FRACTION_BITS);
}

static float half_from_float(float value)
{
    return narrow(value, HALF_FRACTION_BITS);
}

static float bfloat_from_double(double value)
{
    return narrow(value, BFLOAT_FRACTION_BITS);
}

static float bfloat_from_float(float value)
{
    return narrow(value, BFLOAT_FRACTION_BITS);
}

static float float_from_half(float half)
{
    uint32_t bits = (union boxed){half}.bits, exponent = bits >> HALF_FRACTION_BITS & 31,
             fraction = bits & 1023;
    float magnitude = exponent == 31 ? (union boxed){.bits = 0x7f800000 | fraction << 13}.value
                      : exponent     ? ldexpf((float)(fraction + 1024), (int)exponent - 25)
                                     : ldexpf((float)fraction, -24);
    return bits & SIGN ? -magnitude : magnitude;
}

void *narrow_float_helper(const char *name)
{
    static const struct {
        const char *name;
        void *function;
    } helpers[] = {{"__truncdfhf2", half_from_double},
                   {"__truncsfhf2", half_from_float},
                   {"__truncdfbf2", bfloat_from_double},
                   {"__truncsfbf2", bfloat_from_float},
                   {"__extendhfsf2", float_from_half}};
    for (size_t i = 0; i < sizeof helpers / sizeof *helpers; i++)
        if (strcmp(name, helpers[i].name) == 0)
            return helpers[i].function;
    return NULL;
}
