/* Numbered jobs, spread over supervised workers. Results arrive in order, however many workers there are. */
#pragma once

#include "base/worker.h"

struct pool_jobs {
    uint64_t count;
    void *context;
    /* Runs in a worker. */
    GBytes *(*run)(void *context, uint64_t index);
    /* Gets either a reply or a death, which it may not keep. Returning false abandons the remaining jobs. */
    bool (*finish)(void *context, uint64_t index, GBytes *reply, const struct death *death);
    /* NULL, or called several times a second with the number of jobs that have ended. */
    void (*tick)(void *context, uint64_t ended);
};

/* A job whose worker dies is retried unless the process was fresh, and a job that stalls is retried once. */
void pool_run(const struct pool_jobs *jobs, unsigned worker_count, const struct worker_limits *limits);
