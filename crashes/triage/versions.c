#include "crashes/triage/versions.h"

#include "crashes/triage/codegen_blame.h"
#include "subjects/pipeline.h"

#include <llvm/Config/llvm-config.h>

enum { OLDEST_VERSION = 15, NEWEST_VERSION = LLVM_VERSION_MAJOR + 10 };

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

json_t *versions_replay(struct subject_process *process, const reproducer *reduced, const char *nested)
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
        g_autoptr(scoped_subject) other =
            path && !is_own ? open_version(*subject_spec(subject), path, nested) : NULL;
        if (is_own)
            add_verdict(verdicts, subject_version(subject), reduced->judgement.verdict);
        else if (other)
            add_verdict(verdicts, subject_version(other), replay_with(other, process, reduced));
        else if (path) /* it lacks the pass or an option */
            add_verdict(verdicts, name + strlen("opt-"), VERDICT_ERROR);
    }
    return verdicts;
}
