/* The places of an input that a run reads, and edits of them. */
#pragma once

#include "oracles/refine/inputs/entry_info.h"

/* The holders below these are the input's objects and variables. */
enum { IN_ARGUMENTS = MAX_INPUT_OBJECTS + MAX_INPUT_VARIABLES, IN_ANSWERS };
enum { MAX_DIRECTED_BYTES = 1 << 16 /* of an object */ };

struct location {
    uint8_t holder : 7;
    bool is_pointer : 1; /* it was read as one */
    uint8_t width;       /* at most 64, or 0 for no location */
    uint16_t offset;     /* in bytes, or the index of an argument's slot or of an answer */
};

/* The locations on which a value depends, as far as they fit. The most recently read one comes first. */
enum { MAX_TAINTS = 4 };
struct taint {
    struct location from[MAX_TAINTS];
};

static inline bool is_tainted(struct taint taint)
{
    return taint.from->width;
}

/* Whether `a` lies before `b`, as the begin of a range does before its end. */
static inline bool location_precedes(struct location a, struct location b)
{
    return a.holder != b.holder ? a.holder > b.holder : a.offset < b.offset;
}

struct taint taint_merge(struct taint recent, struct taint older);

/* An input that is being edited. */
struct draft {
    struct input *input;
    const struct symbol_map *symbol_map;
};

struct datum location_read(struct draft draft, struct location at);
/* False if that changes nothing, or if there is no room. An object grows to hold what points into it. */
bool location_write(struct draft draft, struct location at, struct datum value);
/* Makes the location point to a new object of zeros. */
bool location_give_object(struct draft draft, struct location at);
/* Makes two pointers the ends of a range of that length, unless they point into one object already. */
bool locations_link(struct draft draft, struct location a, struct location b, uint64_t length_bytes);
/* False if the object is that large already, or cannot be. */
bool object_grow(struct input *input, uint32_t object, uint64_t size_bytes);
