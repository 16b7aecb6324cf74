/* A change of types, such as "i8 becomes i13" or "4 lanes become 3", and what it makes of constants. */
#pragma once

#include "base/map.h"
#include "generators/mutator/numbers.h"

enum { MAX_SUBSTITUTED = 8 };

struct substitution {
    struct builder *b;
    struct {
        LLVMTypeRef old, new;
    } scalars[MAX_SUBSTITUTED];
    unsigned count;
    unsigned old_lanes, new_lanes; /* equal where lanes stay; 0 for scalars */
    /* Whether limits, masks, shift amounts and last lanes follow the type, or else keep their value. */
    bool rederives;
};

/* Does nothing if `old` has a substitute already. */
void substitute_scalar(struct substitution *s, LLVMTypeRef old, LLVMTypeRef new);
/* Numbers are replaced inside arrays and structs too. */
LLVMTypeRef substituted_type(const struct substitution *s, LLVMTypeRef type);
/* The constant as one of `type`. A count is a number of bits, such as a shift amount. */
LLVMValueRef substituted_constant(const struct substitution *s, LLVMValueRef constant, LLVMTypeRef type,
                                  bool is_count);
/* The mask that does for `sources` and `lanes` lanes what that of `shuffle` does for its own. */
LLVMValueRef substituted_mask(const struct substitution *s, LLVMValueRef shuffle, unsigned sources,
                              unsigned lanes);
/* The function that takes the new types, for a call of an intrinsic or the library. NULL if there is none. */
LLVMValueRef substituted_callee(const struct substitution *s, LLVMValueRef callee);
