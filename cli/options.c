#include "cli/options.h"

#include "passes/support/faults.h"
#include "subjects/llvm_options.h"

#include <math.h>
#include <stdio.h>

enum { MAX_JOBS = 1024 };

/* The shared options as GOption delivers them. */
struct raw_options {
    char **faults, **ignored, *seed, *first_input;
    gboolean list_faults, no_semantics, debug_invariant, json;
    int jobs, memory_mib;
};

static void raw_options_clear(struct raw_options *raw)
{
    g_strfreev(raw->faults);
    g_strfreev(raw->ignored);
    g_free(raw->seed);
    g_free(raw->first_input);
}

typedef struct raw_options scoped_raw_options;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_raw_options, raw_options_clear)

static void add_subject_entries(GArray *entries, struct options *options)
{
    static const GOptionArg arguments[] = {[FIELD_WORD] = G_OPTION_ARG_FILENAME,
                                           [FIELD_LIST] = G_OPTION_ARG_FILENAME_ARRAY,
                                           [FIELD_SWITCH] = G_OPTION_ARG_NONE};
    FOR_EACH_SPEC_FIELD(field) {
        if (!field->option)
            continue;
        GOptionEntry entry = {.long_name = field->option + strspn(field->option, "-"),
                              .arg = arguments[field->type],
                              .arg_data = G_STRUCT_MEMBER_P(&options->subject, field->offset),
                              .description = field->help,
                              .arg_description = field->value_name};
        if (entry.arg_data == &options->subject.opt_path) { /* `repro` takes several */
            entry.arg = G_OPTION_ARG_FILENAME_ARRAY;
            entry.arg_data = &options->opt_paths;
        }
        g_array_append_val(entries, entry);
    }
}

static void add_shared_entries(GArray *entries, unsigned groups, struct options *options,
                               struct raw_options *raw)
{
    struct subject_spec *spec = &options->subject;
    int fault_flags = fault_list() ? 0 : G_OPTION_FLAG_HIDDEN;
    const struct {
        unsigned group;
        GOptionEntry entry;
    } shared[] = {
        {OPTIONS_SUBJECT,
         {"passes", 'p', 0, G_OPTION_ARG_FILENAME, &spec->passes,
          "The pipeline, as for opt; a flat list may be in any order", "PIPELINE"}},
        {OPTIONS_JUDGE,
         {"ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &raw->ignored,
          "Drop miscompiles that depend on undef, byte-poison or provenance", "LABEL"}},
        {OPTIONS_JUDGE,
         {"no-semantics", 0, 0, G_OPTION_ARG_NONE, &raw->no_semantics,
          "The passes change meaning on purpose: look only for other faults", NULL}},
        {OPTIONS_JUDGE,
         {"debug-invariant", 0, 0, G_OPTION_ARG_NONE, &raw->debug_invariant,
          "Require that debug info does not change the code", NULL}},
        {OPTIONS_JUDGE,
         {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &options->limits.cpu_seconds,
          "CPU time after which one run of the pipeline is a hang (default 10; 5 in fuzz)", "SECONDS"}},
        {OPTIONS_JUDGE,
         {"memory", 0, 0, G_OPTION_ARG_INT, &raw->memory_mib, "Memory that one worker may use (default 4096)",
          "MIB"}},
        {OPTIONS_SEED, {"seed", 0, 0, G_OPTION_ARG_FILENAME, &raw->seed, "Seed of all random choices", "N"}},
        {OPTIONS_JOBS,
         {"jobs", 'j', 0, G_OPTION_ARG_INT, &raw->jobs, "Worker processes (default: one for each core)",
          "N"}},
        {OPTIONS_TRUST,
         {"trust", 0, 0, G_OPTION_ARG_NONE, &options->trust,
          "Run the opt, plugins and options that someone else's file names", NULL}},
        {OPTIONS_EXPORT_ALL,
         {"export-all", 0, 0, G_OPTION_ARG_NONE, &options->export_all,
          "Export the module's internal functions before the pipeline runs", NULL}},
        {OPTIONS_TRY,
         {"try", 0, 0, G_OPTION_ARG_FILENAME, &raw->first_input,
          "Try this input first: what follows `run FILE`", "'ARGUMENTS'"}},
        {OPTIONS_JSON, {"json", 0, 0, G_OPTION_ARG_NONE, &raw->json, "Print one JSON object a line", NULL}},
        {0,
         {"fault", 0, fault_flags, G_OPTION_ARG_FILENAME_ARRAY, &raw->faults, "Switch a planted fault on",
          "NAME"}},
        {0,
         {"list-faults", 0, fault_flags, G_OPTION_ARG_NONE, &raw->list_faults, "List the planted faults",
          NULL}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        if ((shared[i].group & groups) == shared[i].group)
            g_array_append_val(entries, shared[i].entry);
        if (shared[i].group & groups & OPTIONS_SUBJECT)
            add_subject_entries(entries, options);
    }
}

/* The entry that `word` names, and in `*value` what is attached to it, or NULL. */
static const GOptionEntry *entry_for(const GOptionEntry *entries, const char *word, const char **value)
{
    const char *name = word + (word[1] == '-' ? 2 : 1);
    size_t length = strcspn(name, "=");
    *value = name[length] ? name + length + 1 : NULL;
    for (const GOptionEntry *entry = entries; entry->long_name; entry++)
        if ((strlen(entry->long_name) == length && strncmp(entry->long_name, name, length) == 0) ||
            (length == 1 && entry->short_name == *name))
            return entry;
    for (const GOptionEntry *entry = entries; entry->long_name; entry++)
        if (g_ascii_isdigit(word[2]) &&
            (entry->arg == G_OPTION_ARG_INT ? entry->short_name == word[1]
                                            : word[1] == 'O' && g_str_equal(entry->long_name, "O"))) {
            *value = word + 2;
            return entry;
        }
    return NULL;
}

static bool refuse_unknown(const char *word, unsigned groups, char **argv, GError **error)
{
    if (!(groups & OPTIONS_SUBJECT))
        return fail(error, "unknown option %s", word);
    if (g_regex_match_simple("^--?O[sz]$", word, G_REGEX_RAW, 0))
        return fail(error, "unknown option %s; write -passes='default<%s>'", word, strchr(word, 'O'));
    if (llvm_option_exists(word))
        return fail(error, "unknown option %s; LLVM's own options go after --", word);
    bool has_plugin = false;
    for (; *argv; argv++)
        has_plugin |= strstr(*argv, "-load-pass-plugin") != NULL;
    return fail(error, "unknown option %s%s", word, has_plugin ? "; a plugin's own options go after --" : "");
}

/* Sorts the arguments into files, LLVM's options, and ours, which it respells as --name=value for GOption. */
static bool sort_arguments(struct options *options, unsigned groups, const GOptionEntry *entries, char **argv,
                           GStrvBuilder *ours, GError **error)
{
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    char **at = argv + 1;
    for (; *at && !g_str_equal(*at, "--"); at++) {
        bool is_file = (*at)[0] != '-' || !(*at)[1];
        const char *value = NULL;
        const GOptionEntry *entry = is_file ? NULL : entry_for(entries, *at, &value);
        if (is_file && groups & OPTIONS_END_AT_FILE)
            break;
        if (is_file) {
            g_strv_builder_add(files, *at);
        } else if (g_strv_contains((const char *const[]){"-h", "-help", "--help", NULL}, *at)) {
            g_strv_builder_add(ours, "--help");
        } else if (!entry) {
            return refuse_unknown(*at, groups, argv, error);
        } else if (entry->arg == G_OPTION_ARG_NONE && value) {
            return fail(error, "--%s takes no value", entry->long_name);
        } else if (entry->arg != G_OPTION_ARG_NONE && !value && !(value = *++at)) {
            return fail(error, "%s needs a value", at[-1]);
        } else if (value && !*value && !g_str_equal(entry->long_name, "passes")) {
            return fail(error, "--%s=%s: the value is empty", entry->long_name, entry->arg_description);
        } else {
            options->has_timeout |= g_str_equal(entry->long_name, "timeout");
            options->has_memory |= g_str_equal(entry->long_name, "memory");
            g_autofree char *spelled = g_strconcat("--", entry->long_name, value ? "=" : NULL, value, NULL);
            g_strv_builder_add(ours, spelled);
        }
    }
    at += *at && g_str_equal(*at, "--");
    if (groups & OPTIONS_SUBJECT && !(groups & OPTIONS_END_AT_FILE))
        options->subject.llvm_options = *at ? (const char *const *)g_strdupv(at) : NULL;
    else
        g_strv_builder_addv(files, (const char **)at);
    options->files = g_strv_builder_end(files);
    options->file_count = g_strv_length(options->files);
    return true;
}

static bool add_label(unsigned *labels, const char *name, GError **error)
{
    for (unsigned i = 0; i < LABEL_COUNT; i++)
        if (g_str_equal(name, label_name(1u << i))) {
            *labels |= 1u << i;
            return true;
        }
    return fail(error, "--ignore %s: the labels are undef, byte-poison and provenance", name);
}

static bool apply_lists(struct options *options, const struct raw_options *raw, GError **error)
{
    for (char **fault = raw->faults; fault && *fault; fault++)
        if (!fault_switch_on(*fault))
            return fail(error, "--fault %s: %s", *fault,
                        fault_list() ? "no such fault; --list-faults names them"
                                     : "only passfuzz-planted has planted faults");
    for (char **list = raw->ignored; list && *list; list++) {
        g_auto(GStrv) names = g_strsplit(*list, ",", 0);
        for (char **name = names; *name; name++)
            if (!add_label(&options->judge.search.ignored_labels, *name, error))
                return false;
    }
    /* The loader looks for a bare name everywhere but in the current folder. */
    for (char **plugin = (char **)options->subject.plugins; plugin && *plugin; plugin++)
        if (!strchr(*plugin, '/') && g_file_test(*plugin, G_FILE_TEST_EXISTS)) {
            g_autofree char *name = *plugin;
            *plugin = g_strconcat("./", name, NULL);
        }
    for (char **path = options->opt_paths; path && *path; path++)
        options->subject.opt_path = *path;
    return true;
}

static bool apply(struct options *options, const struct raw_options *raw, GError **error)
{
    if (raw->jobs < 1 || raw->jobs > MAX_JOBS)
        return fail(error, "-j %d: give a number from 1 to %d", raw->jobs, MAX_JOBS);
    if (!(options->limits.cpu_seconds > 0) || isinf(options->limits.cpu_seconds))
        return fail(error, "--timeout %g: give a positive number of seconds", options->limits.cpu_seconds);
    if (raw->memory_mib < 128)
        return fail(error, "--memory %d: a worker needs at least 128 MiB", raw->memory_mib);
    guint64 seed = options->judge.search.seed;
    if (raw->seed && !g_ascii_string_to_unsigned(raw->seed, 10, 0, UINT64_MAX, &seed, NULL))
        return fail(error, "--seed %s: give a whole number that is not negative", raw->seed);
    options->judge.search.seed = seed;
    options->has_seed = raw->seed != NULL;
    options->jobs = (unsigned)raw->jobs;
    if (raw->first_input && !g_shell_parse_argv(raw->first_input, NULL, &options->try_words, NULL))
        return fail(error, "--try %s: it is empty, or its quotes do not balance", raw->first_input);
    options->judge.search.first_input = (const char *const *)options->try_words;
    options->limits.memory_bytes = (size_t)raw->memory_mib << 20;
    options->subject.timeout_ms = (unsigned)CLAMP(options->limits.cpu_seconds * 1000, 1, INT_MAX);
    options->judge.no_semantics = raw->no_semantics;
    options->judge.debug_invariant = raw->debug_invariant;
    options->json = raw->json;
    return apply_lists(options, raw, error);
}

/* Rejects options that would be silently ignored. */
static bool check_subject(struct options *options, unsigned groups, GError **error)
{
    struct subject_spec *spec = &options->subject;
    if (spec->opt_path && options->opt_paths[1] && !(groups & OPTIONS_SEVERAL_OPTS))
        return fail(error, "give --opt once; only repro takes several");
    if (spec->library_path && (spec->opt_path || spec->llc_path))
        return fail(error, "give --llvm-lib, or else --opt and --llc");
    if (spec->target.triple && !target_check(&spec->target, NULL, error))
        return false;
    if (spec->level && !spec->target.is_compiled && !(groups & OPTIONS_TRUST))
        return fail(error, "-O%s needs --codegen; for the optimizer write -passes='default<O%s>'",
                    spec->level, spec->level);
    /* A finding or a case file has a pipeline of its own. */
    if (spec->target.is_compiled && !spec->passes && !(groups & OPTIONS_TRUST))
        spec->passes = g_strdup(NO_PASSES);
    spec->shows_reports = groups & OPTIONS_REPORTS && !spec->opt_path && !spec->library_path;
    const char *idle = llvm_options_find(spec->llvm_options, LLVM_OPTION_IDLE),
               *report = llvm_options_find(spec->llvm_options, LLVM_OPTION_REPORT);
    if (idle)
        return fail(error, "%s has no effect in passfuzz; give it to opt itself", idle);
    return !report || spec->shows_reports ||
           fail(error,
                "%s is for watching one run, so only 'passfuzz opt' without --opt or --llvm-lib takes it",
                report);
}

static bool run_parser(const struct command *command, const GOptionEntry *entries, char ***words,
                       GError **error)
{
    g_autofree char *program = g_strconcat("passfuzz ", command->name, NULL);
    g_autofree char *summary = g_strconcat(command->summary, ".", NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, command->details);
    g_option_context_add_main_entries(context, entries, NULL);
    return g_option_context_parse_strv(context, words, error);
}

bool options_parse(struct options *options, const struct command *command, unsigned groups,
                   const GOptionEntry *entries, int argc G_GNUC_UNUSED, char **argv, GError **error)
{
    g_auto(scoped_raw_options) raw = {.jobs = (int)MIN(g_get_num_processors(), MAX_JOBS),
                                      .memory_mib = (int)(WORKER_DEFAULT_LIMITS.memory_bytes >> 20)};
    if (options->limits.cpu_seconds == 0)
        options->limits.cpu_seconds = WORKER_DEFAULT_LIMITS.cpu_seconds;
    g_autoptr(GArray) all = g_array_new(true, true, sizeof(GOptionEntry));
    for (; entries && entries->long_name; entries++)
        g_array_append_vals(all, entries, 1);
    add_shared_entries(all, groups, options, &raw);

    g_autoptr(GError) problem = NULL;
    g_autoptr(GStrvBuilder) ours = g_strv_builder_new();
    g_strv_builder_add(ours, argv[0]);
    bool sorted = sort_arguments(options, groups, (GOptionEntry *)all->data, argv, ours, &problem);
    g_auto(GStrv) words = g_strv_builder_end(ours);
    options->words = g_strdupv(words);
    if (!sorted || !run_parser(command, (GOptionEntry *)all->data, &words, &problem) ||
        !apply(options, &raw, &problem) || !check_subject(options, groups, &problem)) {
        usage_error(command, error, "%s", problem->message);
        return false;
    }
    if (raw.list_faults) {
        options_print_faults();
        exit(STATUS_CLEAN);
    }
    return true;
}

void options_clear(struct options *options)
{
    g_strfreev(options->files);
    g_strfreev(options->words);
    g_strfreev(options->try_words);
    g_strfreev(options->opt_paths);
    options->subject.opt_path = NULL; /* one of those */
    spec_clear(&options->subject);
}

bool options_read_time(const char *text, double *seconds, GError **error)
{
    static const char units[] = "smhd";
    static const double factors[] = {1, 60, 3600, 86400};
    char *end;
    *seconds = g_ascii_strtod(text, &end);
    if (*end && strchr(units, *end))
        *seconds *= factors[strchr(units, *end++) - units];
    return (!*end && *seconds > 0 && isfinite(*seconds)) ||
           fail(error, "--time %s: give a positive number of seconds, or one with m, h or d", text);
}

bool options_read_count(const char *name, const char *text, uint64_t most, uint64_t *count, GError **error)
{
    if (!text || g_ascii_string_to_unsigned(text, 10, 1, most, count, NULL))
        return true;
    return most < INT_MAX ? fail(error, "%s %s: give a number from 1 to %u", name, text, (unsigned)most)
                          : fail(error, "%s %s: give a positive whole number", name, text);
}

struct subject *options_open_subject(const struct options *options, GError **error)
{
    if (!options->subject.passes) {
        fail(error, "say which passes to run, as in -passes=sccp");
        return NULL;
    }
    return subject_open(&options->subject, error);
}

void options_spell_faults(GStrvBuilder *words)
{
    for (const struct fault *fault = fault_list(); fault; fault = fault->next)
        if (fault->on)
            g_strv_builder_add_many(words, "--fault", fault->name, NULL);
}

void options_spell_subject(const struct options *options, GStrvBuilder *words)
{
    const struct subject_spec *spec = &options->subject;
    options_spell_faults(words);
    spec_spell(spec, words);
    if (spec->llvm_options) {
        g_strv_builder_add(words, "--");
        g_strv_builder_addv(words, (const char **)spec->llvm_options);
    }
}

const char *options_program(void)
{
    for (const struct fault *fault = fault_list(); fault; fault = fault->next)
        if (fault->on)
            return "passfuzz-planted";
    return "passfuzz";
}

int usage_error(const struct command *command, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fail(error, "%s\nTry 'passfuzz %s --help'.", message, command->name);
    return STATUS_USAGE;
}

void options_print_faults(void)
{
    for (const struct fault *fault = fault_list(); fault; fault = fault->next)
        printf("%s\t%s\t%s\n", fault->name, fault->pass, fault->summary);
}
