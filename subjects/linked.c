/* The subject that is the linked LLVM, with any plugins. It runs in this process. */
#include "subjects/bisect_limit.h"
#include "subjects/forcing.h"
#include "subjects/llvm_options.h"
#include "subjects/quirks.h"
#include "subjects/runners.h"

#include <dlfcn.h>
#include <llvm/Config/llvm-config.h>

struct linked {
    const struct subject_spec *spec;
    struct runners *runners;
    bool is_instrumented; /* one of LLVM's options needs its instrumentation */
};

static bool is_named_by(const struct subject_spec *spec G_GNUC_UNUSED)
{
    return true;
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

static void close_linked(void *self)
{
    runners_free(((struct linked *)self)->runners);
    g_free(self);
}

static void *open_linked(const struct subject_spec *spec, GError **error)
{
    if (!configure_llvm(spec, error))
        return NULL;
    struct linked *linked = g_new(struct linked, 1);
    *linked = (struct linked){
        .spec = spec,
        .runners =
            runners_new(spec->plugins, !spec->verbatim && pipeline_quirks(spec->passes) & QUIRK_NEEDS_TARGET),
        .is_instrumented =
            llvm_options_find(spec->llvm_options, LLVM_OPTION_STEERING) ||
            (spec->shows_reports && llvm_options_find(spec->llvm_options, LLVM_OPTION_REPORT))};
    g_autofree char *triple = spec_triple(spec);
    if (runners_get(linked->runners, triple, error))
        return linked;
    close_linked(linked);
    return NULL;
}

static const char *version(const void *self G_GNUC_UNUSED)
{
    return LLVM_VERSION_STRING;
}

static char *program(const void *self G_GNUC_UNUSED)
{
    Dl_info library;
    return dladdr((const void *)LLVMContextCreate, &library) ? g_strdup(library.dli_fname) : NULL;
}

static const void *code_address(const void *self G_GNUC_UNUSED)
{
    return (const void *)LLVMContextCreate;
}

static struct bridge_runner *parser_of(struct linked *linked)
{
    g_autofree char *triple = spec_triple(linked->spec);
    return runners_get(linked->runners, triple, NULL);
}

static char *pass_names(void *self)
{
    return bridge_runner_pass_names(parser_of(self));
}

static char *parse(void *self, const char *pipeline, char **expanded)
{
    return bridge_runner_parse(parser_of(self), pipeline, expanded);
}

static enum subject_status run(void *self, const char *pipeline, struct subject_steps *steps,
                               LLVMModuleRef *module, const struct pass_observer *observer, char **message)
{
    const struct linked *linked = self;
    g_autoptr(GError) error = NULL;
    struct bridge_runner *runner = runners_get(linked->runners, LLVMGetTarget(*module), &error);
    g_auto(GStrv) forced = NULL;
    if (!runner || !forcing_command_line(*module, linked->spec->llvm_options, &forced, &error) ||
        !forcing_begin(forced, &error)) {
        *message = g_strdup(error->message);
        return SUBJECT_UNUSABLE;
    }
    if (linked->spec->shows_reports && linked->is_instrumented) /* LLVM's own handler prints remarks */
        LLVMContextSetDiagnosticHandler(LLVMGetModuleContext(*module), NULL, NULL);
    struct bisect_limit limit = {.steps = steps, .inner = observer, .module = *module};
    struct pass_observer limited = bisect_limit_observer(&limit);
    *message = (linked->is_instrumented ? bridge_runner_run_instrumented : bridge_runner_run)(
        runner, pipeline, *module, steps->limit == SUBJECT_ALL_STEPS ? observer : &limited);
    forcing_end(forced);
    bisect_limit_finish(&limit, module);
    if (*message && !*LLVMGetTarget(*module)) {
        g_autofree char *complaint = *message;
        *message = g_strconcat(complaint, "; the module names no target, so give -mtriple", NULL);
    }
    return *message ? SUBJECT_UNUSABLE : SUBJECT_DONE;
}

const struct subject_kind linked_subject_kind = {.is_in_process = true,
                                                 .is_named_by = is_named_by,
                                                 .open = open_linked,
                                                 .close = close_linked,
                                                 .version = version,
                                                 .program = program,
                                                 .code_address = code_address,
                                                 .pass_names = pass_names,
                                                 .parse = parse,
                                                 .run = run};
