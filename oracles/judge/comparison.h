/* The search for a counterexample, at each value of vscale that is worth trying. */
#pragma once

#include "oracles/refine/refine.h"

struct compared_side {
    const struct program *program; /* from refine_lower */
    LLVMModuleRef module; /* as it was then. That of the source is needed only if it depends on vscale */
};

struct comparison {
    struct compared_side source, target;
    const struct function_pair
        *pairs; /* NULL, or the functions to compare, where both sides are one module */
    uint32_t pair_count;
    uint32_t excluded_vscales; /* the set of those that the subject may assume not to occur */
};

bool program_depends_on_vscale(const struct program *program);
void comparison_run(const struct comparison *comparison, struct refiner *refiner,
                    const struct refine_options *options, struct refinement *result);
