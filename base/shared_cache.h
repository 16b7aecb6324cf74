/* A cache of byte strings that forked processes share, so that it outlives a worker. When full, it takes no
 * more. */
#pragma once

#include <glib.h>

struct shared_cache *shared_cache_new(void);
void shared_cache_free(struct shared_cache *cache);
/* NULL, or bytes that must not outlive the cache. The caller unrefs them. */
GBytes *shared_cache_get(const struct shared_cache *cache, const char *key);
void shared_cache_put(struct shared_cache *cache, const char *key, GBytes *value);
