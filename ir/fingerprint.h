/*
 * A hash of a module's structure, to tell cheaply whether a pass has changed it. It covers code, flags,
 * attributes, metadata and globals. It does not depend on the context, on addresses, on the order of uses, on
 * names that other modules cannot see, or on debug info.
 */
#pragma once

#include "base/arena.h"

#include <llvm-c/Core.h>
#include <stdint.h>

/* Both leave garbage in `scratch`. */
uint64_t module_fingerprint(struct arena *scratch, LLVMModuleRef module);
uint64_t type_fingerprint(struct arena *scratch, LLVMTypeRef type);
