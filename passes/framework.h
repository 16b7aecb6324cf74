/* What every pass includes: its descriptor, the state of the function it works on, counters and planted
 * faults. */
#pragma once

#include "base/map.h"
#include "ir/attributes.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "passes/faults.h"
#include "passes/stats.h"

struct function_state {
    LLVMValueRef function;
    LLVMTargetDataRef layout;
    struct arena *arena; /* freed when the pass returns */
};

bool framework_run_on_function(const struct pass *pass, LLVMValueRef function);
