/* `passfuzz triage`: modules and the crash files of fuzzing engines become findings. */
#include "crashes/triage.h"

#include "cli/inputs.h"
#include "cli/options.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "generators/recipe.h"
#include "ir/module.h"

static const char *const outcome_names[] = {
    [TRIAGE_NEW] = "new",           [TRIAGE_REPEAT] = "repeat",
    [TRIAGE_KNOWN] = "known",       [TRIAGE_IN_BASELINE] = "in-baseline",
    [TRIAGE_NO_FAULT] = "no-fault", [TRIAGE_FAILED] = "error",
};

struct triage {
    const struct options *options;
    struct triager *triager;
    gboolean all_tapes;
    unsigned counts[G_N_ELEMENTS(outcome_names)];
    unsigned inconclusive; /* of those without a fault */
};

static bool is_engine_file(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    return !input_is_named_as_module(path) &&
           g_regex_match_simple("^((crash|timeout|oom|leak)-|id[:_])", name, 0, 0);
}

static bool is_wanted(const char *path)
{
    return input_is_named_as_module(path) || is_engine_file(path);
}

static enum triage_outcome submit(const struct triage *triage, const struct input *input,
                                  const struct finding **finding, GError **error)
{
    g_autofree char *name = input_name(input);
    g_autoptr(GBytes) bytes = input_read(input, error);
    if (!bytes)
        return TRIAGE_FAILED;
    struct recipe recipe = {.profile = profile_default(),
                            .tape = g_bytes_get_data(bytes, NULL),
                            .tape_bytes = g_bytes_get_size(bytes)};
    bool is_tape = triage->all_tapes || is_engine_file(input->path);
    g_auto(scoped_context) context = context_new();
    if (!is_tape && !module_parse(context, name, bytes, error))
        return TRIAGE_FAILED;
    struct test_case test_case = is_tape ? recipe_case(&recipe) : test_case_from_bytes(bytes);
    return triager_submit(triage->triager, &(struct failure){&test_case, NULL, name}, finding, error);
}

static void print_outcome(const char *name, enum triage_outcome outcome, const struct finding *finding)
{
    if (outcome == TRIAGE_NEW) {
        g_autofree char *description = finding_describe(finding);
        printf("%s: %s\n  saved   %s (%u instruction%s)\n", name, description, finding->folder,
               finding->instructions, finding->instructions == 1 ? "" : "s");
    } else if (finding) {
        printf("%s: %s %s\n", name, outcome == TRIAGE_KNOWN ? "known as" : "another hit of", finding->folder);
    } else {
        printf("%s: %s\n", name, outcome == TRIAGE_NO_FAULT ? "no fault" : "the baseline has this fault too");
    }
    fflush(stdout);
}

static void triage_input(struct triage *triage, const struct input *input)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *name = input_name(input);
    const struct finding *finding = NULL;
    enum triage_outcome outcome = submit(triage, input, &finding, &error);
    triage->counts[outcome]++;
    const char *doubt = outcome == TRIAGE_NO_FAULT ? triager_doubt(triage->triager) : NULL;
    triage->inconclusive += doubt != NULL;
    progress_hide();
    g_autofree char *reason = error ? g_utf8_make_valid(error->message, -1) : g_strdup(doubt);
    if (triage->options->json)
        print_json_line(json_pack("{s:s, s:s, s:s*, s:o*}", "file", name, "outcome",
                                  doubt ? "inconclusive" : outcome_names[outcome], "reason", reason,
                                  "finding", finding ? finding_to_json(finding) : NULL));
    else if (error)
        fprintf(stderr, "passfuzz: %s\n", error->message);
    else if (doubt)
        printf("%s: inconclusive: %s\n", name, doubt);
    else
        print_outcome(name, outcome, finding);
}

static int triage_inputs(struct triage *triage, GError **error)
{
    g_autoptr(GArray) inputs = inputs_list_matching(triage->options->files, is_wanted);
    for (unsigned i = 0; i < inputs->len; i++) {
        if (progress_is_due())
            progress_show("%u of %u files, %u new findings", i, inputs->len, triage->counts[TRIAGE_NEW]);
        triage_input(triage, &g_array_index(inputs, struct input, i));
    }
    bool saved = triager_flush(triage->triager, error);
    if (triage->counts[TRIAGE_NEW] || triage->counts[TRIAGE_REPEAT])
        return STATUS_FAULT;
    if (triage->counts[TRIAGE_FAILED] || !saved)
        return STATUS_USAGE;
    return inputs->len && triage->inconclusive == inputs->len ? STATUS_NOTHING : STATUS_CLEAN;
}

static int run_triage(const struct command *command, int argc, char **argv, GError **error)
{
    g_autofree char *dir = NULL, *baseline_opt = NULL;
    g_auto(GStrv) known = NULL;
    g_auto(scoped_options) options = {0};
    struct triage triage = {.options = &options};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &dir, "The folder for the findings", "DIR"},
        {"known", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &known, "Silence the findings in this folder", "DIR"},
        {"baseline-opt", 0, 0, G_OPTION_ARG_FILENAME, &baseline_opt, "Report only what this opt gets right",
         "PATH"},
        {"tapes", 0, 0, G_OPTION_ARG_NONE, &triage.all_tapes,
         "The files are an engine's, whatever their names", NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!options_parse(&options, command, OPTIONS_SUBJECT | OPTIONS_JUDGE | OPTIONS_SEED | OPTIONS_JSON,
                       entries, argc, argv, error))
        return STATUS_USAGE;
    if (!options.file_count || !dir)
        return usage_error(command, error,
                           dir ? "name the files to triage" : "say where findings go, as in -o out");
    g_autoptr(scoped_subject) subject = options_open_subject(&options, error);
    if (!subject)
        return STATUS_USAGE;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    options_spell_faults(builder);
    g_auto(GStrv) faults = g_strv_builder_end(builder);
    struct triage_options settings = {.judge = options.judge,
                                      .timeout_ms = options.subject.timeout_ms,
                                      .memory_bytes = options.limits.memory_bytes,
                                      .known = (const char *const *)known,
                                      .baseline_opt = baseline_opt,
                                      .program = options_program(),
                                      .program_options = (const char *const *)faults};
    g_autoptr(scoped_triager) triager = triage.triager = triager_open(dir, subject, &settings, error);
    return triager ? triage_inputs(&triage, error) : STATUS_USAGE;
}

const struct command command_triage = {
    .name = "triage",
    .arguments = "-passes=P -o DIR PATH... [-- LLVM_OPTION...]",
    .summary = "Turn modules, or libFuzzer and AFL++ crash files, into findings",
    .details =
        "Each failure is blamed on a pass, reduced, and saved under DIR/findings unless it is there "
        "already.\n"
        "A file is taken for an engine's if its name begins with crash-, timeout-, oom-, leak- or id:.\n\n"
        "Exit status: 0 no fault, or only silenced ones, 1 a fault, 2 unreadable input,\n"
        "3 every file was inconclusive.\n",
    .run = run_triage,
};
