/* The two kinds of run. Each is a body for machine_run. */
#pragma once

#include "oracles/interp/machine.h"

/* Sets up the input's memory, runs the constructors and makes the input's calls, with a trace. No context. */
void call_entries(struct machine *m, void *unused);
/* Runs the first entry as the `main` of a C program. The context is its argv. */
void run_program(struct machine *m, void *argv);
