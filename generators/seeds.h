/* The user's own modules, as bases for the mutator. */
#pragma once

#include "base/deadline.h"
#include "ir/target.h"

#include <stdint.h>

/*
 * Reads files, and the .ll and .bc files anywhere under folders; `paths` ends with NULL. A named file that
 * cannot be used is an error, and so is finding no seed at all. In a folder such a file is only skipped,
 * since test suites hold invalid IR on purpose. No further file is read once `deadline` has passed.
 */
struct seed_pool *seed_pool_load(const char *const *paths, const struct target *target,
                                 struct deadline deadline, GError **error);
void seed_pool_free(struct seed_pool *pool);
typedef struct seed_pool scoped_seed_pool;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scoped_seed_pool, seed_pool_free)

/* The order depends only on the paths. A file with many functions gives several smaller seeds. */
unsigned seed_pool_count(const struct seed_pool *pool);
/* A module for a recipe's `base` or `donor`, owned by the pool. `number` wraps around. */
GBytes *seed_pool_get(const struct seed_pool *pool, uint64_t number);
/* Why each skipped file was skipped, as lines that begin with its path. The pool owns the array. */
const GPtrArray *seed_pool_skipped(const struct seed_pool *pool);
/* How many files the deadline left unread. Unless that is 0, the pool may be empty. */
unsigned seed_pool_unread_files(const struct seed_pool *pool);
/* NULL, or sentences that say how many of the seeds' functions are optnone. The caller frees them. */
char *seed_pool_optnone_warning(const struct seed_pool *pool);
