/* Another libLLVM in this process. Its contexts, modules and machines are for its own functions only. */
#pragma once

#include "subjects/kind.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>

/* These have had the same types since LLVM 15. */
// clang-format off
#define FOR_EACH_LIBRARY_FUNCTION(X) \
    X(ContextCreate) X(ContextDispose) X(ContextSetDiagnosticHandler) X(GetDiagInfoSeverity) \
    X(GetDiagInfoDescription) X(DisposeMessage) X(InstallFatalErrorHandler) X(ParseCommandLineOptions) \
    X(CreateMemoryBufferWithMemoryRangeCopy) X(GetBufferStart) X(GetBufferSize) X(DisposeMemoryBuffer) \
    X(ModuleCreateWithNameInContext) X(ParseIRInContext) X(VerifyModule) X(PrintModuleToString) \
    X(WriteBitcodeToMemoryBuffer) X(GetTargetFromTriple) X(CreateTargetMachine) X(DisposeTargetMachine) \
    X(TargetMachineEmitToMemoryBuffer) X(CreatePassBuilderOptions) X(DisposePassBuilderOptions) X(RunPasses) \
    X(GetErrorMessage) X(DisposeErrorMessage)
// clang-format on

struct library {
#define DECLARE_FUNCTION(name) __typeof__(LLVM##name) *(name);
    FOR_EACH_LIBRARY_FUNCTION(DECLARE_FUNCTION)
#undef DECLARE_FUNCTION
    const char *path, *version;
    unsigned major_version;
    /* The rest is private. */
    void *handle;
    int steps_counted; /* by its bisection, in earlier runs */
    char **options;    /* the command line that is in force, or NULL */
    GHashTable *taken; /* option -> NULL unless it takes that one */
};

/*
 * Loads `spec->library_path`, once for each process and for good. It is an error if that is no libLLVM of
 * version 15 or later, or if it does not know the spec's target or its options.
 */
struct library *library_open(const struct subject_spec *spec, GError **error);
/* Makes these two lists, of which either may be NULL, all the options that are set. It skips unknown ones. */
void library_set_options(struct library *library, const char *const *given, const char *const *more);
/* What `opt --print-passes` would print. The caller frees it. */
char *library_pass_names(const struct library *library);

/* NULL for a target that it lacks. */
LLVMTargetMachineRef library_machine_new(const struct library *library, const char *triple, const char *cpu,
                                         const char *features, LLVMCodeGenOptLevel level, LLVMRelocMode mode);
/* As context_new. */
LLVMContextRef library_context_new(const struct library *library);
/* A verified copy of our `module` in the library's `context`, or NULL and a `*message` to free. */
LLVMModuleRef library_import(const struct library *library, LLVMContextRef context, LLVMModuleRef module,
                             char **message);
/* These dispose of what the library has returned, and give a copy that the caller frees. */
char *library_take_message(const struct library *library, char *message);
GBytes *library_take_buffer(const struct library *library, LLVMMemoryBufferRef buffer);

/* Between these two, only `limit` steps run. The second gives LLVM's log, which the caller frees. */
void library_limit_steps(const struct library *library, int limit);
char *library_end_limit(struct library *library);
