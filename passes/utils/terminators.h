/* Replacing a terminator by a simpler one. Phis lose one entry for each edge that goes; phis that are left
 * with a single value, and conditions that are left unused, stay for the caller to clean up. */
#pragma once

#include "ir/walk.h"

/* Folds a branch, switch or indirectbr whose outcome is known or makes no difference, drops cases that equal
 * the default, and turns a switch of one case into a branch. Returns whether it changed anything. */
bool fold_terminator(LLVMBasicBlockRef block);
/* The successor that a branch, switch or indirectbr takes for an integer, block address or undef. NULL where
 * that is undefined. */
LLVMBasicBlockRef terminator_target_for(LLVMValueRef terminator, LLVMValueRef constant);
/* Ends `block` with a jump to `target`, one of its successors, or with `unreachable` for NULL. */
void terminator_keep_only(LLVMBasicBlockRef block, LLVMBasicBlockRef target);
typedef bool case_test(LLVMValueRef inst, unsigned successor, const void *context);
/* Removes the cases of a switch that pass `test`. The default inherits their weights. */
bool switch_remove_cases(LLVMValueRef inst, case_test *test, const void *context);
/* Replaces `inst` and all that follows it in its block by `unreachable`. */
void truncate_to_unreachable(LLVMValueRef inst);
