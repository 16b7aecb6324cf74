#include "fuzzers/campaign/schedule.h"

#include "base/shared_memory.h"
#include "generators/csmith.h"

#include <inttypes.h>

enum { RECENT_ENTRIES = 64 };

struct schedule {
    struct schedule_options options;
    const struct corpus *corpus;
    struct tuner *tuned;       /* shared */
    struct steering *steering; /* shared */
    uint64_t stripe;           /* this many cases in a row go to one shard */

    /* What the last recipe points to. */
    struct recipe recipe;
    uint8_t *tape;
    size_t tape_bytes;
    GBytes *base, *donor, *program;
    uint64_t program_number;
};

const char *generator_name(enum generator generator)
{
    static const char *const names[GENERATOR_COUNT] = {"ir", "mutate", "csmith"};
    return names[generator];
}

struct schedule *schedule_new(const struct schedule_options *options, const struct corpus *corpus)
{
    struct schedule *schedule = g_new0(struct schedule, 1);
    schedule->options = *options;
    schedule->corpus = corpus;
    schedule->tuned = shared_memory_new(sizeof *schedule->tuned);
    schedule->steering = shared_memory_new(sizeof *schedule->steering);
    /* Where a pass seldom fires, a guide does more with the cases than further stages would. */
    tuner_init(schedule->tuned, &options->profile,
               options->generator != GENERATOR_IR ? 0
               : corpus                           ? TUNER_STAGE_CASES
                                                  : TUNER_MOST_CASES);
    schedule->stripe = options->generator == GENERATOR_CSMITH ? CSMITH_CASES_PER_PROGRAM : 1;
    schedule->tape_bytes = profile_tape_bytes(&options->profile);
    schedule->tape = g_malloc(schedule->tape_bytes);
    return schedule;
}

void schedule_free(struct schedule *schedule)
{
    shared_memory_free(schedule->tuned, sizeof *schedule->tuned);
    shared_memory_free(schedule->steering, sizeof *schedule->steering);
    g_free(schedule->tape);
    g_bytes_unref(schedule->base);
    g_bytes_unref(schedule->donor);
    g_bytes_unref(schedule->program);
    g_free(schedule);
}

bool schedule_owns(const struct schedule *schedule, uint64_t number)
{
    return number / schedule->stripe % schedule->options.shard_count == schedule->options.shard;
}

bool schedule_is_calibration(const struct schedule *schedule, uint64_t number)
{
    return number < schedule->tuned->end;
}

static uint64_t first_to_run(const struct schedule *schedule, uint64_t number)
{
    if (schedule_is_calibration(schedule, number) || schedule_owns(schedule, number))
        return number;
    uint64_t stripe = number / schedule->stripe, count = schedule->options.shard_count;
    return (stripe + (schedule->options.shard + count - stripe % count) % count) * schedule->stripe;
}

void schedule_advance(const struct schedule *schedule, struct case_range *range)
{
    range->next = range->is_replay ? range->next + 1 : first_to_run(schedule, range->next + 1);
}

struct case_range schedule_range(const struct schedule *schedule, uint64_t from, uint64_t end, unsigned cases)
{
    from = first_to_run(schedule, from);
    end = MIN(end, schedule->options.case_limit);
    if (schedule_is_calibration(schedule, from))
        end = MIN(end, schedule->tuned->end);
    if (schedule->stripe > 1) /* one worker makes the program, and runs all its mutants */
        end = MIN(end, (from / schedule->stripe + 1) * schedule->stripe);
    struct case_range rest = {.next = from};
    for (; cases && rest.next < end; cases--)
        schedule_advance(schedule, &rest);
    return (struct case_range){.next = from, .end = MIN(rest.next, end)};
}

static uint64_t seed_of(const struct schedule *schedule, uint64_t number)
{
    return hash_finish(
        hash_add(hash_add(hash_add(0, schedule->options.seed), schedule->options.round), number));
}

uint64_t schedule_case_seed(const struct schedule *schedule, struct case_id id)
{
    return hash_finish(seed_of(schedule, id.number) + 1);
}

static struct profile profile_of(const struct schedule *schedule, struct case_id id)
{
    const struct profile *profile = id.is_replay ? &schedule->options.profile
                                    : id.plan && id.plan->source == SOURCE_RETUNED ? &id.plan->profile
                                                                                   : &schedule->tuned->learnt;
    struct profile steered = *profile;
    if (!id.is_replay && !schedule_is_calibration(schedule, id.number))
        steering_apply(schedule->steering, &steered);
    return profile_draw(&steered, seed_of(schedule, id.number));
}

void schedule_learn(struct schedule *schedule, uint64_t number, struct tuner_sample sample, bool is_fault)
{
    struct profile profile = profile_of(schedule, (struct case_id){.number = number});
    tuner_learn(schedule->tuned, number, &profile, sample);
    steering_learn(schedule->steering, &profile, is_fault, sample.responded);
}

struct steering *schedule_steering(const struct schedule *schedule)
{
    return schedule->steering;
}

struct tuner *schedule_tuner(const struct schedule *schedule)
{
    return schedule->tuned;
}

static GBytes *hold_module(GBytes **holder, const char *text)
{
    g_bytes_unref(*holder);
    return *holder = g_bytes_new_static(text, strlen(text));
}

static void draw_replay(struct schedule *schedule, const struct corpus_entry *entry, struct recipe *recipe)
{
    if (entry->has_recipe)
        *recipe =
            (struct recipe){.profile = entry->profile, .tape = entry->tape, .tape_bytes = entry->tape_bytes};
    else
        *recipe = (struct recipe){.profile = recipe->profile,
                                  .base = hold_module(&schedule->base, entry->module_text)};
}

/* What was found last was hardest to reach, and has been varied least. */
static const struct corpus_entry *pick_entry(const struct corpus *corpus, uint32_t count,
                                             struct random *random)
{
    uint32_t choices = count - corpus_stale_count(corpus);
    if (random_one_in(random, 2))
        choices = MIN(choices, RECENT_ENTRIES);
    return corpus_entry(corpus, count - 1 - random_below(random, choices));
}

/* Varies either the choices that made the entry or its IR. */
static void draw_from_corpus(struct schedule *schedule, uint32_t count, struct random *random,
                             struct recipe *recipe)
{
    const struct corpus_entry *entry = pick_entry(schedule->corpus, count, random);
    if (entry->has_recipe && random_one_in(random, 2)) {
        size_t kept_bytes = MIN(entry->tape_bytes, schedule->tape_bytes);
        memcpy(schedule->tape, entry->tape, kept_bytes);
        recipe->profile = entry->profile;
        recipe->tape_bytes =
            tape_mutate(schedule->tape, kept_bytes, schedule->tape_bytes, random_next(random));
    } else {
        recipe->base = hold_module(&schedule->base, entry->module_text);
        recipe->donor =
            hold_module(&schedule->donor, pick_entry(schedule->corpus, count, random)->module_text);
    }
}

/* Each seed is first tried as it is. */
static void draw_from_seeds(const struct seed_pool *seeds, uint64_t number, struct random *random,
                            struct recipe *recipe)
{
    bool as_it_is = number < seed_pool_count(seeds);
    recipe->base = seed_pool_get(seeds, as_it_is ? number : random_next(random));
    recipe->donor = seed_pool_get(seeds, random_next(random));
    recipe->tape_bytes = as_it_is ? 0 : recipe->tape_bytes;
}

static bool draw_from_csmith(struct schedule *schedule, uint64_t number, struct recipe *recipe,
                             GError **error)
{
    uint64_t first = number - number % CSMITH_CASES_PER_PROGRAM;
    if (!schedule->program || schedule->program_number != first) {
        g_bytes_unref(schedule->program);
        schedule->program = csmith_program(&schedule->options.profile, seed_of(schedule, first), error);
        schedule->program_number = first;
    }
    recipe->base = schedule->program;
    recipe->tape_bytes = number == first ? 0 : recipe->tape_bytes;
    return recipe->base != NULL;
}

static void draw_pattern(struct schedule *schedule, const struct guided_plan *plan, struct recipe *recipe)
{
    recipe->base = *plan->text ? hold_module(&schedule->base, plan->text) : NULL;
    recipe->pattern = &plan->step;
}

bool schedule_is_guided(const struct schedule *schedule, struct case_id id)
{
    const struct seed_pool *seeds = schedule->options.seeds;
    return schedule->corpus && !id.is_replay &&
           id.number >= (seeds ? seed_pool_count(seeds) : schedule->tuned->end);
}

const struct recipe *schedule_draw(struct schedule *schedule, struct case_id id, GError **error)
{
    struct recipe *recipe = &schedule->recipe;
    struct random random = {seed_of(schedule, id.number)};
    *recipe = (struct recipe){
        .profile = profile_of(schedule, id), .tape = schedule->tape, .tape_bytes = schedule->tape_bytes};
    tape_fill(schedule->tape, schedule->tape_bytes, random_next(&random));
    if (id.is_replay)
        draw_replay(schedule, corpus_entry(schedule->corpus, (uint32_t)id.number), recipe);
    else if (id.plan && id.plan->source == SOURCE_CORPUS)
        draw_from_corpus(schedule, id.corpus_count, &random, recipe);
    else if (id.plan && id.plan->source > SOURCE_CORPUS)
        draw_pattern(schedule, id.plan, recipe);
    else if (schedule->options.generator == GENERATOR_MUTATE)
        draw_from_seeds(schedule->options.seeds, id.number, &random, recipe);
    else if (schedule->options.generator == GENERATOR_CSMITH &&
             !draw_from_csmith(schedule, id.number, recipe, error))
        return NULL;
    return recipe;
}

char *schedule_describe(const struct schedule *schedule, struct case_id id)
{
    const struct schedule_options *options = &schedule->options;
    if (id.is_replay)
        return g_strdup("an entry of the corpus");
    g_autofree char *round = options->round ? g_strdup_printf(", round %" PRIu64, options->round) : NULL;
    return g_strdup_printf("case %" PRIu64 " of seed %" PRIu64 "%s", id.number, options->seed,
                           round ? round : "");
}
