/* Where the basic blocks of loaded x86-64 code begin. It needs neither symbols nor debug info. */
#pragma once

#include "base/error.h"

#include <stdint.h>

struct code_blocks {
    uint8_t *base;     /* the address at which the program or library is loaded */
    uint32_t *offsets; /* from `base`, ascending; free with g_free */
    uint32_t count;
};

/* The blocks of the whole library that holds `address`. Those of a large library are cached on disk. */
bool blocks_of_library(const void *address, struct code_blocks *blocks, GError **error);
/* The blocks of the functions that begin in [start, end). */
bool blocks_of_range(const void *start, const void *end, struct code_blocks *blocks, GError **error);
/* Of uint32_t: where the functions of the same library begin, from `base` and ascending. */
GArray *blocks_function_starts(const struct code_blocks *blocks);
