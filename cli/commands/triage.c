/*
 * `passfuzz triage`: turns modules and the crash files of fuzzing engines into findings. Workers reduce the
 * files independently, and this process stores the results in order, so the outcome does not depend on -j.
 */
#include "crashes/triage/triage.h"

#include "base/pool.h"
#include "cli/inputs.h"
#include "cli/options.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "generators/backend/backend.h"
#include "generators/recipe.h"
#include "ir/export_all.h"
#include "ir/module.h"
#include "ir/optnone.h"

static const char *const outcome_names[] = {
    [TRIAGE_NEW] = "new",
    [TRIAGE_REPEAT] = "repeat",
    [TRIAGE_KNOWN] = "known",
    [TRIAGE_IN_BASELINE] = "in-baseline",
    [TRIAGE_NO_FAULT] = "no-fault",
    [TRIAGE_FAILED] = "error",
    [TRIAGE_INVALID_CASE] = "inconclusive",
};

struct triage {
    const struct options *options;
    const GArray *inputs;
    struct triager *triager; /* files the results */
    struct triager *reducer; /* used only by workers, which each have a copy */
    gboolean all_tapes;
    unsigned counts[G_N_ELEMENTS(outcome_names)];
    unsigned inconclusive; /* of those without a fault */
};

/* A worker's reply. The message of an error follows, or else what triager_reduce gave. */
struct reply {
    bool is_error;
    size_t optnone_functions;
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

static GBytes *reduce_input(const struct triage *triage, const struct input_file *input, struct reply *reply,
                            GError **error)
{
    g_autofree char *name = input_name(input);
    g_autoptr(GBytes) bytes = input_read(input, error);
    if (!bytes)
        return NULL;
    struct recipe recipe = {.profile = profile_default(),
                            .tape = g_bytes_get_data(bytes, NULL),
                            .tape_bytes = g_bytes_get_size(bytes)};
    bool is_tape = triage->all_tapes || is_engine_file(input->path);
    const struct target *target = &triage->options->subject.target;
    if (is_tape && !profile_set_target(&recipe.profile, target, error))
        return NULL;
    if (is_tape && target->is_compiled)
        profile_aim_at_code_generator(&recipe.profile, spec_has_passes(&triage->options->subject));
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = is_tape ? NULL : target_parse(target, context, name, &bytes, error);
    if (!is_tape && !module)
        return NULL;
    if (module && triage->options->export_all) {
        g_strfreev(module_export_all(module));
        module_print_into(module, &bytes);
    }
    reply->optnone_functions = module ? count_optnone_functions(module) : 0;
    struct test_case test_case = is_tape ? recipe_case(&recipe) : test_case_from_bytes(bytes);
    return triager_reduce(triage->reducer, &(struct failure){.test_case = &test_case});
}

static GBytes *run_job(void *context, uint64_t index)
{
    const struct triage *triage = context;
    struct reply reply = {0};
    g_autoptr(GError) error = NULL;
    GBytes *rest =
        reduce_input(triage, &g_array_index(triage->inputs, struct input_file, index), &reply, &error);
    reply.is_error = !rest;
    GByteArray *bytes =
        g_bytes_unref_to_array(rest ? rest : g_bytes_new(error->message, strlen(error->message) + 1));
    return g_byte_array_free_to_bytes(g_byte_array_prepend(bytes, (const guint8 *)&reply, sizeof reply));
}

static enum triage_outcome file_reply(const struct triage *triage, const char *name, GBytes *bytes,
                                      const struct finding **finding, GError **error)
{
    const struct reply *reply = g_bytes_get_data(bytes, NULL);
    if (reply->is_error) {
        fail(error, "%s", (const char *)(reply + 1));
        return TRIAGE_FAILED;
    }
    g_autoptr(GBytes) reduced =
        g_bytes_new_from_bytes(bytes, sizeof *reply, g_bytes_get_size(bytes) - sizeof *reply);
    return triager_file(triage->triager, reduced, name, finding, error);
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

static bool finish_job(void *context, uint64_t index, GBytes *reply, const struct death *death)
{
    struct triage *triage = context;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = input_name(&g_array_index(triage->inputs, struct input_file, index));
    const struct finding *finding = NULL;
    if (!reply)
        fail(&error, "%s: the process that triages it: %s", name, death->description);
    enum triage_outcome outcome = reply ? file_reply(triage, name, reply, &finding, &error) : TRIAGE_FAILED;
    triage->counts[outcome]++;
    bool has_no_fault = outcome == TRIAGE_NO_FAULT || outcome == TRIAGE_INVALID_CASE;
    const char *inconclusive_reason = has_no_fault ? triager_inconclusive_reason(triage->triager) : NULL;
    size_t optnone =
        has_no_fault ? ((const struct reply *)g_bytes_get_data(reply, NULL))->optnone_functions : 0;
    triage->inconclusive += inconclusive_reason != NULL;
    progress_hide();
    g_autofree char *reason = error || inconclusive_reason
                                  ? g_utf8_make_valid(error ? error->message : inconclusive_reason, -1)
                                  : NULL;
    if (triage->options->json)
        print_json_line(json_pack("{s:s, s:s, s:s*, s:o*, s:o*}", "file", name, "outcome",
                                  inconclusive_reason ? "inconclusive" : outcome_names[outcome], "reason",
                                  reason, "optnone_functions",
                                  optnone ? json_integer((json_int_t)optnone) : NULL, "finding",
                                  finding ? finding_to_json(finding) : NULL));
    else if (error)
        fprintf(stderr, "passfuzz: %s\n", error->message);
    else if (inconclusive_reason)
        printf("%s: inconclusive: %s\n", name, inconclusive_reason);
    else
        print_outcome(name, outcome, finding);
    if (optnone)
        fprintf(stderr, "passfuzz: %s: %zu function%s optnone. %s\n", name, optnone,
                optnone == 1 ? " is" : "s are", optnone_advice);
    return true;
}

static void show_progress(void *context, uint64_t ended)
{
    const struct triage *triage = context;
    if (progress_is_due())
        progress_show("%u of %u files, %u new findings", (unsigned)ended, triage->inputs->len,
                      triage->counts[TRIAGE_NEW]);
}

static int triage_inputs(struct triage *triage, GError **error)
{
    g_autoptr(GArray) inputs = inputs_list_matching(triage->options->files, is_wanted);
    triage->inputs = inputs;
    /* The limits are for the subject, which runs in a further process. */
    pool_run(&(struct pool_jobs){inputs->len, triage, run_job, finish_job, show_progress},
             triage->options->jobs, &(struct worker_limits){0});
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
        {"known", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &known,
         "Silence the findings in this folder, or the shipped upstream cases", "DIR|upstream"},
        {"baseline-opt", 0, 0, G_OPTION_ARG_FILENAME, &baseline_opt, "Report only what this opt gets right",
         "PATH"},
        {"tapes", 0, 0, G_OPTION_ARG_NONE, &triage.all_tapes,
         "The files are an engine's, whatever their names", NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!options_parse(&options, command,
                       OPTIONS_SUBJECT | OPTIONS_JUDGE | OPTIONS_SEED | OPTIONS_JOBS | OPTIONS_JSON |
                           OPTIONS_EXPORT_ALL,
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
    settings.known = NULL;
    g_autoptr(scoped_triager) reducer = triage.reducer =
        triager ? triager_open(dir, subject, &settings, error) : NULL;
    return reducer ? triage_inputs(&triage, error) : STATUS_USAGE;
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
