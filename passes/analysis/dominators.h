/*
 * Block A dominates block B when every path from the entry to B passes through A. Every block dominates
 * itself, and, as for LLVM's verifier, an unreachable block is dominated by all. Queries take constant time.
 */
#pragma once

#include "passes/analysis/cfg.h"

void dominators_compute(struct cfg *cfg);

bool node_dominates(const struct node *a, const struct node *b);
/* The lowest node that dominates both, in logarithmic time. Where one is NULL, it is the other. */
struct node *node_common_dominator(struct node *a, struct node *b);
/* The highest dominator of `node` that passes `test`, which must hold from `node` up to it and no further. */
struct node *node_climb(struct node *node, bool (*test)(const void *context, const struct node *node),
                        const void *context);

bool block_dominates(const struct cfg *cfg, LLVMBasicBlockRef a, LLVMBasicBlockRef b);
/* NULL for the entry and for an unreachable block. */
LLVMBasicBlockRef block_dominator(const struct cfg *cfg, LLVMBasicBlockRef block);
/* NULL and unreachable blocks are ignored; with no other, the result is NULL. */
LLVMBasicBlockRef block_common_dominator(const struct cfg *cfg, LLVMBasicBlockRef a, LLVMBasicBlockRef b);
/* Whether an instruction placed just before `position` could use `value`, which may be any value. */
bool value_is_available_at(const struct cfg *cfg, LLVMValueRef value, LLVMValueRef position);

/* Updates the tree for `added`, a new block that took over some edges into `target` and jumps there. */
void dominators_add_before(struct cfg *cfg, struct node *added, struct node *target);
/* Updates the tree for `tail`, a new block that took over the end of `head`. Takes linear time. */
void dominators_add_tail(struct cfg *cfg, struct node *head, struct node *tail);
