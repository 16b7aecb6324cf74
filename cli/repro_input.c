#include "cli/repro_input.h"

#include "base/shell.h"
#include "crashes/store/case_file.h"
#include "crashes/store/integrity.h"
#include "crashes/store/store.h"
#include "crashes/store/trust.h"
#include "ir/export_all.h"
#include "ir/module.h"
#include "ir/module_text.h"
#include "passes/support/faults.h"
#include "subjects/pipeline.h"

#include <errno.h>

static bool has_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool is_finding(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return has_file(path, "finding.json") || g_str_has_suffix(path, "/finding.json") ||
           (g_str_has_suffix(path, "/test.ll") && has_file(folder, "finding.json"));
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* A damaged finding may hide a fault, so it is an input that cannot be read. */
static void add_campaign(GArray *inputs, const char *dir)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) damaged = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) findings = store_list_all(dir, damaged, &error);
    if (error)
        g_array_append_vals(inputs, &(struct input_file){g_strdup(dir), NULL, g_strdup(error->message)}, 1);
    for (unsigned i = 0; findings && i < findings->len; i++)
        g_array_append_vals(
            inputs, &(struct input_file){.path = g_strdup(((struct finding *)findings->pdata[i])->folder)},
            1);
    g_ptr_array_sort(damaged, compare_paths);
    for (unsigned i = 0; i < damaged->len; i++)
        g_array_append_vals(
            inputs,
            &(struct input_file){g_strdup(damaged->pdata[i]), NULL, g_strdup("the finding is damaged")}, 1);
}

GArray *repro_input_list(char *const *paths)
{
    GArray *inputs = inputs_list((char *[]){NULL});
    for (; *paths; paths++) {
        g_autofree char *name = g_path_get_basename(*paths);
        if (is_finding(*paths)) {
            g_array_append_vals(inputs, &(struct input_file){.path = g_strdup(*paths)}, 1);
        } else if (has_file(*paths, "findings") || g_str_equal(name, "findings")) {
            g_autofree char *above = g_build_filename(*paths, "..", NULL);
            add_campaign(inputs, has_file(*paths, "findings") ? *paths : above);
        } else {
            g_autoptr(GArray) files = inputs_list((char *[]){*paths, NULL});
            g_array_append_vals(inputs, files->data, files->len);
            g_array_set_clear_func(files, NULL);
        }
    }
    return inputs;
}

/* A build without planted faults ignores them, and so replays the finding with the correct pass. */
static void switch_on_faults(const repro_config *config)
{
    if (!g_str_equal(options_program(), "passfuzz"))
        return;
    for (char **word = config->program_options; word && word[0] && word[1]; word += 2)
        fault_switch_on(word[1]);
}

/* Another version of LLVM may have spelled the pipeline. */
static struct subject *open_ported(struct subject_spec spec, GError **error)
{
    struct subject *subject = subject_open(&spec, NULL);
    g_autofree char *plain = pipeline_without_options(spec.passes);
    spec.passes = plain;
    return subject ? subject : subject_open(&spec, error);
}

static struct worker_limits limits_for(const repro_config *config, const struct options *options)
{
    struct worker_limits limits = repro_config_limits(config, options->limits);
    if (options->has_timeout)
        limits.cpu_seconds = options->limits.cpu_seconds;
    if (options->has_memory)
        limits.memory_bytes = options->limits.memory_bytes;
    return limits;
}

/* What is stored of a fault. */
struct record {
    const char *path;
    const repro_config *config;
    const char *pipeline, *text;
    const char *source;           /* the file that `text` was read from, as it is */
    const struct judgement *seen; /* may be NULL */
    unsigned ignored_labels;
};

/* The user's command with --trust, for this file alone. */
static char *trusting_command(const char *path, const struct options *options)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program_invocation_name, options->words[0], "--trust", NULL);
    g_strv_builder_addv(builder, (const char **)options->words + 1);
    g_strv_builder_add(builder, path);
    if (options->subject.llvm_options) {
        g_strv_builder_add(builder, "--");
        g_strv_builder_addv(builder, (const char **)options->subject.llvm_options);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return shell_join((const char *const *)words);
}

/* What the record would run that the user has never named. What the command line replaces does not run. */
static char *untrusted_parts(const struct record *record, const struct subject_spec *given)
{
    const struct subject_spec *stored = &record->config->subject;
    g_autofree char *subject = trust_has_subject(stored) ? NULL : trust_describe(stored, given);
    GString *lines = g_string_new(subject);
    if (!given->passes && !trust_has_module(record->pipeline, record->source)) {
        g_autofree char *pipeline = g_strescape(record->pipeline, NULL);
        g_string_append_printf(lines, "; pipeline: %s\n", pipeline);
    }
    return g_string_free(lines, false);
}

static bool check_trust(repro_input *self, const struct record *record, const struct options *options,
                        GError **error)
{
    g_autofree char *parts = untrusted_parts(record, &options->subject);
    self->is_own = !*parts;
    if (self->is_own || options->trust)
        return true;
    g_autofree char *command = trusting_command(record->path, options),
                    *name = g_utf8_make_valid(record->path, -1);
    return fail(error,
                "%s: not run, since it names a subject that you have not used, which could run any code or "
                "overwrite any file:\n%sIf you trust it, run:\n  %s",
                name, parts, command);
}

static char *text_for_target(const struct record *record, const struct target *target, GError **error)
{
    if (!target_is_named(target))
        return g_strdup(record->text);
    g_auto(scoped_context) context = context_new();
    g_autoptr(GBytes) bytes = g_bytes_new(record->text, strlen(record->text));
    LLVMModuleRef module = target_parse(target, context, record->path, &bytes, error);
    return module ? text_of_input(module) : NULL;
}

static bool judge(repro_input *self, const struct record *record, const struct options *options,
                  GError **error)
{
    if (!check_trust(self, record, options, error))
        return false;
    switch_on_faults(record->config);
    struct judge_options judging = options->judge;
    judging.search.first_input = NULL;
    judging.no_semantics |= record->config->no_semantics;
    judging.debug_invariant |= record->config->debug_invariant;
    judging.search.ignored_labels |= record->ignored_labels;
    struct worker_limits limits = limits_for(record->config, options);
    const struct subject_spec *given = &options->subject;
    g_auto(scoped_spec) spec = spec_copy(&record->config->subject);
    spec_override(&spec, given);
    spec.timeout_ms = given->timeout_ms;
    spec.passes = g_strdup(given->passes ? given->passes : record->pipeline);
    self->subject = given->passes ? subject_open(&spec, error) : open_ported(spec, error);
    if (!self->subject)
        return false;
    g_autofree char *text = text_for_target(record, &spec.target, error);
    if (!text)
        return false;
    self->process = subject_process_new(self->subject, &judging, &limits);
    struct judgement tried = {.verdict = VERDICT_MISCOMPILE, .counterexample.replay = options->try_words};
    self->reproducer = reproducer_confirm(self->process, text, subject_pipeline(self->subject),
                                          options->try_words ? &tried : record->seen);
    return true;
}

static bool open_finding(repro_input *self, const char *path, const struct options *options, GError **error)
{
    const struct finding *finding = self->finding = finding_load(path, error);
    g_autofree char *text = finding ? finding_module(finding, error) : NULL;
    g_autofree char *source = text ? finding_read(finding, "reduced.ll", error) : NULL;
    if (!source)
        return false;
    struct judgement seen = {.verdict = finding->verdict, .counterexample = finding->witness};
    struct record record = {path,
                            &finding->config,
                            finding->pipeline,
                            text,
                            source,
                            &seen,
                            finding_judging(finding).search.ignored_labels};
    if (!judge(self, &record, options, error))
        return false;
    /* A truncated module that shows no fault must not pass for a fixed bug. */
    const struct judgement *now = &self->reproducer.judgement;
    return verdict_is_fault(now->verdict) || judgement_shows_nothing(now) ||
           finding_module_is_whole(finding, error);
}

static bool open_file(repro_input *self, const struct input_file *input, const struct options *options,
                      GError **error)
{
    g_autofree char *name = input_name(input);
    g_autoptr(GBytes) bytes = input_read(input, error);
    if (!bytes)
        return false;
    g_autofree char *source = g_strndup(g_bytes_get_data(bytes, NULL) ?: "", g_bytes_get_size(bytes));
    /* The triple decides how the text is read. The rest of the target is added later. */
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = target_parse(&(struct target){.triple = options->subject.target.triple,
                                                         .is_compiled = options->subject.target.is_compiled},
                                        context, name, &bytes, error);
    if (module && options->export_all)
        g_strfreev(module_export_all(module));
    g_autofree char *text = module ? text_of_input(module) : NULL;
    if (!text)
        return false;
    g_autofree char *pipeline = case_field(source, "pipeline");
    if (!pipeline && options->subject.target.is_compiled)
        pipeline = g_strdup(NO_PASSES);
    if (!pipeline && !options->subject.passes)
        return fail(error, "%s is no finding, so say which passes to run, as in -passes=sccp", name);
    /* With -passes it is any module, whose comments must not choose a program to run. */
    g_auto(repro_config) config = {0};
    if (!options->subject.passes && !case_read_config(source, &config, error)) {
        g_prefix_error(error, "%s: ", name);
        return false;
    }
    g_auto(scoped_judgement) seen = case_stated_fault(source);
    struct record record = {
        input->path, &config, pipeline, text, source, verdict_is_fault(seen.verdict) ? &seen : NULL, 0};
    return judge(self, &record, options, error);
}

bool repro_input_open(repro_input *self, const struct input_file *input, const struct options *options,
                      GError **error)
{
    if (input->problem)
        return fail(error, "%s", input->problem);
    return is_finding(input->path) ? open_finding(self, input->path, options, error)
                                   : open_file(self, input, options, error);
}

void repro_input_close(repro_input *self)
{
    reproducer_clear(&self->reproducer);
    g_clear_pointer(&self->process, subject_process_free);
    g_clear_pointer(&self->subject, subject_close);
    g_clear_pointer(&self->finding, finding_free);
}

char *repro_input_describe(const repro_input *self)
{
    g_autoptr(scoped_finding) now = g_new0(struct finding, 1);
    now->pass = g_strdup(self->reproducer.pass ? self->reproducer.pass : self->finding->pass);
    finding_set_fault(now, &self->reproducer.judgement);
    return finding_describe(now);
}
