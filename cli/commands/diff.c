/*
 * `passfuzz diff`: runs two subjects on the same files or generated cases, and reports which is wrong and
 * which optimises more.
 */
#include "cli/inputs.h"
#include "cli/interrupts.h"
#include "cli/options.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "fuzzers/diff/differential.h"
#include "generators/recipe.h"
#include "generators/tuner.h"
#include "ir/module.h"
#include "ir/translate.h"
#include "oracles/judge/verdict_io.h"

#include <errno.h>
#include <inttypes.h>

enum { DEFAULT_CASES = 1000, MIN_CASES_TO_SHAPE = 100, GENERATED_RERUN_PERIOD = 32 };

struct diff_options {
    char *passes, *opt_path, *folder, *time;
    uint64_t cases;
    double seconds;
    gboolean excuse;
};

static void diff_options_clear(struct diff_options *own)
{
    g_free(own->passes);
    g_free(own->opt_path);
    g_free(own->folder);
    g_free(own->time);
}

typedef struct diff_options scoped_diff_options;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_diff_options, diff_options_clear)

struct diff {
    const struct options *options;
    const struct diff_options *own;
    struct differential run;
    char *names[SIDE_COUNT];
    GArray *inputs;         /* NULL where cases are generated */
    struct profile profile; /* of those */
    gint64 deadline_us;
    GHashTable *faults_shown;
    struct diff_tally tally;
    GError *error; /* the first file that could not be written */
};

static const char *const side_keys[SIDE_COUNT] = {"first", "second"};
static const char *const contrast_names[CONTRAST_COUNT] = {"neither",     "only_first",   "only_second",
                                                           "same_output", "other_output", "not_compared"};

/* Cases */

static GBytes *load_file(void *context, uint64_t index, GError **error)
{
    const struct diff *diff = context;
    const struct input_file *input = &g_array_index(diff->inputs, struct input_file, index);
    g_autofree char *name = input_name(input);
    g_autoptr(GBytes) bytes = input_read(input, error);
    g_auto(scoped_context) llvm = context_new();
    return bytes && target_parse(&diff->options->subject.target, llvm, name, &bytes, error)
               ? g_steal_pointer(&bytes)
               : NULL;
}

/* As text, so that a saved case is exactly the one that was judged. */
static GBytes *generate(void *context, uint64_t index, GError **error)
{
    const struct diff *diff = context;
    size_t tape_bytes = profile_tape_bytes(&diff->profile);
    g_autofree uint8_t *tape = g_malloc(tape_bytes);
    tape_fill(tape, tape_bytes, hash_add(hash_finish(diff->options->judge.search.seed), index));
    struct recipe recipe = {.profile = diff->profile, .tape = tape, .tape_bytes = tape_bytes};
    char *text = recipe_to_text(&recipe, error);
    return text ? g_bytes_new_take(text, strlen(text)) : NULL;
}

/*
 * Tunes the generator for the first subject. This is skipped for a short run, which would spend most of its
 * time on it, and if the subject dies while tuning.
 */
static bool choose_profile(struct diff *diff, GError **error)
{
    diff->profile = profile_default();
    diff->profile.llvm_version = (uint16_t)MIN(subject_major_version(diff->run.subjects[SIDE_FIRST]),
                                               subject_major_version(diff->run.subjects[SIDE_SECOND]));
    if (!profile_set_target(&diff->profile, &diff->options->subject.target, error))
        return false;
    g_auto(scoped_death) death = {0};
    if (diff->run.case_count >= MIN_CASES_TO_SHAPE)
        tuner_shape_profile(&diff->profile, diff->run.subjects[SIDE_FIRST], &death);
    return true;
}

/* What to call a case that the output points to. With -o, this saves a generated one under that name. */
static char *mention_case(struct diff *diff, uint64_t index)
{
    if (diff->inputs)
        return input_name(&g_array_index(diff->inputs, struct input_file, index));
    if (!diff->own->folder || diff->error)
        return g_strdup_printf("case %" PRIu64, index);
    g_autofree char *path = g_strdup_printf("%s/case-%" PRIu64 ".ll", diff->own->folder, index);
    g_autoptr(GBytes) text = generate(diff, index, NULL);
    g_file_set_contents(path, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text), &diff->error);
    return g_utf8_make_valid(path, -1);
}

/* Each case */

/* Generated cases repeat one fault many times, so only the first of each kind is shown. */
static void print_fault(struct diff *diff, uint64_t index, unsigned side, const struct judgement *fault)
{
    if (!diff->inputs && !g_hash_table_add(diff->faults_shown, g_strdup_printf("%u%s", side, fault->reason)))
        return;
    g_autofree char *name = mention_case(diff, index);
    const struct counterexample *witness = &fault->counterexample;
    progress_hide();
    printf("%s: %s in %s: %s\n", name, verdict_name(fault->verdict), diff->names[side], fault->reason);
    if (fault->verdict == VERDICT_MISCOMPILE)
        printf("  call    %s\n  before  %s\n  after   %s\n", witness->call, witness->before, witness->after);
    else if (fault->detail && !g_str_equal(fault->detail, fault->reason))
        print_indented(fault->detail);
}

static void print_case_as_json(struct diff *diff, uint64_t index, const struct diff_side sides[SIDE_COUNT])
{
    json_t *wrong = json_array(), *json = json_pack("{s:I, s:s, s:o}", "case", (json_int_t)index, "contrast",
                                                    contrast_names[contrast_of(sides)], "wrong", wrong);
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        json_object_set_new(json, side_keys[side], judgement_to_json(&sides[side].judgement));
        if (verdict_is_fault(sides[side].judgement.verdict))
            json_array_append_new(wrong, json_string(side_keys[side]));
    }
    if (diff->inputs || (diff->own->folder && json_array_size(wrong))) {
        g_autofree char *name = mention_case(diff, index);
        json_object_set_new(json, "file", json_string(name));
    }
    print_json_line(json);
}

static bool report_case(void *context, uint64_t index, const struct diff_side sides[SIDE_COUNT])
{
    struct diff *diff = context;
    tally_add(&diff->tally, index, sides);
    if (diff->options->json) {
        print_case_as_json(diff, index, sides);
    } else if (sides[SIDE_FIRST].judgement.verdict == VERDICT_ERROR) {
        progress_hide();
        fprintf(stderr, "passfuzz: %s\n", sides[SIDE_FIRST].judgement.reason);
    } else {
        for (unsigned side = 0; side < SIDE_COUNT; side++)
            if (verdict_is_fault(sides[side].judgement.verdict))
                print_fault(diff, index, side, &sides[side].judgement);
    }
    if (!diff->options->json && progress_is_due())
        progress_show("%" PRIu64 " cases compared", diff->tally.cases);
    return fflush(stdout) == 0 && !interruptions && g_get_monotonic_time() < diff->deadline_us;
}

/* The summary */

static uint64_t fault_count(const struct diff *diff, unsigned side)
{
    uint64_t count = 0;
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        count += verdict_is_fault(verdict) ? diff->tally.verdicts[side][verdict] : 0;
    return count;
}

static json_t *side_to_json(struct diff *diff, unsigned side)
{
    json_t *verdicts = json_object(), *leads = json_object();
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        json_object_set_new(verdicts, verdict_name(verdict),
                            json_integer((json_int_t)diff->tally.verdicts[side][verdict]));
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const struct lead *lead = &diff->tally.leads[measure][side];
        g_autofree char *example = lead->cases ? mention_case(diff, lead->example) : NULL;
        if (example)
            json_object_set_new(leads, measure_name(measure),
                                json_pack("{s:I, s:I, s:s}", "cases", (json_int_t)lead->cases, "by",
                                          (json_int_t)lead->amount, "example", example));
    }
    return json_pack("{s:s, s:s, s:I, s:o, s:o}", "subject", diff->names[side], "version",
                     subject_version(diff->run.subjects[side]), "faults", (json_int_t)fault_count(diff, side),
                     "verdicts", verdicts, "leaves_fewer", leads);
}

static void print_summary_as_json(struct diff *diff)
{
    json_t *json = json_pack("{s:I}", "cases", (json_int_t)diff->tally.cases);
    for (enum contrast contrast = 0; contrast < CONTRAST_COUNT; contrast++)
        json_object_set_new(json, contrast_names[contrast],
                            json_integer((json_int_t)diff->tally.contrasts[contrast]));
    for (unsigned side = 0; side < SIDE_COUNT; side++)
        json_object_set_new(json, side_keys[side], side_to_json(diff, side));
    print_json_line(json);
}

static void print_verdicts(const struct diff *diff, unsigned side)
{
    printf("\n%s: %s\n ", side_keys[side], diff->names[side]);
    const char *separator = "";
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (!diff->tally.verdicts[side][verdict])
            continue;
        printf("%s %" PRIu64 " %s", separator, diff->tally.verdicts[side][verdict], verdict_name(verdict));
        separator = ",";
    }
    g_autofree char *caveat = version_caveat(diff->run.subjects[side]);
    printf("%s%s\n", caveat ? "\n  " : "", caveat ? caveat : "");
}

static void print_leads(struct diff *diff, unsigned side)
{
    bool has_heading = false;
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const struct lead *lead = &diff->tally.leads[measure][side];
        if (!lead->cases)
            continue;
        if (!has_heading)
            printf("  %-14s %8s %8s  %s\n", "leaves fewer", "in cases", "by", "smallest example");
        has_heading = true;
        g_autofree char *example = mention_case(diff, lead->example);
        printf("  %-14s %8" PRIu64 " %8" PRIu64 "  %s\n", measure_name(measure), lead->cases, lead->amount,
               example);
    }
}

static void print_summary(struct diff *diff)
{
    static const char *const phrases[CONTRAST_COUNT] = {"changed by neither",
                                                        "changed only by the first",
                                                        "changed only by the second",
                                                        "changed by both, in one way",
                                                        "changed by both, in different ways",
                                                        "not compared: a fault, or no output"};
    const struct diff_tally *tally = &diff->tally;
    printf("%" PRIu64 " case%s\n", tally->cases, tally->cases == 1 ? "" : "s");
    for (enum contrast contrast = 0; contrast < CONTRAST_COUNT; contrast++)
        if (tally->contrasts[contrast])
            printf("%8" PRIu64 "  %s\n", tally->contrasts[contrast], phrases[contrast]);
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        print_verdicts(diff, side);
        print_leads(diff, side);
    }
    bool first = fault_count(diff, SIDE_FIRST), second = fault_count(diff, SIDE_SECOND);
    if (first == second)
        puts(first ? "\nBoth are wrong." : "\nNo fault was found in either.");
    else
        printf("\nOnly %s is wrong.\n", diff->names[first ? SIDE_FIRST : SIDE_SECOND]);
    if ((first || second) && !diff->inputs && !diff->own->folder)
        puts("The same command with -o DIR saves the cases that are named here.");
}

static int status_of(const struct diff *diff)
{
    const uint64_t *first = diff->tally.verdicts[SIDE_FIRST], *second = diff->tally.verdicts[SIDE_SECOND];
    if (fault_count(diff, SIDE_FIRST) || (fault_count(diff, SIDE_SECOND) && !diff->own->excuse))
        return STATUS_FAULT;
    if (first[VERDICT_ERROR] || diff->error)
        return STATUS_USAGE;
    if (first[VERDICT_AGREES] || second[VERDICT_AGREES] || diff->tally.partly_compared)
        return STATUS_CLEAN;
    bool all_unchanged = !first[VERDICT_INCONCLUSIVE] && !second[VERDICT_INCONCLUSIVE];
    return all_unchanged && diff->inputs ? STATUS_CLEAN : STATUS_NOTHING;
}

/* Setting up */

/* The second subject is the first, apart from what the options replace. A plugin fits only one LLVM. */
static struct subject *open_second(const struct options *options, const struct diff_options *own,
                                   GError **error)
{
    struct subject_spec spec = options->subject;
    g_autofree char *passes = own->passes ? g_strdup(own->passes) : counterpart_pipeline(spec.passes, error);
    if (!passes) {
        g_prefix_error(error, "give --against-passes: ");
        return NULL;
    }
    if (!own->passes && !own->opt_path && g_str_equal(passes, spec.passes)) {
        fail(error, "-passes=%s has none of our passes: give --against-passes or --against-opt", passes);
        return NULL;
    }
    spec.passes = passes;
    if (own->opt_path) {
        spec.opt_path = own->opt_path;
        spec.plugins = NULL;
    }
    return subject_open(&spec, error);
}

static char *name_subject(const struct subject *subject)
{
    const struct subject_spec *spec = subject_spec(subject);
    g_autofree char *name = g_strconcat(spec->passes, spec->opt_path ? " of " : NULL, spec->opt_path, NULL);
    return g_utf8_make_valid(name, -1);
}

static bool choose_cases(struct diff *diff, GError **error)
{
    const struct diff_options *own = diff->own;
    bool has_files = diff->options->file_count > 0;
    diff->run.judge.search.effort = has_files ? EFFORT_THOROUGH : EFFORT_QUICK;
    diff->run.rerun_period = has_files ? 1 : GENERATED_RERUN_PERIOD;
    diff->run.load = has_files ? load_file : generate;
    if (has_files) {
        diff->inputs = inputs_list(diff->options->files);
        diff->run.case_count = diff->inputs->len;
        return true;
    }
    uint64_t unless_given = own->seconds > 0 ? INT64_MAX : DEFAULT_CASES;
    diff->run.case_count = own->cases ? own->cases : unless_given;
    if (own->folder && g_mkdir_with_parents(own->folder, 0777))
        return fail(error, "cannot create %s: %s", own->folder, g_strerror(errno));
    return choose_profile(diff, error);
}

static int compare(struct diff *diff, GError **error)
{
    if (!choose_cases(diff, error))
        return STATUS_USAGE;
    for (unsigned side = 0; side < SIDE_COUNT; side++)
        diff->names[side] = name_subject(diff->run.subjects[side]);
    diff->faults_shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    diff->deadline_us = diff->own->seconds > 0
                            ? g_get_monotonic_time() + (gint64)(MIN(diff->own->seconds, 1e9) * G_USEC_PER_SEC)
                            : INT64_MAX;
    if (!diff->inputs)
        interrupts_catch();
    differential_run(&diff->run, diff->options->jobs, &diff->options->limits);
    progress_hide();
    if (diff->options->json)
        print_summary_as_json(diff);
    else
        print_summary(diff);
    int status = status_of(diff);
    *error = diff->error;
    g_hash_table_unref(diff->faults_shown);
    g_clear_pointer(&diff->inputs, g_array_unref);
    for (unsigned side = 0; side < SIDE_COUNT; side++)
        g_free(diff->names[side]);
    return status;
}

static int run_diff(const struct command *command, int argc, char **argv, GError **error)
{
    g_auto(scoped_diff_options) own = {0};
    g_autofree char *cases = NULL;
    const GOptionEntry entries[] = {
        {"against-passes", 0, 0, G_OPTION_ARG_FILENAME, &own.passes,
         "The second pipeline (default: the upstream counterpart of the first)", "PIPELINE"},
        {"against-opt", 0, 0, G_OPTION_ARG_FILENAME, &own.opt_path,
         "Run the second pipeline in this opt binary", "PATH"},
        {"excuse-second", 0, 0, G_OPTION_ARG_NONE, &own.excuse,
         "Report the faults of the second subject, but do not fail for them", NULL},
        {"cases", 0, 0, G_OPTION_ARG_FILENAME, &cases, "How many cases to generate (default 1000)", "N"},
        {"time", 0, 0, G_OPTION_ARG_FILENAME, &own.time,
         "Generate cases for this long; 10m, 8h and 2d work too", "SECONDS"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &own.folder,
         "Save the generated cases that the report names", "DIR"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(scoped_options) options = {0};
    if (!options_parse(&options, command,
                       OPTIONS_SUBJECT | OPTIONS_JUDGE | OPTIONS_SEED | OPTIONS_JOBS | OPTIONS_JSON, entries,
                       argc, argv, error))
        return STATUS_USAGE;
    if (!options_read_count("--cases", cases, INT64_MAX, &own.cases, error))
        return STATUS_USAGE;
    if (own.time && !options_read_time(own.time, &own.seconds, error))
        return STATUS_USAGE;
    if (options.file_count && (own.cases || own.seconds > 0 || own.folder))
        return usage_error(command, error, "--cases, --time and -o are for generated cases, not files");
    g_autoptr(scoped_subject) first = options_open_subject(&options, error);
    g_autoptr(scoped_subject) second = first ? open_second(&options, &own, error) : NULL;
    struct diff diff = {
        .options = &options,
        .own = &own,
        .run = {.subjects = {first, second}, .judge = options.judge, .context = &diff, .report = report_case},
    };
    return second ? compare(&diff, error) : STATUS_USAGE;
}

const struct command command_diff = {
    .name = "diff",
    .arguments = "-passes=P [FILE_OR_DIR...] [-- LLVM_OPTION...]",
    .summary = "Compare a pass with its upstream counterpart, or any two subjects",
    .details =
        "Both outputs are judged against the input. Without files, cases are generated, and\n"
        "Ctrl-C ends the run with its table.\n\n"
        "  passfuzz diff -passes=pf-sroa                          against upstream's sroa\n"
        "  passfuzz diff -passes=gvn --against-passes=newgvn DIR  two pipelines, on your files\n"
        "  passfuzz diff -passes=licm --against-opt opt-19        two versions of one pass\n\n"
        "Exit status: 0 no fault, 1 a fault on either side, 2 unreadable input, 3 nothing was checked.\n"
        "A missed optimisation is not a fault.\n",
    .run = run_diff,
};
