/* Typed growable arrays in an arena. A zeroed one is empty. Pushing may move the items. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

#define VEC(type)                 \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

static inline void *vec_regrow(struct arena *arena, const void *items, uint32_t *capacity, size_t item_bytes)
{
    size_t old_bytes = *capacity * item_bytes;
    *capacity = *capacity ? *capacity * 2 : 8;
    void *grown = arena_alloc_raw(arena, *capacity * item_bytes);
    return old_bytes ? memcpy(grown, items, old_bytes) : grown;
}

/* `vec` is a pointer and is evaluated several times. The item must not push to the same vector. */
#define VEC_PUSH(arena, vec, ...)                                                                     \
    do {                                                                                              \
        if ((vec)->count == (vec)->capacity)                                                          \
            (vec)->items = vec_regrow((arena), (vec)->items, &(vec)->capacity, sizeof *(vec)->items); \
        (vec)->items[(vec)->count] = (__VA_ARGS__);                                                   \
        (vec)->count++;                                                                               \
    } while (0)

#define VEC_POP(vec) ((vec)->items[--(vec)->count])
#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

/* Declares `item` as a pointer to each element in turn. The body must not push to the vector. */
#define VEC_FOR_EACH(item, vec) \
    for (__typeof__(*(vec)->items) *item = (vec)->items; item && item < (vec)->items + (vec)->count; item++)
