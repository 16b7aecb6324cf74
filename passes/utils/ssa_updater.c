/*
 * SSA repair on demand, after Aycock and Horspool. To find the value at the start of a block:
 *
 *   1. Walk backwards from it, up to the blocks whose value is known, and imagine a phi in each block passed.
 *   2. Cross out each phi that merges only itself and one other value, until none is left to cross out.
 *   3. Build the phis that remain.
 *
 * That is minimal where control flow is reducible. The walk keeps its own stack, so no graph is too deep.
 */
#include "passes/utils/ssa_updater.h"

#include "ir/edit.h"
#include "passes/analysis/cfg.h"

/* A known value, or an imagined phi at the start of a block. */
struct ssa_node {
    LLVMValueRef value;       /* NULL until it is known or built */
    struct ssa_node *same_as; /* once crossed out */
    LLVMBasicBlockRef block;
    LLVMUseRef next_edge; /* the use of `block` at which the walk goes on */
    struct input *inputs;
    struct ssa_node *caller; /* below it on the walk's stack */
    struct ssa_node *next;   /* in the order in which the walk finished: predecessors first, cycles aside */
};

struct input {
    LLVMBasicBlockRef from;
    struct ssa_node *node;
    struct input *next;
};

static struct ssa_node *known_node(struct ssa_updater *ssa, LLVMValueRef value)
{
    struct ssa_node *node = ARENA_NEW(&ssa->arena, struct ssa_node, 1);
    node->value = value;
    return node;
}

void ssa_begin(struct ssa_updater *ssa, LLVMValueRef initial, const char *name)
{
    arena_reset(&ssa->arena);
    ssa->new_phis = (value_vec){0};
    ssa->initial = initial;
    ssa->name = arena_strndup(&ssa->arena, name, strlen(name));
    ssa->at_end = ssa->at_start = (struct map){.arena = &ssa->arena};
}

void ssa_define(struct ssa_updater *ssa, LLVMBasicBlockRef block, LLVMValueRef value)
{
    map_put(&ssa->at_end, block, known_node(ssa, value));
}

static struct ssa_node *imagine_phi(struct ssa_updater *ssa, LLVMBasicBlockRef block, struct ssa_node *caller)
{
    struct ssa_node *node = ARENA_NEW(&ssa->arena, struct ssa_node, 1);
    node->block = block;
    node->next_edge = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
    node->caller = caller;
    map_put(&ssa->at_start, block, node);
    return node;
}

/* The source of the next edge into the node's block, or NULL after the last. */
static LLVMBasicBlockRef next_predecessor(struct ssa_node *node)
{
    while (node->next_edge) {
        LLVMValueRef user = LLVMGetUser(node->next_edge);
        node->next_edge = LLVMGetNextUse(node->next_edge);
        if (LLVMIsAInstruction(user) && inst_block(user))
            return inst_block(user);
    }
    return NULL;
}

/* Step 1. Returns the list of the new nodes. */
static struct ssa_node *imagine_phis(struct ssa_updater *ssa, LLVMBasicBlockRef block)
{
    struct ssa_node *finished = NULL, **tail = &finished;
    for (struct ssa_node *top = imagine_phi(ssa, block, NULL); top;) {
        LLVMBasicBlockRef from = next_predecessor(top);
        if (!from) {
            *tail = top;
            tail = &top->next;
            top = top->caller;
            continue;
        }
        struct input *input = ARENA_NEW(&ssa->arena, struct input, 1);
        *input = (struct input){from, map_get(&ssa->at_end, from), top->inputs};
        top->inputs = input;
        if (!input->node && !(input->node = map_get(&ssa->at_start, from)))
            top = input->node = imagine_phi(ssa, from, top);
    }
    return finished;
}

static struct ssa_node *resolve(struct ssa_node *node)
{
    for (; node->same_as; node = node->same_as)
        if (node->same_as->same_as)
            node->same_as = node->same_as->same_as;
    return node;
}

/* Undef counts as a value like any other: what it is merged with may be poison, or may not dominate. */
static bool cross_out_if_trivial(struct ssa_updater *ssa, struct ssa_node *phi)
{
    struct ssa_node *only = NULL;
    for (const struct input *input = phi->inputs; input; input = input->next) {
        struct ssa_node *node = resolve(input->node);
        if (node == phi || node == only || (only && node->value && node->value == only->value))
            continue;
        if (only)
            return false;
        only = node;
    }
    phi->same_as = only ? only : known_node(ssa, ssa->initial);
    return true;
}

/* Step 2. A round settles one level of loops. Returns the list of the nodes that remain. */
static struct ssa_node *cross_out_trivial_phis(struct ssa_updater *ssa, struct ssa_node *phis)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (struct ssa_node **link = &phis; *link;) {
            if (cross_out_if_trivial(ssa, *link)) {
                *link = (*link)->next;
                changed = true;
            } else {
                link = &(*link)->next;
            }
        }
    }
    return phis;
}

/* Step 3. */
static void build_phis(struct ssa_updater *ssa, struct ssa_node *phis)
{
    for (struct ssa_node *phi = phis; phi; phi = phi->next) {
        phi->value = phi_new(phi->block, LLVMTypeOf(ssa->initial), ssa->name);
        VEC_PUSH(&ssa->arena, &ssa->new_phis, phi->value);
    }
    for (const struct ssa_node *phi = phis; phi; phi = phi->next)
        for (const struct input *input = phi->inputs; input; input = input->next)
            phi_add_entry(phi->value, resolve(input->node)->value, input->from);
}

LLVMValueRef ssa_value_at_start(struct ssa_updater *ssa, LLVMBasicBlockRef block)
{
    if (!map_has(&ssa->at_start, block))
        build_phis(ssa, cross_out_trivial_phis(ssa, imagine_phis(ssa, block)));
    return resolve(map_get(&ssa->at_start, block))->value;
}

LLVMValueRef ssa_value_at_end(struct ssa_updater *ssa, LLVMBasicBlockRef block)
{
    const struct ssa_node *definition = map_get(&ssa->at_end, block);
    return definition ? definition->value : ssa_value_at_start(ssa, block);
}

void ssa_rewrite_use(struct ssa_updater *ssa, LLVMUseRef use)
{
    LLVMBasicBlockRef block = use_block(use);
    use_set(use,
            LLVMIsAPHINode(LLVMGetUser(use)) ? ssa_value_at_end(ssa, block) : ssa_value_at_start(ssa, block));
}

void ssa_free(struct ssa_updater *ssa)
{
    arena_free(&ssa->arena);
}
