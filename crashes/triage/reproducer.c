#include "crashes/triage/reproducer.h"

#include "crashes/dedup/symptom.h"
#include "oracles/judge/verdict_io.h"
#include "subjects/pipeline.h"

reproducer reproducer_new(struct subject_process *process, const char *text, const char *pipeline,
                          char *const *first_input)
{
    reproducer self = {.text = g_strdup(text), .pipeline = g_strdup(pipeline)};
    subject_process_judge(
        process, &(struct experiment){.text = text, .pipeline = pipeline, .first_input = first_input},
        &self.judgement);
    return self;
}

reproducer reproducer_port(struct subject_process *process, const char *text, const char *pipeline,
                           char *const *first_input)
{
    g_autofree char *nested = subject_process_nest(process, pipeline),
                    *plain = pipeline_without_options(pipeline);
    return reproducer_new(process, text, nested ? pipeline : plain, first_input);
}

static void aim_at(struct subject_process *process, enum verdict verdict)
{
    subject_process_options(process)->search.effort =
        verdict == VERDICT_MISCOMPILE ? EFFORT_MODERATE : EFFORT_QUICK;
    subject_process_options(process)->rerun_invariants = verdict == VERDICT_INVARIANT;
}

bool judgement_lacks_only_runs(const struct judgement *judgement)
{
    return judgement->verdict == VERDICT_INCONCLUSIVE && judgement->changed;
}

reproducer reproducer_confirm(struct subject_process *process, const char *text, const char *pipeline,
                              const struct judgement *seen)
{
    char *const *witness = seen ? seen->counterexample.replay : NULL;
    reproducer self = {0};
    if (seen) {
        aim_at(process, seen->verdict);
        self = reproducer_new(process, text, pipeline, witness);
    }
    if (!verdict_is_fault(self.judgement.verdict)) {
        subject_process_options(process)->search.effort = EFFORT_THOROUGH;
        subject_process_options(process)->rerun_invariants = true;
        reproducer_clear(&self);
        self = reproducer_new(process, text, pipeline, witness);
    }
    if (seen && seen->verdict > VERDICT_MISCOMPILE && judgement_lacks_only_runs(&self.judgement)) {
        g_autofree char *reason = self.judgement.reason;
        self.judgement.verdict = VERDICT_AGREES;
        self.judgement.reason = g_strconcat("the output is valid; meaning was not compared: ", reason, NULL);
    }
    aim_at(process, self.judgement.verdict);
    return self;
}

reproducer reproducer_copy(const reproducer *self)
{
    reproducer copy = {g_strdup(self->text),       g_strdup(self->pipeline), g_strdup(self->pass),
                       self->needs_earlier_passes, self->is_memory_error,    {0}};
    g_autoptr(GBytes) bytes = judgement_to_bytes(&self->judgement);
    judgement_from_bytes(bytes, &copy.judgement);
    return copy;
}

char *reproducer_output(struct subject_process *process, const reproducer *self)
{
    if (self->judgement.verdict == VERDICT_CRASH || self->judgement.verdict == VERDICT_HANG)
        return NULL;
    g_auto(subject_output) output = subject_process_transform(
        process, &(struct experiment){.text = self->text, .pipeline = self->pipeline});
    return g_steal_pointer(&output.text);
}

void reproducer_clear(reproducer *self)
{
    g_free(self->text);
    g_free(self->pipeline);
    g_free(self->pass);
    judgement_clear(&self->judgement);
    *self = (reproducer){0};
}

reproducer reproducer_vary(struct subject_process *process, const reproducer *self, const char *text,
                           const char *pipeline)
{
    return reproducer_new(process, text ? text : self->text, pipeline ? pipeline : self->pipeline,
                          self->judgement.counterexample.replay);
}

void reproducer_become(reproducer *self, reproducer *other)
{
    if (!other->pass) {
        other->pass = g_steal_pointer(&self->pass);
        other->needs_earlier_passes = self->needs_earlier_passes;
        other->is_memory_error = self->is_memory_error;
    }
    reproducer_clear(self);
    *self = *other;
    *other = (reproducer){0};
}

bool reproducer_try(struct subject_process *process, reproducer *self, const char *text, const char *pipeline)
{
    g_auto(reproducer) other = reproducer_vary(process, self, text, pipeline);
    if (!symptom_is_same(&self->judgement, &other.judgement))
        return false;
    reproducer_become(self, &other);
    return true;
}
