/* Chooses the options of subjects/forcing.h for one case. */
#pragma once

#include "generators/tape.h"

#include <llvm-c/Types.h>

/* `rows` is from forcing_rows_for. Half of the modules get no options, and those of a base stay then. */
void choose_forced_options(LLVMModuleRef module, uint64_t rows, struct tape *tape);
