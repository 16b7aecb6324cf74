/* The last step for a subject that generates code: compile the output of its passes, and run that. */
#pragma once

#include "oracles/judge/pipeline_run.h"

/* Replaces the run's verdict, unless that is a fault or the passes gave no output. It changes the module. */
void pipeline_run_machine_code(struct pipeline_run *run);
