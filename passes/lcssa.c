/* pf-lcssa makes the form of utils/lcssa.h, which other passes get through NEED_LCSSA. */
#include "passes/utils/lcssa.h"
#include "passes/support/framework.h"

static bool close_loops(struct function_state *state)
{
    return make_lcssa(state->cfg);
}

static const char *loops_are_closed(LLVMValueRef function)
{
    g_auto(scoped_arena) arena = {0};
    struct function_state *state = state_open(&arena, function);
    state_provide(state, NEED_LOOPS);
    return is_lcssa(state->cfg) ? NULL : "a value is used outside its loop";
}

const struct pass pass_lcssa = {
    .name = "pf-lcssa",
    .summary = "Let values leave their loops only through phis in the exits",
    .upstream = "lcssa",
    .run_on_function = close_loops,
    .needs = NEED_DOMINATORS | NEED_LOOPS,
    .keeps = KEEP_CFG | KEEP_DOMINATORS | KEEP_LOOPS | KEEP_LCSSA,
    .postcondition = loops_are_closed,
};
