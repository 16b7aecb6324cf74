/* Changes to a module that keep its meaning, and that a correct pass must therefore cope with. */
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stdint.h>

/* Reorders every use list: at random, or backwards where `seed` is 0. */
void perturb_use_order(LLVMModuleRef module, uint64_t seed);
/* Strips the debug info of a module that has some, and else adds some. False if the result is not valid. */
bool perturb_debug_info(LLVMModuleRef module);
