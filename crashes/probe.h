/*
 * A probe runs a subject on modules given as text, in a child process, so a pass that crashes or hangs is
 * just another answer. Modules travel as text because that is what a finding stores: what is tested is what
 * is kept.
 */
#pragma once

#include "base/worker.h"
#include "oracles/judge.h"

/* `subject` must outlive the probe, and is not changed by it. Of `options`, the pointers are ignored. */
struct probe *probe_new(struct subject *subject, const struct judge_options *options,
                        const struct worker_limits *limits);
void probe_free(struct probe *probe);
/* Ends its process, which keeps the memory of the largest run so far. The next request starts another. */
void probe_rest(struct probe *probe);
typedef struct probe scoped_probe;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scoped_probe, probe_free)

const struct subject *probe_subject(const struct probe *probe);
/* The options of later judgements, which the caller may change. */
struct judge_options *probe_options(struct probe *probe);
struct worker_limits probe_limits(const struct probe *probe);
double probe_timeout(const struct probe *probe);
void probe_set_timeout(struct probe *probe, double cpu_seconds);

struct experiment {
    const char *text;
    const char *pipeline; /* as a user would type it */
    bool limited;         /* run only the first `steps` steps of the pipeline */
    int steps;
    char *const *first_input; /* NULL, or the `replay` of a witness */
    bool keep_use_order;      /* in the text of the output */
    unsigned heap;            /* if not 0, it runs in a fresh process after heap_stir with this seed */
};

/* A pipeline that does not parse gives VERDICT_ERROR. */
void probe_judge(struct probe *probe, const struct experiment *experiment, struct judgement *result);
/* Judges two valid modules, and runs no pass. */
void probe_judge_pair(struct probe *probe, const char *input, const char *output, char *const *first_input,
                      struct judgement *result);

typedef struct {
    char *text;      /* NULL if the pipeline gave no output */
    char *pipeline;  /* nested; NULL if it does not parse or did not end */
    int step_count;  /* of a limited run, skipped steps included */
    char *next_pass; /* of a limited run: the first step that it skipped, or NULL */
} probe_output;

probe_output probe_transform(struct probe *probe, const struct experiment *experiment);
void probe_output_clear(probe_output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(probe_output, probe_output_clear)
/* The nested form of a pipeline, or NULL if it does not parse. The caller frees it. */
char *probe_nest(struct probe *probe, const char *pipeline);
