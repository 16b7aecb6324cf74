#include "oracles/judge/verdict.h"

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[VERDICT_COUNT] = {"agrees",    "unchanged",  "inconclusive",
                                                     "error",     "miscompile", "invalid",
                                                     "invariant", "crash",      "hang"};
    return names[verdict];
}

void judgement_clear(struct judgement *result)
{
    g_free(result->reason);
    g_free(result->key);
    g_free(result->detail);
    compared_code_clear(&result->code);
    counterexample_clear(&result->counterexample);
    stand_alone_clear(&result->stand_alone);
    *result = (struct judgement){0};
}

void judgement_conclude(struct judgement *result, enum verdict verdict, char *reason)
{
    result->verdict = verdict;
    g_free(result->reason);
    result->reason = reason;
    g_clear_pointer(&result->key, g_free);
}

void judgement_from_message(struct judgement *result, enum verdict verdict, const char *message)
{
    result->detail = g_utf8_make_valid(message, -1);
    judgement_conclude(result, verdict, g_strndup(result->detail, strcspn(result->detail, "\n")));
}

void judgement_from_refinement(struct judgement *result, struct refinement *refinement)
{
    uint32_t runs = result->runs_compared = refinement->runs_compared;
    result->checked = refinement->is_checked;
    result->steps = refinement->steps;
    result->code = refinement->code;
    refinement->code = (struct compared_code){0};
    if (refinement->outcome == REFINE_AGREES) {
        judgement_conclude(result, VERDICT_AGREES,
                           g_strdup_printf("%u run%s compared", runs, runs == 1 ? "" : "s"));
    } else if (refinement->outcome == REFINE_INCONCLUSIVE) {
        judgement_conclude(result, VERDICT_INCONCLUSIVE, g_steal_pointer(&refinement->reason));
    } else {
        judgement_conclude(result, VERDICT_MISCOMPILE, g_strdup(refinement->counterexample.summary));
        result->counterexample = refinement->counterexample;
        refinement->counterexample = (struct counterexample){0};
    }
    refinement_clear(refinement);
}

void judgement_withdraw(struct judgement *result)
{
    judgement_conclude(result, VERDICT_INCONCLUSIVE,
                       g_strdup_printf(UNENFORCED_REASON, result->counterexample.unenforced));
    result->checked = false;
    counterexample_clear(&result->counterexample);
}

void judgement_break_invariant(struct judgement *result, struct rule rule, char *detail)
{
    judgement_conclude(result, VERDICT_INVARIANT, g_strdup(rule.message));
    result->key = g_strdup(rule.key);
    g_free(result->detail);
    result->detail = detail;
}
