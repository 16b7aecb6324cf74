/*
 * What two programs have in common: their entry points, and the symbols that must lie at the same address in
 * both. Any other symbol is movable: the compiler may put it where it likes, or merge it with another.
 */
#pragma once

#include "oracles/interp/code.h"

enum side { SIDE_SOURCE, SIDE_TARGET };

/* A name and what each side has under it, which may be nothing. */
struct shared_symbol {
    const struct symbol *sides[2];
    uint64_t offsets[2]; /* within the region of fixed symbols: spread out, and packed */
    uint64_t alignment;
    bool is_fixed, is_changed;
    bool is_visible;    /* the caller can name it on both sides */
    bool is_referenced; /* by the source */
    bool is_reached;
};

struct shared_entry {
    const char *name;
    const struct function *sides[2];
};

typedef VEC(uint32_t) index_vec;

struct symbol_map {
    const struct program *programs[2];
    VEC(struct shared_symbol) symbols;
    uint32_t *indexes[2]; /* from the index of a symbol to that of its shared symbol */
    VEC(struct shared_entry) entries;
    VEC(const char *) retyped_entries; /* the names of those that both sides define, with different types */
    bool runs_destructors;             /* some runs end by unloading the module */
    uint32_t address_width;
    uint64_t fixed_bytes;
};

/* The entries are those that both sides define with one type. */
struct symbol_map *symbol_map_new(struct arena *arena, const struct program *source,
                                  const struct program *target);
/* The same symbols, addresses and entries, with the source on both sides. */
struct symbol_map *symbol_map_mirror(struct arena *arena, const struct symbol_map *symbol_map);
/* Adds to `reached` a shared symbol and all that it refers to on either side, at any distance. It marks them
 * `is_reached`, which the caller clears. */
void symbol_map_reach(struct arena *arena, const struct symbol_map *symbol_map, uint32_t index,
                      index_vec *reached);

/* Whether the two lists, the source's and the target's, name the same functions with the same priorities. */
bool structors_are_alike(const struct symbol_map *symbol_map, const structor_vec *source,
                         const structor_vec *target);

/* A hash of the name, as a pointer for use as a map key. A collision only makes two names count as one
 * symbol. */
const void *name_key(const char *name);
/* Equal for symbols that behave alike. */
uint64_t symbol_contents_hash(const struct symbol *symbol);

static inline const struct shared_symbol *symbol_map_find(const struct symbol_map *symbol_map, enum side side,
                                                          const struct symbol *symbol)
{
    return &symbol_map->symbols.items[symbol_map->indexes[side][symbol->index]];
}

static inline const struct symbol *shared_either(const struct shared_symbol *shared)
{
    return shared->sides[SIDE_SOURCE] ? shared->sides[SIDE_SOURCE] : shared->sides[SIDE_TARGET];
}

static inline uint64_t align_up(uint64_t value, uint64_t alignment)
{
    return (value + alignment - 1) & -alignment;
}
