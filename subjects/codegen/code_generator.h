/*
 * The part of a subject that turns a module into an object file: the linked LLVM's code generator, or another
 * llc. It runs after the subject's passes, whatever kind those are.
 */
#pragma once

#include "subjects/kind.h"

struct compilation {
    LLVMCodeGenFileType type;
    struct subject_steps *steps; /* NULL to run all; else counting goes on from its `count` */
    /* What came of it */
    GBytes *output; /* after SUBJECT_DONE */
    char *message;  /* after any other status */
    bool fell_back; /* GlobalISel has warned that it left a function to SelectionDAG */
};

void compilation_clear(struct compilation *compilation);
typedef struct compilation scoped_compilation;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_compilation, compilation_clear)

/* As struct subject_kind. */
struct code_generator_kind {
    bool is_in_process;
    void *(*open)(const struct subject_spec *spec, GError **error);
    void (*close)(void *self);
    const char *(*version)(const void *self);
    /* It may change the module. */
    enum subject_status (*compile)(void *self, LLVMModuleRef module, struct compilation *compilation);
};

extern const struct code_generator_kind linked_code_generator, external_code_generator,
    llvm_lib_code_generator;

/* Counts one optional pass, and returns whether it is within the limit. */
bool compilation_takes_step(struct compilation *compilation, const char *pass);
/* Takes note of a line that the code generator has printed. */
void compilation_note_warning(struct compilation *compilation, const char *text);
/* Likewise of a warning or an error that it has given to a handler. */
void compilation_note_diagnostic(struct compilation *compilation, LLVMDiagnosticSeverity severity,
                                 const char *text);
/* Counts the steps in all that it has printed, and returns the rest, which the caller frees. */
char *compilation_read_log(struct compilation *compilation, const char *messages);
/* Copies the name of the innermost pass that a "Stack dump" mentions, or nothing. It allocates nothing. */
void pass_in_stack_dump(const char *dump, bool is_innermost_first, char *pass, size_t size_bytes);
