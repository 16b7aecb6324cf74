/*
 * A hash of a module's structure, to tell cheaply whether a pass has changed it. It covers code, flags,
 * attributes, metadata and globals. It does not depend on the context, on addresses, on the order of uses, on
 * names that other modules cannot see, or on debug info.
 */
#pragma once

#include "base/arena.h"

#include <llvm-c/Core.h>
#include <stdint.h>

uint64_t module_fingerprint(LLVMModuleRef module);
/* These two leave garbage in `scratch`. The first tells other functions and globals apart, but knows nothing
 * else of them. */
uint64_t function_fingerprint(struct arena *scratch, LLVMValueRef function);
uint64_t type_fingerprint(struct arena *scratch, LLVMTypeRef type);
