/* What decides whether a module shows a fault, apart from the pipeline. Findings and case files store it. */
#pragma once

#include "base/worker.h"
#include "oracles/judge/case.h"

typedef struct {
    char *program;               /* "passfuzz", or the variant that has the fault */
    char **program_options;      /* that switch the fault on in that variant */
    struct subject_spec subject; /* without its passes */
    bool no_semantics, debug_invariant;
    double timeout_seconds; /* the limit that a hang exceeded; else 0 */
    unsigned memory_mib;    /* under which a crash was seen, unless that is the default; else 0 */
} repro_config;

/* With absolute paths and without limits. `program` and `program_options` may be NULL. */
repro_config repro_config_new(const struct subject_spec *spec, const struct judge_options *judging,
                              const char *program, const char *const *program_options);
/* Notes those of the limits that a fault of this verdict depends on. */
void repro_config_note_limits(repro_config *config, struct worker_limits limits, enum verdict verdict);
void repro_config_clear(repro_config *config);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(repro_config, repro_config_clear)

/* `limits`, with those that the fault depends on in their place. */
struct worker_limits repro_config_limits(const repro_config *config, struct worker_limits limits);
/* Whether `spec` runs a pipeline in the same way, though perhaps with another build of its passes. */
bool repro_config_fits(const repro_config *config, const struct subject_spec *spec);
