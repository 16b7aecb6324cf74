/* Open addressing with linear probing, at most half full. */
#include "base/map.h"

enum { SMALLEST_CAPACITY = 32, LARGEST_WIPED_CAPACITY = 256 };

void map_reserve(struct map *map, uint32_t count)
{
    if (count <= map->capacity / 2)
        return;
    struct map old = *map;
    map->capacity = MAX(SMALLEST_CAPACITY, 1U << g_bit_storage(count * 2 - 1));
    map->entries = ARENA_NEW(map->arena, struct map_entry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *map_probe(map, old.entries[i].key) = old.entries[i];
}

void map_remove(struct map *map, const void *key)
{
    const struct map_entry *entry = map_find(map, key);
    if (!entry)
        return;
    /* Later entries of the same run move back into the hole, unless that would put them before their home. */
    uint32_t mask = map->capacity - 1, hole = (uint32_t)(entry - map->entries);
    for (uint32_t i = (hole + 1) & mask; map->entries[i].key; i = (i + 1) & mask) {
        if (((i - map_home(map, map->entries[i].key)) & mask) >= ((i - hole) & mask)) {
            map->entries[hole] = map->entries[i];
            hole = i;
        }
    }
    map->entries[hole] = (struct map_entry){0};
    map->count--;
}

void map_clear(struct map *map)
{
    if (map->capacity > LARGEST_WIPED_CAPACITY)
        *map = (struct map){.arena = map->arena};
    else if (map->count)
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}
