/* For blame: skips the steps past a limit. A required pass runs all the same, so the module is saved there.
 */
#pragma once

#include "ir/bridge.h"
#include "ir/subject.h"

struct step_gate {
    struct subject_steps *steps;
    const struct pass_observer *inner; /* may be NULL */
    LLVMModuleRef module;
    /* The rest is private. */
    char *saved;
    bool overran;
};

struct pass_observer step_gate_observer(struct step_gate *gate);
/* After the run: makes `*module` what it was at the limit. */
void step_gate_finish(struct step_gate *gate, LLVMModuleRef *module);
