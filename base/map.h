/*
 * A hash table from non-null pointers to words, in an arena. It cannot be iterated, so that the order of
 * addresses never reaches an output. Initialise it as `struct map map = {.arena = arena};`.
 */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

struct map_entry {
    const void *key;
    union {
        void *pointer;
        uint64_t number;
    };
};

struct map {
    struct arena *arena;
    struct map_entry *entries;
    uint32_t count, capacity; /* the capacity is 0 or a power of two */
};

static inline uint32_t map_home(const struct map *map, const void *key)
{
    return (uint32_t)(((uintptr_t)key * 0x9e3779b97f4a7c15) >> 32) & (map->capacity - 1);
}

/* The entry of `key`, or NULL. It is valid until the map next changes. */
static inline struct map_entry *map_find(const struct map *map, const void *key)
{
    if (!map->count)
        return NULL;
    for (uint32_t i = map_home(map, key); map->entries[i].key; i = (i + 1) & (map->capacity - 1))
        if (map->entries[i].key == key)
            return &map->entries[i];
    return NULL;
}

void map_reserve(struct map *map, uint32_t count);

/* The entry of `key`, or the empty one that it would take. */
static inline struct map_entry *map_probe(const struct map *map, const void *key)
{
    uint32_t i = map_home(map, key);
    while (map->entries[i].key && map->entries[i].key != key)
        i = (i + 1) & (map->capacity - 1);
    return &map->entries[i];
}

/* The entry of `key`, which is added with the value 0 if it is missing. */
static inline struct map_entry *map_insert(struct map *map, const void *key)
{
    if (map->count >= map->capacity / 2)
        map_reserve(map, map->count + 1);
    struct map_entry *entry = map_probe(map, key);
    map->count += !entry->key;
    entry->key = key;
    return entry;
}

void map_remove(struct map *map, const void *key);
/* Takes constant time, however large the map once was. */
void map_clear(struct map *map);

static inline bool map_has(const struct map *map, const void *key)
{
    return map_find(map, key) != NULL;
}

static inline void *map_get(const struct map *map, const void *key)
{
    const struct map_entry *entry = map_find(map, key);
    return entry ? entry->pointer : NULL;
}

static inline uint64_t map_get_number(const struct map *map, const void *key, uint64_t if_missing)
{
    const struct map_entry *entry = map_find(map, key);
    return entry ? entry->number : if_missing;
}

static inline void map_put(struct map *map, const void *key, void *pointer)
{
    map_insert(map, key)->pointer = pointer;
}

static inline void map_put_number(struct map *map, const void *key, uint64_t number)
{
    map_insert(map, key)->number = number;
}

/* For a map used as a set: whether `key` was new. */
static inline bool map_add(struct map *map, const void *key)
{
    uint32_t before = map->count;
    map_insert(map, key);
    return map->count != before;
}
