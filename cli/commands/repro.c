/* `passfuzz repro`: replay findings, with one opt or as a table across several. Each replay is a job of a
 * pool. */
#include "base/pool.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/repro_input.h"
#include "crashes/triage/blame.h"
#include "oracles/judge/verdict_io.h"

/* The pool's workers need no limits: each replay runs the subject in a further process, which has them. */
static const struct worker_limits no_limits;

struct repro {
    struct options *options;
    GArray *inputs;
    unsigned columns; /* one for each --opt, and at least one */
    uint64_t job;     /* in a worker */
    json_t *replays;
    unsigned counts[VERDICT_COUNT], faults, unchecked;
};

static const struct input_file *input_of(const struct repro *repro, uint64_t job)
{
    return &g_array_index(repro->inputs, struct input_file, job / repro->columns);
}

static const char *opt_of(const struct repro *repro, uint64_t job)
{
    return repro->options->opt_paths ? repro->options->opt_paths[job % repro->columns] : NULL;
}

static GBytes *replay(void *data, GBytes *request G_GNUC_UNUSED)
{
    struct repro *repro = data;
    repro->options->subject.opt_path = opt_of(repro, repro->job);
    g_autoptr(GError) error = NULL;
    g_auto(repro_input) self = {0};
    if (!repro_input_open(&self, input_of(repro, repro->job), repro->options, &error))
        return judgement_to_bytes(&(struct judgement){.verdict = VERDICT_ERROR, .reason = error->message});
    json_auto_t *json = judgement_to_json(&self.reproducer.judgement);
    json_object_set_new(json, "version", json_string(subject_version(self.subject)));
    if (verdict_is_fault(self.reproducer.judgement.verdict)) {
        if (!self.finding)
            self.reproducer.pass = spec_has_passes(subject_spec(self.subject))
                                       ? blame_name(subject_spec(self.subject)->passes)
                                       : g_strdup("llc");
        g_autofree char *description = repro_input_describe(&self);
        json_object_set_new(json, "description", json_string(description));
    }
    char *text = json_dumps(json, JSON_COMPACT);
    return g_bytes_new_take(text, strlen(text));
}

static GBytes *run_job(void *data, uint64_t job)
{
    struct repro *repro = data;
    repro->job = job;
    g_auto(scoped_death) death = {0};
    GBytes *reply = worker_run_once(replay, repro, &no_limits, &death);
    return reply ? reply
                 : judgement_to_bytes(
                       &(struct judgement){.verdict = VERDICT_ERROR, .reason = death.description});
}

static const char *member(const json_t *replay, const char *key)
{
    return json_string_value(json_object_get(replay, key));
}

static bool is_sound(const json_t *replay)
{
    return g_str_equal(member(replay, "verdict"), "agrees") ||
           g_str_equal(member(replay, "verdict"), "unchanged");
}

static void print_replay(const json_t *replay)
{
    const char *file = member(replay, "file"), *reason = member(replay, "reason");
    if (member(replay, "description"))
        printf("%s: %s\n", file, member(replay, "description"));
    else if (is_sound(replay))
        printf("%s: no fault with LLVM %s: %s\n", file, member(replay, "version"), reason);
    else if (member(replay, "version"))
        printf("%s: %s: %s\n", file, member(replay, "verdict"), reason);
    else
        fprintf(stderr, "passfuzz: %s%s%s\n", strstr(reason, file) ? "" : file,
                strstr(reason, file) ? "" : ": ", reason);
}

static bool finish_job(void *data, uint64_t job, GBytes *reply, const struct death *death)
{
    struct repro *repro = data;
    g_autoptr(GBytes) bytes =
        reply
            ? g_bytes_ref(reply)
            : judgement_to_bytes(&(struct judgement){.verdict = VERDICT_ERROR, .reason = death->description});
    g_auto(scoped_judgement) result = {0};
    judgement_from_bytes(bytes, &result);
    repro->counts[result.verdict]++;
    repro->unchecked += judgement_shows_nothing(&result);
    repro->faults += verdict_is_fault(result.verdict);
    g_autofree char *name = input_name(input_of(repro, job));
    g_autofree char *opt = opt_of(repro, job) ? g_utf8_make_valid(opt_of(repro, job), -1) : NULL;
    json_t *replay = json_pack("{s:s, s:s*}", "file", name, "opt", opt);
    json_object_update_new(replay,
                           json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL));
    json_array_append_new(repro->replays, replay);
    progress_hide();
    if (repro->options->json)
        print_json_line(json_incref(replay));
    else if (repro->columns == 1)
        print_replay(replay);
    return fflush(stdout) == 0;
}

static void show_progress(void *data, uint64_t ended)
{
    const struct repro *repro = data;
    if (progress_is_due())
        progress_show("%u of %u replays", (unsigned)ended, repro->inputs->len * repro->columns);
}

/* Its version, or its path where that does not tell it from the others. */
static const char *column_title(const struct repro *repro, unsigned column)
{
    const char *version = NULL;
    for (size_t job = column; !version && job < json_array_size(repro->replays); job += repro->columns)
        version = member(json_array_get(repro->replays, job), "version");
    for (size_t job = 0; version && job < json_array_size(repro->replays); job++)
        if (job % repro->columns != column &&
            g_strcmp0(version, member(json_array_get(repro->replays, job), "version")) == 0)
            version = NULL;
    return version ? version : opt_of(repro, column);
}

static void print_cell(const struct repro *repro, unsigned column, const char *text)
{
    size_t width = MAX(strlen(column_title(repro, column)), strlen("inconclusive"));
    printf("  %-*s", column + 1 == repro->columns ? 0 : (int)width, text);
    if (column + 1 == repro->columns)
        putchar('\n');
}

static void print_table(const struct repro *repro)
{
    size_t job, width = 0;
    const json_t *replay;
    json_array_foreach(repro->replays, job, replay) width = MAX(width, strlen(member(replay, "file")));
    printf("%*s", (int)width, "");
    for (unsigned column = 0; column < repro->columns; column++)
        print_cell(repro, column, column_title(repro, column));
    json_array_foreach(repro->replays, job, replay)
    {
        if (job % repro->columns == 0)
            printf("%-*s", (int)width, member(replay, "file"));
        print_cell(repro, job % repro->columns, is_sound(replay) ? "ok" : member(replay, "verdict"));
    }
    json_array_foreach(repro->replays, job, replay) if (!is_sound(replay) && !member(replay, "description"))
        printf("%s with %s: %s\n", member(replay, "file"), column_title(repro, job % repro->columns),
               member(replay, "reason"));
}

static int run_repro(const struct command *command, int argc, char **argv, GError **error)
{
    g_auto(scoped_options) options = {0};
    if (!options_parse(&options, command,
                       OPTIONS_SUBJECT | OPTIONS_JUDGE | OPTIONS_JOBS | OPTIONS_JSON | OPTIONS_SEVERAL_OPTS |
                           OPTIONS_TRUST,
                       NULL, argc, argv, error))
        return STATUS_USAGE;
    if (!options.file_count)
        return usage_error(command, error, "name the findings to replay");
    g_autoptr(GArray) inputs = repro_input_list(options.files);
    json_auto_t *replays = json_array();
    struct repro repro = {.options = &options,
                          .inputs = inputs,
                          .columns = options.opt_paths ? g_strv_length(options.opt_paths) : 1,
                          .replays = replays};
    struct pool_jobs jobs = {inputs->len * repro.columns, &repro, run_job, finish_job, show_progress};
    if (jobs.count)
        pool_run(&jobs, (unsigned)MIN(options.jobs, jobs.count), &no_limits);
    progress_hide();
    if (!options.json && !jobs.count)
        puts("no findings");
    else if (!options.json && repro.columns > 1)
        print_table(&repro);
    if (repro.faults)
        return STATUS_FAULT;
    if (repro.counts[VERDICT_ERROR])
        return STATUS_USAGE;
    return jobs.count && repro.unchecked == jobs.count ? STATUS_NOTHING : STATUS_CLEAN;
}

const struct command command_repro = {
    .name = "repro",
    .arguments = "FINDING... [-- LLVM_OPTION...]",
    .summary = "Replay findings, and tell which versions of opt have them",
    .details =
        "  passfuzz repro out/findings/ID                     with the subject that the finding names\n"
        "  passfuzz repro out -load-pass-plugin=./Fixed.so    all of a campaign, with another plugin\n"
        "  passfuzz repro out --opt opt-19 --opt opt-22       as a table of versions\n"
        "  passfuzz repro -passes=P FILE --opt ...            any module\n\n"
        "A file that names an opt, a plugin or an LLVM option needs --trust, unless you have given that\n"
        "subject to fuzz, triage or reduce yourself.\n\n"
        "Exit status: 1 while a fault is there, else 0; 2 unreadable input, 3 nothing could be checked.\n",
    .run = run_repro,
};
