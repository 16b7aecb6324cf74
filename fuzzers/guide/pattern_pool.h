/* The patterns that one job has, and which of them to change next. It is plain data; a zeroed one is empty.
 */
#pragma once

#include "base/random.h"
#include "generators/patterns/pattern.h"

enum { PATTERN_MAX_BYTES = 3 << 10, NO_BLOCK = -1U };

struct pattern_text {
    char text[PATTERN_MAX_BYTES];
    bool is_logged;
    struct pattern_step step; /* with what the pass compared on it, once it is logged */
};

struct pattern {
    uint32_t block; /* the one that it stands for, or NO_BLOCK if it stands only for the pass's firing */
    uint32_t entry; /* of the corpus, if it has a block */
    uint32_t instructions;
    uint32_t rounds[2];           /* of growth, and of sweeps */
    uint32_t faults, discoveries; /* of its changes */
    bool fires;
    /* The variant is the latest change that did as well. It lets changes add up that gain nothing alone. */
    struct pattern_text original, variant;
};

enum { POOL_BLOCK_PATTERNS = 1024, POOL_FIRING_PATTERNS = 128 };

struct pattern_pool {
    /* Each is a ring: the counts are of all that were ever added. */
    uint32_t block_count, firing_count;
    bool any_fires;
    struct pattern of_blocks[POOL_BLOCK_PATTERNS], of_firings[POOL_FIRING_PATTERNS];
};

/* Takes the fields of `facts` in front of the texts. A text that is too long or already there is left out. */
void pattern_pool_add(struct pattern_pool *pool, const struct pattern *facts, const char *text);
/* NULL if it finds none that is worth changing. */
struct pattern *pattern_pool_pick(struct pattern_pool *pool, enum pattern_change change,
                                  struct random *random);
void pattern_set_variant(struct pattern *pattern, const char *text);
