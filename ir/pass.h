/* The descriptor of one of our own passes, and the registry through which pipelines find it. */
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* The function that a pass works on, with its analyses. passes/ defines it. */
struct function_state;

enum pass_need {
    NEED_DOMINATORS = 1 << 0,
    NEED_LOOPS = 1 << 1,
    NEED_SIMPLE_LOOPS = 1 << 2,
    NEED_LCSSA = 1 << 3,
};

enum pass_keep {
    KEEP_CFG = 1 << 0,
    KEEP_DOMINATORS = 1 << 1,
    KEEP_LOOPS = 1 << 2,
    KEEP_LCSSA = 1 << 3,
};

struct pass {
    const char *name;
    const char *summary;
    const char *upstream; /* the counterpart's pipeline, or NULL */
    /* Exactly one of these is set. It returns whether it changed anything. */
    bool (*run_on_function)(struct function_state *state);
    bool (*run_on_module)(LLVMModuleRef module);
    unsigned needs; /* enum pass_need */
    unsigned keeps; /* enum pass_keep */
    /* NULL, or a check that returns NULL when it holds after the pass and else a static description. */
    const char *(*postcondition)(LLVMValueRef function);
};

struct pass_registry {
    const struct pass *const *passes; /* ends with NULL */
    /* Provides what the pass needs, and runs it. */
    bool (*run_on_function)(const struct pass *pass, LLVMValueRef function);
};

void pass_registry_set(const struct pass_registry *registry);
const struct pass *const *pass_list(void);
const struct pass *pass_find(const char *name, size_t length);
bool pass_run_on_function(const struct pass *pass, LLVMValueRef function);
bool pass_run_on_module(const struct pass *pass, LLVMModuleRef module);

LLVM_C_EXTERN_C_END
