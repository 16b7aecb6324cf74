/*
 * Option parsing for every command, on top of GOption. A long option takes one dash or two, as in opt, and a
 * short one may have its value attached (-j4). Take text with G_OPTION_ARG_FILENAME, which converts nothing.
 */
#pragma once

#include "base/worker.h"
#include "cli/command.h"
#include "oracles/judge/judge.h"
#include "subjects/subject.h"

/* The shared options that a command takes, beside --fault and --list-faults, which all do. */
enum option_group {
    OPTIONS_SUBJECT = 1 << 0, /* -passes, -load-pass-plugin, --opt, --verbatim, and LLVM's after -- */
    OPTIONS_JUDGE = 1 << 1,   /* --ignore, --no-semantics, --debug-invariant, --timeout, --memory */
    OPTIONS_SEED = 1 << 2,    /* --seed */
    OPTIONS_JOBS = 1 << 3,    /* -j */
    OPTIONS_JSON = 1 << 4,    /* --json */
    /* The first file ends the options: whatever follows lands in `files` as it is. */
    OPTIONS_END_AT_FILE = 1 << 5,
    OPTIONS_SEVERAL_OPTS = 1 << 6, /* --opt may be repeated */
    OPTIONS_REPORTS = 1 << 7,      /* the user sees what the pipeline prints */
    OPTIONS_TRUST = 1 << 8,        /* --trust */
    OPTIONS_EXPORT_ALL = 1 << 9,
    OPTIONS_TRY = 1 << 10, /* --try */
};

/* Start from `g_auto(scoped_options) options = {0};`. A timeout that is set by then is the default. */
struct options {
    char **files; /* the arguments that are not options; ends with NULL */
    unsigned file_count;
    struct subject_spec subject; /* `passes` is NULL where none were given */
    char **opt_paths;            /* NULL, or every --opt; `subject.opt_path` is the last */
    struct judge_options judge;  /* --seed is in `judge.search.seed` */
    bool has_seed, has_timeout, has_memory;
    struct worker_limits limits;
    unsigned jobs; /* by default one for each core */
    bool json;
    gboolean trust, export_all;
    char **try_words; /* NULL, or those of --try, which `judge.search.first_input` also points to */
    char **words;     /* the command and its options, each as --name=value, without files or LLVM's options */
};

/* `entries` are the command's own and may be NULL. --help and --list-faults print and end the process. */
bool options_parse(struct options *options, const struct command *command, unsigned groups,
                   const GOptionEntry *entries, int argc, char **argv, GError **error);
void options_clear(struct options *options);
typedef struct options scoped_options;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_options, options_clear)

/* The value of --time: seconds, or a number with m, h or d. */
bool options_read_time(const char *text, double *seconds, GError **error);
/* The value of the option `name`, from 1 to `most`. Without a `text`, `*count` stays as it is. */
bool options_read_count(const char *name, const char *text, uint64_t most, uint64_t *count, GError **error);
/* Opens the subject. It is an error that -passes is missing. */
struct subject *options_open_subject(const struct options *options, GError **error);
/* Adds the words that switch on the same planted faults in another command line. */
void options_spell_faults(GStrvBuilder *words);
/* The same for the subject. LLVM's options come last, so nothing may follow. */
void options_spell_subject(const struct options *options, GStrvBuilder *words);
/* "passfuzz", or "passfuzz-planted" where a planted fault is on. */
const char *options_program(void);
/* Sets an error that ends by pointing to the command's --help, and returns STATUS_USAGE. */
int usage_error(const struct command *command, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Name, pipeline and summary of each planted fault, separated by tabs. */
void options_print_faults(void);
