/*
 * Removing and merging blocks. Each function checks for itself that the edit is possible, and returns whether
 * it made it. None updates a `struct cfg`. A block whose address is taken is never deleted.
 */
#pragma once

#include "passes/analysis/cfg.h"

/* Replaces each phi of `block` that has only one value, and simplifies its users (see simplify.h). */
bool collapse_phis(struct arena *arena, LLVMBasicBlockRef block);
/* Tells the phis of `block` that one edge from `pred` is gone, and collapses them. */
void remove_predecessor(struct arena *arena, LLVMBasicBlockRef block, LLVMBasicBlockRef pred);
/* Replaces each phi that has the same entries as an earlier one. */
bool merge_duplicate_phis(struct arena *arena, LLVMBasicBlockRef block);

/* Appends `block` to its only predecessor, which must jump to it, and deletes it. */
bool merge_into_predecessor(LLVMBasicBlockRef block);
/* Deletes a block that holds only phis and a jump, sending its predecessors straight to the target. */
bool remove_forwarding_block(LLVMBasicBlockRef block);
/* Deletes a block that only unreachable blocks lead to. If any still does, or its address is taken, it stays
 * and holds only `unreachable`; the caller must then remove the edges that unwind to it. */
bool remove_dead_block(LLVMBasicBlockRef block);
/* Returns how many blocks it deleted or emptied. Phis that are left with a single value stay. */
unsigned remove_unreachable_blocks(struct arena *arena, LLVMValueRef function);
/* The same, for a caller that has just built the graph. */
unsigned remove_blocks_outside(const struct cfg *cfg, LLVMValueRef function);

/* The steps of sending an edge from `pred` past `block`, straight to its successor `target`. */

/* Whether the phis of `block` are used only in it and on the edges out of it. */
bool phis_feed_only_successors(LLVMBasicBlockRef block);
/* Whether they have too many entries to be searched once for each edge. */
bool block_has_large_phis(LLVMBasicBlockRef block);
bool block_can_be_bypassed(LLVMBasicBlockRef block, LLVMBasicBlockRef pred, LLVMBasicBlockRef target);
/* Gives the phis of `target` their entries for one such edge. */
void phis_add_bypass(LLVMBasicBlockRef block, LLVMBasicBlockRef pred, LLVMBasicBlockRef target);
