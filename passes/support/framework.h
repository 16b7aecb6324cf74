/*
 * What every pass includes: its descriptor, the state of the function that it works on, the analyses,
 * counters and planted faults. A function pass receives a state that has what its descriptor `needs`. A
 * module pass opens one on any function with a body.
 */
#pragma once

#include "base/map.h"
#include "ir/attributes.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "passes/analysis/dominators.h"
#include "passes/analysis/loops.h"
#include "passes/support/faults.h"
#include "passes/support/stats.h"

struct function_state {
    LLVMValueRef function;
    LLVMTargetDataRef layout;
    struct arena *arena; /* freed when the pass returns */
    struct cfg *cfg;     /* NULL until an analysis is needed */
};

/* A state with no analysis yet, which lives in `arena`. */
struct function_state *state_open(struct arena *arena, LLVMValueRef function);
/* Computes what is missing of `needs` (enum pass_need). Returns whether a loop form changed the function. */
bool state_provide(struct function_state *state, unsigned needs);
/* Drops the analyses. Call it after changing edges by any means but those of utils/split.h. */
void state_forget(struct function_state *state);

bool framework_run_on_function(const struct pass *pass, LLVMValueRef function);
