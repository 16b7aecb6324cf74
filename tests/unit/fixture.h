/* Modules written as text inside a unit test. Anything amiss fails the test. */
#pragma once

#include "ir/module.h"
#include "ir/walk.h"

/* The function @f of the module in `text`, which lives as long as `context`. */
LLVMValueRef fixture_function(LLVMContextRef context, const char *text);
/* The argument, block, instruction or global variable of this name. */
LLVMValueRef fixture_value(LLVMValueRef function, const char *name);
LLVMBasicBlockRef fixture_block(LLVMValueRef function, const char *name);
LLVMTargetDataRef fixture_layout(LLVMValueRef function);
void fixture_assert_valid(LLVMValueRef function);
