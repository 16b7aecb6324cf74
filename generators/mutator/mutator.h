/*
 * The mutator makes a few changes to any valid module. Like the builder, whose parts it uses, it reads every
 * choice from the tape. An empty tape changes nothing.
 */
#pragma once

#include "generators/recipe.h"

/* The recipe's base, mutated. It is valid even where a change is not: that change is then left out. */
LLVMModuleRef mutate(const struct recipe *recipe, struct tape *tape, LLVMContextRef context);
/* Makes up to `most` of the changes, without verifying them, and returns how many the tape asked for. */
unsigned mutate_in_place(LLVMModuleRef module, const struct recipe *recipe, struct tape *tape, unsigned most);
