/*
 * The subject that is another opt binary. A module goes out in the syntax of that version. A batch
 * that fails is halved until the cases that spoil it are left to run alone.
 */
#include "base/crash_context.h"
#include "ir/module.h"
#include "ir/translate.h"
#include "subjects/bisect_limit.h"
#include "subjects/external_opt/batch.h"
#include "subjects/external_opt/process.h"
#include "subjects/forcing.h"
#include "subjects/llvm_options.h"
#include "subjects/other_version.h"
#include "subjects/pipeline.h"
#include "subjects/runners.h"

enum { SMALLEST_BATCH = 4, LARGEST_BATCH = 128 };

struct external_opt {
    const struct subject_spec *spec;
    struct opt_binary *opt;
    struct runners *runners; /* of the linked LLVM, which knows the name of a pass by its class */
    char *prefetched_pipeline;
    GHashTable *prefetched; /* a module's text -> that of its result */
};

static bool is_named_by(const struct subject_spec *spec)
{
    return spec->opt_path != NULL;
}

static void *open_external(const struct subject_spec *spec, GError **error)
{
    struct opt_binary *opt = opt_binary_open(spec, error);
    if (!opt)
        return NULL;
    struct external_opt external = {.spec = spec,
                                    .opt = opt,
                                    .runners = runners_new(NULL, false),
                                    .prefetched =
                                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return g_memdup2(&external, sizeof external);
}

static void close_external(void *self)
{
    struct external_opt *external = self;
    runners_free(external->runners);
    opt_binary_close(external->opt);
    g_free(external->prefetched_pipeline);
    g_hash_table_unref(external->prefetched);
    g_free(external);
}

static struct opt_binary *binary_of(const void *self)
{
    return ((const struct external_opt *)self)->opt;
}

static const char *version_of(const void *self)
{
    return opt_binary_version(binary_of(self));
}

static char *program(const void *self)
{
    return g_find_program_in_path(((const struct external_opt *)self)->spec->opt_path);
}

static char *pass_names(void *self)
{
    return opt_binary_pass_names(binary_of(self));
}

static char *parse(void *self, const char *pipeline, char **expanded)
{
    return opt_binary_parse(binary_of(self), pipeline, expanded);
}

static enum subject_status transform(struct external_opt *external, const char *pipeline,
                                     struct subject_steps *steps, LLVMModuleRef *module, char **message)
{
    const char *version = opt_binary_version(external->opt);
    g_autoptr(GBytes) input = module_serialize_for(*module, (unsigned)g_ascii_strtoull(version, NULL, 10));
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) forced = NULL;
    if (!forcing_command_line(*module, external->spec->llvm_options, &forced, &error)) {
        *message = g_strdup(error->message);
        return SUBJECT_UNUSABLE;
    }
    struct opt_job job = {pipeline, input, steps->limit, external->spec->timeout_ms, forced};
    enum subject_status status = opt_binary_run(external->opt, &job, &output, message);
    if (status != SUBJECT_DONE)
        return status;
    if (steps->limit != SUBJECT_ALL_STEPS)
        bisect_log_count(*message, external->runners, steps);
    g_clear_pointer(message, g_free);
    return version_read_output(version, output, module, message);
}

static enum subject_status run(void *self, const char *pipeline, struct subject_steps *steps,
                               LLVMModuleRef *module, const struct pass_observer *observer G_GNUC_UNUSED,
                               char **message)
{
    struct external_opt *external = self;
    /* That opt has its own time limit, and a crash of this process is not its fault. */
    crash_context_leave_subject();
    *message = NULL;
    if (steps->limit == SUBJECT_ALL_STEPS && g_strcmp0(pipeline, external->prefetched_pipeline) == 0) {
        g_autofree char *text = module_print(*module, true);
        const char *result = g_hash_table_lookup(external->prefetched, text);
        if (result && module_replace(module, result, strlen(result), NULL))
            return SUBJECT_DONE;
    }
    return transform(external, pipeline, steps, module, message);
}

/* Joins the modules that go with the first one, moves their texts to the front, and returns their number. */
static unsigned join(LLVMContextRef context, char **texts, unsigned count, LLVMModuleRef *joined,
                     struct batch **batch)
{
    g_autofree LLVMModuleRef *modules = g_new(LLVMModuleRef, count);
    unsigned taken = 0;
    for (unsigned i = 0; i < count; i++) {
        LLVMModuleRef module = module_from_text(context, texts[i]);
        if (!module || !batch_accepts(taken ? modules[0] : module, module))
            continue;
        char *text = texts[i];
        texts[i] = texts[taken];
        texts[taken] = text;
        modules[taken++] = module;
    }
    if (taken)
        *joined = batch_join(modules, taken, batch);
    return taken;
}

static void prefetch_texts(struct external_opt *external, char **texts, unsigned count)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef joined = NULL;
    struct batch *batch = NULL;
    unsigned taken = count < SMALLEST_BATCH ? 0 : join(context, texts, count, &joined, &batch);
    if (!taken)
        return;
    crash_context_step();
    g_autofree char *message = NULL;
    struct subject_steps steps = {.limit = SUBJECT_ALL_STEPS};
    enum subject_status status =
        transform(external, external->prefetched_pipeline, &steps, &joined, &message);
    if (status == SUBJECT_DONE) {
        g_autofree char **results = g_new(char *, taken);
        batch_split(batch, joined, results);
        for (unsigned i = 0; i < taken; i++)
            g_hash_table_insert(external->prefetched, g_strdup(texts[i]), results[i]);
    } else if (status != SUBJECT_HUNG) {
        prefetch_texts(external, texts, taken / 2);
        prefetch_texts(external, texts + taken / 2, taken - taken / 2);
    }
    batch_free(batch);
    prefetch_texts(external, texts + taken, count - taken);
}

static unsigned batch_size(const void *self, const char *pipeline)
{
    /* Modules that share a process would share its count of steps. */
    const struct external_opt *external = self;
    return !llvm_options_find(external->spec->llvm_options, LLVM_OPTION_STEERING) &&
                   pipeline_has_only_function_passes(pipeline)
               ? LARGEST_BATCH
               : 1;
}

static void prefetch(void *self, const char *pipeline, const LLVMModuleRef *modules, unsigned count)
{
    struct external_opt *external = self;
    g_hash_table_remove_all(external->prefetched);
    g_free(external->prefetched_pipeline);
    external->prefetched_pipeline = g_strdup(pipeline);
    g_auto(GStrv) texts = g_new0(char *, count + 1);
    for (unsigned i = 0; i < count; i++)
        texts[i] = module_print(modules[i], true);
    prefetch_texts(external, texts, count);
}

const struct subject_kind external_opt_subject_kind = {.is_named_by = is_named_by,
                                                       .open = open_external,
                                                       .close = close_external,
                                                       .version = version_of,
                                                       .program = program,
                                                       .pass_names = pass_names,
                                                       .parse = parse,
                                                       .run = run,
                                                       .batch_size = batch_size,
                                                       .prefetch = prefetch};
