/*
 * A reproducer is a module and a pipeline, with the fault that they show. Blame and reduction improve one in
 * place.
 */
#pragma once

#include "crashes/triage/subject_process.h"

typedef struct {
    char *text, *pipeline;
    char *pass;                /* the guilty one; NULL before blame */
    bool needs_earlier_passes; /* the fault needs other passes to run before the guilty one */
    bool is_memory_error;      /* known to be one, since it or a larger form of it was; see memory_errors.h */
    struct judgement judgement;
} reproducer;

/* Copies `text` and `pipeline`, and judges them. `first_input` may be NULL. */
reproducer reproducer_new(struct subject_process *process, const char *text, const char *pipeline,
                          char *const *first_input);
/* The same for a pipeline that another version of LLVM has spelled: options that this one lacks are dropped.
 */
reproducer reproducer_port(struct subject_process *process, const char *text, const char *pipeline,
                           char *const *first_input);
/*
 * Looks for a fault as hard as `check` does, but first for the one that was `seen`, which may be NULL. Leaves
 * the subject process with the cheapest options under which that kind of fault shows. Where another fault
 * than a miscompile was seen, a valid output agrees even if no run of it can be compared.
 */
reproducer reproducer_confirm(struct subject_process *process, const char *text, const char *pipeline,
                              const struct judgement *seen);
/* Whether the pipeline gave a valid output, and only the comparison of its runs was inconclusive. */
bool judgement_lacks_only_runs(const struct judgement *judgement);
reproducer reproducer_copy(const reproducer *self);
/* What the pipeline makes of the module, or NULL if it does not end well. The caller frees it. */
char *reproducer_output(struct subject_process *process, const reproducer *self);
void reproducer_clear(reproducer *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reproducer, reproducer_clear)

/* Judges another module or pipeline, trying the witness of `self` first. NULL stands for what `self` has. */
reproducer reproducer_vary(struct subject_process *process, const reproducer *self, const char *text,
                           const char *pipeline);
/* Moves `other` into `self`, and leaves `other` empty. `self` keeps its blame unless `other` has a pass. */
void reproducer_become(reproducer *self, reproducer *other);
/* Becomes the variation if that shows the same fault, and returns whether it did. */
bool reproducer_try(struct subject_process *process, reproducer *self, const char *text,
                    const char *pipeline);
