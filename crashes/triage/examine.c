/*
 * Takes one failure from confirmation to a stored finding, as triage.h declares it.
 *
 * A failure is a hit of a finding only if it has that finding's signature. A crash shows its signature at
 * once, but a miscompile only when reduced, so in a campaign the reduction stops as soon as it reaches a
 * known one. That still costs as much as a hundred cases. Where failures are too frequent for it, some are
 * left unexamined and counted as such. Counts of cases and tests decide which, never the clock.
 */
#include "crashes/triage/triage.h"

#include "crashes/dedup/signature.h"
#include "crashes/report/markdown.h"
#include "crashes/store/trust.h"
#include "crashes/triage/blame.h"
#include "crashes/triage/minimize.h"
#include "crashes/triage/reduction.h"
#include "crashes/triage/triager.h"
#include "generators/recipe.h"
#include "ir/module.h"
#include "ir/module_text.h"

/* Each case that a campaign runs adds one unit to a budget. */
enum {
    TEST_COST = 12,            /* of one candidate of a reduction */
    OTHER_OPT_TEST_COST = 100, /* the same where it starts a process */
    FULL_BUDGET = 60000,
};

/* The state of triaging one failure. */
struct triage_state {
    struct triager *triager;
    const struct failure *failure;
    struct reduction reduction;
    bool only_reduces; /* see triager_reduce */
    unsigned tests, baseline_tests;
    struct finding *result;
    GError **error;
};

static enum triage_outcome count_hit(struct triage_state *state, struct finding *finding)
{
    struct hit_tally *tally = seen_tally(&state->triager->seen, finding);
    tally->unsaved_hits += tally->outcome == TRIAGE_REPEAT;
    state->result = finding;
    return tally->outcome;
}

static void note_config(struct finding *finding, const struct triage_state *state)
{
    const struct triager *triager = state->triager;
    const struct triage_options *options = &triager->options;
    finding->config =
        repro_config_new(subject_spec(triager->subject), subject_process_options(triager->process),
                         options->program, options->program_options);
    finding->original_pipeline = g_strdup(subject_pipeline(triager->subject));
    finding->original_instructions = text_instruction_count(state->reduction.found.text);
    finding->version = g_strdup(subject_version(triager->subject));
    finding->origin = g_strdup(state->failure->origin);
    finding->found_by = g_strdup(options->found_by);
    finding->hits = json_pack("{s:i}", triager_campaign(triager), 1);
}

/* Takes `signed_finding`. */
static enum triage_outcome publish(struct triage_state *state, struct finding *signed_finding)
{
    struct triager *triager = state->triager;
    g_autoptr(scoped_finding) finding = signed_finding;
    g_autoptr(GArray) files = store_files_new();
    note_config(finding, state);
    write_report_files(finding, triager->process, &state->reduction.blamed, files);
    trust_add_module(finding->pipeline, state->reduction.blamed.text);
    store_files_add(files, "before.ll", g_strdup(state->reduction.found.text));
    store_files_add(files, "after.ll", reproducer_output(triager->process, &state->reduction.found));
    bool is_new;
    if (!store_publish(triager->dir, finding, (struct store_file *)files->data, &is_new, state->error))
        return TRIAGE_FAILED;
    state->result = seen_add(&triager->seen, g_steal_pointer(&finding), TRIAGE_REPEAT);
    return is_new ? TRIAGE_NEW : TRIAGE_REPEAT;
}

static bool fails_in_baseline(struct triage_state *state, const reproducer *candidate)
{
    struct baseline *baseline = state->triager->baseline;
    state->baseline_tests += baseline != NULL;
    return baseline && baseline_fails(baseline, candidate);
}

static bool has_known_signature(void *context, const reproducer *smallest)
{
    const struct triage_state *state = context;
    const struct triager *triager = state->triager;
    const struct finding *same = signature_reached(triager->process, smallest, triager->seen.findings);
    return same && seen_with_signature(&triager->seen, same->signature, state->reduction.in_baseline);
}

/*
 * A reduction may drift into a fault that the baseline has too. Checking the baseline at every step is slow,
 * so that is only done in a second attempt.
 */
static void minimize_past_baseline(struct triage_state *state)
{
    const struct triager *triager = state->triager;
    const struct minimize_goal known = {has_known_signature, state};
    const struct minimize_goal *goal = state->only_reduces || triager->options.reduce_all ? NULL : &known;
    reproducer *blamed = &state->reduction.blamed;
    g_auto(reproducer) smaller = reproducer_copy(blamed);
    state->tests += minimize(triager->process, &smaller, NULL, goal);
    if (!state->reduction.in_baseline && fails_in_baseline(state, &smaller))
        state->tests += minimize(triager->process, blamed, triager->baseline, goal);
    else
        reproducer_become(blamed, &smaller);
}

/* Restores the real timeout, and returns whether the fault is one under that too. */
static bool outlasts_real_timeout(struct triage_state *state)
{
    struct triager *triager = state->triager;
    bool was_short = subject_process_timeout(triager->process) < triager->timeout_seconds;
    subject_process_set_timeout(triager->process, triager->timeout_seconds);
    return !was_short || reproducer_try(triager->process, &state->reduction.blamed, NULL, NULL);
}

static struct finding *find_same(struct triage_state *state, const struct finding *finding, bool in_baseline)
{
    struct seen_findings *seen = &state->triager->seen;
    struct finding *same = seen_with_signature(seen, finding->signature, in_baseline);
    if (same || in_baseline)
        return same;
    triager_learn_shared_faults(state->triager, state->reduction.blamed.pipeline);
    /*
     * The same memory error may have been stored as an ordinary crash, from a case whose symptom did not
     * vary.
     */
    g_autofree char *signature =
        signature_is_memory_error(finding) ? signature_of_symptom(&state->reduction.blamed) : NULL;
    same = seen_with_signature(seen, finding->signature, false);
    return same || !signature ? same : seen_with_signature(seen, signature, false);
}

/* Reduces and signs the blamed case, whose `in_baseline` is set. False if it proves to be no fault. */
static bool reduce(struct triage_state *state)
{
    struct reduction *reduction = &state->reduction;
    /* Only a miscompile is signed by its reduced case. */
    if (!reduction->in_baseline || reduction->blamed.judgement.verdict == VERDICT_MISCOMPILE)
        minimize_past_baseline(state);
    if (!outlasts_real_timeout(state))
        return false;
    reduction->signed_finding = g_new0(struct finding, 1);
    signature_set(reduction->signed_finding, state->triager->process, &reduction->blamed);
    return true;
}

static enum triage_outcome file_reduced(struct triage_state *state)
{
    struct triager *triager = state->triager;
    struct reduction *reduction = &state->reduction;
    struct finding *same = find_same(state, reduction->signed_finding, reduction->in_baseline);
    subject_process_stop(triager->process);
    if (same)
        return count_hit(state, same);
    struct finding *finding = g_steal_pointer(&reduction->signed_finding);
    if (!reduction->in_baseline)
        return publish(state, finding);
    finding_set_fault(finding, &reduction->blamed.judgement);
    return count_hit(state, seen_add(&triager->seen, finding, TRIAGE_IN_BASELINE));
}

/* `probable_duplicate` is NULL, or the finding that the case resembles. */
static enum triage_outcome examine(struct triage_state *state, struct finding *probable_duplicate)
{
    struct triager *triager = state->triager;
    reproducer *blamed = &state->reduction.blamed;
    state->reduction.in_baseline = fails_in_baseline(state, blamed);
    if (probable_duplicate && state->reduction.in_baseline &&
        seen_tally(&triager->seen, probable_duplicate)->outcome == TRIAGE_IN_BASELINE)
        return count_hit(state, probable_duplicate);
    if (probable_duplicate && blamed->judgement.verdict == VERDICT_MISCOMPILE &&
        !blamed->needs_earlier_passes && !triager->baseline && !triager->options.reduce_all)
        signature_drop_other_annotations(triager->process, blamed, probable_duplicate);
    return reduce(state) ? file_reduced(state) : TRIAGE_NO_FAULT;
}

/* Failures that resemble nothing are the likeliest to be new, so each kind of them has a budget of its own.
 */
static struct triage_budget *refilled_budget(struct triage_state *state,
                                             const struct finding *probable_duplicate)
{
    const reproducer *blamed = &state->reduction.blamed;
    g_autofree char *kind = probable_duplicate                                ? g_strdup("")
                            : blamed->judgement.verdict == VERDICT_MISCOMPILE ? g_strdup(blamed->pass)
                                                                              : signature_of_symptom(blamed);
    struct triage_budget *budget = seen_budget(&state->triager->seen, kind);
    uint64_t cases_run = MAX(state->failure->cases_run, budget->cases_run);
    budget->spent = MAX(budget->spent - (int64_t)(cases_run - budget->cases_run), 0);
    budget->cases_run = cases_run;
    return budget;
}

static enum triage_outcome examine_within_budget(struct triage_state *state,
                                                 struct finding *probable_duplicate)
{
    struct triager *triager = state->triager;
    if (!state->failure->cases_run || triager->options.reduce_all)
        return examine(state, probable_duplicate);
    struct triage_budget *budget = refilled_budget(state, probable_duplicate);
    if (budget->spent >= FULL_BUDGET)
        return TRIAGE_UNEXAMINED;
    unsigned known = triager->seen.findings->len;
    enum triage_outcome outcome = examine(state, probable_duplicate);
    int64_t test_cost = subject_is_in_process(triager->subject) ? TEST_COST : OTHER_OPT_TEST_COST;
    if (triager->seen.findings->len == known)
        budget->spent += (state->tests + 1) * test_cost + state->baseline_tests * OTHER_OPT_TEST_COST;
    return outcome;
}

static bool is_signed_by_symptom(const struct finding *finding)
{
    return finding->verdict != VERDICT_MISCOMPILE && !signature_is_memory_error(finding);
}

static enum triage_outcome identify(struct triage_state *state)
{
    struct triager *triager = state->triager;
    const reproducer *blamed = &state->reduction.blamed;
    struct finding *probable_duplicate =
        signature_recognise(triager->process, blamed, triager->seen.findings);
    if (!probable_duplicate && !triager_read_store(triager, state->error))
        return TRIAGE_FAILED;
    /* Also where there is a probable duplicate, since the case may prove to be a hit of another finding. */
    if ((!probable_duplicate || !is_signed_by_symptom(probable_duplicate)) &&
        seen_sign_again(&triager->seen, triager->process, blamed))
        probable_duplicate = signature_recognise(triager->process, blamed, triager->seen.findings);
    if (!probable_duplicate || !is_signed_by_symptom(probable_duplicate))
        return examine_within_budget(state, probable_duplicate);
    /* A fault that the baseline has too may have become worse, which only the baseline can tell. */
    enum triage_outcome outcome =
        seen_tally(&triager->seen, probable_duplicate)->outcome == TRIAGE_IN_BASELINE
            ? examine_within_budget(state, probable_duplicate)
            : TRIAGE_UNEXAMINED;
    return outcome == TRIAGE_UNEXAMINED ? count_hit(state, probable_duplicate) : outcome;
}

static enum triage_outcome investigate(struct triage_state *state)
{
    struct reduction *reduction = &state->reduction;
    reproducer_clear(&reduction->blamed);
    reduction->blamed = reproducer_copy(&reduction->found);
    blame(state->triager->process, &reduction->blamed);
    if (!state->only_reduces)
        return identify(state);
    reduction->in_baseline = fails_in_baseline(state, &reduction->blamed);
    return reduce(state) ? TRIAGE_UNEXAMINED : TRIAGE_NO_FAULT;
}

/* Judges the case alone and as text, with the cheapest search that shows a fault. */
static bool confirm(struct triage_state *state, const char *text, const struct judgement *seen)
{
    struct subject_process *process = state->triager->process;
    reproducer_clear(&state->reduction.found);
    state->reduction.found =
        reproducer_confirm(process, text, subject_spec(state->triager->subject)->passes, seen);
    return verdict_is_fault(state->reduction.found.judgement.verdict);
}

static enum triage_outcome investigate_hang(struct triage_state *state, const char *text)
{
    struct triager *triager = state->triager;
    enum triage_outcome outcome = TRIAGE_NO_FAULT;
    double seconds = 0;
    for (unsigned step = 0; outcome == TRIAGE_NO_FAULT && seconds < triager->timeout_seconds; step++) {
        seconds = hang_timeout(step, triager->timeout_seconds);
        subject_process_set_timeout(triager->process, seconds);
        if (!confirm(state, text, &(struct judgement){.verdict = VERDICT_HANG}))
            break;
        outcome = investigate(state);
    }
    subject_process_set_timeout(triager->process, triager->timeout_seconds);
    return outcome;
}

static enum triage_outcome triage_failure(struct triage_state *state)
{
    const struct failure *failure = state->failure;
    struct reduction *reduction = &state->reduction;
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = failure->test_case->build(failure->test_case->recipe, context);
    g_autofree char *problem = module_verify(module);
    if (problem) {
        reduction->is_invalid = true;
        reduction->inconclusive_reason =
            g_strdup_printf("%s: %.*s", invalid_case_reason, (int)strcspn(problem, "\n"), problem);
        return TRIAGE_INVALID_CASE;
    }
    g_autofree char *text = text_of_input(module);
    bool hangs = failure->judgement && failure->judgement->verdict == VERDICT_HANG;
    enum triage_outcome outcome = TRIAGE_NO_FAULT;
    if (hangs || confirm(state, text, failure->judgement))
        outcome = hangs || reduction->found.judgement.verdict == VERDICT_HANG ? investigate_hang(state, text)
                                                                              : investigate(state);
    if (reduction->found.judgement.verdict == VERDICT_INCONCLUSIVE)
        reduction->inconclusive_reason = g_strdup(reduction->found.judgement.reason);
    return outcome;
}

static enum triage_outcome conclude(struct triage_state *state, enum triage_outcome outcome,
                                    const struct finding **finding)
{
    g_free(state->triager->inconclusive_reason);
    state->triager->inconclusive_reason = g_steal_pointer(&state->reduction.inconclusive_reason);
    reduction_clear(&state->reduction);
    if (outcome < TRIAGE_IN_BASELINE)
        *finding = state->result;
    return outcome;
}

enum triage_outcome triager_submit(struct triager *triager, const struct failure *failure,
                                   const struct finding **finding, GError **error)
{
    struct triage_state state = {.triager = triager, .failure = failure, .error = error};
    return conclude(&state, triage_failure(&state), finding);
}

GBytes *triager_reduce(struct triager *triager, const struct failure *failure)
{
    struct triage_state state = {.triager = triager, .failure = failure, .only_reduces = true};
    triage_failure(&state);
    subject_process_stop(triager->process);
    state.reduction.judging = *subject_process_options(triager->process);
    GBytes *bytes = reduction_to_bytes(&state.reduction);
    reduction_clear(&state.reduction);
    return bytes;
}

static enum triage_outcome file_reduced_by_worker(struct triage_state *state)
{
    struct triager *triager = state->triager;
    const struct reduction *reduction = &state->reduction;
    if (!reduction->signed_finding)
        return reduction->is_invalid ? TRIAGE_INVALID_CASE : TRIAGE_NO_FAULT;
    *subject_process_options(triager->process) = reduction->judging;
    if (!triager_read_store(triager, state->error))
        return TRIAGE_FAILED;
    if (!seen_with_signature(&triager->seen, reduction->signed_finding->signature, reduction->in_baseline))
        seen_sign_again(&triager->seen, triager->process, &reduction->blamed);
    return file_reduced(state);
}

enum triage_outcome triager_file(struct triager *triager, GBytes *reduced, const char *origin,
                                 const struct finding **finding, GError **error)
{
    struct triage_state state = {.triager = triager,
                                 .failure = &(struct failure){.origin = origin},
                                 .reduction = reduction_from_bytes(reduced),
                                 .error = error};
    return conclude(&state, file_reduced_by_worker(&state), finding);
}

const char *triager_inconclusive_reason(const struct triager *triager)
{
    return triager->inconclusive_reason;
}
