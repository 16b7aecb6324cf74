#include "ir/pass.h"

#include <string.h>

static const struct pass_registry *current;
static const struct pass_watcher *watching;

void pass_registry_set(const struct pass_registry *registry)
{
    current = registry;
}

const struct pass *const *pass_list(void)
{
    return current->passes;
}

const struct pass *pass_find(const char *name, size_t length)
{
    for (const struct pass *const *pass = pass_list(); *pass; pass++)
        if (strlen((*pass)->name) == length && memcmp((*pass)->name, name, length) == 0)
            return *pass;
    return NULL;
}

bool pass_run_on_function(const struct pass *pass, LLVMValueRef function)
{
    return current->run_on_function(pass, function);
}

bool pass_run_on_module(const struct pass *pass, LLVMModuleRef module)
{
    struct pass_run run = {.pass = pass, .module = module};
    pass_run_begin(&run);
    run.changed = pass->run_on_module(module);
    pass_run_end(&run);
    return run.changed;
}

void pass_watch(const struct pass_watcher *watcher)
{
    watching = watcher;
}

void pass_run_begin(const struct pass_run *run)
{
    if (watching)
        watching->before(watching->context, run);
}

void pass_run_end(const struct pass_run *run)
{
    if (watching)
        watching->after(watching->context, run);
}
