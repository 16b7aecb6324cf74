/* `passfuzz check`: judge a pipeline on files, a pair of modules, or @tgt against @src. All three forms are
 * jobs for a pool of workers, so that even the reading of a file can die without ending the run. */
#include "base/pool.h"
#include "base/shared_memory.h"
#include "base/shell.h"
#include "cli/compared_output.h"
#include "cli/inputs.h"
#include "cli/options.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "crashes/triage/reproducer.h"
#include "ir/export_all.h"
#include "ir/module.h"
#include "ir/optnone.h"
#include "ir/walk.h"
#include "oracles/judge/verdict_io.h"
#include "oracles/refine/witness.h"

#include <llvm/Config/llvm-config.h>

struct check_flags {
    gboolean verbose, allow_uncompared, strict;
};

/* What the worker tells of a job while it runs, and even if it dies. */
struct job_state {
    struct search_progress progress;
    bool exports_all; /* though the user did not ask for that */
};

struct check {
    const struct options *options;
    struct subject *subject; /* NULL without -passes */
    const char *whole;       /* what is at fault where no single pass is known to be */
    struct judge *judge;
    GArray *inputs;
    struct job_state *jobs;
    bool is_pair;
    bool printed_exports_all; /* of the job whose result is being printed */
    struct check_flags flags;
    unsigned job_count, faults, optnone_functions, counts[VERDICT_COUNT];
    unsigned compared, unchecked; /* jobs of which some change was compared, and ones of which none was */
    struct compared_code total;   /* of the jobs without a fault; only its counts */
    json_t *reasons;              /* how often each reason left a job inconclusive */
};

/* Whether the words of --try make at least one call, and all fit `module`. The search would silently skip
 * those that do not. */
static bool try_option_fits(LLVMModuleRef module, const char *const *words, GError **error)
{
    g_auto(scoped_arena) arena = {0};
    const struct program *program =
        program_lower_with(&arena, module, (struct lower_options){.vscale = witness_vscale(words)});
    const struct symbol_map *symbol_map = symbol_map_new(&arena, program, program);
    struct witness witness = {.input = input_new(&arena, symbol_map)};
    return witness_parse(&witness, symbol_map, words, error) &&
           (witness.input->call_count || fail(error, "name a function with --entry"));
}

static const struct input_file *input_at(const struct check *check, uint64_t index)
{
    return &g_array_index(check->inputs, struct input_file, index);
}

static LLVMModuleRef load(const struct check *check, uint64_t index, LLVMContextRef context, GBytes **bytes,
                          GError **error)
{
    const struct input_file *input = input_at(check, index);
    g_autofree char *name = input_name(input);
    *bytes = input_read(input, error);
    return *bytes ? target_parse(&check->options->subject.target, context, name, bytes, error) : NULL;
}

static void check_first_input(const struct check *check, const struct input_file *input, GBytes *bytes,
                              struct judgement *result)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_parse_trusted(context, "case", bytes, NULL);
    FOR_EACH_FUNCTION(function, module) /* @src is called whatever its linkage */
        if (!check->subject && !check->is_pair && g_str_has_prefix(value_name(function), "src"))
            LLVMSetLinkage(function, LLVMExternalLinkage);
    g_autoptr(GError) error = NULL;
    if (try_option_fits(module, check->options->judge.search.first_input, &error))
        return;
    g_autofree char *name = input_name(input);
    g_autofree char *reason = g_strdup_printf("%s: --try: %s", name, error->message);
    judgement_clear(result);
    *result = (struct judgement){.verdict = VERDICT_ERROR, .reason = g_utf8_make_valid(reason, -1)};
}

/* Returns whether one of them is not exported. */
static bool find_named_functions(const struct check *check, uint64_t index, LLVMModuleRef module,
                                 GError **error)
{
    bool has_internal = false;
    for (const char *const *name = check->options->judge.search.entry_names; name && *name; name++) {
        LLVMValueRef function = LLVMGetNamedFunction(module, *name);
        g_autofree char *file = input_name(input_at(check, index)), *readable = g_utf8_make_valid(*name, -1);
        if (!function || LLVMIsDeclaration(function))
            return fail(error, "%s: --function: it defines no @%s", file, readable);
        has_internal |=
            global_has_local_linkage(function) || LLVMGetLinkage(function) == LLVMLinkOnceODRLinkage;
    }
    return has_internal;
}

static void judge_bytes(const struct check *check, GBytes *bytes, const struct judge_options *options,
                        struct judgement *result)
{
    struct test_case test_case = test_case_from_bytes(bytes);
    judge_case(check->judge, &test_case, check->subject, options, result);
}

/* An internal function runs only as far as its callers take it. So where changed code was not reached, the
 * pipeline gets the module again with all functions exported. Only a fault counts, since that output is
 * another one. A labelled one does not: it mostly rests on poison that no caller passes. */
static void judge_internal_functions(const struct check *check, uint64_t index, GBytes **bytes,
                                     struct judgement *result)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_parse_trusted(context, "case", *bytes, NULL);
    g_auto(GStrv) names = module_export_all(module);
    if (!*names)
        return;
    struct judge_options options = check->options->judge;
    options.search.entry_names = (const char *const *)names;
    options.search.progress = &check->jobs[index].progress;
    options.rerun_invariants = false;
    options.search.ignored_labels = (1u << LABEL_COUNT) - 1;
    module_print_into(module, bytes);
    g_clear_pointer(&context, LLVMContextDispose);
    struct judgement exported = {0};
    check->jobs[index].exports_all = true;
    judge_bytes(check, *bytes, &options, &exported);
    check->jobs[index].exports_all = verdict_is_fault(exported.verdict);
    judgement_clear(check->jobs[index].exports_all ? result : &exported);
    if (check->jobs[index].exports_all)
        *result = exported;
}

static bool leaves_code_uncompared(const struct judgement *result)
{
    return (result->verdict == VERDICT_AGREES || result->verdict == VERDICT_INCONCLUSIVE) &&
           (result->code.uncompared_count || result->code.compared_blocks < result->code.changed_blocks);
}

static GBytes *run_job(void *data, uint64_t index)
{
    const struct check *check = data;
    struct judge_options own = check->options->judge, *options = &own;
    own.search.progress = &check->jobs[index].progress;
    g_auto(scoped_judgement) result = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = NULL, after_bytes = NULL;
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = load(check, index, context, &bytes, &error);
    LLVMModuleRef after = module && check->is_pair ? load(check, 1, context, &after_bytes, &error) : NULL;
    bool names_internal = !error && find_named_functions(check, index, module, &error);
    if (!error && check->subject && (check->options->export_all || names_internal)) {
        check->jobs[index].exports_all = !check->options->export_all;
        g_strfreev(module_export_all(module));
        module_print_into(module, &bytes);
    }
    if (error) {
        result = (struct judgement){.verdict = error->code == MODULE_UNTRANSLATABLE ? VERDICT_INCONCLUSIVE
                                                                                    : VERDICT_ERROR,
                                    .reason = g_strdup(error->message)};
    } else if (after) {
        judge_pair(check->judge, module, after, options, &result);
    } else if (check->subject) {
        size_t optnone_functions = count_optnone_functions(module);
        g_clear_pointer(&context, LLVMContextDispose);
        judge_bytes(check, bytes, options, &result);
        if (leaves_code_uncompared(&result) && !options->search.entry_names && !options->search.first_input)
            judge_internal_functions(check, index, &bytes, &result);
        result.optnone_functions = (uint32_t)optnone_functions;
    } else {
        judge_functions(check->judge, module, options, &result);
        if (result.verdict == VERDICT_ERROR) {
            g_autofree char *reason = result.reason;
            result.reason = g_strconcat(input_at(check, index)->path, ": ", reason, NULL);
        }
    }
    if (options->search.first_input && !error && result.verdict < VERDICT_ERROR)
        check_first_input(check, input_at(check, index), bytes, &result);
    return judgement_to_bytes(&result);
}

static char *run_command(const char *path, char **replay)
{
    g_autofree char *start = shell_join((const char *const[]){"passfuzz", "run", path, NULL});
    g_autofree char *arguments = shell_join((const char *const *)replay);
    return g_strconcat(start, *arguments ? " " : "", arguments, NULL);
}

/* `run` takes no target, so `opt` writes that into the module first. */
static char *replay_command(const struct check *check, const char *path, char **replay)
{
    if (!target_is_named(&check->options->subject.target))
        return run_command(path, replay);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "passfuzz", "opt", path, NULL);
    spec_spell_target(&check->options->subject, builder);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *retarget = shell_join((const char *const *)words), *run = run_command("-", replay);
    return g_strconcat(retarget, " | ", run, NULL);
}

/* `input` is NULL, or the value of --try. */
static char *subject_command(const struct check *check, const char *command, const char *path,
                             const char *input)
{
    const struct options *options = check->options;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, options_program(), command, path, input ? "--try" : NULL, input, NULL);
    if (options->export_all || check->printed_exports_all)
        g_strv_builder_add(builder, "--export-all");
    options_spell_subject(options, builder);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return shell_join((const char *const *)words);
}

/* The first command repeats the run before the change, and the second the run after it. */
static void print_witness(const struct check *check, const char *path, const struct counterexample *witness)
{
    g_autofree char *before = replay_command(check, path, witness->replay);
    printf("  call    %s\n  before  %s\n  after   %s\n  replay  %s\n", witness->call, witness->before,
           witness->after, before);
    if (check->is_pair) {
        g_autofree char *after = replay_command(check, input_at(check, 1)->path, witness->replay);
        printf("          %s\n", after);
    } else if (witness->is_native) {
        g_autofree char *input = shell_join((const char *const *)witness->replay),
                        *again = subject_command(check, "check", path, input);
        printf("          %s\n", again);
    } else if (check->subject) {
        g_autofree char *transform = subject_command(check, "opt", path, NULL),
                        *after = run_command("-", witness->replay);
        printf("          %s | %s\n", transform, after);
    } else {
        g_auto(GStrv) words = g_strdupv(witness->replay);
        for (char **word = words; *word && word[1]; word++)
            if (g_str_equal(*word, "--entry") && g_str_has_prefix(word[1], "src"))
                memcpy(word[1], (char[]){'t', 'g', 't'}, strlen("src"));
        g_autofree char *after = replay_command(check, path, words);
        printf("          %s\n", after);
    }
}

static void print_judgement(const struct check *check, const struct input_file *input, const char *pass,
                            const struct judgement *result)
{
    g_autofree char *name = input_name(input);
    bool names_pass = pass && verdict_is_fault(result->verdict);
    printf("%s%s%s%s%s: %s\n", check->job_count > 1 ? name : "", check->job_count > 1 ? ": " : "",
           verdict_name(result->verdict), names_pass ? " in " : "", names_pass ? pass : "", result->reason);
    if (result->verdict == VERDICT_MISCOMPILE)
        print_witness(check, input->path, &result->counterexample);
    else if (result->detail && !g_str_has_prefix(result->detail, result->reason))
        print_indented(result->detail);
    else if (result->detail && strchr(result->detail, '\n'))
        print_indented(strchr(result->detail, '\n') + 1);
    if (!verdict_is_fault(result->verdict) && result->code.changed_functions) {
        print_compared_counts("  ", &result->code);
        print_uncompared(&result->code);
    }
    if (check->printed_exports_all)
        puts("  assumes that the module exports its internal functions (--export-all)");
    for (unsigned i = 0; i < LABEL_COUNT; i++)
        if (result->counterexample.labels >> i & 1)
            printf("  label   %s (--ignore %s drops faults that depend on it)\n", label_name(1u << i),
                   label_name(1u << i));
    if (names_pass && pass == check->whole &&
        (strchr(pass, ',') || strstr(pass, "<O") || subject_generates_code(check->subject))) {
        g_autofree char *reduce = subject_command(check, "reduce", input->path, NULL);
        printf("  blame   %s\n", reduce);
    }
}

static void print_as_json(const struct check *check, const struct input_file *input, const char *pass,
                          const struct judgement *result)
{
    g_autofree char *file = g_utf8_make_valid(input->path, -1);
    json_t *json = json_pack("{s:s}", "file", file);
    json_object_update_new(json, judgement_to_json(result));
    json_object_update_new(json, compared_code_to_json(&result->code));
    if (check->printed_exports_all)
        json_object_set_new(json, "export_all", json_true());
    if (result->optnone_functions)
        json_object_set_new(json, "optnone_functions", json_integer(result->optnone_functions));
    if (pass && verdict_is_fault(result->verdict))
        json_object_set_new(json, "pass", json_string(pass));
    if (check->subject && subject_major_version(check->subject) != LLVM_VERSION_MAJOR)
        json_object_update_new(json, json_pack("{s:s, s:i}", "version", subject_version(check->subject),
                                               "judged_by_version", LLVM_VERSION_MAJOR));
    print_json_line(json);
}

static bool finish_job(void *data, uint64_t index, GBytes *reply, const struct death *death)
{
    struct check *check = data;
    g_auto(scoped_judgement) result = {0};
    if (reply)
        judgement_from_bytes(reply, &result);
    else
        judgement_from_death(death, &result);
    check->printed_exports_all = check->jobs[index].exports_all;
    check->counts[result.verdict]++;
    if (judgement_shows_nothing(&result))
        check->unchecked += !check->flags.allow_uncompared || !judgement_lacks_only_runs(&result);
    else
        check->compared += result.verdict == VERDICT_AGREES || result.verdict == VERDICT_INCONCLUSIVE;
    check->optnone_functions += result.optnone_functions;
    check->faults += verdict_is_fault(result.verdict);
    if (!verdict_is_fault(result.verdict))
        compared_code_add_counts(&check->total, &result.code);
    if (result.verdict == VERDICT_INCONCLUSIVE)
        json_object_set_new(
            check->reasons, result.reason,
            json_integer(json_integer_value(json_object_get(check->reasons, result.reason)) + 1));

    const char *pass = death && *death->pass ? death->pass : check->whole;
    bool notable = verdict_is_fault(result.verdict) || death || check->flags.verbose ||
                   check->job_count == 1 || (check->flags.strict && result.verdict == VERDICT_INCONCLUSIVE);
    if (check->options->json || notable || result.verdict == VERDICT_ERROR)
        progress_hide();
    if (check->options->json)
        print_as_json(check, input_at(check, index), pass, &result);
    else if (result.verdict == VERDICT_ERROR)
        fprintf(stderr, "passfuzz: %s\n", result.reason);
    else if (notable)
        print_judgement(check, input_at(check, index), pass, &result);
    return fflush(stdout) == 0;
}

static void show_progress(void *data, uint64_t ended)
{
    const struct check *check = data;
    if (check->job_count > 1 && progress_is_due())
        progress_show("%u of %u files, %u with a fault", (unsigned)ended, check->job_count, check->faults);
    else if (check->job_count == 1 && check->jobs->progress.entries && progress_is_due())
        progress_show("searched %u of %u %s functions", check->jobs->progress.searched,
                      check->jobs->progress.entries, check->jobs->exports_all ? "internal" : "exported");
}

static void print_summary(const struct check *check)
{
    g_autofree char *caveat = check->subject ? version_caveat(check->subject) : NULL;
    if (caveat)
        puts(caveat);
    if (check->job_count == 1)
        return;
    if (check->total.changed_functions)
        print_compared_counts("", &check->total);
    printf("%u files", check->job_count);
    const char *separator = ":";
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (check->counts[verdict]) {
            printf("%s %u %s", separator, check->counts[verdict], verdict_name(verdict));
            separator = ",";
        }
    puts(check->counts[VERDICT_INCONCLUSIVE] ? "\ninconclusive because of:" : "");
    print_largest_counts(check->reasons, UINT_MAX, 8);
    if (check->counts[VERDICT_INCONCLUSIVE] && !check->flags.verbose && !check->flags.strict)
        puts("-v names those files, and the functions that were not compared.");
}

static int status_of(const struct check *check)
{
    if (check->faults)
        return STATUS_FAULT;
    if (check->counts[VERDICT_ERROR])
        return STATUS_USAGE;
    if (check->flags.strict && check->counts[VERDICT_INCONCLUSIVE])
        return STATUS_NOTHING;
    return check->unchecked && !check->compared ? STATUS_NOTHING : STATUS_CLEAN;
}

static int check_files(const struct options *options, struct subject *subject, struct check_flags flags)
{
    g_autoptr(GArray) inputs = inputs_list(options->files);
    json_auto_t *reasons = json_object();
    g_autofree char *whole = spec_name(&options->subject);
    struct check check = {.options = options,
                          .subject = subject,
                          .whole = whole,
                          .judge = judge_new(),
                          .inputs = inputs,
                          .flags = flags,
                          .reasons = reasons};
    check.is_pair = !subject && options->file_count == 2 &&
                    !g_file_test(options->files[0], G_FILE_TEST_IS_DIR) &&
                    !g_file_test(options->files[1], G_FILE_TEST_IS_DIR);
    check.job_count = check.is_pair ? 1 : inputs->len;
    check.jobs = shared_memory_new(check.job_count * sizeof *check.jobs);
    struct pool_jobs jobs = {.count = check.job_count,
                             .context = &check,
                             .run = run_job,
                             .finish = finish_job,
                             .tick = show_progress};
    pool_run(&jobs, MIN(options->jobs, check.job_count), &options->limits);
    judge_free(check.judge);
    shared_memory_free(check.jobs, check.job_count * sizeof *check.jobs);
    progress_hide();
    if (!options->json)
        print_summary(&check);
    if (check.optnone_functions && fflush(stdout) == 0)
        fprintf(stderr, "passfuzz: %u function%s optnone. %s\n", check.optnone_functions,
                check.optnone_functions == 1 ? " is" : "s are", optnone_advice);
    return status_of(&check);
}

static int run_check(const struct command *command, int argc, char **argv, GError **error)
{
    struct check_flags flags = {0};

    g_autofree char *time = NULL;
    g_auto(GStrv) functions = NULL;
    const GOptionEntry entries[] = {
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &flags.verbose,
         "Print the verdict of every file, not only faults", NULL},
        {"function", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &functions,
         "Call only this function; may be repeated", "NAME"},
        {"time", 0, 0, G_OPTION_ARG_FILENAME, &time,
         "Search each module for about this long, not for a fixed amount of work", "SECONDS"},
        {"allow-uncompared", 0, 0, G_OPTION_ARG_NONE, &flags.allow_uncompared,
         "Exit 0, not 3, for a valid output of which nothing could be compared", NULL},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &flags.strict, "Exit 3 if any file is inconclusive", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(scoped_options) options = {.judge = {.search.effort = EFFORT_THOROUGH, .rerun_invariants = true}};
    if (!options_parse(&options, command,
                       OPTIONS_SUBJECT | OPTIONS_JUDGE | OPTIONS_SEED | OPTIONS_JOBS | OPTIONS_JSON |
                           OPTIONS_EXPORT_ALL | OPTIONS_TRY,
                       entries, argc, argv, error))
        return STATUS_USAGE;
    if (!options.file_count)
        return usage_error(command, error, "name the files to check, or - for standard input");
    if (flags.strict && flags.allow_uncompared)
        return usage_error(command, error, "--strict and --allow-uncompared contradict each other");
    options.judge.search.entry_names = (const char *const *)functions;
    if (time && !options_read_time(time, &options.judge.search.seconds, error))
        return STATUS_USAGE;
    struct subject_spec spec = options.subject;
    spec.target = (struct target){0}; /* a pair has a target too */
    bool has_subject =
        spec.passes || spec_has_any(&spec) || options.judge.no_semantics || options.judge.debug_invariant;
    if (options.export_all && !has_subject)
        return usage_error(command, error,
                           "--export-all needs a pipeline, since a pair is already transformed");
    g_autoptr(scoped_subject) subject = has_subject ? options_open_subject(&options, error) : NULL;
    return has_subject && !subject ? STATUS_USAGE : check_files(&options, subject, flags);
}

const struct command command_check = {
    .name = "check",
    .arguments = "FILE_OR_DIR... [-- LLVM_OPTION...]",
    .summary = "Judge a pipeline on your own modules, or a pair of modules",
    .details =
        "  passfuzz check -passes=P FILE_OR_DIR...   run P on each module and judge the result\n"
        "  passfuzz check BEFORE AFTER               judge a pair of modules\n"
        "  passfuzz check FILE_OR_DIR                judge @tgt against @src, @tgt2 against @src2, ...\n\n"
        "Exit status: 0 no fault, 1 a fault, 2 unreadable input, 3 no change could be compared\n"
        "(with --strict: any file is inconclusive).\n",
    .run = run_check,
};
