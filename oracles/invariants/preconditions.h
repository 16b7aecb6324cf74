/* A few passes accept only some functions. What they make of another is no fault of theirs. */
#pragma once

#include <llvm-c/Types.h>

/* NULL, or why a pass of the pipeline may not be given this module. The caller frees it. */
char *preconditions_find_breach(const char *pipeline, LLVMModuleRef module);
