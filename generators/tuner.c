#include "generators/tuner.h"

#include "base/shared_memory.h"
#include "generators/recipe.h"
#include "oracles/judge/judge.h"

enum {
    ENOUGH_RESPONSES = 400,
    PREPARATORY_PERIOD =
        6, /* one in so many of those changes counts: they matter only if there are no others */
    STEPS_PER_INSTRUCTION = 600, /* take as long as to generate, transform, verify and lower an instruction */
    RESPONSE_UNIT = 1000,        /* of `observed` and `weighted` */
};

void tuner_init(struct tuner *tuner, const struct profile *start, unsigned most_cases)
{
    memset(tuner, 0, sizeof *tuner);
    memcpy(&tuner->start, start, sizeof *start);
    memcpy(&tuner->learnt, start, sizeof *start);
    tuner->most_cases = most_cases;
    tuner->end = MIN(most_cases, TUNER_STAGE_CASES);
}

/* How much likelier a feature makes a response, drawn towards 1 while there are few. */
static double response_ratio(const struct tuner_count *on, const struct tuner_count *off, double overall_rate)
{
    double prior = RESPONSE_UNIT * (0.25 + 30 * overall_rate);
    return ((double)on->weighted + prior) / ((double)off->weighted + prior);
}

/* The mean work of a case, drawn towards that of `all` while there are few. */
static double cost(const struct tuner_count *count, const struct tuner_count *all)
{
    const double prior_cases = 30;
    double usual = (double)(all->work + 1) / (double)(all->ran + 1);
    return ((double)count->work + prior_cases * usual) / ((double)count->ran + prior_cases);
}

/* The share that a feature starts from, while the pipeline responds to next to nothing. */
static unsigned searching_percent(const struct tuner *tuner, enum feature feature, bool any_responded)
{
    unsigned percent = tuner->start.percent[feature];
    /* It may be looking for some pattern, and idioms offer the most patterns. */
    if (feature == FEATURE_IDIOM_FUNCTIONS)
        return MAX(percent, 60);
    /* Or it needs several rare features at once, which the next stage can show. */
    return !any_responded && tuner->cases < tuner->end ? MAX(percent, MIN(3 * percent, 50)) : percent;
}

/* Multiplies the odds of a feature by the square of how much likelier it makes a response, over its cost. */
static unsigned learnt_percent(const struct tuner *tuner, enum feature feature, const struct tuner_count *all)
{
    const struct tuner_count *off = tuner->counts[feature], *on = off + 1;
    double start = tuner->start.percent[feature], rate = (double)all->observed / RESPONSE_UNIT / tuner->cases;
    if (start == 0 || start == 100)
        return (unsigned)start;
    if (rate < 0.01 && tuner->most_cases != TUNER_ENDLESS)
        start = searching_percent(tuner, feature, all->observed);
    double lift = response_ratio(on, off, rate);
    double weight = start * lift * lift * cost(off, all) / cost(on, all);
    return (unsigned)(CLAMP(100 * weight / (weight + 100 - start), MAX(start / 2, 1), 95) + 0.5);
}

static void forget_a_quarter(struct tuner *tuner)
{
    for (int i = 0; i < FEATURE_COUNT; i++) {
        for (struct tuner_count *count = tuner->counts[i]; count < tuner->counts[i] + 2; count++) {
            count->observed -= count->observed / 4;
            count->weighted -= count->weighted / 4;
        }
    }
    tuner->cases -= tuner->cases / 4;
    tuner->end = tuner->cases + TUNER_STAGE_CASES;
}

/*
 * The stages are pooled as by Mantel and Haenszel, which compares cases only within a stage. Otherwise a
 * feature that was raised by chance would get the credit for the better rate of later stages.
 */
static void end_stage(struct tuner *tuner)
{
    const struct tuner_count *off = tuner->counts[0], *on = off + 1;
    const struct tuner_count all = {.tried = off->tried + on->tried,
                                    .responded = off->responded + on->responded,
                                    .ran = off->ran + on->ran,
                                    .work = off->work + on->work,
                                    .observed = off->observed + on->observed +
                                                RESPONSE_UNIT * (off->responded + on->responded)};
    if (all.observed < ENOUGH_RESPONSES * RESPONSE_UNIT && tuner->end < tuner->most_cases)
        tuner->end += TUNER_STAGE_CASES;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        struct tuner_count *counts = tuner->counts[i];
        for (struct tuner_count *count = counts; count < counts + 2; count++) {
            count->observed += RESPONSE_UNIT * count->responded;
            count->weighted +=
                RESPONSE_UNIT * count->responded * (all.tried - count->tried) / MAX(all.tried, 1);
        }
        tuner->learnt.percent[i] = learnt_percent(tuner, i, &all);
        for (struct tuner_count *count = counts; count < counts + 2; count++)
            *count = (struct tuner_count){.observed = count->observed, .weighted = count->weighted};
    }
    if (tuner->most_cases == TUNER_ENDLESS)
        forget_a_quarter(tuner);
}

void tuner_learn(struct tuner *tuner, uint64_t number, const struct profile *profile,
                 struct tuner_sample sample)
{
    for (int i = 0; i < FEATURE_COUNT; i++) {
        struct tuner_count *count = &tuner->counts[i][profile->percent[i] != 0];
        count->tried++;
        count->responded += sample.responded && (!sample.is_preparatory || number % PREPARATORY_PERIOD == 0);
        count->ran += sample.steps > 0;
        count->work +=
            sample.steps ? sample.steps + (uint64_t)STEPS_PER_INSTRUCTION * sample.instructions : 0;
    }
    if (++tuner->cases == tuner->end)
        end_stage(tuner);
}

void tuner_try_subject(struct tuner *tuner, struct subject *subject)
{
    size_t tape_bytes = profile_tape_bytes(&tuner->start);
    g_autofree uint8_t *tape = g_malloc(tape_bytes);
    struct judge *judge = judge_new();
    for (uint64_t seed = tuner->cases; seed < tuner->end; seed++) {
        tape_fill(tape, tape_bytes, seed);
        struct recipe recipe = {
            .profile = profile_draw(&tuner->learnt, seed), .tape = tape, .tape_bytes = tape_bytes};
        struct test_case test_case = recipe_case(&recipe);
        g_auto(scoped_judgement) result = {0};
        judge_case(judge, &test_case, subject, &(struct judge_options){.search.seed = seed}, &result);
        tuner_learn(
            tuner, seed, &recipe.profile,
            (struct tuner_sample){result.checked, result.is_preparatory, result.instructions, result.steps});
    }
    judge_free(judge);
}

/* An external opt costs a process for each case. */
enum { TUNING_CASES_OF_OTHER_OPT = 100 };
enum { MAX_SKIPPED_CRASHES = 20 };

struct tuning {
    struct subject *subject;
    struct tuner *tuner; /* shared */
};

static GBytes *tune_in_child(void *context, GBytes *request G_GNUC_UNUSED)
{
    const struct tuning *tuning = context;
    tuner_try_subject(tuning->tuner, tuning->subject);
    return g_bytes_new(NULL, 0);
}

/* A case that crashes the subject counts as no response. One that hangs it is too slow to try again. */
static bool tune_past_crashes(struct tuning *tuning, struct death *death)
{
    struct tuner *tuner = tuning->tuner;
    for (unsigned crashes = 0;; crashes++) {
        g_autoptr(GBytes) done = worker_run_once(tune_in_child, tuning, &WORKER_DEFAULT_LIMITS, death);
        if (done || crashes == MAX_SKIPPED_CRASHES ||
            (death->cause != DEATH_SIGNAL && death->cause != DEATH_EXIT))
            return done != NULL;
        death_clear(death);
        struct profile drawn = profile_draw(&tuner->learnt, tuner->cases);
        tuner_learn(tuner, tuner->cases, &drawn, (struct tuner_sample){0});
    }
}

bool tuner_shape_profile(struct profile *profile, struct subject *subject, struct death *death)
{
    struct tuner *tuner = shared_memory_new(sizeof *tuner);
    tuner_init(tuner, profile, subject_is_in_process(subject) ? TUNER_MOST_CASES : TUNING_CASES_OF_OTHER_OPT);
    bool has_learnt =
        tune_past_crashes(&(struct tuning){subject, tuner}, death) || tuner->cases >= TUNER_STAGE_CASES;
    memcpy(profile, &tuner->learnt, sizeof *profile);
    shared_memory_free(tuner, sizeof *tuner);
    return has_learnt;
}

static json_t *count_to_json(const struct tuner_count *count)
{
    return json_pack("[IIIIII]", (json_int_t)count->tried, (json_int_t)count->responded,
                     (json_int_t)count->ran, (json_int_t)count->work, (json_int_t)count->observed,
                     (json_int_t)count->weighted);
}

json_t *tuner_to_json(const struct tuner *tuner)
{
    json_t *features = json_object();
    for (int i = 0; i < FEATURE_COUNT; i++)
        json_object_set_new(features, feature_name(i),
                            json_pack("[ioo]", tuner->learnt.percent[i], count_to_json(&tuner->counts[i][0]),
                                      count_to_json(&tuner->counts[i][1])));
    return json_pack("{s:i, s:i, s:o}", "cases", tuner->cases, "end", tuner->end, "features", features);
}

static uint64_t number_at(const json_t *list, size_t index)
{
    return (uint64_t)json_integer_value(json_array_get(list, index));
}

void tuner_read(struct tuner *tuner, const json_t *json)
{
    int cases, end;
    json_t *features;
    if (json_unpack((json_t *)json, "{s:i, s:i, s:o}", "cases", &cases, "end", &end, "features", &features) ||
        cases < 0 || cases > end || end > TUNER_MOST_CASES)
        return;
    tuner->cases = cases;
    tuner->end = end;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        const json_t *row = json_object_get(features, feature_name(i));
        if (row)
            tuner->learnt.percent[i] = MIN(number_at(row, 0), 100);
        for (int on = 0; on < 2; on++) {
            const json_t *list = json_array_get(row, 1 + on);
            tuner->counts[i][on] =
                (struct tuner_count){number_at(list, 0), number_at(list, 1), number_at(list, 2),
                                     number_at(list, 3), number_at(list, 4), number_at(list, 5)};
        }
    }
}
