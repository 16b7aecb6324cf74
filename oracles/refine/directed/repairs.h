/* Edits an input on which the source was undefined, by where the value at fault came from. */
#pragma once

#include "oracles/refine/directed/tracker.h"

/* `m` has just stopped, in the run that `run` tracked. False if there is nothing to try. */
bool repair_tracked_input(struct draft draft, const struct machine *m, const struct tracked_run *run,
                          struct random *random);
