#include "subjects/bisect_limit.h"

#include "ir/module.h"
#include "ir/walk.h"

static bool gate_before(void *context, const char *pass, LLVMValueRef function)
{
    struct bisect_limit *gate = context;
    int step = gate->steps->count++;
    if (step == gate->steps->limit) {
        gate->steps->next = g_strdup(pass);
        /* Text would hide some kinds of invalid IR, such as an argument of the wrong type. */
        g_autofree char *problem = module_verify(gate->module);
        gate->saved = problem ? NULL : module_print(gate->module, true);
    }
    if (step >= gate->steps->limit)
        return false;
    return !gate->inner || !gate->inner->before || gate->inner->before(gate->inner->context, pass, function);
}

static void gate_after(void *context, const char *pass)
{
    struct bisect_limit *gate = context;
    if (gate->steps->next)
        gate->overran = true;
    else if (gate->inner && gate->inner->after)
        gate->inner->after(gate->inner->context, pass);
}

/* The inliner guts the functions that it has made dead, and they go only at the end of its walk. */
static void restore_saved(LLVMModuleRef *module, const char *saved)
{
    g_autoptr(GHashTable) survivors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_FUNCTION(function, *module)
        g_hash_table_add(survivors, g_strdup(value_name(function)));
    module_replace(module, saved, strlen(saved), NULL);
    FOR_EACH_FUNCTION_SAFE(function, *module)
        if (!value_has_uses(function) && !g_hash_table_contains(survivors, value_name(function)))
            LLVMDeleteFunction(function);
}

struct pass_observer bisect_limit_observer(struct bisect_limit *gate)
{
    return (struct pass_observer){gate_before, gate_after, gate};
}

void bisect_limit_finish(struct bisect_limit *gate, LLVMModuleRef *module)
{
    if (gate->overran && gate->saved)
        restore_saved(module, gate->saved);
    g_free(gate->saved);
}
