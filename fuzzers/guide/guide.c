#include "fuzzers/guide/guide.h"

#include "base/shared_memory.h"
#include "fuzzers/coverage/compare_log.h"
#include "fuzzers/guide/pattern_pool.h"
#include "generators/tuner.h"
#include "ir/module.h"

enum {
    MAX_SOUGHT_BLOCKS = 128,     /* of one entry: the last that it reached */
    MAX_PATTERNS_PER_ENTRY = 12, /* its blocks may be due to different instructions */
    VARIANT_GROWTH = 4,          /* a variant may have this many instructions more than the original */
    SMALL_ENTRY_BYTES = 1000,
    LONG_QUEUE = 128, /* with more entries waiting, they come faster than they can be shrunk */
    FINDING_YIELD = 40,
    TRIAGE_WORK = 5000, /* for a fault that is no news */
    LOGGING_WORK = 1000,
};

enum plan_purpose {
    PLAN_EXPLORE,
    PLAN_TRY_CANDIDATE, /* does a smaller module still reach the block? */
    PLAN_CLAIM_BLOCKS,  /* which other blocks of the entry does the finished pattern reach? */
    PLAN_LOG_COMPARES,
};

/* A corpus entry, or another case on which the pass fired, on its way to becoming patterns. */
struct shrinking {
    bool is_active;
    uint32_t entry, patterns;
    uint32_t sought[MAX_SOUGHT_BLOCKS], sought_count; /* the first is the present aim; with none, firing is */
    struct shrinker shrinker;
};

struct guide {
    const struct corpus *corpus;
    struct coverage *coverage;
    struct shares shares;
    struct tuner tuner; /* of SOURCE_RETUNED: a response is a new block */

    struct guided_plan plan;
    enum plan_purpose purpose;
    uint64_t numbers[JUDGE_MAX_BATCH];
    unsigned number_count;
    struct pattern *pattern; /* NULL, or the one that the plan changes */
    struct pattern_text *logged;
    bool seeks_variant;

    /* A small entry, mostly a pattern that has just got further, does not wait for a large one. */
    struct shrinking small, large, *shrinking;
    uint32_t entries_taken, small_checked; /* no entry below the second is small and waiting */
    bool is_taken[CORPUS_MAX_COUNT];
    char firing_case[SHRINK_MAX_BYTES + 1]; /* empty, or one to shrink when no entry waits */
    uint32_t firing_gap;                    /* blind cases to let pass before the next one is kept */
    struct pattern_pool pool;
};

/* It belongs to the worker's process, as its breakpoints do. */
static struct compare_log *compare_log;

struct guide *guide_new(const struct corpus *corpus, struct coverage *coverage)
{
    struct guide *guide = shared_memory_new(sizeof *guide);
    guide->corpus = corpus;
    guide->coverage = coverage;
    return guide;
}

void guide_free(struct guide *guide)
{
    g_clear_pointer(&compare_log, compare_log_free);
    shared_memory_free(guide, sizeof *guide);
}

const struct guided_plan *guide_find_plan(const struct guide *guide, uint64_t number)
{
    for (unsigned i = 0; i < guide->number_count; i++)
        if (guide->numbers[i] == number)
            return &guide->plan;
    return NULL;
}

static uint32_t current_entries(const struct guide *guide)
{
    return corpus_count(guide->corpus) - corpus_stale_count(guide->corpus);
}

static uint32_t waiting_entries(const struct guide *guide)
{
    return current_entries(guide) - guide->entries_taken;
}

static void take_entry(struct guide *guide, struct shrinking *shrinking, uint32_t index)
{
    const struct corpus_entry *entry = corpus_entry(guide->corpus, index);
    guide->is_taken[index] = shrinking->is_active = true;
    guide->entries_taken++;
    shrinking->entry = index;
    shrinking->patterns = 0;
    shrinking->sought_count = MIN(entry->block_count, MAX_SOUGHT_BLOCKS);
    for (uint32_t i = 0; i < shrinking->sought_count; i++)
        shrinking->sought[i] = entry->blocks[entry->block_count - 1 - i];
    shrinker_start(&shrinking->shrinker, entry->module_text);
}

static void take_small_entry(struct guide *guide)
{
    guide->small_checked = MAX(guide->small_checked, corpus_stale_count(guide->corpus));
    while (!guide->small.is_active && guide->small_checked < corpus_count(guide->corpus)) {
        uint32_t index = guide->small_checked++;
        if (!guide->is_taken[index] &&
            strlen(corpus_entry(guide->corpus, index)->module_text) < SMALL_ENTRY_BYTES)
            take_entry(guide, &guide->small, index);
    }
}

/* The newest entry that waits, or else the case on which the pass fired. */
static void take_large_module(struct guide *guide)
{
    struct shrinking *shrinking = &guide->large;
    if (waiting_entries(guide)) {
        uint32_t index = corpus_count(guide->corpus) - 1;
        while (guide->is_taken[index])
            index--;
        take_entry(guide, shrinking, index);
        return;
    }
    shrinking->patterns = shrinking->sought_count = 0;
    shrinker_start(&shrinking->shrinker, guide->firing_case);
    *guide->firing_case = '\0';
}

static void plan_module(struct guide *guide, enum plan_purpose purpose, const char *text)
{
    guide->purpose = purpose;
    guide->number_count = 1;
    g_strlcpy(guide->plan.text, text, sizeof guide->plan.text);
}

static void plan_shrinking(struct guide *guide)
{
    take_small_entry(guide);
    if (!guide->small.is_active && !guide->large.is_active)
        take_large_module(guide);
    struct shrinking *shrinking = guide->shrinking = guide->small.is_active ? &guide->small : &guide->large;
    shrinking->is_active = false; /* for good, if the module ends this process */
    g_autofree char *candidate = shrinker_propose(&shrinking->shrinker);
    shrinking->is_active = candidate != NULL;
    plan_module(guide, candidate ? PLAN_TRY_CANDIDATE : PLAN_CLAIM_BLOCKS,
                candidate ? candidate : shrinking->shrinker.best);
}

static void plan_changes(struct guide *guide, enum pattern_change change, struct random *random)
{
    struct pattern *pattern = guide->pattern = pattern_pool_pick(&guide->pool, change, random);
    if (!pattern) {
        guide->plan.step.change = PATTERN_GROW;
        return;
    }
    bool of_variant = *pattern->variant.text && random_one_in(random, 2);
    struct pattern_text *base = of_variant ? &pattern->variant : &pattern->original;
    if (!base->is_logged && (!of_variant || random_one_in(random, change == PATTERN_GROW ? 2 : 8))) {
        base->is_logged = true;
        guide->logged = base;
        plan_module(guide, PLAN_LOG_COMPARES, base->text);
        return;
    }
    pattern->rounds[change == PATTERN_SWEEP]++;
    g_strlcpy(guide->plan.text, base->text, sizeof guide->plan.text);
    guide->plan.step = base->is_logged ? base->step : pattern->original.step;
    guide->plan.step.change = change;
    guide->seeks_variant = change == PATTERN_SWEEP || random_one_in(random, 6);
}

static unsigned available_sources(const struct guide *guide)
{
    bool can_shrink =
        guide->small.is_active || guide->large.is_active || waiting_entries(guide) || *guide->firing_case;
    return guide->shares.retunes << SOURCE_RETUNED | 1 << SOURCE_NEW_PATTERN |
           (current_entries(guide) > 0) << SOURCE_CORPUS | (guide->pool.block_count > 0) << SOURCE_GROWTH |
           guide->pool.any_fires << SOURCE_SWEEP | can_shrink << SOURCE_SHRINKING;
}

const struct guided_plan *guide_plan(struct guide *guide, const uint64_t *numbers, unsigned count,
                                     uint64_t seed, const struct profile *calibrated)
{
    guide->shares.retunes =
        calibrated && coverage_first_llvm_block(guide->coverage) < coverage_total(guide->coverage);
    if (guide->shares.retunes && !guide->tuner.most_cases)
        tuner_init(&guide->tuner, calibrated, TUNER_ENDLESS);
    struct random random = {seed};
    struct guided_plan *plan = &guide->plan;
    guide->number_count = 0;
    guide->purpose = PLAN_EXPLORE;
    guide->pattern = NULL;
    guide->seeks_variant = false;
    plan->source = shares_choose(&guide->shares, available_sources(guide));
    *plan->text = '\0';
    plan->step =
        (struct pattern_step){.change = plan->source == SOURCE_NEW_PATTERN ? PATTERN_GROW : PATTERN_AS_IT_IS};
    if (plan->source == SOURCE_RETUNED)
        plan->profile = guide->tuner.learnt;
    else if (plan->source == SOURCE_SHRINKING)
        plan_shrinking(guide);
    else if (plan->source == SOURCE_GROWTH || plan->source == SOURCE_SWEEP)
        plan_changes(guide, plan->source == SOURCE_GROWTH ? PATTERN_GROW : PATTERN_SWEEP, &random);
    guide->number_count = guide->purpose == PLAN_EXPLORE ? MIN(count, JUDGE_MAX_BATCH) : 1;
    memcpy(guide->numbers, numbers, guide->number_count * sizeof *numbers);
    return plan;
}

static void start_logging(struct guide *guide)
{
    if (!compare_log)
        compare_log = compare_log_new(guide->coverage);
    const struct corpus_entry *entry =
        guide->pattern->block == NO_BLOCK ? NULL : corpus_entry(guide->corpus, guide->pattern->entry);
    uint32_t count = entry ? MIN(entry->block_count, MAX_SOUGHT_BLOCKS) : 0;
    compare_log_start(compare_log, count ? entry->blocks + entry->block_count - count : NULL, count);
}

void guide_prepare(struct guide *guide, struct case_observer *observer, struct judge_options *options)
{
    const struct shrinking *shrinking = guide->shrinking;
    if (guide->plan.source == SOURCE_SHRINKING) {
        observer->watched = shrinking->sought;
        observer->watched_count =
            MIN(shrinking->sought_count, guide->purpose == PLAN_CLAIM_BLOCKS ? UINT32_MAX : 1);
    } else if (guide->purpose == PLAN_LOG_COMPARES) {
        start_logging(guide);
    } else if (guide->seeks_variant && guide->pattern->block != NO_BLOCK) {
        observer->watched = &guide->pattern->block;
        observer->watched_count = 1;
    }
    /* Inputs are cheap for a pattern, and a rewrite may be wrong for few of them. */
    bool is_pattern = guide->plan.step.change != PATTERN_AS_IT_IS || guide->purpose == PLAN_CLAIM_BLOCKS;
    if (is_pattern && options->search.seed % 4 == 0)
        options->search.effort = MAX(options->search.effort, EFFORT_MODERATE);
    /* A finished pattern is small, and mostly shows a rewrite that no other pattern does. */
    options->search.solves |= guide->purpose == PLAN_CLAIM_BLOCKS;
}

static char *text_of(const struct recipe *recipe)
{
    g_auto(scoped_context) context = context_new();
    return module_to_text(recipe_build(recipe, context, NULL));
}

static void finish_pattern(struct guide *guide, const struct pattern *facts, bool is_of_use)
{
    struct shrinking *shrinking = guide->shrinking;
    if (is_of_use)
        pattern_pool_add(&guide->pool, facts, guide->plan.text);
    uint32_t left = 0;
    for (uint32_t i = 1; i < shrinking->sought_count; i++)
        if (!coverage_reached_again(guide->coverage, shrinking->sought[i]))
            shrinking->sought[left++] = shrinking->sought[i];
    shrinking->sought_count = left;
    shrinking->is_active =
        left && ++shrinking->patterns < MAX_PATTERNS_PER_ENTRY && waiting_entries(guide) < LONG_QUEUE;
    if (shrinking->is_active)
        shrinker_start(&shrinking->shrinker, corpus_entry(guide->corpus, shrinking->entry)->module_text);
}

static void learn_from_shrinking(struct guide *guide, const struct case_observer *observer,
                                 const struct judgement *result)
{
    struct shrinking *shrinking = guide->shrinking;
    bool holds = !verdict_is_fault(result->verdict) &&
                 (shrinking->sought_count ? observer->reached_watched : result->checked);
    if (guide->purpose == PLAN_CLAIM_BLOCKS)
        finish_pattern(guide,
                       &(struct pattern){.block = shrinking->sought_count ? shrinking->sought[0] : NO_BLOCK,
                                         .entry = shrinking->entry,
                                         .instructions = result->instructions,
                                         .fires = result->changed},
                       holds);
    else if (holds)
        shrinker_accept(&shrinking->shrinker, guide->plan.text);
}

static void consider_variant(struct guide *guide, const struct recipe *recipe,
                             const struct case_observer *observer, const struct judgement *result)
{
    struct pattern *pattern = guide->pattern;
    if (verdict_is_fault(result->verdict) || (pattern->block != NO_BLOCK && !observer->reached_watched) ||
        (pattern->fires && !result->checked) || result->instructions > pattern->instructions + VARIANT_GROWTH)
        return;
    g_autofree char *text = text_of(recipe);
    pattern_set_variant(pattern, text);
    guide->seeks_variant = false;
}

/* Even without a new block, it may show the rewrite in other surroundings. */
static void consider_firing_case(struct guide *guide, const struct recipe *recipe,
                                 const struct judgement *result)
{
    guide->firing_gap -= guide->firing_gap > 0;
    if (guide->firing_gap || *guide->firing_case || !result->checked || verdict_is_fault(result->verdict))
        return;
    g_autofree char *text = text_of(recipe);
    if (strlen(text) <= SHRINK_MAX_BYTES)
        g_strlcpy(guide->firing_case, text, sizeof guide->firing_case);
    guide->firing_gap = MIN(16 * guide->pool.firing_count, 2000);
}

static unsigned estimate_work(const struct guide *guide, const struct judgement *result)
{
    unsigned size = result->instructions, work = 25 + 3 * size;
    if (result->changed)
        work += 25 + 4 * size + result->runs_compared * (1 + size / 8);
    if (guide->plan.source > SOURCE_RETUNED)
        work += (guide->plan.source == SOURCE_SHRINKING ? 100 + 15 * size : 3 * size);
    /* Shrinking has a large share so that a new block is soon followed up. Other shrinking gets less of it.
     */
    if (guide->plan.source == SOURCE_SHRINKING &&
        (!guide->shrinking->sought_count || waiting_entries(guide) >= LONG_QUEUE))
        work *= 3;
    return work + (guide->purpose == PLAN_LOG_COMPARES ? LOGGING_WORK : 0);
}

void guide_learn(struct guide *guide, const struct recipe *recipe, const struct case_observer *observer,
                 const struct judgement *result)
{
    enum case_source source = guide->plan.source;
    shares_charge(&guide->shares, source, estimate_work(guide, result));
    shares_reward(&guide->shares, source, observer->new_count > 0);
    if (source == SOURCE_RETUNED)
        tuner_learn(&guide->tuner, 0, &recipe->profile,
                    (struct tuner_sample){.responded = observer->new_count > 0,
                                          .instructions = result->instructions,
                                          .steps = result->steps});
    if (guide->pattern)
        guide->pattern->discoveries += observer->new_count > 0;
    if (source == SOURCE_SHRINKING)
        learn_from_shrinking(guide, observer, result);
    else if (guide->purpose == PLAN_LOG_COMPARES)
        compare_log_finish(compare_log, &guide->logged->step);
    else if (guide->seeks_variant)
        consider_variant(guide, recipe, observer, result);
    else if (!guide->pattern && !observer->new_count)
        consider_firing_case(guide, recipe, result);
}

void guide_learn_fault(struct guide *guide, bool is_new_finding)
{
    shares_charge(&guide->shares, guide->plan.source, TRIAGE_WORK);
    shares_reward(&guide->shares, guide->plan.source, is_new_finding ? FINDING_YIELD : 0);
    if (guide->pattern)
        guide->pattern->faults++;
}
