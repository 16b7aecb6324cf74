#include "fuzzers/runner.h"

#include "ir/module.h"
#include "oracles/supervised.h"

/* The invariants that need further runs make a case four times as dear, so only one case in so many gets
 * them. */
enum { FIRST_INVARIANT_SAMPLE = 8, LAST_INVARIANT_SAMPLE = 256, CASES_PER_SAMPLE_STEP = 64 };

/* A stop loses the batch in hand, so batches grow only while they take less than this. */
enum { QUICK_BATCH_US = 50 * 1000 };

struct outcome outcome_of(const struct judgement *judgement)
{
    struct outcome outcome = {judgement->instructions, judgement->changed, judgement->checked, ""};
    const char *end;
    if (judgement->verdict == VERDICT_INCONCLUSIVE && !judgement->checked) {
        g_strlcpy(outcome.reason, judgement->reason, sizeof outcome.reason);
        g_utf8_validate(outcome.reason, -1, &end);
        outcome.reason[end - outcome.reason] = '\0';
    }
    return outcome;
}

static GBytes *reply_with(enum runner_reply kind, const char *text)
{
    char *reply = g_strdup_printf("%c%s", kind, text);
    return g_bytes_new_take(reply, strlen(text) + 2);
}

static struct case_id first_case(const struct runner *runner, const struct span *span)
{
    return (struct case_id){.number = span->next,
                            .corpus_count = runner->corpus ? corpus_count(runner->corpus) : 0,
                            .is_replay = span->is_replay};
}

/* Gives another opt the next cases all at once. */
static void prefetch(struct runner *runner, struct span span)
{
    unsigned limit = subject_batch_size(runner->subject), count = 0;
    if (limit == 1 || (span.next >= runner->prefetched.next && span.next < runner->prefetched.end))
        return;
    g_auto(scoped_context) context = context_new();
    g_autofree LLVMModuleRef *modules = g_new(LLVMModuleRef, limit);
    runner->prefetched.next = span.next;
    for (; count < limit && span.next < span.end; schedule_advance(runner->schedule, &span)) {
        const struct recipe *recipe = schedule_draw(runner->schedule, first_case(runner, &span), NULL);
        if (!recipe)
            break;
        modules[count++] = recipe_build(recipe, context, NULL);
    }
    runner->prefetched.end = span.next;
    subject_prefetch(runner->subject, modules, count);
}

static struct judge_options options_of(const struct runner *runner, struct case_id id)
{
    struct judge_options options = runner->options;
    options.search.seed = schedule_case_seed(runner->schedule, id);
    uint64_t sample = CLAMP(id.number / CASES_PER_SAMPLE_STEP, FIRST_INVARIANT_SAMPLE, LAST_INVARIANT_SAMPLE);
    /* Another opt's second run must not be the stored result of the first, so it would be a process of its
     * own. */
    sample *= subject_batch_size(runner->subject);
    options.rerun_invariants = (options.search.seed >> 32) % sample == 0;
    options.observer = runner->coverage ? coverage_observer(runner->coverage) : NULL;
    return options;
}

/* Judges the first case of the span, and as many more as the parent allows. */
static bool judge_ahead(struct runner *runner, struct span span, GError **error)
{
    struct lookahead *ahead = &runner->ahead;
    int64_t start_us = g_get_monotonic_time();
    unsigned count = 0, limit = runner->board->is_batched && ahead->was_quick
                                    ? MIN(2 * ahead->judged, JUDGE_MAX_BATCH)
                                    : 1;
    prefetch(runner, span);
    arena_reset(&ahead->tapes);
    for (; count < limit && span.next < span.end; count++, schedule_advance(runner->schedule, &span)) {
        struct case_id id = first_case(runner, &span);
        const struct recipe *drawn = schedule_draw(runner->schedule, id, error);
        if (!drawn)
            return false;
        struct recipe *recipe = &ahead->recipes[count];
        *recipe = *drawn;
        recipe->tape = arena_copy(&ahead->tapes, drawn->tape, drawn->tape_bytes);
        ahead->dockets[count] = (struct docket){recipe_case(recipe), .options = options_of(runner, id)};
    }
    if (runner->coverage && !coverage_arm(runner->coverage, error)) {
        g_prefix_error(error, "only --guide blind works here: ");
        return false;
    }
    ahead->taken = 0;
    ahead->judged = judge_batch(runner->judge, runner->subject, ahead->dockets, count);
    ahead->was_quick = g_get_monotonic_time() - start_us < QUICK_BATCH_US;
    return true;
}

/* NULL, or a reply that cannot wait for the end of the span. */
static GBytes *run_case(struct runner *runner, const struct span *span)
{
    struct board *board = runner->board;
    struct lookahead *ahead = &runner->ahead;
    g_autoptr(GError) error = NULL;
    board->current = first_case(runner, span);
    if (ahead->taken == ahead->judged && !judge_ahead(runner, *span, &error))
        return reply_with(RUNNER_ERROR, error->message);
    const struct recipe *recipe = &ahead->recipes[ahead->taken];
    g_auto(scoped_judgement) result = ahead->dockets[ahead->taken++].result;
    uint32_t new_blocks = runner->coverage ? coverage_take_new(runner->coverage) : 0;
    if (verdict_is_fault(result.verdict)) {
        json_auto_t *json = judgement_to_json(&result);
        g_autofree char *text = json_dumps(json, JSON_COMPACT);
        return reply_with(RUNNER_FAULT, text);
    }
    g_autofree char *entry = new_blocks ? corpus_describe(runner->corpus, recipe,
                                                          coverage_taken_blocks(runner->coverage), new_blocks)
                                        : NULL;
    board->outcomes[board->posted] = outcome_of(&result);
    board->posted++;
    return entry ? reply_with(RUNNER_DISCOVERY, entry) : NULL;
}

GBytes *runner_serve(void *context, GBytes *request)
{
    struct runner *runner = context;
    if (!runner->judge)
        runner->judge = judge_new();
    subject_set_timeout(runner->subject, runner->board->timeout_ms);
    struct span span = *(const struct span *)g_bytes_get_data(request, NULL);
    GBytes *reply = NULL;
    for (; !reply && span.next < span.end; schedule_advance(runner->schedule, &span))
        reply = run_case(runner, &span);
    return reply ? reply : reply_with(RUNNER_DONE, "");
}
