/* A thunk keeps a function's name and address, and only passes the call on. */
#pragma once

#include "ir/walk.h"

/* Whether a thunk could pass on all that `function` receives, and would be smaller. False for a thunk. */
bool function_may_become_thunk(LLVMValueRef function);
/* Replaces the body of `function` by a call of `target`, whose type may differ in the names of structs. */
void write_thunk(struct arena *arena, LLVMValueRef function, LLVMValueRef target);
