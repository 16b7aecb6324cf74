#include "fuzzers/campaign/case_worker.h"

#include "ir/module.h"
#include "oracles/judge/verdict_io.h"

/*
 * The invariants that rerun the pipeline make a case four times as slow, so only a sample of the cases gets
 * them.
 */
enum { FIRST_INVARIANT_SAMPLE = 8, LAST_INVARIANT_SAMPLE = 256, CASES_PER_SAMPLE_STEP = 64 };

/* A stop loses the batch in hand, so batches grow only while they take less than this. */
enum { QUICK_BATCH_US = 50 * 1000 };

struct outcome outcome_of(const struct judgement *judgement)
{
    struct outcome outcome = {judgement->steps,
                              judgement->instructions,
                              judgement->changed,
                              judgement->checked,
                              judgement->is_preparatory,
                              verdict_is_fault(judgement->verdict),
                              ""};
    const char *end;
    if (judgement->verdict == VERDICT_INCONCLUSIVE && !judgement->checked) {
        g_strlcpy(outcome.reason, judgement->reason, sizeof outcome.reason);
        g_utf8_validate(outcome.reason, -1, &end);
        outcome.reason[end - outcome.reason] = '\0';
    }
    return outcome;
}

static GBytes *reply_with(enum case_worker_reply kind, const char *text)
{
    char *reply = g_strdup_printf("%c%s", kind, text);
    return g_bytes_new_take(reply, strlen(text) + 2);
}

static struct case_id first_case(const struct case_worker *self, const struct case_range *range)
{
    return (struct case_id){
        .number = range->next,
        .corpus_count = self->corpus ? corpus_count(self->corpus) : 0,
        .is_replay = range->is_replay,
        .plan = self->guide && !range->is_replay ? guide_find_plan(self->guide, range->next) : NULL};
}

static void plan_cases(struct case_worker *self, struct case_range range)
{
    uint64_t numbers[JUDGE_MAX_BATCH], seed = schedule_case_seed(self->schedule, self->results->current);
    unsigned count = 0;
    for (; count < JUDGE_MAX_BATCH && range.next < range.end; schedule_advance(self->schedule, &range))
        numbers[count++] = range.next;
    const struct tuner *tuner = schedule_tuner(self->schedule);
    self->results->current.plan =
        guide_plan(self->guide, numbers, count, seed, tuner->cases ? &tuner->learnt : NULL);
}

/* Gives another opt the next cases all at once. */
static void prefetch(struct case_worker *self, struct case_range range)
{
    unsigned limit = subject_batch_size(self->subject), count = 0;
    if (limit == 1 || (range.next >= self->prefetched.next && range.next < self->prefetched.end))
        return;
    g_auto(scoped_context) context = context_new();
    g_autofree LLVMModuleRef *modules = g_new(LLVMModuleRef, limit);
    self->prefetched.next = range.next;
    for (; count < limit && range.next < range.end; schedule_advance(self->schedule, &range)) {
        const struct recipe *recipe = schedule_draw(self->schedule, first_case(self, &range), NULL);
        if (!recipe)
            break;
        modules[count++] = recipe_build(recipe, context, NULL);
    }
    self->prefetched.end = range.next;
    subject_prefetch(self->subject, modules, count);
}

/* A case takes about 40 times as long with the solver, so it gets one in so many. */
enum { SOLVER_SAMPLE = 3000 };

static struct judge_options options_of(const struct case_worker *self, struct case_id id)
{
    struct judge_options options = self->options;
    options.search.seed = schedule_case_seed(self->schedule, id);
    uint64_t sample = CLAMP(id.number / CASES_PER_SAMPLE_STEP, FIRST_INVARIANT_SAMPLE, LAST_INVARIANT_SAMPLE);
    /* With another opt, a rerun cannot use the batch's result and starts a process, so sample less often. */
    sample *= subject_batch_size(self->subject);
    options.search.solves = (options.search.seed >> 8) % SOLVER_SAMPLE == 0;
    options.rerun_invariants = (options.search.seed >> 32) % sample == 0;
    return options;
}

static void add_request(struct case_worker *self, unsigned index, struct case_id id,
                        const struct recipe *drawn)
{
    struct lookahead *ahead = &self->ahead;
    struct recipe *recipe = &ahead->recipes[index];
    g_bytes_unref(recipe->base);
    g_bytes_unref(recipe->donor);
    *recipe = *drawn;
    recipe->tape = arena_copy(&ahead->tapes, drawn->tape, drawn->tape_bytes);
    recipe->base = drawn->base ? g_bytes_ref(drawn->base) : NULL;
    recipe->donor = drawn->donor ? g_bytes_ref(drawn->donor) : NULL;
    struct judge_request *request = &ahead->requests[index];
    *request = (struct judge_request){recipe_case(recipe), .options = options_of(self, id)};
    struct case_observer *observer = &ahead->observers[index];
    *observer = (struct case_observer){.pass_counts = self->pass_counts, .coverage = self->coverage};
    request->options.observer = case_observer_callbacks(observer);
    if (id.plan)
        guide_prepare(self->guide, observer, &request->options);
}

/* Judges the first case of the range, and as many more as the parent allows. */
static bool judge_ahead(struct case_worker *self, struct case_range range, GError **error)
{
    struct lookahead *ahead = &self->ahead;
    int64_t start_us = g_get_monotonic_time();
    unsigned count = 0, limit = self->results->is_batched && ahead->was_quick
                                    ? MIN(2 * ahead->judged, JUDGE_MAX_BATCH)
                                    : 1;
    if (self->coverage && !coverage_arm(self->coverage, error)) {
        g_prefix_error(error, "only --guide blind works here: ");
        return false;
    }
    prefetch(self, range);
    arena_reset(&ahead->tapes);
    for (; count < limit && range.next < range.end; count++, schedule_advance(self->schedule, &range)) {
        struct case_id id = first_case(self, &range);
        if (!id.plan && schedule_is_guided(self->schedule, id)) /* the next plan learns from these cases */
            break;
        const struct recipe *drawn = schedule_draw(self->schedule, id, error);
        if (!drawn)
            return false;
        add_request(self, count, id, drawn);
    }
    ahead->taken = 0;
    ahead->judged = judge_batch(self->judge, self->subject, ahead->requests, count);
    if (self->coverage)
        coverage_take_new(self->coverage);
    ahead->was_quick = g_get_monotonic_time() - start_us < QUICK_BATCH_US;
    return true;
}

/* NULL, or a reply that cannot wait for the end of the range. */
static GBytes *run_case(struct case_worker *self, const struct case_range *range)
{
    struct shared_results *results = self->results;
    struct lookahead *ahead = &self->ahead;
    g_autoptr(GError) error = NULL;
    results->current = first_case(self, range);
    if (!results->current.plan && schedule_is_guided(self->schedule, results->current))
        plan_cases(self, *range);
    if (ahead->taken == ahead->judged && !judge_ahead(self, *range, &error))
        return reply_with(CASE_WORKER_ERROR, error->message);
    const struct recipe *recipe = &ahead->recipes[ahead->taken];
    const struct case_observer *observer = &ahead->observers[ahead->taken];
    g_auto(scoped_judgement) result = ahead->requests[ahead->taken++].result;
    if (!range->is_replay && schedule_owns(self->schedule, range->next))
        pass_counts_add(self->pass_counts, &observer->marks);
    if (results->current.plan)
        guide_learn(self->guide, recipe, observer, &result);
    if (verdict_is_fault(result.verdict)) {
        json_auto_t *json = judgement_to_json(&result);
        g_autofree char *text = json_dumps(json, JSON_COMPACT);
        return reply_with(CASE_WORKER_FAULT, text);
    }
    g_autofree char *entry =
        self->corpus && observer->new_count
            ? corpus_describe(self->corpus, recipe,
                              coverage_taken_blocks(self->coverage) + observer->first_new,
                              observer->new_count)
            : NULL;
    results->outcomes[results->posted] = outcome_of(&result);
    results->posted++;
    return entry ? reply_with(CASE_WORKER_DISCOVERY, entry) : NULL;
}

GBytes *case_worker_serve(void *context, GBytes *request)
{
    struct case_worker *self = context;
    if (!self->judge)
        self->judge = judge_new();
    subject_set_timeout(self->subject, self->results->timeout_ms);
    struct case_range range = *(const struct case_range *)g_bytes_get_data(request, NULL);
    GBytes *reply = NULL;
    for (; !reply && range.next < range.end; schedule_advance(self->schedule, &range))
        reply = run_case(self, &range);
    return reply ? reply : reply_with(CASE_WORKER_DONE, "");
}
