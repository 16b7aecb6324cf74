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
    NEED_SIMPLE_LOOPS = 1 << 2, /* this form and the next are made by changing the function */
    NEED_LCSSA = 1 << 3,
    NEED_ORDER = 1 << 4, /* reachability and reverse post-order alone */
};

enum pass_keep {
    KEEP_CFG = 1 << 0,        /* the blocks and their edges are as before */
    KEEP_DOMINATORS = 1 << 1, /* the pass ends with a dominator tree, and it is right */
    KEEP_LOOPS = 1 << 2,      /* likewise for loops */
    KEEP_LCSSA = 1 << 3,      /* LCSSA form holds afterwards if it held before or the pass needs it */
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

/* What a pass's own analyses say of a block when the pass ends. Either block may be NULL. */
struct kept_block {
    bool is_reachable;
    LLVMBasicBlockRef dominator, loop_header;
};

/* One run of one of our passes, which includes making the loop forms that it needs. */
struct pass_run {
    const struct pass *pass;
    LLVMModuleRef module;
    LLVMValueRef function; /* NULL for a module pass */
    /* The rest is set when the run ends. */
    bool changed;                   /* what the pass claims */
    bool has_dominators, has_loops; /* with either, `run->describe_block(run->state, block)` may be called */
    const struct function_state *state;
    struct kept_block (*describe_block)(const struct function_state *state, LLVMBasicBlockRef block);
};

struct pass_watcher {
    void (*before)(void *context, const struct pass_run *run);
    void (*after)(void *context, const struct pass_run *run);
    void *context;
};

/* Shows every later run in this process to `watcher`, which stays the caller's. NULL stops that. */
void pass_watch(const struct pass_watcher *watcher);
/* Whoever runs a pass calls these around it. */
void pass_run_begin(const struct pass_run *run);
void pass_run_end(const struct pass_run *run);

LLVM_C_EXTERN_C_END
