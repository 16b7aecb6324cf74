/*
 * pf-simplifycfg applies local rules until none is left to apply. One rule's result is another's input: a
 * constant folds a branch, that leaves a phi with one value, which folds the next branch. So that such a
 * cascade takes one round and not one round for each step, a round goes with the flow: down through the
 * blocks for what follows from predecessors, then up for what follows from successors.
 *
 * In the middle of a round a cycle may have become unreachable, and its instructions may then refer to
 * themselves. Every rule must put up with that; the next round removes the cycle.
 */
#include "passes/simplifycfg/simplifycfg.h"

#include "passes/utils/blocks.h"
#include "passes/utils/dead.h"
#include "passes/utils/simplify.h"
#include "passes/utils/terminators.h"

static bool simplify_instructions(struct arena *arena, LLVMBasicBlockRef block)
{
    struct worklist list = worklist_new(arena);
    FOR_EACH_INST(inst, block)
        if (inst_is_trivially_dead(inst) || simplify_inst(inst))
            worklist_push(&list, inst);
    unsigned count = simplify_worklist(&list);
    STAT_ADD("pf-simplifycfg", "instructions simplified", count);
    return count > 0;
}

/* A change to values alone is only noted, since the graph stays good for the next round. */
static bool tidy_block(struct simplifier *simplifier, LLVMBasicBlockRef block)
{
    simplifier->values_changed |= simplify_instructions(simplifier->scratch, block);
    if (merge_duplicate_phis(simplifier->scratch, block)) {
        STAT("pf-simplifycfg", "blocks rid of duplicate phis");
        simplifier->values_changed = true;
    }
    return cut_at_undefined_behaviour(block);
}

static bool absorb_successor(struct simplifier *simplifier, LLVMBasicBlockRef block)
{
    LLVMBasicBlockRef next = block_jump_target(block);
    if (!next || next == block || !block_single_pred(next))
        return false;
    /* The successor gets no visit of its own after this. */
    bool changed = tidy_block(simplifier, next);
    if (!merge_into_predecessor(next))
        return changed;
    forget_block(simplifier, next);
    STAT("pf-simplifycfg", "blocks merged");
    return true;
}

static bool delete_if_orphaned(const struct simplifier *simplifier, LLVMBasicBlockRef block)
{
    if (block_is_entry(block) || block_has_preds(block) || block_has_address_taken(block))
        return false;
    remove_dead_block(block);
    forget_block(simplifier, block);
    STAT("pf-simplifycfg", "unreachable blocks removed");
    return true;
}

static bool fold_known_terminator(LLVMBasicBlockRef block)
{
    bool changed = fold_terminator(block);
    STAT_ADD("pf-simplifycfg", "terminators folded", changed);
    return changed;
}

static bool simplify_terminator(struct simplifier *simplifier, LLVMBasicBlockRef block)
{
    return absorb_successor(simplifier, block) || fold_known_terminator(block) ||
           fold_repeated_condition(block) || hoist_common_code(block) || fold_diamond(simplifier, block) ||
           fold_chained_branch(simplifier, block);
}

static bool visit_downwards(struct simplifier *simplifier, LLVMBasicBlockRef block)
{
    if (delete_if_orphaned(simplifier, block))
        return true;
    bool changed = tidy_block(simplifier, block);
    if (thread_constant_edges(simplifier, block))
        return true;
    while (simplify_terminator(simplifier, block))
        changed = true;
    simplifier->has_dead_ends |= inst_opcode(LLVMGetBasicBlockTerminator(block)) == LLVMUnreachable;
    return changed;
}

static bool visit_upwards(struct simplifier *simplifier, LLVMBasicBlockRef block)
{
    if (simplifier->has_dead_ends && drop_edges_to_unreachable(block)) {
        cut_at_undefined_behaviour(block);
        return true;
    }
    if (!remove_forwarding_block(block))
        return false;
    forget_block(simplifier, block);
    STAT("pf-simplifycfg", "forwarding blocks removed");
    return true;
}

/* No block is created during a round, so each has a node. Returns whether blocks or edges may have changed.
 */
static bool run_round(struct simplifier *simplifier)
{
    const node_vec *order = &simplifier->cfg->order;
    bool changed = false;
    for (uint32_t step = 0; step < 2 * order->count; step++) {
        bool is_down = step < order->count;
        LLVMBasicBlockRef block = order->items[is_down ? step : 2 * order->count - 1 - step]->block;
        if (block)
            changed |= is_down ? visit_downwards(simplifier, block) : visit_upwards(simplifier, block);
        arena_reset(simplifier->scratch);
    }
    return changed;
}

static bool remove_unreachable(const struct simplifier *simplifier, LLVMValueRef function)
{
    unsigned count = remove_blocks_outside(simplifier->cfg, function);
    STAT_ADD("pf-simplifycfg", "unreachable blocks removed", count);
    return count > 0;
}

static bool simplify_function(struct function_state *state)
{
    g_auto(scoped_arena) graph = {0};
    g_auto(scoped_arena) scratch = {0};
    bool changed = merge_returns(state->arena, state->function);
    struct simplifier simplifier = {
        .layout = state->layout, .scratch = &scratch, .cfg = cfg_build(&graph, state->function)};
    /* Each other rule makes the function smaller. Threading could chase its tail round an irreducible cycle.
     */
    simplifier.threads_left = 2 * simplifier.cfg->order.count;
    changed |= remove_unreachable(&simplifier, state->function);
    for (;; changed = true) {
        simplifier.values_changed = false;
        if (run_round(&simplifier)) {
            arena_reset(&graph);
            simplifier.cfg = cfg_build(&graph, state->function);
            remove_unreachable(&simplifier, state->function);
        } else if (!simplifier.values_changed && !delete_dead_code(&graph, state->function)) {
            return changed;
        }
    }
}

static const char *nothing_unreachable_is_left(LLVMValueRef function)
{
    g_auto(scoped_arena) arena = {0};
    const struct cfg *cfg = cfg_build(&arena, function);
    FOR_EACH_BLOCK(block, function)
        if (!block_is_reachable(cfg, block) && !LLVMIsAUnreachableInst(LLVMGetFirstInstruction(block)))
            return "unreachable code is left";
    return NULL;
}

const struct pass pass_simplifycfg = {
    .name = "pf-simplifycfg",
    .summary = "Fold branches, merge and remove blocks, and turn small diamonds into selects",
    .upstream = "simplifycfg",
    .run_on_function = simplify_function,
    .postcondition = nothing_unreachable_is_left,
};
