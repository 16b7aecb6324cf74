/*
 * A pattern is a module of a few instructions whose values come from parameters and whose result is returned,
 * such as `or (shl x, 5), (lshr x, 27)`. Its runs are defined and cheap, and one small change of it passes or
 * fails one test of a pass's matcher. A guided campaign keeps the changes that get further.
 */
#pragma once

#include "generators/profile.h"
#include "generators/tape.h"

#include <llvm-c/Core.h>

enum pattern_change {
    PATTERN_AS_IT_IS,
    PATTERN_GROW,  /* other operations and operands, to get further into a matcher */
    PATTERN_SWEEP, /* other constants, widths, flags and uses, to find the edge of a rewrite that fires */
};

/* Two numbers that the pass compared while it looked at the pattern. For a lone constant they are equal. */
struct compared_pair {
    uint64_t left, right;
};

enum { PATTERN_MAX_PAIRS = 40 };

struct pattern_step {
    enum pattern_change change;
    unsigned pair_count;
    struct compared_pair pairs[PATTERN_MAX_PAIRS];
};

/* Changes `module` without verifying it. In a module without code it begins a new pattern. */
void pattern_change(LLVMModuleRef module, const struct pattern_step *step, const struct profile *profile,
                    struct tape *tape);
