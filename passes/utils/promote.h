/* Turns allocas that are only loaded and stored, whole, into SSA values. */
#pragma once

#include "passes/analysis/dominators.h"

/* Whether its only uses are lifetime markers, and simple loads and stores of the allocated type. */
bool alloca_is_promotable(LLVMValueRef alloca);
/* Erases promotable allocas of the entry block, with all their uses. Needs dominators. The time for each
 * depends on its uses and on the blocks that might need a phi, not on the size of the function. */
void promote_allocas(const struct cfg *cfg, value_vec allocas);
