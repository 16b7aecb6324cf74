/*
 * The conversions of half and bfloat that LLVM calls and that Debian's libgcc lacks. Such a value travels in
 * the low 16 bits of a float register, with ones above it on RISC-V. A report's driver gets a copy of this
 * file.
 */
#include <math.h>
#include <stdint.h>

enum { HALF_FRACTION_BITS = 10, BFLOAT_FRACTION_BITS = 7, NARROW_SIGN = 0x8000 };

union boxed {
    float value;
    uint32_t bits;
};

/* `payload` is that of a NaN, as a float holds it. */
static float narrow(double value, uint32_t payload, int fraction_bits)
{
    int bias = (1 << (14 - fraction_bits)) - 1;
    uint32_t bits = (2u * bias + 1) << fraction_bits;
    if (isnan(value)) {
        bits |= ((payload & 0x7fffff) | 0x400000) >> (23 - fraction_bits) | (payload >> 16 & NARROW_SIGN);
    } else if (fabs(value) < ldexp(2, bias)) {
        int exponent = fabs(value) < ldexp(1, 1 - bias) ? 1 - bias : ilogb(value);
        /* The leading one, and any carry from rounding, add to the exponent. */
        bits = ((uint32_t)(exponent + bias - 1) << fraction_bits) +
               (uint32_t)rint(ldexp(fabs(value), fraction_bits - exponent));
    }
    return (union boxed){.bits = 0xffff0000 | (signbit(value) ? NARROW_SIGN : 0) | bits}.value;
}

float __truncdfbf2(double value)
{
    return narrow(value, 0, BFLOAT_FRACTION_BITS);
}

float __truncsfbf2(float value)
{
    return narrow(value, (union boxed){value}.bits, BFLOAT_FRACTION_BITS);
}

#ifdef __riscv
float __truncdfhf2(double value)
{
    return narrow(value, 0, HALF_FRACTION_BITS);
}

float __truncsfhf2(float value)
{
    return narrow(value, (union boxed){value}.bits, HALF_FRACTION_BITS);
}

float __extendhfsf2(float half)
{
    uint32_t bits = (union boxed){half}.bits, exponent = bits >> HALF_FRACTION_BITS & 31,
             fraction = bits & 1023;
    float magnitude = exponent == 31 ? (union boxed){.bits = 0x7f800000 | fraction << 13}.value
                      : exponent     ? ldexpf((float)(fraction + 1024), (int)exponent - 25)
                                     : ldexpf((float)fraction, -24);
    return bits & NARROW_SIGN ? -magnitude : magnitude;
}
#endif
