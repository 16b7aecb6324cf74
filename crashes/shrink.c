#include "crashes/shrink.h"

#include "crashes/blame.h"
#include "crashes/erratic.h"
#include "crashes/reduce/reduce.h"
#include "crashes/symptom.h"

#include <math.h>

struct shrinking {
    struct probe *probe;
    specimen *best;
    struct baseline *baseline;
    void (*tell)(unsigned instructions); /* may be NULL */
    bool is_steady;                      /* `best` was tried on other heaps, and is no memory error */
    const struct shrink_goal *goal;      /* may be NULL */
    bool is_done;                        /* the goal is reached */
    unsigned tests;
};

static bool reaches_goal(struct shrinking *self)
{
    return self->is_done = self->goal && self->goal->is_reached(self->goal->context, self->best);
}

/* Each edit moves things on the heap, so to hold a memory error to its symptom would leave it large. */
static bool is_same_memory_error(struct shrinking *self, const struct judgement *other)
{
    specimen *best = self->best;
    if (!erratic_is_wild_crash(other))
        return false;
    if (!self->is_steady)
        best->is_memory_error = erratic_is_memory_error(self->probe, best);
    self->is_steady = !best->is_memory_error;
    return best->is_memory_error;
}

static bool shows_the_fault(struct shrinking *self, const struct judgement *other, bool must_clarify)
{
    const struct judgement *fault = &self->best->judgement;
    return symptom_is_plainer(fault, other) ||
           (!must_clarify && (symptom_is_same(fault, other) || symptom_is_part(fault, other) ||
                              is_same_memory_error(self, other)));
}

/* Without the witness, whose arguments have moved: it may now be an input that runs for long. */
static void search_afresh(struct probe *probe, specimen *self)
{
    struct refine_options *search = &probe_options(probe)->search;
    enum search_effort effort = search->effort;
    search->effort = EFFORT_THOROUGH;
    specimen fresh = specimen_new(probe, self->text, self->pipeline, NULL);
    search->effort = effort;
    specimen_become(self, &fresh);
}

static bool still_fails(void *context, const struct candidate *candidate)
{
    struct shrinking *self = context;
    if (candidate->must_clarify && !symptom_can_be_plainer(&self->best->judgement))
        return false;
    self->tests++;
    g_auto(specimen) other = specimen_vary(self->probe, self->best, candidate->text, NULL);
    if (candidate->loses_input && self->best->judgement.verdict == VERDICT_MISCOMPILE &&
        !shows_the_fault(self, &other.judgement, false))
        search_afresh(self->probe, &other);
    if (!shows_the_fault(self, &other.judgement, candidate->must_clarify))
        return false;
    if (self->best->is_entangled && !blame_falls_on(self->probe, &other, self->best->pass))
        return false;
    if (self->baseline && baseline_fails(self->baseline, &other))
        return false;
    specimen_become(self->best, &other);
    self->is_steady = false;
    if (self->tell)
        self->tell(self->best->judgement.instructions);
    reaches_goal(self);
    return true;
}

static void shrink_module(struct shrinking *shrinking)
{
    g_autofree char *text = g_strdup(shrinking->best->text);
    /* Without a triple, passfuzz lends codegenprepare the host's target, and stock opt would not. */
    bool keep_target = strstr(shrinking->best->pipeline, "codegenprepare");
    reduce_module(text, &(struct reduction_test){still_fails, shrinking, keep_target, &shrinking->is_done});
}

/* A witness is kept all through a reduction, and a fresh search on the result may find a plainer one. */
static bool find_plainer_witness(struct probe *probe, specimen *self)
{
    if (!symptom_can_be_plainer(&self->judgement))
        return false;
    g_auto(specimen) fresh = specimen_new(probe, self->text, self->pipeline, NULL);
    bool is_plainer = symptom_is_plainer(&self->judgement, &fresh.judgement);
    if (is_plainer)
        specimen_become(self, &fresh);
    return is_plainer;
}

/* Poison is the plainer input, and a fault that shows with it does not rest on the disputed rules for undef.
 */
static void prefer_poison_input(struct shrinking *shrinking)
{
    specimen *self = shrinking->best;
    g_auto(GStrv) input = g_strdupv(self->judgement.counterexample.replay);
    if (!input || !g_strv_contains((const char *const *)input, "undef"))
        return;
    for (char **word = input; *word; word++)
        if (g_str_equal(*word, "undef")) {
            g_free(*word);
            *word = g_strdup("poison");
        }
    g_auto(specimen) other = specimen_new(shrinking->probe, self->text, self->pipeline, input);
    const struct counterexample *witness = &other.judgement.counterexample;
    if (other.judgement.verdict == VERDICT_MISCOMPILE &&
        !(witness->labels & ~self->judgement.counterexample.labels) &&
        !g_strv_contains((const char *const *)witness->replay, "undef") &&
        !(shrinking->baseline && baseline_fails(shrinking->baseline, &other)))
        specimen_become(self, &other);
}

static void shrink_all(struct shrinking *shrinking)
{
    specimen *self = shrinking->best;
    if (reaches_goal(shrinking))
        return;
    if (self->is_entangled)
        blame_shorten_pipeline(shrinking->probe, self);
    do
        shrink_module(shrinking);
    while (!shrinking->is_done && !self->is_entangled && find_plainer_witness(shrinking->probe, self));
    if (shrinking->is_done)
        return;
    if (!self->is_entangled) {
        prefer_poison_input(shrinking);
        return;
    }
    /* The smaller module may need fewer passes. */
    g_autofree char *pipeline = g_strdup(self->pipeline);
    blame_shorten_pipeline(shrinking->probe, self);
    if (!g_str_equal(pipeline, self->pipeline))
        shrink_module(shrinking);
}

unsigned shrink(struct probe *probe, specimen *self, struct baseline *baseline,
                const struct shrink_goal *goal)
{
    struct shrinking shrinking = {probe, self, .baseline = baseline, .goal = goal};
    shrink_all(&shrinking);
    return shrinking.tests;
}

void blame_and_shrink(struct probe *probe, specimen *self, void (*tell)(unsigned instructions))
{
    double timeout_seconds = probe_timeout(probe);
    for (unsigned step = 0;; step++) {
        g_auto(specimen) smaller = specimen_copy(self);
        double seconds =
            self->judgement.verdict == VERDICT_HANG ? hang_timeout(step, timeout_seconds) : timeout_seconds;
        probe_set_timeout(probe, seconds);
        blame(probe, &smaller);
        shrink_all(&(struct shrinking){probe, &smaller, .tell = tell});
        probe_set_timeout(probe, timeout_seconds);
        if (seconds == timeout_seconds || specimen_try(probe, &smaller, NULL, NULL)) {
            specimen_become(self, &smaller);
            return;
        }
    }
}

double hang_timeout(unsigned step, double timeout_seconds)
{
    return MIN(0.2 * pow(8, step), timeout_seconds);
}
