/* Making a blamed reproducer as small as it can be without its fault turning into another. */
#pragma once

#include "crashes/triage/baseline.h"
#include "crashes/triage/reproducer.h"

/* Ends a reduction early. It is asked about the first module and about each smaller one. */
struct minimize_goal {
    bool (*is_reached)(void *context, const reproducer *smallest);
    void *context;
};

/*
 * `baseline` is NULL, or one that must go on getting the module right. `goal` may be NULL. Returns how many
 * candidates it has tested.
 */
unsigned minimize(struct subject_process *process, reproducer *self, struct baseline *baseline,
                  const struct minimize_goal *goal);
struct minimize_observer {
    void (*blamed)(const reproducer *self); /* again each time that a hang needs a longer timeout */
    void (*shrunk)(unsigned instructions);
    bool (*should_stop)(void); /* with the smallest module so far */
};

/* For a reproducer before blame. */
void blame_and_minimize(struct subject_process *process, reproducer *self,
                        const struct minimize_observer *observer);

/*
 * Waiting out the whole timeout for each candidate that hangs would take hours. So work on a hang with the
 * timeout of step 0, confirm the result with the real one, and if that fails start again with step 1. The
 * last step is `timeout_seconds` itself.
 */
double hang_timeout(unsigned step, double timeout_seconds);
