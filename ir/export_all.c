#include "ir/export_all.h"

#include "ir/walk.h"

/* A function that has the name of the C library's stays internal, or passes would take it for that. */
static bool export_function(LLVMValueRef function)
{
    LLVMLinkage linkage = LLVMGetLinkage(function);
    if (LLVMIsDeclaration(function) || !*value_name(function) ||
        (!global_has_local_linkage(function) && linkage != LLVMLinkOnceODRLinkage))
        return false;
    LLVMSetLinkage(function, linkage == LLVMLinkOnceODRLinkage ? LLVMWeakODRLinkage : LLVMExternalLinkage);
    if (linkage == LLVMLinkOnceODRLinkage || !function_is_library(function))
        return true;
    LLVMSetLinkage(function, linkage);
    return false;
}

char **module_export_all(LLVMModuleRef module)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    FOR_EACH_FUNCTION(function, module)
        if (export_function(function))
            g_strv_builder_add(names, value_name(function));
    return g_strv_builder_end(names);
}
