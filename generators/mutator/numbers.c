#include "generators/mutator/numbers.h"

#include <math.h>

typedef unsigned __int128 natural;

LLVMTypeRef with_lanes(LLVMTypeRef scalar, unsigned lanes)
{
    return lanes ? LLVMVectorType(scalar, lanes) : scalar;
}

unsigned number_bits(LLVMTypeRef type)
{
    if (lane_count(type) > MAX_NUMBER_LANES)
        return 0;
    type = lane_type(type);
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind)
        return float_bits(LLVMGetTypeKind(type));
    return LLVMGetIntTypeWidth(type) <= MAX_NUMBER_BITS ? LLVMGetIntTypeWidth(type) : 0;
}

bool has_integer_lanes(LLVMTypeRef type)
{
    return LLVMGetTypeKind(lane_type(type)) == LLVMIntegerTypeKind;
}

bool is_integer_constant(LLVMValueRef value)
{
    return value && LLVMIsAConstantInt(value) && value_type_kind(value) == LLVMIntegerTypeKind;
}

LLVMValueRef constant_lane(LLVMValueRef constant, unsigned lane)
{
    return lane_count(LLVMTypeOf(constant)) ? LLVMGetAggregateElement(constant, lane) : constant;
}

integer sign_extended(integer number, unsigned bits)
{
    return bits >= 128 ? number : (integer)((natural)number << (128 - bits)) >> (128 - bits);
}

integer zero_extended(integer number, unsigned bits)
{
    return bits >= 128 ? number : (integer)((natural)number & (((natural)1 << bits) - 1));
}

integer integer_of(LLVMValueRef constant)
{
    unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(constant));
    const uint64_t *words = const_int_words(constant);
    return sign_extended((integer)((natural)(bits > 64 ? words[1] : 0) << 64 | words[0]), bits);
}

double real_of(LLVMValueRef constant)
{
    return LLVMConstRealGetDouble(constant, &(LLVMBool){0});
}

LLVMValueRef integer_constant(LLVMTypeRef type, integer number)
{
    unsigned count = (LLVMGetIntTypeWidth(type) + 63) / 64;
    uint64_t *words = g_newa(uint64_t, count);
    for (unsigned i = 0; i < count; i++)
        words[i] = (uint64_t)(number >> MIN(64 * i, 127));
    return LLVMConstIntOfArbitraryPrecision(type, count, words);
}

integer power_of_two(integer exponent)
{
    return exponent >= 0 && exponent < 128 ? (integer)((natural)1 << exponent) : 0;
}

int exact_log2(integer number)
{
    if (!number || ((natural)number & ((natural)number - 1)))
        return -1;
    return (uint64_t)number ? __builtin_ctzll((uint64_t)number)
                            : 64 + __builtin_ctzll((uint64_t)(number >> 64));
}

integer wrapping_add(integer a, integer b)
{
    return (integer)((natural)a + (natural)b);
}

integer wrapping_sub(integer a, integer b)
{
    return (integer)((natural)a - (natural)b);
}

integer wrapping_mul(integer a, integer b)
{
    return (integer)((natural)a * (natural)b);
}

static integer random_bits(struct builder *b, unsigned bits)
{
    natural number = 0;
    for (unsigned i = 0; i < bits; i += 8)
        number = number << 8 | tape_byte(&b->tape);
    return zero_extended((integer)number, bits);
}

/* 0 half of the time, and else up to 2 away from it. */
static int small_offset(struct builder *b)
{
    static const int8_t offsets[] = {0, 0, 0, 0, 0, 0, -1, -1, -1, 1, 1, -2, 2};
    return PICK(b, offsets);
}

integer related_integer(struct builder *b, unsigned bits, integer old)
{
    static const uint8_t narrower[] = {8, 16, 32, 64};
    switch (below(b, 13)) {
    case 0: return wrapping_add(old, between(b, 1, 2));
    case 1: return wrapping_sub(old, between(b, 1, 2));
    case 2: return wrapping_sub(0, old);
    case 3: return ~old;
    case 4: return wrapping_mul(old, between(b, 2, 4));
    case 5: return old / 2;
    case 6: return old ^ power_of_two(bits - 1);
    case 7: return wrapping_add(old, power_of_two(PICK(b, narrower) % bits)); /* equal once truncated */
    case 8: return wrapping_sub(bits - below(b, 2), old);
    case 9: return wrapping_sub(power_of_two((unsigned)old % bits), below(b, 2));
    case 10: return wrapping_sub(0, power_of_two((unsigned)old % bits));
    case 11: return old ? exact_log2(old & wrapping_sub(0, old)) : (int)bits;
    default: return old ^ power_of_two(below(b, bits));
    }
}

static integer unwrapped_integer(struct builder *b, unsigned bits, integer old)
{
    static const uint8_t limits[] = {7, 8, 15, 16, 31, 32, 63, 64};
    unsigned kind = below(b, 16), exponent = below(b, bits);
    integer power = power_of_two(exponent);
    switch (kind) {
    case 0: return (integer)below(b, 4) - 1;
    case 1: return (integer)below(b, 25) - 8;
    case 2: return below(b, 2 * bits + 2);
    case 3: return (integer)bits + small_offset(b);
    case 4:
    case 5: return wrapping_add(power, small_offset(b));
    case 6: return wrapping_sub(small_offset(b), power);
    case 7: return wrapping_add(power_of_two(bits - 1), small_offset(b));
    case 8:
        power = power_of_two(MIN(PICK(b, limits), bits - 1));
        return wrapping_add(chance(b, 30) ? wrapping_sub(0, power) : power, small_offset(b));
    case 9: return wrapping_sub(power, power_of_two(below(b, exponent))); /* one run of ones */
    case 10: return random_bits(b, exponent + 1);
    case 11:
        return chance(b, 30) ? wrapping_mul((integer)(~(natural)0 / 255), tape_byte(&b->tape))
                             : random_bits(b, bits);
    default: return related_integer(b, bits, old);
    }
}

integer broad_integer(struct builder *b, unsigned bits, integer old)
{
    return bits == 1 ? ~old : sign_extended(unwrapped_integer(b, MIN(bits, 128), old), bits);
}

LLVMValueRef broad_float(struct builder *b, LLVMValueRef old)
{
    /* Where the formats' exponents and significands end, and the integer types. */
    static const int16_t exponents[] = {7,    8,    11,   15,   16,    23,    24,   31,  32,
                                        52,   53,   63,   64,   127,   1023,  -14,  -15, -24,
                                        -126, -127, -128, -149, -1022, -1023, -1074};
    static const double plain[] = {0, 1, 2, 0.5, 3, 10, 0.1, 0.25, 1.0 / 3, 1.5, 2.5, INFINITY, NAN};
    LLVMTypeRef type = LLVMTypeOf(old);
    double number = real_of(old);
    switch (below(b, 8)) {
    case 0: return LLVMConstReal(type, -number);
    case 1: number = chance(b, 50) ? 1 / number : number + 0.5 * between(b, 1, 2); break;
    case 2: number = ldexp(1, PICK(b, exponents)); break;
    case 3:
        number = ldexp(1, PICK(b, exponents));
        number += small_offset(b);
        break;
    case 4: number = below(b, 40) / 2.0; break;
    case 5: return defined_constant(b, type);
    default: number = PICK(b, plain);
    }
    return LLVMConstReal(type, chance(b, 30) ? -number : number);
}
