/*
 * A lane is one of the -j units of a campaign: a runner and a clerk, of which one at a time is busy. It takes
 * a span, and reports each of its cases exactly once, whatever dies on the way.
 */
#pragma once

#include "fuzzers/campaign/case_worker.h"
#include "fuzzers/campaign/triage_worker.h"

enum case_end { CASE_NO_FAULT, CASE_FAULT, CASE_UNEXAMINED_FAULT, CASE_SILENCED };

struct job_events {
    void *context;
    /* With a fault comes the CPU time that the lane's runners had used when it showed. */
    void (*case_ended)(void *context, struct case_id id, const struct outcome *outcome, enum case_end end,
                       double cpu_seconds);
    void (*discovered)(void *context, const char *corpus_text);
    void (*published)(void *context, const char *folder);
    /* passfuzz itself died on a case. `path` is where that was saved, or "". */
    void (*broke)(void *context, const struct judgement *death, const char *path);
    /* The campaign cannot go on. The lane keeps the rest of its span. */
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
/* What is left of its span. */
struct case_range job_span(const struct job *job);

/* For how long its current case has been running, if that is long enough to suggest a hang; else 0. */
double job_stalled_seconds(const struct job *job);

/* These two need an idle lane. */
void job_run(struct job *job, struct case_range range);
void job_replay_findings(struct job *job);

/* Reports the cases that have ended meanwhile. */
void job_harvest(struct job *job);
/* Takes what workers_wait gave for one of its workers. */
void job_handle(struct job *job, GBytes *reply, const struct death *death);
/* Runs no further case. The lane stays busy until the failure in hand is triaged and its hits are stored. */
void job_wind_down(struct job *job);
