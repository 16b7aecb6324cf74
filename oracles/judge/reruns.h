/* Checks that run the pipeline again, on a rebuilt input that may be perturbed or stripped of annotations. */
#pragma once

#include "oracles/judge/pipeline_run.h"

/* Withdraws a miscompile that cannot be confirmed, and checks the invariants that the options ask for. The
 * first run must have a verdict, and its module must live on, so that the others get different addresses. */
void run_rerun_checks(const struct pipeline_run *first);
/* For a miscompile that pipeline_run_machine_code has found. */
void confirm_machine_code(const struct pipeline_run *first);
