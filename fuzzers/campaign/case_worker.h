/*
 * The worker that judges a range of cases. It posts each ordinary outcome in shared memory, with no system
 * call, and replies only at the end of the range or with something that the parent must deal with.
 */
#pragma once

#include "fuzzers/campaign/schedule.h"
#include "oracles/judge/judge.h"

#include <stdatomic.h>

struct outcome {
    uint64_t steps;
    uint32_t instructions;
    bool changed, checked, is_preparatory, is_fault;
    char reason[121]; /* empty unless the case is inconclusive */
};

struct shared_results {
    struct case_id current; /* the case that is running, or that the reply is about */
    unsigned timeout_ms;    /* set by the parent */
    bool is_batched;        /* likewise: cases are judged together, so a death names none of them */
    atomic_uint posted;
    struct outcome outcomes[RANGE_MAX_CASES];
};

/* The first byte of a reply. */
enum case_worker_reply {
    CASE_WORKER_DONE,
    CASE_WORKER_FAULT,     /* a judgement follows; the case is not posted */
    CASE_WORKER_DISCOVERY, /* the text for corpus_add follows; the case is posted */
    CASE_WORKER_ERROR,     /* a message follows; the campaign cannot go on */
};

/* Cases that have been judged together. Those not yet taken are the next of the range, also after a reply. */
struct lookahead {
    struct recipe recipes[JUDGE_MAX_BATCH];
    struct judge_request requests[JUDGE_MAX_BATCH];
    struct case_observer observers[JUDGE_MAX_BATCH];
    struct arena tapes;
    unsigned judged, taken;
    bool was_quick;
};

struct case_worker {
    struct subject *subject;
    struct schedule *schedule;
    const struct corpus *corpus; /* NULL, like `guide`, in a blind campaign */
    struct guide *guide;
    struct coverage *coverage; /* may be NULL in a blind campaign */
    struct pass_counts *pass_counts;
    struct judge_options options;
    struct shared_results *results;

    /* Used only in the worker. */
    struct judge *judge;
    struct case_range prefetched;
    struct lookahead ahead;
};

struct outcome outcome_of(const struct judgement *judgement);
/* A worker_function whose context is a struct case_worker, and whose request is a struct case_range. */
GBytes *case_worker_serve(void *context, GBytes *request);
