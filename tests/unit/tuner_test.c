// RUN: %unit
/* The tuner, on made-up pipelines whose responses follow from the features alone. */
#include "generators/tuner.h"

typedef struct tuner_sample pipeline(const struct profile *profile, uint64_t number);

static void learn(struct tuner *tuner, pipeline *run, uint64_t first, uint64_t end)
{
    for (uint64_t number = first; number < end && tuner->cases < tuner->end; number++) {
        struct profile profile = profile_draw(&tuner->learnt, number);
        tuner_learn(tuner, number, &profile, run(&profile, number));
    }
}

static struct tuner calibrated(pipeline *run, unsigned most_cases, uint64_t cases)
{
    struct profile start = profile_default();
    struct tuner tuner;
    tuner_init(&tuner, &start, most_cases);
    learn(&tuner, run, 0, cases);
    return tuner;
}

static struct tuner_sample slow_on_loops(const struct profile *profile, uint64_t number G_GNUC_UNUSED)
{
    return (struct tuner_sample){
        .responded = true, .instructions = 20, .steps = profile->percent[FEATURE_LOOPS] ? 40000 : 5000};
}

static void test_slow_feature_gets_less(void)
{
    struct tuner tuner = calibrated(slow_on_loops, TUNER_MOST_CASES, UINT64_MAX);
    g_assert_cmpuint(tuner.cases, ==, TUNER_STAGE_CASES);
    g_assert_cmpuint(tuner.learnt.percent[FEATURE_LOOPS], <=, tuner.start.percent[FEATURE_LOOPS] * 2 / 3);
    g_assert_cmpint(ABS(tuner.learnt.percent[FEATURE_CASTS] - tuner.start.percent[FEATURE_CASTS]), <=, 3);
}

/* On one default case in 20,000. */
static struct tuner_sample choosy(const struct profile *profile, uint64_t number)
{
    const uint8_t *has = profile->percent;
    return (struct tuner_sample){.responded = has[FEATURE_ATOMICS] && has[FEATURE_VARARGS] &&
                                              has[FEATURE_IRREDUCIBLE] && number % 8 == 0};
}

static void test_stages_find_a_rare_combination(void)
{
    struct tuner tuner = calibrated(choosy, TUNER_MOST_CASES, UINT64_MAX);
    g_assert_cmpuint(tuner.learnt.percent[FEATURE_ATOMICS], >=, 90);
    g_assert_cmpuint(tuner.learnt.percent[FEATURE_VARARGS], >=, 90);
    g_assert_cmpuint(tuner.learnt.percent[FEATURE_IRREDUCIBLE], >=, 90);
}

static struct tuner_sample silent(const struct profile *profile G_GNUC_UNUSED, uint64_t number G_GNUC_UNUSED)
{
    return (struct tuner_sample){0};
}

static void test_silence_ends_with_the_defaults(void)
{
    struct tuner tuner = calibrated(silent, TUNER_MOST_CASES, UINT64_MAX);
    g_assert_cmpuint(tuner.cases, ==, TUNER_MOST_CASES);
    for (int i = 0; i < FEATURE_COUNT; i++)
        g_assert_cmpuint(tuner.learnt.percent[i], ==,
                         i == FEATURE_IDIOM_FUNCTIONS ? 60 : tuner.start.percent[i]);
}

static void test_resumes_within_a_stage(void)
{
    const uint64_t pause = 2 * TUNER_STAGE_CASES + 700;
    struct tuner whole = calibrated(choosy, TUNER_MOST_CASES, UINT64_MAX),
                 first = calibrated(choosy, TUNER_MOST_CASES, pause),
                 second = calibrated(choosy, TUNER_MOST_CASES, 0);
    json_auto_t *stored = tuner_to_json(&first);
    tuner_read(&second, stored);
    learn(&second, choosy, pause, UINT64_MAX);
    g_assert_cmpmem(whole.counts, sizeof whole.counts, second.counts, sizeof second.counts);
    g_assert_cmpmem(whole.learnt.percent, FEATURE_COUNT, second.learnt.percent, FEATURE_COUNT);
}

enum { CHANGE_OF_MIND = 4 * TUNER_STAGE_CASES };

static struct tuner_sample fickle(const struct profile *profile, uint64_t number)
{
    enum feature wanted = number < CHANGE_OF_MIND ? FEATURE_FLOATS : FEATURE_VECTORS;
    return (struct tuner_sample){.responded = profile->percent[wanted] && number % 4 == 0};
}

static void test_endless_tuner_follows_a_change(void)
{
    struct tuner tuner = calibrated(fickle, TUNER_ENDLESS, CHANGE_OF_MIND);
    g_assert_cmpuint(tuner.learnt.percent[FEATURE_FLOATS], >=, 90);
    learn(&tuner, fickle, CHANGE_OF_MIND, (uint64_t)6 * CHANGE_OF_MIND);
    g_assert_cmpuint(tuner.learnt.percent[FEATURE_FLOATS], <=, 30);
    g_assert_cmpuint(tuner.learnt.percent[FEATURE_VECTORS], >=, 90);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tuner/slow-feature-gets-less", test_slow_feature_gets_less);
    g_test_add_func("/tuner/stages-find-a-rare-combination", test_stages_find_a_rare_combination);
    g_test_add_func("/tuner/silence-ends-with-the-defaults", test_silence_ends_with_the_defaults);
    g_test_add_func("/tuner/resumes-within-a-stage", test_resumes_within_a_stage);
    g_test_add_func("/tuner/endless-tuner-follows-a-change", test_endless_tuner_follows_a_change);
    return g_test_run();
}
