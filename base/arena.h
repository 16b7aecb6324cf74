/* Pooled memory that is freed in one go. A zeroed `struct arena` is an empty arena. */
#pragma once

#include <glib.h>
#include <stddef.h>
#include <string.h>

struct arena {
    struct arena_chunk *chunks; /* newest first */
    char *next, *end;
};

void *arena_grow(struct arena *arena, size_t size_bytes);

/* Uninitialised memory, aligned to 16 bytes. */
static inline void *arena_alloc_raw(struct arena *arena, size_t size_bytes)
{
    size_bytes = (size_bytes + 15) & ~(size_t)15;
    if (size_bytes >= (size_t)(arena->end - arena->next))
        return arena_grow(arena, size_bytes);
    arena->next += size_bytes;
    return arena->next - size_bytes;
}

static inline void *arena_alloc(struct arena *arena, size_t size_bytes)
{
    return memset(arena_alloc_raw(arena, size_bytes), 0, size_bytes);
}

/* A zeroed array of `count` elements. */
#define ARENA_NEW(arena, type, count) ((type *)arena_alloc((arena), sizeof(type) * (size_t)(count)))

void *arena_copy(struct arena *arena, const void *data, size_t size_bytes);
char *arena_strndup(struct arena *arena, const char *text, size_t length);
char *arena_printf(struct arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Forgets every allocation, but keeps one chunk for reuse. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);

/* `g_auto(scoped_arena) arena = {0};` frees the arena at the end of the scope. */
typedef struct arena scoped_arena;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_arena, arena_free)
