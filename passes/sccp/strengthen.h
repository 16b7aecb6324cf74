/* Writing what ranges prove into the instructions, for later passes. */
#pragma once

#include "passes/sccp/facts.h"

/* Adds the flags that must hold, or erases `inst` for a simpler equal: its operand, or an unsigned operation.
 */
bool strengthen(struct facts *facts, LLVMValueRef inst);
