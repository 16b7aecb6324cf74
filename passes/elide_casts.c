/*
 * pf-elide-casts: treats casts between pointers and integers as PNaCl's bitcode did, where the writer dropped
 * them and the reader rebuilt each where it was needed. Needs the block order.
 *
 * Such a cast changes no bits, so it can be repeated wherever its operand is at hand. It is rebuilt before
 * its first use in each block; a phi uses it at the end of the incoming block. An integer that goes to a
 * pointer and back needs no cast at all. A pointer that goes to an integer and back keeps both, since its
 * provenance may differ afterwards.
 */
#include "passes/support/framework.h"
#include "passes/utils/effects.h"

DEFINE_FAULT(elide_casts_once_per_edge, "pf-elide-casts",
             "Rebuild a cast for each edge from one block to a phi");
DEFINE_FAULT(elide_casts_ignores_width, "pf-elide-casts", "Drop casts that change the width too");
DEFINE_FAULT(elide_casts_ignores_address_space, "pf-elide-casts", "Reuse a cast to another address space");
DEFINE_FAULT(elide_casts_precedes_invoke, "pf-elide-casts",
             "Rebuild the cast of an invoke's result in the invoke's block");
DEFINE_FAULT(elide_casts_forgets_rebuilt, "pf-elide-casts", "Rebuild a cast for each use in a block");

/* The casts of one block: a map from the operand to a list, which only address spaces make longer than one.
 */
struct listed_cast {
    LLVMValueRef cast;
    struct listed_cast *next;
};

struct elision {
    struct function_state *state;
    value_vec casts;
    struct map dropped;  /* the set of those casts */
    use_vec *edge_uses;  /* their uses by phis, by the number of the incoming block */
    struct map in_block; /* what has been rebuilt in the block at hand */
};

static bool keeps_all_bits(LLVMTargetDataRef layout, LLVMValueRef cast)
{
    LLVMTypeRef from = LLVMTypeOf(operand(cast, 0)), to = LLVMTypeOf(cast);
    LLVMTypeRef pointer = inst_opcode(cast) == LLVMPtrToInt ? from : to;
    return LLVMGetTypeKind(pointer) == LLVMPointerTypeKind && !layout_is_non_integral(layout, pointer) &&
           (LLVMSizeOfTypeInBits(layout, from) == LLVMSizeOfTypeInBits(layout, to) ||
            FAULT(elide_casts_ignores_width));
}

static bool can_drop(LLVMTargetDataRef layout, LLVMValueRef inst)
{
    if ((inst_opcode(inst) != LLVMPtrToInt && inst_opcode(inst) != LLVMIntToPtr) ||
        !keeps_all_bits(layout, inst))
        return false;
    /* Nothing can be put in front of a pad. */
    FOR_EACH_USE(use, inst) {
        LLVMValueRef user = LLVMGetUser(use);
        if (inst_is_pad(LLVMIsAPHINode(user) ? LLVMGetBasicBlockTerminator(use_block(use)) : user))
            return false;
    }
    return true;
}

/* The operand and the type of the result determine the operation. */
static LLVMValueRef find_cast(const struct map *casts, LLVMValueRef value, LLVMTypeRef type)
{
    for (const struct listed_cast *each = map_get(casts, value); each; each = each->next)
        if (LLVMTypeOf(each->cast) == type || FAULT(elide_casts_ignores_address_space))
            return each->cast;
    return NULL;
}

static void list_cast(struct map *casts, LLVMValueRef cast)
{
    struct listed_cast *added = ARENA_NEW(casts->arena, struct listed_cast, 1);
    *added = (struct listed_cast){cast, map_get(casts, operand(cast, 0))};
    map_put(casts, operand(cast, 0), added);
}

/* With round trips gone, no more than two dropped casts follow each other, so this hardly recurses. */
static LLVMValueRef rebuild(struct elision *e, LLVMValueRef value, LLVMValueRef position, bool reuse)
{
    if (!map_has(&e->dropped, value))
        return value;
    LLVMValueRef source = rebuild(e, operand(value, 0), position, reuse);
    LLVMValueRef cast = reuse ? find_cast(&e->in_block, source, LLVMTypeOf(value)) : NULL;
    if (cast)
        return cast;
    if (FAULT(elide_casts_precedes_invoke) && LLVMIsAInvokeInst(source))
        position = source;
    cast = LLVMInstructionClone(value);
    LLVMSetOperand(cast, 0, source);
    inst_insert(cast, inst_block(position), position);
    value_take_name(cast, value);
    list_cast(&e->in_block, cast);
    STAT("pf-elide-casts", "casts rebuilt");
    return cast;
}

static void rebuild_in_block(struct elision *e, const struct node *node)
{
    map_clear(&e->in_block);
    FOR_EACH_INST(inst, node->block) {
        if (LLVMIsAPHINode(inst) || map_has(&e->dropped, inst))
            continue;
        for (unsigned i = 0, count = operand_count(inst); i < count; i++)
            if (map_has(&e->dropped, operand(inst, i)))
                LLVMSetOperand(inst, i,
                               rebuild(e, operand(inst, i), inst, !FAULT(elide_casts_forgets_rebuilt)));
    }
    /* A dropped cast dominated the terminator, so its operand is never that terminator's own result. */
    LLVMValueRef end = LLVMGetBasicBlockTerminator(node->block);
    VEC_FOR_EACH(use, &e->edge_uses[node->number])
        use_set(*use, rebuild(e, LLVMGetUsedValue(*use), end, !FAULT(elide_casts_once_per_edge)));
}

static void drop(struct elision *e, LLVMValueRef cast)
{
    LLVMValueRef source = operand(cast, 0);
    if (inst_opcode(cast) == LLVMPtrToInt && map_has(&e->dropped, source) &&
        LLVMTypeOf(operand(source, 0)) == LLVMTypeOf(cast)) {
        inst_replace_and_erase(cast, operand(source, 0));
        STAT("pf-elide-casts", "round trips removed");
        return;
    }
    map_add(&e->dropped, cast);
    VEC_PUSH(e->state->arena, &e->casts, cast);
}

static void find_edge_uses(struct elision *e, LLVMValueRef cast)
{
    FOR_EACH_USE(use, cast) {
        const struct node *from =
            LLVMIsAPHINode(LLVMGetUser(use)) ? cfg_node(e->state->cfg, use_block(use)) : NULL;
        if (from)
            VEC_PUSH(e->state->arena, &e->edge_uses[from->number], use);
    }
}

/* Casts that cannot run are not worth rebuilding, and may form cycles. */
static bool erase_unreachable_casts(const struct function_state *state)
{
    bool changed = false;
    FOR_EACH_BLOCK(block, state->function) {
        if (block_is_reachable(state->cfg, block))
            continue;
        FOR_EACH_INST_SAFE(inst, block) {
            if (can_drop(state->layout, inst)) {
                inst_erase_with_uses(inst);
                changed = true;
            }
        }
    }
    return changed;
}

static bool elide_casts(struct function_state *state)
{
    struct elision e = {
        .state = state, .dropped = {.arena = state->arena}, .in_block = {.arena = state->arena}};
    const node_vec *order = &state->cfg->order;
    bool changed = erase_unreachable_casts(state);
    VEC_FOR_EACH(node, order)
        FOR_EACH_INST_SAFE(inst, (*node)->block)
            if (can_drop(state->layout, inst))
                drop(&e, inst);
    if (!e.casts.count)
        return changed;
    e.edge_uses = ARENA_NEW(state->arena, use_vec, order->count);
    VEC_FOR_EACH(cast, &e.casts)
        find_edge_uses(&e, *cast);
    VEC_FOR_EACH(node, order)
        rebuild_in_block(&e, *node);
    VEC_FOR_EACH(cast, &e.casts) {
        inst_erase_with_uses(*cast); /* only unreachable code and other dropped casts still use it */
        STAT("pf-elide-casts", "casts dropped");
    }
    return true;
}

static const char *no_cast_is_repeated(LLVMValueRef function)
{
    g_auto(scoped_arena) arena = {0};
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
    struct map casts = {.arena = &arena};
    FOR_EACH_BLOCK(block, function) {
        map_clear(&casts);
        FOR_EACH_INST(inst, block) {
            if (!can_drop(layout, inst))
                continue;
            if (find_cast(&casts, operand(inst, 0), LLVMTypeOf(inst)))
                return "a block holds the same cast twice";
            list_cast(&casts, inst);
        }
    }
    return NULL;
}

const struct pass pass_elide_casts = {
    .name = "pf-elide-casts",
    .summary = "Drop casts between pointers and integers, and rebuild them where they are used",
    .run_on_function = elide_casts,
    .needs = NEED_ORDER,
    .keeps = KEEP_CFG,
    .postcondition = no_cast_is_repeated,
};
