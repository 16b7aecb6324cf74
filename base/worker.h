/*
 * Supervised child processes. LLVM aborts, exits and hangs on ordinary input, so passes run in a worker: a
 * forked copy of this process that answers requests until it dies. Open subjects and plugins before the fork.
 *
 * Limits apply to each step of base/crash_context.h, so to each run of a pipeline and not to a whole request.
 * They count CPU time and time seen asleep, never time spent waiting for a core: a loaded machine changes no
 * verdict. A worker has a process group of its own, which is killed with it, and it dies with its parent.
 */
#pragma once

#include "base/error.h"

#include <stdint.h>

struct worker_limits {
    double cpu_seconds;  /* for one run of the subject; 0 for no limit */
    size_t memory_bytes; /* resident; 0 for no limit */
    bool share_output;   /* write to our standard output and error, which are otherwise captured */
};

#define WORKER_DEFAULT_LIMITS ((struct worker_limits){.cpu_seconds = 10, .memory_bytes = (size_t)4 << 30})

enum death_cause {
    DEATH_SIGNAL,
    DEATH_EXIT,
    DEATH_MEMORY,
    DEATH_STALL,
    DEATH_KILLED, /* from outside, or it could not be started: says nothing about the case */
};

/* Strings are valid UTF-8 and never NULL. */
struct death {
    enum death_cause cause;
    int signal;        /* that killed it, or 0 */
    bool in_subject;   /* otherwise the fault is passfuzz's own */
    bool was_fresh;    /* the process had served no earlier request that could be to blame */
    char *description; /* "killed by SIGSEGV", "exited with status 1", "ran for over 10 s of CPU time" */
    char *pass;        /* the pass that had last started, or "" */
    char *output;      /* the end of what it printed during the last request */
    char **frames;     /* see base/symbolize.h; empty after a stall */
};

/* Whether an allocation failed under `ulimit -v`, which says nothing about what was running. */
bool death_is_by_address_limit(const struct death *death);
void death_clear(struct death *death);
typedef struct death scoped_death;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_death, death_clear)

/* Runs in the child, and returns a reply that is not NULL and that the worker frees. */
typedef GBytes *(*worker_function)(void *context, GBytes *request);

/* Calls `function` once in a fresh child, with an empty request. Returns its reply, or NULL and `*death`. */
GBytes *worker_run_once(worker_function function, void *context, const struct worker_limits *limits,
                        struct death *death);

/* The process starts with the first request, and again with the first one after each death. */
struct worker *worker_new(worker_function function, void *context, const struct worker_limits *limits);
void worker_free(struct worker *worker);
/* Ends the process, if there is one, and forgets its request. */
void worker_stop(struct worker *worker);
void worker_set_cpu_limit(struct worker *worker, double cpu_seconds);
bool worker_is_busy(const struct worker *worker);
/* What all its processes have used so far. */
double worker_cpu_seconds(const struct worker *worker);
/* How long the current run of the subject has computed or slept, as the limit counts it; 0 outside one. */
double worker_subject_seconds(const struct worker *worker);
/* The worker must be idle. One that has grown, under a pass that leaks, is replaced first. */
void worker_send(struct worker *worker, const void *request, size_t size_bytes);

/*
 * Waits until one of the busy workers has replied or died, and returns its index, with either `*reply` or,
 * where that is NULL, `*death`. Returns -1 on a signal or after about `timeout_ms`; a negative one waits for
 * good.
 */
int workers_wait(struct worker *const *workers, unsigned count, int timeout_ms, GBytes **reply,
                 struct death *death);
/* worker_send and workers_wait in one. */
GBytes *worker_call(struct worker *worker, const void *request, size_t size_bytes, struct death *death);
