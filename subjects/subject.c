/* A pipeline runs either in this process, through the bridge, or in another opt, through
 * subjects/external_opt/subject.h. */
#include "subjects/subject.h"

#include "ir/downgrade.h"
#include "ir/fingerprint.h"
#include "ir/module.h"
#include "ir/target.h"
#include "ir/walk.h"
#include "subjects/bisect_limit.h"
#include "subjects/external_opt/subject.h"
#include "subjects/llvm_options.h"
#include "subjects/pipeline.h"

#include <llvm/Config/llvm-config.h>

/* Analyses cache facts about the target, so each triple has a runner of its own. */
struct target_runner {
    LLVMTargetMachineRef machine;
    struct bridge_runner *runner;
};

struct subject {
    struct subject_spec spec;
    char *pipeline, *expanded;
    char *added, *asked_for;       /* see pipeline_added_passes */
    GHashTable *runners;           /* triple -> struct target_runner */
    struct external_opt *external; /* NULL for the linked LLVM */
    struct subject_steps steps;
    bool is_instrumented; /* one of LLVM's options needs its instrumentation */
};

static void target_runner_free(void *data)
{
    struct target_runner *target = data;
    bridge_runner_free(target->runner);
    if (target->machine)
        LLVMDisposeTargetMachine(target->machine);
    g_free(target);
}

static struct bridge_runner *runner_for(struct subject *subject, const char *triple, GError **error)
{
    const struct target_runner *known = g_hash_table_lookup(subject->runners, triple);
    if (known)
        return known->runner;
    struct target_runner *target = g_new0(struct target_runner, 1);
    target->machine = target_machine_new(triple); /* like opt, we run without one that is unknown */
    if (!target->machine && !subject->spec.verbatim && strstr(subject->spec.passes, "codegenprepare"))
        target->machine = target_machine_new(LLVM_DEFAULT_TARGET_TRIPLE);
    g_autofree char *problem = NULL;
    target->runner =
        bridge_runner_new(target->machine, subject->external ? NULL : subject->spec.plugins, &problem);
    if (!target->runner) {
        fail(error, "%s", problem);
        target_runner_free(target);
        return NULL;
    }
    g_hash_table_insert(subject->runners, g_strdup(triple), target);
    return target->runner;
}

/* Plugins come first, because they may define options. */
static bool configure_llvm(const struct subject_spec *spec, GError **error)
{
    for (const char *const *plugin = spec->plugins; plugin && *plugin; plugin++) {
        g_autofree char *problem = bridge_load_plugin(*plugin);
        if (problem)
            return fail(error, "%s", problem);
    }
    return llvm_options_set(spec->llvm_options, spec->shows_reports, error);
}

static struct bridge_runner *host_runner(struct subject *subject)
{
    return runner_for(subject, LLVM_DEFAULT_TARGET_TRIPLE, NULL);
}

static char *parse_pipeline(void *context, const char *text, char **expanded)
{
    struct subject *subject = context;
    return subject->external ? opt_binary_parse(external_opt_binary(subject->external), text, expanded)
                             : bridge_runner_parse(host_runner(subject), text, expanded);
}

bool subject_set_passes(struct subject *subject, const char *passes, GError **error)
{
    const struct pipeline_parser parser = {parse_pipeline, subject};
    g_autofree char *pipeline =
        subject->spec.verbatim ? g_strdup(passes) : pipeline_normalize(&parser, passes, error);
    char *expanded = NULL;
    g_autofree char *problem = pipeline ? parse_pipeline(subject, pipeline, &expanded) : NULL;
    if (problem)
        fail(error, "%s", problem);
    if (!expanded) {
        g_prefix_error(error, "-passes=%s: ", passes);
        return false;
    }
    g_free(subject->pipeline);
    g_free(subject->expanded);
    subject->pipeline = g_steal_pointer(&pipeline);
    subject->expanded = expanded;
    g_clear_pointer(&subject->added, g_free);
    g_clear_pointer(&subject->asked_for, g_free);
    /* To ask for a default pipeline is to ask for all that it runs. */
    if (!g_regex_match_simple("<O[0-3sz]>", subject->pipeline, G_REGEX_RAW, 0))
        subject->added = pipeline_added_passes(expanded, &subject->asked_for);
    return true;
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
        .shows_reports = spec->shows_reports,
        .timeout_ms = spec->timeout_ms ? spec->timeout_ms : SUBJECT_DEFAULT_TIMEOUT_MS,
    };
    subject->steps.limit = SUBJECT_ALL_STEPS;
    subject->is_instrumented =
        llvm_options_find(spec->llvm_options, LLVM_OPTION_STEERING) ||
        (spec->shows_reports && llvm_options_find(spec->llvm_options, LLVM_OPTION_REPORT));
    subject->runners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, target_runner_free);
    if (spec->opt_path ? !(subject->external = external_opt_open(&subject->spec, error))
                       : !configure_llvm(spec, error))
        return NULL;
    bool ready = runner_for(subject, LLVM_DEFAULT_TARGET_TRIPLE, error) &&
                 subject_set_passes(subject, spec->passes, error);
    return ready ? g_steal_pointer(&subject) : NULL;
}

void subject_close(struct subject *subject)
{
    g_clear_pointer(&subject->external, external_opt_close);
    g_hash_table_unref(subject->runners);
    g_free((char *)subject->spec.passes);
    g_strfreev((char **)subject->spec.plugins);
    g_free((char *)subject->spec.opt_path);
    g_strfreev((char **)subject->spec.llvm_options);
    g_free(subject->pipeline);
    g_free(subject->expanded);
    g_free(subject->added);
    g_free(subject->asked_for);
    g_free(subject->steps.next);
    g_free(subject);
}

const struct subject_spec *subject_spec(const struct subject *subject)
{
    return &subject->spec;
}

bool subject_is_in_process(const struct subject *subject)
{
    return !subject->external;
}

const char *subject_pipeline(const struct subject *subject)
{
    return subject->pipeline;
}

const char *subject_expanded_pipeline(const struct subject *subject)
{
    return subject->expanded;
}

const char *subject_version(const struct subject *subject)
{
    return subject->external ? opt_binary_version(external_opt_binary(subject->external))
                             : LLVM_VERSION_STRING;
}

unsigned subject_major_version(const struct subject *subject)
{
    return (unsigned)g_ascii_strtoull(subject_version(subject), NULL, 10);
}

char *subject_pass_names(struct subject *subject)
{
    return subject->external ? opt_binary_pass_names(external_opt_binary(subject->external))
                             : bridge_runner_pass_names(host_runner(subject));
}

void subject_set_timeout(struct subject *subject, unsigned timeout_ms)
{
    subject->spec.timeout_ms = timeout_ms;
}

void subject_limit_steps(struct subject *subject, int limit)
{
    subject->steps.limit = limit;
}

const struct subject_steps *subject_steps(const struct subject *subject)
{
    return &subject->steps;
}

static char *run_here(const struct subject *subject, struct bridge_runner *runner, LLVMModuleRef module,
                      const struct pass_observer *observer)
{
    if (subject->spec.shows_reports && subject->is_instrumented) /* LLVM's own handler prints remarks */
        LLVMContextSetDiagnosticHandler(LLVMGetModuleContext(module), NULL, NULL);
    return (subject->is_instrumented ? bridge_runner_run_instrumented
                                     : bridge_runner_run)(runner, subject->pipeline, module, observer);
}

static char *run_to_limit(struct subject *subject, struct bridge_runner *runner, LLVMModuleRef *module,
                          const struct pass_observer *observer)
{
    struct bisect_limit gate = {.steps = &subject->steps, .inner = observer, .module = *module};
    struct pass_observer gated = bisect_limit_observer(&gate);
    char *problem = run_here(subject, runner, *module, &gated);
    bisect_limit_finish(&gate, module);
    return problem;
}

static enum subject_status run_remote(struct subject *subject, LLVMModuleRef *module, char **message)
{
    enum subject_status status =
        external_opt_run(subject->external, subject->pipeline, &subject->steps, module, message);
    /* Up to LLVM 21, opt calls a step by its class. */
    g_autofree char *class_name = g_steal_pointer(&subject->steps.next);
    if (class_name)
        subject->steps.next = bridge_runner_pass_name(host_runner(subject), class_name);
    return status;
}

enum subject_status subject_run(struct subject *subject, LLVMModuleRef *module,
                                const struct pass_observer *observer, char **message)
{
    subject->steps.count = 0;
    g_clear_pointer(&subject->steps.next, g_free);
    if (subject->external)
        return run_remote(subject, module, message);
    g_autoptr(GError) error = NULL;
    struct bridge_runner *runner = runner_for(subject, LLVMGetTarget(*module), &error);
    if (!runner)
        *message = g_strdup(error->message);
    else if (subject->steps.limit == SUBJECT_ALL_STEPS)
        *message = run_here(subject, runner, *module, observer);
    else
        *message = run_to_limit(subject, runner, module, observer);
    return *message ? SUBJECT_UNUSABLE : SUBJECT_DONE;
}

bool subject_round_trips(struct subject *subject, LLVMModuleRef *module)
{
    return !subject->external || external_opt_round_trips(subject->external, module);
}

static bool is_older_opt(const struct subject *subject)
{
    return subject->external && subject_major_version(subject) < LLVM_VERSION_MAJOR;
}

bool subject_has_incidental_changes(const struct subject *subject)
{
    return (subject->added || is_older_opt(subject)) && subject->steps.limit == SUBJECT_ALL_STEPS;
}

/* The fingerprint of what that version of LLVM can express of the module, or 0. */
static uint64_t fingerprint_for(LLVMModuleRef module, unsigned major_version)
{
    g_autofree char *text = module_to_text_for(module, major_version, false);
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef copy = module_from_text(context, text);
    return copy ? module_fingerprint(copy) : 0;
}

/* False if those of the added passes that the user has also asked for change the module. */
static bool run_added_passes(struct subject *subject, LLVMModuleRef module)
{
    struct bridge_runner *runner = runner_for(subject, LLVMGetTarget(module), NULL);
    if (!runner)
        return false;
    if (subject->asked_for) {
        uint64_t before = module_fingerprint(module);
        g_free(bridge_runner_run(runner, subject->asked_for, module, NULL));
        if (module_fingerprint(module) != before)
            return false;
    }
    g_free(bridge_runner_run(runner, subject->added, module, NULL));
    return true;
}

bool subject_change_is_incidental(struct subject *subject, LLVMModuleRef input, LLVMModuleRef output)
{
    if ((subject->added && !run_added_passes(subject, input)) ||
        module_instruction_count(input) != module_instruction_count(output))
        return false;
    if (module_fingerprint(input) == module_fingerprint(output))
        return true;
    uint64_t print = is_older_opt(subject) ? fingerprint_for(input, subject_major_version(subject)) : 0;
    return print && print == fingerprint_for(output, subject_major_version(subject));
}

unsigned subject_batch_size(const struct subject *subject)
{
    /* Modules that share a process would share its count of steps. */
    return subject->external && !subject->is_instrumented &&
                   pipeline_has_only_function_passes(subject->pipeline)
               ? EXTERNAL_OPT_BATCH_SIZE
               : 1;
}

void subject_prefetch(struct subject *subject, const LLVMModuleRef *modules, unsigned count)
{
    if (subject_batch_size(subject) > 1)
        external_opt_prefetch(subject->external, subject->pipeline, modules, count);
}
