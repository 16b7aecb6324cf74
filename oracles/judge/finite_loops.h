/* Telling a loop that is merely long from one that never ends. */
#pragma once

#include <llvm-c/Types.h>

/*
 * A copy of the module in which LLVM has replaced the loops that it knows to end by their results. It is
 * evidence only against a report, so a bug in those passes cannot cause one. The caller disposes of it.
 */
LLVMModuleRef copy_without_finite_loops(LLVMModuleRef module);
