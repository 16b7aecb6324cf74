/* Writing what ranges prove into the instructions, for later passes. */
#pragma once

#include "passes/sccp/facts.h"

/* Adds the flags that must hold, or replaces a signed operation on non-negative values and erases `inst`. */
bool strengthen(struct facts *facts, LLVMValueRef inst);
