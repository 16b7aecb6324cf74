/* LLVM's code generator, set up as llc sets it up. The conventions are those of ir/bridge.h. */
#pragma once

#include "ir/bridge.h"

LLVM_C_EXTERN_C_BEGIN

/* Makes llc's own options, such as -target-abi, known to bridge_set_llvm_options. It must precede the rest.
 */
void bridge_register_llc_options(void);
/* Follows those options, but makes position-independent code by default. NULL for an unknown triple. */
LLVMTargetMachineRef bridge_code_generator_new(const char *triple, const char *cpu, const char *features,
                                               LLVMCodeGenOptLevel level);
/*
 * Compiles `module`, which it changes. `before` may be NULL. It is asked about each pass that
 * -opt-bisect-limit counts. Errors and warnings go to the context's diagnostic handler. NULL if the target
 * cannot write such a file.
 */
LLVMMemoryBufferRef bridge_compile(LLVMTargetMachineRef machine, LLVMModuleRef module,
                                   LLVMCodeGenFileType type, bool (*before)(void *context, const char *pass),
                                   void *context);
/* The name that -stop-after takes for the pass with this description, or else the description. */
char *bridge_legacy_pass_argument(const char *description);
/* Such as "add". */
const char *inst_opcode_name(LLVMValueRef inst);
/* What LLVM would print as its "Stack dump", cut to fit. It allocates nothing. */
void bridge_describe_activity(char *text, size_t size_bytes);

LLVM_C_EXTERN_C_END
