#include "crashes/baseline.h"

struct baseline {
    struct subject *subject;
    struct probe *probe, *like;
};

struct baseline *baseline_open(const char *opt_path, struct probe *like, GError **error)
{
    struct subject_spec spec = *subject_spec(probe_subject(like));
    spec.opt_path = opt_path;
    struct subject *subject = subject_open(&spec, error);
    if (!subject) {
        g_prefix_error(error, "--baseline-opt: ");
        return NULL;
    }
    struct baseline baseline = {subject, probe_new(subject, probe_options(like), &WORKER_DEFAULT_LIMITS),
                                like};
    return g_memdup2(&baseline, sizeof baseline);
}

void baseline_close(struct baseline *baseline)
{
    probe_free(baseline->probe);
    subject_close(baseline->subject);
    g_free(baseline);
}

bool baseline_fails(struct baseline *baseline, const specimen *other)
{
    *probe_options(baseline->probe) = *probe_options(baseline->like);
    probe_set_timeout(baseline->probe, probe_timeout(baseline->like));
    g_auto(specimen) there =
        specimen_port(baseline->probe, other->text, other->pipeline, other->judgement.counterexample.replay);
    return there.judgement.verdict == other->judgement.verdict;
}
