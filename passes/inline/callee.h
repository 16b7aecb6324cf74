/* Which calls can be replaced by the body of their callee. Whether they should be is for inline.c. */
#pragma once

#include "ir/walk.h"

/* What one walk over a function finds out. */
struct summary {
    LLVMValueRef function;
    size_t size;                /* in instructions */
    bool can_be_inlined;        /* at some call */
    bool needs_plain_call;      /* it calls an intrinsic that may unwind, and those cannot be invoked */
    LLVMTypeRef exception_type; /* what its landing pads yield, or NULL; a function has only one such type */
};

struct summary summarise(LLVMValueRef function);
/* `call` is in `caller`, and calls `callee` directly. */
bool can_inline(struct arena *arena, LLVMValueRef call, const struct summary *caller,
                const struct summary *callee);
