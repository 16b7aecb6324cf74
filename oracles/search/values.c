/* Numbers that are likely to matter: boundaries, the program's constants and their neighbours, special
 * floats. */
#include "oracles/interp/softfloat.h"
#include "oracles/search/invent.h"

static uint32_t below(struct inventor *inventor, uint32_t bound)
{
    return random_below(&inventor->random, bound);
}

static uint64_t any_literal(struct inventor *inventor)
{
    const struct scenario *scenario = inventor->scenario;
    return scenario->literals.count ? scenario->literals.items[below(inventor, scenario->literals.count)]
                                    : below(inventor, 16);
}

static uint64_t nudge(struct inventor *inventor)
{
    static const int8_t nudges[] = {0, 0, 1, -1};
    return (uint64_t)(int64_t)nudges[below(inventor, G_N_ELEMENTS(nudges))];
}

static uint64_t earlier_number(struct inventor *inventor)
{
    const struct input *input = inventor->input;
    return input->argument_count ? input->arguments[below(inventor, input->argument_count)].bits : 0;
}

static uint64_t wild_integer(struct inventor *inventor, uint32_t width)
{
    uint64_t sign = (uint64_t)1 << (width - 1), first = any_literal(inventor);
    switch (below(inventor, 16)) {
    case 0: return 0;
    case 1: return nudge(inventor) - below(inventor, 2);
    case 2:
    case 3: return sign + nudge(inventor);
    case 4: return ((uint64_t)1 << below(inventor, width)) + nudge(inventor);
    case 5:
    case 6:
    case 7: return first + nudge(inventor);
    case 8: return (below(inventor, 2) ? sign : 0) - first + nudge(inventor);
    case 9: return (below(inventor, 2) ? first : -first) + any_literal(inventor) + nudge(inventor);
    case 10:
        return first && below(inventor, 2) ? (sign << below(inventor, 2)) / first + nudge(inventor)
                                           : sign + first + nudge(inventor);
    case 11:
        return (below(inventor, 4) ? earlier_number(inventor) : -earlier_number(inventor)) + nudge(inventor);
    case 12: return (uint64_t)sign_extend(random_next(&inventor->random), 1 + below(inventor, width));
    case 13: return below(inventor, width + 2);
    default: return random_next(&inventor->random);
    }
}

static uint64_t integer(struct inventor *inventor, uint32_t width)
{
    if (!inventor->is_tame)
        return wild_integer(inventor, width) & low_bits(width);
    /* Both are drawn, since a branch that cannot be predicted costs more. */
    uint64_t small = below(inventor, 8), named = any_literal(inventor) + nudge(inventor);
    return (below(inventor, 4) ? small : named) & low_bits(width);
}

static uint128 magnitude(struct inventor *inventor, const struct float_format *format)
{
    uint32_t exponent_shift = format->fraction_bits + format->has_integer_bit;
    uint128 unit = (uint128)1 << format->fraction_bits, integer_bit = format->has_integer_bit ? unit : 0;
    uint128 noise =
        ((uint128)random_next(&inventor->random) << 64 | random_next(&inventor->random)) & (unit - 1);
    uint128 one = (uint128)low_bits(format->exponent_bits - 1) << exponent_shift | integer_bit,
            step = (uint128)1 << exponent_shift;
    switch (inventor->is_tame ? 0 : below(inventor, 14)) {
    case 0:
    case 1: return one + step * below(inventor, 5) - step + unit / 4 * below(inventor, 4);
    case 2:
    case 3: return 0;
    case 4: return float_infinity(format);
    case 5: return float_infinity(format) | float_quiet_bit(format);
    case 6: return float_infinity(format) | noise | 1;
    case 7: return below(inventor, 2) ? 1 : noise;
    case 8: return below(inventor, 2) ? step | integer_bit : (float_infinity(format) - step) | (unit - 1);
    case 9:
        return one + step * below(inventor, format->exponent_bits > 5 ? 66 : 16) +
               (below(inventor, 2)   ? 0
                : below(inventor, 2) ? unit - 1
                                     : noise);
    case 10: return one;
    case 11:
    case 12:
        if (format->width <= 64)
            return (any_literal(inventor) + nudge(inventor)) & low_bits(format->width - 1);
        /* fall through */
    default:
        return step * (1 + below(inventor, (uint32_t)low_bits(format->exponent_bits) - 1)) | integer_bit |
               noise;
    }
}

void invent_number(struct inventor *inventor, struct datum *data, const struct leaf *leaf)
{
    uint32_t slots = slots_for(leaf->width), top_width = leaf->width - (slots - 1) * 64;
    if (leaf->kind > LEAF_POINTER) {
        const struct float_format *format = float_format(leaf->kind);
        uint128 bits = magnitude(inventor, format) |
                       (below(inventor, inventor->is_tame ? 4 : 2) ? 0 : float_sign_bit(format));
        for (uint32_t i = 0; i < slots; i++)
            data[i] = (struct datum){.bits = (uint64_t)(bits >> i * 64)};
        return;
    }
    data[0] = (struct datum){.bits = integer(inventor, MIN(leaf->width, 64))};
    /* A wide number is a narrow one extended, one at a boundary of its own, or noise. */
    uint32_t style = slots == 1 || inventor->is_tame ? 0 : below(inventor, 4);
    for (uint32_t i = 1; i < slots; i++)
        data[i] = (struct datum){.bits = style == 3   ? integer(inventor, 64)
                                         : style == 1 ? 0
                                                      : (uint64_t)((int64_t)data[0].bits >> 63)};
    data[slots - 1].bits =
        (data[slots - 1].bits ^ (style == 2 ? (uint64_t)1 << (top_width - 1) : 0)) & low_bits(top_width);
}

uint64_t invent_numbers(struct inventor *inventor, const struct leaf *leaf)
{
    struct leaf narrow = leaf->width > 64 ? (struct leaf){.width = 64} : *leaf;
    uint32_t stride = narrow.width <= 8 ? 8 : narrow.width <= 16 ? 16 : narrow.width <= 32 ? 32 : 64;
    uint64_t bits = 0;
    for (uint32_t at = 0; at < 64; at += stride) {
        struct datum one;
        invent_number(inventor, &one, &narrow);
        bits |= one.bits << at;
    }
    return bits;
}
