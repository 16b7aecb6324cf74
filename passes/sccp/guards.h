/* What the branches and assumptions that dominate a use say of its value: under `br (x < 10)`, x is below 10.
 */
#pragma once

#include "base/map.h"
#include "passes/sccp/lattice.h"

/*
 * Adds to `bounds`, for each use in `function` that has one, a `struct lattice_value *` that bounds the value
 * there.
 */
void guards_find(struct map *bounds, LLVMValueRef function);
