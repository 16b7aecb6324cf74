/* Branches whose outcome follows from the way by which control came to them. */
#include "passes/simplifycfg/simplifycfg.h"
#include "passes/utils/blocks.h"
#include "passes/utils/terminators.h"

enum { MAX_BLOCKS_BACK = 4 };

/* NULL unless `block` ends in a conditional branch or a switch. */
static LLVMValueRef tested_value(LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    return two_way_branch(block) || inst_opcode(terminator) == LLVMSwitch ? operand(terminator, 0) : NULL;
}

/* What `from` found its tested value to be, when it took its only edge to `to`; NULL for a default. */
static LLVMValueRef value_on_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(from);
    unsigned index = 0;
    while (LLVMGetSuccessor(terminator, index) != to)
        index++;
    if (inst_opcode(terminator) == LLVMBr)
        return LLVMConstInt(LLVMTypeOf(operand(terminator, 0)), index == 0, false);
    return index > 0 ? LLVMGetSwitchCaseValue(terminator, index) : NULL;
}

/* Branching on undef is undefined, so a value that was tested once has been fixed ever since. */
bool fold_repeated_condition(LLVMBasicBlockRef block)
{
    LLVMValueRef tested = tested_value(block);
    LLVMBasicBlockRef to = block, from;
    for (int steps = 0; tested && steps < MAX_BLOCKS_BACK && (from = block_single_pred(to));
         steps++, to = from) {
        LLVMValueRef known = tested_value(from) == tested ? value_on_edge(from, to) : NULL;
        if (known) {
            terminator_keep_only(block, terminator_target_for(LLVMGetBasicBlockTerminator(block), known));
            STAT("pf-simplifycfg", "repeated conditions folded");
            return true;
        }
    }
    return false;
}

/* Going round the header of a loop would give the loop a second entry. */
static bool is_entered_from_below(const struct cfg *cfg, LLVMBasicBlockRef block)
{
    FOR_EACH_PRED(pred, block)
        if (cfg_node(cfg, pred)->number >= cfg_node(cfg, block)->number)
            return true;
    return false;
}

static bool thread_edges_from(LLVMBasicBlockRef pred, LLVMValueRef phi)
{
    LLVMBasicBlockRef block = inst_block(phi);
    LLVMValueRef known = LLVMIsAConstantInt(phi_value_for(phi, pred));
    LLVMBasicBlockRef target =
        known ? terminator_target_for(LLVMGetBasicBlockTerminator(block), known) : NULL;
    if (!target || !block_can_be_bypassed(block, pred, target))
        return false;
    for (unsigned i = 0, count = block_successor_count(pred); i < count; i++) {
        if (block_successor(pred, i) == block) {
            phis_add_bypass(block, pred, target);
            LLVMSetSuccessor(LLVMGetBasicBlockTerminator(pred), i, target);
            phis_remove_edge(pred, block);
        }
    }
    STAT("pf-simplifycfg", "edges threaded");
    return true;
}

/* A block that only tests a phi can be skipped by the edges that bring a constant. */
bool thread_constant_edges(struct simplifier *simplifier, LLVMBasicBlockRef block)
{
    LLVMValueRef phi = LLVMIsAPHINode(tested_value(block));
    if (!phi || inst_block(phi) != block ||
        block_first_non_phi(block) != LLVMGetBasicBlockTerminator(block) || block_has_large_phis(block) ||
        !phis_feed_only_successors(block) || is_entered_from_below(simplifier->cfg, block))
        return false;
    bool changed = false;
    block_vec preds = block_distinct_preds(simplifier->scratch, block);
    VEC_FOR_EACH(pred, &preds) {
        if (simplifier->threads_left > 0 && thread_edges_from(*pred, phi)) {
            simplifier->threads_left--;
            changed = true;
        }
    }
    return changed;
}
