/*
 * pf-print-call-sites writes to standard error where each function is called, and apart from that where else
 * it is used. The lines of a function are sorted, so that they do not depend on the order of its use list.
 */
#include "passes/support/framework.h"
#include "passes/utils/users.h"

#include <stdlib.h>

static const char *printable_name(struct arena *arena, LLVMValueRef global)
{
    g_autofree char *name = g_strescape(value_name(global), NULL);
    return arena_printf(arena, "@%s", *name ? name : "(unnamed)");
}

static const char *role_in_instruction(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    if (!use_is_callee(use))
        return inst_is_call(user) ? "other use: passed to a call" : "other use: as a value";
    if (!call_direct_callee(user))
        return "other use: called with another type";
    return inst_opcode(user) == LLVMInvoke ? "call site: invoked" : "call site: called";
}

static const char *describe_use(struct arena *arena, LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAInstruction(user))
        return arena_printf(arena, "%s in %s", role_in_instruction(use),
                            printable_name(arena, inst_function(user)));
    if (LLVMIsAGlobalValue(user))
        return arena_printf(arena, "other use: by %s", printable_name(arena, user));
    return "other use: in a constant";
}

static int alphabetically(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void print_function(struct arena *arena, GString *text, LLVMValueRef function)
{
    struct call_sites sites = function_call_sites(arena, function);
    g_string_append_printf(text, "%s: call sites %u, other uses %u\n", printable_name(arena, function),
                           sites.calls.count, sites.other_uses);
    STAT_ADD("pf-print-call-sites", "call sites", sites.calls.count);
    STAT_ADD("pf-print-call-sites", "other uses", sites.other_uses);
    VEC(const char *) lines = {0};
    FOR_EACH_USE(use, function)
        VEC_PUSH(arena, &lines, describe_use(arena, use));
    if (lines.count)
        qsort(lines.items, lines.count, sizeof *lines.items, alphabetically);
    VEC_FOR_EACH(line, &lines)
        g_string_append_printf(text, "  %s\n", *line);
}

static bool run(LLVMModuleRef module)
{
    g_auto(scoped_arena) arena = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH_FUNCTION(function, module)
        print_function(&arena, text, function);
    fputs(text->str, stderr);
    return false;
}

const struct pass pass_print_call_sites = {
    .name = "pf-print-call-sites",
    .summary = "Print the call sites of each function, apart from its other uses",
    .run_on_module = run,
    .keeps = KEEP_CFG,
};
