/* The mutations, and what they share. Each returns whether it changed the module. */
#pragma once

#include "base/map.h"
#include "generators/builder/builder.h"

/* The instruction that a mutation starts from. */
struct site {
    struct builder *b;
    GBytes *donor; /* may be NULL */
    LLVMValueRef inst, function;
    struct map dominators; /* from each reachable block to its immediate dominator; filled on demand */
};

/* mutator.c */

bool is_coroutine_step(LLVMValueRef inst);

/* insertion_point.c */

bool is_reachable(struct site *site, LLVMBasicBlockRef block);
/* NULL for the entry and for unreachable blocks. */
LLVMBasicBlockRef dominator_of(struct site *site, LLVMBasicBlockRef block);
bool dominates_at_site(struct site *site, LLVMBasicBlockRef a, LLVMBasicBlockRef b);
/* The first place from `inst` on in front of which code may go; NULL where its block has none. */
LLVMValueRef insertion_point(LLVMValueRef inst);
/* Gives the builder the values that dominate `position`, and has it write in front of that. */
void open_scope(struct site *site, LLVMValueRef position);
/* The builder's record of `ref`, which becomes available if it was not. NULL for an unknown type. */
struct value *value_in_scope(struct builder *b, LLVMValueRef ref);
/* Lets the builder write any code, with branches too, in front of `position`, until close_gap. */
struct gap {
    LLVMBasicBlockRef head, tail;
    value_set older;
};
struct gap open_gap(struct site *site, LLVMValueRef position);
/* Has later instructions use the new results, and makes the others observable. */
void close_gap(struct site *site, struct gap gap);

/* uses.c */

bool change_operand(struct site *site);
bool insert_code(struct site *site);
bool delete_instruction(struct site *site);
bool move_instruction(struct site *site);

/* retype.c */

bool change_type(struct site *site);

/* edges.c */

bool add_edge(struct site *site);
bool redirect_edge(struct site *site);
bool remove_edge(struct site *site);
bool split_edge_at_site(struct site *site);

/* observed_facts.c */

bool add_facts(struct site *site);

/* splice.c */

bool splice_instructions(struct site *site);
bool splice_function(struct site *site);
