/* Replacing one call or invoke by a copy of its callee's body. */
#pragma once

#include "ir/walk.h"

struct inlined {
    /* The copy's entry, and the block where the caller goes on. Each may now fit at the end of its
     * predecessor. */
    LLVMBasicBlockRef entry, tail;
    value_vec revealed_calls; /* went through a parameter, and now name a function */
};

/* Erases `call`, for which can_inline() must hold. Blocks may be left unreachable. */
struct inlined inline_call(struct arena *arena, LLVMValueRef call);
