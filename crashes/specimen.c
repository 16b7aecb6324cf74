#include "crashes/specimen.h"

#include "crashes/symptom.h"
#include "ir/pipeline.h"
#include "oracles/supervised.h"

specimen specimen_new(struct probe *probe, const char *text, const char *pipeline, char *const *first_input)
{
    specimen self = {.text = g_strdup(text), .pipeline = g_strdup(pipeline)};
    probe_judge(probe, &(struct experiment){.text = text, .pipeline = pipeline, .first_input = first_input},
                &self.judgement);
    return self;
}

specimen specimen_port(struct probe *probe, const char *text, const char *pipeline, char *const *first_input)
{
    g_autofree char *nested = probe_nest(probe, pipeline), *plain = pipeline_without_options(pipeline);
    return specimen_new(probe, text, nested ? pipeline : plain, first_input);
}

static void aim_at(struct probe *probe, enum verdict verdict)
{
    probe_options(probe)->search.effort = verdict == VERDICT_MISCOMPILE ? EFFORT_MODERATE : EFFORT_QUICK;
    probe_options(probe)->rerun_invariants = verdict == VERDICT_INVARIANT;
}

bool judgement_lacks_only_runs(const struct judgement *judgement)
{
    return judgement->verdict == VERDICT_INCONCLUSIVE && judgement->changed;
}

specimen specimen_confirm(struct probe *probe, const char *text, const char *pipeline,
                          const struct judgement *seen)
{
    char *const *witness = seen ? seen->counterexample.replay : NULL;
    specimen self = {0};
    if (seen) {
        aim_at(probe, seen->verdict);
        self = specimen_new(probe, text, pipeline, witness);
    }
    if (!verdict_is_fault(self.judgement.verdict)) {
        probe_options(probe)->search.effort = EFFORT_THOROUGH;
        probe_options(probe)->rerun_invariants = true;
        specimen_clear(&self);
        self = specimen_new(probe, text, pipeline, witness);
    }
    if (seen && seen->verdict > VERDICT_MISCOMPILE && judgement_lacks_only_runs(&self.judgement)) {
        g_autofree char *reason = self.judgement.reason;
        self.judgement.verdict = VERDICT_AGREES;
        self.judgement.reason = g_strconcat("the output is valid; meaning was not compared: ", reason, NULL);
    }
    aim_at(probe, self.judgement.verdict);
    return self;
}

specimen specimen_copy(const specimen *self)
{
    specimen copy = {g_strdup(self->text), g_strdup(self->pipeline), g_strdup(self->pass),
                     self->is_entangled,   self->is_memory_error,    {0}};
    g_autoptr(GBytes) bytes = judgement_to_bytes(&self->judgement);
    judgement_from_bytes(bytes, &copy.judgement);
    return copy;
}

char *specimen_output(struct probe *probe, const specimen *self)
{
    if (self->judgement.verdict == VERDICT_CRASH || self->judgement.verdict == VERDICT_HANG)
        return NULL;
    g_auto(probe_output) output =
        probe_transform(probe, &(struct experiment){.text = self->text, .pipeline = self->pipeline});
    return g_steal_pointer(&output.text);
}

void specimen_clear(specimen *self)
{
    g_free(self->text);
    g_free(self->pipeline);
    g_free(self->pass);
    judgement_clear(&self->judgement);
    *self = (specimen){0};
}

specimen specimen_vary(struct probe *probe, const specimen *self, const char *text, const char *pipeline)
{
    return specimen_new(probe, text ? text : self->text, pipeline ? pipeline : self->pipeline,
                        self->judgement.counterexample.replay);
}

void specimen_become(specimen *self, specimen *other)
{
    if (!other->pass) {
        other->pass = g_steal_pointer(&self->pass);
        other->is_entangled = self->is_entangled;
        other->is_memory_error = self->is_memory_error;
    }
    specimen_clear(self);
    *self = *other;
    *other = (specimen){0};
}

bool specimen_try(struct probe *probe, specimen *self, const char *text, const char *pipeline)
{
    g_auto(specimen) other = specimen_vary(probe, self, text, pipeline);
    if (!symptom_is_same(&self->judgement, &other.judgement))
        return false;
    specimen_become(self, &other);
    return true;
}
