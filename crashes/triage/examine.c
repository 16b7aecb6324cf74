/*
 * Takes one failure from confirmation to a reduced case, as triage.h declares it. filing.c does the rest.
 *
 * A crash shows its cause at once, but a miscompile only when reduced. So in a campaign the reduction stops
 * as soon as the case has the signature of a finding and runs its code. That still costs as much as a hundred
 * cases. Where failures are too frequent for it, some are left unexamined and counted as such. Counts of
 * cases and tests decide which, never the clock.
 */
#include "crashes/triage/triage.h"

#include "crashes/dedup/signature.h"
#include "crashes/triage/blame.h"
#include "crashes/triage/minimize.h"
#include "crashes/triage/triager.h"
#include "generators/recipe.h"
#include "ir/module.h"
#include "ir/module_text.h"

/* Each case that a campaign runs adds one unit to a budget. */
enum {
    TEST_COST = 12,            /* of one candidate of a reduction */
    OTHER_OPT_TEST_COST = 100, /* the same where it starts a process */
    TRACE_COST = 40,           /* of one run of the tracer */
    FULL_BUDGET = 60000,
    MAX_DOUBLINGS = 12,
};

/* The state of triaging one failure. */
struct triage_state {
    struct triager *triager;
    const struct failure *failure;
    struct reduction reduction;
    bool only_reduces; /* see triager_reduce */
    unsigned tests, baseline_tests;
    struct finding *reached; /* NULL, or the finding at which the reduction has stopped */
    struct finding *result;
    GError **error;
};

static enum triage_outcome count_hit(struct triage_state *state, struct finding *finding)
{
    return triager_count_hit(state->triager, finding, &state->result);
}

static bool fails_in_baseline(struct triage_state *state, const reproducer *candidate)
{
    struct baseline *baseline = state->triager->baseline;
    state->baseline_tests += baseline != NULL;
    return baseline && baseline_fails(baseline, candidate);
}

static bool has_known_signature(void *context, const reproducer *smallest)
{
    struct triage_state *state = context;
    const struct triager *triager = state->triager;
    const struct finding *same = signature_reached(triager->process, smallest, triager->seen.findings);
    if (state->reduction.in_baseline)
        return same && seen_with_signature(&triager->seen, same->signature, true);
    state->reached = same ? seen_reached_by(&triager->seen, same->signature, smallest) : NULL;
    return state->reached != NULL;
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

/* Reduces and signs the blamed case, whose `in_baseline` is set. False if it proves to be no fault. */
static bool reduce(struct triage_state *state)
{
    struct reduction *reduction = &state->reduction;
    /* Only a miscompile is signed by its reduced case. */
    if (!reduction->in_baseline || reduction->blamed.judgement.verdict == VERDICT_MISCOMPILE)
        minimize_past_baseline(state);
    if (!outlasts_real_timeout(state))
        return false;
    if (state->reached)
        return true;
    reduction->signed_finding = g_new0(struct finding, 1);
    signature_set(reduction->signed_finding, state->triager->process, &reduction->blamed);
    return true;
}

static enum triage_outcome file_reduced(struct triage_state *state)
{
    return state->reached ? count_hit(state, state->reached)
                          : triager_file_reduction(state->triager, &state->reduction, state->failure->origin,
                                                   &state->result, state->error);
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

/* NULL, or a finding that the unreduced case resembles both in what it needs and in the code that it runs. */
static const struct finding *find_lookalike(struct triage_state *state, struct finding *probable_duplicate)
{
    struct seen_findings *seen = &state->triager->seen;
    const reproducer *blamed = &state->reduction.blamed;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_ptr_array_extend(others, seen->findings, NULL, NULL);
    for (struct finding *next = probable_duplicate; next;
         next = signature_recognise(state->triager->process, blamed, others)) {
        const struct hit_tally *tally = seen_tally(seen, next);
        if (tally->cause && cause_is_likely_in(tally->cause, blamed))
            return tally->variant_of ? tally->variant_of : next;
        g_ptr_array_remove(others, next);
    }
    return NULL;
}

/*
 * Each finding has a budget for its lookalikes, so that a frequent one takes nothing from the others.
 * Failures that resemble nothing are the likeliest to be new, so each kind of them has a budget too.
 */
static struct triage_budget *refilled_budget(struct triage_state *state,
                                             const struct finding *probable_duplicate,
                                             const struct finding *lookalike)
{
    const reproducer *blamed = &state->reduction.blamed;
    g_autofree char *kind = lookalike                                         ? g_strdup(lookalike->id)
                            : probable_duplicate                              ? g_strdup("")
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
    const struct finding *lookalike = find_lookalike(state, probable_duplicate);
    struct triage_budget *budget = refilled_budget(state, probable_duplicate, lookalike);
    unsigned known = triager->seen.findings->len, traces = tracer_runs(triager->seen.tracer);
    if (budget->spent >= (lookalike ? FULL_BUDGET / known : FULL_BUDGET))
        return TRIAGE_UNEXAMINED;
    enum triage_outcome outcome = examine(state, probable_duplicate);
    int64_t test_cost = subject_is_in_process(triager->subject) ? TEST_COST : OTHER_OPT_TEST_COST;
    int64_t cost = (state->tests + 1) * test_cost + state->baseline_tests * OTHER_OPT_TEST_COST +
                   (int64_t)(tracer_runs(triager->seen.tracer) - traces) * TRACE_COST;
    /* Each lookalike that proves to be its finding makes the next one twice as dear. */
    budget->repeats = lookalike && state->result == lookalike ? budget->repeats + 1 : 0;
    if (triager->seen.findings->len == known)
        budget->spent += cost << MIN(budget->repeats, MAX_DOUBLINGS);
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
    known_replay_own(triager->silenced, &triager->seen, blamed);
    struct finding *probable_duplicate =
        signature_recognise(triager->process, blamed, triager->seen.findings);
    if (!probable_duplicate && !triager_read_store(triager, state->error))
        return TRIAGE_FAILED;
    /* Also where there is a probable duplicate, since the case may prove to be a hit of another finding. */
    if ((!probable_duplicate || !is_signed_by_symptom(probable_duplicate) ||
         blamed->judgement.verdict == VERDICT_INVALID) &&
        seen_sign_again(&triager->seen, blamed))
        probable_duplicate = signature_recognise(triager->process, blamed, triager->seen.findings);
    if (!probable_duplicate || !is_signed_by_symptom(probable_duplicate))
        return examine_within_budget(state, probable_duplicate);
    if (seen_tally(&triager->seen, probable_duplicate)->outcome != TRIAGE_IN_BASELINE) {
        struct finding *same = seen_reached_by(&triager->seen, probable_duplicate->signature, blamed);
        return same ? count_hit(state, same) : examine_within_budget(state, probable_duplicate);
    }
    /* A fault that the baseline has too may have become worse, which only the baseline can tell. */
    enum triage_outcome outcome = examine_within_budget(state, probable_duplicate);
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
