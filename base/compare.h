/* Orders for sorting and binary search. */
#pragma once

#include <stdint.h>

static inline int compare_uint32(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}
