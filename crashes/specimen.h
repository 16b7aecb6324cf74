/* A specimen is a module and a pipeline, with the fault that they show. Blame and reduction improve one in
 * place. */
#pragma once

#include "crashes/probe.h"

typedef struct {
    char *text, *pipeline;
    char *pass;           /* the guilty one; NULL before blame */
    bool is_entangled;    /* the fault needs other passes to run before the guilty one */
    bool is_memory_error; /* known to be one, since it or a larger form of it was; see erratic.h */
    struct judgement judgement;
} specimen;

/* Copies `text` and `pipeline`, and judges them. `first_input` may be NULL. */
specimen specimen_new(struct probe *probe, const char *text, const char *pipeline, char *const *first_input);
/* The same for a pipeline that another version of LLVM has spelled: options that this one lacks are dropped.
 */
specimen specimen_port(struct probe *probe, const char *text, const char *pipeline, char *const *first_input);
/*
 * Looks for a fault as hard as `check` does, but first for the one that was `seen`, which may be NULL. Leaves
 * the probe with the cheapest options under which that kind of fault shows. Where another fault than a
 * miscompile was seen, a valid output agrees even if no run of it can be compared.
 */
specimen specimen_confirm(struct probe *probe, const char *text, const char *pipeline,
                          const struct judgement *seen);
/* Whether the pipeline gave a valid output, and only the comparison of its runs was inconclusive. */
bool judgement_lacks_only_runs(const struct judgement *judgement);
specimen specimen_copy(const specimen *self);
/* What the pipeline makes of the module, or NULL if it does not end well. The caller frees it. */
char *specimen_output(struct probe *probe, const specimen *self);
void specimen_clear(specimen *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(specimen, specimen_clear)

/* Judges another module or pipeline, trying the witness of `self` first. NULL stands for what `self` has. */
specimen specimen_vary(struct probe *probe, const specimen *self, const char *text, const char *pipeline);
/* `self` takes the place of `other`, which is left empty. It keeps its blame unless `other` has a pass. */
void specimen_become(specimen *self, specimen *other);
/* Becomes the variation if that shows the same fault, and returns whether it did. */
bool specimen_try(struct probe *probe, specimen *self, const char *text, const char *pipeline);
