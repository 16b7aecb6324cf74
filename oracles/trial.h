/*
 * A trial is one run of the pipeline on a freshly built module: snapshot the input, run, and stop if the
 * fingerprint is the same; else verify, and compare the meanings. The usual case needs only one.
 */
#pragma once

#include "oracles/case.h"
#include "oracles/exports.h"
#include "oracles/promises.h"

/* What the trials of one case share. */
struct hearing {
    struct arena *arena;
    struct refiner *refiner;
    const struct test_case *test_case;
    struct subject *subject;
    const struct judge_options *options;

    unsigned trials;
    VEC(bool) decisions; /* of the first trial's observer, which the others repeat */
    uint32_t passes_seen;
    bool ran_foreign_pass;
    struct broken_promise broken; /* the first that one of our own passes made */
};

struct trial {
    struct hearing *hearing;
    const struct refine_options *search;
    struct judgement *result;   /* it has no reason until the trial is decided */
    LLVMContextRef own_context; /* NULL where the module is in one that it shares */
    LLVMModuleRef module;
    bool has_output; /* a valid one */
    const struct program *source, *target;
    export_vec exports;
    uint64_t input_print, output_print;
};

/* Builds the module, in a context of its own if `shared` is NULL. `result` must be clear. */
struct trial trial_begin(struct hearing *hearing, LLVMContextRef shared, struct judgement *result);
void trial_end(struct trial *trial);

/* The steps, in their order. Each does nothing once the trial is decided, and the last decides it. */
void trial_fingerprint(struct trial *trial);
void trial_lower_input(struct trial *trial);
void trial_transform(struct trial *trial);
void trial_verify(struct trial *trial);
void trial_lower_output(struct trial *trial);
void trial_execute(struct trial *trial);
/* After all checks: a case without a fault is unchanged unless the user's own passes have changed it. */
void trial_discount_incidental_change(struct trial *trial);
