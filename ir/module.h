/* Reading, verifying and writing modules. A module belongs to the caller; so does each returned string
 * (g_free). */
#pragma once

#include "base/error.h"
#include "ir/bridge.h"

enum { MODULE_MAX_BYTES = 256 << 20, MODULE_MAX_NESTING = 1000 };
/* The code of the error for text of a newer LLVM that has no translation. */
enum { MODULE_UNTRANSLATABLE = 1 };

/* Registers all targets. Call it once, before anything else that touches LLVM. */
void llvm_start(void);
/* A context whose diagnostics never end the process. Contexts only grow, so use a fresh one for each case. */
LLVMContextRef context_new(void);

/* `g_auto(scoped_context)` disposes of a context, and with it of all its modules. */
typedef LLVMContextRef scoped_context;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(scoped_context, LLVMContextDispose, NULL)

/* The contents of `path`, or of standard input for "-". */
GBytes *module_read_bytes(const char *path, GError **error);
/* Parses and verifies text or bitcode from anywhere: no input makes it crash. Messages begin with `name`. */
LLVMModuleRef module_parse(LLVMContextRef context, const char *name, GBytes *bytes, GError **error);
/* Parses and verifies again what module_parse has accepted. `triple` is as bridge_parse_module's `target`. */
LLVMModuleRef module_parse_for(LLVMContextRef context, const char *name, GBytes *bytes, const char *triple,
                               GError **error);
/* Parses, without verifying or guarding, what module_parse has accepted before or what LLVM has written. */
LLVMModuleRef module_parse_trusted(LLVMContextRef context, const char *name, GBytes *bytes, GError **error);
/* Puts what module_parse_trusted makes of `data` in the place of `*module`, which on failure stays. */
bool module_replace(LLVMModuleRef *module, const char *data, size_t size_bytes, GError **error);
/* module_parse_trusted for a string. */
LLVMModuleRef module_from_text(LLVMContextRef context, const char *text);
LLVMModuleRef module_load(LLVMContextRef context, const char *path, GError **error);

/* NULL for a valid module, else the verifier's complaint. */
char *module_verify(LLVMModuleRef module);
char *module_to_text(LLVMModuleRef module);
/* With `keep_use_order`, parsing the text also restores the order of the use lists. */
char *module_print(LLVMModuleRef module, bool keep_use_order);
/* Puts its text, with the order of its use lists, in the place of `*bytes`. */
void module_print_into(LLVMModuleRef module, GBytes **bytes);
GBytes *module_to_bitcode(LLVMModuleRef module);
/* One instruction or other value, without indentation. */
char *value_to_text(LLVMValueRef value);

/* The change added phis and empty blocks and no operation, as where a loop pass forms LCSSA and then gives
 * up. */
static inline bool change_is_preparatory(struct module_size before, struct module_size after)
{
    return after.instructions > before.instructions && after.operations == before.operations;
}
