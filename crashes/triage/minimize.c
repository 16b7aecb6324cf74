#include "crashes/triage/minimize.h"

#include "base/deadline.h"
#include "crashes/dedup/dataflow.h"
#include "crashes/dedup/symptom.h"
#include "crashes/reduce/reduce.h"
#include "crashes/store/finding.h"
#include "crashes/triage/blame.h"
#include "crashes/triage/codegen_blame.h"
#include "crashes/triage/memory_errors.h"
#include "crashes/triage/moved_arguments.h"
#include "subjects/quirks.h"

#include <math.h>

/* A pass that is merely slow on a large module stops "hanging" when anything is removed, so its reduction
 * tries every edit, each for nearly the whole timeout. */
enum { MAX_HANG_REDUCTION_SECONDS = 30 };

struct minimizer {
    struct subject_process *process;
    reproducer *best;
    struct baseline *baseline;
    const struct minimize_observer *observer; /* may be NULL */
    bool is_steady;                           /* `best` was tried on other heaps, and is no memory error */
    const struct minimize_goal *goal;         /* may be NULL */
    bool is_done;                             /* the goal is reached, or the observer has had enough */
    struct deadline deadline;
    unsigned tests;
};

static bool reaches_goal(struct minimizer *self)
{
    return self->is_done = self->goal && self->goal->is_reached(self->goal->context, self->best);
}

/*
 * Each edit shifts the heap and so changes the symptom of a memory error. Insisting on the same symptom would
 * stop the reduction early.
 */
static bool is_same_memory_error(struct minimizer *self, const struct judgement *other)
{
    reproducer *best = self->best;
    if (!is_crash_by_bad_pointer(other))
        return false;
    if (!self->is_steady)
        best->is_memory_error = is_memory_error_of_heap(self->process, best);
    self->is_steady = !best->is_memory_error;
    return best->is_memory_error;
}

static bool shows_the_fault(struct minimizer *self, const struct judgement *other, bool must_clarify)
{
    const struct judgement *fault = &self->best->judgement;
    return symptom_is_plainer(fault, other) ||
           (!must_clarify && (symptom_is_same(fault, other) || symptom_is_part(fault, other) ||
                              is_same_memory_error(self, other)));
}

static reproducer judge_candidate(const struct minimizer *self, const struct candidate *candidate)
{
    const reproducer *best = self->best;
    char *const *input = best->judgement.counterexample.replay;
    g_auto(GStrv) moved = input && candidate->drops_parameters
                              ? input_after_dropping_parameters(input, best->text, candidate->text)
                              : NULL;
    return reproducer_new(self->process, candidate->text, best->pipeline, moved ? moved : input);
}

/*
 * The pass made poison from an ordinary input, and now it needs poison in the input. The edit has removed
 * that fault, and left another.
 */
static bool drifts_to_poison_input(const reproducer *best, const reproducer *other)
{
    return input_has_undefined_values(other->judgement.counterexample.replay) &&
           dataflow_has_new_poison(best) && !dataflow_has_new_poison(other);
}

static bool still_fails(void *context, const struct candidate *candidate)
{
    struct minimizer *self = context;
    self->is_done = (self->observer && self->observer->should_stop()) || deadline_has_passed(self->deadline);
    if (self->is_done)
        return false;
    if (candidate->must_clarify && !symptom_can_be_plainer(&self->best->judgement))
        return false;
    self->tests++;
    g_auto(reproducer) other = judge_candidate(self, candidate);
    if (!shows_the_fault(self, &other.judgement, candidate->must_clarify) ||
        drifts_to_poison_input(self->best, &other))
        return false;
    if (self->best->needs_earlier_passes && !blame_falls_on(self->process, &other, self->best->pass))
        return false;
    if (self->baseline && baseline_fails(self->baseline, &other))
        return false;
    reproducer_become(self->best, &other);
    self->is_steady = false;
    if (self->observer)
        self->observer->shrunk(self->best->judgement.instructions);
    reaches_goal(self);
    return true;
}

/* Whether sampling alone misses the fault. Then most edits lose it, as they move the one input that shows it.
 */
static bool needs_solver(struct subject_process *process, const reproducer *self)
{
    if (self->judgement.verdict != VERDICT_MISCOMPILE)
        return false;
    g_auto(reproducer) sampled = reproducer_new(process, self->text, self->pipeline, NULL);
    return sampled.judgement.verdict != VERDICT_MISCOMPILE;
}

static void minimize_module(struct minimizer *minimizer)
{
    g_autofree char *text = g_strdup(minimizer->best->text);
    /* Without a triple, passfuzz lends codegenprepare the host's target, and stock opt would not. */
    bool keep_target = pipeline_quirks(minimizer->best->pipeline) & QUIRK_NEEDS_TARGET ||
                       subject_generates_code(subject_process_subject(minimizer->process));
    struct refine_options *search = &subject_process_options(minimizer->process)->search;
    search->solves = needs_solver(minimizer->process, minimizer->best);
    reduce_module(text, &(struct reduction_test){still_fails, minimizer, keep_target, &minimizer->is_done});
    search->solves = false;
}

/* A witness is kept all through a reduction, and a fresh search on the result may find a plainer one. */
static bool find_plainer_witness(struct subject_process *process, reproducer *self)
{
    if (!symptom_can_be_plainer(&self->judgement))
        return false;
    g_auto(reproducer) fresh = reproducer_new(process, self->text, self->pipeline, NULL);
    bool is_plainer = symptom_is_plainer(&self->judgement, &fresh.judgement);
    if (is_plainer)
        reproducer_become(self, &fresh);
    return is_plainer;
}

/* Poison is the plainer input, and a fault that shows with it does not rest on the disputed rules for undef.
 */
static void prefer_poison_input(struct minimizer *minimizer)
{
    reproducer *self = minimizer->best;
    g_auto(GStrv) input = g_strdupv(self->judgement.counterexample.replay);
    if (!input || !g_strv_contains((const char *const *)input, "undef"))
        return;
    for (char **word = input; *word; word++)
        if (g_str_equal(*word, "undef")) {
            g_free(*word);
            *word = g_strdup("poison");
        }
    g_auto(reproducer) other = reproducer_new(minimizer->process, self->text, self->pipeline, input);
    const struct counterexample *witness = &other.judgement.counterexample;
    if (other.judgement.verdict == VERDICT_MISCOMPILE &&
        !(witness->labels & ~self->judgement.counterexample.labels) &&
        !g_strv_contains((const char *const *)witness->replay, "undef") &&
        !(minimizer->baseline && baseline_fails(minimizer->baseline, &other)))
        reproducer_become(self, &other);
}

static void minimize_all(struct minimizer *minimizer)
{
    reproducer *self = minimizer->best;
    if (reaches_goal(minimizer))
        return;
    if (self->needs_earlier_passes)
        blame_shorten_pipeline(minimizer->process, self);
    do
        minimize_module(minimizer);
    while (!minimizer->is_done && !self->needs_earlier_passes &&
           find_plainer_witness(minimizer->process, self));
    if (minimizer->is_done)
        return;
    /* In a large module, skipping an innocent pass may hide the fault, so the blame is settled only now. */
    if (is_fault_of_code_generator(minimizer->process, self)) {
        simplify_processor(minimizer->process, self);
        blame(minimizer->process, self);
        return;
    }
    if (!self->needs_earlier_passes) {
        prefer_poison_input(minimizer);
        return;
    }
    /* The smaller module may need fewer passes. */
    g_autofree char *pipeline = g_strdup(self->pipeline);
    blame_shorten_pipeline(minimizer->process, self);
    if (!g_str_equal(pipeline, self->pipeline))
        minimize_module(minimizer);
}

unsigned minimize(struct subject_process *process, reproducer *self, struct baseline *baseline,
                  const struct minimize_goal *goal)
{
    struct minimizer minimizer = {process, self, .baseline = baseline, .goal = goal};
    if (self->judgement.verdict == VERDICT_HANG)
        minimizer.deadline = (struct deadline){deadline_clock() + MAX_HANG_REDUCTION_SECONDS};
    minimize_all(&minimizer);
    return minimizer.tests;
}

void blame_and_minimize(struct subject_process *process, reproducer *self,
                        const struct minimize_observer *observer)
{
    double timeout_seconds = subject_process_timeout(process);
    for (unsigned step = 0;; step++) {
        g_auto(reproducer) smaller = reproducer_copy(self);
        double seconds =
            self->judgement.verdict == VERDICT_HANG ? hang_timeout(step, timeout_seconds) : timeout_seconds;
        subject_process_set_timeout(process, seconds);
        blame(process, &smaller);
        observer->blamed(&smaller);
        minimize_all(&(struct minimizer){process, &smaller, .observer = observer});
        subject_process_set_timeout(process, timeout_seconds);
        if (seconds == timeout_seconds || reproducer_try(process, &smaller, NULL, NULL)) {
            reproducer_become(self, &smaller);
            return;
        }
    }
}

double hang_timeout(unsigned step, double timeout_seconds)
{
    return MIN(0.2 * pow(8, step), timeout_seconds);
}
