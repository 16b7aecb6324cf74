/* One depth-first search, on an explicit stack, finds the reachable blocks and orders them. */
#include "passes/analysis/cfg.h"

LLVMBasicBlockRef block_single_pred(LLVMBasicBlockRef block)
{
    LLVMBasicBlockRef only = NULL;
    FOR_EACH_PRED(pred, block) {
        if (only)
            return NULL;
        only = pred;
    }
    return only;
}

LLVMBasicBlockRef block_unique_pred(LLVMBasicBlockRef block)
{
    LLVMBasicBlockRef only = NULL;
    FOR_EACH_PRED(pred, block) {
        if (only && only != pred)
            return NULL;
        only = pred;
    }
    return only;
}

LLVMBasicBlockRef block_jump_target(LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    bool jumps = inst_opcode(terminator) == LLVMBr && !LLVMIsConditional(terminator);
    return jumps ? LLVMGetSuccessor(terminator, 0) : NULL;
}

bool block_has_preds(LLVMBasicBlockRef block)
{
    FOR_EACH_PRED(pred, block)
        return true;
    return false;
}

block_vec block_distinct_preds(struct arena *arena, LLVMBasicBlockRef block)
{
    block_vec preds = {0};
    struct map seen = {.arena = arena};
    FOR_EACH_PRED(pred, block)
        if (map_add(&seen, pred))
            VEC_PUSH(arena, &preds, pred);
    return preds;
}

bool block_has_address_taken(LLVMBasicBlockRef block)
{
    FOR_EACH_USE(use, LLVMBasicBlockAsValue(block)) {
        LLVMValueRef address = LLVMIsABlockAddress(LLVMGetUser(use));
        if (address) {
            const_remove_dead_users(address);
            return value_has_uses(address);
        }
    }
    return false;
}

bool block_is_entry(LLVMBasicBlockRef block)
{
    return !LLVMGetPreviousBasicBlock(block);
}

LLVMBasicBlockRef use_block(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    return LLVMIsAPHINode(user) ? LLVMGetIncomingBlock(user, use_operand_index(use)) : inst_block(user);
}

static struct node *new_node(struct cfg *cfg, LLVMBasicBlockRef block, struct node *discoverer)
{
    struct node *node = ARENA_NEW(cfg->arena, struct node, 1);
    *node = (struct node){.block = block, .discovery = cfg->nodes.count, .discoverer = discoverer};
    map_put(&cfg->nodes, block, node);
    return node;
}

struct node *cfg_add_node(struct cfg *cfg, LLVMBasicBlockRef block)
{
    struct node *node = new_node(cfg, block, NULL);
    node->is_added = true;
    return node;
}

/* Fills `finished` backwards from its end, and returns where it stopped. The path from the entry is the chain
 * of discoverers, and until a node is finished its `number` counts the edges that are left to follow. */
static struct node **search(struct cfg *cfg, LLVMBasicBlockRef entry, struct node **finished)
{
    struct node *node = new_node(cfg, entry, NULL);
    node->number = block_successor_count(entry);
    while (node) {
        if (node->number == 0) {
            *--finished = node;
            node = node->discoverer;
            continue;
        }
        LLVMBasicBlockRef next = block_successor(node->block, --node->number);
        if (!block_is_reachable(cfg, next)) {
            node = new_node(cfg, next, node);
            node->number = block_successor_count(next);
        }
    }
    return finished;
}

struct cfg *cfg_build(struct arena *arena, LLVMValueRef function)
{
    struct cfg *cfg = ARENA_NEW(arena, struct cfg, 1);
    *cfg = (struct cfg){.arena = arena, .nodes = {.arena = arena}};
    unsigned block_count = LLVMCountBasicBlocks(function);
    map_reserve(&cfg->nodes, block_count);
    struct node **room = ARENA_NEW(arena, struct node *, block_count);
    cfg->order.items = search(cfg, LLVMGetEntryBasicBlock(function), room + block_count);
    cfg->order.count = cfg->order.capacity = cfg->nodes.count;
    cfg->has_unreachable = cfg->nodes.count < block_count;
    for (uint32_t i = 0; i < cfg->order.count; i++)
        cfg->order.items[i]->number = i;
    return cfg;
}
