#include "tests/unit/fixture.h"

LLVMValueRef fixture_function(LLVMContextRef context, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GError) error = NULL;
    LLVMModuleRef module = module_parse_trusted(context, "fixture", bytes, &error);
    g_assert_no_error(error);
    LLVMValueRef function = LLVMGetNamedFunction(module, "f");
    g_assert_nonnull(function);
    fixture_assert_valid(function);
    return function;
}

LLVMValueRef fixture_value(LLVMValueRef function, const char *name)
{
    FOR_EACH_PARAM(param, function)
        if (g_str_equal(value_name(param), name))
            return param;
    FOR_EACH_BLOCK(block, function) {
        if (g_str_equal(LLVMGetBasicBlockName(block), name))
            return LLVMBasicBlockAsValue(block);
        FOR_EACH_INST(inst, block)
            if (g_str_equal(value_name(inst), name))
                return inst;
    }
    LLVMValueRef global = LLVMGetNamedGlobal(LLVMGetGlobalParent(function), name);
    if (!global)
        g_error("no value is named %s", name);
    return global;
}

LLVMBasicBlockRef fixture_block(LLVMValueRef function, const char *name)
{
    return LLVMValueAsBasicBlock(fixture_value(function, name));
}

LLVMTargetDataRef fixture_layout(LLVMValueRef function)
{
    return LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
}

void fixture_assert_valid(LLVMValueRef function)
{
    g_autofree char *complaint = module_verify(LLVMGetGlobalParent(function));
    g_assert_cmpstr(complaint, ==, NULL);
}
