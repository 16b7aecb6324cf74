/* Finding the functions of a module that do the same thing. */
#pragma once

#include "ir/walk.h"

typedef VEC(value_vec) equivalence_classes;

/* Each set has two functions or more. The sets, and the functions in each, are in the order of the module. */
equivalence_classes find_equivalent_functions(struct arena *arena, LLVMModuleRef module);
