#pragma once

#include <llvm-c/Core.h>

/* Gives each named function that passes could change or drop for lack of outside callers a linkage that keeps
 * it. Returns their names, to be freed with g_strfreev. */
char **module_export_all(LLVMModuleRef module);
