#include "passes/support/framework.h"

#include "passes/utils/lcssa.h"
#include "passes/utils/simple_loops.h"

struct function_state *state_open(struct arena *arena, LLVMValueRef function)
{
    struct function_state *state = ARENA_NEW(arena, struct function_state, 1);
    state->function = function;
    state->layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
    state->arena = arena;
    return state;
}

void state_forget(struct function_state *state)
{
    state->cfg = NULL;
}

/* Each analysis builds on the one before it. */
static void analyse(struct function_state *state, unsigned needs)
{
    if (needs && !state->cfg)
        state->cfg = cfg_build(state->arena, state->function);
    if (needs & ~NEED_ORDER && !state->cfg->has_dominators)
        dominators_compute(state->cfg);
    if (needs & ~(NEED_ORDER | NEED_DOMINATORS) && !state->cfg->has_loops)
        loops_compute(state->cfg);
}

bool state_provide(struct function_state *state, unsigned needs)
{
    analyse(state, needs);
    bool changed = needs & NEED_SIMPLE_LOOPS && make_loops_simple(state->cfg);
    if (changed) {
        /* The new blocks need their places in the order. */
        state_forget(state);
        analyse(state, needs);
    }
    return (needs & NEED_LCSSA && make_lcssa(state->cfg)) || changed;
}

static struct kept_block describe_block(const struct function_state *state, LLVMBasicBlockRef block)
{
    const struct node *node = cfg_node(state->cfg, block);
    return (struct kept_block){
        .is_reachable = node != NULL,
        .dominator = block_dominator(state->cfg, block),
        .loop_header = node && node->loop ? node->loop->header : NULL,
    };
}

bool framework_run_on_function(const struct pass *pass, LLVMValueRef function)
{
    g_auto(scoped_arena) arena = {0};
    struct function_state *state = state_open(&arena, function);
    struct pass_run run = {.pass = pass, .module = LLVMGetGlobalParent(function), .function = function};
    pass_run_begin(&run);
    run.changed = state_provide(state, pass->needs);
    run.changed |= pass->run_on_function(state);
    run.state = state;
    run.describe_block = describe_block;
    run.has_dominators = state->cfg && state->cfg->has_dominators;
    run.has_loops = state->cfg && state->cfg->has_loops;
    pass_run_end(&run);
    return run.changed;
}
