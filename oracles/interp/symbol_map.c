#include "oracles/interp/symbol_map.h"

#include "base/random.h"

const void *name_key(const char *name)
{
    return GSIZE_TO_POINTER(hash_bytes(0, name, strlen(name)) | 1);
}

static void pair_symbols(struct arena *arena, struct symbol_map *symbol_map)
{
    struct map by_name = {.arena = arena};
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++) {
        const struct program *program = symbol_map->programs[side];
        symbol_map->indexes[side] = ARENA_NEW(arena, uint32_t, program->symbols.count);
        VEC_FOR_EACH(each, &program->symbols) {
            const struct symbol *symbol = *each;
            uint32_t index = symbol_map->symbols.count;
            if (side == SIDE_TARGET && program == symbol_map->programs[SIDE_SOURCE])
                index = symbol->index;
            else if (*symbol->name && side == SIDE_TARGET)
                index = (uint32_t)map_get_number(&by_name, name_key(symbol->name), index);
            else if (*symbol->name)
                map_put_number(&by_name, name_key(symbol->name), index);
            if (index == symbol_map->symbols.count ||
                symbol_map->symbols.items[index].sides[SIDE_SOURCE]->kind != symbol->kind) {
                index = symbol_map->symbols.count;
                VEC_PUSH(arena, &symbol_map->symbols, (struct shared_symbol){0});
            }
            symbol_map->symbols.items[index].sides[side] = symbol;
            symbol_map->indexes[side][symbol->index] = index;
        }
    }
}

uint64_t symbol_contents_hash(const struct symbol *symbol)
{
    uint64_t hash = symbol->kind == SYMBOL_FUNCTION ? symbol->function->hash : symbol->hash;
    return hash_add(hash, symbol->size_bytes * 4 + symbol->is_constant * 2 + symbol->is_defined);
}

static void classify(struct shared_symbol *shared)
{
    const struct symbol *source = shared->sides[SIDE_SOURCE], *target = shared->sides[SIDE_TARGET],
                        *either = shared_either(shared);
    bool is_on_both = source && target,
         is_alike = is_on_both ? source->size_bytes == target->size_bytes : !either->is_defined;
    bool may_merge = either->is_unnamed_addr && either->is_defined && may_be_constant(either);
    shared->alignment = MAX(either->alignment, target ? target->alignment : 1);
    shared->is_fixed = is_alike && !may_merge && *either->name;
    shared->is_visible = is_alike && either->is_visible && !either->unmodelled &&
                         (!is_on_both || (target->is_visible && !target->unmodelled));
    shared->is_changed = either->kind != SYMBOL_LABEL &&
                         (!is_on_both || symbol_contents_hash(source) != symbol_contents_hash(target));
}

/* Spread out, each symbol is aligned no better than it must be. */
static void place_symbols(struct symbol_map *symbol_map)
{
    enum { GAP_BYTES = 64 };
    uint64_t spread = 0, packed = 0;
    VEC_FOR_EACH(shared, &symbol_map->symbols) {
        classify(shared);
        if (!shared->is_fixed)
            continue;
        uint64_t size_bytes = MAX(shared_either(shared)->size_bytes, 1);
        shared->offsets[0] = align_up(spread + GAP_BYTES, shared->alignment) | shared->alignment;
        shared->offsets[1] = align_up(packed, shared->alignment);
        spread = shared->offsets[0] + size_bytes;
        packed = shared->offsets[1] + size_bytes;
    }
    symbol_map->fixed_bytes = spread;
}

static void pair_entries(struct arena *arena, struct symbol_map *symbol_map)
{
    struct map by_name = {.arena = arena};
    VEC_FOR_EACH(entry, &symbol_map->programs[SIDE_TARGET]->entries)
        map_put(&by_name, name_key(entry->name), (void *)entry->function);
    VEC_FOR_EACH(entry, &symbol_map->programs[SIDE_SOURCE]->entries) {
        const struct function *target = map_get(&by_name, name_key(entry->name));
        const struct signature *signature = &entry->function->signature;
        if (target && target->signature.type_hash == signature->type_hash &&
            target->signature.pointer_hash == signature->pointer_hash)
            VEC_PUSH(arena, &symbol_map->entries,
                     (struct shared_entry){.name = entry->name, .sides = {entry->function, target}});
        else if (target)
            VEC_PUSH(arena, &symbol_map->retyped_entries, entry->name);
    }
}

struct symbol_map *symbol_map_new(struct arena *arena, const struct program *source,
                                  const struct program *target)
{
    struct symbol_map *symbol_map = ARENA_NEW(arena, struct symbol_map, 1);
    *symbol_map =
        (struct symbol_map){.programs = {source, target},
                            .runs_destructors = source->destructors.count || target->destructors.count,
                            .address_width = MIN(source->address_width, target->address_width)};
    pair_symbols(arena, symbol_map);
    place_symbols(symbol_map);
    pair_entries(arena, symbol_map);
    VEC_FOR_EACH(function, &source->functions)
        VEC_FOR_EACH(symbol, &(*function)->references)
            symbol_map->symbols.items[symbol_map->indexes[SIDE_SOURCE][(*symbol)->index]].is_referenced =
                true;
    return symbol_map;
}

struct symbol_map *symbol_map_mirror(struct arena *arena, const struct symbol_map *symbol_map)
{
    struct symbol_map *mirror = arena_copy(arena, symbol_map, sizeof *symbol_map);
    mirror->programs[SIDE_TARGET] = symbol_map->programs[SIDE_SOURCE];
    mirror->indexes[SIDE_TARGET] = symbol_map->indexes[SIDE_SOURCE];
    mirror->symbols = (__typeof__(mirror->symbols)){0};
    mirror->entries = (__typeof__(mirror->entries)){0};
    VEC_FOR_EACH(shared, &symbol_map->symbols) {
        VEC_PUSH(arena, &mirror->symbols, *shared);
        VEC_LAST(&mirror->symbols).sides[SIDE_TARGET] = shared_either(shared);
    }
    VEC_FOR_EACH(entry, &symbol_map->entries) {
        VEC_PUSH(arena, &mirror->entries, *entry);
        VEC_LAST(&mirror->entries).sides[SIDE_TARGET] = entry->sides[SIDE_SOURCE];
    }
    return mirror;
}

bool structors_are_alike(const struct symbol_map *symbol_map, const structor_vec *source,
                         const structor_vec *target)
{
    bool are_alike = source->count == target->count;
    for (uint32_t i = 0; are_alike && i < source->count; i++)
        are_alike = source->items[i].priority == target->items[i].priority &&
                    symbol_map_find(symbol_map, SIDE_SOURCE, source->items[i].function->symbol) ==
                        symbol_map_find(symbol_map, SIDE_TARGET, target->items[i].function->symbol);
    return are_alike;
}

static void reach(struct arena *arena, const struct symbol_map *symbol_map, uint32_t index,
                  index_vec *reached)
{
    if (!symbol_map->symbols.items[index].is_reached)
        VEC_PUSH(arena, reached, index);
    symbol_map->symbols.items[index].is_reached = true;
}

void symbol_map_reach(struct arena *arena, const struct symbol_map *symbol_map, uint32_t index,
                      index_vec *reached)
{
    uint32_t next = reached->count;
    for (reach(arena, symbol_map, index, reached); next < reached->count; next++)
        for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++) {
            const struct symbol *symbol = symbol_map->symbols.items[reached->items[next]].sides[side];
            for (uint32_t i = 0; symbol && symbol->function && i < symbol->function->references.count; i++)
                reach(arena, symbol_map,
                      symbol_map->indexes[side][symbol->function->references.items[i]->index], reached);
        }
}
