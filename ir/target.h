/*
 * The target that -mtriple, -mcpu and -mattr name. As in opt, it is written into a module when that is read:
 * as its triple and data layout, and as attributes of its functions. From then on the module alone decides,
 * so both sides of a comparison have one layout, and a reduced module keeps only what its fault needs.
 */
#pragma once

#include "base/error.h"

#include <llvm-c/TargetMachine.h>

/* Any part may be NULL. */
struct target {
    const char *triple, *cpu;
    const char *const *features; /* each as for -mattr, such as "+sve2,-lse"; ends with NULL */
    gboolean is_compiled;        /* code is generated for it, so a module without a triple gets the host's */
};

/* Both are 0 for a processor without scalable vectors. */
struct vscale_range {
    unsigned min, max;
};

/* NULL for an unknown triple. */
LLVMTargetMachineRef target_machine_new(const char *triple);
LLVMTargetMachineRef target_machine_for(const char *triple, const char *cpu, const char *features);
/* Likewise. Valid until the next call. */
LLVMTargetDataRef target_layout(const char *triple);

bool target_is_named(const struct target *target);
/* The value of "target-features", which may be empty. The caller frees it. */
char *target_features(const struct target *target);
/* The value of "target-cpu", or NULL. "native" stands for the host's processor. */
const char *target_cpu(const struct target *target);
/*
 * It is an error if LLVM does not know the triple, the processor or a feature, or refuses them together.
 * Without a triple this takes the host's. `vscale` may be NULL, and gets the range that clang would give.
 */
bool target_check(const struct target *target, struct vscale_range *vscale, GError **error);

/* A function keeps a processor of its own, and the features come after its own. Either may be empty. */
void function_add_processor(LLVMValueRef function, const char *cpu, const char *features);
void function_forget_processor(LLVMValueRef function);

/*
 * module_parse for a target, which target_check has accepted if it has a triple.
 * If any part of that is named, `*bytes` is replaced by the text of the result.
 * A module for another architecture loses its data layout and its processors. One without a triple gets the
 * host's if only a processor or features are named.
 */
LLVMModuleRef target_parse(const struct target *target, LLVMContextRef context, const char *name,
                           GBytes **bytes, GError **error);
LLVMModuleRef target_load(const struct target *target, LLVMContextRef context, const char *path,
                          GError **error);
