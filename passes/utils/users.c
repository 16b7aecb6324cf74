/* A use list has one entry for each operand, so `add %x, %x` is on it twice and `call @f(ptr @f)` is too. */
#include "passes/utils/users.h"

#include "base/map.h"

value_vec value_distinct_users(struct arena *arena, LLVMValueRef value)
{
    value_vec users = {0};
    struct map seen = {.arena = arena};
    bool may_repeat = !value_has_one_use(value);
    FOR_EACH_USE(use, value)
        if (!may_repeat || map_add(&seen, LLVMGetUser(use)))
            VEC_PUSH(arena, &users, LLVMGetUser(use));
    return users;
}

bool use_is_callee(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    return inst_is_call(user) && LLVMGetOperandUse(user, operand_count(user) - 1) == use;
}

struct call_sites function_call_sites(struct arena *arena, LLVMValueRef function)
{
    struct call_sites sites = {0};
    const_remove_dead_users(function);
    FOR_EACH_USE(use, function) {
        if (use_is_callee(use) && call_direct_callee(LLVMGetUser(use)))
            VEC_PUSH(arena, &sites.calls, LLVMGetUser(use));
        else
            sites.other_uses++;
    }
    return sites;
}
