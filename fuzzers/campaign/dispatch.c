#include "fuzzers/campaign/dispatch.h"

#include "generators/tuner.h"

static bool is_calibrating(const struct dispatcher *self)
{
    for (unsigned i = 0; i < self->job_count; i++) {
        struct case_range range = job_range(self->jobs[i]);
        if (range.next < range.end &&
            (range.is_replay || schedule_is_calibration(self->schedule, range.next)))
            return true;
    }
    return false;
}

/* Near the end of the campaign or of the calibration, ranges shrink so that all jobs have some. */
static unsigned range_cases(const struct dispatcher *self)
{
    const struct schedule_options *options = self->options;
    uint64_t next = self->resume_point->next, limit = options->case_limit;
    uint64_t left = schedule_is_calibration(self->schedule, next)
                        ? MIN(limit, schedule_tuner(self->schedule)->end) - MIN(limit, next)
                        : (limit - MIN(limit, next)) / options->shard_count;
    return options->generator == GENERATOR_CSMITH ? RANGE_MAX_CASES
                                                  : CLAMP(left / self->job_count, 8, RANGE_MAX_CASES);
}

/* Stale corpus entries first, then what an earlier run left unfinished, then new cases. It may be empty. */
static struct case_range take_range(struct dispatcher *self)
{
    struct resume_point *resume_point = self->resume_point;
    uint32_t stale = self->corpus ? corpus_stale_count(self->corpus) : 0, first = self->replayed;
    if (first < stale)
        return (struct case_range){first, self->replayed = MIN(stale, first + RANGE_MAX_CASES), true};
    for (unsigned i = 0; i < resume_point->unfinished->len; i++) {
        struct case_range *left = &g_array_index(resume_point->unfinished, struct case_range, i);
        struct case_range range = schedule_range(self->schedule, left->next, left->end, RANGE_MAX_CASES);
        if (range.next >= range.end)
            continue;
        if ((left->next = range.end) >= left->end)
            g_array_remove_index(resume_point->unfinished, i);
        return range;
    }
    struct case_range range =
        schedule_range(self->schedule, resume_point->next, UINT64_MAX, range_cases(self));
    if (range.next >= range.end ||
        (!schedule_is_calibration(self->schedule, range.next) && is_calibrating(self)))
        return (struct case_range){0};
    resume_point->next = range.end;
    return range;
}

static bool is_replaying_corpus(const struct dispatcher *self)
{
    for (unsigned i = 0; i < self->job_count; i++) {
        struct case_range range = job_range(self->jobs[i]);
        if (range.is_replay && range.next < range.end)
            return true;
    }
    return false;
}

void dispatch_cases(struct dispatcher *self)
{
    for (unsigned i = 0; i < self->job_count; i++)
        if (!job_is_busy(self->jobs[i]))
            job_run(self->jobs[i], take_range(self));
    if (self->corpus && self->replayed == corpus_stale_count(self->corpus) && !is_replaying_corpus(self))
        corpus_delete_stale(self->corpus);
}
