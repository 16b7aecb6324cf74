/*
 * Two kinds of work are queued: blocks that have become live, whose instructions are all visited, and slots
 * that have changed, whose users are visited again. Overdefined slots go first, which spares their users the
 * steps in between. A phi takes in one operand at a time, so a huge one costs no more than its size.
 *
 * Computing with undef means choosing a value for it, and a later, real constant would clash with the choice.
 * So such an instruction is postponed until nothing else is left to do.
 */
#include "passes/sccp/solver.h"

#include "passes/analysis/cfg.h"
#include "passes/sccp/evaluate.h"
#include "passes/sccp/fold.h"
#include "passes/sccp/guards.h"
#include "passes/support/faults.h"
#include "passes/utils/calls.h"

DEFINE_FAULT(sccp_range_skips_default, "pf-sccp", "Drop a switch's default when a case lies in the range");
DEFINE_FAULT(ipsccp_propagates_byval, "pf-ipsccp",
             "Replace a byval copy by the global that it was made from");
DEFINE_FAULT(ipsccp_ignores_recursion, "pf-ipsccp", "Ignore the arguments that a function passes to itself");

struct solver solver_new(struct arena *arena)
{
    return (struct solver){.facts = facts_new(arena), .fed_by_calls = {.arena = arena}};
}

static struct fact_slot *slot_of(struct solver *solver, LLVMValueRef value)
{
    struct fact_slot *slot = slot_find(&solver->facts, value);
    return slot ? slot : slot_new(&solver->facts, value, LLVMTypeOf(value));
}

static void merge(struct solver *solver, struct fact_slot *slot, unsigned member,
                  struct lattice_value incoming)
{
    struct lattice_value *state = &slot->states[member];
    if (!lattice_join(state, incoming))
        return;
    if (state->kind == LATTICE_RANGE && slot->changes_left == 0)
        *state = OVERDEFINED;
    else if (state->kind == LATTICE_RANGE)
        slot->changes_left--;
    slot_vec *queue = state->kind == LATTICE_OVERDEFINED ? &solver->overdefined : &solver->changed;
    if (!slot->is_queued || queue == &solver->overdefined)
        VEC_PUSH(solver->facts.arena, queue, slot);
    slot->is_queued = true;
}

static void merge_operand(struct solver *solver, struct fact_slot *slot, LLVMValueRef inst, unsigned index)
{
    for (unsigned member = 0; member < slot->count; member++)
        merge(solver, slot, member, operand_state(&solver->facts, inst, index, member));
}

static void mark_live(struct solver *solver, LLVMBasicBlockRef block)
{
    if (!map_add(&solver->facts.live_blocks, block))
        return;
    VEC_PUSH(solver->facts.arena, &solver->new_blocks, block);
    FOR_EACH_PHI(phi, block) {
        for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++) {
            struct cfg_edge *edge = edge_between(&solver->facts, LLVMGetIncomingBlock(phi, i), block);
            struct phi_operand *flow = ARENA_NEW(solver->facts.arena, struct phi_operand, 1);
            *flow = (struct phi_operand){LLVMGetOperandUse(phi, i), edge->phi_operands};
            edge->phi_operands = flow;
        }
    }
}

static void mark_function_live(struct solver *solver, LLVMValueRef function)
{
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    if (!block_is_live(&solver->facts, entry))
        guards_find(&solver->facts.bounds, function);
    mark_live(solver, entry);
}

static bool is_settled(const struct fact_slot *slot)
{
    for (unsigned member = 0; member < slot->count; member++)
        if (slot->states[member].kind != LATTICE_OVERDEFINED)
            return false;
    return true;
}

static void update_result(struct solver *solver, struct fact_slot *slot)
{
    if (is_settled(slot))
        return;
    if (!slot->may_choose_undef && inst_computes_with_undef(&solver->facts, slot->value)) {
        if (!slot->is_postponed)
            VEC_PUSH(solver->facts.arena, &solver->postponed, slot);
        slot->is_postponed = true;
        return;
    }
    for (unsigned member = 0; member < slot->count; member++)
        merge(solver, slot, member, evaluate(&solver->facts, slot->value, member));
}

static void visit_phi_operand(struct solver *solver, LLVMUseRef use)
{
    struct fact_slot *slot = slot_of(solver, LLVMGetUser(use));
    merge_operand(solver, slot, slot->value, use_operand_index(use));
    VEC_FOR_EACH(user, &slot->paired_users)
        update_result(solver, slot_of(solver, *user));
}

static void mark_feasible(struct solver *solver, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    struct cfg_edge *edge = edge_between(&solver->facts, from, to);
    if (edge->is_feasible)
        return;
    edge->is_feasible = true;
    mark_live(solver, to);
    for (const struct phi_operand *flow = edge->phi_operands; flow; flow = flow->next)
        visit_phi_operand(solver, flow->use);
}

static bool may_equal(struct lattice_value state, LLVMValueRef constant)
{
    if (state.kind == LATTICE_RANGE)
        return range_has(state.range, LLVMConstIntGetZExtValue(constant));
    return !LLVMIsAConstantInt(state.constant) || state.constant == constant;
}

bool switch_case_is_feasible(LLVMValueRef inst, struct lattice_value condition, unsigned successor)
{
    if (successor > 0)
        return may_equal(condition, LLVMGetSwitchCaseValue(inst, successor));
    uint64_t values = condition.kind == LATTICE_RANGE          ? range_size(condition.range)
                      : LLVMIsAConstantInt(condition.constant) ? 1
                                                               : UINT64_MAX;
    uint64_t covered = 0;
    for (unsigned i = 1; i < LLVMGetNumSuccessors(inst); i++)
        covered += switch_case_is_feasible(inst, condition, i);
    if (FAULT(sccp_range_skips_default) && condition.kind == LATTICE_RANGE)
        return covered == 0;
    return covered < values;
}

static bool successor_is_feasible(LLVMValueRef terminator, struct lattice_value choice, unsigned successor)
{
    switch (inst_opcode(terminator)) {
    case LLVMBr:
        return !LLVMIsAConstantInt(choice.constant) || successor == (unsigned)LLVMIsNull(choice.constant);
    case LLVMSwitch: return switch_case_is_feasible(terminator, choice, successor);
    case LLVMIndirectBr:
        return !LLVMIsABlockAddress(choice.constant) ||
               LLVMGetBlockAddressBasicBlock(choice.constant) == LLVMGetSuccessor(terminator, successor);
    default: return true;
    }
}

bool terminator_chooses(LLVMValueRef terminator)
{
    LLVMOpcode opcode = inst_opcode(terminator);
    return opcode == LLVMSwitch || opcode == LLVMIndirectBr ||
           (opcode == LLVMBr && LLVMIsConditional(terminator));
}

static void visit_terminator(struct solver *solver, LLVMValueRef terminator)
{
    struct lattice_value choice =
        terminator_chooses(terminator) ? operand_state(&solver->facts, terminator, 0, 0) : OVERDEFINED;
    if (choice.kind <= LATTICE_UNDEF)
        return; /* to branch on undef or poison is undefined */
    for (unsigned i = 0, count = LLVMGetNumSuccessors(terminator); i < count; i++)
        if (successor_is_feasible(terminator, choice, i))
            mark_feasible(solver, inst_block(terminator), LLVMGetSuccessor(terminator, i));
}

static void feed_parameters(struct solver *solver, LLVMValueRef call, LLVMValueRef callee)
{
    if (FAULT(ipsccp_ignores_recursion) && inst_function(call) == callee)
        return;
    mark_function_live(solver, callee);
    for (unsigned i = 0, count = LLVMCountParams(callee); i < count; i++) {
        struct fact_slot *slot = slot_of(solver, LLVMGetParam(callee, i));
        if (is_settled(slot))
            continue;
        /* The callee gets a pointer to a copy, not the one that was passed. */
        if (argument_is_copied(call, i) && !FAULT(ipsccp_propagates_byval))
            merge(solver, slot, 0, OVERDEFINED);
        else
            merge_operand(solver, slot, call, i);
    }
}

static void visit_store(struct solver *solver, LLVMValueRef store)
{
    struct fact_slot *global =
        LLVMIsAGlobalVariable(operand(store, 1)) ? slot_find(&solver->facts, operand(store, 1)) : NULL;
    if (!global)
        return;
    /* Another thread may load the value, and would read its own variable into such a constant. */
    struct lattice_value stored = operand_state(&solver->facts, store, 0, 0);
    merge(solver, global, 0,
          stored.constant && const_hazards(stored.constant) & DEPENDS_ON_THREAD ? OVERDEFINED : stored);
}

static void visit(struct solver *solver, LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    if (opcode == LLVMStore)
        visit_store(solver, inst);
    else if (opcode == LLVMRet && operand_count(inst) && slot_find(&solver->facts, inst_function(inst)))
        merge_operand(solver, slot_find(&solver->facts, inst_function(inst)), inst, 0);
    else if (inst_is_call(inst) && call_direct_callee(inst) &&
             map_has(&solver->fed_by_calls, LLVMGetCalledValue(inst)))
        feed_parameters(solver, inst, LLVMGetCalledValue(inst));
    if (value_type_kind(inst) != LLVMVoidTypeKind)
        update_result(solver, slot_of(solver, inst));
    if (LLVMIsATerminatorInst(inst))
        visit_terminator(solver, inst);
}

static void visit_block(struct solver *solver, LLVMBasicBlockRef block)
{
    for (LLVMValueRef inst = block_first_non_phi(block); inst; inst = LLVMGetNextInstruction(inst)) {
        for (unsigned i = 0, phis = inst_pairs_phis(inst) ? 2 : 0; i < phis; i++) {
            struct fact_slot *phi = slot_of(solver, operand(inst, i));
            VEC_PUSH(solver->facts.arena, &phi->paired_users, inst);
        }
        visit(solver, inst);
    }
}

static void visit_users(struct solver *solver, struct fact_slot *slot)
{
    if (!slot->is_queued)
        return;
    slot->is_queued = false;
    FOR_EACH_USE(use, slot->value) {
        LLVMValueRef user = LLVMIsAInstruction(LLVMGetUser(use));
        if (!user || !block_is_live(&solver->facts, inst_block(user)))
            continue;
        if (!LLVMIsAPHINode(user))
            visit(solver, user);
        else if (edge_between(&solver->facts, use_block(use), inst_block(user))->is_feasible)
            visit_phi_operand(solver, use);
    }
}

static void propagate(struct solver *solver)
{
    while (true) {
        if (solver->overdefined.count)
            visit_users(solver, VEC_POP(&solver->overdefined));
        else if (solver->changed.count)
            visit_users(solver, VEC_POP(&solver->changed));
        else if (solver->new_blocks.count)
            visit_block(solver, VEC_POP(&solver->new_blocks));
        else
            return;
    }
}

void solver_run(struct solver *solver)
{
    propagate(solver);
    for (unsigned i = 0; i < solver->postponed.count; i++) {
        solver->postponed.items[i]->may_choose_undef = true;
        update_result(solver, solver->postponed.items[i]);
        propagate(solver);
    }
}

void solver_add_entry(struct solver *solver, LLVMValueRef function)
{
    for (unsigned i = 0, count = LLVMCountParams(function); i < count; i++) {
        struct fact_slot *slot = slot_of(solver, LLVMGetParam(function, i));
        for (unsigned member = 0; member < slot->count; member++)
            slot->states[member] = declared_of_param(function, i);
    }
    mark_function_live(solver, function);
}

void solver_add_callee(struct solver *solver, LLVMValueRef function)
{
    map_add(&solver->fed_by_calls, function);
}

void solver_track_result(struct solver *solver, LLVMValueRef function)
{
    slot_new(&solver->facts, function, LLVMGetReturnType(LLVMGlobalGetValueType(function)));
}

void solver_track_global(struct solver *solver, LLVMValueRef global)
{
    struct fact_slot *slot = slot_new(&solver->facts, global, LLVMGlobalGetValueType(global));
    slot->states[0] = lattice_of_constant(LLVMGetInitializer(global));
}
