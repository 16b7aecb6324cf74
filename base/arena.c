#include "base/arena.h"

enum { FIRST_CHUNK_BYTES = 16 << 10 };
/* Under ASan each allocation is a chunk of its own, so that overruns and uses after a reset are seen. */
enum { LARGEST_KEPT_CHUNK_BYTES = __has_feature(address_sanitizer) ? 0 : 4 << 20 };

struct arena_chunk {
    struct arena_chunk *older;
    size_t size_bytes;
    _Alignas(16) char bytes[];
};

void *arena_grow(struct arena *arena, size_t size_bytes)
{
    size_t doubled = arena->chunks ? arena->chunks->size_bytes * 2 : FIRST_CHUNK_BYTES;
    size_t capacity = MAX(MIN(doubled, LARGEST_KEPT_CHUNK_BYTES), size_bytes);
    struct arena_chunk *chunk = g_malloc(sizeof *chunk + capacity);
    *chunk = (struct arena_chunk){.older = arena->chunks, .size_bytes = capacity};
    *arena =
        (struct arena){.chunks = chunk, .next = chunk->bytes + size_bytes, .end = chunk->bytes + capacity};
    return chunk->bytes;
}

void *arena_copy(struct arena *arena, const void *data, size_t size_bytes)
{
    void *copy = arena_alloc_raw(arena, size_bytes);
    return size_bytes ? memcpy(copy, data, size_bytes) : copy;
}

char *arena_strndup(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    char short_text[256];
    va_start(arguments, format);
    size_t length = (size_t)g_vsnprintf(short_text, sizeof short_text, format, arguments);
    va_end(arguments);
    if (length < sizeof short_text)
        return arena_strndup(arena, short_text, length);
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_strndup(arena, text, strlen(text));
}

static void free_chunks(struct arena_chunk *chunk)
{
    while (chunk) {
        struct arena_chunk *older = chunk->older;
        g_free(chunk);
        chunk = older;
    }
}

void arena_reset(struct arena *arena)
{
    struct arena_chunk *kept = arena->chunks;
    if (!kept || kept->size_bytes > LARGEST_KEPT_CHUNK_BYTES) {
        arena_free(arena);
        return;
    }
    free_chunks(kept->older);
    kept->older = NULL;
    arena->next = kept->bytes;
}

void arena_free(struct arena *arena)
{
    free_chunks(arena->chunks);
    *arena = (struct arena){0};
}
