/* Keeps what a triager knows in step with the store: reads findings, saves hits, and replays for a resume. */
#include "crashes/triage/triager.h"

#include "crashes/dedup/known.h"
#include "crashes/store/integrity.h"
#include "crashes/store/store.h"
#include "crashes/store/trust.h"

/* Other processes may have published since the last look. */
bool triager_read_store(struct triager *triager, GError **error)
{
    return triager->is_isolated || seen_learn(&triager->seen, store_list(triager->dir, error), TRIAGE_REPEAT);
}

struct triager *triager_open(const char *dir, struct subject *subject, const struct triage_options *options,
                             GError **error)
{
    struct worker_limits limits = WORKER_DEFAULT_LIMITS;
    if (options->timeout_ms)
        limits.cpu_seconds = options->timeout_ms / 1000.;
    if (options->memory_bytes)
        limits.memory_bytes = options->memory_bytes;
    g_autoptr(scoped_triager) triager = g_new(struct triager, 1);
    *triager = (struct triager){
        .dir = g_strdup(dir),
        .subject = subject,
        .options = *options,
        .process = subject_process_new(subject, &options->judge, &limits),
        .timeout_seconds = limits.cpu_seconds,
        .seen = seen_new(),
    };
    trust_add_subject(subject_spec(subject));
    if (options->baseline_opt &&
        !(triager->baseline = baseline_open(options->baseline_opt, triager->process, error)))
        return NULL;
    for (const char *const *path = options->known; path && *path; path++)
        if (!seen_learn(&triager->seen, known_findings(*path, triager->process, options->deadline, error),
                        TRIAGE_KNOWN))
            return NULL;
    subject_process_stop(triager->process);
    g_autoptr(GPtrArray) readable = store_prepare(dir, error) ? store_list(dir, error) : NULL;
    return readable ? g_steal_pointer(&triager) : NULL;
}

void triager_close(struct triager *triager)
{
    g_clear_pointer(&triager->baseline, baseline_close);
    subject_process_free(triager->process);
    seen_clear(&triager->seen);
    g_free(triager->inconclusive_reason);
    g_free(triager->dir);
    g_free(triager);
}

const char *triager_campaign(const struct triager *triager)
{
    return triager->options.campaign ? triager->options.campaign : "triage";
}

/* Once for each guilty pipeline, since it runs every known case. */
void triager_learn_shared_faults(struct triager *triager, const char *pipeline)
{
    if (!triager->options.known || !seen_add_pipeline(&triager->seen, pipeline))
        return;
    struct judge_options *options = subject_process_options(triager->process), saved = *options;
    for (const char *const *path = triager->options.known; *path; path++)
        seen_learn(&triager->seen, known_shared_faults(*path, triager->process, pipeline), TRIAGE_KNOWN);
    *options = saved;
}

bool triager_flush(struct triager *triager, GError **error)
{
    for (unsigned i = 0; i < triager->seen.findings->len; i++) {
        const struct finding *finding = triager->seen.findings->pdata[i];
        struct hit_tally *tally = seen_tally(&triager->seen, finding);
        if (tally->unsaved_hits &&
            !store_add_hits(triager->dir, finding->id, triager_campaign(triager), tally->unsaved_hits, error))
            return false;
        tally->unsaved_hits = 0;
    }
    return true;
}

/*
 * A finding is judged as it was found, whatever this campaign ignores. One that this subject cannot judge,
 * for want of its module, its pass or its options, stays as it is marked. So does one whose module is
 * truncated and shows no fault.
 */
static bool replay(struct triager *triager, struct finding *finding, GError **error)
{
    g_autofree char *text = finding_module(finding, NULL);
    if (!text || !repro_config_fits(&finding->config, subject_spec(triager->subject)))
        return true;
    struct judge_options judging = finding_judging(finding);
    judging.search.seed = triager->options.judge.search.seed;
    struct worker_limits limits =
        repro_config_limits(&finding->config, subject_process_limits(triager->process));
    g_autoptr(scoped_subject_process) process = subject_process_new(triager->subject, &judging, &limits);
    struct judgement seen = {.verdict = finding->verdict, .counterexample = finding->witness};
    g_auto(reproducer) now = reproducer_confirm(process, text, finding->pipeline, &seen);
    if (verdict_is_fault(now.judgement.verdict))
        finding->fixed = false;
    else if (now.judgement.verdict != VERDICT_ERROR &&
             (now.judgement.verdict != VERDICT_INCONCLUSIVE || now.judgement.checked))
        finding->fixed |= finding_module_is_whole(finding, NULL);
    struct finding *remembered = seen_with_id(&triager->seen, finding->id);
    if (remembered && seen_tally(&triager->seen, remembered)->outcome == TRIAGE_REPEAT)
        remembered->fixed = finding->fixed;
    return store_mark_fixed(triager->dir, finding->id, finding->fixed, error);
}

bool triager_replay_stored(struct triager *triager, GError **error)
{
    g_autoptr(GPtrArray) stored = store_list(triager->dir, error);
    for (unsigned i = 0; stored && i < stored->len; i++)
        if (!replay(triager, stored->pdata[i], error))
            return false;
    return stored && triager_read_store(triager, error);
}

json_t *triager_memory(const struct triager *triager)
{
    return seen_memory(&triager->seen);
}

bool triager_recall(struct triager *triager, const json_t *memory, GError **error)
{
    if (!triager_read_store(triager, error))
        return false;
    triager->is_isolated = true;
    const json_t *pipelines = json_object_get(memory, "pipelines");
    for (size_t i = 0; i < json_array_size(pipelines); i++)
        if (json_is_string(json_array_get(pipelines, i)))
            triager_learn_shared_faults(triager, json_string_value(json_array_get(pipelines, i)));
    seen_recall(&triager->seen, memory);
    return true;
}
