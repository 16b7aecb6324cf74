#include "ir/subject.h"

#include "ir/pipeline.h"

#include <llvm/Config/llvm-config.h>

/* Analyses cache facts about the target, so each triple has a runner of its own. */
struct target_runner {
    LLVMTargetMachineRef machine;
    struct bridge_runner *runner;
};

struct subject {
    struct subject_spec spec;
    char *pipeline;
    GHashTable *runners; /* triple -> struct target_runner */
};

static void target_runner_free(void *data)
{
    struct target_runner *target = data;
    bridge_runner_free(target->runner);
    if (target->machine)
        LLVMDisposeTargetMachine(target->machine);
    g_free(target);
}

/* NULL for an unknown target: like opt, we then run without one. */
static LLVMTargetMachineRef machine_for(const char *triple)
{
    LLVMTargetRef target;
    if (LLVMGetTargetFromTriple(triple, &target, NULL))
        return NULL;
    return LLVMCreateTargetMachine(target, triple, "", "", LLVMCodeGenLevelNone, LLVMRelocDefault,
                                   LLVMCodeModelDefault);
}

static struct bridge_runner *runner_for(struct subject *subject, const char *triple, GError **error)
{
    const struct target_runner *known = g_hash_table_lookup(subject->runners, triple);
    if (known)
        return known->runner;
    struct target_runner *target = g_new0(struct target_runner, 1);
    target->machine = machine_for(triple);
    if (!target->machine && !subject->spec.verbatim && strstr(subject->spec.passes, "codegenprepare"))
        target->machine = machine_for(LLVM_DEFAULT_TARGET_TRIPLE);
    g_autofree char *problem = NULL;
    target->runner = bridge_runner_new(target->machine, subject->spec.plugins, &problem);
    if (!target->runner) {
        fail(error, "%s", problem);
        target_runner_free(target);
        return NULL;
    }
    g_hash_table_insert(subject->runners, g_strdup(triple), target);
    return target->runner;
}

/* Plugins come first, because they may define options. LLVM's options are global, and can be set only once.
 */
static bool configure_llvm(const struct subject_spec *spec, GError **error)
{
    static bool options_are_set;
    for (const char *const *plugin = spec->plugins; plugin && *plugin; plugin++) {
        g_autofree char *problem = bridge_load_plugin(*plugin);
        if (problem)
            return fail(error, "%s", problem);
    }
    if (options_are_set || !spec->llvm_options || !*spec->llvm_options)
        return true;
    options_are_set = true;
    g_autofree char *problem =
        bridge_set_llvm_options((int)g_strv_length((char **)spec->llvm_options), spec->llvm_options);
    return !problem || fail(error, "%s", g_strchomp(problem));
}

static bool settle_pipeline(struct subject *subject, GError **error)
{
    struct bridge_runner *runner = runner_for(subject, LLVM_DEFAULT_TARGET_TRIPLE, error);
    if (!runner)
        return false;
    const char *typed = subject->spec.passes;
    subject->pipeline = subject->spec.verbatim ? g_strdup(typed) : pipeline_normalize(runner, typed, error);
    g_autofree char *expanded = NULL;
    g_autofree char *problem =
        subject->pipeline ? bridge_runner_parse(runner, subject->pipeline, &expanded) : NULL;
    if (problem)
        fail(error, "%s", problem);
    if (!expanded)
        g_prefix_error(error, "-passes=%s: ", typed);
    return expanded != NULL;
}

struct subject *subject_open(const struct subject_spec *spec, GError **error)
{
    g_autoptr(scoped_subject) subject = g_new0(struct subject, 1);
    subject->spec = (struct subject_spec){
        .passes = g_strdup(spec->passes),
        .plugins = (const char *const *)g_strdupv((char **)spec->plugins),
        .opt_path = g_strdup(spec->opt_path),
        .llvm_options = (const char *const *)g_strdupv((char **)spec->llvm_options),
        .verbatim = spec->verbatim,
    };
    subject->runners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, target_runner_free);
    return configure_llvm(spec, error) && settle_pipeline(subject, error) ? g_steal_pointer(&subject) : NULL;
}

void subject_close(struct subject *subject)
{
    g_hash_table_unref(subject->runners);
    g_free((char *)subject->spec.passes);
    g_strfreev((char **)subject->spec.plugins);
    g_free((char *)subject->spec.opt_path);
    g_strfreev((char **)subject->spec.llvm_options);
    g_free(subject->pipeline);
    g_free(subject);
}

const struct subject_spec *subject_spec(const struct subject *subject)
{
    return &subject->spec;
}

const char *subject_pipeline(const struct subject *subject)
{
    return subject->pipeline;
}

const char *subject_version(const struct subject *subject G_GNUC_UNUSED)
{
    return LLVM_VERSION_STRING;
}

unsigned subject_major_version(const struct subject *subject)
{
    return (unsigned)g_ascii_strtoull(subject_version(subject), NULL, 10);
}

char *subject_pass_names(struct subject *subject)
{
    return bridge_runner_pass_names(runner_for(subject, LLVM_DEFAULT_TARGET_TRIPLE, NULL));
}

enum subject_status subject_run(struct subject *subject, LLVMModuleRef *module,
                                const struct pass_observer *observer, char **message)
{
    g_autoptr(GError) error = NULL;
    struct bridge_runner *runner = runner_for(subject, LLVMGetTarget(*module), &error);
    *message =
        runner ? bridge_runner_run(runner, subject->pipeline, *module, observer) : g_strdup(error->message);
    return *message ? SUBJECT_UNUSABLE : SUBJECT_DONE;
}

void subject_prefetch(struct subject *subject G_GNUC_UNUSED, const LLVMModuleRef *modules G_GNUC_UNUSED,
                      unsigned count G_GNUC_UNUSED)
{
}

unsigned subject_batch_size(const struct subject *subject G_GNUC_UNUSED)
{
    return 1;
}
