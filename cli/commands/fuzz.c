/* `passfuzz fuzz`: turns the command line into the options of a campaign, and runs it. */
#include "base/shell.h"
#include "cli/fuzz_output.h"
#include "cli/options.h"
#include "generators/backend/backend.h"
#include "generators/csmith.h"
#include "subjects/forcing.h"

enum { MAX_SHARDS = 1000000, SKIPPED_SHOWN = 3 };

/* Generated modules are small, so a pipeline that takes this long on one is stuck. */
static const double default_timeout_seconds = 5;

struct fuzz_flags {
    char *dir, *time, *cases, *shard, *generator, *guide, *baseline, *min_size, *max_findings;
    char **seeds, **known;
    gboolean no_forcing, reduce_all;
};

static void fuzz_flags_clear(struct fuzz_flags *flags)
{
    char *strings[] = {flags->dir,   flags->time,     flags->cases,    flags->shard,       flags->generator,
                       flags->guide, flags->baseline, flags->min_size, flags->max_findings};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    g_strfreev(flags->seeds);
    g_strfreev(flags->known);
}

typedef struct fuzz_flags scoped_fuzz_flags;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_fuzz_flags, fuzz_flags_clear)

static bool parse_flags(const struct command *command, int argc, char **argv, struct fuzz_flags *flags,
                        struct options *options, GError **error)
{
    const GOptionArg text = G_OPTION_ARG_FILENAME, list = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, text, &flags->dir, "The campaign's folder (default: passfuzz-out/PIPELINE)",
         "DIR"},
        {"time", 0, 0, text, &flags->time, "Stop after this long; 10m, 8h and 2d work too", "SECONDS"},
        {"cases", 0, 0, text, &flags->cases, "Stop when all runs and shards together have run this many",
         "N"},
        {"max-findings", 0, 0, text, &flags->max_findings, "Stop at this many open findings", "N"},
        {"seeds", 0, 0, list, &flags->seeds, "Mutate these modules, such as a pass's own tests",
         "FILE_OR_DIR"},
        {"generator", 0, 0, text, &flags->generator,
         "Where cases come from (default: mutate with --seeds, else ir)", "ir|mutate|csmith"},
        {"guide", 0, 0, text, &flags->guide,
         "Keep and vary the cases that reach new code, or do not (default: coverage for a plugin)",
         "coverage|blind"},
        {"min-size", 0, 0, text, &flags->min_size, "Generate modules of at least this many instructions",
         "N"},
        {"shard", 0, 0, text, &flags->shard, "Run slice I of N of the cases; I counts from 0", "I/N"},
        {"known", 0, 0, list, &flags->known,
         "Do not report the findings of this folder, or the shipped upstream cases", "DIR|upstream"},
        {"baseline-opt", 0, 0, text, &flags->baseline,
         "Report only what this opt, or with --codegen this llc, gets right", "PATH"},
        {"reduce-all", 0, 0, G_OPTION_ARG_NONE, &flags->reduce_all,
         "Reduce every miscompile to the end, however slow that makes the campaign", NULL},
        {"no-forcing", 0, 0, G_OPTION_ARG_NONE, &flags->no_forcing,
         "Do not vary the options that force upstream's passes past their cost models", NULL},
        G_OPTION_ENTRY_NULL,
    };
    return options_parse(options, command,
                         OPTIONS_SUBJECT | OPTIONS_JUDGE | OPTIONS_SEED | OPTIONS_JOBS | OPTIONS_JSON,
                         entries, argc, argv, error);
}

static bool read_shard(const char *text, struct schedule_options *schedule, GError **error)
{
    g_auto(GStrv) numbers = g_strsplit(text, "/", 2);
    guint64 shard, count;
    if (g_strv_length(numbers) != 2 ||
        !g_ascii_string_to_unsigned(numbers[1], 10, 1, MAX_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(numbers[0], 10, 0, count - 1, &shard, NULL))
        return fail(error, "--shard %s: give I/N with I from 0 to N-1, as in 0/4", text);
    schedule->shard = (uint32_t)shard;
    schedule->shard_count = (uint32_t)count;
    return true;
}

static bool read_generator(const struct fuzz_flags *flags, enum generator *generator, GError **error)
{
    const char *name = flags->generator ? flags->generator : flags->seeds ? "mutate" : "ir";
    for (*generator = 0; *generator < GENERATOR_COUNT && !g_str_equal(name, generator_name(*generator));)
        ++*generator;
    if (*generator == GENERATOR_COUNT)
        return fail(error, "--generator %s: the generators are ir, mutate and csmith", name);
    if (*generator == GENERATOR_MUTATE && !flags->seeds)
        return fail(error, "--generator mutate needs modules to mutate: give --seeds");
    return *generator == GENERATOR_MUTATE || !flags->seeds ||
           fail(error, "--seeds goes with --generator mutate, not %s", name);
}

static bool read_limits(const struct fuzz_flags *flags, struct campaign_options *campaign, GError **error)
{
    uint64_t cases = UINT64_MAX, max_findings = 0;
    if (!options_read_count("--cases", flags->cases, INT64_MAX, &cases, error) ||
        !options_read_count("--max-findings", flags->max_findings, INT_MAX, &max_findings, error))
        return false;
    campaign->schedule.case_limit = cases;
    campaign->max_findings = (unsigned)max_findings;
    double seconds = 0;
    if (flags->time && !options_read_time(flags->time, &seconds, error))
        return false;
    if (seconds > 0)
        campaign->deadline.monotonic_seconds = (double)campaign->began_us / G_USEC_PER_SEC + seconds;
    return !flags->shard || read_shard(flags->shard, &campaign->schedule, error);
}

static bool read_flags(const struct fuzz_flags *flags, struct campaign_options *campaign, GError **error)
{
    struct profile *profile = &campaign->schedule.profile;
    uint64_t min_size = 0;
    if (!options_read_count("--min-size", flags->min_size, PROFILE_MAX_SIZE, &min_size, error))
        return false;
    if (min_size)
        profile_set_min_size(profile, (unsigned)min_size);
    if (flags->guide && !g_str_equal(flags->guide, "blind") && !g_str_equal(flags->guide, "coverage"))
        return fail(error, "--guide %s: give coverage or blind", flags->guide);
    if (flags->guide)
        campaign->guide = g_str_equal(flags->guide, "blind") ? GUIDE_BLIND : GUIDE_COVERAGE;
    return read_limits(flags, campaign, error) && read_generator(flags, &campaign->schedule.generator, error);
}

static char *default_folder(const struct subject_spec *spec)
{
    g_autofree char *passes = spec_name(spec);
    g_autofree char *name =
        g_strcanon(g_strndup(passes, 80), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
    return g_build_filename("passfuzz-out", name, NULL);
}

static char *command_line(char **argv)
{
    g_autofree char *arguments = shell_join((const char *const *)argv);
    return g_strconcat(options_program(), " ", arguments, NULL);
}

static void print_seeds(const struct seed_pool *seeds)
{
    const GPtrArray *skipped = seed_pool_skipped(seeds);
    for (unsigned i = 0; i < MIN(skipped->len, SKIPPED_SHOWN); i++)
        fprintf(stderr, "Skipping %s\n", (const char *)skipped->pdata[i]);
    if (skipped->len > SKIPPED_SHOWN)
        fprintf(stderr, "Skipping %u more files.\n", skipped->len - SKIPPED_SHOWN);
    g_autofree char *warning = seed_pool_optnone_warning(seeds);
    if (warning)
        fprintf(stderr, "%s\n", warning);
}

/* With --no-semantics, a change that the verifier accepts is all that can be checked. */
static int status_of(const struct campaign_options *options, const struct campaign_status *status)
{
    if (status->findings)
        return STATUS_FAULT;
    const uint64_t *counts = status->round.counts;
    if (!status->out_of_time && counts[options->triage.judge.no_semantics ? TOTAL_CHANGED : TOTAL_CHECKED])
        return STATUS_CLEAN;
    fflush(stdout);
    if (status->out_of_time || !counts[TOTAL_CASES])
        fputs("passfuzz: no case was run\n", stderr);
    else if (counts[TOTAL_CHANGED])
        fputs("passfuzz: no change that the pipeline made could be checked\n", stderr);
    else
        fputs("passfuzz: the pipeline changed no module, so nothing was checked\n", stderr);
    return STATUS_NOTHING;
}

static int run_campaign(const struct campaign_options *options, bool json, GError **error)
{
    struct fuzz_output output = {.options = options, .json = json};
    struct campaign_listener listener = fuzz_output_listener(&output);
    g_autoptr(scoped_campaign) campaign = campaign_open(options, &listener, error);
    if (!campaign)
        return STATUS_USAGE;
    const struct campaign_status *status = campaign_status(campaign);
    fuzz_output_start(&output, status);
    bool ended_well = campaign_run(campaign, error);
    fuzz_output_summary(&output, status);
    return ended_well || status->findings ? status_of(options, status) : STATUS_USAGE;
}

static int run_fuzz(const struct command *command, int argc, char **argv, GError **error)
{
    g_auto(scoped_fuzz_flags) flags = {0};
    g_auto(scoped_options) options = {.limits.cpu_seconds = default_timeout_seconds};
    if (!parse_flags(command, argc, argv, &flags, &options, error))
        return STATUS_USAGE;
    if (options.file_count)
        return usage_error(command, error, "%s: fuzz takes no files; to mutate modules, give --seeds",
                           options.files[0]);
    struct campaign_options campaign = {
        .schedule = {.profile = profile_default(), .seed = options.judge.search.seed, .shard_count = 1},
        .began_us = g_get_monotonic_time(),
        .has_seed = options.has_seed,
        .limits = options.limits,
        .jobs = options.jobs};
    g_autoptr(GError) problem = NULL;
    if (!read_flags(&flags, &campaign, &problem) ||
        (!flags.seeds && !profile_set_target(&campaign.schedule.profile, &options.subject.target, &problem)))
        return usage_error(command, error, "%s", problem->message);

    g_autoptr(scoped_subject) subject = options_open_subject(&options, error);
    g_autoptr(scoped_seed_pool) seeds =
        subject && flags.seeds ? seed_pool_load((const char *const *)flags.seeds, &options.subject.target,
                                                campaign.deadline, error)
                               : NULL;
    if (*error || (campaign.schedule.generator == GENERATOR_CSMITH && !csmith_check_tools(error)))
        return STATUS_USAGE;
    if (seeds)
        print_seeds(seeds);
    if (!flags.dir)
        flags.dir = default_folder(&options.subject);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    options_spell_faults(builder);
    g_auto(GStrv) faults = g_strv_builder_end(builder);
    g_autofree char *found_by = command_line(argv);
    campaign.dir = flags.dir;
    campaign.subject = subject;
    campaign.schedule.seeds = seeds;
    if (subject_generates_code(subject))
        profile_aim_at_code_generator(&campaign.schedule.profile, spec_has_passes(&options.subject));
    campaign.schedule.profile.forcing_rows = flags.no_forcing ? 0 : forcing_rows_for(subject);
    campaign.schedule.profile.llvm_version =
        MIN(campaign.schedule.profile.llvm_version, subject_major_version(subject));
    campaign.triage = (struct triage_options){.judge = options.judge,
                                              .timeout_ms = options.subject.timeout_ms,
                                              .memory_bytes = options.limits.memory_bytes,
                                              .reduce_all = flags.reduce_all,
                                              .known = (const char *const *)flags.known,
                                              .baseline_opt = flags.baseline,
                                              .found_by = found_by,
                                              .program = options_program(),
                                              .program_options = (const char *const *)faults};
    return run_campaign(&campaign, options.json, error);
}

const struct command command_fuzz = {
    .name = "fuzz",
    .arguments = "-passes=P [-o DIR] [-- LLVM_OPTION...]",
    .summary = "Hunt for faults of a pipeline on generated modules",
    .details = "  passfuzz fuzz -passes=mergefunc --time 60\n"
               "  passfuzz fuzz -load-pass-plugin=./MyPass.so -passes=my-pass --seeds test/ -o out\n\n"
               "Without a limit it runs until Ctrl-C. Running it again on DIR resumes.\n\n"
               "Exit status: 0 no fault, 1 DIR has an open finding, 2 bad usage or DIR cannot be written,\n"
               "3 nothing could be checked.\n",
    .run = run_fuzz,
};
