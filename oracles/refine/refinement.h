/* What a search for a counterexample is asked, and what it answers. */
#pragma once

#include "oracles/refine/compared_code.h"
#include "oracles/refine/counterexample.h"

#include <stdbool.h>
#include <stdint.h>

enum search_effort {
    EFFORT_QUICK,    /* a few inputs: fuzzing */
    EFFORT_MODERATE, /* a few hundred: reduction and blame */
    EFFORT_THOROUGH, /* `check` */
};

struct search_progress {
    uint32_t searched, entries;
};

struct refine_options {
    enum search_effort effort;
    uint64_t seed;
    uint32_t vscale;       /* for refine_lower; with 0, the least that the module allows */
    unsigned llvm_version; /* for refine_lower, as in lower_options */
    unsigned ignored_labels;
    bool solves;            /* ask the solver for inputs, as a thorough search always does */
    bool tests_interpreter; /* a difference counts even if the source shows one against itself */
    /* NULL, or the `replay` of an earlier counterexample: it is tried first, as far as it still fits. */
    const char *const *first_input;
    const char *const *entry_names;   /* NULL, or the only entry points to call */
    double seconds;                   /* 0, or how long to search, in place of the effort's amount of work */
    struct search_progress *progress; /* NULL, or kept up to date */
    uint16_t excluded_traits;         /* enum world_trait: those that no input may have */
    const struct compared_code *left_out; /* NULL, or functions that the caller knows cannot be compared */
    struct target_runner *runner;         /* NULL for the interpreter */
};

enum refine_outcome { REFINE_AGREES, REFINE_INCONCLUSIVE, REFINE_VIOLATED };

struct refinement {
    enum refine_outcome outcome; /* it agrees only if every changed function was compared */
    bool is_checked; /* a run of changed code was compared, and nothing that is not modelled may hide a fault
                      */
    struct compared_code code;
    uint32_t runs_compared;
    uint64_t steps; /* of the interpreter, with a fixed number for the start of each run */
    char *reason;   /* if inconclusive: a short phrase, fit to be counted, such as "inline assembly" */
    struct counterexample counterexample; /* if violated */
};
