/*
 * Values come first and edges second, while the facts still describe the code; the general clean-up of blocks
 * and phis comes last. Every constant is replaced, since the solver counts on that where it chose for an
 * undef.
 */
#include "passes/sccp/rewrite.h"

#include "passes/sccp/solver.h"
#include "passes/sccp/strengthen.h"
#include "passes/support/framework.h"
#include "passes/utils/blocks.h"
#include "passes/utils/calls.h"
#include "passes/utils/dead.h"
#include "passes/utils/effects.h"
#include "passes/utils/terminators.h"
#include "passes/utils/users.h"

DEFINE_FAULT(sccp_select_of_undef_takes_poison, "pf-sccp",
             "Turn `select c, undef, x` into an x that may be poison");
DEFINE_FAULT(ipsccp_erases_constant_call, "pf-ipsccp",
             "Erase a call with side effects whose result is known");
DEFINE_FAULT(ipsccp_replaces_musttail, "pf-ipsccp", "Replace the result of a musttail call");

/* The constant that the solver found for a parameter or instruction, or NULL. */
static LLVMValueRef known_constant(const struct facts *facts, LLVMValueRef value)
{
    const struct fact_slot *slot = slot_find(facts, value);
    /* A musttail call must be followed by a return of its result. */
    return slot && (!call_is_musttail(value) || FAULT(ipsccp_replaces_musttail)) ? slot_constant(slot) : NULL;
}

static bool replace_uses(LLVMValueRef value, LLVMValueRef constant)
{
    if (!value_has_uses(value))
        return false;
    if (LLVMIsAFunction(constant))
        FOR_EACH_USE(use, value)
            if (use_is_callee(use))
                call_ensure_location(LLVMGetUser(use));
    LLVMReplaceAllUsesWith(value, constant);
    STAT("pf-sccp", "values replaced by constants");
    return true;
}

static bool replace_by_constant(LLVMValueRef inst, LLVMValueRef constant)
{
    bool is_removable =
        inst_is_removable(inst) || (FAULT(ipsccp_erases_constant_call) && inst_opcode(inst) == LLVMCall);
    bool changed = replace_uses(inst, constant);
    if (is_removable)
        inst_replace_and_erase(inst, constant); /* debug records follow */
    return changed || is_removable;
}

/* A value may be constant at one use only, as x is under `br (x == 1)`. */
static bool replace_guarded_operands(const struct facts *facts, LLVMValueRef inst)
{
    bool changed = false;
    for (unsigned i = 0, count = facts->bounds.count ? operand_count(inst) : 0; i < count; i++) {
        if (!map_has(&facts->bounds, LLVMGetOperandUse(inst, i)))
            continue;
        struct lattice_value state = operand_state(facts, inst, i, 0);
        if (state.kind != LATTICE_CONSTANT || state.constant == operand(inst, i))
            continue;
        LLVMSetOperand(inst, i, state.constant);
        STAT("pf-sccp", "uses replaced under a condition");
        changed = true;
    }
    return changed;
}

/* The undef in `select c, undef, x` may be taken to be x, unless x may be poison, which undef never is. */
static bool resolve_select_of_undef(LLVMValueRef inst)
{
    for (unsigned arm = 1; inst_opcode(inst) == LLVMSelect && arm <= 2; arm++) {
        LLVMValueRef other = operand(inst, 3 - arm);
        if (value_is_plain_undef(operand(inst, arm)) &&
            (value_is_never_poison(other) || FAULT(sccp_select_of_undef_takes_poison))) {
            inst_replace_and_erase(inst, other);
            STAT("pf-sccp", "selects of undef resolved");
            return true;
        }
    }
    return false;
}

static bool rewrite_values(struct facts *facts, LLVMBasicBlockRef block)
{
    bool changed = false;
    FOR_EACH_INST_SAFE(inst, block) {
        changed |= replace_guarded_operands(facts, inst);
        LLVMValueRef constant = known_constant(facts, inst);
        changed |= constant ? replace_by_constant(inst, constant)
                            : strengthen(facts, inst) || resolve_select_of_undef(inst);
    }
    return changed;
}

static bool make_default_unreachable(LLVMValueRef inst)
{
    LLVMBasicBlockRef old = LLVMGetSwitchDefaultDest(inst);
    if (inst_opcode(LLVMGetFirstInstruction(old)) == LLVMUnreachable)
        return false;
    LLVMBasicBlockRef never =
        LLVMAppendBasicBlockInContext(value_context(inst), inst_function(inst), "default.unreachable");
    g_auto(scoped_builder) builder = builder_at_end(never);
    LLVMBuildUnreachable(builder);
    phis_remove_edge(inst_block(inst), old);
    LLVMSetSuccessor(inst, 0, never);
    return true;
}

static bool is_infeasible(LLVMValueRef inst, unsigned successor, const void *condition)
{
    return !switch_case_is_feasible(inst, *(const struct lattice_value *)condition, successor);
}

static bool prune_switch(const struct facts *facts, LLVMValueRef inst)
{
    struct lattice_value condition = operand_state(facts, inst, 0, 0);
    bool changed = !switch_case_is_feasible(inst, condition, 0) && make_default_unreachable(inst);
    return switch_remove_cases(inst, is_infeasible, &condition) || changed;
}

static bool prune_edges(struct facts *facts, LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    if (!terminator_chooses(terminator))
        return false;
    LLVMBasicBlockRef target = NULL;
    FOR_EACH_SUCC(successor, block) {
        if (successor == target || !edge_between(facts, block, successor)->is_feasible)
            continue;
        if (target)
            return inst_opcode(terminator) == LLVMSwitch && prune_switch(facts, terminator);
        target = successor;
    }
    terminator_keep_only(block, target);
    STAT("pf-sccp", "branches folded");
    return true;
}

static bool empty_function(struct arena *arena, LLVMValueRef function)
{
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    bool changed = inst_opcode(first) != LLVMUnreachable;
    if (changed) {
        truncate_to_unreachable(first);
        STAT("pf-sccp", "functions that never run emptied");
    }
    return remove_unreachable_blocks(arena, function) || changed;
}

static bool remove_dead_paths(struct facts *facts, LLVMValueRef function, block_vec live)
{
    g_auto(scoped_arena) scratch = {0};
    bool changed = false;
    VEC_FOR_EACH(block, &live)
        changed |= prune_edges(facts, *block);
    if (changed || live.count != LLVMCountBasicBlocks(function))
        changed |= remove_unreachable_blocks(&scratch, function) > 0;
    if (changed)
        FOR_EACH_BLOCK(block, function)
            collapse_phis(&scratch, block);
    return changed;
}

bool rewrite_function(struct facts *facts, LLVMValueRef function)
{
    block_vec live = {0};
    FOR_EACH_BLOCK(block, function)
        if (block_is_live(facts, block))
            VEC_PUSH(facts->arena, &live, block);
    if (!live.count)
        return empty_function(facts->arena, function);

    bool changed = false;
    FOR_EACH_PARAM(param, function) {
        LLVMValueRef constant = known_constant(facts, param);
        changed |= constant && replace_uses(param, constant);
    }
    VEC_FOR_EACH(block, &live)
        changed |= rewrite_values(facts, *block);
    return remove_dead_paths(facts, function, live) || changed;
}

bool sccp_function(struct arena *arena, LLVMValueRef function)
{
    struct solver solver = solver_new(arena);
    solver_add_entry(&solver, function);
    solver_run(&solver);
    return rewrite_function(&solver.facts, function);
}

const char *sccp_postcondition(LLVMValueRef function)
{
    g_auto(scoped_arena) arena = {0};
    const struct cfg *cfg = cfg_build(&arena, function);
    FOR_EACH_BLOCK(block, function)
        if (!block_is_reachable(cfg, block) && inst_opcode(LLVMGetFirstInstruction(block)) != LLVMUnreachable)
            return "an unreachable block still holds code";
    return NULL;
}
