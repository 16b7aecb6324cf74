/* Another opt binary: asking what it knows, and running it with a limit on its time. */
#pragma once

#include "subjects/kind.h"

/* `spec` must outlive the result. It is an error if the program does not start or is no opt of LLVM 15 or
 * later. */
struct opt_binary *opt_binary_open(const struct subject_spec *spec, GError **error);
void opt_binary_close(struct opt_binary *opt);

const char *opt_binary_version(const struct opt_binary *opt);
/* What --print-passes prints. The caller frees it. */
char *opt_binary_pass_names(struct opt_binary *opt);
/* As bridge_runner_parse. Each answer is remembered. */
char *opt_binary_parse(struct opt_binary *opt, const char *pipeline, char **expanded);

struct opt_job {
    const char *pipeline;
    GBytes *input;  /* text or bitcode that this version reads */
    int step_limit; /* or SUBJECT_ALL_STEPS */
    unsigned timeout_ms;
    char *const *options; /* NULL, or options for this run; those that this opt lacks are left out */
};

/* Gives the module in `*output` when it is done, and always what opt wrote to standard error in `*messages`.
 */
enum subject_status opt_binary_run(struct opt_binary *opt, const struct opt_job *job, GBytes **output,
                                   char **messages);
