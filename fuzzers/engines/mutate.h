/* The mutator that both engines use in place of their own, which know nothing of tapes. */
#pragma once

#include "generators/recipe.h"

/* Returns the new length. A third of the tapes are fresh, since a corpus drifts towards one kind of module.
 */
static inline size_t engine_mutate(uint8_t *tape, size_t tape_bytes, size_t capacity_bytes, uint64_t seed)
{
    struct random random = {seed};
    if (tape_bytes > 1 && !random_one_in(&random, 3))
        return tape_mutate(tape, tape_bytes, capacity_bytes, random_next(&random));
    struct profile profile = profile_default();
    size_t fresh_bytes = MIN(profile_tape_bytes(&profile), capacity_bytes);
    tape_fill(tape, fresh_bytes, random_next(&random));
    return fresh_bytes;
}
