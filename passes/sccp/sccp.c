/*
 * pf-sccp: constant propagation within one function, whose parameters may be anything. To read this folder in
 * order: lattice.h is the lattice, solver.c the algorithm, evaluate.c the meaning of each instruction, and
 * rewrite.c applies the result.
 */
#include "passes/sccp/rewrite.h"
#include "passes/support/framework.h"

static bool run(struct function_state *state)
{
    return sccp_function(state->arena, state->function);
}

const struct pass pass_sccp = {
    .name = "pf-sccp",
    .summary = "Propagate constants and ranges along the edges that can run",
    .upstream = "sccp",
    .run_on_function = run,
    .postcondition = sccp_postcondition,
};
