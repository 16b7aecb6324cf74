/* What takes further trials: they start again from the recipe, with the input disguised or stripped. */
#pragma once

#include "oracles/judge/pipeline_run.h"

/* Withdraws a miscompile that cannot be confirmed, and checks the invariants that the options ask for. The
 * first trial must be decided, and its module must live on, so that the others get different addresses. */
void run_rerun_checks(const struct pipeline_run *first);
