/* The contents of a long array in an input: each element is computed from a seed and its own index. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum series_style {
    SERIES_NONE,
    SERIES_RISING,
    SERIES_FALLING,
    SERIES_SMALL,  /* from 0 to 15 */
    SERIES_SIGNED, /* from -100 to 100 */
    SERIES_SPARSE, /* one small number, and in about one place of 32 another */
    SERIES_RANDOM, /* any bits; floats are of moderate size */
    SERIES_EDGES,  /* small, and in about one place of 8 a limit of the type, an infinity or a NaN */
    SERIES_STYLE_COUNT,
};

enum series_type {
    SERIES_I8,
    SERIES_I16,
    SERIES_I32,
    SERIES_I64,
    SERIES_HALF,
    SERIES_FLOAT,
    SERIES_DOUBLE,
    SERIES_TYPE_COUNT
};

struct series {
    uint8_t style, type;
    uint16_t seed;
};

/* Gives the bytes of an array from `first` to below `end`. */
void series_fill(struct series series, uint8_t *bytes, uint64_t first, uint64_t end, bool is_big_endian);
/* As in "rising-i32-7". The caller frees it. */
char *series_spell(struct series series);
bool series_parse(const char *text, struct series *series);
/* As in "rising i32 values". The caller frees it. */
char *series_describe(struct series series);
