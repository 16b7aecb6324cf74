// RUN: %unit
#include "fuzzers/campaign/steering.h"

#include "generators/tuner.h"
#include "ir/module.h"

/* One case in `period` of those with `culprit` fails. Only cases with `needed` are checked. */
static struct profile steer(enum feature culprit, unsigned period, enum feature needed)
{
    struct profile profile = profile_default();
    struct steering learnt = {0}, resumed = {0};
    for (unsigned number = 0; number < TUNER_STAGE_CASES; number++) {
        struct profile drawn = profile_draw(&profile, number);
        steering_learn(&learnt, &drawn, drawn.percent[culprit] && number % period == 0,
                       drawn.percent[needed]);
    }
    json_auto_t *stored = steering_to_json(&learnt);
    steering_read(&resumed, stored);
    steering_apply(&resumed, &profile);
    return profile;
}

static void test_only_the_culprit_becomes_rare(void)
{
    struct profile start = profile_default(), steered = steer(FEATURE_UNDEF, 4, FEATURE_ARITHMETIC);
    g_assert_cmpuint(steered.percent[FEATURE_UNDEF], >, 0);
    g_assert_cmpuint(steered.percent[FEATURE_UNDEF], <, start.percent[FEATURE_UNDEF] / 2);
    steered.percent[FEATURE_UNDEF] = start.percent[FEATURE_UNDEF];
    g_assert_cmpmem(steered.percent, FEATURE_COUNT, start.percent, FEATURE_COUNT);
}

static void test_a_needed_feature_stays(void)
{
    g_assert_cmpuint(steer(FEATURE_LOOPS, 4, FEATURE_LOOPS).percent[FEATURE_LOOPS], ==,
                     profile_default().percent[FEATURE_LOOPS]);
}

static void test_a_rare_bug_changes_nothing(void)
{
    g_assert_cmpuint(steer(FEATURE_UNDEF, 50, FEATURE_ARITHMETIC).percent[FEATURE_UNDEF], ==,
                     profile_default().percent[FEATURE_UNDEF]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    llvm_start();
    g_test_add_func("/steering/culprit", test_only_the_culprit_becomes_rare);
    g_test_add_func("/steering/needed", test_a_needed_feature_stays);
    g_test_add_func("/steering/rare", test_a_rare_bug_changes_nothing);
    return g_test_run();
}
