/*
 * One run of the pipeline on a freshly built module: snapshot the input, run, and stop if the fingerprint is
 * the same; else verify, and check refinement. Most cases need only one such run.
 */
#pragma once

#include "oracles/invariants/exports.h"
#include "oracles/invariants/pass_contracts.h"
#include "oracles/judge/case.h"

/* What the pipeline runs of one case share. */
struct case_state {
    struct arena *arena;
    struct refiner *refiner;
    struct target_runner *native_runner;
    const struct test_case *test_case;
    struct subject *subject;
    const struct judge_options *options;

    unsigned run_count;
    VEC(bool) decisions; /* of the first run's observer, which the others repeat */
    uint32_t passes_seen;
    bool ran_foreign_pass;
    struct broken_contract broken; /* the first contract that one of our own passes broke */
};

struct pipeline_run {
    struct case_state *state;
    const struct refine_options *search;
    struct judgement *result;   /* it has no reason until the run has a verdict */
    LLVMContextRef own_context; /* NULL if the module is in a shared context */
    LLVMModuleRef module;
    LLVMModuleRef scalable_input; /* NULL, or a copy of an input that depends on vscale */
    bool has_output;              /* a valid one */
    const struct program *source, *target;
    export_vec exports;
    uint64_t input_print, output_print;
    struct module_size input_size;
};

/* Builds the module, in a context of its own if `shared` is NULL. `result` must be clear. */
struct pipeline_run pipeline_run_begin(struct case_state *state, LLVMContextRef shared,
                                       struct judgement *result);
void pipeline_run_end(struct pipeline_run *run);

/* The steps, in their order. Each does nothing once there is a verdict, and the last always gives one. */
void pipeline_run_fingerprint(struct pipeline_run *run);
void pipeline_run_lower_input(struct pipeline_run *run);
void pipeline_run_transform(struct pipeline_run *run);
void pipeline_run_verify(struct pipeline_run *run);
void pipeline_run_lower_output(struct pipeline_run *run);
void pipeline_run_execute(struct pipeline_run *run);
/* Concludes from a status other than SUBJECT_DONE. */
void pipeline_run_fail(struct pipeline_run *run, enum subject_status status, const char *message);
/* After all checks: a case without a fault is unchanged unless the user's own passes have changed it. */
void pipeline_run_discount_incidental_change(struct pipeline_run *run);
