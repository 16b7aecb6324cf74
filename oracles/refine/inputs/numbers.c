/* Numbers that are likely to matter: boundaries, the program's constants and their neighbours, special
 * floats. */
#include "oracles/interp/value/softfloat.h"
#include "oracles/refine/inputs/generate.h"

static uint32_t below(struct input_generator *generator, uint32_t bound)
{
    return random_below(&generator->random, bound);
}

static uint64_t any_literal(struct input_generator *generator)
{
    const struct entry_info *entry_info = generator->entry_info;
    return entry_info->literals.count
               ? entry_info->literals.items[below(generator, entry_info->literals.count)]
               : below(generator, 16);
}

static uint64_t nudge(struct input_generator *generator)
{
    static const int8_t nudges[] = {0, 0, 1, -1};
    return (uint64_t)(int64_t)nudges[below(generator, G_N_ELEMENTS(nudges))];
}

static uint64_t earlier_number(struct input_generator *generator)
{
    const struct input *input = generator->input;
    return input->argument_count ? input->arguments[below(generator, input->argument_count)].bits : 0;
}

/* Beside the middle between two floats, where rounding twice differs from rounding once. */
static uint64_t near_tie(struct input_generator *generator, uint32_t width)
{
    static const uint8_t precisions[] = {24, 24, 53, 11, 8};
    uint64_t top = (uint64_t)1 << (width - 1) >> below(generator, 4),
             half_ulp = top >> precisions[below(generator, G_N_ELEMENTS(precisions))];
    return below(generator, 2) ? top + half_ulp + 1 : top + 3 * half_ulp - 1;
}

static uint64_t wild_integer(struct input_generator *generator, uint32_t width)
{
    uint64_t sign = (uint64_t)1 << (width - 1), first = any_literal(generator);
    switch (below(generator, 16)) {
    case 0: return 0;
    case 1: return nudge(generator) - below(generator, 2);
    case 2:
    case 3: return sign + nudge(generator);
    case 4: return ((uint64_t)1 << below(generator, width)) + nudge(generator);
    case 5:
    case 6:
    case 7: return first + nudge(generator);
    case 8: return (below(generator, 2) ? sign : 0) - first + nudge(generator);
    case 9: return (below(generator, 2) ? first : -first) + any_literal(generator) + nudge(generator);
    case 10:
        return first && below(generator, 2) ? (sign << below(generator, 2)) / first + nudge(generator)
                                            : sign + first + nudge(generator);
    case 11:
        return (below(generator, 4) ? earlier_number(generator) : -earlier_number(generator)) +
               nudge(generator);
    case 12: return (uint64_t)sign_extend(random_next(&generator->random), 1 + below(generator, width));
    case 13: return below(generator, width + 2);
    case 14: return below(generator, 2) ? near_tie(generator, width) : random_next(&generator->random);
    default: return random_next(&generator->random);
    }
}

static uint64_t integer(struct input_generator *generator, uint32_t width)
{
    if (!generator->is_ordinary)
        return wild_integer(generator, width) & low_bits(width);
    /* Both are drawn, since a branch that cannot be predicted costs more. */
    uint64_t small = below(generator, 8), named = any_literal(generator) + nudge(generator);
    return (below(generator, 4) ? small : named) & low_bits(width);
}

static uint128 magnitude(struct input_generator *generator, const struct float_format *format)
{
    uint32_t exponent_shift = format->fraction_bits + format->has_integer_bit;
    uint128 unit = (uint128)1 << format->fraction_bits, integer_bit = format->has_integer_bit ? unit : 0;
    uint128 noise =
        ((uint128)random_next(&generator->random) << 64 | random_next(&generator->random)) & (unit - 1);
    uint128 one = (uint128)low_bits(format->exponent_bits - 1) << exponent_shift | integer_bit,
            step = (uint128)1 << exponent_shift;
    switch (generator->is_ordinary ? 0 : below(generator, 14)) {
    case 0: return one + step * below(generator, 5) - step + unit / 4 * below(generator, 4);
    case 1: return one + step * below(generator, 5) - step + noise; /* sums of these are rounded */
    case 2:
    case 3: return 0;
    case 4: return float_infinity(format);
    case 5: return float_infinity(format) | float_quiet_bit(format);
    case 6: return float_infinity(format) | noise | 1;
    case 7: return below(generator, 2) ? 1 : noise;
    case 8: return below(generator, 2) ? step | integer_bit : (float_infinity(format) - step) | (unit - 1);
    case 9:
        return one + step * below(generator, format->exponent_bits > 5 ? 66 : 16) +
               (below(generator, 2)   ? 0
                : below(generator, 2) ? unit - 1
                                      : noise);
    case 10: return one;
    case 11:
    case 12:
        if (format->width <= 64)
            return (any_literal(generator) + nudge(generator)) & low_bits(format->width - 1);
        /* fall through */
    default:
        return step * (1 + below(generator, (uint32_t)low_bits(format->exponent_bits) - 1)) | integer_bit |
               noise;
    }
}

void generate_number(struct input_generator *generator, struct datum *data, const struct leaf *leaf)
{
    uint32_t slots = slots_for(leaf->width), top_width = leaf->width - (slots - 1) * 64;
    if (leaf->kind > LEAF_POINTER) {
        const struct float_format *format = float_format(leaf->kind);
        uint128 bits = magnitude(generator, format) |
                       (below(generator, generator->is_ordinary ? 4 : 2) ? 0 : float_sign_bit(format));
        for (uint32_t i = 0; i < slots; i++)
            data[i] = (struct datum){.bits = (uint64_t)(bits >> i * 64)};
        return;
    }
    data[0] = (struct datum){.bits = integer(generator, MIN(leaf->width, 64))};
    /* A wide number is a narrow one extended, one at a boundary of its own, or noise. */
    uint32_t style = slots == 1 || generator->is_ordinary ? 0 : below(generator, 4);
    for (uint32_t i = 1; i < slots; i++)
        data[i] = (struct datum){.bits = style == 3   ? integer(generator, 64)
                                         : style == 1 ? 0
                                                      : (uint64_t)((int64_t)data[0].bits >> 63)};
    data[slots - 1].bits =
        (data[slots - 1].bits ^ (style == 2 ? (uint64_t)1 << (top_width - 1) : 0)) & low_bits(top_width);
}

uint64_t generate_numbers(struct input_generator *generator, const struct leaf *leaf)
{
    struct leaf narrow = leaf->width > 64 ? (struct leaf){.width = 64} : *leaf;
    uint32_t stride = narrow.width <= 8 ? 8 : narrow.width <= 16 ? 16 : narrow.width <= 32 ? 32 : 64;
    uint64_t bits = 0;
    for (uint32_t at = 0; at < 64; at += stride) {
        struct datum one;
        generate_number(generator, &one, &narrow);
        bits |= one.bits << at;
    }
    return bits;
}
