#include "crashes/shrink.h"

#include "crashes/blame.h"
#include "crashes/reduce/reduce.h"
#include "crashes/symptom.h"

#include <math.h>

struct shrinking {
    struct probe *probe;
    specimen *best;
    struct baseline *baseline;
    void (*tell)(unsigned instructions); /* may be NULL */
};

static bool still_fails(void *context, const struct candidate *candidate)
{
    struct shrinking *self = context;
    if (candidate->must_clarify && !symptom_can_be_plainer(&self->best->judgement))
        return false;
    struct refine_options *search = &probe_options(self->probe)->search;
    enum search_effort effort = search->effort;
    if (candidate->loses_input && self->best->judgement.verdict == VERDICT_MISCOMPILE)
        search->effort = EFFORT_THOROUGH;
    g_auto(specimen) other = specimen_vary(self->probe, self->best, candidate->text, NULL);
    search->effort = effort;
    if ((candidate->must_clarify || !symptom_is_same(&self->best->judgement, &other.judgement)) &&
        !symptom_is_plainer(&self->best->judgement, &other.judgement))
        return false;
    if (self->best->is_entangled && !blame_falls_on(self->probe, &other, self->best->pass))
        return false;
    if (self->baseline && baseline_fails(self->baseline, &other))
        return false;
    specimen_become(self->best, &other);
    if (self->tell)
        self->tell(self->best->judgement.instructions);
    return true;
}

static void shrink_module(struct shrinking *shrinking)
{
    g_autofree char *text = g_strdup(shrinking->best->text);
    /* Without a triple, passfuzz lends codegenprepare the host's target, and stock opt would not. */
    bool keep_target = strstr(shrinking->best->pipeline, "codegenprepare");
    reduce_module(text, &(struct reduction_test){still_fails, shrinking, keep_target});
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

static void shrink_all(struct shrinking *shrinking)
{
    specimen *self = shrinking->best;
    if (self->is_entangled)
        blame_shorten_pipeline(shrinking->probe, self);
    do
        shrink_module(shrinking);
    while (!self->is_entangled && find_plainer_witness(shrinking->probe, self));
    if (!self->is_entangled)
        return;
    /* The smaller module may need fewer passes. */
    g_autofree char *pipeline = g_strdup(self->pipeline);
    blame_shorten_pipeline(shrinking->probe, self);
    if (!g_str_equal(pipeline, self->pipeline))
        shrink_module(shrinking);
}

void shrink(struct probe *probe, specimen *self, struct baseline *baseline)
{
    shrink_all(&(struct shrinking){probe, self, baseline, NULL});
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
        shrink_all(&(struct shrinking){probe, &smaller, NULL, tell});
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
