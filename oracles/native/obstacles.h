/* What keeps the machine code of a module from being compared, beyond what the interpreter does not model. */
#pragma once

#include "ir/walk.h"
#include "oracles/native/architecture.h"
#include "oracles/refine/compared_code.h"

/* Each reason is a short phrase, or NULL. docs/backends.md lists them. */
struct obstacles {
    const char *to_running;
    const char *to_blaming;  /* the code is run and may agree, but a difference proves nothing */
    bool makes_nan_payloads; /* libgcc's fp128 routines for AArch64 do, and the code generator cannot help it
                              */
    struct compared_code functions; /* that do something which no run of machine code shows */
};

/* `version` is the code generator's major version. The caller clears `functions`. */
struct obstacles find_obstacles(struct arena *arena, LLVMModuleRef module, unsigned version);
/* NULL, or why code for this processor cannot be run. The triple must have an architecture. */
const char *processor_obstacle(const char *triple, const char *cpu, const char *features);
/* NULL, or a type of the module that its target does not have. That the code generator stops there is no
 * fault. */
const char *find_foreign_type(LLVMModuleRef module);
/* Whether the function's processor has them. */
bool has_scalable_vectors(LLVMValueRef function);
