/* Modules as the text that findings store. Each returned string is the caller's. */
#pragma once

#include "base/error.h"
#include "ir/bridge.h"

/* Takes what LLVM has printed, and returns it without the module's name and the blank lines at its start. */
char *text_tidy(char *printed);
/* Leaves the intrinsics of `module` without the attributes that reading restores. */
char *text_of_module(LLVMModuleRef module, bool keep_use_order);
/* For an original case: keeps the order of uses, and adds no source_filename that the module did not have. */
char *text_of_input(LLVMModuleRef module);
/* Empty if it names none. */
char *text_triple(const char *text);
unsigned text_instruction_count(const char *text);
/* The text of a module from anywhere, with the order of its uses, once it is seen to be valid. */
char *text_parse(const char *name, GBytes *bytes, GError **error);
char *text_load(const char *path, GError **error);
