/* What the parts of pf-licm share: one loop, and what is known of the memory that it touches. */
#pragma once

#include "passes/analysis/alias.h"
#include "passes/support/framework.h"

struct licm {
    struct function_state *state;
    const struct cfg *cfg;
    struct alias_analysis alias;
    const struct loop *loop;
    bool has_writers_listed;
    value_vec writers; /* the instructions of the loop, and of those in it, that may write */
};

/* Whether `inst` is movable and, if it reads memory, reads the same anywhere in the loop. */
bool licm_can_leave_loop(struct licm *licm, LLVMValueRef inst);

bool licm_hoist(struct licm *licm);
bool licm_sink(struct licm *licm);
