/*
 * The subject that is the passes of another libLLVM. It runs in this process, on a copy of the module.
 * The C API has no hook for each pass, so an observer sees the pipeline as one pass with no name.
 */
#include "base/crash_context.h"
#include "ir/module.h"
#include "subjects/bisect_limit.h"
#include "subjects/forcing.h"
#include "subjects/llvm_lib/library.h"
#include "subjects/other_version.h"
#include "subjects/quirks.h"

#include <llvm/Config/llvm-config.h>

#define NO_SUCH_PASS "passfuzz-end"

struct library_passes {
    const struct subject_spec *spec;
    struct library *library;
    LLVMPassBuilderOptionsRef options;
    GHashTable *machines;    /* by triple; NULL for an unknown target */
    struct runners *runners; /* of the linked LLVM */
};

static bool is_named_by(const struct subject_spec *spec)
{
    return spec->library_path != NULL;
}

static void *open_passes(const struct subject_spec *spec, GError **error)
{
    if (spec->plugins) {
        fail(error, "LLVM's C API loads no plugin, so -load-pass-plugin needs --opt and not --llvm-lib");
        return NULL;
    }
    struct library *library = library_open(spec, error);
    if (!library)
        return NULL;
    struct library_passes passes = {
        spec, library, library->CreatePassBuilderOptions(),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)library->DisposeTargetMachine),
        runners_new(NULL, false)};
    return g_memdup2(&passes, sizeof passes);
}

static void close_passes(void *self)
{
    struct library_passes *passes = self;
    passes->library->DisposePassBuilderOptions(passes->options);
    g_hash_table_unref(passes->machines);
    runners_free(passes->runners);
    g_free(passes);
}

static const struct library *library_of(const void *self)
{
    return ((const struct library_passes *)self)->library;
}

static const char *version(const void *self)
{
    return library_of(self)->version;
}

static char *program(const void *self)
{
    return g_strdup(library_of(self)->path);
}

static const void *code_address(const void *self)
{
    return (const void *)library_of(self)->ContextCreate;
}

static char *pass_names(void *self)
{
    return library_pass_names(library_of(self));
}

static LLVMTargetMachineRef machine_for(struct library_passes *passes, const char *triple)
{
    if (!g_hash_table_contains(passes->machines, triple))
        g_hash_table_insert(
            passes->machines, g_strdup(triple),
            library_machine_new(passes->library, triple, "", "", LLVMCodeGenLevelNone, LLVMRelocDefault));
    return g_hash_table_lookup(passes->machines, triple);
}

/* NULL, or why the pipeline does not parse. */
static char *run_passes(const struct library_passes *passes, const char *pipeline, LLVMModuleRef module,
                        LLVMTargetMachineRef machine)
{
    const struct library *library = passes->library;
    LLVMErrorRef failure = library->RunPasses(module, pipeline, machine, passes->options);
    if (!failure)
        return NULL;
    char *message = library->GetErrorMessage(failure), *copy = g_strdup(message);
    library->DisposeErrorMessage(message);
    return copy;
}

/*
 * The C API cannot parse a pipeline without running it, nor print one. So an unknown pass is put at the end.
 * If LLVM complains of that one, the rest is right, and "unknown loop pass" tells the level of the list.
 */
static char *parse(void *self, const char *pipeline, char **expanded)
{
    static const char *const adaptors[][3] = {{"unknown cgscc", "cgscc(", ")"},
                                              {"unknown function", "function(", ")"},
                                              {"unknown loop", "function(loop(", "))"},
                                              {"", "", ""}};
    struct library_passes *passes = self;
    const struct library *library = passes->library;
    g_autofree char *triple = spec_triple(passes->spec),
                    *probe = g_strconcat(pipeline, "," NO_SUCH_PASS, NULL);
    library_set_options(passes->library, passes->spec->llvm_options, NULL);
    LLVMContextRef context = library_context_new(library);
    g_autofree char *problem = run_passes(passes, probe, library->ModuleCreateWithNameInContext("", context),
                                          machine_for(passes, triple));
    library->ContextDispose(context);
    if (!g_str_has_suffix(problem, " pass '" NO_SUCH_PASS "'")) {
        GString *complaint = g_string_new(problem);
        g_string_replace(complaint, "," NO_SUCH_PASS, "", 0);
        return g_string_free(complaint, false);
    }
    /* The linked LLVM's default pipeline gives blame the options to try. It checks whatever it tries. */
    *expanded = NULL;
    if (g_regex_match_simple("<O[0-3sz]>", pipeline, G_REGEX_RAW, 0))
        g_free(bridge_runner_parse(runners_get(passes->runners, triple, NULL), pipeline, expanded));
    for (size_t i = 0; !*expanded; i++)
        if (g_str_has_prefix(problem, adaptors[i][0]))
            *expanded = g_strconcat(adaptors[i][1], pipeline, adaptors[i][2], NULL);
    return NULL;
}

/* Transforms the library's own `module`. */
static enum subject_status transform(struct library_passes *passes, const char *pipeline,
                                     struct subject_steps *steps, LLVMModuleRef module, const char *triple,
                                     const struct pass_observer *observer, char **message)
{
    struct library *library = passes->library;
    LLVMTargetMachineRef machine = machine_for(passes, triple);
    if (!machine && !passes->spec->verbatim && pipeline_quirks(pipeline) & QUIRK_NEEDS_TARGET)
        machine = machine_for(passes, LLVM_DEFAULT_TARGET_TRIPLE);
    if (steps->limit != SUBJECT_ALL_STEPS)
        library_limit_steps(library, steps->limit);
    if (observer && observer->before)
        observer->before(observer->context, "", NULL);
    *message = run_passes(passes, pipeline, module, machine);
    if (observer && observer->after)
        observer->after(observer->context, "");
    if (steps->limit != SUBJECT_ALL_STEPS) {
        g_autofree char *log = library_end_limit(library);
        bisect_log_count(log, passes->runners, steps);
    }
    if (*message)
        return SUBJECT_UNUSABLE;
    char *complaint = NULL;
    if (library->VerifyModule(module, LLVMReturnStatusAction, &complaint))
        *message = g_strchomp(g_strdup(complaint));
    library->DisposeMessage(complaint);
    return *message ? SUBJECT_INVALID : SUBJECT_DONE;
}

static GBytes *export(const struct library *library, LLVMModuleRef module)
{
    if (!version_writes_text(library->version))
        return library_take_buffer(library, library->WriteBitcodeToMemoryBuffer(module));
    char *text = library_take_message(library, library->PrintModuleToString(module));
    return g_bytes_new_take(text, strlen(text));
}

static enum subject_status run(void *self, const char *pipeline, struct subject_steps *steps,
                               LLVMModuleRef *module, const struct pass_observer *observer, char **message)
{
    struct library_passes *passes = self;
    struct library *library = passes->library;
    /* A death while the module is on its way is no fault of a pass. */
    crash_context_leave_subject();
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) forced = NULL;
    if (!forcing_command_line(*module, passes->spec->llvm_options, &forced, &error)) {
        *message = g_strdup(error->message);
        return SUBJECT_UNUSABLE;
    }
    library_set_options(library, passes->spec->llvm_options, (const char *const *)forced);
    LLVMContextRef context = library_context_new(library);
    LLVMModuleRef copy = library_import(library, context, *module, message);
    crash_context_return_to_subject();
    enum subject_status status =
        copy ? transform(passes, pipeline, steps, copy, LLVMGetTarget(*module), observer, message)
             : SUBJECT_UNUSABLE;
    g_autoptr(GBytes) output = status == SUBJECT_DONE ? export(library, copy) : NULL;
    library->ContextDispose(context);
    crash_context_leave_subject();
    return output ? version_read_output(library->version, output, module, message) : status;
}

const struct subject_kind llvm_lib_subject_kind = {.is_in_process = true,
                                                   .is_named_by = is_named_by,
                                                   .open = open_passes,
                                                   .close = close_passes,
                                                   .version = version,
                                                   .program = program,
                                                   .code_address = code_address,
                                                   .pass_names = pass_names,
                                                   .parse = parse,
                                                   .run = run};
