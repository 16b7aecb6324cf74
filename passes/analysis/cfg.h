/*
 * The control-flow graph of a function. Each block that the entry reaches has a node, on which dominators.h
 * and loops.h record what they find; a block without a node is unreachable. Edges are not copied: they are
 * read from the IR, so they are never stale.
 */
#pragma once

#include "base/map.h"
#include "ir/walk.h"

/* Visits the source of each edge into `block`, reachable or not, so a switch may come up several times. The
 * order is that of the block's use list. The body must not change those edges. */
#define FOR_EACH_PRED(pred, block)                                                         \
    for (LLVMBasicBlockRef pred,                                                           \
         pred##_cursor = (LLVMBasicBlockRef)LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); \
         (pred = next_pred_(&pred##_cursor));)
/* Visits the target of each edge out of `block`. */
#define FOR_EACH_SUCC(succ, block)                                                               \
    for (LLVMBasicBlockRef succ, succ##_from = (block); succ##_from; succ##_from = NULL)         \
        for (unsigned succ##_index = 0, succ##_count = block_successor_count(succ##_from);       \
             succ##_index < succ##_count && (succ = block_successor(succ##_from, succ##_index)); \
             succ##_index++)

/* A `for` declares one type only, so the cursor, a use, travels as a block handle. */
static inline LLVMBasicBlockRef next_pred_(LLVMBasicBlockRef *cursor)
{
    for (LLVMUseRef use = (LLVMUseRef)*cursor; use; use = LLVMGetNextUse(use)) {
        LLVMValueRef terminator = LLVMIsAInstruction(LLVMGetUser(use));
        if (terminator) {
            *cursor = (LLVMBasicBlockRef)LLVMGetNextUse(use);
            return inst_block(terminator);
        }
    }
    return NULL;
}

/* The source of the only edge into `block`, or NULL. */
LLVMBasicBlockRef block_single_pred(LLVMBasicBlockRef block);
/* The source of all edges into `block`, or NULL. */
LLVMBasicBlockRef block_unique_pred(LLVMBasicBlockRef block);
/* The target of an unconditional branch that ends `block`, or NULL. */
LLVMBasicBlockRef block_jump_target(LLVMBasicBlockRef block);
bool block_has_preds(LLVMBasicBlockRef block);
/* Each predecessor once. */
block_vec block_distinct_preds(struct arena *arena, LLVMBasicBlockRef block);
/* Whether a `blockaddress` of it is in use. */
bool block_has_address_taken(LLVMBasicBlockRef block);
bool block_is_entry(LLVMBasicBlockRef block);
/* The block in which a use takes place: for a phi, the incoming block. The user is an instruction. */
LLVMBasicBlockRef use_block(LLVMUseRef use);

/* The numbers from `first` up to, but without, `end`. */
struct block_span {
    uint32_t first, end;
};

static inline bool span_has(struct block_span span, uint32_t number)
{
    return number >= span.first && number < span.end;
}

struct node {
    LLVMBasicBlockRef block;
    bool is_added;   /* by an edit since the graph was built; it is in no order and has no numbers */
    uint32_t number; /* its place in the reverse post-order */

    uint32_t discovery;      /* its place in the depth-first search */
    struct node *discoverer; /* its parent in that search */

    struct node *dominator;       /* the immediate one; NULL for the entry */
    struct node *shortcut;        /* a dominator further up, for climbing in logarithmic time */
    struct node *child, *sibling; /* the dominator tree as first computed; edits do not update these */
    uint32_t depth;               /* in that tree */
    struct block_span dominated;  /* its subtree, numbered in preorder */

    struct loop *loop; /* the innermost one, or NULL */
};

typedef VEC(struct node *) node_vec;
typedef VEC(struct loop *) loop_vec;

struct cfg {
    struct arena *arena;
    struct map nodes;
    node_vec order;       /* reverse post-order: a block comes after all that dominate it */
    loop_vec loops;       /* each loop before the loops around it */
    bool has_unreachable; /* as built */
    bool has_dominators, has_loops;
};

/* `function` must have a body. The graph lives in `arena`. */
struct cfg *cfg_build(struct arena *arena, LLVMValueRef function);
/* A node for a new, reachable block. The caller places it among the dominators and loops. */
struct node *cfg_add_node(struct cfg *cfg, LLVMBasicBlockRef block);

/* NULL for an unreachable block. */
static inline struct node *cfg_node(const struct cfg *cfg, LLVMBasicBlockRef block)
{
    return map_get(&cfg->nodes, block);
}

static inline bool block_is_reachable(const struct cfg *cfg, LLVMBasicBlockRef block)
{
    return map_has(&cfg->nodes, block);
}
