/*
 * pf-sink-invariants moves a value that is computed before a loop, but needed only after it, from the
 * preheader to the loop's single exit, so that it occupies no register while the loop runs. Only the loop
 * lies between the two blocks, so the exit never runs more often than the preheader.
 */
#include "passes/support/framework.h"
#include "passes/utils/effects.h"
#include "passes/utils/motion.h"

DEFINE_FAULT(sink_invariants_moves_read, "pf-sink-invariants", "Move a load past a loop that may store");
DEFINE_FAULT(sink_invariants_moves_effect, "pf-sink-invariants", "Move a call with side effects past a loop");
DEFINE_FAULT(sink_invariants_moves_alloca, "pf-sink-invariants", "Move an alloca past a save of the stack");
DEFINE_FAULT(sink_invariants_ignores_phi, "pf-sink-invariants",
             "Move a value that a phi in the exit takes from the loop");

static bool can_cross_loop(LLVMValueRef inst)
{
    if ((FAULT(sink_invariants_moves_effect) && LLVMIsACallInst(inst)) ||
        (FAULT(sink_invariants_moves_alloca) && LLVMIsAAllocaInst(inst)))
        return true;
    return inst_is_movable(inst) && (!inst_may_read(inst) || FAULT(sink_invariants_moves_read));
}

static bool is_used_only_from(const struct cfg *cfg, LLVMValueRef inst, LLVMBasicBlockRef exit)
{
    FOR_EACH_USE(use, inst) {
        LLVMBasicBlockRef block =
            FAULT(sink_invariants_ignores_phi) ? inst_block(LLVMGetUser(use)) : use_block(use);
        if (!block_dominates(cfg, exit, block))
            return false;
    }
    return value_has_uses(inst);
}

static bool sink_past_loop(const struct cfg *cfg, const struct loop *loop)
{
    LLVMBasicBlockRef preheader = loop_preheader(cfg, loop);
    block_vec exits = preheader ? loop_exits(cfg, loop) : (block_vec){0};
    if (exits.count != 1 || !loop_owns_exit(cfg, loop, exits.items[0]))
        return false;
    LLVMValueRef position = block_sinking_point(exits.items[0]);
    bool changed = false;
    FOR_EACH_INST_REVERSE_SAFE(inst, preheader) {
        if (position && is_used_only_from(cfg, inst, exits.items[0]) && can_cross_loop(inst)) {
            inst_move_before(inst, position);
            position = inst;
            STAT("pf-sink-invariants", "instructions sunk");
            changed = true;
        }
    }
    return changed;
}

static bool sink_invariants(struct function_state *state)
{
    bool changed = false;
    VEC_FOR_EACH(loop, &state->cfg->loops)
        changed |= sink_past_loop(state->cfg, *loop);
    if (changed)
        debug_records_drop_unavailable(state->cfg, state->function);
    return changed;
}

const struct pass pass_sink_invariants = {
    .name = "pf-sink-invariants",
    .summary = "Move values that a loop does not use from its preheader to its exit",
    .upstream = "indvars",
    .run_on_function = sink_invariants,
    .needs = NEED_DOMINATORS | NEED_LOOPS | NEED_SIMPLE_LOOPS | NEED_LCSSA,
    .keeps = KEEP_DOMINATORS | KEEP_LOOPS | KEEP_LCSSA,
};
