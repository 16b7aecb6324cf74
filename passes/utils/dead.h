/*
 * Deleting instructions whose results no one needs. Deleting one may free its operands, wherever they are,
 * so a caller must hold no other handle to an instruction that could die with it.
 */
#pragma once

#include "passes/utils/worklist.h"

/* Whether the instruction could go if it had no uses. */
bool inst_is_removable(LLVMValueRef inst);
bool inst_is_trivially_dead(LLVMValueRef inst);
/* Debug records do not keep a value alive: they lose it when it is deleted. */
bool value_is_used_only_by_debug_info(LLVMValueRef value);

/* Deletes `value` if it is a trivially dead instruction, and so on with its operands. Returns the count. */
unsigned delete_if_dead(struct arena *arena, LLVMValueRef value);
/* Does so for the whole function, and deletes the chains and cycles of phis that feed only each other. */
unsigned delete_dead_code(struct arena *arena, LLVMValueRef function);
/* Erases an unused instruction, and adds to `list` those that may have died with it. */
void erase_and_revisit_operands(struct worklist *list, LLVMValueRef inst);
