/*
 * The mutator makes a few changes to any valid module. Like the builder, whose parts it uses, it reads every
 * choice from the tape. An empty tape changes nothing.
 */
#pragma once

#include "generators/profile.h"
#include "generators/tape.h"

#include <llvm-c/Core.h>

/* As in struct recipe. */
struct mutation_input {
    const struct profile *profile;
    GBytes *base, *donor;
};

/* The base, mutated. It is valid even where a change is not: that change is then left out. */
LLVMModuleRef mutate(const struct mutation_input *input, struct tape *tape, LLVMContextRef context);
/* Makes up to `most` of the changes, without verifying them, and returns how many the tape asked for. */
unsigned mutate_in_place(LLVMModuleRef module, const struct mutation_input *input, struct tape *tape,
                         unsigned most);
