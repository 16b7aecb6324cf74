/*
 * An instruction whose operands come from outside the loop moves to the preheader. If the first iteration is
 * sure to run it, any undefined behaviour was coming anyway, and it moves as it is. Otherwise it must be
 * defined whatever its operands are. Blocks come in reverse post-order, so operands move before their users.
 */
#include "passes/analysis/safe_load.h"
#include "passes/licm/licm.h"
#include "passes/utils/effects.h"
#include "passes/utils/motion.h"

DEFINE_FAULT(licm_speculates_load, "pf-licm", "Hoist a guarded load through a pointer that may be invalid");
DEFINE_FAULT(licm_keeps_guarded_facts, "pf-licm",
             "Keep !noundef and the like on what is hoisted past its guard");
DEFINE_FAULT(licm_ignores_early_exit, "pf-licm", "Hoist a division past an exit that guards it");
DEFINE_FAULT(licm_ignores_endless_call, "pf-licm", "Hoist a division past a call that may not return");

/* Follows the first iteration through the blocks in order, to tell which it is sure to reach. */
struct progress {
    uint32_t furthest; /* the last block that an edge seen so far leads to; it skips those before */
    bool may_stop;     /* it may have left, turned back, or stayed in a call */
};

static void follow_edges(const struct licm *licm, const struct node *node, struct progress *progress)
{
    FOR_EACH_SUCC(succ, node->block) {
        const struct node *target = cfg_node(licm->cfg, succ);
        if (!loop_encloses(licm->loop, target->loop))
            progress->may_stop |= !FAULT(licm_ignores_early_exit);
        else if (target->number <= node->number)
            progress->may_stop = true;
        else
            progress->furthest = MAX(progress->furthest, target->number);
    }
}

static bool has_invariant_operands(const struct licm *licm, LLVMValueRef inst)
{
    for (unsigned i = 0, count = operand_count(inst); i < count; i++)
        if (!loop_is_invariant(licm->cfg, licm->loop, operand(inst, i)))
            return false;
    return true;
}

static bool can_speculate_at(const struct licm *licm, LLVMValueRef inst, LLVMValueRef position)
{
    if (!LLVMIsALoadInst(inst))
        return inst_can_speculate(inst);
    return FAULT(licm_speculates_load) || load_can_move_to(licm->state->layout, inst, position);
}

static bool try_hoist(struct licm *licm, LLVMValueRef inst, bool is_sure_to_run, LLVMValueRef position)
{
    if (!has_invariant_operands(licm, inst) || !(is_sure_to_run || can_speculate_at(licm, inst, position)) ||
        !licm_can_leave_loop(licm, inst))
        return false;
    if (is_sure_to_run || FAULT(licm_keeps_guarded_facts))
        inst_hoist_before(inst, position);
    else
        inst_speculate_before(inst, position);
    STAT("pf-licm", "instructions hoisted");
    STAT_ADD("pf-licm", "loads hoisted", LLVMIsALoadInst(inst) != NULL);
    return true;
}

/* What could leave an inner loop has already moved to its preheader, which is a block of this loop. */
static bool hoist_from_block(struct licm *licm, const struct node *node, struct progress *progress,
                             LLVMValueRef position)
{
    bool changed = false;
    FOR_EACH_INST_SAFE(inst, node->block) {
        bool is_sure_to_run = !progress->may_stop && progress->furthest <= node->number;
        if (node->loop == licm->loop && try_hoist(licm, inst, is_sure_to_run, position))
            changed = true;
        else if (!progress->may_stop && !FAULT(licm_ignores_endless_call))
            progress->may_stop = !inst_always_continues(inst);
    }
    if (!progress->may_stop)
        follow_edges(licm, node, progress);
    return changed;
}

bool licm_hoist(struct licm *licm)
{
    LLVMBasicBlockRef preheader = loop_preheader(licm->cfg, licm->loop);
    if (!preheader)
        return false;
    struct progress progress = {0};
    bool changed = false;
    VEC_FOR_EACH(node, &licm->loop->nodes)
        if ((*node)->loop == licm->loop || !progress.may_stop)
            changed |= hoist_from_block(licm, *node, &progress, LLVMGetBasicBlockTerminator(preheader));
    return changed;
}
