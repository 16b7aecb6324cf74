/*
 * The worker that takes a campaign's failures through crashes/triage/triage.h. It is a process of its own, so
 * that a long reduction does not block the parent, and its state survives the crashes of case workers.
 */
#pragma once

#include "base/worker.h"
#include "crashes/triage/triage.h"
#include "fuzzers/campaign/schedule.h"

enum triage_worker_task {
    TRIAGE_WORKER_TRIAGE,
    TRIAGE_WORKER_KEEP_CASE,       /* saves a case that broke passfuzz itself, under DIR/internal-errors */
    TRIAGE_WORKER_REPLAY_FINDINGS, /* see triager_replay_stored */
    TRIAGE_WORKER_FINISH,
};

struct triage_worker {
    const char *dir;
    struct subject *subject;
    struct schedule *schedule;
    struct triage_options options;
    json_t *memory;          /* NULL, or the triager_memory to start from; the job keeps it current */
    struct triager *triager; /* the campaign's, and unused there: each worker gets a copy by the fork */
    uint64_t job_count;      /* of all shards together */

    /* Used only in the worker. */
    bool has_started;
    int64_t flushed_us;
};

struct triage_worker_reply {
    enum triage_outcome outcome; /* TRIAGE_FAILED if any task failed */
    uint32_t instructions;       /* of the case */
    /* The error, the new finding's folder, why the case is invalid or the kept case's file, or "". After a
     * triage, the memory follows.
     */
    char text[];
};

/* A worker_function whose context is a struct triage_worker. */
GBytes *triage_worker_serve(void *context, GBytes *request);
/* `judgement` is that of the case `id`, or NULL for a task that has no case. */
void triage_worker_send(struct worker *worker, enum triage_worker_task task, struct case_id id,
                        const struct judgement *judgement);
