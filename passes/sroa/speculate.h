/* Moving loads through the selects and phis that merge an alloca's address with other pointers. */
#pragma once

#include "ir/walk.h"

/* Removes all such merges, or none if one must stay or the alloca escapes. Returns whether it removed any. */
bool speculate_merges(struct arena *arena, LLVMTargetDataRef layout, LLVMValueRef alloca);
