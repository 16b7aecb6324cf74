/* Moving an instruction to another block without making the debug info lie. */
#pragma once

#include "passes/analysis/cfg.h"

/* The instruction loses its source line, which a debugger would show on paths that never reach that line. */
void inst_hoist_before(LLVMValueRef inst, LLVMValueRef position);
/* Hoists it to where it may run needlessly, and so drops its guarded facts too. */
void inst_speculate_before(LLVMValueRef inst, LLVMValueRef position);
/* Where an instruction that is sunk into `block` goes, or NULL if the block takes none. */
LLVMValueRef block_sinking_point(LLVMBasicBlockRef block);
/* After sinking: debug records that name a value which is not computed yet get poison. Needs dominators. */
void debug_records_drop_unavailable(const struct cfg *cfg, LLVMValueRef function);
/* Gives poison to all records in front of `inst`, for code that will now also run on other paths. */
void debug_records_drop_values(LLVMValueRef inst);
bool function_has_debug_info(LLVMValueRef function);
