/* Finding the functions of a module that do the same thing. */
#pragma once

#include "ir/walk.h"

typedef VEC(value_vec) twin_sets;

/* Each set has two functions or more. The sets, and the functions in each, are in the order of the module. */
twin_sets find_twins(struct arena *arena, LLVMModuleRef module);
