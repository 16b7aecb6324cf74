#include "crashes/triage/versions.h"

#include "crashes/triage/codegen_blame.h"
#include "subjects/pipeline.h"

#include <llvm/Config/llvm-config.h>

enum { OLDEST_VERSION = 15, NEWEST_VERSION = LLVM_VERSION_MAJOR + 10 };

struct versions {
    GHashTable *subjects; /* by program and pipeline */
};

static void close_version(void *subject)
{
    if (subject)
        subject_close(subject);
}

struct versions *versions_new(void)
{
    struct versions versions = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, close_version)};
    return g_memdup2(&versions, sizeof versions);
}

void versions_free(struct versions *versions)
{
    g_hash_table_unref(versions->subjects);
    g_free(versions);
}

/* Each spelling that is tried starts a process, so the one that we have comes first. */
static struct subject *open_version(struct subject_spec spec, const char *path, const char *nested)
{
    g_autofree char *plain = pipeline_without_options(nested);
    struct subject_spec exact = spec;
    exact.passes = nested;
    exact.verbatim = true;
    spec.passes = plain;
    spec_use_program(&exact, path);
    spec_use_program(&spec, path);
    struct subject *subject = subject_open(&exact, NULL);
    return subject ? subject : subject_open(&spec, NULL);
}

/* NULL if that version lacks the pass or an option. To open a subject starts several processes, so each is
 * kept. */
static struct subject *find_version(struct versions *versions, const struct subject_spec *spec,
                                    const char *path, const char *nested)
{
    g_autofree char *key = g_strconcat(path, " ", nested, NULL);
    if (!g_hash_table_contains(versions->subjects, key))
        g_hash_table_insert(versions->subjects, g_strdup(key), open_version(*spec, path, nested));
    return g_hash_table_lookup(versions->subjects, key);
}

static enum verdict replay_with(struct subject *subject, struct subject_process *like,
                                const reproducer *reduced)
{
    struct worker_limits limits = subject_process_limits(like);
    g_autoptr(scoped_subject_process) process =
        subject_process_new(subject, subject_process_options(like), &limits);
    g_auto(reproducer) there = reproducer_vary(process, reduced, NULL, subject_pipeline(subject));
    /* Only a miscompile needs a defined run, so the reduction of another fault may have left none. */
    bool is_valid =
        reduced->judgement.verdict != VERDICT_MISCOMPILE && judgement_lacks_only_runs(&there.judgement);
    return is_valid ? VERDICT_AGREES : there.judgement.verdict;
}

static void add_verdict(json_t *verdicts, const char *version, enum verdict verdict)
{
    json_object_set_new(verdicts, version, json_string(verdict_name(verdict)));
}

json_t *versions_replay(struct versions *versions, struct subject_process *process, const reproducer *reduced,
                        const char *nested)
{
    const struct subject *subject = subject_process_subject(process);
    const char *const *plugins = subject_spec(subject)->plugins;
    if ((plugins && *plugins) || strstr(reduced->pipeline, "pf-"))
        return NULL;
    json_t *verdicts = json_object();
    for (unsigned major = OLDEST_VERSION; major <= NEWEST_VERSION; major++) {
        g_autofree char *name = g_strdup_printf(
                            "%s-%u", is_fault_of_code_generator(process, reduced) ? "llc" : "opt", major),
                        *path = g_find_program_in_path(name);
        bool is_own = major == subject_major_version(subject);
        struct subject *other =
            path && !is_own ? find_version(versions, subject_spec(subject), path, nested) : NULL;
        if (is_own)
            add_verdict(verdicts, subject_version(subject), reduced->judgement.verdict);
        else if (other)
            add_verdict(verdicts, subject_version(other), replay_with(other, process, reduced));
        else if (path)
            add_verdict(verdicts, name + strlen("opt-"), VERDICT_ERROR);
    }
    return verdicts;
}
