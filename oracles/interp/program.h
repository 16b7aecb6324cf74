/* A module lowered to register code. It owns all that it needs, so it outlives any change to the module. */
#pragma once

#include "base/arena.h"

#include <llvm-c/Core.h>
#include <stdbool.h>

struct lower_options {
    uint32_t vscale;       /* with 0, the least that the module allows */
    unsigned llvm_version; /* whose rules hold where the LangRef has changed; 0 for the linked LLVM */
    bool tracks_blocks;    /* runs record the basic blocks that they pass, which is slower */
};

/* Never fails: what the interpreter does not model stops only the runs that reach it. */
const struct program *program_lower_with(struct arena *arena, LLVMModuleRef module,
                                         struct lower_options options);
const struct program *program_lower(struct arena *arena, LLVMModuleRef module);
