#include "oracles/retrials.h"

#include "base/random.h"
#include "base/worker.h"
#include "oracles/annotations.h"
#include "oracles/disguises.h"

enum use_order { USES_AS_BUILT, USES_REVERSED, USES_SHUFFLED };

/* The shuffle is the same for every seed of the search, so that a stored case keeps showing its fault. */
static struct trial begin_in_order(struct hearing *hearing, enum use_order order, struct judgement *result)
{
    struct trial trial = trial_begin(hearing, NULL, result);
    if (order != USES_AS_BUILT)
        disguise_use_order(trial.module, order == USES_SHUFFLED);
    return trial;
}

/* Returns whether the pipeline gave a valid module. */
static bool run(struct trial *trial)
{
    trial_transform(trial);
    trial_verify(trial);
    return trial->has_output;
}

/* An output with the fingerprint `judged_print` is not compared again. */
static void run_and_compare(struct trial *trial, const uint64_t *judged_print)
{
    trial_fingerprint(trial);
    trial_lower_input(trial);
    if (!run(trial) || (judged_print && trial->output_print == *judged_print))
        return;
    trial_lower_output(trial);
    trial_execute(trial);
}

/* A miscompile whose run passed an annotation that is not enforced must persist without any of them. */
static void confirm_without_annotations(struct hearing *hearing, enum use_order order,
                                        struct judgement *result)
{
    if (result->verdict != VERDICT_MISCOMPILE || !result->counterexample.unenforced)
        return;
    struct refine_options search = hearing->options->search;
    search.first_input = (const char *const *)result->counterexample.replay;
    struct judgement stripped = {0};
    struct trial trial = begin_in_order(hearing, order, &stripped);
    trial.search = &search;
    strip_unenforced_annotations(trial.module);
    run_and_compare(&trial, NULL);
    trial_end(&trial);
    if (stripped.verdict == VERDICT_MISCOMPILE && !stripped.counterexample.unenforced) {
        judgement_clear(result);
        *result = stripped;
    } else {
        judgement_clear(&stripped);
        judgement_withdraw(result);
    }
}

/* What a newer opt hands back may lack what we cannot read. That is no fault of its passes. */
static void confirm_round_trip(struct hearing *hearing, struct judgement *result)
{
    if (!verdict_is_fault(result->verdict) || subject_is_in_process(hearing->subject))
        return;
    g_auto(scoped_judgement) ignored = {0};
    struct trial trial = trial_begin(hearing, NULL, &ignored);
    bool is_intact = subject_round_trips(hearing->subject, &trial.module);
    trial_end(&trial);
    if (is_intact)
        return;
    struct judgement withdrawn = {.changed = true, .instructions = result->instructions};
    judgement_conclude(
        &withdrawn, VERDICT_INCONCLUSIVE,
        g_strdup_printf("cannot read the output of LLVM %s in full", subject_version(hearing->subject)));
    judgement_clear(result);
    *result = withdrawn;
}

/* The fingerprint of another run's output, or 0 if there is none. */
static uint64_t print_of_rerun(struct hearing *hearing)
{
    g_auto(scoped_judgement) ignored = {0};
    struct trial trial = trial_begin(hearing, NULL, &ignored);
    bool done = run(&trial);
    trial_end(&trial);
    return done ? trial.output_print : 0;
}

struct rerun {
    struct hearing *hearing;
    uint64_t seed;
};

/* Runs in a child, after leaving holes in the heap so that what is allocated next comes in another order. */
static GBytes *rerun_on_stirred_heap(void *context, GBytes *request G_GNUC_UNUSED)
{
    const struct rerun *rerun = context;
    struct random random = {rerun->seed};
    void *volatile held[1024] = {0};
    for (size_t i = 0; i < 8 * G_N_ELEMENTS(held); i++) {
        uint32_t slot = random_below(&random, G_N_ELEMENTS(held));
        g_free(held[slot]);
        held[slot] = g_malloc(16 + random_below(&random, 256));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(held); i += 2)
        g_free(held[i]);
    uint64_t print = print_of_rerun(rerun->hearing);
    return g_bytes_new(&print, sizeof print);
}

/* A pass with a static counter differs from run to run here, yet not in opt, where each run is the first. So
 * a difference counts only between copies of this process, which all start from one state. */
static bool copies_of_process_disagree(struct hearing *hearing)
{
    enum { COPIES = 12 };
    uint64_t first = 0;
    for (uint64_t seed = 0; seed < COPIES; seed++) {
        g_auto(scoped_death) death = {0};
        g_autoptr(GBytes) reply = worker_run_once(rerun_on_stirred_heap, &(struct rerun){hearing, seed},
                                                  &WORKER_DEFAULT_LIMITS, &death);
        uint64_t print = reply ? *(const uint64_t *)g_bytes_get_data(reply, NULL) : 0;
        if (!print || (first && print != first))
            return print != 0;
        first = print;
    }
    return false;
}

/* Returns whether outputs can be compared with the first. */
static bool check_determinism(const struct trial *first)
{
    bool same = print_of_rerun(first->hearing) == first->output_print;
    if (!same && copies_of_process_disagree(first->hearing))
        judgement_break_invariant(first->result, "the same input gives different outputs", NULL);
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
static void check_use_order(const struct trial *first, enum use_order order)
{
    g_auto(scoped_judgement) other = {0};
    struct trial trial = begin_in_order(first->hearing, order, &other);
    run_and_compare(&trial, &first->output_print);
    trial_end(&trial);
    confirm_without_annotations(first->hearing, order, &other);
    if (!verdict_is_fault(other.verdict))
        return;
    judgement_break_invariant(first->result, "the output is wrong when use lists are in another order",
                              describe_fault(&other));
    first->result->counterexample.labels = other.counterexample.labels;
}

static void check_debug_info(const struct trial *first)
{
    g_auto(scoped_judgement) other = {0};
    struct trial trial = trial_begin(first->hearing, NULL, &other);
    bool is_disguised = disguise_debug_info(trial.module);
    if (is_disguised)
        trial_fingerprint(&trial);
    bool done = is_disguised && trial.input_print == first->input_print && run(&trial);
    trial_end(&trial);
    if (verdict_is_fault(other.verdict))
        judgement_break_invariant(first->result, "the pipeline fails once debug info is added or removed",
                                  describe_fault(&other));
    else if (done && trial.output_print != first->output_print)
        judgement_break_invariant(first->result, "debug info changes the code", NULL);
}

static void check_invariants(const struct trial *first)
{
    const struct hearing *hearing = first->hearing;
    const struct judgement *result = first->result;
    bool in_process = subject_is_in_process(hearing->subject);
    bool only_own_passes = in_process && !hearing->ran_foreign_pass;
    bool repeats = check_determinism(first);
    /* Text for another opt does not carry the order of uses. */
    for (enum use_order order = USES_REVERSED; order <= USES_SHUFFLED; order++)
        if (in_process && !verdict_is_fault(result->verdict))
            check_use_order(first, order);
    if (repeats && (hearing->options->debug_invariant || only_own_passes) &&
        !verdict_is_fault(result->verdict))
        check_debug_info(first);
}

void retrials_hold(const struct trial *first)
{
    struct hearing *hearing = first->hearing;
    struct judgement *result = first->result;
    if (!first->has_output)
        return;
    confirm_without_annotations(hearing, USES_AS_BUILT, result);
    confirm_round_trip(hearing, result);
    if (hearing->broken.reason && !verdict_is_fault(result->verdict))
        judgement_break_invariant(result, hearing->broken.reason, g_steal_pointer(&hearing->broken.place));
    if (hearing->options->rerun_invariants && !verdict_is_fault(result->verdict))
        check_invariants(first);
}
