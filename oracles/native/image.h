/* A linker for the object files of one module. Starting lld would cost as much as several cases. */
#pragma once

#include "oracles/native/architecture.h"
#include "oracles/native/runtime/protocol.h"

/* A writable section, which with -data-sections is one variable, or room for a variable that has none. */
struct image_variable {
    uint64_t address, size_bytes;
    char *section; /* or NULL */
};

struct image {
    const struct architecture *architecture;
    GByteArray *segments[SEGMENT_COUNT];
    GArray *variables;  /* struct image_variable */
    GHashTable *got;    /* an address -> that of the entry which holds it */
    bool has_float_abi; /* the first object passes floats as the target's libraries do */
    bool is_full;       /* something did not fit, and has got a useless address */
};

struct image image_new(const struct architecture *architecture);
void image_clear(struct image *image);

/* The address of so many new zero bytes, with room for a guard before them. */
uint64_t image_add_variable(struct image *image, const char *section, uint64_t size_bytes,
                            uint64_t alignment);
/* The address of new code that jumps to `target`, which it holds at THUNK_TARGET_OFFSET. */
uint64_t image_add_thunk(struct image *image, uint64_t target);

struct linking {
    /* The address of a symbol that the object lacks. It may add to the image. */
    uint64_t (*import)(void *context, const char *name);
    /* Is told each symbol that the object defines, local ones too. */
    void (*define)(void *context, const char *name, uint64_t address);
    void *context;
};

/* An error is a short reason, such as "a thread-local variable". */
bool image_add_object(struct image *image, GBytes *object, const struct linking *linking, GError **error);
