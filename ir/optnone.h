/* Passes skip functions with the `optnone` attribute, which `clang -O0` puts on every function. */
#pragma once

#include <llvm-c/Core.h>
#include <stddef.h>

/* Only definitions count. */
size_t count_optnone_functions(LLVMModuleRef module);
/* Whole sentences on what that means and how to avoid it, with no newline. */
extern const char optnone_advice[];
