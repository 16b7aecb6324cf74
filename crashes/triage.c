/*
 * A reduction costs as much as thousands of cases, so most hits of a miscompile are only recognised by their
 * resemblance to a known one. Another fault may hide among those, so a share of them that falls as their
 * number grows is reduced all the same. A hash of the case, never the clock, picks that share.
 */
#include "crashes/triage.h"

#include "base/random.h"
#include "crashes/blame.h"
#include "crashes/catalog.h"
#include "crashes/known.h"
#include "crashes/shrink.h"
#include "crashes/signature.h"
#include "crashes/text.h"
#include "crashes/trust.h"
#include "crashes/writeup.h"
#include "ir/module.h"

enum {
    AUDITED_HITS = 4, /* after n hits that resembled a finding, this many in n are reduced */
    AUDITED_STRANGERS =
        16,              /* the same for hits that resembled nothing, yet were reduced to a known finding */
    BASELINE_PERIOD = 8, /* one in this many hits that resemble a fault of the baseline is shown to it */
};

struct triager {
    char *dir;
    struct subject *subject;
    struct triage_options options;
    struct probe *probe;
    struct baseline *baseline; /* may be NULL */
    double timeout_seconds;
    struct catalog catalog;
    bool is_isolated; /* see triager_recall */
    char *doubt;      /* see triager_doubt */
};

/* One failure on its way. */
struct inquiry {
    struct triager *triager;
    const struct failure *failure;
    specimen found, blamed;
    struct finding *result;
    GError **error;
};

/* Other processes may have published since the last look. */
static bool read_store(struct triager *triager, GError **error)
{
    return triager->is_isolated ||
           catalog_learn(&triager->catalog, store_list(triager->dir, error), TRIAGE_REPEAT);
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
        .probe = probe_new(subject, &options->judge, &limits),
        .timeout_seconds = limits.cpu_seconds,
        .catalog = catalog_new(),
    };
    trust_add_subject(subject_spec(subject));
    if (options->baseline_opt &&
        !(triager->baseline = baseline_open(options->baseline_opt, triager->probe, error)))
        return NULL;
    for (const char *const *path = options->known; path && *path; path++)
        if (!catalog_learn(&triager->catalog, known_findings(*path, triager->probe, error), TRIAGE_KNOWN))
            return NULL;
    return store_prepare(dir, error) && read_store(triager, error) ? g_steal_pointer(&triager) : NULL;
}

void triager_close(struct triager *triager)
{
    g_clear_pointer(&triager->baseline, baseline_close);
    probe_free(triager->probe);
    catalog_clear(&triager->catalog);
    g_free(triager->doubt);
    g_free(triager->dir);
    g_free(triager);
}

static const char *campaign_of(const struct triager *triager)
{
    return triager->options.campaign ? triager->options.campaign : "triage";
}

static enum triage_outcome count_hit(struct inquiry *inquiry, struct finding *finding)
{
    struct tally *tally = catalog_tally(&inquiry->triager->catalog, finding);
    tally->hits++;
    tally->unsaved_hits += tally->outcome == TRIAGE_REPEAT;
    inquiry->result = finding;
    return tally->outcome;
}

static void note_setting(struct finding *finding, const struct inquiry *inquiry)
{
    const struct triager *triager = inquiry->triager;
    const struct triage_options *options = &triager->options;
    finding->setting = setting_new(triager->probe, options->program, options->program_options);
    finding->original_pipeline = g_strdup(subject_pipeline(triager->subject));
    finding->original_instructions = text_instruction_count(inquiry->found.text);
    finding->version = g_strdup(subject_version(triager->subject));
    finding->origin = g_strdup(inquiry->failure->origin);
    finding->found_by = g_strdup(options->found_by);
    finding->hits = json_pack("{s:i}", campaign_of(triager), 1);
}

/* Takes `signed_finding`. */
static enum triage_outcome publish(struct inquiry *inquiry, struct finding *signed_finding)
{
    struct triager *triager = inquiry->triager;
    g_autoptr(scoped_finding) finding = signed_finding;
    g_autoptr(GArray) files = store_files_new();
    note_setting(finding, inquiry);
    write_up(finding, triager->probe, &inquiry->blamed, files);
    trust_add_module(finding->pipeline, inquiry->blamed.text);
    store_files_add(files, "before.ll", g_strdup(inquiry->found.text));
    store_files_add(files, "after.ll", specimen_output(triager->probe, &inquiry->found));
    bool is_new;
    if (!store_publish(triager->dir, finding, (struct store_file *)files->data, &is_new, inquiry->error))
        return TRIAGE_FAILED;
    inquiry->result = catalog_add(&triager->catalog, g_steal_pointer(&finding), TRIAGE_REPEAT);
    return is_new ? TRIAGE_NEW : TRIAGE_REPEAT;
}

/* A reduction may slip into a fault that the baseline has too. Asking it at each step is slow, so comes
 * second. */
static void shrink_past_baseline(struct inquiry *inquiry, struct baseline *baseline)
{
    struct probe *probe = inquiry->triager->probe;
    g_auto(specimen) smaller = specimen_copy(&inquiry->blamed);
    shrink(probe, &smaller, NULL);
    if (baseline && baseline_fails(baseline, &smaller))
        shrink(probe, &inquiry->blamed, baseline);
    else
        specimen_become(&inquiry->blamed, &smaller);
}

/* Restores the real timeout, and returns whether the fault is one under that too. */
static bool outlasts_real_timeout(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    bool was_short = probe_timeout(triager->probe) < triager->timeout_seconds;
    probe_set_timeout(triager->probe, triager->timeout_seconds);
    return !was_short || specimen_try(triager->probe, &inquiry->blamed, NULL, NULL);
}

/* Once for each guilty pipeline, since it runs every known case. */
static void learn_shared_faults(struct triager *triager, const char *pipeline)
{
    if (!triager->options.known || !catalog_add_pipeline(&triager->catalog, pipeline))
        return;
    struct judge_options *options = probe_options(triager->probe), saved = *options;
    for (const char *const *path = triager->options.known; *path; path++)
        catalog_learn(&triager->catalog, known_shared_faults(*path, triager->probe, pipeline), TRIAGE_KNOWN);
    *options = saved;
}

static struct finding *find_same(struct inquiry *inquiry, const struct finding *finding, bool in_baseline)
{
    struct catalog *catalog = &inquiry->triager->catalog;
    struct finding *same = catalog_with_signature(catalog, finding->signature, in_baseline);
    if (same || in_baseline)
        return same;
    learn_shared_faults(inquiry->triager, inquiry->blamed.pipeline);
    /* A memory error may have been met before in a case where it looked steady. */
    g_autofree char *signature =
        signature_is_memory_error(finding) ? signature_of_symptom(&inquiry->blamed) : NULL;
    same = catalog_with_signature(catalog, finding->signature, false);
    return same || !signature ? same : catalog_with_signature(catalog, signature, false);
}

static enum triage_outcome examine(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    bool in_baseline = triager->baseline && baseline_fails(triager->baseline, &inquiry->blamed);
    /* Only a miscompile is signed by its reduced case. */
    if (!in_baseline || inquiry->blamed.judgement.verdict == VERDICT_MISCOMPILE)
        shrink_past_baseline(inquiry, in_baseline ? NULL : triager->baseline);
    if (!outlasts_real_timeout(inquiry))
        return TRIAGE_NO_FAULT;
    g_autoptr(scoped_finding) finding = g_new0(struct finding, 1);
    signature_set(finding, triager->probe, &inquiry->blamed);
    struct finding *same = find_same(inquiry, finding, in_baseline);
    probe_rest(triager->probe);
    if (same)
        return count_hit(inquiry, same);
    if (!in_baseline)
        return publish(inquiry, g_steal_pointer(&finding));
    finding_set_fault(finding, &inquiry->blamed.judgement);
    return count_hit(inquiry, catalog_add(&triager->catalog, g_steal_pointer(&finding), TRIAGE_IN_BASELINE));
}

/* True for about `chosen` in `count` cases. */
static bool is_sampled(const struct inquiry *inquiry, uint64_t chosen, uint64_t count)
{
    const char *text = inquiry->found.text;
    return inquiry->triager->options.reduce_all || count <= chosen ||
           hash_finish(hash_bytes(0, text, strlen(text))) <= UINT64_MAX / count * chosen;
}

static enum triage_outcome handle_lookalike(struct inquiry *inquiry, struct finding *finding)
{
    struct triager *triager = inquiry->triager;
    const struct tally *tally = catalog_tally(&triager->catalog, finding);
    bool audited = is_sampled(inquiry, AUDITED_HITS, tally->hits);
    if (tally->outcome == TRIAGE_IN_BASELINE)
        audited = (audited || is_sampled(inquiry, 1, BASELINE_PERIOD)) &&
                  !baseline_fails(triager->baseline, &inquiry->blamed);
    else
        audited &= finding->verdict == VERDICT_MISCOMPILE || signature_is_memory_error(finding);
    return audited ? examine(inquiry) : count_hit(inquiry, finding);
}

static enum triage_outcome handle_stranger(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    g_autofree char *kind = inquiry->blamed.judgement.verdict == VERDICT_MISCOMPILE
                                ? g_strdup(inquiry->blamed.pass)
                                : signature_of_symptom(&inquiry->blamed);
    struct strangers *strangers = catalog_strangers(&triager->catalog, kind);
    if (!is_sampled(inquiry, AUDITED_STRANGERS, strangers->count)) {
        strangers->count++;
        return count_hit(inquiry, strangers->last);
    }
    unsigned known = triager->catalog.findings->len;
    enum triage_outcome outcome = examine(inquiry);
    if (inquiry->result) {
        strangers->count = triager->catalog.findings->len > known ? 0 : strangers->count + 1;
        strangers->last = inquiry->result;
    }
    return outcome;
}

static enum triage_outcome investigate(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    specimen_clear(&inquiry->blamed);
    inquiry->blamed = specimen_copy(&inquiry->found);
    blame(triager->probe, &inquiry->blamed);
    struct finding *lookalike =
        signature_recognise(triager->probe, &inquiry->blamed, triager->catalog.findings);
    if (!lookalike && !read_store(triager, inquiry->error))
        return TRIAGE_FAILED;
    if (!lookalike && catalog_sign_again(&triager->catalog, triager->probe, &inquiry->blamed))
        lookalike = signature_recognise(triager->probe, &inquiry->blamed, triager->catalog.findings);
    return lookalike ? handle_lookalike(inquiry, lookalike) : handle_stranger(inquiry);
}

/* Judges the case alone and as text, with the cheapest search that shows a fault. */
static bool confirm(struct inquiry *inquiry, const char *text, const struct judgement *seen)
{
    struct probe *probe = inquiry->triager->probe;
    specimen_clear(&inquiry->found);
    inquiry->found = specimen_confirm(probe, text, subject_spec(inquiry->triager->subject)->passes, seen);
    return verdict_is_fault(inquiry->found.judgement.verdict);
}

static enum triage_outcome investigate_hang(struct inquiry *inquiry, const char *text)
{
    struct triager *triager = inquiry->triager;
    enum triage_outcome outcome = TRIAGE_NO_FAULT;
    double seconds = 0;
    for (unsigned step = 0; outcome == TRIAGE_NO_FAULT && seconds < triager->timeout_seconds; step++) {
        seconds = hang_timeout(step, triager->timeout_seconds);
        probe_set_timeout(triager->probe, seconds);
        if (!confirm(inquiry, text, &(struct judgement){.verdict = VERDICT_HANG}))
            break;
        outcome = investigate(inquiry);
    }
    probe_set_timeout(triager->probe, triager->timeout_seconds);
    return outcome;
}

enum triage_outcome triager_submit(struct triager *triager, const struct failure *failure,
                                   const struct finding **finding, GError **error)
{
    g_auto(scoped_context) context = context_new();
    g_autofree char *text = text_of_input(failure->test_case->build(failure->test_case->recipe, context));
    struct inquiry inquiry = {.triager = triager, .failure = failure, .error = error};
    bool hangs = failure->judgement && failure->judgement->verdict == VERDICT_HANG;
    enum triage_outcome outcome = TRIAGE_NO_FAULT;
    if (hangs || confirm(&inquiry, text, failure->judgement))
        outcome = hangs || inquiry.found.judgement.verdict == VERDICT_HANG ? investigate_hang(&inquiry, text)
                                                                           : investigate(&inquiry);
    g_clear_pointer(&triager->doubt, g_free);
    if (inquiry.found.judgement.verdict == VERDICT_INCONCLUSIVE)
        triager->doubt = g_strdup(inquiry.found.judgement.reason);
    specimen_clear(&inquiry.found);
    specimen_clear(&inquiry.blamed);
    if (outcome < TRIAGE_IN_BASELINE)
        *finding = inquiry.result;
    return outcome;
}

const char *triager_doubt(const struct triager *triager)
{
    return triager->doubt;
}

bool triager_flush(struct triager *triager, GError **error)
{
    for (unsigned i = 0; i < triager->catalog.findings->len; i++) {
        const struct finding *finding = triager->catalog.findings->pdata[i];
        struct tally *tally = catalog_tally(&triager->catalog, finding);
        if (tally->unsaved_hits &&
            !store_add_hits(triager->dir, finding->id, campaign_of(triager), tally->unsaved_hits, error))
            return false;
        tally->unsaved_hits = 0;
    }
    return true;
}

/*
 * A finding is judged as it was found, whatever this campaign ignores. One that this subject cannot judge,
 * for want of its module, its pass or its options, stays as it is marked.
 */
static bool replay(struct triager *triager, struct finding *finding, GError **error)
{
    g_autofree char *text = known_module(finding, NULL);
    if (!text || !setting_fits(&finding->setting, subject_spec(triager->subject)))
        return true;
    struct judge_options judging = finding_judging(finding);
    judging.search.seed = triager->options.judge.search.seed;
    struct worker_limits limits = setting_limits(&finding->setting, probe_limits(triager->probe));
    g_autoptr(scoped_probe) probe = probe_new(triager->subject, &judging, &limits);
    struct judgement seen = {.verdict = finding->verdict, .counterexample = finding->witness};
    g_auto(specimen) now = specimen_confirm(probe, text, finding->pipeline, &seen);
    if (now.judgement.verdict != VERDICT_ERROR &&
        (now.judgement.verdict != VERDICT_INCONCLUSIVE || now.judgement.checked))
        finding->fixed = !verdict_is_fault(now.judgement.verdict);
    struct finding *remembered = catalog_with_id(&triager->catalog, finding->id);
    if (remembered && catalog_tally(&triager->catalog, remembered)->outcome == TRIAGE_REPEAT)
        remembered->fixed = finding->fixed;
    return store_mark_fixed(triager->dir, finding->id, finding->fixed, error);
}

bool triager_replay_stored(struct triager *triager, GError **error)
{
    g_autoptr(GPtrArray) stored = store_list(triager->dir, error);
    for (unsigned i = 0; stored && i < stored->len; i++)
        if (!replay(triager, stored->pdata[i], error))
            return false;
    return stored && read_store(triager, error);
}

json_t *triager_memory(const struct triager *triager)
{
    return catalog_memory(&triager->catalog);
}

void triager_recall(struct triager *triager, const json_t *memory)
{
    triager->is_isolated = true;
    const json_t *pipelines = json_object_get(memory, "pipelines");
    for (size_t i = 0; i < json_array_size(pipelines); i++)
        if (json_is_string(json_array_get(pipelines, i)))
            learn_shared_faults(triager, json_string_value(json_array_get(pipelines, i)));
    catalog_recall(&triager->catalog, memory);
}
