/*
 * pf-sink moves an instruction down from a block that branches to one that dominates all its uses, so that
 * the other paths no longer pay for it. It then runs on fewer paths, and never more often: dropping an
 * execution can only drop undefined behaviour. Blocks and instructions are visited last to first, so that
 * operands follow their users at once.
 */
#include "passes/analysis/alias.h"
#include "passes/support/framework.h"
#include "passes/utils/effects.h"
#include "passes/utils/motion.h"

DEFINE_FAULT(sink_phi_use_in_own_block, "pf-sink", "Take a phi to use its operand in the phi's own block");
DEFINE_FAULT(sink_load_past_store, "pf-sink", "Sink a load past a store that may overwrite it");
DEFINE_FAULT(sink_load_past_join, "pf-sink", "Sink a load past other blocks, which may store");
DEFINE_FAULT(sink_into_loop, "pf-sink", "Sink into a loop, where a freeze then chooses anew each time");
DEFINE_FAULT(sink_endless_call, "pf-sink", "Sink a call that may never return");

enum { MAX_WRITERS = 64 };

struct sinker {
    struct function_state *state;
    struct alias_analysis alias;
    bool is_reducible; /* every cycle is a natural loop */
    value_vec writers; /* those between the current instruction and the end of its block */
};

static bool is_reducible(const struct cfg *cfg)
{
    VEC_FOR_EACH(node, &cfg->order) {
        FOR_EACH_SUCC(succ, (*node)->block) {
            const struct node *target = cfg_node(cfg, succ);
            if (target->number <= (*node)->number && !node_dominates(target, *node))
                return false;
        }
    }
    return true;
}

/* The lowest block that dominates the reachable uses, or NULL where there are none. */
static struct node *dominator_of_uses(const struct cfg *cfg, LLVMValueRef inst, const struct node *home)
{
    struct node *common = NULL;
    FOR_EACH_USE(use, inst) {
        LLVMBasicBlockRef block =
            FAULT(sink_phi_use_in_own_block) ? inst_block(LLVMGetUser(use)) : use_block(use);
        common = node_common_dominator(common, cfg_node(cfg, block));
        if (common == home)
            break;
    }
    return common;
}

static bool is_below(const void *home, const struct node *node)
{
    return node != home && node_dominates(home, node);
}

/* The successor on the way to `target`, if nothing else leads to it: no code lies between, and no cycle. */
static struct node *one_step_towards(const struct node *home, struct node *target)
{
    struct node *step = node_climb(target, is_below, home);
    return block_unique_pred(step->block) == home->block ? step : NULL;
}

static struct node *stop_short_of_loops(const struct cfg *cfg, const struct node *home, struct node *target)
{
    while (!loop_encloses(target->loop, home->loop) && !FAULT(sink_into_loop))
        target = cfg_node(cfg, target->loop->header)->dominator;
    return target;
}

static bool is_overwritten(struct sinker *sinker, LLVMValueRef reader)
{
    if (!LLVMIsALoadInst(reader) || sinker->writers.count > MAX_WRITERS)
        return sinker->writers.count > 0;
    VEC_FOR_EACH(writer, &sinker->writers)
        if (alias_may_modify(&sinker->alias, *writer, access_of(sinker->state->layout, reader)))
            return !FAULT(sink_load_past_store);
    return false;
}

static struct node *choose_target(struct sinker *sinker, LLVMValueRef inst, const struct node *home)
{
    struct node *target = dominator_of_uses(sinker->state->cfg, inst, home);
    if (!target || !is_below(home, target))
        return NULL;
    if (!inst_is_movable(inst) &&
        !(FAULT(sink_endless_call) && LLVMIsACallInst(inst) && !inst_may_write(inst)))
        return NULL;
    bool reads = inst_may_read(inst);
    if (reads && is_overwritten(sinker, inst))
        return NULL;
    if ((reads && !FAULT(sink_load_past_join)) || !sinker->is_reducible)
        return one_step_towards(home, target);
    return stop_short_of_loops(sinker->state->cfg, home, target);
}

static bool sink_from_block(struct sinker *sinker, const struct node *home)
{
    bool changed = false;
    sinker->writers.count = 0;
    FOR_EACH_INST_REVERSE_SAFE(inst, home->block) {
        const struct node *target = choose_target(sinker, inst, home);
        LLVMValueRef position = target && target != home ? block_sinking_point(target->block) : NULL;
        if (position) {
            inst_move_before(inst, position);
            STAT("pf-sink", "instructions sunk");
            changed = true;
        } else if (inst_may_write(inst)) {
            VEC_PUSH(sinker->state->arena, &sinker->writers, inst);
        }
    }
    return changed;
}

static bool sink_function(struct function_state *state)
{
    struct sinker sinker = {.state = state,
                            .alias = alias_analysis_new(state->arena, state->layout),
                            .is_reducible = is_reducible(state->cfg)};
    bool changed = false;
    for (uint32_t i = state->cfg->order.count; i-- > 0;)
        if (block_successor_count(state->cfg->order.items[i]->block) > 1)
            changed |= sink_from_block(&sinker, state->cfg->order.items[i]);
    if (changed)
        debug_records_drop_unavailable(state->cfg, state->function);
    return changed;
}

const struct pass pass_sink = {
    .name = "pf-sink",
    .summary = "Move instructions into the successor that uses them",
    .upstream = "sink",
    .run_on_function = sink_function,
    .needs = NEED_DOMINATORS | NEED_LOOPS,
    .keeps = KEEP_CFG | KEEP_DOMINATORS | KEEP_LOOPS,
};
