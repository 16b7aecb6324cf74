/*
 * Take a use outside the loop, and climb its dominators up to the last one that is still outside: its phi
 * block. The only way from the loop to the use leads through the phi block, so a phi there serves the use. A
 * phi block is an exit or a block where the ways from several exits meet; for an edge into it that does not
 * come from the loop, the phi takes the phi of that edge's own phi block. New phis may lie in an outer loop,
 * and are closed in their turn.
 */
#include "passes/utils/lcssa.h"

#include "ir/edit.h"
#include "passes/analysis/dominators.h"
#include "passes/support/faults.h"
#include "passes/support/stats.h"
#include "passes/utils/effects.h"

DEFINE_FAULT(lcssa_stops_at_inner_loop, "pf-lcssa",
             "Close a value in its own loop but not in those around it");
DEFINE_FAULT(lcssa_entry_per_block, "pf-lcssa", "Give an exit phi one entry for several edges from a switch");

struct closer {
    const struct cfg *cfg;
    value_vec open; /* have uses outside their loops, or are new */
    /* For the value that is being closed: */
    const struct node *home;
    struct map phis_by_block;
    value_vec unfilled;
    VEC(LLVMUseRef) uses;
};

static bool is_outside_use(const struct cfg *cfg, const struct node *home, LLVMUseRef use)
{
    LLVMBasicBlockRef block = use_block(use);
    const struct node *node = block == home->block ? NULL : cfg_node(cfg, block);
    return node && !loop_encloses(home->loop, node->loop);
}

static bool needs_closing(const struct cfg *cfg, const struct node *home, LLVMValueRef inst)
{
    FOR_EACH_USE(use, inst)
        if (is_outside_use(cfg, home, use))
            return value_type_kind(inst) != LLVMTokenTypeKind &&
                   !(LLVMIsAAllocaInst(inst) && alloca_has_abi_role(inst));
    return false;
}

static bool is_past_loop(const void *home, const struct node *node)
{
    return node_dominates(home, node) && !loop_encloses(((const struct node *)home)->loop, node->loop);
}

/* What stands for `inst` at the end of `block`. */
static LLVMValueRef value_in(struct closer *closer, LLVMValueRef inst, LLVMBasicBlockRef block)
{
    struct node *node = cfg_node(closer->cfg, block);
    if (!node)
        return LLVMGetPoison(LLVMTypeOf(inst));
    if (loop_encloses(closer->home->loop, node->loop))
        return inst;
    LLVMBasicBlockRef phi_block = node_climb(node, is_past_loop, closer->home)->block;
    struct map_entry *phi = map_insert(&closer->phis_by_block, phi_block);
    if (!phi->pointer) {
        g_autofree char *name = g_strconcat(value_name(inst), ".lcssa", NULL);
        phi->pointer = phi_new(phi_block, LLVMTypeOf(inst),
                               g_str_has_suffix(value_name(inst), ".lcssa") ? value_name(inst) : name);
        VEC_PUSH(closer->cfg->arena, &closer->unfilled, phi->pointer);
        STAT("pf-lcssa", "phis added");
    }
    return phi->pointer;
}

static void fill_phis(struct closer *closer, LLVMValueRef inst)
{
    while (closer->unfilled.count) {
        LLVMValueRef phi = VEC_POP(&closer->unfilled);
        FOR_EACH_PRED(pred, inst_block(phi))
            if (!FAULT(lcssa_entry_per_block) || phi_find_entry(phi, pred) < 0)
                phi_add_entry(phi, value_in(closer, inst, pred), pred);
        if (!FAULT(lcssa_stops_at_inner_loop))
            VEC_PUSH(closer->cfg->arena, &closer->open, phi);
    }
}

/* A marker must name its alloca directly. Without any, the object simply lives throughout. */
static void drop_markers_if_outside(const struct closer *closer, LLVMValueRef alloca)
{
    bool is_marked_outside = false;
    FOR_EACH_USE(use, alloca)
        is_marked_outside |=
            inst_is_lifetime_marker(LLVMGetUser(use)) && is_outside_use(closer->cfg, closer->home, use);
    FOR_EACH_USE_SAFE(use, alloca)
        if (is_marked_outside && inst_is_lifetime_marker(LLVMGetUser(use)))
            LLVMInstructionEraseFromParent(LLVMGetUser(use));
}

static void close_value(struct closer *closer, LLVMValueRef inst)
{
    closer->home = cfg_node(closer->cfg, inst_block(inst));
    if (!closer->home->loop)
        return;
    if (LLVMIsAAllocaInst(inst))
        drop_markers_if_outside(closer, inst);
    closer->uses.count = 0;
    FOR_EACH_USE(use, inst)
        if (is_outside_use(closer->cfg, closer->home, use))
            VEC_PUSH(closer->cfg->arena, &closer->uses, use);
    map_clear(&closer->phis_by_block);
    VEC_FOR_EACH(use, &closer->uses)
        use_set(*use, value_in(closer, inst, use_block(*use)));
    fill_phis(closer, inst);
}

static value_vec find_open_values(const struct cfg *cfg)
{
    value_vec open = {0};
    VEC_FOR_EACH(loop, &cfg->loops) {
        if ((*loop)->parent)
            continue;
        VEC_FOR_EACH(node, &(*loop)->nodes)
            FOR_EACH_INST(inst, (*node)->block)
                if (needs_closing(cfg, *node, inst))
                    VEC_PUSH(cfg->arena, &open, inst);
    }
    return open;
}

bool make_lcssa(const struct cfg *cfg)
{
    struct closer closer = {
        .cfg = cfg, .open = find_open_values(cfg), .phis_by_block = {.arena = cfg->arena}};
    bool changed = closer.open.count > 0;
    while (closer.open.count)
        close_value(&closer, VEC_POP(&closer.open));
    return changed;
}

bool is_lcssa(const struct cfg *cfg)
{
    return find_open_values(cfg).count == 0;
}
