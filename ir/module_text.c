#include "ir/module_text.h"

#include "ir/attributes.h"
#include "ir/module.h"

char *text_tidy(char *printed)
{
    const char *start = printed;
    if (g_str_has_prefix(start, "; ModuleID = "))
        start += strcspn(start, "\n");
    start += strspn(start, "\n");
    return memmove(printed, start, strlen(start) + 1);
}

char *text_of_module(LLVMModuleRef module, bool keep_use_order)
{
    attrs_drop_from_intrinsics(module);
    return text_tidy(module_print(module, keep_use_order));
}

unsigned text_instruction_count(const char *text)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, text);
    return module ? (unsigned)module_instruction_count(module) : 0;
}

char *text_of_input(LLVMModuleRef module)
{
    /* A module that names no source takes the name under which it was read. */
    if (g_str_equal(LLVMGetSourceFileName(module, &(size_t){0}),
                    LLVMGetModuleIdentifier(module, &(size_t){0})))
        LLVMSetSourceFileName(module, "", 0);
    return text_of_module(module, true);
}

char *text_parse(const char *name, GBytes *bytes, GError **error)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_parse(context, name, bytes, error);
    return module ? text_of_input(module) : NULL;
}

char *text_load(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = module_read_bytes(path, error);
    return bytes ? text_parse(path, bytes, error) : NULL;
}

char *text_triple(const char *text)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, text);
    return g_strdup(module ? LLVMGetTarget(module) : "");
}
