/*
 * pf-clone-indirect gives each function whose address is taken an internal clone for its direct calls. All
 * callers of the clone are then known, which is what passes such as pf-ipsccp need. The original keeps the
 * address.
 */
#include "passes/support/framework.h"
#include "passes/utils/calls.h"
#include "passes/utils/clone.h"
#include "passes/utils/users.h"

DEFINE_FAULT(clone_indirect_trusts_weak, "pf-clone-indirect", "Clone a function that the linker may replace");
DEFINE_FAULT(clone_indirect_redirects_arguments, "pf-clone-indirect",
             "Take a function that is passed to a call for its callee");
DEFINE_FAULT(clone_indirect_copies_block_address, "pf-clone-indirect",
             "Clone a function that jumps to the address of its own block");

static bool needs_clone(struct arena *arena, LLVMValueRef function)
{
    return !LLVMIsDeclaration(function) && function_call_sites(arena, function).other_uses &&
           (!function_may_be_replaced(function) || FAULT(clone_indirect_trusts_weak)) &&
           (function_can_be_cloned(function) || FAULT(clone_indirect_copies_block_address));
}

static void redirect_calls(LLVMValueRef function, LLVMValueRef clone)
{
    FOR_EACH_USE_SAFE(use, function) {
        LLVMValueRef user = LLVMGetUser(use);
        if (use_is_callee(use) ? call_direct_callee(user) != NULL
                               : FAULT(clone_indirect_redirects_arguments) && inst_is_call(user)) {
            use_set(use, clone);
            STAT("pf-clone-indirect", "calls redirected");
        }
    }
}

static bool run(LLVMModuleRef module)
{
    g_auto(scoped_arena) arena = {0};
    value_vec originals = {0};
    FOR_EACH_FUNCTION(function, module)
        if (needs_clone(&arena, function))
            VEC_PUSH(&arena, &originals, function);
    VEC_FOR_EACH(function, &originals) {
        g_auto(scoped_arena) scratch = {0};
        struct cloner cloner = cloner_new(&scratch);
        redirect_calls(*function, clone_function(&cloner, *function, ".direct"));
        STAT("pf-clone-indirect", "functions cloned");
    }
    return originals.count > 0;
}

static const char *is_called_or_taken(LLVMValueRef function)
{
    g_auto(scoped_arena) arena = {0};
    if (needs_clone(&arena, function) && function_call_sites(&arena, function).calls.count)
        return "a function whose address is taken is still called directly";
    return NULL;
}

const struct pass pass_clone_indirect = {
    .name = "pf-clone-indirect",
    .summary = "Give each function whose address is taken a clone for its direct calls",
    .run_on_module = run,
    .postcondition = is_called_or_taken,
};
