/*
 * `load (select c, p, q)` becomes `select c, (load p), (load q)`, and a load of a phi becomes a phi of loads.
 * That runs loads which the program would not have run, so each must be safe. They may give poison, which the
 * select or phi then leaves unchosen, and they take none of the original's metadata.
 */
#include "passes/sroa/speculate.h"

#include "ir/edit.h"
#include "passes/analysis/pointers.h"
#include "passes/analysis/safe_load.h"
#include "passes/support/stats.h"
#include "passes/utils/effects.h"

enum { MAX_DISTANCE_FROM_PHI = 32, MAX_LOADS_OF_PHI = 8 };

struct search {
    struct arena *arena;
    struct map seen;
    value_vec merges;
};

static bool find_merge(void *context, const struct pointer_use *use)
{
    struct search *search = context;
    if (use->kind == POINTER_MERGED && map_add(&search->seen, use->user))
        VEC_PUSH(search->arena, &search->merges, use->user);
    return use->kind != POINTER_ESCAPES && use->kind != POINTER_BORROWED;
}

static bool is_safe_from(LLVMTargetDataRef layout, LLVMValueRef load, LLVMValueRef pointer,
                         LLVMValueRef position)
{
    return load_is_safe_at(layout, pointer, LLVMTypeOf(load), LLVMGetAlignment(load), position);
}

/* Whether `load` is sure to run once its phi has, and sees memory as it was then. */
static bool follows_phi(LLVMValueRef load, LLVMValueRef phi)
{
    LLVMValueRef inst = inst_block(load) == inst_block(phi) ? LLVMGetPreviousInstruction(load) : NULL;
    for (int steps = 0; inst && steps < MAX_DISTANCE_FROM_PHI; steps++) {
        if (LLVMIsAPHINode(inst))
            return true;
        if (inst_has_side_effects(inst))
            return false;
        inst = LLVMGetPreviousInstruction(inst);
    }
    return false;
}

static bool can_load_before_phi(LLVMTargetDataRef layout, LLVMValueRef load, LLVMValueRef phi)
{
    if (!follows_phi(load, phi))
        return false;
    for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++) {
        /* Other terminators, such as an invoke, may define the pointer or write to memory. */
        LLVMValueRef end = LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, i));
        if ((!LLVMIsABranchInst(end) && !LLVMIsASwitchInst(end)) || operand(phi, i) == phi ||
            LLVMIsALoadInst(operand(phi, i)) == load ||
            (LLVMGetNumSuccessors(end) > 1 && !is_safe_from(layout, load, operand(phi, i), end)))
            return false;
    }
    return true;
}

static bool can_speculate(LLVMTargetDataRef layout, LLVMValueRef merge)
{
    unsigned loads = 0;
    FOR_EACH_USE(use, merge) {
        LLVMValueRef load = LLVMIsALoadInst(LLVMGetUser(use));
        if (!load || !inst_is_simple_access(load))
            return false;
        if (LLVMIsAPHINode(merge) ? ++loads > MAX_LOADS_OF_PHI || !can_load_before_phi(layout, load, merge)
                                  : !is_safe_from(layout, load, operand(merge, 1), load) ||
                                        !is_safe_from(layout, load, operand(merge, 2), load))
            return false;
    }
    return true;
}

static LLVMValueRef load_like(LLVMValueRef load, LLVMValueRef pointer, LLVMValueRef position)
{
    g_auto(scoped_builder) builder = builder_before(position);
    LLVMValueRef copy = LLVMBuildLoad2(builder, LLVMTypeOf(load), pointer, "");
    LLVMSetAlignment(copy, LLVMGetAlignment(load));
    return copy;
}

static LLVMValueRef select_of_loads(LLVMValueRef load, LLVMValueRef select)
{
    LLVMValueRef if_true = load_like(load, operand(select, 1), load);
    LLVMValueRef if_false = load_like(load, operand(select, 2), load);
    g_auto(scoped_builder) builder = builder_before(load);
    STAT("pf-sroa", "loads speculated through selects");
    return LLVMBuildSelect(builder, operand(select, 0), if_true, if_false, "");
}

static LLVMValueRef phi_of_loads(struct arena *arena, LLVMValueRef load, LLVMValueRef phi)
{
    LLVMValueRef merged = phi_new(inst_block(phi), LLVMTypeOf(load), "");
    struct map loaded_in = {.arena = arena}; /* edges from one block must bring one value */
    for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
        if (!map_has(&loaded_in, from))
            map_put(&loaded_in, from, load_like(load, operand(phi, i), LLVMGetBasicBlockTerminator(from)));
        phi_add_entry(merged, map_get(&loaded_in, from), from);
    }
    STAT("pf-sroa", "loads speculated through phis");
    return merged;
}

bool speculate_merges(struct arena *arena, LLVMTargetDataRef layout, LLVMValueRef alloca)
{
    struct search search = {.arena = arena, .seen = {.arena = arena}};
    if (!pointer_visit_uses(arena, layout, alloca, find_merge, &search))
        return false;
    VEC_FOR_EACH(merge, &search.merges)
        if (!can_speculate(layout, *merge))
            return false;
    VEC_FOR_EACH(merge, &search.merges) {
        FOR_EACH_USE_SAFE(use, *merge) {
            LLVMValueRef load = LLVMGetUser(use);
            LLVMValueRef value =
                LLVMIsAPHINode(*merge) ? phi_of_loads(arena, load, *merge) : select_of_loads(load, *merge);
            value_take_name(value, load);
            inst_replace_and_erase(load, value);
        }
        inst_erase_with_uses(*merge);
    }
    return search.merges.count > 0;
}
