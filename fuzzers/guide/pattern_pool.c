#include "fuzzers/guide/pattern_pool.h"

enum {
    MAX_FAULTS =
        3, /* the changes of a pattern that keeps failing would show the same fault again and again */
    NEWEST_PATTERNS = 6,
    CONTESTANTS = 4,
    MAX_DRAWS = 24,
};

static bool holds(const struct pattern *patterns, uint32_t count, const char *text)
{
    for (uint32_t i = 0; i < count; i++)
        if (g_str_equal(patterns[i].original.text, text))
            return true;
    return false;
}

void pattern_pool_add(struct pattern_pool *pool, const struct pattern *facts, const char *text)
{
    if (strlen(text) >= PATTERN_MAX_BYTES ||
        holds(pool->of_blocks, MIN(pool->block_count, POOL_BLOCK_PATTERNS), text) ||
        holds(pool->of_firings, MIN(pool->firing_count, POOL_FIRING_PATTERNS), text))
        return;
    struct pattern *pattern = facts->block == NO_BLOCK
                                  ? &pool->of_firings[pool->firing_count++ % POOL_FIRING_PATTERNS]
                                  : &pool->of_blocks[pool->block_count++ % POOL_BLOCK_PATTERNS];
    *pattern = *facts;
    g_strlcpy(pattern->original.text, text, PATTERN_MAX_BYTES);
    pool->any_fires |= facts->fires;
}

/* What was found last was hardest to reach. */
static struct pattern *draw(struct pattern_pool *pool, bool sweeps, bool newest, struct random *random)
{
    if (pool->firing_count && (!pool->block_count || (sweeps && !newest && random_one_in(random, 2))))
        return &pool->of_firings[random_below(random, MIN(pool->firing_count, POOL_FIRING_PATTERNS))];
    if (!pool->block_count)
        return NULL;
    uint32_t age =
        random_below(random, MIN(pool->block_count, newest ? NEWEST_PATTERNS : POOL_BLOCK_PATTERNS));
    return &pool->of_blocks[(pool->block_count - 1 - age) % POOL_BLOCK_PATTERNS];
}

/*
 * Large patterns are slower, and a change of one is less likely to hit the place that matters. One that has
 * led to another has probably done its part.
 */
static uint64_t work_spent(const struct pattern *pattern, bool sweeps)
{
    return (uint64_t)pattern->rounds[sweeps] * (pattern->instructions + 8) *
           (pattern->discoveries && !sweeps ? 2 : 1);
}

struct pattern *pattern_pool_pick(struct pattern_pool *pool, enum pattern_change change,
                                  struct random *random)
{
    bool sweeps = change == PATTERN_SWEEP, newest = random_one_in(random, 3);
    struct pattern *best = NULL;
    for (unsigned draws = 0, contestants = 0; draws < MAX_DRAWS && contestants < CONTESTANTS; draws++) {
        struct pattern *pattern = draw(pool, sweeps, newest && draws < MAX_DRAWS / 2, random);
        if (!pattern || pattern->faults >= MAX_FAULTS || (sweeps && !pattern->fires))
            continue;
        contestants++;
        if (!best || work_spent(pattern, sweeps) < work_spent(best, sweeps))
            best = pattern;
    }
    return best;
}

void pattern_set_variant(struct pattern *pattern, const char *text)
{
    if (strlen(text) >= PATTERN_MAX_BYTES)
        return;
    g_strlcpy(pattern->variant.text, text, PATTERN_MAX_BYTES);
    pattern->variant.is_logged = false;
}
