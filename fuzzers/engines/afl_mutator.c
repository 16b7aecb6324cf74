/* The library that afl-fuzz loads as AFL_CUSTOM_MUTATOR_LIBRARY. */
#include "fuzzers/engines/mutate.h"

#define EXPORTED __attribute__((visibility("default")))

enum { CAPACITY_BYTES = 1 << 14 };

struct afl_mutator {
    struct random random;
    uint8_t tape[CAPACITY_BYTES];
};

EXPORTED struct afl_mutator *afl_custom_init(void *afl G_GNUC_UNUSED, unsigned seed)
{
    struct afl_mutator *mutator = g_new0(struct afl_mutator, 1);
    mutator->random.state = seed;
    return mutator;
}

/* Now and then the tape goes on as `other`, which is another entry of the queue. */
EXPORTED size_t afl_custom_fuzz(struct afl_mutator *mutator, const uint8_t *tape, size_t tape_bytes,
                                uint8_t **result, const uint8_t *other, size_t other_bytes, size_t max_bytes)
{
    size_t capacity_bytes = MIN(max_bytes, sizeof mutator->tape);
    tape_bytes = MIN(tape_bytes, capacity_bytes);
    memcpy(mutator->tape, tape, tape_bytes);
    if (other && random_one_in(&mutator->random, 8)) {
        size_t common_bytes = MIN(tape_bytes, other_bytes);
        size_t cut = random_below(&mutator->random, common_bytes);
        memcpy(mutator->tape + cut, other + cut, common_bytes - cut);
    }
    *result = mutator->tape;
    return engine_mutate(mutator->tape, tape_bytes, capacity_bytes, random_next(&mutator->random));
}

EXPORTED void afl_custom_deinit(struct afl_mutator *mutator)
{
    g_free(mutator);
}
