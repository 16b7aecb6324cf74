/* Applying what the solver found. Whichever pass asks for it, the counters are those of pf-sccp. */
#pragma once

#include "passes/sccp/facts.h"

/*
 * Replaces constants, marks what cannot overflow, and removes infeasible edges and dead blocks. Afterwards
 * the facts about this function's instructions and blocks are stale. Returns whether it changed anything.
 */
bool rewrite_function(struct facts *facts, LLVMValueRef function);

/* Solves and rewrites one function on its own. */
bool sccp_function(struct arena *arena, LLVMValueRef function);

/* NULL if all that is left of the blocks that the entry does not reach is their addresses. */
const char *sccp_postcondition(LLVMValueRef function);
