/* The instructions of a reduced case that only set the scene for its fault: others would do as well. */
#pragma once

#include "ir/walk.h"

#include <glib.h>

/*
 * The set of those in `input` that the pass has left alone or moved into a new function, in a case that needs
 * undef all that do not use it, and in one that needs flags all that are out of their reach. NULL if the pass
 * seems to have touched nothing, since then it has changed something that this does not see. The caller frees
 * it.
 */
GHashTable *untouched_find(LLVMModuleRef input, LLVMModuleRef output);

/* Whether `value` is undef, or a structure or an array with undef in it. */
bool constant_holds_undef(LLVMValueRef value);
/* Whether `value` is a global variable with such an initializer. */
bool variable_starts_undef(LLVMValueRef value);
