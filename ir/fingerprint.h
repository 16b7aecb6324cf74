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
/* Like function_fingerprint, but it knows other globals by name, and leaves out the function's own linkage.
 */
uint64_t function_fingerprint_with_names(struct arena *scratch, LLVMValueRef function);
/*
 * One for each block of a definition, in order; the caller frees them. A block keeps its fingerprint when it
 * moves, or when other blocks change, since it knows those only by name, and their values only by opcode.
 */
uint64_t *block_fingerprints(LLVMValueRef function);
/* It knows globals by name. */
uint64_t constant_fingerprint(struct arena *scratch, LLVMValueRef constant);
