#include "passes/mergefunc/address.h"

#include "passes/support/faults.h"

DEFINE_FAULT(mergefunc_replaces_address, "pf-mergefunc",
             "Give twins one address although it may be compared");

enum { MAX_CONSTANT_DEPTH = 4 };

/* Whether it is only used by code and ordinary variables: no alias names it, and no list such as llvm.used.
 */
static bool has_only_plain_users(LLVMValueRef value, unsigned depth)
{
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user) ||
            (LLVMIsAGlobalVariable(user) && !g_str_has_prefix(value_name(user), "llvm.")))
            continue;
        if (LLVMIsAGlobalValue(user) || depth == MAX_CONSTANT_DEPTH || !has_only_plain_users(user, depth + 1))
            return false;
    }
    return true;
}

bool address_can_be_replaced(LLVMValueRef function)
{
    return (LLVMGetUnnamedAddress(function) == LLVMGlobalUnnamedAddr || FAULT(mergefunc_replaces_address)) &&
           global_has_local_linkage(function) && has_only_plain_users(function, 0);
}
