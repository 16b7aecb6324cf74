// RUN: %unit
/* Rewording one of our messages must not change a signature, or stored findings would be found again. */
#include "crashes/dedup/signature.h"
#include "oracles/judge/verdict_io.h"

/* Signs the judgement as triage does: after it has come from another process. */
static char *sign(struct judgement judgement)
{
    g_autoptr(GBytes) bytes = judgement_to_bytes(&judgement);
    g_auto(reproducer) blamed = {.pass = g_strdup("dce")};
    judgement_from_bytes(bytes, &blamed.judgement);
    return signature_of_symptom(&blamed);
}

static char *sign_miscompile(enum difference difference, char *words)
{
    return sign((struct judgement){.verdict = VERDICT_MISCOMPILE,
                                   .reason = words,
                                   .counterexample = {.kind = difference,
                                                      .cause = difference,
                                                      .summary = words,
                                                      .call = words,
                                                      .before = words,
                                                      .after = words,
                                                      .replay = (char *[]){NULL}}});
}

static char *sign_invariant(struct rule rule)
{
    g_auto(scoped_judgement) judgement = {0};
    judgement_break_invariant(&judgement, rule, NULL);
    return sign(judgement);
}

static void test_miscompile(void)
{
    g_autofree char *first = sign_miscompile(DIFFERENCE_UB, "the behaviour became undefined"),
                    *reworded = sign_miscompile(DIFFERENCE_UB, "the output has UB"),
                    *other = sign_miscompile(DIFFERENCE_VALUE, "the behaviour became undefined");
    g_assert_cmpstr(first, ==, "miscompile in dce: ub");
    g_assert_cmpstr(first, ==, reworded);
    g_assert_cmpstr(first, !=, other);
}

static void test_invariant(void)
{
    g_autofree char *first = sign_invariant(RULE_DETERMINISM),
                    *reworded = sign_invariant(RULE(RULE_DETERMINISM.key, "is not deterministic")),
                    *other = sign_invariant(RULE(RULE_CFG.key, RULE_DETERMINISM.message));
    g_assert_cmpstr(first, ==, "invariant in dce: the same input gives different outputs");
    g_assert_cmpstr(first, ==, reworded);
    g_assert_cmpstr(first, !=, other);
}

static void test_crash_without_frames(void)
{
    g_autofree char *first = sign(
                        (struct judgement){VERDICT_CRASH, .reason = "killed by SIGSEGV", .key = "SIGSEGV"}),
                    *reworded =
                        sign((struct judgement){VERDICT_CRASH, .reason = "a segfault", .key = "SIGSEGV"}),
                    *other = sign((struct judgement){VERDICT_CRASH, .reason = "a segfault", .key = "SIGBUS"});
    g_assert_cmpstr(first, ==, reworded);
    g_assert_cmpstr(first, !=, other);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/signature/miscompile", test_miscompile);
    g_test_add_func("/signature/invariant", test_invariant);
    g_test_add_func("/signature/crash", test_crash_without_frames);
    return g_test_run();
}
