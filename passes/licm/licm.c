/*
 * pf-licm, loop-invariant code motion, takes work out of loops: down into the exits where only later code
 * needs it (sink.c), and else up into the preheader where each iteration computes the same (hoist.c). Inner
 * loops go first, so that an instruction can leave a whole nest, one loop at a time.
 */
#include "passes/licm/licm.h"

#include "passes/utils/motion.h"

static bool licm_function(struct function_state *state)
{
    struct licm licm = {
        .state = state, .cfg = state->cfg, .alias = alias_analysis_new(state->arena, state->layout)};
    bool changed = false;
    VEC_FOR_EACH(loop, &state->cfg->loops) {
        licm.loop = *loop;
        licm.has_writers_listed = false;
        changed |= licm_sink(&licm);
        changed |= licm_hoist(&licm);
    }
    if (changed)
        debug_records_drop_unavailable(state->cfg, state->function);
    return changed;
}

const struct pass pass_licm = {
    .name = "pf-licm",
    .summary = "Hoist invariant instructions out of loops, and sink those that only later code uses",
    .upstream = "loop-mssa(licm)",
    .run_on_function = licm_function,
    .needs = NEED_DOMINATORS | NEED_LOOPS | NEED_SIMPLE_LOOPS | NEED_LCSSA,
    .keeps = KEEP_DOMINATORS | KEEP_LOOPS | KEEP_LCSSA,
};
