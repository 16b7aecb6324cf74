/* A test case, and the options for judging it. */
#pragma once

#include "oracles/judge/verdict.h"
#include "subjects/subject.h"

/* Something that can rebuild its module: always the same one, and a valid one. */
struct test_case {
    LLVMModuleRef (*build)(const void *recipe, LLVMContextRef context);
    const void *recipe;
};

/* A case from text or bitcode that module_parse has accepted. `bytes` must outlive it. */
struct test_case test_case_from_bytes(GBytes *bytes);

struct judge_options {
    struct refine_options search;
    bool no_semantics;     /* the subject changes meaning on purpose */
    bool rerun_invariants; /* also the costly ones: determinism, use-list order, our passes' promises */
    bool debug_invariant;  /* for any subject, adding debug info must not change the code */
    /* NULL, or an observer of the first run of the pipeline. Later runs skip the passes that it skipped. */
    const struct pass_observer *observer;
    /* NULL, or a function that is shown the valid output of that first run, changed or not. */
    void (*inspect_output)(void *context, LLVMModuleRef output);
    void *inspect_context;
};

/* A case, how to judge it, and what came of that. */
struct judge_request {
    struct test_case test_case;
    struct judge_options options;
    struct judgement result;
};
