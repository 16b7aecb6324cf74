/*
 * A job is one of the -j slots of a campaign: a case worker and a triage worker, of which one at a time is
 * busy. It takes a range of cases, and reports each exactly once, even if a worker dies.
 */
#pragma once

#include "fuzzers/campaign/case_worker.h"
#include "fuzzers/campaign/triage_worker.h"

enum case_end { CASE_NO_FAULT, CASE_FAULT, CASE_UNEXAMINED_FAULT, CASE_SILENCED };

struct job_events {
    void *context;
    /* With a fault comes the CPU time that the job's case workers had used when it showed. */
    void (*case_ended)(void *context, struct case_id id, const struct outcome *outcome, enum case_end end,
                       double cpu_seconds);
    void (*discovered)(void *context, const char *corpus_text);
    void (*published)(void *context, const char *folder);
    /* passfuzz itself died on a case. `path` is where that was saved, or "". */
    void (*internal_error)(void *context, const struct judgement *death, const char *path);
    /* The campaign cannot go on. The job keeps the rest of its range. */
    void (*failed)(void *context, const char *message);
};

enum { JOB_WORKERS = 2 };

/* Copies its arguments, and puts its workers in `workers`. */
struct job *job_new(const struct case_worker *case_worker, const struct triage_worker *triage_worker,
                    const struct worker_limits *limits, const struct job_events *events,
                    struct worker *workers[JOB_WORKERS]);
void job_free(struct job *job);

bool job_is_busy(const struct job *job);
bool job_is_triaging(const struct job *job);
/* The time that its triage worker has taken over finished tasks. */
double job_triage_seconds(const struct job *job);
/* What is left of its range. */
struct case_range job_range(const struct job *job);

/* For how long its current case has been running, if that is long enough to suggest a hang; else 0. */
double job_stalled_seconds(const struct job *job);

/* These two need an idle job. */
void job_run(struct job *job, struct case_range range);
void job_replay_findings(struct job *job);

/* Reports the cases that have ended meanwhile. */
void job_collect_results(struct job *job);
/* Takes what workers_wait gave for one of its workers. */
void job_handle(struct job *job, GBytes *reply, const struct death *death);
/* Runs no further case. The job stays busy until the failure in hand is triaged and its hits are stored. */
void job_wind_down(struct job *job);
