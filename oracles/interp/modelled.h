/* What the interpreter models, for generators that want to write nothing else. */
#pragma once

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stdint.h>

bool intrinsic_is_modelled(unsigned id);

/* An intrinsic of x86, NEON or SVE. */
struct modelled_intrinsic {
    unsigned id;
    const char *name;
    const char *features; /* of the processor, as for -mattr; empty for those that every processor has */
    uint32_t immediates;  /* bit N is set if its constant argument may be N; 0 stands for any byte */
};
enum { TARGET_OVERLOADS = 14 };

/* NULL past the last. Those of one target are neighbours. */
const struct modelled_intrinsic *modelled_target_intrinsic(unsigned index);
/* The function type of an overload below TARGET_OVERLOADS, or NULL if there is no such instruction. */
LLVMTypeRef target_intrinsic_type(LLVMContextRef context, unsigned id, unsigned overload);

/* The name of a function of math.h, and its `type` as in struct libc_function. NULL past the last. */
const char *interpreter_math_function(unsigned index, const char **type);
