/*
 * pf-dce deletes the instructions whose results no one needs and whose execution no one can notice, and the
 * cycles of phis that feed only each other. utils/dead.c does the work; this file checks it by another
 * method.
 */
#include "passes/support/framework.h"
#include "passes/utils/dead.h"
#include "passes/utils/motion.h"

static bool dce_function(struct function_state *state)
{
    if (function_has_debug_info(state->function))
        FOR_EACH_INST_IN_FUNCTION(inst, state->function)
            STAT_ADD("pf-dce", "values deleted that only debug info used",
                     value_is_used_only_by_debug_info(inst) && inst_is_removable(inst));
    unsigned count = delete_dead_code(state->arena, state->function);
    STAT_ADD("pf-dce", "instructions deleted", count);
    return count > 0;
}

/* Marks all that the instructions which must stay depend on. A cycle without a phi is unreachable, and may
 * stay. */
static const char *no_dead_code_is_left(LLVMValueRef function)
{
    g_auto(scoped_arena) arena = {0};
    struct worklist list = worklist_new(&arena);
    struct map live = {.arena = &arena};
    FOR_EACH_INST_IN_FUNCTION(inst, function)
        if (!inst_is_removable(inst))
            worklist_push(&list, inst);
    for (LLVMValueRef inst; (inst = worklist_pop(&list));)
        if (map_add(&live, inst))
            worklist_push_operands(&list, inst);
    FOR_EACH_INST_IN_FUNCTION(inst, function)
        if (!map_has(&live, inst) && (LLVMIsAPHINode(inst) || !value_has_uses(inst)))
            return "a dead instruction is left";
    return NULL;
}

const struct pass pass_dce = {
    .name = "pf-dce",
    .summary = "Delete dead instructions and dead cycles of phis",
    .upstream = "dce",
    .run_on_function = dce_function,
    .keeps = KEEP_CFG | KEEP_LCSSA,
    .postcondition = no_dead_code_is_left,
};
