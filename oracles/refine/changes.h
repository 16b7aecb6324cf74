/*
 * The changed functions of a module, and what the runs have shown of each. A function counts as compared when
 * a run that was compared has entered it, no difference was set aside in a run that entered it, and nothing
 * that is not modelled lies on one path with a changed block.
 */
#pragma once

#include "oracles/refine/compare_runs.h"
#include "oracles/refine/compared_code.h"

/* A function is changed if the output defines it and it is new, differs, or uses a variable or a declaration
 * that differs. */
struct changes *changes_of_modules(struct arena *arena, const struct symbol_map *symbol_map);
/* Each entry of the symbol map is one changed function, as @tgt is of @src. */
struct changes *changes_of_entries(struct arena *arena, const struct symbol_map *symbol_map);
/* Forgets the functions to which no entry leads. */
void changes_keep_reachable(struct changes *changes);

/* Takes note of the pair's latest runs. A violation counts as compared. */
void changes_note_run(struct changes *changes, const struct run_pair *pair, enum run_outcome outcome);
/* Gives a reason to those changed functions that the entry reaches and that have none yet. */
void changes_note_searched(struct changes *changes, const struct entry_info *entry_info, const char *reason);
/* Whether a compared run has gone through the block, which has the program's number. */
bool changes_block_is_compared(const struct changes *changes, enum side side, uint32_t block);
/* The same for a block of a changed function, and false for any other. */
bool changes_block_is_lacking(const struct changes *changes, enum side side, const struct function *function,
                              uint32_t block);
/* Of both sides, changed or not. */
uint32_t changes_count_compared_blocks(const struct changes *changes);
/* For each shared symbol, whether it is a function with a changed block that has not been compared. */
bool *changes_find_incomplete(const struct changes *changes, struct arena *arena);
/* For each shared symbol, whether it is a changed function that no run has entered. */
bool *changes_find_unentered(const struct changes *changes);

struct shortfall {
    const char *reason; /* NULL if all was compared, or else the gravest reason */
    bool is_hidden;     /* something that is not modelled may hide a fault; otherwise runs are just lacking */
};
/* `unsearched` is the reason for a function that an entry leads to, but that was not searched. `left_out` is
 * NULL, or lists functions that count as changed and not compared, whatever the runs have shown. */
struct shortfall changes_summarize(const struct changes *changes, const char *unsearched,
                                   const struct compared_code *left_out, struct compared_code *code);
