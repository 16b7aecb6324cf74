/*
 * Shrinks a module to the part that matters, with the reducer's edits. Unlike the reducer it runs no test
 * itself. It proposes one candidate at a time, which the campaign runs as a case like any other, so a pass
 * that dies on a candidate is handled as usual. It is plain data, and survives a worker in shared memory.
 */
#pragma once

#include <stdbool.h>

enum { SHRINK_MAX_BYTES = 32 << 10 };

struct shrinker {
    char best[SHRINK_MAX_BYTES + 1];
    unsigned edit, site, proposals;
};

/* `text` is a valid module of at most SHRINK_MAX_BYTES. */
void shrinker_start(struct shrinker *shrinker, const char *text);
/* The next valid candidate, or NULL when there is none. The caller frees it. */
char *shrinker_propose(struct shrinker *shrinker);
/* Goes on from the last candidate. */
void shrinker_accept(struct shrinker *shrinker, const char *candidate);
