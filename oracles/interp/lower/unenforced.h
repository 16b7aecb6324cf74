/*
 * Annotations that the interpreter does not enforce. If one is false the source is undefined without our
 * seeing it, so a fault counts only if it is still there once they are stripped.
 */
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

/* The name of one such annotation, or NULL. */
const char *inst_unenforced_annotation(LLVMValueRef inst);
const char *call_unenforced_annotation(LLVMValueRef call);
const char *function_unenforced_annotation(LLVMValueRef function);

/* Removes every annotation that those could name. Returns whether there was one. */
bool strip_unenforced_annotations(LLVMModuleRef module);
/* The string attribute of this name if it says "true", or NULL. */
LLVMAttributeRef enabled_string_attribute(LLVMValueRef function, const char *key);
