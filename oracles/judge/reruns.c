#include "oracles/judge/reruns.h"

#include "base/heap_perturb.h"
#include "base/worker.h"
#include "oracles/interp/lower/unenforced.h"
#include "oracles/invariants/perturb.h"
#include "oracles/judge/machine_code.h"

enum use_order { USES_AS_BUILT, USES_REVERSED, USES_SHUFFLED };

/* The shuffle is the same for every seed of the search, so that a stored case keeps showing its fault. */
static struct pipeline_run begin_in_order(struct case_state *state, enum use_order order,
                                          struct judgement *result)
{
    struct pipeline_run run = pipeline_run_begin(state, NULL, result);
    if (order != USES_AS_BUILT)
        perturb_use_order(run.module, order == USES_SHUFFLED);
    return run;
}

/* Returns whether the pipeline gave a valid module. */
static bool run_and_verify(struct pipeline_run *run)
{
    pipeline_run_transform(run);
    pipeline_run_verify(run);
    return run->has_output;
}

/* An output with the fingerprint `judged_print` is not compared again. */
static void run_and_compare(struct pipeline_run *run, const uint64_t *judged_print)
{
    pipeline_run_fingerprint(run);
    pipeline_run_lower_input(run);
    if (!run_and_verify(run) || (judged_print && run->output_print == *judged_print))
        return;
    pipeline_run_lower_output(run);
    pipeline_run_execute(run);
}

/* A miscompile whose run passed an annotation that is not enforced must persist without any of them. */
static void confirm_without_annotations(struct case_state *state, enum use_order order,
                                        struct judgement *result)
{
    if (result->verdict != VERDICT_MISCOMPILE || !result->counterexample.unenforced)
        return;
    struct refine_options search = state->options->search;
    search.first_input = (const char *const *)result->counterexample.replay;
    struct judgement stripped = {0};
    struct pipeline_run run = begin_in_order(state, order, &stripped);
    run.search = &search;
    strip_unenforced_annotations(run.module);
    run_and_compare(&run, NULL);
    if (result->counterexample.is_native)
        pipeline_run_machine_code(&run);
    pipeline_run_end(&run);
    if (stripped.verdict == VERDICT_MISCOMPILE && !stripped.counterexample.unenforced) {
        judgement_clear(result);
        *result = stripped;
    } else {
        judgement_clear(&stripped);
        judgement_withdraw(result);
    }
}

/* The output of a newer LLVM may have lost what our LLVM cannot read. That is no fault of its passes. */
static void confirm_round_trip(struct case_state *state, struct judgement *result)
{
    if (!verdict_is_fault(result->verdict) || !subject_may_respell(state->subject))
        return;
    g_auto(scoped_judgement) ignored = {0};
    struct pipeline_run run = pipeline_run_begin(state, NULL, &ignored);
    bool is_intact = subject_round_trips(state->subject, &run.module);
    pipeline_run_end(&run);
    if (is_intact)
        return;
    struct judgement withdrawn = {.changed = true, .instructions = result->instructions};
    judgement_conclude(
        &withdrawn, VERDICT_INCONCLUSIVE,
        g_strdup_printf("cannot read the output of LLVM %s in full", subject_version(state->subject)));
    judgement_clear(result);
    *result = withdrawn;
}

/* The fingerprint of another run's output, or 0 if there is none. */
static uint64_t print_of_rerun(struct case_state *state)
{
    g_auto(scoped_judgement) ignored = {0};
    struct pipeline_run run = pipeline_run_begin(state, NULL, &ignored);
    bool done = run_and_verify(&run);
    pipeline_run_end(&run);
    return done ? run.output_print : 0;
}

struct rerun {
    struct case_state *state;
    uint64_t seed;
};

/* Runs in a child, after leaving holes in the heap so that what is allocated next comes in another order. */
static GBytes *rerun_on_perturbed_heap(void *context, GBytes *request G_GNUC_UNUSED)
{
    const struct rerun *rerun = context;
    heap_perturb((unsigned)rerun->seed);
    uint64_t print = print_of_rerun(rerun->state);
    return g_bytes_new(&print, sizeof print);
}

/* A pass with a static counter differs from run to run here, yet not in opt, where each run is the first. So
 * a difference counts only between copies of this process, which all start from one state. */
static bool copies_of_process_disagree(struct case_state *state)
{
    enum { COPIES = 12 };
    uint64_t first = 0;
    for (uint64_t seed = 0; seed < COPIES; seed++) {
        g_auto(scoped_death) death = {0};
        g_autoptr(GBytes) reply = worker_run_once(rerun_on_perturbed_heap, &(struct rerun){state, seed},
                                                  &WORKER_DEFAULT_LIMITS, &death);
        uint64_t print = reply ? *(const uint64_t *)g_bytes_get_data(reply, NULL) : 0;
        if (!print || (first && print != first))
            return print != 0;
        first = print;
    }
    return false;
}

/* Returns whether outputs can be compared with the first. */
static bool check_determinism(const struct pipeline_run *first)
{
    bool same = print_of_rerun(first->state) == first->output_print;
    if (!same && copies_of_process_disagree(first->state))
        judgement_break_invariant(first->result, RULE_DETERMINISM, NULL);
    return same;
}

static char *describe_fault(const struct judgement *fault)
{
    const struct counterexample *witness = &fault->counterexample;
    if (fault->verdict != VERDICT_MISCOMPILE)
        return g_strdup(fault->detail ? fault->detail : fault->reason);
    return g_strdup_printf("%s\ncall    %s\nbefore  %s\nafter   %s", fault->reason, witness->call,
                           witness->before, witness->after);
}

/* The output may depend on the order of uses, but it must be correct in every order. */
static void check_use_order(const struct pipeline_run *first, enum use_order order)
{
    g_auto(scoped_judgement) other = {0};
    struct pipeline_run run = begin_in_order(first->state, order, &other);
    run_and_compare(&run, &first->output_print);
    pipeline_run_end(&run);
    confirm_without_annotations(first->state, order, &other);
    if (!verdict_is_fault(other.verdict))
        return;
    judgement_break_invariant(first->result, RULE_USE_ORDER, describe_fault(&other));
    first->result->counterexample.labels = other.counterexample.labels;
}

static void check_debug_info(const struct pipeline_run *first)
{
    g_auto(scoped_judgement) other = {0};
    struct pipeline_run run = pipeline_run_begin(first->state, NULL, &other);
    bool is_perturbed = perturb_debug_info(run.module);
    if (is_perturbed)
        pipeline_run_fingerprint(&run);
    bool done = is_perturbed && run.input_print == first->input_print && run_and_verify(&run);
    pipeline_run_end(&run);
    if (verdict_is_fault(other.verdict))
        judgement_break_invariant(first->result, RULE_DEBUG_INFO_FAILS, describe_fault(&other));
    else if (done && run.output_print != first->output_print)
        judgement_break_invariant(first->result, RULE_DEBUG_INFO_CHANGES, NULL);
}

static void check_invariants(const struct pipeline_run *first)
{
    const struct case_state *state = first->state;
    const struct judgement *result = first->result;
    bool in_process = subject_is_in_process(state->subject);
    bool only_own_passes = in_process && !state->ran_foreign_pass;
    bool repeats = check_determinism(first);
    /* The text that goes to an external opt does not carry the use-list order. */
    for (enum use_order order = USES_REVERSED; order <= USES_SHUFFLED; order++)
        if (in_process && !verdict_is_fault(result->verdict))
            check_use_order(first, order);
    if (repeats && (state->options->debug_invariant || only_own_passes) && !verdict_is_fault(result->verdict))
        check_debug_info(first);
}

void run_rerun_checks(const struct pipeline_run *first)
{
    struct case_state *state = first->state;
    struct judgement *result = first->result;
    if (!first->has_output)
        return;
    confirm_without_annotations(state, USES_AS_BUILT, result);
    confirm_round_trip(state, result);
    if (state->broken.reason && !verdict_is_fault(result->verdict))
        judgement_break_invariant(result, RULE(state->broken.key, state->broken.reason),
                                  g_steal_pointer(&state->broken.place));
    if (state->options->rerun_invariants && spec_has_passes(subject_spec(state->subject)) &&
        !verdict_is_fault(result->verdict))
        check_invariants(first);
}

void confirm_machine_code(const struct pipeline_run *first)
{
    if (first->result->counterexample.is_native)
        confirm_without_annotations(first->state, USES_AS_BUILT, first->result);
}
