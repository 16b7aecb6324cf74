/*
 * Incidental instructions: those of a reduced case that the fault does not depend on. They are left out of
 * its signature.
 */
#pragma once

#include "ir/walk.h"

#include <glib.h>

/*
 * The instructions of `input` that the pass left alone or moved into a new function. If the case uses undef,
 * also all that do not use it; else, if it has flags, all that no flagged instruction feeds or uses. NULL if
 * no instruction seems to have changed. The caller frees the set.
 */
GHashTable *find_incidental_instructions(LLVMModuleRef input, LLVMModuleRef output);

/* Whether `value` is undef, or a structure or an array with undef in it. */
bool constant_holds_undef(LLVMValueRef value);
/* Whether `value` is a global variable with such an initializer. */
bool variable_starts_undef(LLVMValueRef value);
