#include "cli/suspect.h"

#include "crashes/cases.h"
#include "crashes/known.h"
#include "crashes/store.h"
#include "crashes/text.h"
#include "ir/pipeline.h"
#include "passes/faults.h"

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

static void add_campaign(GArray *inputs, const char *dir)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) findings = store_list(dir, &error);
    if (error)
        g_array_append_vals(inputs, &(struct input){g_strdup(dir), NULL, g_strdup(error->message)}, 1);
    for (unsigned i = 0; findings && i < findings->len; i++)
        g_array_append_vals(
            inputs, &(struct input){.path = g_strdup(((struct finding *)findings->pdata[i])->folder)}, 1);
}

GArray *suspects_list(char *const *paths)
{
    GArray *inputs = inputs_list((char *[]){NULL});
    for (; *paths; paths++) {
        g_autofree char *name = g_path_get_basename(*paths);
        if (is_finding(*paths)) {
            g_array_append_vals(inputs, &(struct input){.path = g_strdup(*paths)}, 1);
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

/* Without planted faults this build is the correct subject, and then they are simply left off. */
static void switch_on_faults(const struct finding *finding)
{
    if (!g_str_equal(options_program(), "passfuzz"))
        return;
    for (char **word = finding->setting.program_options; word[0] && word[1]; word += 2)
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

static bool judge(suspect *self, struct subject_spec spec, const struct options *options,
                  const struct judge_options *judging, const char *text, const struct judgement *seen,
                  GError **error)
{
    const struct subject_spec *given = &options->subject;
    spec.plugins = given->plugins ? given->plugins : spec.plugins;
    spec.opt_path = given->opt_path ? given->opt_path : spec.opt_path;
    spec.llvm_options = given->llvm_options ? given->llvm_options : spec.llvm_options;
    spec.verbatim |= given->verbatim;
    spec.timeout_ms = given->timeout_ms;
    spec.passes = given->passes ? given->passes : spec.passes;
    self->subject = given->passes ? subject_open(&spec, error) : open_ported(spec, error);
    if (!self->subject)
        return false;
    self->probe = probe_new(self->subject, judging, &options->limits);
    self->specimen = specimen_confirm(self->probe, text, subject_pipeline(self->subject), seen);
    return true;
}

static bool open_finding(suspect *self, const char *path, const struct options *options, GError **error)
{
    const struct finding *finding = self->finding = finding_load(path, error);
    g_autofree char *text = finding ? known_module(finding, error) : NULL;
    if (!text)
        return false;
    switch_on_faults(finding);
    struct judge_options judging = options->judge;
    judging.no_semantics |= finding->setting.no_semantics;
    judging.debug_invariant |= finding->setting.debug_invariant;
    /* A fault with another label is not this one. */
    judging.search.ignored_labels |= ((1u << LABEL_COUNT) - 1) & ~finding->witness.labels;
    struct judgement seen = {.verdict = finding->verdict, .counterexample = finding->witness};
    return judge(self, finding_subject(finding), options, &judging, text, &seen, error);
}

static bool open_file(suspect *self, const struct input *input, const struct options *options, GError **error)
{
    g_autofree char *name = input_name(input);
    g_autoptr(GBytes) bytes = input_read(input, error);
    g_autofree char *text = bytes ? text_parse(name, bytes, error) : NULL;
    if (!text)
        return false;
    g_autofree char *source = g_strndup(g_bytes_get_data(bytes, NULL) ?: "", g_bytes_get_size(bytes));
    g_autofree char *pipeline = case_field(source, "pipeline"), *verbatim = case_field(source, "verbatim");
    g_autofree char *arguments = case_field(source, "input");
    if (!pipeline && !options->subject.passes)
        return fail(error, "%s is no finding, so say which passes to run, as in -passes=sccp", name);
    g_auto(scoped_judgement) seen = {.verdict = VERDICT_MISCOMPILE};
    bool has_input = arguments && g_shell_parse_argv(arguments, NULL, &seen.counterexample.replay, NULL);
    struct subject_spec spec = {.passes = pipeline, .verbatim = g_strcmp0(verbatim, "yes") == 0};
    return judge(self, spec, options, &options->judge, text, has_input ? &seen : NULL, error);
}

bool suspect_open(suspect *self, const struct input *input, const struct options *options, GError **error)
{
    return is_finding(input->path) ? open_finding(self, input->path, options, error)
                                   : open_file(self, input, options, error);
}

void suspect_close(suspect *self)
{
    specimen_clear(&self->specimen);
    g_clear_pointer(&self->probe, probe_free);
    g_clear_pointer(&self->subject, subject_close);
    g_clear_pointer(&self->finding, finding_free);
}

char *suspect_describe(const suspect *self)
{
    g_autoptr(scoped_finding) now = g_new0(struct finding, 1);
    now->pass = g_strdup(self->specimen.pass ? self->specimen.pass : self->finding->pass);
    finding_set_fault(now, &self->specimen.judgement);
    return finding_describe(now);
}
