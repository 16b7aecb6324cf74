#include "fuzzers/campaign/job.h"

#include "base/shared_memory.h"
#include "oracles/judge/verdict_io.h"

enum {
    MAX_KILLS = 10,          /* a case whose worker is killed from outside so often is given up */
    SHORT_LIFE_CASES = 5000, /* a case worker that dies sooner was not worth batching */
};

/* The timeout in a batch, or once a hang is known. Triage then checks the case against the full timeout. */
enum { SHORT_TIMEOUT_MS = 200, SHORT_EXTERNAL_TIMEOUT_MS = 1000 };

enum job_state { JOB_IDLE, JOB_RUNNING, JOB_IN_TRIAGE_WORKER };

struct job {
    struct case_worker case_worker;
    struct triage_worker triage_worker;
    struct worker *running, *triaging;
    struct job_events events;
    enum job_state state;
    enum triage_worker_task task;
    bool met_hang, winding_down, triage_worker_has_hits;

    unsigned timeout_ms;
    int64_t task_began_us, triage_us;

    struct case_range range;
    unsigned collected;  /* of the outcomes in shared memory */
    uint64_t life_cases; /* since the case worker last died */
    unsigned cases_before_batching;

    /* About the case at the head of the range. */
    int64_t case_began_us;
    struct case_id id;
    struct judgement judgement;
    bool retried;
    unsigned kills;
};

struct job *job_new(const struct case_worker *case_worker, const struct triage_worker *triage_worker,
                    const struct worker_limits *limits, const struct job_events *events,
                    struct worker *workers[JOB_WORKERS])
{
    struct job *job = g_new(struct job, 1);
    *job = (struct job){.case_worker = *case_worker,
                        .triage_worker = *triage_worker,
                        .events = *events,
                        .timeout_ms = triage_worker->options.timeout_ms};
    job->case_worker.guide =
        case_worker->corpus ? guide_new(case_worker->corpus, case_worker->coverage) : NULL;
    job->case_worker.results = shared_memory_new(sizeof *job->case_worker.results);
    workers[0] = job->running = worker_new(case_worker_serve, &job->case_worker, limits);
    workers[1] = job->triaging = worker_new(triage_worker_serve, &job->triage_worker,
                                            &(struct worker_limits){.memory_bytes = limits->memory_bytes});
    return job;
}

void job_free(struct job *job)
{
    worker_free(job->running);
    worker_free(job->triaging);
    shared_memory_free(job->case_worker.results, sizeof *job->case_worker.results);
    g_clear_pointer(&job->case_worker.guide, guide_free);
    judgement_clear(&job->judgement);
    g_free(job);
}

bool job_is_busy(const struct job *job)
{
    return job->state != JOB_IDLE;
}

bool job_is_triaging(const struct job *job)
{
    return job->state == JOB_IN_TRIAGE_WORKER && job->task == TRIAGE_WORKER_TRIAGE;
}

double job_triage_seconds(const struct job *job)
{
    return (double)job->triage_us / G_USEC_PER_SEC;
}

struct case_range job_range(const struct job *job)
{
    return job->range;
}

double job_stalled_seconds(const struct job *job)
{
    double seconds = (double)(g_get_monotonic_time() - job->case_began_us) / G_USEC_PER_SEC;
    /* The CPU time of another opt is not visible from here. */
    bool is_stalled = subject_is_in_process(job->case_worker.subject)
                          ? worker_subject_seconds(job->running) * 1000 > SHORT_TIMEOUT_MS
                          : seconds * 1000 > SHORT_EXTERNAL_TIMEOUT_MS;
    return job->state == JOB_RUNNING && is_stalled ? seconds : 0;
}

static void ask_triage_worker(struct job *job, enum triage_worker_task task)
{
    job->state = JOB_IN_TRIAGE_WORKER;
    job->task = task;
    job->task_began_us = g_get_monotonic_time();
    job->triage_worker_has_hits = task != TRIAGE_WORKER_FINISH;
    triage_worker_send(job->triaging, task, job->id, job->judgement.reason ? &job->judgement : NULL);
}

/* Another opt has batches of its own. */
static bool may_batch(const struct job *job)
{
    return subject_is_in_process(job->case_worker.subject) && job->life_cases >= job->cases_before_batching;
}

static void start_case_worker(struct job *job)
{
    struct shared_results *results = job->case_worker.results;
    job->state = JOB_RUNNING;
    results->posted = job->collected = 0;
    results->is_batched = may_batch(job);
    results->timeout_ms = results->is_batched ? MIN(job->timeout_ms, SHORT_TIMEOUT_MS)
                          : job->retried      ? job->triage_worker.options.timeout_ms
                                              : job->timeout_ms;
    worker_set_cpu_limit(job->running, results->timeout_ms / 1e3);
    worker_send(job->running, &job->range, sizeof job->range);
}

static void go_on(struct job *job)
{
    job->state = JOB_IDLE;
    if (job->winding_down) {
        worker_stop(job->running);
        if (job->triage_worker_has_hits)
            ask_triage_worker(job, TRIAGE_WORKER_FINISH);
    } else if (job->range.next < job->range.end) {
        start_case_worker(job);
    }
}

void job_run(struct job *job, struct case_range range)
{
    job->range = range;
    job->case_began_us = g_get_monotonic_time();
    go_on(job);
}

void job_replay_findings(struct job *job)
{
    ask_triage_worker(job, TRIAGE_WORKER_REPLAY_FINDINGS);
}

static void end_case(struct job *job, const struct outcome *outcome, enum case_end end)
{
    struct case_id id = {.number = job->range.next, .is_replay = job->range.is_replay};
    schedule_advance(job->case_worker.schedule, &job->range);
    job->retried = false;
    job->kills = 0;
    job->case_began_us = g_get_monotonic_time();
    job->life_cases++;
    job->events.case_ended(job->events.context, id, outcome, end,
                           end == CASE_FAULT ? worker_cpu_seconds(job->running) : 0);
}

static void end_judged_case(struct job *job, enum case_end end)
{
    struct outcome outcome = outcome_of(&job->judgement);
    end_case(job, &outcome, end);
}

void job_collect_results(struct job *job)
{
    const struct shared_results *results = job->case_worker.results;
    for (unsigned posted = results->posted; job->collected < posted;)
        end_case(job, &results->outcomes[job->collected++], CASE_NO_FAULT);
}

static void give_up(struct job *job, const char *message)
{
    job->winding_down = true;
    job->events.failed(job->events.context, message);
}

static bool reports_case(const struct job *job)
{
    return job->range.is_replay || schedule_owns(job->case_worker.schedule, job->range.next);
}

/* Returns whether the triage worker has taken the case. */
static bool take_fault(struct job *job)
{
    job->id = job->case_worker.results->current;

    if (reports_case(job))
        ask_triage_worker(job, TRIAGE_WORKER_TRIAGE);
    else
        end_judged_case(job, CASE_NO_FAULT);
    return job->state == JOB_IN_TRIAGE_WORKER;
}

static bool take_case_worker_reply(struct job *job, GBytes *reply)
{
    const char *data = g_bytes_get_data(reply, NULL), *text = data + 1;
    if (*data == CASE_WORKER_DISCOVERY)
        job->events.discovered(job->events.context, text);
    else if (*data == CASE_WORKER_ERROR)
        give_up(job, text);
    if (*data != CASE_WORKER_FAULT)
        return false;
    g_autoptr(GBytes) judged = g_bytes_new_static(text, strlen(text));
    judgement_clear(&job->judgement);
    judgement_from_bytes(judged, &job->judgement);
    return take_fault(job);
}

/*
 * Earlier cases may have leaked memory or corrupted the process, so a case gets one more try in a fresh one.
 */
static bool may_retry(struct job *job)
{
    bool first = !job->retried;
    job->retried = true;
    return first;
}

/* A process that is killed again and again, or cannot be started, ends the campaign. */
static void note_kill(struct job *job, const struct death *death)
{
    if (++job->kills < MAX_KILLS)
        return;
    g_autofree char *message =
        g_strdup_printf("%d workers in a row were lost; the last: %s", MAX_KILLS, death->description);
    job->triage_worker_has_hits = false;
    give_up(job, message);
}

static bool take_case_worker_death(struct job *job, const struct death *death)
{
    job->life_cases = 0;
    if (death->cause == DEATH_KILLED) {
        note_kill(job, death);
        return false;
    }
    /* The cases of a batch run again one at a time, so that the next death names its case. */
    job->cases_before_batching = SHORT_LIFE_CASES;
    if (job->case_worker.results->is_batched || job->range.next >= job->range.end)
        return false;
    judgement_clear(&job->judgement);
    judgement_from_death(death, &job->judgement);
    bool is_fault = verdict_is_fault(job->judgement.verdict);
    bool will_be_confirmed = is_fault && reports_case(job);
    if (!will_be_confirmed && job->judgement.verdict != VERDICT_HANG && may_retry(job))
        return false;
    if (is_fault)
        return take_fault(job);
    if (death->in_subject || death_is_by_address_limit(death)) {
        end_judged_case(job, CASE_NO_FAULT);
        return false;
    }
    job->id = job->case_worker.results->current;
    ask_triage_worker(job, TRIAGE_WORKER_KEEP_CASE);
    return true;
}

static void adapt_timeout(struct job *job, bool hangs)
{
    unsigned full_ms = job->triage_worker.options.timeout_ms;
    unsigned short_ms =
        subject_is_in_process(job->case_worker.subject) ? SHORT_TIMEOUT_MS : SHORT_EXTERNAL_TIMEOUT_MS;
    if (!hangs)
        job->timeout_ms = MIN(2 * job->timeout_ms, full_ms);
    else if (!job->met_hang)
        job->timeout_ms = MIN(short_ms, full_ms);
    job->met_hang |= hangs;
}

static void take_triage(struct job *job, const struct triage_worker_reply *reply)
{
    struct judgement *judgement = &job->judgement;
    judgement->instructions = reply->instructions;
    if (job->triage_worker.memory)
        json_object_update_new(job->triage_worker.memory, json_loads(strchr(reply->text, '\0') + 1, 0, NULL));
    if (job->id.plan)
        guide_learn_fault(job->case_worker.guide, reply->outcome == TRIAGE_NEW);
    if (judgement->verdict == VERDICT_HANG)
        adapt_timeout(job, reply->outcome != TRIAGE_NO_FAULT);
    if (reply->outcome == TRIAGE_UNEXAMINED) {
        end_judged_case(job, CASE_UNEXAMINED_FAULT);
    } else if (reply->outcome != TRIAGE_NO_FAULT) {
        end_judged_case(job, reply->outcome == TRIAGE_NEW || reply->outcome == TRIAGE_REPEAT ? CASE_FAULT
                                                                                             : CASE_SILENCED);
    } else if ((judgement->verdict != VERDICT_HANG && judgement->verdict != VERDICT_CRASH) ||
               !may_retry(job)) {
        g_free(judgement->reason);
        judgement->reason =
            g_strdup_printf("a fault (%s) did not recur on its own", verdict_name(judgement->verdict));
        judgement->verdict = VERDICT_INCONCLUSIVE;
        end_judged_case(job, CASE_NO_FAULT);
    }
    if (reply->outcome == TRIAGE_NEW)
        job->events.published(job->events.context, reply->text);
}

static void end_broken_case(struct job *job, const char *path)
{
    job->events.internal_error(job->events.context, &job->judgement, path);
    end_judged_case(job, CASE_NO_FAULT);
}

static void take_invalid_case(struct job *job, const struct triage_worker_reply *reply)
{
    judgement_clear(&job->judgement);
    job->judgement = (struct judgement){.verdict = VERDICT_INCONCLUSIVE,
                                        .reason = g_strdup(reply->text),
                                        .instructions = reply->instructions};
    ask_triage_worker(job, TRIAGE_WORKER_KEEP_CASE);
}

/* Returns whether the triage worker has a further task. */
static bool take_triage_worker_reply(struct job *job, const struct triage_worker_reply *reply)
{
    if (reply->outcome == TRIAGE_FAILED)
        give_up(job, reply->text);
    else if (reply->outcome == TRIAGE_INVALID_CASE)
        take_invalid_case(job, reply);
    else if (job->task == TRIAGE_WORKER_TRIAGE)
        take_triage(job, reply);
    else if (job->task == TRIAGE_WORKER_KEEP_CASE)
        end_broken_case(job, reply->text);
    return reply->outcome == TRIAGE_INVALID_CASE;
}

static bool take_triage_worker_death(struct job *job, const struct death *death)
{
    if (death->cause == DEATH_KILLED) {
        note_kill(job, death);
        if (job->kills < MAX_KILLS)
            ask_triage_worker(job, job->task);
        return job->kills < MAX_KILLS;
    }
    if (job->task == TRIAGE_WORKER_KEEP_CASE) {
        end_broken_case(job, "");
        return false;
    }
    judgement_clear(&job->judgement);
    judgement_from_death(death, &job->judgement);
    if (job->task == TRIAGE_WORKER_TRIAGE)
        ask_triage_worker(job, TRIAGE_WORKER_KEEP_CASE);
    else
        job->events.internal_error(job->events.context, &job->judgement, "");
    return job->task == TRIAGE_WORKER_KEEP_CASE;
}

void job_handle(struct job *job, GBytes *reply, const struct death *death)
{
    bool triage_worker_is_busy = false;
    job_collect_results(job);
    if (job->state == JOB_IN_TRIAGE_WORKER)
        job->triage_us += g_get_monotonic_time() - job->task_began_us;
    if (job->state == JOB_RUNNING)
        triage_worker_is_busy =
            reply ? take_case_worker_reply(job, reply) : take_case_worker_death(job, death);
    else if (reply)
        triage_worker_is_busy = take_triage_worker_reply(job, g_bytes_get_data(reply, NULL));
    else
        triage_worker_is_busy = take_triage_worker_death(job, death);
    if (!triage_worker_is_busy)
        go_on(job);
}

void job_wind_down(struct job *job)
{
    job->winding_down = true;
    worker_stop(job->running);
    job_collect_results(job);
    if (job->state != JOB_IN_TRIAGE_WORKER)
        go_on(job);
}
