/* From an input that shows a fault to a counterexample that a person can read. */
#pragma once

#include "oracles/refine/compare_runs.h"
#include "oracles/refine/counterexample.h"

/* Drops and zeroes as much of the input as the fault allows. */
void simplify_input(struct run_pair *pair, struct arena *arena, struct input *input);
/* The features without which the fault is gone. */
unsigned find_labels(struct run_pair *pair, const struct input *input);
/* One input may show a labelled fault first and an unlabelled one behind it. Simplifies it to show only the
 * unlabelled one. */
void drop_labelled_faults(struct run_pair *pair, struct arena *arena, struct input *input);
/* False if the runs no longer differ, as may happen with machine code. */
bool explain_fault(struct run_pair *pair, const struct input *input, unsigned labels,
                   struct counterexample *result);
