/*
 * Dynamic taint tracking. The tracker watches the runs of an input, and knows for each value from which
 * locations of the input it came. It lists the decisions that those values made.
 */
#pragma once

#include "oracles/refine/directed/tracked_run.h"

/* It is the context of both observers. A zeroed one is ready. */
struct tracker {
    struct tracked_run sides[2]; /* the latest run of each */
};

step_observer tracker_observe;
void tracker_enter(struct machine *m, const struct op *first);
/* Forgets the runs of the last input. */
void tracker_reset(struct tracker *tracker);
void tracker_clear(struct tracker *tracker);
/* False if the run stopped between two frames, as while it unwinds. */
bool tracker_saw_the_end(const struct tracked_run *run, const struct machine *m);
/* Of a register in the frame in which such a run ended. */
struct taint tracker_taint_at(const struct tracked_run *run, reg at);
