#include "oracles/judge/function_pairs.h"

#include "ir/walk.h"

enum { PREFIX_LENGTH = sizeof "src" - 1 };

static LLVMValueRef find_definition(LLVMModuleRef module, const char *name)
{
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    return function && !LLVMIsDeclaration(function) ? function : NULL;
}

static bool is_used_by_others(LLVMValueRef function)
{
    FOR_EACH_USE(use, function)
        if (!LLVMIsAInstruction(LLVMGetUser(use)) || inst_function(LLVMGetUser(use)) != function)
            return true;
    return false;
}

/* An internal @src_helper need only match @tgt_helper on what its callers pass, so it runs through them. */
static bool is_helper(LLVMValueRef function)
{
    return value_name(function)[PREFIX_LENGTH] && global_has_local_linkage(function) &&
           is_used_by_others(function);
}

function_pair_vec function_pairs_find(struct arena *arena, LLVMModuleRef module,
                                      struct compared_code *unpaired, GError **error)
{
    function_pair_vec pairs = {0};
    FOR_EACH_FUNCTION(function, module) {
        const char *name = value_name(function);
        bool is_source = g_str_has_prefix(name, "src");
        if ((!is_source && !g_str_has_prefix(name, "tgt")) || LLVMIsDeclaration(function) ||
            is_helper(function))
            continue;
        const char *other = arena_printf(arena, "%s%s", is_source ? "tgt" : "src", name + PREFIX_LENGTH);
        LLVMValueRef partner = find_definition(module, other);
        if (!partner && !is_used_by_others(function))
            compared_code_leave_out(
                unpaired, name, is_source ? "a @src function has no @tgt" : "a @tgt function has no @src");
        if (!partner || !is_source || is_helper(partner))
            continue;
        if (LLVMGlobalGetValueType(function) != LLVMGlobalGetValueType(partner)) {
            fail(error, "@%s and @%s have different types", name, other);
            return pairs;
        }
        VEC_PUSH(arena, &pairs, (struct function_pair){name, other});
    }
    if (!pairs.count)
        fail(error, "it does not define both @src and @tgt; to run passes on it, give -passes");
    return pairs;
}
