#pragma once
#include "generators/recipe.h"
#include "ir/module.h"
static inline LLVMModuleRef mutate(const struct recipe *recipe, struct tape *tape, LLVMContextRef context)
{
    (void)tape;
    return module_parse_trusted(context, "seed", recipe->base, NULL);
}
