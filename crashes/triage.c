/*
 * A failure is a hit of a finding only if it has that finding's signature. A crash shows its signature at
 * once, but a miscompile only when reduced, so in a campaign the reduction stops as soon as it reaches a
 * known one. That still costs as much as a hundred cases. Where failures are too frequent for it, some are
 * left unexamined and counted as such. Counts of cases and tests decide which, never the clock.
 */
#include "crashes/triage.h"

#include "crashes/blame.h"
#include "crashes/catalog.h"
#include "crashes/known.h"
#include "crashes/reduction.h"
#include "crashes/shrink.h"
#include "crashes/signature.h"
#include "crashes/text.h"
#include "crashes/trust.h"
#include "crashes/writeup.h"
#include "generators/recipe.h"
#include "ir/module.h"

/* Each case that a campaign runs adds one unit to a budget. */
enum {
    TEST_COST = 12,            /* of one candidate of a reduction */
    OTHER_OPT_TEST_COST = 100, /* the same where it starts a process */
    FULL_BUDGET = 60000,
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
    struct reduction reduction;
    bool only_reduces; /* see triager_reduce */
    unsigned tests, baseline_tests;
    struct finding *result;
    GError **error;
};

/* Other processes may have published since the last look. */
bool triager_read_store(struct triager *triager, GError **error)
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
        if (!catalog_learn(&triager->catalog, known_findings(*path, triager->probe, options->deadline, error),
                           TRIAGE_KNOWN))
            return NULL;
    probe_rest(triager->probe);
    g_autoptr(GPtrArray) readable = store_prepare(dir, error) ? store_list(dir, error) : NULL;
    return readable ? g_steal_pointer(&triager) : NULL;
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
    finding->original_instructions = text_instruction_count(inquiry->reduction.found.text);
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
    write_up(finding, triager->probe, &inquiry->reduction.blamed, files);
    trust_add_module(finding->pipeline, inquiry->reduction.blamed.text);
    store_files_add(files, "before.ll", g_strdup(inquiry->reduction.found.text));
    store_files_add(files, "after.ll", specimen_output(triager->probe, &inquiry->reduction.found));
    bool is_new;
    if (!store_publish(triager->dir, finding, (struct store_file *)files->data, &is_new, inquiry->error))
        return TRIAGE_FAILED;
    inquiry->result = catalog_add(&triager->catalog, g_steal_pointer(&finding), TRIAGE_REPEAT);
    return is_new ? TRIAGE_NEW : TRIAGE_REPEAT;
}

static bool fails_in_baseline(struct inquiry *inquiry, const specimen *candidate)
{
    struct baseline *baseline = inquiry->triager->baseline;
    inquiry->baseline_tests += baseline != NULL;
    return baseline && baseline_fails(baseline, candidate);
}

static bool has_known_signature(void *context, const specimen *smallest)
{
    const struct inquiry *inquiry = context;
    const struct triager *triager = inquiry->triager;
    const struct finding *same = signature_reached(triager->probe, smallest, triager->catalog.findings);
    return same && catalog_with_signature(&triager->catalog, same->signature, inquiry->reduction.in_baseline);
}

/* A reduction may slip into a fault that the baseline has too. Asking it at each step is slow, so comes
 * second. */
static void shrink_past_baseline(struct inquiry *inquiry)
{
    const struct triager *triager = inquiry->triager;
    const struct shrink_goal known = {has_known_signature, inquiry};
    const struct shrink_goal *goal = inquiry->only_reduces || triager->options.reduce_all ? NULL : &known;
    specimen *blamed = &inquiry->reduction.blamed;
    g_auto(specimen) smaller = specimen_copy(blamed);
    inquiry->tests += shrink(triager->probe, &smaller, NULL, goal);
    if (!inquiry->reduction.in_baseline && fails_in_baseline(inquiry, &smaller))
        inquiry->tests += shrink(triager->probe, blamed, triager->baseline, goal);
    else
        specimen_become(blamed, &smaller);
}

/* Restores the real timeout, and returns whether the fault is one under that too. */
static bool outlasts_real_timeout(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    bool was_short = probe_timeout(triager->probe) < triager->timeout_seconds;
    probe_set_timeout(triager->probe, triager->timeout_seconds);
    return !was_short || specimen_try(triager->probe, &inquiry->reduction.blamed, NULL, NULL);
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
    learn_shared_faults(inquiry->triager, inquiry->reduction.blamed.pipeline);
    /* A memory error may have been met before in a case where it looked steady. */
    g_autofree char *signature =
        signature_is_memory_error(finding) ? signature_of_symptom(&inquiry->reduction.blamed) : NULL;
    same = catalog_with_signature(catalog, finding->signature, false);
    return same || !signature ? same : catalog_with_signature(catalog, signature, false);
}

/* Reduces and signs the blamed case, whose `in_baseline` is set. False if it proves to be no fault. */
static bool reduce(struct inquiry *inquiry)
{
    struct reduction *reduction = &inquiry->reduction;
    /* Only a miscompile is signed by its reduced case. */
    if (!reduction->in_baseline || reduction->blamed.judgement.verdict == VERDICT_MISCOMPILE)
        shrink_past_baseline(inquiry);
    if (!outlasts_real_timeout(inquiry))
        return false;
    reduction->signed_finding = g_new0(struct finding, 1);
    signature_set(reduction->signed_finding, inquiry->triager->probe, &reduction->blamed);
    return true;
}

static enum triage_outcome file_reduced(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    struct reduction *reduction = &inquiry->reduction;
    struct finding *same = find_same(inquiry, reduction->signed_finding, reduction->in_baseline);
    probe_rest(triager->probe);
    if (same)
        return count_hit(inquiry, same);
    struct finding *finding = g_steal_pointer(&reduction->signed_finding);
    if (!reduction->in_baseline)
        return publish(inquiry, finding);
    finding_set_fault(finding, &reduction->blamed.judgement);
    return count_hit(inquiry, catalog_add(&triager->catalog, finding, TRIAGE_IN_BASELINE));
}

/* `lookalike` is NULL, or the finding that the case resembles. */
static enum triage_outcome examine(struct inquiry *inquiry, struct finding *lookalike)
{
    struct triager *triager = inquiry->triager;
    specimen *blamed = &inquiry->reduction.blamed;
    inquiry->reduction.in_baseline = fails_in_baseline(inquiry, blamed);
    if (lookalike && inquiry->reduction.in_baseline &&
        catalog_tally(&triager->catalog, lookalike)->outcome == TRIAGE_IN_BASELINE)
        return count_hit(inquiry, lookalike);
    if (lookalike && blamed->judgement.verdict == VERDICT_MISCOMPILE && !blamed->is_entangled &&
        !triager->baseline && !triager->options.reduce_all)
        signature_drop_other_marks(triager->probe, blamed, lookalike);
    return reduce(inquiry) ? file_reduced(inquiry) : TRIAGE_NO_FAULT;
}

/* Failures that resemble nothing are the likeliest to be new, so each kind of them has a budget of its own.
 */
static struct budget *refilled_budget(struct inquiry *inquiry, const struct finding *lookalike)
{
    const specimen *blamed = &inquiry->reduction.blamed;
    g_autofree char *kind = lookalike                                         ? g_strdup("")
                            : blamed->judgement.verdict == VERDICT_MISCOMPILE ? g_strdup(blamed->pass)
                                                                              : signature_of_symptom(blamed);
    struct budget *budget = catalog_budget(&inquiry->triager->catalog, kind);
    uint64_t cases_run = MAX(inquiry->failure->cases_run, budget->cases_run);
    budget->spent = MAX(budget->spent - (int64_t)(cases_run - budget->cases_run), 0);
    budget->cases_run = cases_run;
    return budget;
}

static enum triage_outcome examine_within_budget(struct inquiry *inquiry, struct finding *lookalike)
{
    struct triager *triager = inquiry->triager;
    if (!inquiry->failure->cases_run || triager->options.reduce_all)
        return examine(inquiry, lookalike);
    struct budget *budget = refilled_budget(inquiry, lookalike);
    if (budget->spent >= FULL_BUDGET)
        return TRIAGE_UNEXAMINED;
    unsigned known = triager->catalog.findings->len;
    enum triage_outcome outcome = examine(inquiry, lookalike);
    int64_t test_cost = subject_is_in_process(triager->subject) ? TEST_COST : OTHER_OPT_TEST_COST;
    if (triager->catalog.findings->len == known)
        budget->spent += (inquiry->tests + 1) * test_cost + inquiry->baseline_tests * OTHER_OPT_TEST_COST;
    return outcome;
}

static bool is_signed_by_symptom(const struct finding *finding)
{
    return finding->verdict != VERDICT_MISCOMPILE && !signature_is_memory_error(finding);
}

static enum triage_outcome identify(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    const specimen *blamed = &inquiry->reduction.blamed;
    struct finding *lookalike = signature_recognise(triager->probe, blamed, triager->catalog.findings);
    if (!lookalike && !triager_read_store(triager, inquiry->error))
        return TRIAGE_FAILED;
    /* Also where there is a lookalike, since the case may prove to be a hit of another finding. */
    if ((!lookalike || !is_signed_by_symptom(lookalike)) &&
        catalog_sign_again(&triager->catalog, triager->probe, blamed))
        lookalike = signature_recognise(triager->probe, blamed, triager->catalog.findings);
    if (!lookalike || !is_signed_by_symptom(lookalike))
        return examine_within_budget(inquiry, lookalike);
    /* A fault that the baseline has too may have become worse, which only the baseline can tell. */
    enum triage_outcome outcome = catalog_tally(&triager->catalog, lookalike)->outcome == TRIAGE_IN_BASELINE
                                      ? examine_within_budget(inquiry, lookalike)
                                      : TRIAGE_UNEXAMINED;
    return outcome == TRIAGE_UNEXAMINED ? count_hit(inquiry, lookalike) : outcome;
}

static enum triage_outcome investigate(struct inquiry *inquiry)
{
    struct reduction *reduction = &inquiry->reduction;
    specimen_clear(&reduction->blamed);
    reduction->blamed = specimen_copy(&reduction->found);
    blame(inquiry->triager->probe, &reduction->blamed);
    if (!inquiry->only_reduces)
        return identify(inquiry);
    reduction->in_baseline = fails_in_baseline(inquiry, &reduction->blamed);
    return reduce(inquiry) ? TRIAGE_UNEXAMINED : TRIAGE_NO_FAULT;
}

/* Judges the case alone and as text, with the cheapest search that shows a fault. */
static bool confirm(struct inquiry *inquiry, const char *text, const struct judgement *seen)
{
    struct probe *probe = inquiry->triager->probe;
    specimen_clear(&inquiry->reduction.found);
    inquiry->reduction.found =
        specimen_confirm(probe, text, subject_spec(inquiry->triager->subject)->passes, seen);
    return verdict_is_fault(inquiry->reduction.found.judgement.verdict);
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

static enum triage_outcome take_up(struct inquiry *inquiry)
{
    const struct failure *failure = inquiry->failure;
    struct reduction *reduction = &inquiry->reduction;
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = failure->test_case->build(failure->test_case->recipe, context);
    g_autofree char *problem = module_verify(module);
    if (problem) {
        reduction->is_invalid = true;
        reduction->doubt =
            g_strdup_printf("%s: %.*s", invalid_case_reason, (int)strcspn(problem, "\n"), problem);
        return TRIAGE_INVALID_CASE;
    }
    g_autofree char *text = text_of_input(module);
    bool hangs = failure->judgement && failure->judgement->verdict == VERDICT_HANG;
    enum triage_outcome outcome = TRIAGE_NO_FAULT;
    if (hangs || confirm(inquiry, text, failure->judgement))
        outcome = hangs || reduction->found.judgement.verdict == VERDICT_HANG
                      ? investigate_hang(inquiry, text)
                      : investigate(inquiry);
    if (reduction->found.judgement.verdict == VERDICT_INCONCLUSIVE)
        reduction->doubt = g_strdup(reduction->found.judgement.reason);
    return outcome;
}

static enum triage_outcome conclude(struct inquiry *inquiry, enum triage_outcome outcome,
                                    const struct finding **finding)
{
    g_free(inquiry->triager->doubt);
    inquiry->triager->doubt = g_steal_pointer(&inquiry->reduction.doubt);
    reduction_clear(&inquiry->reduction);
    if (outcome < TRIAGE_IN_BASELINE)
        *finding = inquiry->result;
    return outcome;
}

enum triage_outcome triager_submit(struct triager *triager, const struct failure *failure,
                                   const struct finding **finding, GError **error)
{
    struct inquiry inquiry = {.triager = triager, .failure = failure, .error = error};
    return conclude(&inquiry, take_up(&inquiry), finding);
}

GBytes *triager_reduce(struct triager *triager, const struct failure *failure)
{
    struct inquiry inquiry = {.triager = triager, .failure = failure, .only_reduces = true};
    take_up(&inquiry);
    probe_rest(triager->probe);
    inquiry.reduction.judging = *probe_options(triager->probe);
    GBytes *bytes = reduction_to_bytes(&inquiry.reduction);
    reduction_clear(&inquiry.reduction);
    return bytes;
}

static enum triage_outcome file_from_elsewhere(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    const struct reduction *reduction = &inquiry->reduction;
    if (!reduction->signed_finding)
        return reduction->is_invalid ? TRIAGE_INVALID_CASE : TRIAGE_NO_FAULT;
    *probe_options(triager->probe) = reduction->judging;
    if (!triager_read_store(triager, inquiry->error))
        return TRIAGE_FAILED;
    if (!catalog_with_signature(&triager->catalog, reduction->signed_finding->signature,
                                reduction->in_baseline))
        catalog_sign_again(&triager->catalog, triager->probe, &reduction->blamed);
    return file_reduced(inquiry);
}

enum triage_outcome triager_file(struct triager *triager, GBytes *reduced, const char *origin,
                                 const struct finding **finding, GError **error)
{
    struct inquiry inquiry = {.triager = triager,
                              .failure = &(struct failure){.origin = origin},
                              .reduction = reduction_from_bytes(reduced),
                              .error = error};
    return conclude(&inquiry, file_from_elsewhere(&inquiry), finding);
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
    return stored && triager_read_store(triager, error);
}

json_t *triager_memory(const struct triager *triager)
{
    return catalog_memory(&triager->catalog);
}

bool triager_recall(struct triager *triager, const json_t *memory, GError **error)
{
    if (!triager_read_store(triager, error))
        return false;
    triager->is_isolated = true;
    const json_t *pipelines = json_object_get(memory, "pipelines");
    for (size_t i = 0; i < json_array_size(pipelines); i++)
        if (json_is_string(json_array_get(pipelines, i)))
            learn_shared_faults(triager, json_string_value(json_array_get(pipelines, i)));
    catalog_recall(&triager->catalog, memory);
    return true;
}
