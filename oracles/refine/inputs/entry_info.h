/* What the search knows about an entry point before it runs it: all that the code behind it can reach. */
#pragma once

#include "oracles/interp/input.h"
#include "oracles/interp/symbol_map.h"

enum { MAX_ENTRY_SLOTS = 4096 };

struct entry_info {
    const struct symbol_map *symbol_map;
    index_vec entries;   /* the one under test, and then any that may be called before it */
    index_vec exposed;   /* the variables that the caller can name, ascending */
    index_vec settable;  /* those of them whose contents are the caller's to choose */
    index_vec functions; /* that the caller can name */
    index_vec callbacks; /* exported functions that share private state with it */
    index_vec changed;   /* the symbols that differ between the sides */
    VEC(uint64_t) literals;
    VEC(const struct leaf *) loaded; /* the types in which the code reads memory */
    bool calls_outside, remembers, null_is_valid;
    unsigned traits; /* enum world_trait: those that can make a difference */
    uint64_t op_count;
};

/* `extra` is NULL, or further symbols to take in. */
struct entry_info *entry_info_new(struct arena *arena, const struct symbol_map *symbol_map,
                                  const index_vec *entries, const index_vec *extra);
/* For exactly the calls of an input and the symbols that it names. */
struct entry_info *entry_info_of_input(struct arena *arena, const struct symbol_map *symbol_map,
                                       const struct input *input);
enum user_depth {
    ALL_USERS,
    USERS_OF_DATA,       /* a definition of a function is a user, but its own users are not */
    USERS_UP_TO_EXPORTS, /* likewise an exported one */
};
/* Flags each shared symbol that refers, at any distance, to one that is flagged already. Returns `is_user`.
 */
bool *symbol_map_find_users(struct arena *arena, const struct symbol_map *symbol_map, bool *is_user,
                            enum user_depth depth);
/* A variable that no other module can see, and that may hold something from an earlier call. */
bool is_private_state(const struct shared_symbol *shared);

static inline const struct signature *entry_signature(const struct symbol_map *symbol_map, uint32_t entry)
{
    return &symbol_map->entries.items[entry].sides[SIDE_SOURCE]->signature;
}

static inline uint32_t entry_symbol(const struct symbol_map *symbol_map, uint32_t entry, enum side side)
{
    return symbol_map->indexes[side][symbol_map->entries.items[entry].sides[side]->symbol->index];
}

/* Whether the name stands for another function in the output, as an alias may. */
static inline bool is_redirected(const struct symbol_map *symbol_map, uint32_t entry)
{
    return entry_symbol(symbol_map, entry, SIDE_SOURCE) != entry_symbol(symbol_map, entry, SIDE_TARGET);
}

uint32_t signature_slots(const struct signature *signature);
/* An empty input with room for the arguments of any calls. */
struct input *input_new(struct arena *arena, const struct symbol_map *symbol_map);
/* A small copy, from which input_copy can read. */
const struct input *input_pack(struct arena *arena, const struct input *input);
void input_copy(struct input *to, const struct input *from);
/* Gives an object as many cells as it can have without a change to its contents; and so for all of an input.
 */
void input_object_spell_out(struct input_object *object, const struct symbol_map *symbol_map);
void input_spell_out(struct input *input, const struct symbol_map *symbol_map);
/* Adds a call whose arguments are all zero, and returns them. */
struct datum *input_add_call(struct input *input, const struct symbol_map *symbol_map, uint32_t entry);
/* Calls `visit` for the first datum of each argument's scalars, with its leaf, and for each cell, with NULL.
 */
typedef void datum_visitor(void *context, struct datum *datum, const struct leaf *leaf,
                           const struct argument *argument);
void input_visit(struct input *input, const struct symbol_map *symbol_map, datum_visitor *visit,
                 void *context);
