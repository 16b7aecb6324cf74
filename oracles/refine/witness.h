/* An input as the words that `passfuzz run` takes, and as a sentence for people. docs/oracle.md has the
 * grammar. */
#pragma once

#include "base/error.h"
#include "oracles/interp/machine.h"
#include "oracles/refine/inputs/entry_info.h"

/* Ends with NULL; free it with g_strfreev. */
char **witness_spell(const struct symbol_map *symbol_map, const struct input *input, bool with_world);
/* "@advance(ptr to a 4-byte object A, i64 100), where A holds ...". g_free it. */
char *witness_describe(struct machine *m, const struct symbol_map *symbol_map, const struct input *input);

struct witness {
    struct input *input;
    bool has_world;
    bool is_lenient; /* skip what does not fit the module, and take missing arguments for zeros */
};

/* witness_parse.c */
bool witness_parse(struct witness *witness, const struct symbol_map *symbol_map, const char *const *words,
                   GError **error);
/* The value of `--vscale` among the words, or 0. The module must be lowered at it before they are parsed. */
uint32_t witness_vscale(const char *const *words);
bool witness_parse_vscale(const char *text, uint32_t *vscale, GError **error);

extern const char *const world_trait_names[WORLD_TRAIT_COUNT], *const policy_names[POLICY_COUNT];
