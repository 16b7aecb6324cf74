/*
 * Natural loops. An edge into a block that dominates its source is a back edge, and that block is a header.
 * Its loop is every block that reaches a back edge without passing the header. Loops nest; a cycle with
 * several entries is not one. `cfg->loops` lists them, inner ones first.
 */
#pragma once

#include "passes/analysis/cfg.h"

struct loop {
    LLVMBasicBlockRef header;
    struct loop *parent;
    uint32_t depth;           /* 1 for an outermost loop */
    node_vec nodes;           /* with those of inner loops: in reverse post-order, then the added ones */
    struct block_span nested; /* itself and its inner loops, numbered in preorder */
    struct loop *outer;       /* some loop around it, while loops are being found */
};

/* Needs dominators. */
void loops_compute(struct cfg *cfg);
/* Puts a new node into `loop`, which may be NULL, and the loops around it. */
void loops_add_node(struct cfg *cfg, struct loop *loop, struct node *node);

/* The innermost loop of `block`, or NULL. */
static inline struct loop *block_loop(const struct cfg *cfg, LLVMBasicBlockRef block)
{
    const struct node *node = cfg_node(cfg, block);
    return node ? node->loop : NULL;
}

/* Whether `inner` is `outer` or lies within it. NULL stands for the whole function. */
static inline bool loop_encloses(const struct loop *outer, const struct loop *inner)
{
    return !outer || (inner && span_has(outer->nested, inner->nested.first));
}

static inline bool loop_contains(const struct cfg *cfg, const struct loop *loop, LLVMBasicBlockRef block)
{
    return loop_encloses(loop, block_loop(cfg, block));
}

/* Whether `value` is defined outside the loop. */
static inline bool loop_is_invariant(const struct cfg *cfg, const struct loop *loop, LLVMValueRef value)
{
    return !LLVMIsAInstruction(value) || !loop_contains(cfg, loop, inst_block(value));
}

/* The only block outside that enters the loop, if it ends in an unconditional branch; else NULL. */
LLVMBasicBlockRef loop_preheader(const struct cfg *cfg, const struct loop *loop);
/* The source of the only back edge, or NULL. */
LLVMBasicBlockRef loop_latch(const struct cfg *cfg, const struct loop *loop);
/* Each block outside the loop that it branches to, once. */
block_vec loop_exits(const struct cfg *cfg, const struct loop *loop);
/* Whether `block` has an edge that leaves the loop. */
bool loop_is_left_from(const struct cfg *cfg, const struct loop *loop, LLVMBasicBlockRef block);
/* Whether all edges into `exit` come from the loop. */
bool loop_owns_exit(const struct cfg *cfg, const struct loop *loop, LLVMBasicBlockRef exit);
