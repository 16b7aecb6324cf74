/* Translates IR between the linked LLVM and other versions. */
#pragma once

#include "ir/bridge.h"

#include <glib.h>

/*
 * The module as text for that major version of LLVM. It allows no behaviour that `module` does not, so
 * whatever is right for it is right for `module`. What cannot be said in that way stays, and opt rejects it.
 * The caller frees the text.
 */
char *module_to_text_for(LLVMModuleRef module, unsigned major_version, bool keep_use_order);
/* That text, or bitcode for a version that is newer than the table. */
GBytes *module_serialize_for(LLVMModuleRef module, unsigned major_version);

/* Likewise for the text of a valid module. */
char *text_for_version(const char *text, unsigned major_version);
