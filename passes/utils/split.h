/*
 * Putting new blocks on edges and into blocks. Each function updates the dominators and loops of `cfg`, which
 * may be NULL. No block can go on an edge that leaves an indirectbr or callbr or that enters a pad.
 */
#pragma once

#include "passes/analysis/cfg.h"

/* An edge is critical when its source has other successors and its target other predecessors: code for that
 * edge alone fits in neither block. With `merge_identical`, edges between the same two blocks are one. */
bool edge_is_critical(LLVMBasicBlockRef from, LLVMBasicBlockRef to, bool merge_identical);
bool edge_can_split(LLVMBasicBlockRef from, LLVMBasicBlockRef to);
bool predecessors_can_split(LLVMBasicBlockRef block, block_vec preds);

/* Puts a block on the edge to successor number `index`, or with `merge_identical` on all edges to that block.
 * Returns it, or NULL where that cannot be done. */
LLVMBasicBlockRef split_edge(struct cfg *cfg, LLVMBasicBlockRef from, unsigned index, bool merge_identical);
/* Splits every critical edge that can be split, in time linear in the function, and returns the count. */
unsigned split_critical_edges(struct arena *arena, struct cfg *cfg, LLVMValueRef function,
                              bool merge_identical);
/* Leads all edges from the distinct blocks `preds` to `block` through one new block, named with `suffix`, and
 * returns it, or NULL where that cannot be done. Keeps LCSSA form. Of a loop's header, `preds` are all inside
 * or all outside.
 */
LLVMBasicBlockRef split_predecessors(struct arena *arena, struct cfg *cfg, LLVMBasicBlockRef block,
                                     block_vec preds, const char *suffix);
/* Moves `first`, which is no phi or pad, and all after it to a new block, to which the old one then jumps. */
LLVMBasicBlockRef split_block(struct cfg *cfg, LLVMValueRef first, const char *name);
