// RUN: %unit
#include "fuzzers/guide/shares.h"

#include <glib.h>

enum {
    ROUNDS = 20000,
    WORK = 1000,
    ALL_SOURCES = (1 << SOURCE_COUNT) - 1,
    OWN_SOURCES = ALL_SOURCES & ~(1 << SOURCE_RETUNED)
};

/* The percentage of the work that `measured` gets while only `yielding` reaches new blocks. */
static unsigned share_of(enum case_source measured, enum case_source yielding, unsigned available)
{
    struct shares shares = {.retunes = available >> SOURCE_RETUNED & 1};
    unsigned rounds = 0;
    for (int i = 0; i < ROUNDS; i++) {
        enum case_source source = shares_choose(&shares, available);
        shares_charge(&shares, source, WORK);
        shares_reward(&shares, source, source == yielding);
        rounds += source == measured;
    }
    return 100 * rounds / ROUNDS;
}

static void test_yield_raises_share(void)
{
    for (enum case_source source = 0; source < SOURCE_SHRINKING; source++) {
        unsigned available = OWN_SOURCES | 1 << source;
        g_assert_cmpuint(share_of(source, source, available), >, share_of(source, SOURCE_COUNT, available));
    }
}

static void test_blind_keeps_a_third(void)
{
    for (enum case_source source = 0; source <= SOURCE_COUNT; source++)
        g_assert_cmpuint(share_of(SOURCE_BLIND, source, OWN_SOURCES), >=, 33);
}

static void test_retuned_modules_get_half(void)
{
    for (enum case_source source = 0; source <= SOURCE_COUNT; source++)
        g_assert_cmpuint(share_of(SOURCE_RETUNED, source, ALL_SOURCES), >=, 50);
}

static void test_unavailable_source_gets_nothing(void)
{
    g_assert_cmpuint(share_of(SOURCE_SWEEP, SOURCE_SWEEP, ALL_SOURCES & ~(1 << SOURCE_SWEEP)), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shares/yield-raises-share", test_yield_raises_share);
    g_test_add_func("/shares/blind-keeps-a-third", test_blind_keeps_a_third);
    g_test_add_func("/shares/retuned-modules-get-half", test_retuned_modules_get_half);
    g_test_add_func("/shares/unavailable-source-gets-nothing", test_unavailable_source_gets_nothing);
    return g_test_run();
}
