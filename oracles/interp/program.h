/* A module lowered to register code. It owns all that it needs, so it outlives any change to the module. */
#pragma once

#include "base/arena.h"

#include <llvm-c/Core.h>

/* Never fails: what the interpreter does not model stops only the runs that reach it. */
const struct program *program_lower(struct arena *arena, LLVMModuleRef module);
/* The same, and runs record the basic blocks that they pass. That makes lowering and running slower. */
const struct program *program_lower_tracking_blocks(struct arena *arena, LLVMModuleRef module);
