/* What the interpreter models, for generators that want to write nothing else. */
#pragma once

#include <stdbool.h>

bool intrinsic_is_modelled(unsigned id);
/* The name of a function of math.h, and its `type` as in struct libc_function. NULL past the last. */
const char *interpreter_math_function(unsigned index, const char **type);
