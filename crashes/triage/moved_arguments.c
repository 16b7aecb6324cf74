#include "crashes/triage/moved_arguments.h"

#include "ir/module.h"
#include "ir/walk.h"

static bool are_alike(LLVMValueRef old, LLVMValueRef new)
{
    return LLVMTypeOf(old) == LLVMTypeOf(new) && (value_has_uses(old) || !value_has_uses(new));
}

/* Adds those of `values` whose parameter is still there. */
static void add_kept_values(GStrvBuilder *words, char *const *values, LLVMValueRef old, LLVMValueRef new)
{
    unsigned kept = 0, count = LLVMCountParams(new), to_drop = LLVMCountParams(old) - count;
    for (unsigned i = 0; kept < count && values[i]; i++) {
        LLVMValueRef parameter = LLVMGetParam(old, i), next = LLVMGetParam(new, kept);
        if (i - kept < to_drop && !value_has_uses(parameter) && !are_alike(parameter, next))
            continue;
        g_strv_builder_add(words, values[i]);
        kept++;
    }
}

char **input_after_dropping_parameters(char *const *input, const char *before, const char *after)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef old_module = module_from_text(context, before),
                  new_module = module_from_text(context, after);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (; *input; input++) {
        g_strv_builder_add(words, *input);
        const char *name = g_str_equal(*input, "--entry") ? input[1] : NULL;
        LLVMValueRef old = name ? LLVMGetNamedFunction(old_module, name) : NULL,
                     new = name ? LLVMGetNamedFunction(new_module, name) : NULL;
        if (!old || !new || LLVMCountParams(new) >= LLVMCountParams(old))
            continue;
        g_strv_builder_add(words, *++input);
        add_kept_values(words, input + 1, old, new);
        while (input[1] && !g_str_has_prefix(input[1], "--"))
            input++;
    }
    return g_strv_builder_end(words);
}
