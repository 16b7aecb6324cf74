#include "fuzzers/lane.h"

#include "base/shared_memory.h"
#include "oracles/supervised.h"

enum {
    MAX_KILLS = 10,          /* a case whose worker is killed from outside so often is given up */
    SHORT_LIFE_CASES = 5000, /* a runner that dies sooner was not worth batching */
};

/* In a batch, or once a hang is known, a runner is stopped this soon. Whether that was too soon shows later.
 */
enum { SHORT_TIMEOUT_MS = 200, SHORT_REMOTE_TIMEOUT_MS = 1000 };

enum lane_state { LANE_IDLE, LANE_RUNNING, LANE_CLERKING };

struct lane {
    struct runner runner;
    struct clerk clerk;
    struct worker *running, *clerking;
    struct lane_events events;
    enum lane_state state;
    enum clerk_task task;
    bool met_hang, winding_down, clerk_has_hits;

    unsigned timeout_ms;

    struct span span;
    unsigned harvested;  /* of the board's outcomes */
    uint64_t life_cases; /* since the runner last died */
    unsigned cases_before_batching;

    /* About the case at the head of the span. */
    struct case_id id;
    struct judgement judgement;
    bool retried;
    unsigned kills;
};

struct lane *lane_new(const struct runner *runner, const struct clerk *clerk,
                      const struct worker_limits *limits, const struct lane_events *events,
                      struct worker *workers[LANE_WORKERS])
{
    struct lane *lane = g_new(struct lane, 1);
    *lane = (struct lane){
        .runner = *runner, .clerk = *clerk, .events = *events, .timeout_ms = clerk->options.timeout_ms};
    lane->runner.board = shared_memory_new(sizeof *lane->runner.board);
    workers[0] = lane->running = worker_new(runner_serve, &lane->runner, limits);
    workers[1] = lane->clerking =
        worker_new(clerk_serve, &lane->clerk, &(struct worker_limits){.memory_bytes = limits->memory_bytes});
    return lane;
}

void lane_free(struct lane *lane)
{
    worker_free(lane->running);
    worker_free(lane->clerking);
    shared_memory_free(lane->runner.board, sizeof *lane->runner.board);
    judgement_clear(&lane->judgement);
    g_free(lane);
}

bool lane_is_busy(const struct lane *lane)
{
    return lane->state != LANE_IDLE;
}

bool lane_is_triaging(const struct lane *lane)
{
    return lane->state == LANE_CLERKING && lane->task == CLERK_TRIAGE;
}

struct span lane_span(const struct lane *lane)
{
    return lane->span;
}

static void ask_clerk(struct lane *lane, enum clerk_task task)
{
    lane->state = LANE_CLERKING;
    lane->task = task;
    lane->clerk_has_hits = task != CLERK_FINISH;
    clerk_send(lane->clerking, task, lane->id, lane->judgement.reason ? &lane->judgement : NULL);
}

/* Coverage belongs to one case at a time, and another opt has batches of its own. */
static bool may_batch(const struct lane *lane)
{
    return !lane->runner.coverage && subject_is_in_process(lane->runner.subject) &&
           lane->life_cases >= lane->cases_before_batching;
}

static void start_runner(struct lane *lane)
{
    struct board *board = lane->runner.board;
    lane->state = LANE_RUNNING;
    board->posted = lane->harvested = 0;
    board->is_batched = may_batch(lane);
    board->timeout_ms = board->is_batched ? MIN(lane->timeout_ms, SHORT_TIMEOUT_MS)
                        : lane->retried   ? lane->clerk.options.timeout_ms
                                          : lane->timeout_ms;
    worker_set_cpu_limit(lane->running, board->timeout_ms / 1e3);
    worker_send(lane->running, &lane->span, sizeof lane->span);
}

static void go_on(struct lane *lane)
{
    lane->state = LANE_IDLE;
    if (lane->winding_down) {
        worker_stop(lane->running);
        if (lane->clerk_has_hits)
            ask_clerk(lane, CLERK_FINISH);
    } else if (lane->span.next < lane->span.end) {
        start_runner(lane);
    }
}

void lane_run(struct lane *lane, struct span span)
{
    lane->span = span;
    go_on(lane);
}

void lane_replay_findings(struct lane *lane)
{
    ask_clerk(lane, CLERK_REPLAY_FINDINGS);
}

static void end_case(struct lane *lane, const struct outcome *outcome, enum case_end end)
{
    struct case_id id = {.number = lane->span.next, .is_replay = lane->span.is_replay};
    schedule_advance(lane->runner.schedule, &lane->span);
    lane->retried = false;
    lane->kills = 0;
    lane->life_cases++;
    lane->events.case_ended(lane->events.context, id, outcome, end,
                            end == CASE_FAULT ? worker_cpu_seconds(lane->running) : 0);
}

static void end_judged_case(struct lane *lane, enum case_end end)
{
    struct outcome outcome = outcome_of(&lane->judgement);
    end_case(lane, &outcome, end);
}

void lane_harvest(struct lane *lane)
{
    const struct board *board = lane->runner.board;
    for (unsigned posted = board->posted; lane->harvested < posted;)
        end_case(lane, &board->outcomes[lane->harvested++], CASE_NO_FAULT);
}

static void give_up(struct lane *lane, const char *message)
{
    lane->winding_down = true;
    lane->events.failed(lane->events.context, message);
}

static bool reports_case(const struct lane *lane)
{
    return lane->span.is_replay || schedule_owns(lane->runner.schedule, lane->span.next);
}

/* Returns whether the clerk has taken the case. */
static bool take_fault(struct lane *lane)
{
    lane->id = lane->runner.board->current;

    if (reports_case(lane))
        ask_clerk(lane, CLERK_TRIAGE);
    else
        end_judged_case(lane, CASE_NO_FAULT);
    return lane->state == LANE_CLERKING;
}

static bool take_runner_reply(struct lane *lane, GBytes *reply)
{
    const char *data = g_bytes_get_data(reply, NULL), *text = data + 1;
    if (*data == RUNNER_DISCOVERY)
        lane->events.discovered(lane->events.context, text);
    else if (*data == RUNNER_ERROR)
        give_up(lane, text);
    if (*data != RUNNER_FAULT)
        return false;
    g_autoptr(GBytes) judged = g_bytes_new_static(text, strlen(text));
    judgement_clear(&lane->judgement);
    judgement_from_bytes(judged, &lane->judgement);
    return take_fault(lane);
}

/* Earlier cases may have worn the process out, so a case gets one more try in a fresh one. */
static bool may_retry(struct lane *lane)
{
    bool first = !lane->retried;
    lane->retried = true;
    return first;
}

/* A process that is killed again and again, or cannot be started, ends the campaign. */
static void note_kill(struct lane *lane, const struct death *death)
{
    if (++lane->kills < MAX_KILLS)
        return;
    g_autofree char *message =
        g_strdup_printf("%d workers in a row were lost; the last: %s", MAX_KILLS, death->description);
    lane->clerk_has_hits = false;
    give_up(lane, message);
}

static bool take_runner_death(struct lane *lane, const struct death *death)
{
    lane->life_cases = 0;
    if (death->cause == DEATH_KILLED) {
        note_kill(lane, death);
        return false;
    }
    /* The cases of a batch run again one at a time, so that the next death names its case. */
    lane->cases_before_batching = SHORT_LIFE_CASES;
    if (lane->runner.board->is_batched || lane->span.next >= lane->span.end)
        return false;
    judgement_clear(&lane->judgement);
    judgement_from_death(death, &lane->judgement);
    bool is_fault = verdict_is_fault(lane->judgement.verdict);
    bool will_be_confirmed = is_fault && reports_case(lane);
    if (!will_be_confirmed && lane->judgement.verdict != VERDICT_HANG && may_retry(lane))
        return false;
    if (is_fault)
        return take_fault(lane);
    if (death->in_subject || death_is_by_address_limit(death)) {
        end_judged_case(lane, CASE_NO_FAULT);
        return false;
    }
    lane->id = lane->runner.board->current;
    ask_clerk(lane, CLERK_KEEP_CASE);
    return true;
}

static void adapt_timeout(struct lane *lane, bool hangs)
{
    unsigned full_ms = lane->clerk.options.timeout_ms;
    unsigned short_ms =
        subject_is_in_process(lane->runner.subject) ? SHORT_TIMEOUT_MS : SHORT_REMOTE_TIMEOUT_MS;
    if (!hangs)
        lane->timeout_ms = MIN(2 * lane->timeout_ms, full_ms);
    else if (!lane->met_hang)
        lane->timeout_ms = MIN(short_ms, full_ms);
    lane->met_hang |= hangs;
}

static void take_triage(struct lane *lane, const struct clerk_reply *reply)
{
    struct judgement *judgement = &lane->judgement;
    judgement->instructions = reply->instructions;
    if (lane->clerk.memory)
        json_object_update_new(lane->clerk.memory, json_loads(strchr(reply->text, '\0') + 1, 0, NULL));
    if (judgement->verdict == VERDICT_HANG)
        adapt_timeout(lane, reply->outcome != TRIAGE_NO_FAULT);
    if (reply->outcome == TRIAGE_UNEXAMINED) {
        end_judged_case(lane, CASE_UNEXAMINED_FAULT);
    } else if (reply->outcome != TRIAGE_NO_FAULT) {
        end_judged_case(lane, reply->outcome == TRIAGE_NEW || reply->outcome == TRIAGE_REPEAT
                                  ? CASE_FAULT
                                  : CASE_SILENCED);
    } else if ((judgement->verdict != VERDICT_HANG && judgement->verdict != VERDICT_CRASH) ||
               !may_retry(lane)) {
        g_free(judgement->reason);
        judgement->reason =
            g_strdup_printf("a fault (%s) did not recur on its own", verdict_name(judgement->verdict));
        judgement->verdict = VERDICT_INCONCLUSIVE;
        end_judged_case(lane, CASE_NO_FAULT);
    }
    if (reply->outcome == TRIAGE_NEW)
        lane->events.published(lane->events.context, reply->text);
}

static void end_broken_case(struct lane *lane, const char *path)
{
    lane->events.broke(lane->events.context, &lane->judgement, path);
    end_judged_case(lane, CASE_NO_FAULT);
}

static void take_invalid_case(struct lane *lane, const struct clerk_reply *reply)
{
    judgement_clear(&lane->judgement);
    lane->judgement = (struct judgement){.verdict = VERDICT_INCONCLUSIVE,
                                         .reason = g_strdup(reply->text),
                                         .instructions = reply->instructions};
    ask_clerk(lane, CLERK_KEEP_CASE);
}

/* Returns whether the clerk has a further task. */
static bool take_clerk_reply(struct lane *lane, const struct clerk_reply *reply)
{
    if (reply->outcome == TRIAGE_FAILED)
        give_up(lane, reply->text);
    else if (reply->outcome == TRIAGE_INVALID_CASE)
        take_invalid_case(lane, reply);
    else if (lane->task == CLERK_TRIAGE)
        take_triage(lane, reply);
    else if (lane->task == CLERK_KEEP_CASE)
        end_broken_case(lane, reply->text);
    return reply->outcome == TRIAGE_INVALID_CASE;
}

static bool take_clerk_death(struct lane *lane, const struct death *death)
{
    if (death->cause == DEATH_KILLED) {
        note_kill(lane, death);
        if (lane->kills < MAX_KILLS)
            ask_clerk(lane, lane->task);
        return lane->kills < MAX_KILLS;
    }
    if (lane->task == CLERK_KEEP_CASE) {
        end_broken_case(lane, "");
        return false;
    }
    judgement_clear(&lane->judgement);
    judgement_from_death(death, &lane->judgement);
    if (lane->task == CLERK_TRIAGE)
        ask_clerk(lane, CLERK_KEEP_CASE);
    else
        lane->events.broke(lane->events.context, &lane->judgement, "");
    return lane->task == CLERK_KEEP_CASE;
}

void lane_handle(struct lane *lane, GBytes *reply, const struct death *death)
{
    bool clerk_is_busy = false;
    lane_harvest(lane);
    if (lane->state == LANE_RUNNING)
        clerk_is_busy = reply ? take_runner_reply(lane, reply) : take_runner_death(lane, death);
    else if (reply)
        clerk_is_busy = take_clerk_reply(lane, g_bytes_get_data(reply, NULL));
    else
        clerk_is_busy = take_clerk_death(lane, death);
    if (!clerk_is_busy)
        go_on(lane);
}

void lane_wind_down(struct lane *lane)
{
    lane->winding_down = true;
    worker_stop(lane->running);
    lane_harvest(lane);
    if (lane->state != LANE_CLERKING)
        go_on(lane);
}
