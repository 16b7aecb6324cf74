/* Every split makes a block that jumps to the target, turns some edges to it, and moves their phi entries. */
#include "passes/utils/split.h"

#include "ir/edit.h"
#include "passes/analysis/dominators.h"
#include "passes/analysis/loops.h"
#include "passes/support/faults.h"
#include "passes/utils/effects.h"

#include <llvm-c/DebugInfo.h>

DEFINE_FAULT(split_indirect_edge, "pf-break-crit-edges", "Split an edge that leaves an indirectbr");
DEFINE_FAULT(split_unwind_edge, "pf-break-crit-edges", "Split an edge into a landing pad");
DEFINE_FAULT(split_forgets_loop, "pf-loop-simplify", "Leave a new block out of its loop");
DEFINE_FAULT(loop_simplify_takes_first_value, "pf-loop-simplify",
             "Use the first value for all edges that are led through one block");

bool edge_is_critical(LLVMBasicBlockRef from, LLVMBasicBlockRef to, bool merge_identical)
{
    return block_successor_count(from) > 1 &&
           !(merge_identical ? block_unique_pred(to) : block_single_pred(to));
}

/* An indirectbr or callbr goes to an address that was computed elsewhere, whatever its list says. */
static bool can_turn_edges_of(LLVMBasicBlockRef from)
{
    LLVMOpcode opcode = inst_opcode(LLVMGetBasicBlockTerminator(from));
    return (opcode != LLVMIndirectBr || FAULT(split_indirect_edge)) && opcode != LLVMCallBr;
}

static bool can_jump_to(LLVMBasicBlockRef to)
{
    return !block_is_pad(to) || FAULT(split_unwind_edge);
}

bool edge_can_split(LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    return can_turn_edges_of(from) && can_jump_to(to);
}

bool predecessors_can_split(LLVMBasicBlockRef block, block_vec preds)
{
    VEC_FOR_EACH(pred, &preds)
        if (!can_turn_edges_of(*pred))
            return false;
    return preds.count && can_jump_to(block);
}

static LLVMBasicBlockRef new_block_before(LLVMBasicBlockRef to, LLVMBasicBlockRef from, const char *suffix)
{
    LLVMValueRef label = LLVMBasicBlockAsValue(to);
    g_autofree char *name = g_strconcat(value_name(label), suffix, NULL);
    LLVMBasicBlockRef block = LLVMInsertBasicBlockInContext(value_context(label), to, name);
    g_auto(scoped_builder) builder = builder_at_end(block);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(LLVMGetBasicBlockTerminator(from)));
    LLVMBuildBr(builder, to);
    return block;
}

/* Returns how many edges it turned. */
static unsigned turn_edges(LLVMBasicBlockRef from, LLVMBasicBlockRef to, LLVMBasicBlockRef added)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(from);
    unsigned turned = 0;
    for (unsigned i = 0, count = LLVMGetNumSuccessors(terminator); i < count; i++) {
        if (LLVMGetSuccessor(terminator, i) == to) {
            LLVMSetSuccessor(terminator, i, added);
            turned++;
        }
    }
    return turned;
}

/* The new block is in those loops of its target that also hold one of its predecessors. */
static void update_analyses(struct cfg *cfg, LLVMBasicBlockRef added, LLVMBasicBlockRef to)
{
    struct node *target = cfg ? cfg_node(cfg, to) : NULL, *node = NULL;
    if (!target)
        return;
    struct loop *innermost = NULL;
    FOR_EACH_PRED(pred, added) {
        const struct node *source = cfg_node(cfg, pred);
        if (!source)
            continue;
        node = node ? node : cfg_add_node(cfg, added);
        struct loop *loop = target->loop;
        while (loop != innermost && !loop_encloses(loop, source->loop))
            loop = loop->parent;
        innermost = loop;
    }
    if (node && cfg->has_dominators)
        dominators_add_before(cfg, node, target);
    if (node && !FAULT(split_forgets_loop))
        loops_add_node(cfg, innermost, node);
}

LLVMBasicBlockRef split_edge(struct cfg *cfg, LLVMBasicBlockRef from, unsigned index, bool merge_identical)
{
    LLVMBasicBlockRef to = block_successor(from, index);
    if (!edge_can_split(from, to))
        return NULL;
    LLVMBasicBlockRef added = new_block_before(to, from, ".edge");
    LLVMSetSuccessor(LLVMGetBasicBlockTerminator(from), index, added);
    FOR_EACH_PHI(phi, to)
        phi_set_block(phi, (unsigned)phi_find_entry(phi, from), added);
    for (unsigned others = merge_identical ? turn_edges(from, to, added) : 0; others > 0; others--)
        phis_remove_edge(from, to);
    update_analyses(cfg, added, to);
    return added;
}

/* Searching a phi for the entry of each split edge would be quadratic, so they are put right in one go. */
struct split {
    LLVMBasicBlockRef from, added;
    struct split *parallel; /* another between the same two blocks */
};

struct target {
    LLVMBasicBlockRef block;
    VEC(struct split) splits;
    LLVMBasicBlockRef last_source; /* the block whose edges were last looked at, */
    bool is_splitting;             /* and whether they are critical and can be split */
};

struct targets {
    struct map by_block;
    VEC(struct target *) in_order;
};

static void move_split_entries(struct map *unclaimed, LLVMValueRef phi, const struct target *target)
{
    VEC_FOR_EACH(split, &target->splits)
        map_put(unclaimed, split->from, NULL);
    VEC_FOR_EACH(split, &target->splits) {
        split->parallel = map_get(unclaimed, split->from);
        map_put(unclaimed, split->from, split);
    }
    for (unsigned i = LLVMCountIncoming(phi); i-- > 0;) {
        struct map_entry *entry = map_find(unclaimed, LLVMGetIncomingBlock(phi, i));
        const struct split *split = entry ? entry->pointer : NULL;
        if (split) {
            phi_set_block(phi, i, split->added);
            entry->pointer = split->parallel;
        } else if (entry) {
            phi_remove_entry(phi, i); /* its edge was merged with another */
        }
    }
}

static struct target *target_of(struct targets *targets, LLVMBasicBlockRef block)
{
    struct map_entry *entry = map_insert(&targets->by_block, block);
    if (!entry->pointer) {
        entry->pointer =
            arena_copy(targets->by_block.arena, &(struct target){.block = block}, sizeof(struct target));
        VEC_PUSH(targets->by_block.arena, &targets->in_order, entry->pointer);
    }
    return entry->pointer;
}

static void split_edges_from(struct cfg *cfg, struct targets *targets, LLVMBasicBlockRef from,
                             bool merge_identical)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(from);
    block_vec shared = {0}; /* blocks that may get more edges, and enter the analyses once they have all */
    for (unsigned i = 0, count = LLVMGetNumSuccessors(terminator); i < count && count > 1; i++) {
        LLVMBasicBlockRef to = LLVMGetSuccessor(terminator, i);
        if (block_single_pred(to))
            continue;
        struct target *target = target_of(targets, to);
        bool is_first = target->last_source != from;
        target->last_source = from;
        if (is_first)
            target->is_splitting = edge_is_critical(from, to, merge_identical) && edge_can_split(from, to);
        if (!target->is_splitting)
            continue;
        bool is_new = is_first || !merge_identical;
        if (is_new)
            VEC_PUSH(targets->by_block.arena, &target->splits,
                     (struct split){from, new_block_before(to, from, ".edge"), NULL});
        LLVMSetSuccessor(terminator, i, VEC_LAST(&target->splits).added);
        if (!merge_identical)
            update_analyses(cfg, VEC_LAST(&target->splits).added, to);
        else if (is_new)
            VEC_PUSH(targets->by_block.arena, &shared, VEC_LAST(&target->splits).added);
    }
    VEC_FOR_EACH(added, &shared)
        update_analyses(cfg, *added, block_jump_target(*added));
}

unsigned split_critical_edges(struct arena *arena, struct cfg *cfg, LLVMValueRef function,
                              bool merge_identical)
{
    struct targets targets = {.by_block = {.arena = arena}};
    struct map unclaimed = {.arena = arena};
    FOR_EACH_BLOCK(block, function)
        split_edges_from(cfg, &targets, block, merge_identical);
    unsigned count = 0;
    VEC_FOR_EACH(target, &targets.in_order) {
        count += (*target)->splits.count;
        map_clear(&unclaimed);
        FOR_EACH_PHI(phi, (*target)->block)
            move_split_entries(&unclaimed, phi, *target);
    }
    return count;
}

static bool is_leaving_its_loop(const struct cfg *cfg, LLVMValueRef value, LLVMBasicBlockRef block)
{
    return cfg && LLVMIsAInstruction(value) && !loop_contains(cfg, block_loop(cfg, inst_block(value)), block);
}

/* The entries of `phi` for `edges` go to a phi in `added`. That is spared where they agree, unless LCSSA form
 * would need it. */
static void move_entries(const struct cfg *cfg, LLVMValueRef phi, block_vec edges, LLVMBasicBlockRef added)
{
    LLVMValueRef first = phi_value_for(phi, edges.items[0]);
    LLVMValueRef merged =
        is_leaving_its_loop(cfg, first, added) ? phi_new(added, LLVMTypeOf(phi), value_name(phi)) : NULL;
    for (uint32_t i = 0; i < edges.count; i++) {
        unsigned entry = (unsigned)phi_find_entry(phi, edges.items[i]);
        LLVMValueRef value = LLVMGetIncomingValue(phi, entry);
        phi_remove_entry(phi, entry);
        if (!merged && value != first && !FAULT(loop_simplify_takes_first_value)) {
            merged = phi_new(added, LLVMTypeOf(phi), value_name(phi));
            for (uint32_t earlier = 0; earlier < i; earlier++)
                phi_add_entry(merged, first, edges.items[earlier]);
        }
        if (merged)
            phi_add_entry(merged, value, edges.items[i]);
    }
    phi_add_entry(phi, merged ? merged : first, added);
}

LLVMBasicBlockRef split_predecessors(struct arena *arena, struct cfg *cfg, LLVMBasicBlockRef block,
                                     block_vec preds, const char *suffix)
{
    if (!predecessors_can_split(block, preds))
        return NULL;
    LLVMBasicBlockRef added = new_block_before(block, preds.items[0], suffix);
    block_vec edges = {0};
    VEC_FOR_EACH(pred, &preds)
        for (unsigned turned = turn_edges(*pred, block, added); turned > 0; turned--)
            VEC_PUSH(arena, &edges, *pred);
    update_analyses(cfg, added, block);
    FOR_EACH_PHI(phi, block)
        move_entries(cfg, phi, edges, added);
    return added;
}

LLVMBasicBlockRef split_block(struct cfg *cfg, LLVMValueRef first, const char *name)
{
    LLVMBasicBlockRef head = inst_block(first);
    LLVMBasicBlockRef tail = LLVMAppendBasicBlockInContext(value_context(first), inst_function(first), name);
    LLVMMoveBasicBlockAfter(tail, head);
    block_splice_tail(tail, first);
    g_auto(scoped_builder) builder = builder_at_end(head);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(first));
    LLVMBuildBr(builder, tail);
    FOR_EACH_SUCC(succ, tail)
        FOR_EACH_PHI(phi, succ)
            phi_set_block(phi, (unsigned)phi_find_entry(phi, head), tail);
    struct node *upper = cfg ? cfg_node(cfg, head) : NULL;
    if (upper) {
        struct node *lower = cfg_add_node(cfg, tail);
        if (cfg->has_dominators)
            dominators_add_tail(cfg, upper, lower);
        loops_add_node(cfg, upper->loop, lower);
    }
    return tail;
}
