/*
 * Headers are tried from the last in reverse post-order to the first, so inner loops are found first. Each
 * loop is flooded backwards from its back edges. A flood that meets a finished loop adopts it and goes on
 * from its header, so no block is flooded twice.
 */
#include "passes/analysis/loops.h"

#include "passes/analysis/dominators.h"

static struct loop *outermost(struct loop *loop)
{
    for (; loop->outer; loop = loop->outer)
        if (loop->outer->outer)
            loop->outer = loop->outer->outer;
    return loop;
}

static void push_preds(const struct cfg *cfg, LLVMBasicBlockRef block, node_vec *flood)
{
    FOR_EACH_PRED(pred, block)
        if (block_is_reachable(cfg, pred))
            VEC_PUSH(cfg->arena, flood, cfg_node(cfg, pred));
}

static void flood_loop(struct cfg *cfg, struct node *header, node_vec *flood)
{
    struct loop *loop = header->loop = ARENA_NEW(cfg->arena, struct loop, 1);
    *loop = (struct loop){.header = header->block, .nested.end = 1};
    VEC_PUSH(cfg->arena, &cfg->loops, loop);
    while (flood->count) {
        struct node *node = VEC_POP(flood);
        struct loop *inner = node->loop ? outermost(node->loop) : NULL;
        if (!inner) {
            node->loop = loop;
            push_preds(cfg, node->block, flood);
        } else if (inner != loop) {
            inner->parent = inner->outer = loop;
            push_preds(cfg, inner->header, flood);
        }
    }
}

static void number_loops(const struct cfg *cfg)
{
    /* Inside out, `end` is the size of a nest, and `first` its offset within its parent's. */
    uint32_t total = 0;
    VEC_FOR_EACH(loop, &cfg->loops) {
        uint32_t *size = (*loop)->parent ? &(*loop)->parent->nested.end : &total;
        (*loop)->nested.first = *size;
        *size += (*loop)->nested.end;
    }
    for (uint32_t i = cfg->loops.count; i-- > 0;) {
        struct loop *loop = cfg->loops.items[i];
        loop->nested.first += loop->parent ? loop->parent->nested.first : 0;
        loop->nested.end += loop->nested.first;
        loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
    }
}

void loops_compute(struct cfg *cfg)
{
    node_vec flood = {0};
    for (uint32_t i = cfg->order.count; i-- > 0;) {
        struct node *header = cfg->order.items[i];
        FOR_EACH_PRED(pred, header->block) {
            struct node *source = cfg_node(cfg, pred);
            if (source && node_dominates(header, source))
                VEC_PUSH(cfg->arena, &flood, source);
        }
        if (flood.count)
            flood_loop(cfg, header, &flood);
    }
    number_loops(cfg);
    VEC_FOR_EACH(node, &cfg->order)
        loops_add_node(cfg, (*node)->loop, *node);
    cfg->has_loops = true;
}

void loops_add_node(struct cfg *cfg, struct loop *loop, struct node *node)
{
    for (node->loop = loop; loop; loop = loop->parent)
        VEC_PUSH(cfg->arena, &loop->nodes, node);
}

/* The source of the only edge into the header from inside, or from outside, the loop. */
static LLVMBasicBlockRef only_header_pred(const struct cfg *cfg, const struct loop *loop, bool inside)
{
    LLVMBasicBlockRef only = NULL;
    FOR_EACH_PRED(pred, loop->header) {
        if (loop_contains(cfg, loop, pred) != inside)
            continue;
        if (only)
            return NULL;
        only = pred;
    }
    return only;
}

LLVMBasicBlockRef loop_preheader(const struct cfg *cfg, const struct loop *loop)
{
    LLVMBasicBlockRef outside = only_header_pred(cfg, loop, false);
    return outside && block_jump_target(outside) ? outside : NULL;
}

LLVMBasicBlockRef loop_latch(const struct cfg *cfg, const struct loop *loop)
{
    return only_header_pred(cfg, loop, true);
}

block_vec loop_exits(const struct cfg *cfg, const struct loop *loop)
{
    block_vec exits = {0};
    struct map seen = {.arena = cfg->arena};
    VEC_FOR_EACH(node, &loop->nodes)
        FOR_EACH_SUCC(succ, (*node)->block)
            if (!loop_contains(cfg, loop, succ) && map_add(&seen, succ))
                VEC_PUSH(cfg->arena, &exits, succ);
    return exits;
}

bool loop_is_left_from(const struct cfg *cfg, const struct loop *loop, LLVMBasicBlockRef block)
{
    FOR_EACH_SUCC(succ, block)
        if (!loop_contains(cfg, loop, succ))
            return true;
    return false;
}

bool loop_owns_exit(const struct cfg *cfg, const struct loop *loop, LLVMBasicBlockRef exit)
{
    FOR_EACH_PRED(pred, exit)
        if (!loop_contains(cfg, loop, pred))
            return false;
    return true;
}
