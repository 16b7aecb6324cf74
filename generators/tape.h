/*
 * The tape: the bytes from which a generator reads every choice. Each reader maps 0 to its simplest answer,
 * and a tape that has run out yields zeros for ever. So every byte string gives a valid module, and cutting
 * or zeroing bytes gives a smaller one.
 */
#pragma once

#include "base/random.h"

#include <glib.h>
#include <string.h>

struct tape {
    const uint8_t *next, *end;
};

/* Makes a tape from a seed. A longer tape of the same seed begins with the shorter one. */
static inline void tape_fill(uint8_t *bytes, size_t size_bytes, uint64_t seed)
{
    struct random random = {hash_finish(seed)};
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= size_bytes; at += sizeof word) {
        word = GUINT64_TO_LE(random_next(&random));
        memcpy(bytes + at, &word, sizeof word);
    }
    for (uint64_t word = random_next(&random); at < size_bytes; word >>= 8)
        bytes[at++] = (uint8_t)word;
}

/*
 * Changes a few choices of a tape in place, and returns its new length, which is at most `capacity_bytes`.
 * This is how a corpus entry that reached new coverage is varied.
 */
size_t tape_mutate(uint8_t *bytes, size_t size_bytes, size_t capacity_bytes, uint64_t seed);

static inline bool tape_is_spent(const struct tape *tape)
{
    return tape->next == tape->end;
}

static inline unsigned tape_byte(struct tape *tape)
{
    return tape_is_spent(tape) ? 0 : *tape->next++;
}

/* A number below `bound`, or 0 where `bound` is 0. It grows with the bytes that are read. */
static inline unsigned tape_below(struct tape *tape, unsigned bound)
{
    if (bound <= 64)
        return tape_byte(tape) * bound >> 8;
    uint64_t fraction = tape_byte(tape) << 8;
    fraction |= tape_byte(tape);
    return (unsigned)(fraction * bound >> 16);
}

/* A number from `low` to `high`, both included. */
static inline unsigned tape_between(struct tape *tape, unsigned low, unsigned high)
{
    return low + tape_below(tape, high - low + 1);
}

/* True in about `percent` cases of a hundred. */
static inline bool tape_chance(struct tape *tape, unsigned percent)
{
    return tape_byte(tape) * 100 >= (100 - percent) * 256;
}

/* One element of an array. Put the simplest first. */
#define TAPE_PICK(tape, array) ((array)[tape_below((tape), sizeof(array) / sizeof *(array))])
