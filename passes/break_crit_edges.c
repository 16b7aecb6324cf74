/*
 * pf-break-crit-edges puts a block on each critical edge, so that later passes have a place for code that
 * belongs to one edge alone. utils/split.c does the work.
 */
#include "passes/support/framework.h"
#include "passes/utils/split.h"

static bool break_edges(struct function_state *state)
{
    unsigned count = split_critical_edges(state->arena, state->cfg, state->function, false);
    STAT_ADD("pf-break-crit-edges", "edges split", count);
    return count > 0;
}

static const char *no_critical_edge_is_left(LLVMValueRef function)
{
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_SUCC(succ, block)
            if (edge_is_critical(block, succ, false) && edge_can_split(block, succ))
                return "a critical edge is left that could be split";
    return NULL;
}

const struct pass pass_break_crit_edges = {
    .name = "pf-break-crit-edges",
    .summary = "Put a block on each critical edge",
    .upstream = "break-crit-edges",
    .run_on_function = break_edges,
    .postcondition = no_critical_edge_is_left,
};
