/* A small instruction simplifier. It finds a constant or an existing value that refines an instruction, and
 * never creates an instruction or changes an edge. */
#pragma once

#include "passes/utils/worklist.h"

/* The value that can replace `inst`, or NULL. It is never `inst` itself. */
LLVMValueRef simplify_inst(LLVMValueRef inst);
/* One value that refines both, where one is as good as the other, undef or poison; else NULL. */
LLVMValueRef common_refinement(LLVMValueRef a, LLVMValueRef b);
/* Empties `list`: deletes what is dead and replaces what simplifies, and goes on with the operands and users
 * of those. Any instruction without side effects may be erased. Returns how many were. */
unsigned simplify_worklist(struct worklist *list);
/* Replaces and erases `inst`, and simplifies its users in that way. */
void replace_and_simplify(struct arena *arena, LLVMValueRef inst, LLVMValueRef replacement);
