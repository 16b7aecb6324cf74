/* pf-loop-simplify makes the form of utils/simple_loops.h, which other passes get through NEED_SIMPLE_LOOPS.
 */
#include "passes/support/framework.h"
#include "passes/utils/simple_loops.h"

static bool simplify_loops(struct function_state *state)
{
    return make_loops_simple(state->cfg);
}

static const char *loops_are_simple(LLVMValueRef function)
{
    g_auto(scoped_arena) arena = {0};
    struct function_state *state = state_open(&arena, function);
    state_provide(state, NEED_LOOPS);
    return find_unsimple_loop(state->cfg);
}

const struct pass pass_loop_simplify = {
    .name = "pf-loop-simplify",
    .summary = "Give each loop a preheader, one back edge and exits of its own",
    .upstream = "loop-simplify",
    .run_on_function = simplify_loops,
    .needs = NEED_DOMINATORS | NEED_LOOPS,
    .keeps = KEEP_DOMINATORS | KEEP_LOOPS | KEEP_LCSSA,
    .postcondition = loops_are_simple,
};
