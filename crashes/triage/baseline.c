#include "crashes/triage/baseline.h"

struct baseline {
    struct subject *subject;
    struct subject_process *process, *like;
};

struct baseline *baseline_open(const char *opt_path, struct subject_process *like, GError **error)
{
    struct subject_spec spec = *subject_spec(subject_process_subject(like));
    spec_use_program(&spec, opt_path);
    struct subject *subject = subject_open(&spec, error);
    if (!subject) {
        g_prefix_error(error, "--baseline-opt: ");
        return NULL;
    }
    struct baseline baseline = {
        subject, subject_process_new(subject, subject_process_options(like), &WORKER_DEFAULT_LIMITS), like};
    return g_memdup2(&baseline, sizeof baseline);
}

void baseline_close(struct baseline *baseline)
{
    subject_process_free(baseline->process);
    subject_close(baseline->subject);
    g_free(baseline);
}

bool baseline_fails(struct baseline *baseline, const reproducer *other)
{
    *subject_process_options(baseline->process) = *subject_process_options(baseline->like);
    subject_process_set_timeout(baseline->process, subject_process_timeout(baseline->like));
    g_auto(reproducer) there = reproducer_port(baseline->process, other->text, other->pipeline,
                                               other->judgement.counterexample.replay);
    return there.judgement.verdict == other->judgement.verdict;
}
