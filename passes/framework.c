#include "passes/framework.h"

bool framework_run_on_function(const struct pass *pass, LLVMValueRef function)
{
    g_auto(scoped_arena) arena = {0};
    struct function_state state = {
        .function = function,
        .layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function)),
        .arena = &arena,
    };
    return pass->run_on_function(&state);
}
