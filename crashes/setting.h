/* What decides whether a module shows a fault, apart from the pipeline. Findings and case files store it. */
#pragma once

#include "crashes/probe.h"

typedef struct {
    char *program;          /* "passfuzz", or the variant that has the fault */
    char **program_options; /* that switch the fault on in that variant */
    char **plugins, **llvm_options;
    char *opt_path; /* NULL for the linked LLVM */
    bool no_semantics, debug_invariant;
    bool verbatim;          /* the pipeline works only exactly as written */
    double timeout_seconds; /* that a hang outran; else 0 */
    unsigned memory_mib;    /* under which a crash was seen, unless that is the default; else 0 */
} fault_setting;

/* Only what `spec` says, with absolute paths. */
fault_setting setting_of_subject(const struct subject_spec *spec);
/* As `probe` judges, with absolute paths and without limits. `program_options` may be NULL. */
fault_setting setting_new(struct probe *probe, const char *program, const char *const *program_options);
void setting_note_limits(fault_setting *setting, const struct probe *probe, enum verdict verdict);
void setting_clear(fault_setting *setting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fault_setting, setting_clear)

/* It borrows from both. */
struct subject_spec setting_subject(const fault_setting *setting, const char *pipeline);
/* `limits`, with those that the fault depends on in their place. */
struct worker_limits setting_limits(const fault_setting *setting, struct worker_limits limits);
/* Whether `spec` runs a pipeline in the same way, though perhaps with another build of its passes. */
bool setting_fits(const fault_setting *setting, const struct subject_spec *spec);
