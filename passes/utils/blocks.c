#include "passes/utils/blocks.h"

#include "base/random.h"
#include "ir/attributes.h"
#include "ir/edit.h"
#include "passes/analysis/cfg.h"
#include "passes/support/faults.h"
#include "passes/utils/simplify.h"
#include "passes/utils/terminators.h"

DEFINE_FAULT(simplifycfg_phis_ignore_blocks, "pf-simplifycfg",
             "Merge phis that take the same values from different blocks");
DEFINE_FAULT(simplifycfg_forwards_conflict, "pf-simplifycfg",
             "Remove an empty block although a phi tells it from its predecessor");
DEFINE_FAULT(simplifycfg_merges_taken_block, "pf-simplifycfg", "Merge away a block whose address is taken");
DEFINE_FAULT(simplifycfg_forwards_entry, "pf-simplifycfg", "Remove an entry block that only jumps");
DEFINE_FAULT(simplifycfg_forwards_self_loop, "pf-simplifycfg", "Remove an empty block that jumps to itself");

/* Bypassing a block searches a phi for each edge, which would be quadratic without a limit. */
enum { MAX_BYPASS_EDGES = 256 };

bool collapse_phis(struct arena *arena, LLVMBasicBlockRef block)
{
    struct worklist list = worklist_new(arena);
    FOR_EACH_PHI(phi, block)
        if (simplify_inst(phi))
            worklist_push(&list, phi);
    return simplify_worklist(&list) > 0;
}

void remove_predecessor(struct arena *arena, LLVMBasicBlockRef block, LLVMBasicBlockRef pred)
{
    phis_remove_edge(pred, block);
    collapse_phis(arena, block);
}

/* The same for any order of the entries, and never NULL. */
static const void *phi_key(LLVMValueRef phi)
{
    uint64_t sum = 0;
    for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++) {
        uintptr_t block = FAULT(simplifycfg_phis_ignore_blocks) ? 0 : (uintptr_t)LLVMGetIncomingBlock(phi, i);
        sum += hash_finish(hash_add(hash_finish(block), (uintptr_t)LLVMGetIncomingValue(phi, i)));
    }
    return (const void *)(uintptr_t)(sum | 1);
}

static bool phis_are_equal(LLVMValueRef a, LLVMValueRef b)
{
    for (unsigned i = 0, count = LLVMCountIncoming(a); i < count; i++) {
        LLVMBasicBlockRef block = LLVMGetIncomingBlock(a, i);
        LLVMValueRef other =
            LLVMGetIncomingBlock(b, i) == block ? LLVMGetIncomingValue(b, i) : phi_value_for(b, block);
        if (other != LLVMGetIncomingValue(a, i) && !FAULT(simplifycfg_phis_ignore_blocks))
            return false;
    }
    return LLVMTypeOf(a) == LLVMTypeOf(b);
}

static bool merge_phis_once(struct arena *arena, LLVMBasicBlockRef block)
{
    struct map by_key = {.arena = arena};
    bool changed = false;
    FOR_EACH_PHI_SAFE(phi, block) {
        struct map_entry *earlier = map_insert(&by_key, phi_key(phi));
        if (earlier->pointer && phis_are_equal(earlier->pointer, phi)) {
            inst_set_flags(earlier->pointer, inst_flags(earlier->pointer) & inst_flags(phi));
            inst_replace_and_erase(phi, earlier->pointer);
            changed = true;
        } else {
            earlier->pointer = phi;
        }
    }
    return changed;
}

bool merge_duplicate_phis(struct arena *arena, LLVMBasicBlockRef block)
{
    /*
     * A replacement changes the phis that used the duplicate, and their keys are stale: hence another round.
     */
    LLVMValueRef first = LLVMIsAPHINode(LLVMGetFirstInstruction(block));
    bool changed = false;
    while (first && next_phi(first) && merge_phis_once(arena, block))
        changed = true;
    return changed;
}

bool merge_into_predecessor(LLVMBasicBlockRef block)
{
    LLVMBasicBlockRef pred = block_single_pred(block);
    if (!pred || pred == block || !block_jump_target(pred) ||
        (block_has_address_taken(block) && !FAULT(simplifycfg_merges_taken_block)) ||
        inst_is_intrinsic(block_first_non_phi(block), "llvm.experimental.convergence.loop"))
        return false;
    FOR_EACH_PHI_SAFE(phi, block)
        inst_replace_and_erase(phi, simplify_inst(phi));
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(pred));
    /* This renames the block in the phis of its successors. */
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(pred));
    block_splice_tail(pred, LLVMGetFirstInstruction(block));
    LLVMDeleteBasicBlock(block);
    return true;
}

/* What `value`, at the end of `block`, is when control comes from `pred`. */
static LLVMValueRef value_from(LLVMValueRef value, LLVMBasicBlockRef block, LLVMBasicBlockRef pred)
{
    return LLVMIsAPHINode(value) && inst_block(value) == block ? phi_value_for(value, pred) : value;
}

static bool has_few_preds(LLVMBasicBlockRef block)
{
    unsigned count = 0;
    FOR_EACH_PRED(pred, block)
        if (++count > MAX_BYPASS_EDGES)
            return false;
    return true;
}

bool block_has_large_phis(LLVMBasicBlockRef block)
{
    LLVMValueRef phi = LLVMIsAPHINode(LLVMGetFirstInstruction(block));
    return phi && LLVMCountIncoming(phi) > MAX_BYPASS_EDGES;
}

bool block_can_be_bypassed(LLVMBasicBlockRef block, LLVMBasicBlockRef pred, LLVMBasicBlockRef target)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(pred);
    /* The promises of `!llvm.loop` are for one loop, and must not pass to another that `target` heads. */
    if (inst_opcode(terminator) == LLVMIndirectBr || inst_opcode(terminator) == LLVMCallBr ||
        inst_metadata(terminator, "llvm.loop"))
        return false;
    if (block_has_large_phis(target))
        return false;
    /* A phi cannot tell two edges from one block apart. */
    FOR_EACH_PHI(phi, target) {
        LLVMValueRef direct = phi_value_for(phi, pred);
        if (!direct || FAULT(simplifycfg_forwards_conflict))
            break;
        if (!common_refinement(direct, value_from(phi_value_for(phi, block), block, pred)))
            return false;
    }
    return true;
}

static void phi_set_value_for(LLVMValueRef phi, LLVMBasicBlockRef block, LLVMValueRef value)
{
    for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++)
        if (LLVMGetIncomingBlock(phi, i) == block)
            LLVMSetOperand(phi, i, value);
}

void phis_add_bypass(LLVMBasicBlockRef block, LLVMBasicBlockRef pred, LLVMBasicBlockRef target)
{
    FOR_EACH_PHI(phi, target) {
        LLVMValueRef direct = phi_value_for(phi, pred),
                     value = value_from(phi_value_for(phi, block), block, pred);
        if (direct && direct != value) {
            LLVMValueRef both = common_refinement(direct, value);
            value = both ? both : direct;
            phi_set_value_for(phi, pred, value);
        }
        phi_add_entry(phi, value, pred);
    }
}

bool phis_feed_only_successors(LLVMBasicBlockRef block)
{
    FOR_EACH_PHI(phi, block)
        FOR_EACH_USE(use, phi)
            if (use_block(use) != block || LLVMGetUser(use) == phi)
                return false;
    return true;
}

static bool only_forwards(LLVMBasicBlockRef block)
{
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(block);
    return block_first_non_phi(block) == jump &&
           (!block_is_entry(block) || FAULT(simplifycfg_forwards_entry)) && !block_has_address_taken(block) &&
           !inst_metadata(jump, "llvm.loop") && phis_feed_only_successors(block);
}

bool remove_forwarding_block(LLVMBasicBlockRef block)
{
    LLVMBasicBlockRef target = block_jump_target(block);
    if (!target || !only_forwards(block) ||
        (LLVMIsAPHINode(LLVMGetFirstInstruction(target)) && !has_few_preds(block)))
        return false;
    if (target == block)
        return FAULT(simplifycfg_forwards_self_loop) && remove_dead_block(block);
    FOR_EACH_PRED(pred, block)
        if (!block_can_be_bypassed(block, pred, target))
            return false;
    FOR_EACH_PRED(pred, block)
        phis_add_bypass(block, pred, target);
    terminator_keep_only(block, NULL);
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(target));
    return remove_dead_block(block);
}

static bool empty_block(LLVMBasicBlockRef block)
{
    LLVMValueRef first = LLVMGetFirstInstruction(block);
    if (inst_opcode(first) == LLVMUnreachable)
        return false;
    truncate_to_unreachable(first);
    return true;
}

bool remove_dead_block(LLVMBasicBlockRef block)
{
    bool changed = empty_block(block);
    if (block_has_preds(block) || block_has_address_taken(block))
        return changed;
    LLVMDeleteBasicBlock(block);
    return true;
}

unsigned remove_blocks_outside(const struct cfg *cfg, LLVMValueRef function)
{
    if (!cfg->has_unreachable)
        return 0;
    struct map emptied = {.arena = cfg->arena};
    /* All are emptied first, since they may branch to each other. */
    FOR_EACH_BLOCK(block, function)
        if (!block_is_reachable(cfg, block) && empty_block(block))
            map_add(&emptied, block);
    unsigned count = 0;
    FOR_EACH_BLOCK_SAFE(block, function)
        if (!block_is_reachable(cfg, block))
            count += remove_dead_block(block) || map_has(&emptied, block);
    return count;
}

unsigned remove_unreachable_blocks(struct arena *arena, LLVMValueRef function)
{
    return remove_blocks_outside(cfg_build(arena, function), function);
}
