/* An entry is written in full before one store publishes it, so a writer may die at any point. */
#include "base/shared_cache.h"

#include "base/shared_memory.h"

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

enum { BUCKETS = 1 << 12, STORAGE_BYTES = 16 << 20 };

struct entry {
    const struct entry *next;
    size_t value_bytes;
    _Alignas(16) char data[]; /* the value, and then the key */
};

struct shared_cache {
    _Atomic(const struct entry *) buckets[BUCKETS];
    atomic_size_t used_bytes;
    _Alignas(16) char storage[STORAGE_BYTES];
};

struct shared_cache *shared_cache_new(void)
{
    return shared_memory_new(sizeof(struct shared_cache));
}

void shared_cache_free(struct shared_cache *cache)
{
    shared_memory_free(cache, sizeof *cache);
}

GBytes *shared_cache_get(const struct shared_cache *cache, const char *key)
{
    for (const struct entry *entry = cache->buckets[g_str_hash(key) % BUCKETS]; entry; entry = entry->next)
        if (g_str_equal(entry->data + entry->value_bytes, key))
            return g_bytes_new_static(entry->data, entry->value_bytes);
    return NULL;
}

void shared_cache_put(struct shared_cache *cache, const char *key, GBytes *value)
{
    size_t value_bytes = g_bytes_get_size(value),
           size_bytes = (sizeof(struct entry) + value_bytes + strlen(key) + 16) / 16 * 16,
           start = atomic_fetch_add(&cache->used_bytes, size_bytes);
    if (start + size_bytes > STORAGE_BYTES)
        return;
    struct entry *entry = (struct entry *)(cache->storage + start);
    *entry = (struct entry){.value_bytes = value_bytes};
    memcpy(mempcpy(entry->data, g_bytes_get_data(value, NULL), value_bytes), key, strlen(key) + 1);
    while (!atomic_compare_exchange_weak(&cache->buckets[g_str_hash(key) % BUCKETS], &entry->next, entry))
        continue;
}
