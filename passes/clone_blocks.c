/*
 * pf-clone-blocks: gives a function a second copy of its blocks. It optimises nothing; it makes tangled,
 * irreducible control flow with a known meaning, for other passes to chew on. Needs the block order.
 *
 * On entry and at each back edge, a branch on `freeze i1 poison` picks the copy in which to go on. Both do
 * the same, so any choice is right. Each value now has two definitions, and wherever its own no longer
 * dominates a use, the SSA updater finds the one that ran last.
 */
#include "passes/support/framework.h"
#include "passes/utils/clone.h"
#include "passes/utils/effects.h"
#include "passes/utils/split.h"
#include "passes/utils/ssa_updater.h"

DEFINE_FAULT(clone_blocks_copies_allocas, "pf-clone-blocks", "Give each copy of the blocks its own allocas");
DEFINE_FAULT(clone_blocks_ignores_block_address, "pf-clone-blocks", "Copy blocks whose address is taken");
DEFINE_FAULT(clone_blocks_branches_on_poison, "pf-clone-blocks",
             "Choose a copy by poison that is not frozen");

struct doubler {
    struct function_state *state;
    struct cloner cloner;
    value_vec values;    /* the original instructions that are used */
    block_vec crossings; /* the originals that jump to a loop's header, and do nothing else */
};

static bool is_static_alloca(LLVMValueRef inst)
{
    return LLVMIsAAllocaInst(inst) && block_is_entry(inst_block(inst)) &&
           LLVMIsAConstantInt(operand(inst, 0));
}

/* Lifetime markers and some arguments must name an alloca itself, and so cannot take a phi of two. */
static bool must_be_named(LLVMValueRef alloca)
{
    FOR_EACH_USE(use, alloca)
        if (LLVMIsAIntrinsicInst(LLVMGetUser(use)) && !LLVMIsAMemIntrinsic(LLVMGetUser(use)))
            return true;
    return alloca_has_abi_role(alloca);
}

static bool can_double_inst(LLVMValueRef inst)
{
    if (LLVMIsAAllocaInst(inst))
        return is_static_alloca(inst) || !must_be_named(inst);
    /* A scope would be declared in one copy and relied on in the other. */
    return inst_can_duplicate(inst) && !inst_is_intrinsic(inst, "llvm.experimental.noalias.scope.decl");
}

static bool can_double(LLVMValueRef function)
{
    if (attr_get(function, ATTRS_OF_FUNCTION, "naked") ||
        attr_get(function, ATTRS_OF_FUNCTION, "convergent") ||
        attr_get(function, ATTRS_OF_FUNCTION, "presplitcoroutine"))
        return false;
    FOR_EACH_BLOCK(block, function) {
        /* The address would name the original, which the copy of an indirectbr does not list. */
        if (block_has_address_taken(block) && !FAULT(clone_blocks_ignores_block_address))
            return false;
        FOR_EACH_INST(inst, block)
            if (!can_double_inst(inst))
                return false;
    }
    return true;
}

static LLVMBasicBlockRef new_jump(LLVMValueRef function, LLVMBasicBlockRef target, const char *name)
{
    LLVMBasicBlockRef block = LLVMAppendBasicBlockInContext(value_context(function), function, name);
    g_auto(scoped_builder) builder = builder_at_end(block);
    LLVMBuildBr(builder, target);
    return block;
}

/* Leads all back edges to `header` through one new block, which takes over their part of its phis. */
static void add_crossing(struct doubler *d, const struct node *header)
{
    block_vec latches = {0}, preds = block_distinct_preds(d->state->arena, header->block);
    VEC_FOR_EACH(pred, &preds) {
        const struct node *from = cfg_node(d->state->cfg, *pred);
        if (from && from->number >= header->number && edge_can_split(*pred, header->block))
            VEC_PUSH(d->state->arena, &latches, *pred);
    }
    LLVMBasicBlockRef crossing =
        !latches.count ? NULL : split_predecessors(d->state->arena, NULL, header->block, latches, ".cross");
    if (!crossing)
        return;
    VEC_PUSH(d->state->arena, &d->crossings, crossing);
    STAT("pf-clone-blocks", "loops that may change copies");
}

/* The new entry is never copied, so both copies share the stack frame that moves there. */
static LLVMBasicBlockRef add_shared_entry(LLVMValueRef function)
{
    LLVMBasicBlockRef old = LLVMGetEntryBasicBlock(function), entry = new_jump(function, old, "choose");
    FOR_EACH_INST_SAFE(inst, old)
        if (is_static_alloca(inst) && !FAULT(clone_blocks_copies_allocas))
            inst_move_before(inst, LLVMGetBasicBlockTerminator(entry));
    LLVMMoveBasicBlockBefore(entry, old);
    return entry;
}

/* Turns the jump that ends `block` into a free choice between its target and `other`. */
static void choose_freely(LLVMBasicBlockRef block, LLVMBasicBlockRef other)
{
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(block);
    g_auto(scoped_builder) builder = builder_before(jump);
    LLVMValueRef choice = LLVMGetPoison(LLVMInt1TypeInContext(value_context(jump)));
    if (!FAULT(clone_blocks_branches_on_poison))
        choice = LLVMBuildFreeze(builder, choice, "either");
    LLVMBuildCondBr(builder, choice, LLVMGetSuccessor(jump, 0), other);
    LLVMInstructionEraseFromParent(jump);
}

static void connect_crossing(const struct doubler *d, LLVMBasicBlockRef crossing)
{
    LLVMBasicBlockRef header = block_jump_target(crossing), copy = clone_lookup_block(&d->cloner, crossing);
    FOR_EACH_PHI(phi, header) {
        LLVMValueRef value = phi_value_for(phi, crossing);
        phi_add_entry(phi, clone_lookup(&d->cloner, value), copy);
        phi_add_entry(clone_lookup(&d->cloner, phi), value, crossing);
    }
    choose_freely(crossing, clone_lookup_block(&d->cloner, header));
    choose_freely(copy, header);
}

static void find_stranded_uses(const struct doubler *d, LLVMValueRef inst, use_vec *uses)
{
    FOR_EACH_USE(use, inst)
        if (!block_dominates(d->state->cfg, inst_block(inst), use_block(use)))
            VEC_PUSH(d->state->arena, uses, use);
}

/* Where one copy still dominates a use, the other cannot have run since: it would open a way around it. */
static void repair_ssa(const struct doubler *d)
{
    g_auto(scoped_ssa_updater) ssa = {0};
    use_vec uses = {0};
    VEC_FOR_EACH(value, &d->values) {
        LLVMValueRef copy = clone_lookup(&d->cloner, *value);
        uses.count = 0;
        find_stranded_uses(d, *value, &uses);
        find_stranded_uses(d, copy, &uses);
        if (!uses.count)
            continue;
        ssa_begin(&ssa, LLVMGetPoison(LLVMTypeOf(copy)), value_name(*value));
        ssa_define(&ssa, inst_block(*value), *value);
        ssa_define(&ssa, inst_block(copy), copy);
        VEC_FOR_EACH(use, &uses)
            ssa_rewrite_use(&ssa, *use);
        STAT("pf-clone-blocks", "values merged with their copy");
    }
}

static void copy_blocks(struct doubler *d, LLVMBasicBlockRef entry)
{
    block_vec originals = {0};
    for (LLVMBasicBlockRef block = entry; (block = LLVMGetNextBasicBlock(block));) {
        VEC_PUSH(d->state->arena, &originals, block);
        FOR_EACH_INST(inst, block)
            if (value_has_uses(inst))
                VEC_PUSH(d->state->arena, &d->values, inst);
    }
    VEC_FOR_EACH(block, &originals)
        clone_block(&d->cloner, *block, d->state->function);
    VEC_FOR_EACH(block, &originals)
        clone_remap_block(&d->cloner, clone_lookup_block(&d->cloner, *block));
}

static bool clone_blocks(struct function_state *state)
{
    if (!can_double(state->function))
        return false;
    struct doubler d = {.state = state, .cloner = cloner_new(state->arena)};
    VEC_FOR_EACH(node, &state->cfg->order)
        add_crossing(&d, *node);
    LLVMBasicBlockRef entry = add_shared_entry(state->function);
    copy_blocks(&d, entry);
    choose_freely(entry, clone_lookup_block(&d.cloner, block_jump_target(entry)));
    VEC_FOR_EACH(crossing, &d.crossings)
        connect_crossing(&d, *crossing);
    state_forget(state);
    state_provide(state, NEED_DOMINATORS);
    repair_ssa(&d);
    STAT("pf-clone-blocks", "functions doubled");
    return true;
}

const struct pass pass_clone_blocks = {
    .name = "pf-clone-blocks",
    .summary = "Give a function a second copy of its blocks, and switch between them at back edges",
    .run_on_function = clone_blocks,
    .needs = NEED_ORDER,
    .keeps = KEEP_DOMINATORS,
};
