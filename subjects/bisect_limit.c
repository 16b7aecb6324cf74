#include "subjects/bisect_limit.h"

#include "ir/module.h"
#include "ir/walk.h"

#include <llvm/Config/llvm-config.h>

static bool before_step(void *context, const char *pass, LLVMValueRef function)
{
    struct bisect_limit *limit = context;
    int step = limit->steps->count++;
    if (step == limit->steps->limit) {
        limit->steps->next = g_strdup(pass);
        /* Text would hide some kinds of invalid IR, such as an argument of the wrong type. */
        g_autofree char *problem = module_verify(limit->module);
        limit->saved = problem ? NULL : module_print(limit->module, true);
    }
    if (step >= limit->steps->limit)
        return false;
    return !limit->inner || !limit->inner->before ||
           limit->inner->before(limit->inner->context, pass, function);
}

static void after_step(void *context, const char *pass)
{
    struct bisect_limit *limit = context;
    if (limit->steps->next)
        limit->overran = true;
    else if (limit->inner && limit->inner->after)
        limit->inner->after(limit->inner->context, pass);
}

/* The inliner empties the functions that it has made dead, and deletes them only at the end of its walk. */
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

struct pass_observer bisect_limit_observer(struct bisect_limit *limit)
{
    return (struct pass_observer){.before = before_step, .after = after_step, .context = limit};
}

void bisect_limit_finish(struct bisect_limit *limit, LLVMModuleRef *module)
{
    if (limit->overran && limit->saved)
        restore_saved(module, limit->saved);
    g_free(limit->saved);
}

/* "BISECT: running pass (3) NAME on ...", or "NOT running". */
char *bisect_log_pass(const char *line)
{
    const char *name = g_str_has_prefix(line, "BISECT: ") ? strstr(line, ") ") : NULL;
    const char *end = name ? strstr(name, " on ") : NULL;
    return end ? g_strndup(name + 2, (size_t)(end - name - 2)) : NULL;
}

void bisect_log_count(const char *log, struct runners *runners, struct subject_steps *steps)
{
    g_auto(GStrv) lines = g_strsplit(log, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_autofree char *pass = bisect_log_pass(*line);
        /* Up to LLVM 21, the log calls a step by its class. */
        if (pass && steps->count++ == steps->limit)
            steps->next =
                bridge_runner_pass_name(runners_get(runners, LLVM_DEFAULT_TARGET_TRIPLE, NULL), pass);
    }
}
