/* The one function through which every command and engine turns a case and a subject into a verdict. */
#pragma once

#include "ir/subject.h"
#include "oracles/refine.h"

/* Something that can rebuild its module: always the same one, and a valid one. */
struct test_case {
    LLVMModuleRef (*build)(const void *recipe, LLVMContextRef context);
    const void *recipe;
};

/* A case from text or bitcode that module_parse has accepted. `bytes` must outlive it. */
struct test_case test_case_from_bytes(GBytes *bytes);

enum verdict {
    VERDICT_AGREES,
    VERDICT_UNCHANGED,
    VERDICT_INCONCLUSIVE,
    VERDICT_ERROR,
    VERDICT_MISCOMPILE, /* from here on, faults */
    VERDICT_INVALID,
    VERDICT_INVARIANT,
    VERDICT_CRASH,
    VERDICT_HANG,
    VERDICT_COUNT,
};

const char *verdict_name(enum verdict verdict);

static inline bool verdict_is_fault(enum verdict verdict)
{
    return verdict >= VERDICT_MISCOMPILE;
}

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

struct judgement {
    enum verdict verdict;
    char *reason; /* one line; never NULL */
    char *detail; /* NULL, or the verifier's or the crashed process's whole message */
    bool changed, checked;
    uint32_t instructions; /* of the input */
    uint32_t runs_compared;
    struct counterexample counterexample; /* of a miscompile */
};

struct judge *judge_new(void);
void judge_free(struct judge *judge);

/* A subject in this process may end or stall it: call this in a supervised worker. */
void judge_case(struct judge *judge, const struct test_case *test_case, struct subject *subject,
                const struct judge_options *options, struct judgement *result);
void judge_pair(struct judge *judge, LLVMModuleRef before, LLVMModuleRef after,
                const struct judge_options *options, struct judgement *result);
/* Judges @tgt against @src. */
void judge_functions(struct judge *judge, LLVMModuleRef module, const struct judge_options *options,
                     struct judgement *result);
void judgement_clear(struct judgement *result);
typedef struct judgement scoped_judgement;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_judgement, judgement_clear)
