/* Decides which range of cases each idle job runs next. */
#pragma once

#include "fuzzers/campaign/job.h"
#include "fuzzers/campaign/resume.h"

/* It borrows all that it points to. */
struct dispatcher {
    const struct schedule_options *options;
    const struct schedule *schedule;
    struct resume_point *resume_point;
    struct corpus *corpus; /* NULL in a blind campaign */
    struct job *const *jobs;
    unsigned job_count;
    uint32_t replayed; /* stale corpus entries that were handed out */
};

/* Gives each idle job a range, if any is ready. Deletes the stale corpus entries once all have been replayed.
 */
void dispatch_cases(struct dispatcher *self);
