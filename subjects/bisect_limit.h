/* For blame: skips the steps past a limit. A required pass runs all the same, so the module is saved there.
 */
#pragma once

#include "subjects/kind.h"
#include "subjects/runners.h"

struct bisect_limit {
    struct subject_steps *steps;
    const struct pass_observer *inner; /* may be NULL */
    LLVMModuleRef module;
    /* The rest is private. */
    char *saved;
    bool overran;
};

struct pass_observer bisect_limit_observer(struct bisect_limit *limit);
/* After the run: makes `*module` what it was at the limit. */
void bisect_limit_finish(struct bisect_limit *limit, LLVMModuleRef *module);

/* The pass in a line that -opt-bisect-limit prints, or NULL for any other line. The caller frees it. */
char *bisect_log_pass(const char *line);
/* Fills in `steps` from such lines. The linked LLVM's `runners` know the name of a pass by its class. */
void bisect_log_count(const char *log, struct runners *runners, struct subject_steps *steps);
