#include "subjects/runners.h"

#include "ir/target.h"

#include <llvm/Config/llvm-config.h>

struct triple_runner {
    LLVMTargetMachineRef machine;
    struct bridge_runner *runner;
};

struct runners {
    const char *const *plugins;
    bool lends_host;
    GHashTable *by_triple;
};

static void triple_runner_free(void *data)
{
    struct triple_runner *target = data;
    bridge_runner_free(target->runner);
    if (target->machine)
        LLVMDisposeTargetMachine(target->machine);
    g_free(target);
}

struct runners *runners_new(const char *const *plugins, bool lends_host)
{
    struct runners runners = {plugins, lends_host,
                              g_hash_table_new_full(g_str_hash, g_str_equal, g_free, triple_runner_free)};
    return g_memdup2(&runners, sizeof runners);
}

void runners_free(struct runners *runners)
{
    g_hash_table_unref(runners->by_triple);
    g_free(runners);
}

struct bridge_runner *runners_get(struct runners *runners, const char *triple, GError **error)
{
    const struct triple_runner *known = g_hash_table_lookup(runners->by_triple, triple);
    if (known)
        return known->runner;
    struct triple_runner *target = g_new0(struct triple_runner, 1);
    target->machine = target_machine_new(triple);
    if (!target->machine && runners->lends_host)
        target->machine = target_machine_new(LLVM_DEFAULT_TARGET_TRIPLE);
    g_autofree char *problem = NULL;
    target->runner = bridge_runner_new(target->machine, runners->plugins, &problem);
    if (!target->runner) {
        fail(error, "%s", problem);
        triple_runner_free(target);
        return NULL;
    }
    g_hash_table_insert(runners->by_triple, g_strdup(triple), target);
    return target->runner;
}
