/* What the subjects share whose LLVM is not the linked one. */
#pragma once

#include "base/error.h"
#include "subjects/kind.h"

/* What follows "LLVM version " in `text`, which the caller frees. It is an error if that is before 15. */
char *version_in_text(const char *text, GError **error);
/* Our LLVM reads the bitcode of every older version, but may abort on that of a newer one. */
bool version_writes_text(const char *version);
/* Replaces `*module` by what that version has verified and written, or else gives a `*message` to free. */
enum subject_status version_read_output(const char *version, GBytes *output, LLVMModuleRef *module,
                                        char **message);
/* A message whose first line names what that version objects to in our module. The caller frees it. */
char *version_rejection(const char *version, const char *complaint);
