/*
 * A lane is one of the -j units of a campaign: a runner and a clerk, of which one at a time is busy. It takes
 * a span, and reports each of its cases exactly once, whatever dies on the way.
 */
#pragma once

#include "fuzzers/clerk.h"
#include "fuzzers/runner.h"

enum case_end { CASE_NO_FAULT, CASE_FAULT, CASE_UNEXAMINED_FAULT, CASE_SILENCED };

struct lane_events {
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

enum { LANE_WORKERS = 2 };

/* Copies its arguments, and puts its workers in `workers`. */
struct lane *lane_new(const struct runner *runner, const struct clerk *clerk,
                      const struct worker_limits *limits, const struct lane_events *events,
                      struct worker *workers[LANE_WORKERS]);
void lane_free(struct lane *lane);

bool lane_is_busy(const struct lane *lane);
bool lane_is_triaging(const struct lane *lane);
/* What is left of its span. */
struct span lane_span(const struct lane *lane);

/* These two need an idle lane. */
void lane_run(struct lane *lane, struct span span);
void lane_replay_findings(struct lane *lane);

/* Reports the cases that have ended meanwhile. */
void lane_harvest(struct lane *lane);
/* Takes what workers_wait gave for one of its workers. */
void lane_handle(struct lane *lane, GBytes *reply, const struct death *death);
/* Runs no further case. The lane stays busy until the failure in hand is triaged and its hits are stored. */
void lane_wind_down(struct lane *lane);
