/*
 * Many modules as one, for a pipeline of function passes, which cannot tell the difference. All modules are
 * in one context.
 */
#pragma once

#include "ir/bridge.h"

struct batch;

/* Whether `module` has only plain functions and variables, and the same target as `first`. */
bool batch_accepts(LLVMModuleRef first, LLVMModuleRef module);

/* Moves all of `modules` into a new module and disposes of them. `*batch` remembers what came from where. */
LLVMModuleRef batch_join(const LLVMModuleRef *modules, unsigned count, struct batch **batch);

/*
 * Takes the transformed `joined`, in any context, apart again, and gives the text of each module in `texts`:
 * NULL where the passes have made it refer to another. The caller frees each text.
 */
void batch_split(const struct batch *batch, LLVMModuleRef joined, char **texts);
void batch_free(struct batch *batch);
