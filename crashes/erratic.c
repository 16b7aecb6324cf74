#include "crashes/erratic.h"

#include "crashes/symptom.h"

enum { HEAPS_FOR_A_FAULT = 6, HEAPS_FOR_AN_OUTPUT = 32 };

/* What the C library, tcmalloc and the stack protector say when they notice the damage. */
static bool reports_corruption(const struct judgement *judgement)
{
    return judgement->verdict == VERDICT_CRASH && judgement->detail &&
           g_regex_match_simple(
               "stack smashing detected|^(free|malloc)\\(\\): |^double free|free invalid pointer",
               judgement->detail, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

bool erratic_is_wild_crash(const struct judgement *judgement)
{
    return reports_corruption(judgement) ||
           (judgement->verdict == VERDICT_CRASH &&
            g_regex_match_simple("\\bSIG(SEGV|BUS|ILL)\\b", judgement->reason, G_REGEX_RAW, 0));
}

bool erratic_is_memory_error(struct probe *probe, const specimen *self)
{
    if (self->is_memory_error || reports_corruption(&self->judgement))
        return true;
    bool crashes = erratic_is_wild_crash(&self->judgement), varies = false;
    if (!crashes && self->judgement.verdict != VERDICT_INVALID)
        return false;
    for (unsigned heap = 1; heap <= HEAPS_FOR_A_FAULT && !(crashes && varies); heap++) {
        g_auto(scoped_judgement) other = {0};
        probe_judge(probe, &(struct experiment){self->text, self->pipeline, .heap = heap}, &other);
        crashes |= erratic_is_wild_crash(&other);
        varies |= !symptom_is_same(&self->judgement, &other);
    }
    return crashes && varies;
}

char *erratic_other_output(struct probe *probe, const specimen *self, const char *output)
{
    for (unsigned heap = 1; heap <= HEAPS_FOR_AN_OUTPUT; heap++) {
        g_auto(probe_output) other =
            probe_transform(probe, &(struct experiment){self->text, self->pipeline, .heap = heap});
        if (other.text && !g_str_equal(other.text, output))
            return g_steal_pointer(&other.text);
    }
    return NULL;
}
