/* A kind of subject is a table of functions. subject.c lists the kinds, and subject.h describes the
 * operations. */
#pragma once

#include "base/error.h"
#include "ir/bridge.h"
#include "subjects/spec.h"

enum { SUBJECT_ALL_STEPS = -1 };

enum subject_status {
    SUBJECT_DONE,
    SUBJECT_UNUSABLE, /* no fault: the other opt cannot read the input, or we cannot read its output */
    /* In this process these three end or stall the process instead, and its supervisor sees that. */
    SUBJECT_INVALID, /* the other opt's verifier rejected its own output */
    SUBJECT_CRASHED,
    SUBJECT_HUNG,
};

struct subject_steps {
    int limit;  /* or SUBJECT_ALL_STEPS, and then the rest is not recorded */
    int count;  /* of the last run, skipped ones included */
    char *next; /* the pass of the first step that it skipped, or NULL */
};

/* `self` is what `open` has returned. */
struct subject_kind {
    bool is_in_process; /* a crash or a hang of its passes is one of the calling process */
    bool (*is_named_by)(const struct subject_spec *spec);
    /* `spec` outlives the result. Its timeout may change between runs. */
    void *(*open)(const struct subject_spec *spec, GError **error);
    void (*close)(void *self);

    const char *(*version)(const void *self);
    char *(*program)(const void *self);
    char *(*pass_names)(void *self);
    /* As bridge_runner_parse. */
    char *(*parse)(void *self, const char *pipeline, char **expanded);
    enum subject_status (*run)(void *self, const char *pipeline, struct subject_steps *steps,
                               LLVMModuleRef *module, const struct pass_observer *observer, char **message);

    /* These may be NULL. */
    unsigned (*batch_size)(const void *self, const char *pipeline);
    void (*prefetch)(void *self, const char *pipeline, const LLVMModuleRef *modules, unsigned count);
    const void *(*code_address)(const void *self);
};

extern const struct subject_kind linked_subject_kind, external_opt_subject_kind, llvm_lib_subject_kind;
