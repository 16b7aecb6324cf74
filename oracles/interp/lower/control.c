/*
 * Functions and their control flow. Phis become moves on the edges: a branch to a block with phis goes
 * through a stub that holds the moves. Each jump pays fuel for the block that it leaves.
 */
#include "base/random.h"
#include "ir/fingerprint.h"
#include "oracles/interp/lower/lower.h"
#include "oracles/interp/vscale.h"

/* A jump target that is not known yet. It is field `b` or `c` of the operation, unless `cell` is given. */
struct patch {
    uint32_t op;
    int32_t *cell;
    bool is_b;
    LLVMBasicBlockRef from, to; /* `from` is NULL where the moves of the edge are already made */
};

struct flow {
    struct lowering *l;
    struct map starts;  /* block -> its first operation */
    struct map entries; /* block with phis -> map from a predecessor to its place in the first phi */
    VEC(struct patch) patches;
    uint32_t block_start; /* the operations from here on cost fuel */
    struct block_table blocks;
};

static void add_patch(struct flow *flow, struct patch patch)
{
    VEC_PUSH(flow->l->scratch, &flow->patches, patch);
}

/* Phis of one block mostly list their predecessors in one order, which keeps a wide merge linear. */
static LLVMValueRef incoming_value(struct flow *flow, LLVMValueRef phi, LLVMBasicBlockRef from)
{
    enum { FEW = 8 };
    unsigned count = LLVMCountIncoming(phi);
    for (unsigned i = 0; i < count && i < FEW; i++)
        if (LLVMGetIncomingBlock(phi, i) == from)
            return LLVMGetIncomingValue(phi, i);
    struct map *values = map_get(&flow->entries, phi);
    if (!values) {
        values = ARENA_NEW(flow->l->scratch, struct map, 1);
        values->arena = flow->l->scratch;
        for (unsigned i = 0; i < count; i++)
            map_put(values, LLVMGetIncomingBlock(phi, i), LLVMGetIncomingValue(phi, i));
        map_put(&flow->entries, phi, values);
    }
    return map_get(values, from);
}

/* Replaces the operations from `first_op` on by one that stops the run. */
static void emit_stop(struct flow *flow, uint32_t first_op)
{
    struct lowering *l = flow->l;
    const char *reason =
        l->unmodelled == UNMODELLED_INTRINSIC ? l->intrinsic_family : unmodelled_reason(l->unmodelled);
    l->body.ops.count = l->body.origins.count = first_op;
    struct op *stop = emit_op(l, DO_STOP_UNMODELLED, NO_REG, NO_REG, NO_REG);
    stop->c = l->unmodelled;
    stop->text = reason;
    if (!l->function->stop_reason)
        l->function->stop_reason = reason;
    block_table_note_stop(&flow->blocks, reason);
    l->unmodelled = UNMODELLED_NOTHING;
}

/* The phis of a block read all their inputs before any of them is written. */
static void emit_phi_moves(struct flow *flow, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    struct lowering *l = flow->l;
    uint32_t first_op = l->body.ops.count;
    VEC(reg) inputs = {0};
    FOR_EACH_PHI(phi, to) {
        LLVMValueRef value = incoming_value(flow, phi, from);
        reg input = register_of(l, value);
        if (value != phi && LLVMIsAPHINode(value) && inst_block(value) == to) {
            reg saved = new_registers(l, shape_of(l, phi)->slots);
            emit_move(l, saved, input, shape_of(l, phi)->slots);
            input = saved;
        }
        VEC_PUSH(l->scratch, &inputs, input);
    }
    const reg *input = inputs.items;
    LLVMValueRef branch = l->inst;
    FOR_EACH_PHI(phi, to) {
        l->inst = phi;
        emit_move(l, register_of(l, phi), *input++, shape_of(l, phi)->slots);
    }
    l->inst = branch;
    if (l->unmodelled)
        emit_stop(flow, first_op);
}

static uint16_t block_fuel(const struct flow *flow)
{
    return (uint16_t)MIN(flow->l->body.ops.count - flow->block_start + 1, UINT16_MAX);
}

static void emit_edge(struct flow *flow, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    struct lowering *l = flow->l;
    uint32_t first_op = l->body.ops.count;
    emit_phi_moves(flow, from, to);
    if (l->body.ops.count > first_op && VEC_LAST(&l->body.ops).code == OP_MOVE)
        VEC_LAST(&l->body.ops).code = OP_MOVE_JUMP;
    uint16_t fuel = block_fuel(flow);
    struct op *jump = emit_op(l, DO_JUMP, NO_REG, NO_REG, NO_REG);
    jump->code = OP_JUMP;
    jump->fuel = fuel;
    add_patch(flow, (struct patch){.op = l->body.ops.count - 1, .to = to});
}

/* Emits an operation that leaves the block, and returns its index. */
static uint32_t emit_exit(struct flow *flow, enum action action, enum opcode code, reg a)
{
    uint16_t fuel = block_fuel(flow);
    struct op *op = emit_op(flow->l, action, NO_REG, a, NO_REG);
    op->code = code;
    op->fuel = fuel;
    return flow->l->body.ops.count - 1;
}

static void emit_branch(struct flow *flow, reg condition, LLVMBasicBlockRef from, LLVMBasicBlockRef taken,
                        LLVMBasicBlockRef otherwise)
{
    struct lowering *l = flow->l;
    struct op *last = l->body.ops.count > flow->block_start ? &VEC_LAST(&l->body.ops) : NULL;
    if (last && last->code >= OP_EQ && last->code <= OP_SLE && last->dst == condition)
        last->code += OP_EQ_BRANCH - OP_EQ;
    uint32_t branch = emit_exit(flow, DO_BRANCH, OP_BRANCH, condition);
    add_patch(flow, (struct patch){.op = branch, .is_b = true, .from = from, .to = taken});
    if (otherwise)
        add_patch(flow, (struct patch){.op = branch, .from = from, .to = otherwise});
    else
        l->body.ops.items[branch].c = sizeof(struct op);
}

static void lower_wide_switch(struct flow *flow, LLVMValueRef inst, uint32_t width, reg value)
{
    struct lowering *l = flow->l;
    static const struct claims defined = {.noundef = true};
    reg checked = new_registers(l, slots_for(width)), matches = new_registers(l, 1);
    emit_claims(l, &defined, shape_of(l, operand(inst, 0)), checked, value);
    for (unsigned i = 1; i < LLVMGetNumSuccessors(inst); i++) {
        emit_integer(l, INT_EQ, 0, width, matches, checked, register_of(l, LLVMGetSwitchCaseValue(inst, i)));
        emit_branch(flow, matches, inst_block(inst), LLVMGetSuccessor(inst, i), NULL);
    }
    emit_edge(flow, inst_block(inst), LLVMGetSuccessor(inst, 0));
}

static int compare_cases(const void *a, const void *b)
{
    uint64_t left = ((const struct switch_case *)a)->value, right = ((const struct switch_case *)b)->value;
    return (left > right) - (left < right);
}

/* A switch, or an indirectbr with the symbols of its labels as values. */
static void lower_multiway(struct flow *flow, LLVMValueRef inst, bool is_switch)
{
    struct lowering *l = flow->l;
    reg value = register_of(l, operand(inst, 0));
    uint32_t width = shape_of(l, operand(inst, 0))->leaves->width,
             count = LLVMGetNumSuccessors(inst) - is_switch;
    if (l->unmodelled)
        return;
    if (is_switch && width > 64) {
        lower_wide_switch(flow, inst, width, value);
        return;
    }
    struct cases *cases = arena_alloc(l->arena, sizeof *cases + count * sizeof *cases->list);
    for (uint32_t i = is_switch; cases->count < count; i++) {
        uint64_t key = is_switch ? *const_int_words(LLVMGetSwitchCaseValue(inst, i))
                                 : label_symbol(l, LLVMGetSuccessor(inst, i))->index;
        cases->list[cases->count++] = (struct switch_case){.value = key, .target = (int32_t)i};
        hash_into_function(l, is_switch ? key : 0);
        if (is_switch)
            VEC_PUSH(l->arena, &l->function->literals, (uint64_t)sign_extend(key, width));
    }
    qsort(cases->list, count, sizeof *cases->list, compare_cases);
    uint32_t op =
        emit_exit(flow, is_switch ? DO_SWITCH : DO_INDIRECT_BRANCH, is_switch ? OP_SWITCH : OP_SLOW, value);
    l->body.ops.items[op].cases = cases;
    l->body.ops.items[op].width = width;
    for (struct switch_case *each = cases->list; each < cases->list + count; each++)
        add_patch(flow, (struct patch){.op = op,
                                       .cell = &each->target,
                                       .from = inst_block(inst),
                                       .to = LLVMGetSuccessor(inst, (unsigned)each->target)});
    if (is_switch)
        add_patch(flow, (struct patch){.op = op, .from = inst_block(inst), .to = LLVMGetSuccessor(inst, 0)});
    else
        l->body.ops.items[op].c = NO_TARGET;
}

static void lower_return(struct flow *flow, LLVMValueRef inst)
{
    struct lowering *l = flow->l;
    const struct argument *result = &l->function->signature.result;
    reg value = operand_count(inst) ? register_of(l, operand(inst, 0)) : NO_REG;
    if (result->claims) {
        reg checked = new_registers(l, result->shape->slots);
        emit_claims(l, result->claims, result->shape, checked, value);
        value = checked;
    }
    uint32_t op = emit_exit(flow, DO_RETURN, OP_RETURN, value);
    l->body.ops.items[op].c = result->shape->slots;
}

static void lower_landing_pad(struct lowering *l, LLVMValueRef inst, reg dst)
{
    uint32_t count = LLVMGetNumClauses(inst);
    struct landing_pad *pad = arena_alloc(l->arena, sizeof *pad + count * sizeof *pad->clauses);
    *pad =
        (struct landing_pad){.shape = shape_of(l, inst), .is_cleanup = LLVMIsCleanup(inst), .count = count};
    for (uint32_t i = 0; i < count; i++) {
        LLVMValueRef clause = LLVMGetClause(inst, i);
        pad->clauses[i] = (struct clause){.types = register_of(l, clause),
                                          .type_count = shape_of(l, clause)->slots,
                                          .is_filter = value_type_kind(clause) == LLVMArrayTypeKind};
        hash_into_function(l, pad->clauses[i].types);
    }
    struct op *op = emit_op(l, DO_LANDING_PAD, dst, NO_REG, NO_REG);
    op->pad = pad;
    op->kind = pad->is_cleanup;
}

static void lower_invoke(struct flow *flow, LLVMValueRef inst, reg dst)
{
    int unwinding = lower_call(flow->l, inst, dst);
    lower_call_result(flow->l, inst);
    if (flow->l->unmodelled)
        return;
    if (unwinding >= 0)
        add_patch(flow, (struct patch){.op = (uint32_t)unwinding,
                                       .from = inst_block(inst),
                                       .to = LLVMGetUnwindDest(inst)});
    emit_edge(flow, inst_block(inst), LLVMGetNormalDest(inst));
}

static void emit_funclet_pad(struct lowering *l, LLVMValueRef inst)
{
    struct landing_pad pad = {.shape = shape_of(l, inst), .is_cleanup = true};
    emit_op(l, DO_LANDING_PAD, NO_REG, NO_REG, NO_REG)->pad = arena_copy(l->arena, &pad, sizeof pad);
}

static void emit_further_unwinding(struct flow *flow, LLVMValueRef inst, bool is_nested)
{
    if (LLVMGetUnwindDest(inst)) {
        emit_edge(flow, inst_block(inst), LLVMGetUnwindDest(inst));
        return;
    }
    struct op *op = emit_op(flow->l, DO_RESUME, NO_REG, NO_REG, NO_REG);
    op->shape = shape_of(flow->l, inst);
    op->kind = is_nested;
}

/* A handler takes every exception, unless its first operand names a type. */
static void lower_catch_switch(struct flow *flow, LLVMValueRef inst)
{
    struct lowering *l = flow->l;
    reg catches = new_registers(l, 1);
    emit_funclet_pad(l, inst);
    for (unsigned i = LLVMGetUnwindDest(inst) != NULL; i < LLVMGetNumSuccessors(inst); i++) {
        LLVMValueRef pad = LLVMGetFirstInstruction(LLVMGetSuccessor(inst, i));
        while (LLVMIsAPHINode(pad))
            pad = LLVMGetNextInstruction(pad);
        LLVMValueRef type = LLVMIsAGlobalValue(operand(pad, 0));
        emit_op(l, DO_CATCHES, catches, type ? register_of(l, type) : NO_REG, NO_REG);
        emit_branch(flow, catches, inst_block(inst), inst_block(pad), NULL);
    }
    emit_further_unwinding(flow, inst, !LLVMIsConstant(operand(inst, 0)));
}

static void lower_call_branch(struct flow *flow, LLVMValueRef inst, reg dst)
{
    struct lowering *l = flow->l;
    lower_call(l, inst, dst);
    reg label = new_registers(l, 1), matches = new_registers(l, 1);
    if (!LLVMIsAInlineAsm(LLVMGetCalledValue(inst)))
        note_unmodelled(l, UNMODELLED_UNUSUAL_OPERATION);
    if (l->unmodelled)
        return;
    emit_op(l, DO_PICK_LABEL, label, register_of(l, LLVMGetCalledValue(inst)), NO_REG)->number =
        LLVMGetNumSuccessors(inst);
    for (unsigned i = 1; i < LLVMGetNumSuccessors(inst); i++) {
        emit_integer(l, INT_EQ, 0, 64, matches, label, constant_register(l, i));
        emit_branch(flow, matches, inst_block(inst), LLVMGetSuccessor(inst, i), NULL);
    }
    emit_edge(flow, inst_block(inst), LLVMGetSuccessor(inst, 0));
}

static void lower_branch(struct flow *flow, LLVMValueRef inst)
{
    if (!LLVMIsConditional(inst)) {
        emit_edge(flow, inst_block(inst), LLVMGetSuccessor(inst, 0));
        return;
    }
    reg condition = register_of(flow->l, LLVMGetCondition(inst));
    if (!flow->l->unmodelled)
        emit_branch(flow, condition, inst_block(inst), LLVMGetSuccessor(inst, 0), LLVMGetSuccessor(inst, 1));
}

static void lower_inst(struct flow *flow, LLVMValueRef inst)
{
    struct lowering *l = flow->l;
    LLVMOpcode opcode = inst_opcode(inst);
    reg dst = register_of(l, inst);
    switch (opcode) {
    case LLVMPHI: emit_result_flags(l, inst); return;
    case LLVMBr: lower_branch(flow, inst); break;
    case LLVMSwitch: lower_multiway(flow, inst, true); break;
    case LLVMIndirectBr: lower_multiway(flow, inst, false); break;
    case LLVMRet: lower_return(flow, inst); return;
    case LLVMUnreachable: emit_op(l, DO_UNREACHABLE, NO_REG, NO_REG, NO_REG); return;
    case LLVMInvoke: lower_invoke(flow, inst, dst); break;
    case LLVMLandingPad: lower_landing_pad(l, inst, dst); return;
    case LLVMResume: {
        const struct shape *shape = shape_of(l, operand(inst, 0));
        emit_op(l, DO_RESUME, NO_REG, register_of(l, operand(inst, 0)), NO_REG)->shape = shape;
        return;
    }
    case LLVMCallBr: lower_call_branch(flow, inst, dst); break;
    case LLVMCleanupPad: emit_funclet_pad(l, inst); return;
    case LLVMCleanupRet: emit_further_unwinding(flow, inst, false); return;
    case LLVMCatchSwitch: lower_catch_switch(flow, inst); return;
    case LLVMCatchPad: return;
    case LLVMCatchRet: emit_edge(flow, inst_block(inst), LLVMGetSuccessor(inst, 0)); return;
    case LLVMCall:
        lower_call(l, inst, dst);
        lower_call_result(l, inst);
        return;
    default:
        if (!lower_memory(l, inst, opcode, dst) && !lower_arithmetic(l, inst, opcode, dst))
            note_unmodelled(l, UNMODELLED_UNUSUAL_OPERATION);
        lower_metadata(l, inst);
        return;
    }
    if (loop_has_hint(inst, "llvm.loop.mustprogress"))
        l->function->signature.promises |= PROMISE_PROGRESS;
}

/* The last block of every cycle does. */
static bool branches_back(const struct flow *flow, LLVMValueRef inst)
{
    for (unsigned i = 0; LLVMIsATerminatorInst(inst) && i < LLVMGetNumSuccessors(inst); i++)
        if (map_has(&flow->starts, LLVMGetSuccessor(inst, i)))
            return true;
    return false;
}

static void lower_block(struct flow *flow, LLVMBasicBlockRef block)
{
    struct lowering *l = flow->l;
    flow->block_start = l->body.ops.count;
    map_put_number(&flow->starts, block, flow->block_start);
    LLVMValueRef last = block_table_enter(&flow->blocks, block);
    FOR_EACH_INST(inst, block) {
        if (inst == last) {
            block_table_emit_mark(&flow->blocks);
            flow->block_start++;
        }
        if (l->has_alias_scopes && branches_back(flow, inst))
            emit_op(l, DO_DECLARE_SCOPE, NO_REG, NO_REG, NO_REG);
        uint32_t first_op = l->body.ops.count, first_patch = flow->patches.count;
        l->inst = inst;
        lower_inst(flow, inst);
        if (l->opaque_reason) {
            block_table_note_opaque(&flow->blocks, l->opaque_reason);
            l->function->stop_reason = g_steal_pointer(&l->opaque_reason);
        }
        if (l->unmodelled) {
            flow->patches.count = first_patch;
            emit_stop(flow, first_op);
        }
    }
}

static void resolve_patches(struct flow *flow)
{
    struct lowering *l = flow->l;
    for (uint32_t i = 0; i < flow->patches.count; i++) {
        struct patch patch = flow->patches.items[i];
        uint32_t target = (uint32_t)map_get_number(&flow->starts, patch.to, 0);
        if (patch.from && LLVMIsAPHINode(LLVMGetFirstInstruction(patch.to))) {
            target = flow->block_start = l->body.ops.count;
            l->inst = NULL;
            block_table_enter(&flow->blocks, patch.to);
            emit_edge(flow, patch.from, patch.to);
        }
        int32_t distance = ((int32_t)target - (int32_t)patch.op) * (int32_t)sizeof(struct op);
        struct op *op = &l->body.ops.items[patch.op];
        if (patch.cell)
            hash_into_function(l, (uint64_t)(*patch.cell = distance));
        else
            *(patch.is_b ? &op->b : &op->c) = (reg)distance;
    }
}

void lower_function(struct lowering *l, LLVMValueRef value, struct function *function)
{
    struct flow flow = {.l = l, .starts = {.arena = l->scratch}, .entries = {.arena = l->scratch}};
    code_begin(l, function);
    block_table_begin(&flow.blocks, l, value);
    map_reserve(&function->registers, 64);
    lower_denormal_modes(l, value);
    function->parameters = ARENA_NEW(l->arena, LLVMValueRef, function->signature.count);
    for (uint32_t i = 0; i < function->signature.count; i++) {
        struct argument *argument = (struct argument *)&function->signature.arguments[i];
        l->inst = function->parameters[i] = LLVMGetParam(value, i);
        argument->at = register_of(l, l->inst);
        if (argument->claims)
            emit_claims(l, argument->claims, argument->shape, argument->at, argument->at);
    }
    if (l->checks_vscale && !(function_vscales(value) & l->vscale))
        note_unmodelled(l, UNMODELLED_EXCLUDED_VSCALE);
    if (l->unmodelled)
        emit_stop(&flow, 0);
    FOR_EACH_BLOCK(block, value)
        lower_block(&flow, block);
    resolve_patches(&flow);
    block_table_finish(&flow.blocks);
    /* The operations do not show a change in what is not modelled. */
    if (function->stop_reason || l->program->tracks_blocks)
        hash_into_function(l, function_fingerprint_with_names(l->scratch, value));
    code_finish(l);
}
