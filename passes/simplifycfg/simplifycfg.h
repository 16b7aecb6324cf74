/* The rules of pf-simplifycfg. Each looks at the end of one block, and returns whether it changed anything.
 */
#pragma once

#include "passes/support/framework.h"

struct simplifier {
    LLVMTargetDataRef layout;
    struct arena *scratch; /* emptied after each block */
    struct cfg *cfg;       /* as at the start of the round; the node of a deleted block has no block */
    unsigned threads_left;
    bool has_dead_ends;  /* some block was seen to end in `unreachable` */
    bool values_changed; /* in this round */
};

/* Every rule that deletes a block must say so. */
static inline void forget_block(const struct simplifier *simplifier, LLVMBasicBlockRef block)
{
    cfg_node(simplifier->cfg, block)->block = NULL;
}

/* NULL unless `block` ends in a conditional branch with two different targets. */
static inline LLVMValueRef two_way_branch(LLVMBasicBlockRef block)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
    bool is_two_way = inst_opcode(branch) == LLVMBr && LLVMIsConditional(branch) &&
                      LLVMGetSuccessor(branch, 0) != LLVMGetSuccessor(branch, 1);
    return is_two_way ? branch : NULL;
}

/* undefined.c */
bool cut_at_undefined_behaviour(LLVMBasicBlockRef block);
bool drop_edges_to_unreachable(LLVMBasicBlockRef block);

/* selects.c */
bool fold_diamond(const struct simplifier *simplifier, LLVMBasicBlockRef block);
bool fold_chained_branch(const struct simplifier *simplifier, LLVMBasicBlockRef block);

/* conditions.c */
bool fold_repeated_condition(LLVMBasicBlockRef block);
bool thread_constant_edges(struct simplifier *simplifier, LLVMBasicBlockRef block);

/* common.c */
bool hoist_common_code(LLVMBasicBlockRef block);
bool merge_returns(struct arena *arena, LLVMValueRef function);
