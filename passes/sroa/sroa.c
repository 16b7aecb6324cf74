/*
 * pf-sroa: scalar replacement of aggregates. Computes dominators where a function has allocas.
 *
 * An alloca that is only loaded and stored whole is promoted to SSA values at once. Any other is cut into
 * pieces (partition.c), once loads have been moved through the selects and phis that hide which bytes they
 * read (speculate.c). The pieces that a value can stand for are lifted out (rewrite.c) and promoted. The rest
 * stay where they are, in the original alloca, which goes when nothing needs it any more.
 */
#include "passes/sroa/partition.h"
#include "passes/sroa/speculate.h"
#include "passes/support/framework.h"
#include "passes/utils/promote.h"

struct sroa {
    struct function_state *state;
    struct arena scratch; /* for one alloca */
    value_vec ready;      /* to be promoted at the end of the round */
    bool changed;         /* in this round */
};

struct address_list {
    struct arena *arena;
    value_vec addresses; /* each before those derived from it */
};

static bool list_address(void *context, const struct pointer_use *use)
{
    struct address_list *list = context;
    if (use->kind == POINTER_DERIVED)
        VEC_PUSH(list->arena, &list->addresses, use->user);
    return true;
}

static void erase_unused_addresses(struct sroa *sroa, LLVMValueRef alloca)
{
    struct address_list list = {.arena = &sroa->scratch};
    pointer_visit_uses(&sroa->scratch, sroa->state->layout, alloca, list_address, &list);
    while (list.addresses.count) {
        LLVMValueRef address = VEC_POP(&list.addresses);
        if (!value_has_uses(address)) {
            LLVMInstructionEraseFromParent(address);
            sroa->changed = true;
        }
    }
}

static void split(struct sroa *sroa, LLVMValueRef alloca)
{
    struct partition partition;
    if (!partition_build(&partition, &sroa->scratch, sroa->state->layout, alloca))
        return;
    if (partition_rewrite(&partition, &sroa->scratch)) {
        debug_declares_erase(alloca); /* its memory no longer holds the variable */
        STAT("pf-sroa", "allocas split");
        sroa->changed = true;
    }
    VEC_FOR_EACH(piece, &partition.pieces)
        if (piece->variable)
            VEC_PUSH(sroa->state->arena, &sroa->ready, piece->variable);
    erase_unused_addresses(sroa, alloca);
}

/* Returns whether the alloca will be gone at the end of the round. */
static bool replace_alloca(struct sroa *sroa, LLVMValueRef alloca)
{
    if (!alloca_is_promotable(alloca)) {
        sroa->changed |= speculate_merges(&sroa->scratch, sroa->state->layout, alloca);
        if (!alloca_is_promotable(alloca))
            split(sroa, alloca);
        arena_reset(&sroa->scratch);
        if (!alloca_is_promotable(alloca))
            return false;
    }
    VEC_PUSH(sroa->state->arena, &sroa->ready, alloca);
    STAT("pf-sroa", "allocas removed");
    return sroa->changed = true;
}

/* An alloca elsewhere may run many times, and give a new object each time. */
static value_vec entry_allocas(struct arena *arena, LLVMValueRef function)
{
    value_vec allocas = {0};
    FOR_EACH_INST(inst, LLVMGetEntryBasicBlock(function))
        if (LLVMIsAAllocaInst(inst))
            VEC_PUSH(arena, &allocas, inst);
    return allocas;
}

/*
 * Replacing one alloca can free another, whose address it held or to which it was copied, so the rest are
 * tried again. Each round goes the other way, which settles a chain of copies in whichever order it is
 * written.
 */
static bool sroa_function(struct function_state *state)
{
    struct sroa sroa = {.state = state};
    value_vec allocas = entry_allocas(state->arena, state->function);
    if (!allocas.count)
        return false;
    state_provide(state, NEED_DOMINATORS);
    bool changed = false;
    do {
        value_vec left = {0};
        sroa.changed = false;
        sroa.ready.count = 0;
        VEC_FOR_EACH(alloca, &allocas)
            if (!replace_alloca(&sroa, *alloca))
                VEC_PUSH(state->arena, &left, *alloca);
        promote_allocas(state->cfg, sroa.ready);
        for (allocas.count = 0; left.count;)
            allocas.items[allocas.count++] = VEC_POP(&left);
        changed |= sroa.changed;
    } while (sroa.changed);
    arena_free(&sroa.scratch);
    return changed;
}

static const char *no_promotable_alloca_is_left(LLVMValueRef function)
{
    FOR_EACH_INST(inst, LLVMGetEntryBasicBlock(function))
        if (LLVMIsAAllocaInst(inst) && alloca_is_promotable(inst))
            return "an alloca that could be promoted is left";
    return NULL;
}

const struct pass pass_sroa = {
    .name = "pf-sroa",
    .summary = "Split allocas and promote the pieces to SSA values",
    .upstream = "sroa",
    .run_on_function = sroa_function,
    .keeps = KEEP_CFG | KEEP_DOMINATORS,
    .postcondition = no_promotable_alloca_is_left,
};
