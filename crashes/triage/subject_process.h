/*
 * Runs a subject in a child process, so that a pass that crashes or hangs gives a verdict like any other.
 * Modules travel as text, because findings store text: what is tested is exactly what is kept.
 */
#pragma once

#include "base/worker.h"
#include "oracles/judge/judge.h"

/*
 * `subject` must outlive the subject process, and is not changed by it. Of `options`, the pointers are
 * ignored.
 */
struct subject_process *subject_process_new(struct subject *subject, const struct judge_options *options,
                                            const struct worker_limits *limits);
void subject_process_free(struct subject_process *process);
/* Ends its process, which keeps the memory of the largest run so far. The next request starts another. */
void subject_process_stop(struct subject_process *process);
typedef struct subject_process scoped_subject_process;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scoped_subject_process, subject_process_free)

const struct subject *subject_process_subject(const struct subject_process *process);
/* The options of later judgements, which the caller may change. */
struct judge_options *subject_process_options(struct subject_process *process);
struct worker_limits subject_process_limits(const struct subject_process *process);
double subject_process_timeout(const struct subject_process *process);
void subject_process_set_timeout(struct subject_process *process, double cpu_seconds);

struct experiment {
    const char *text;
    const char *pipeline; /* as a user would type it */
    bool limited;         /* run only the first `steps` steps of the pipeline */
    int steps;
    char *const *first_input; /* NULL, or the `replay` of a witness */
    bool keep_use_order;      /* in the text of the output */
    unsigned heap;            /* if not 0, it runs in a fresh process after heap_perturb with this seed */
};

/* A pipeline that does not parse gives VERDICT_ERROR. */
void subject_process_judge(struct subject_process *process, const struct experiment *experiment,
                           struct judgement *result);
/* Judges two valid modules, and runs no pass. */
void subject_process_judge_pair(struct subject_process *process, const char *input, const char *output,
                                char *const *first_input, struct judgement *result);

typedef struct {
    char *text;      /* NULL if the pipeline gave no output */
    char *pipeline;  /* nested; NULL if it does not parse or did not end */
    int step_count;  /* of a limited run, skipped steps included */
    char *next_pass; /* of a limited run: the first step that it skipped, or NULL */
} subject_output;

subject_output subject_process_transform(struct subject_process *process,
                                         const struct experiment *experiment);
void subject_output_clear(subject_output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(subject_output, subject_output_clear)
/* The nested form of a pipeline, or NULL if it does not parse. The caller frees it. */
char *subject_process_nest(struct subject_process *process, const char *pipeline);
/* What a subject that generates code makes of the module, as assembly, or NULL. The caller frees it. */
char *subject_process_assemble(struct subject_process *process, const struct experiment *experiment);
