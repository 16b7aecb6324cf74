/* All three parts of the form come from one edit: lead some edges into a block through a new block. */
#include "passes/utils/simple_loops.h"

#include "ir/attributes.h"
#include "passes/support/stats.h"
#include "passes/utils/split.h"

/* The distinct predecessors of `block` that are inside, or outside, the loop. */
static block_vec preds_by_side(const struct cfg *cfg, const struct loop *loop, LLVMBasicBlockRef block,
                               bool inside)
{
    block_vec all = block_distinct_preds(cfg->arena, block), chosen = {0};
    VEC_FOR_EACH(pred, &all)
        if (loop_contains(cfg, loop, *pred) == inside)
            VEC_PUSH(cfg->arena, &chosen, *pred);
    return chosen;
}

void loop_dedicate_exit(struct cfg *cfg, const struct loop *loop, LLVMBasicBlockRef exit)
{
    split_predecessors(cfg->arena, cfg, exit, preds_by_side(cfg, loop, exit, true), ".exit");
}

static bool add_preheader(struct cfg *cfg, const struct loop *loop)
{
    if (loop_preheader(cfg, loop) ||
        !split_predecessors(cfg->arena, cfg, loop->header, preds_by_side(cfg, loop, loop->header, false),
                            ".preheader"))
        return false;
    STAT("pf-loop-simplify", "preheaders added");
    return true;
}

/* `!llvm.loop` belongs on the back edge, and counts only where all back edges have the same. */
static void move_loop_metadata(const struct cfg *cfg, const struct loop *loop, block_vec latches,
                               LLVMBasicBlockRef to)
{
    LLVMValueRef node = inst_metadata(LLVMGetBasicBlockTerminator(latches.items[0]), "llvm.loop");
    VEC_FOR_EACH(latch, &latches)
        if (block_loop(cfg, *latch) != loop ||
            inst_metadata(LLVMGetBasicBlockTerminator(*latch), "llvm.loop") != node)
            return;
    VEC_FOR_EACH(latch, &latches)
        inst_set_metadata(LLVMGetBasicBlockTerminator(*latch), "llvm.loop", NULL);
    inst_set_metadata(LLVMGetBasicBlockTerminator(to), "llvm.loop", node);
}

static bool merge_back_edges(struct cfg *cfg, const struct loop *loop)
{
    if (loop_latch(cfg, loop))
        return false;
    block_vec latches = preds_by_side(cfg, loop, loop->header, true);
    LLVMBasicBlockRef latch = split_predecessors(cfg->arena, cfg, loop->header, latches, ".latch");
    if (!latch)
        return false;
    move_loop_metadata(cfg, loop, latches, latch);
    STAT("pf-loop-simplify", "back edges merged");
    return true;
}

/* An exit that other blocks lead to as well, and the blocks of the loop that do. */
struct shared_exit {
    LLVMBasicBlockRef block;
    block_vec sources;
};

typedef VEC(struct shared_exit) shared_exit_vec;

/* Walks the edges of the loop and not those of its exits, which thousands of loops may share. */
static shared_exit_vec find_shared_exits(const struct cfg *cfg, const struct loop *loop)
{
    shared_exit_vec exits = {0};
    struct map places = {.arena =
                             cfg->arena}; /* exit -> its place in `exits`, from 1; 0 where it is not shared */
    VEC_FOR_EACH(node, &loop->nodes) {
        FOR_EACH_SUCC(succ, (*node)->block) {
            if (loop_contains(cfg, loop, succ) || block_single_pred(succ))
                continue;
            if (map_add(&places, succ) && !loop_owns_exit(cfg, loop, succ)) {
                VEC_PUSH(cfg->arena, &exits, (struct shared_exit){.block = succ});
                map_put_number(&places, succ, exits.count);
            }
            uint64_t place = map_get_number(&places, succ, 0);
            block_vec *sources = place ? &exits.items[place - 1].sources : NULL;
            if (sources && (!sources->count || VEC_LAST(sources) != (*node)->block))
                VEC_PUSH(cfg->arena, sources, (*node)->block);
        }
    }
    return exits;
}

static bool dedicate_exits(struct cfg *cfg, const struct loop *loop)
{
    bool changed = false;
    shared_exit_vec exits = find_shared_exits(cfg, loop);
    VEC_FOR_EACH(exit, &exits) {
        if (split_predecessors(cfg->arena, cfg, exit->block, exit->sources, ".exit")) {
            STAT("pf-loop-simplify", "exits added");
            changed = true;
        }
    }
    return changed;
}

bool make_loops_simple(struct cfg *cfg)
{
    bool changed = false;
    VEC_FOR_EACH(loop, &cfg->loops) {
        changed |= add_preheader(cfg, *loop);
        changed |= dedicate_exits(cfg, *loop);
        changed |= merge_back_edges(cfg, *loop);
    }
    return changed;
}

static const char *find_missing_part(const struct cfg *cfg, const struct loop *loop)
{
    if (!loop_preheader(cfg, loop) &&
        predecessors_can_split(loop->header, preds_by_side(cfg, loop, loop->header, false)))
        return "a loop has no preheader";
    if (!loop_latch(cfg, loop) &&
        predecessors_can_split(loop->header, preds_by_side(cfg, loop, loop->header, true)))
        return "a loop has several back edges";
    block_vec exits = loop_exits(cfg, loop);
    VEC_FOR_EACH(exit, &exits)
        if (!loop_owns_exit(cfg, loop, *exit) &&
            predecessors_can_split(*exit, preds_by_side(cfg, loop, *exit, true)))
            return "a loop shares an exit with other blocks";
    return NULL;
}

const char *find_unsimple_loop(struct cfg *cfg)
{
    const char *missing = NULL;
    VEC_FOR_EACH(loop, &cfg->loops)
        missing = missing ? missing : find_missing_part(cfg, *loop);
    return missing;
}
