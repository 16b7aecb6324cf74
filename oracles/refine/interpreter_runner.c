/* The target runner that interprets the target. */
#include "oracles/interp/entry.h"
#include "oracles/interp/trace/describe.h"
#include "oracles/refine/target_runner.h"

struct interpreter_runner {
    struct target_runner runner;
    struct machine *machine;
};

/* For a run that matched the source's trace as far as it came, and then was undefined or did not end. */
static struct mismatch describe_end(struct machine *m)
{
    const struct trace *trace = m->setup.source_trace;
    bool is_undefined = m->stop == STOP_UNDEFINED;
    struct mismatch mismatch = {.kind = is_undefined ? DIFFERENCE_UB : DIFFERENCE_TERMINATION,
                                .summary =
                                    is_undefined ? "the behaviour became undefined" : "it no longer ends"};
    if (!m->setup.explains)
        return mismatch;
    /* The target may have become undefined inside an external call that it has already matched. */
    bool is_in_call = is_undefined && m->checker->is_in_event;
    mismatch.before = describe_event(
        m, trace, is_in_call ? &trace->events.items[m->checker->events - 1] : trace_next_event(m));
    mismatch.after =
        is_undefined ? describe_stop(m)
        : m->stop == STOP_DIVERGED
            ? "never ends"
            : arena_printf(&m->arena, "is still running after %" G_GINT64_FORMAT " steps", m->setup.fuel);
    return mismatch;
}

static enum difference cause_of_ub(const struct machine *m)
{
    const struct op *op = m->stopped_at.op;
    if (op && op->action == DO_UNREACHABLE)
        return DIFFERENCE_VALUE;
    return op && (op->action == DO_BRANCH || op->action == DO_SWITCH) && m->stopping_poison
               ? DIFFERENCE_POISON
               : DIFFERENCE_NONE;
}

static void run(struct target_runner *self, const struct setup *setup, struct target_run *result)
{
    struct machine *m = ((struct interpreter_runner *)self)->machine;
    enum stop stop = machine_run(m, setup, call_entries, NULL);
    *result =
        (struct target_run){.steps = (uint64_t)(setup->fuel - MAX(m->fuel, 0)),
                            .reason = m->stopped_at.why,
                            .weakened_by = m->weakened_by,
                            .matched_events = m->checker->events,
                            .has_matched_values = m->checker->has_matched_values,
                            .has_matched_all = !trace_next_event(m) &&
                                               m->checker->output_bytes == setup->source_trace->output.count,
                            .has_picked = m->has_picked,
                            .coverage = m->coverage};
    if (threads_are_out_of_step(m)) {
        result->end = TARGET_STOPPED;
        result->reason = unmodelled_reason(UNMODELLED_OTHER_ATOMICS);
    } else if (stop == STOP_MISMATCH) {
        result->end = TARGET_DIFFERED;
        result->mismatch = m->checker->mismatch;
    } else if (stop == STOP_UNMODELLED) {
        result->end = TARGET_STOPPED;
    } else if (stop == STOP_OUT_OF_FUEL) {
        result->end = TARGET_OUT_OF_FUEL;
        result->is_looping = m->cycle.op || (m->op && m->op->action == DO_CALL && m->op->call->callee);
        result->mismatch = describe_end(m);
    } else if (stop == STOP_UNDEFINED || (stop == STOP_DIVERGED && !result->has_matched_all)) {
        result->end = TARGET_DIFFERED;
        result->mismatch = describe_end(m);
        result->cause_of_ub = cause_of_ub(m);
    }
}

static void free_runner(struct target_runner *self)
{
    machine_free(((struct interpreter_runner *)self)->machine);
    g_free(self);
}

struct target_runner *interpreter_runner_new(void)
{
    struct interpreter_runner *self = g_new(struct interpreter_runner, 1);
    *self = (struct interpreter_runner){{.run = run, .free = free_runner}, machine_new()};
    return &self->runner;
}
