/* Keeps what a triager knows in step with the store: reads findings, saves hits, and replays for a resume. */
#include "crashes/triage/triager.h"

#include "crashes/dedup/signature.h"
#include "crashes/store/case_file.h"
#include "crashes/store/integrity.h"
#include "crashes/store/store.h"
#include "crashes/store/trust.h"
#include "ir/module_text.h"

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
        .silenced = known_new(),
        .versions = versions_new(),
    };
    triager->seen = seen_new(tracer_new(subject, triager->process));
    triager->upstream_seen = seen_new(triager->seen.tracer);
    trust_add_subject(subject_spec(subject));
    if (options->baseline_opt &&
        !(triager->baseline = baseline_open(options->baseline_opt, triager->process, error)))
        return NULL;
    for (const char *const *path = options->known; path && *path; path++)
        if (!known_read(triager->silenced, *path, &triager->seen, options->deadline, error)) {
            g_prefix_error(error, "--known: ");
            return NULL;
        }
    subject_process_stop(triager->process);
    g_autoptr(GPtrArray) readable = store_prepare(dir, error) ? store_list(dir, error) : NULL;
    return readable ? g_steal_pointer(&triager) : NULL;
}

void triager_close(struct triager *triager)
{
    g_clear_pointer(&triager->baseline, baseline_close);
    tracer_free(triager->seen.tracer);
    subject_process_free(triager->process);
    known_free(triager->silenced);
    versions_free(triager->versions);
    g_clear_pointer(&triager->upstream, known_free);
    seen_clear(&triager->upstream_seen);
    seen_clear(&triager->seen);
    g_free(triager->inconclusive_reason);
    g_free(triager->dir);
    g_free(triager);
}

const char *triager_campaign(const struct triager *triager)
{
    return triager->options.campaign ? triager->options.campaign : "triage";
}

const struct finding *triager_find_upstream(struct triager *triager, const struct finding *signed_finding,
                                            struct cause *cause)
{
    struct seen_findings *seen = &triager->upstream_seen;
    const reproducer *reduced = cause_case(cause);
    if (!triager->upstream) {
        g_autoptr(GError) problem = NULL;
        triager->upstream = known_new();
        if (!known_read(triager->upstream, KNOWN_UPSTREAM, seen, (struct deadline){0}, &problem))
            warn_once("no finding can be marked as known: %s", problem->message);
    }
    known_replay_own(triager->upstream, seen, reduced);
    const struct finding *same = seen_with_cause(seen, signed_finding, cause);
    if (same)
        return same;
    known_replay_shared(triager->upstream, seen, reduced->pipeline, reduced->judgement.verdict);
    return seen_with_cause(seen, signed_finding, cause);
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
    if (!finding->title && now.judgement.verdict == finding->verdict &&
        !triager_assess_stored(triager, process, finding, &now, error))
        return false;
    struct finding *remembered = seen_with_id(&triager->seen, finding->id);
    if (remembered)
        seen_mark_fixed(&triager->seen, remembered, finding->fixed);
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

static void recall_pipeline(struct triager *triager, const char *entry)
{
    g_auto(GStrv) words = g_strsplit(entry ? entry : "", " ", 2);
    for (enum verdict verdict = VERDICT_MISCOMPILE; g_strv_length(words) == 2 && verdict < VERDICT_COUNT;
         verdict++)
        if (g_str_equal(words[0], verdict_name(verdict)))
            known_replay_shared(triager->silenced, &triager->seen, words[1], verdict);
}

static void recall_variant(struct triager *triager, json_t *entry)
{
    const char *id, *pass, *source;
    if (json_unpack(entry, "{s:s, s:s, s:s}", "of", &id, "pass", &pass, "case", &source))
        return;
    g_autoptr(GBytes) bytes = g_bytes_new_static(source, strlen(source));
    g_autofree char *pipeline = case_field(source, "pipeline"), *text = text_parse("a variant", bytes, NULL);
    if (!pipeline || !text)
        return;
    g_auto(scoped_judgement) stated = case_stated_fault(source);
    g_auto(reproducer) reduced = reproducer_confirm(triager->process, text, pipeline, &stated);
    reduced.pass = g_strdup(pass);
    known_replay_own(triager->silenced, &triager->seen, &reduced);
    for (unsigned i = 0; verdict_is_fault(reduced.judgement.verdict) && i < triager->seen.findings->len;
         i++) {
        struct finding *original = triager->seen.findings->pdata[i];
        if (!g_str_equal(original->id, id) || seen_tally(&triager->seen, original)->variant_of)
            continue;
        struct finding *variant = g_new0(struct finding, 1);
        signature_set(variant, triager->process, &reduced);
        seen_add_variant(&triager->seen, variant, &reduced, original);
        return;
    }
}

bool triager_recall(struct triager *triager, const json_t *memory, GError **error)
{
    if (!triager_read_store(triager, error))
        return false;
    triager->is_isolated = true;
    seen_recall(&triager->seen, memory);
    const json_t *pipelines = json_object_get(memory, "pipelines"),
                 *variants = json_object_get(memory, "variants");
    for (size_t i = 0; i < json_array_size(pipelines); i++)
        recall_pipeline(triager, json_string_value(json_array_get(pipelines, i)));
    for (size_t i = 0; i < json_array_size(variants); i++)
        recall_variant(triager, json_array_get(variants, i));
    return true;
}
