#include "base/pool.h"

/* How far the workers may run ahead of a slow job, which bounds the results that wait for their turn. */
enum { WINDOW = 4096, TICK_MS = 100 };

struct outcome {
    bool ended, retried;
    GBytes *reply;
    struct death death;
};

struct pool {
    const struct pool_jobs *jobs;
    unsigned worker_count;
    struct worker **workers;
    uint64_t *assigned;       /* each worker's job */
    struct outcome *outcomes; /* of job i at i % WINDOW */
    uint64_t started, ended, delivered;
};

static GBytes *serve_job(void *context, GBytes *request)
{
    const struct pool_jobs *jobs = context;
    return jobs->run(jobs->context, *(const uint64_t *)g_bytes_get_data(request, NULL));
}

static void outcome_clear(struct outcome *outcome)
{
    g_bytes_unref(outcome->reply);
    death_clear(&outcome->death);
    *outcome = (struct outcome){0};
}

static void hand_out(struct pool *pool)
{
    for (unsigned i = 0; i < pool->worker_count; i++)
        if (!worker_is_busy(pool->workers[i]) &&
            pool->started < MIN(pool->jobs->count, pool->delivered + WINDOW)) {
            pool->assigned[i] = pool->started++;
            worker_send(pool->workers[i], &pool->assigned[i], sizeof *pool->assigned);
        }
}

static void collect(struct pool *pool)
{
    struct outcome got = {.ended = true};
    int which = workers_wait(pool->workers, pool->worker_count, TICK_MS, &got.reply, &got.death);
    if (which < 0)
        return;
    struct outcome *outcome = &pool->outcomes[pool->assigned[which] % WINDOW];
    bool doubtful = !got.death.was_fresh || got.death.cause == DEATH_STALL || got.death.cause == DEATH_KILLED;
    if (!got.reply && doubtful && !outcome->retried) {
        outcome->retried = true;
        death_clear(&got.death);
        worker_send(pool->workers[which], &pool->assigned[which], sizeof *pool->assigned);
        return;
    }
    *outcome = got;
    pool->ended++;
}

static bool deliver(struct pool *pool)
{
    bool go_on = true;
    for (struct outcome *next; go_on && (next = &pool->outcomes[pool->delivered % WINDOW])->ended;) {
        go_on = pool->jobs->finish(pool->jobs->context, pool->delivered++, next->reply,
                                   next->reply ? NULL : &next->death);
        outcome_clear(next);
    }
    return go_on;
}

void pool_run(const struct pool_jobs *jobs, unsigned worker_count, const struct worker_limits *limits)
{
    struct pool pool = {.jobs = jobs,
                        .worker_count = worker_count,
                        .workers = g_new(struct worker *, worker_count),
                        .assigned = g_new(uint64_t, worker_count),
                        .outcomes = g_new0(struct outcome, WINDOW)};
    for (unsigned i = 0; i < worker_count; i++)
        pool.workers[i] = worker_new(serve_job, (void *)jobs, limits);
    while (deliver(&pool) && pool.delivered < jobs->count) {
        hand_out(&pool);
        if (jobs->tick)
            jobs->tick(jobs->context, pool.ended);
        collect(&pool);
    }
    for (unsigned i = 0; i < worker_count; i++)
        worker_free(pool.workers[i]);
    for (unsigned i = 0; i < WINDOW; i++)
        outcome_clear(&pool.outcomes[i]);
    g_free(pool.workers);
    g_free(pool.assigned);
    g_free(pool.outcomes);
}
