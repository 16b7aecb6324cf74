/*
 * The tree comes from the Semi-NCA algorithm (Georgiadis, "Linear-Time Algorithms for Dominators and Related
 * Problems", 2005). It is then numbered in preorder, so that a subtree is a span of numbers and a query is
 * one comparison. Splitting a block or an edge changes nothing between the old nodes, so their numbers stay
 * good: an added node only needs the span of the old nodes below it.
 */
#include "passes/analysis/dominators.h"

/* What the algorithm knows of a node. Nodes are named by their discovery numbers. */
struct vertex {
    struct node *node;
    uint32_t semi;     /* the earliest node with a path to this one that passes only later nodes */
    uint32_t ancestor; /* in the search tree; path compression moves it up */
    uint32_t best;     /* the least `semi` from here up to, but without, `ancestor` */
    uint32_t below;    /* the way back down, while a path is compressed */
};

/* The least semidominator on the path from `start` up through the nodes later than `current`. */
static uint32_t least_semi(struct vertex *vertices, uint32_t start, uint32_t current)
{
    if (start <= current)
        return start;
    uint32_t top = start;
    for (; vertices[top].ancestor > current; top = vertices[top].ancestor)
        vertices[vertices[top].ancestor].below = top;
    for (; top != start; top = vertices[top].below) {
        struct vertex *lower = &vertices[vertices[top].below];
        lower->best = MIN(lower->best, vertices[top].best);
        lower->ancestor = vertices[top].ancestor;
    }
    return vertices[start].best;
}

static void find_semidominators(const struct cfg *cfg, struct vertex *vertices)
{
    for (uint32_t current = cfg->order.count - 1; current > 0; current--) {
        struct vertex *vertex = &vertices[current];
        vertex->semi = vertex->ancestor = vertex->node->discoverer->discovery;
        FOR_EACH_PRED(pred, vertex->node->block) {
            const struct node *source = cfg_node(cfg, pred);
            uint32_t semi = source ? least_semi(vertices, source->discovery, current) : current;
            vertex->semi = MIN(vertex->semi, semi);
        }
        vertex->best = vertex->semi;
    }
}

/* Shortcuts span 1, 1, 3, 1, 1, 3, 7, ... levels, as in Myers's random-access stack. */
static void attach(struct node *node, struct node *dominator)
{
    struct node *far = dominator->shortcut;
    bool doubles = dominator->depth - far->depth == far->depth - far->shortcut->depth;
    node->dominator = dominator;
    node->shortcut = doubles ? far->shortcut : dominator;
    node->depth = dominator->depth + 1;
}

/* The immediate dominator is the discoverer's lowest dominator that is no later than the semidominator. */
static void build_tree(const struct cfg *cfg, const struct vertex *vertices)
{
    vertices[0].node->shortcut = vertices[0].node;
    for (uint32_t i = 1; i < cfg->order.count; i++) {
        struct node *above = vertices[i].node->discoverer;
        while (above->discovery > vertices[i].semi)
            above = above->shortcut->discovery > vertices[i].semi ? above->shortcut : above->dominator;
        attach(vertices[i].node, above);
    }
}

static void number_tree(const struct cfg *cfg)
{
    /* Bottom-up, `end` is the size of a subtree, and `first` its offset within its parent's. */
    VEC_FOR_EACH(node, &cfg->order)
        (*node)->dominated.end = 1;
    for (uint32_t i = cfg->order.count - 1; i > 0; i--) {
        struct node *node = cfg->order.items[i], *parent = node->dominator;
        node->dominated.first = parent->dominated.end;
        parent->dominated.end += node->dominated.end;
        node->sibling = parent->child;
        parent->child = node;
    }
    for (uint32_t i = 1; i < cfg->order.count; i++) {
        struct node *node = cfg->order.items[i];
        node->dominated.first += node->dominator->dominated.first;
        node->dominated.end += node->dominated.first;
    }
}

void dominators_compute(struct cfg *cfg)
{
    struct vertex *vertices = ARENA_NEW(cfg->arena, struct vertex, cfg->order.count);
    VEC_FOR_EACH(node, &cfg->order)
        vertices[(*node)->discovery].node = *node;
    find_semidominators(cfg, vertices);
    build_tree(cfg, vertices);
    number_tree(cfg);
    cfg->has_dominators = true;
}

bool node_dominates(const struct node *a, const struct node *b)
{
    for (; b->is_added; b = b->dominator)
        if (a == b)
            return true;
    return span_has(a->dominated, b->dominated.first);
}

struct node *node_common_dominator(struct node *a, struct node *b)
{
    if (!a || !b)
        return a ? a : b;
    while (!node_dominates(a, b))
        a = node_dominates(a->shortcut, b) ? a->dominator : a->shortcut;
    return a;
}

struct node *node_climb(struct node *node, bool (*test)(const void *context, const struct node *node),
                        const void *context)
{
    while (node->dominator && test(context, node->dominator))
        node = test(context, node->shortcut) ? node->shortcut : node->dominator;
    return node;
}

bool block_dominates(const struct cfg *cfg, LLVMBasicBlockRef a, LLVMBasicBlockRef b)
{
    const struct node *upper = cfg_node(cfg, a), *lower = cfg_node(cfg, b);
    return !lower || (upper && node_dominates(upper, lower));
}

LLVMBasicBlockRef block_dominator(const struct cfg *cfg, LLVMBasicBlockRef block)
{
    const struct node *node = cfg_node(cfg, block);
    return node && node->dominator ? node->dominator->block : NULL;
}

LLVMBasicBlockRef block_common_dominator(const struct cfg *cfg, LLVMBasicBlockRef a, LLVMBasicBlockRef b)
{
    const struct node *common = node_common_dominator(cfg_node(cfg, a), cfg_node(cfg, b));
    return common ? common->block : NULL;
}

/* Whether a single edge from `from` is the only way into `to` that does not come from below `to`. */
static bool is_only_way_in(const struct cfg *cfg, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    unsigned edges = 0;
    FOR_EACH_PRED(pred, to)
        if (pred == from ? ++edges > 1 : !block_dominates(cfg, to, pred))
            return false;
    return true;
}

bool value_is_available_at(const struct cfg *cfg, LLVMValueRef value, LLVMValueRef position)
{
    LLVMBasicBlockRef block = inst_block(position);
    if (!LLVMIsAInstruction(value) || !block_is_reachable(cfg, block))
        return true;
    LLVMBasicBlockRef home = inst_block(value);
    if (home == block)
        return inst_comes_before(value, position);
    if (!block_dominates(cfg, home, block))
        return false;
    if (inst_opcode(value) != LLVMInvoke)
        return true;
    /* The result of an invoke exists only past its normal edge. */
    LLVMBasicBlockRef normal = LLVMGetNormalDest(value);
    return block_dominates(cfg, normal, block) && is_only_way_in(cfg, home, normal);
}

void dominators_add_before(struct cfg *cfg, struct node *added, struct node *target)
{
    FOR_EACH_PRED(pred, added->block)
        added->dominator = node_common_dominator(added->dominator, cfg_node(cfg, pred));
    added->shortcut = added->dominator;
    added->depth = added->dominator->depth + 1;
    if (added->dominator == target->dominator && is_only_way_in(cfg, added->block, target->block)) {
        added->dominated = target->dominated;
        target->dominator = added;
    }
}

static void adopt(struct node *node, const struct node *head, struct node *tail)
{
    if (node && node->dominator == head)
        node->dominator = tail;
}

void dominators_add_tail(struct cfg *cfg, struct node *head, struct node *tail)
{
    FOR_EACH_BLOCK(block, LLVMGetBasicBlockParent(head->block))
        adopt(cfg_node(cfg, block), head, tail);
    tail->dominator = tail->shortcut = head;
    tail->depth = head->depth + 1;
    tail->dominated = head->dominated;
    tail->dominated.first += !head->is_added;
}
