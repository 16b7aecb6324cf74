/* What decides whether a module shows a fault, apart from the pipeline. Findings and case files store it. */
#pragma once

#include "crashes/triage/subject_process.h"

typedef struct {
    char *program;          /* "passfuzz", or the variant that has the fault */
    char **program_options; /* that switch the fault on in that variant */
    char **plugins, **llvm_options;
    char *opt_path; /* NULL for the linked LLVM */
    bool no_semantics, debug_invariant;
    bool verbatim;          /* the pipeline works only exactly as written */
    double timeout_seconds; /* that a hang outran; else 0 */
    unsigned memory_mib;    /* under which a crash was seen, unless that is the default; else 0 */
} repro_config;

/* Only what `spec` says, with absolute paths. */
repro_config repro_config_of_subject(const struct subject_spec *spec);
/* As `process` judges, with absolute paths and without limits. `program_options` may be NULL. */
repro_config repro_config_new(struct subject_process *process, const char *program,
                              const char *const *program_options);
void repro_config_note_limits(repro_config *config, const struct subject_process *process,
                              enum verdict verdict);
void repro_config_clear(repro_config *config);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(repro_config, repro_config_clear)

/* It borrows from both. */
struct subject_spec repro_config_subject(const repro_config *config, const char *pipeline);
/* `limits`, with those that the fault depends on in their place. */
struct worker_limits repro_config_limits(const repro_config *config, struct worker_limits limits);
/* Whether `spec` runs a pipeline in the same way, though perhaps with another build of its passes. */
bool repro_config_fits(const repro_config *config, const struct subject_spec *spec);
