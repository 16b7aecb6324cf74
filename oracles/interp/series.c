#include "oracles/interp/series.h"

#include "base/random.h"

#include <glib.h>

static const char *const style_names[SERIES_STYLE_COUNT] = {"",       "rising", "falling", "small",
                                                            "signed", "sparse", "random",  "edge"};

static const struct format {
    const char *name;
    unsigned bits, fraction_bits; /* the latter is 0 for an integer */
} formats[SERIES_TYPE_COUNT] = {{"i8", 8, 0},     {"i16", 16, 0},    {"i32", 32, 0},    {"i64", 64, 0},
                                {"half", 16, 10}, {"float", 32, 23}, {"double", 64, 52}};

static uint64_t sign_bit(const struct format *format)
{
    return (uint64_t)1 << (format->bits - 1);
}

static uint64_t bits_of_one(const struct format *format)
{
    return (sign_bit(format) / 2 - 1) >> format->fraction_bits << format->fraction_bits;
}

/* A float is cut to its precision. */
static uint64_t bits_of_number(const struct format *format, int64_t number)
{
    if (!format->fraction_bits || !number)
        return (uint64_t)number;
    uint64_t magnitude = MIN((uint64_t)ABS(number), INT16_MAX);
    unsigned exponent = (unsigned)g_bit_nth_msf(magnitude, -1);
    uint64_t fraction = (magnitude - (1u << exponent)) << (63 - exponent) >> (63 - format->fraction_bits);
    return (number < 0 ? sign_bit(format) : 0) |
           (bits_of_one(format) + ((uint64_t)exponent << format->fraction_bits) + fraction);
}

static uint64_t bits_of_edge(const struct format *format, uint64_t noise)
{
    uint64_t sign = sign_bit(format), unit = (uint64_t)1 << format->fraction_bits, infinity = sign - unit;
    const uint64_t integers[] = {0, UINT64_MAX, sign, sign - 1},
                   floats[] = {sign, infinity, sign | infinity, infinity | unit / 2};
    return (format->fraction_bits ? floats : integers)[noise % 4];
}

/* Between 1/4 and 4, of either sign. */
static uint64_t bits_of_moderate_float(const struct format *format, uint64_t noise)
{
    uint64_t unit = (uint64_t)1 << format->fraction_bits;
    return (noise & sign_bit(format)) | (bits_of_one(format) - 2 * unit + noise % (4 * unit));
}

static uint64_t element_bits(struct series series, uint64_t index)
{
    const struct format *format = &formats[series.type];
    uint64_t noise = hash_finish(hash_add(series.seed, index));
    int64_t small = (int64_t)(noise >> 8 & 15), start = series.seed % 8;
    switch (series.style) {
    case SERIES_RISING: return bits_of_number(format, start + (int64_t)index);
    case SERIES_FALLING: return bits_of_number(format, (series.seed & 8 ? 1000 : start) - (int64_t)index);
    case SERIES_SIGNED: return bits_of_number(format, (int64_t)(noise % 201) - 100);
    case SERIES_SPARSE: return bits_of_number(format, noise % 32 ? start : small % 8);
    case SERIES_RANDOM: return format->fraction_bits ? bits_of_moderate_float(format, noise) : noise;
    case SERIES_EDGES: return noise % 8 ? bits_of_number(format, small) : bits_of_edge(format, noise >> 16);
    default: return bits_of_number(format, small);
    }
}

void series_fill(struct series series, uint8_t *bytes, uint64_t first, uint64_t end, bool is_big_endian)
{
    unsigned size_bytes = formats[series.type].bits / 8;
    for (uint64_t at = first, index = first / size_bytes; at < end; index++) {
        uint64_t bits = element_bits(series, index);
        for (unsigned byte = 0; byte < size_bytes && at < end; byte++)
            bytes[at++ - first] = (uint8_t)(bits >> 8 * (is_big_endian ? size_bytes - 1 - byte : byte));
    }
}

char *series_spell(struct series series)
{
    return g_strdup_printf("%s-%s-%u", style_names[series.style], formats[series.type].name, series.seed);
}

bool series_parse(const char *text, struct series *series)
{
    g_auto(GStrv) parts = g_strsplit(text, "-", 0);
    guint64 seed;
    if (g_strv_length(parts) != 3 || !g_ascii_string_to_unsigned(parts[2], 10, 0, UINT16_MAX, &seed, NULL))
        return false;
    for (unsigned style = 1; style < SERIES_STYLE_COUNT; style++)
        for (unsigned type = 0; type < SERIES_TYPE_COUNT; type++)
            if (g_str_equal(parts[0], style_names[style]) && g_str_equal(parts[1], formats[type].name)) {
                *series = (struct series){(uint8_t)style, (uint8_t)type, (uint16_t)seed};
                return true;
            }
    return false;
}

char *series_describe(struct series series)
{
    return g_strdup_printf("%s %s values", style_names[series.style], formats[series.type].name);
}
