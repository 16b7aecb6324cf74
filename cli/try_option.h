/* The search skips what does not fit of its first input, so it would pass over a mistake in `check --try`. */
#pragma once

#include "base/error.h"
#include "ir/bridge.h"

/* Whether `words` make at least one call, and all of them fit `module`. */
bool try_option_fits(LLVMModuleRef module, const char *const *words, GError **error);
