#include "crashes/triage/memory_errors.h"

#include "crashes/dedup/symptom.h"

enum { HEAPS_FOR_A_FAULT = 6, HEAPS_FOR_AN_OUTPUT = 32 };

/* What the C library, tcmalloc and the stack protector say when they notice the damage. */
static bool reports_corruption(const struct judgement *judgement)
{
    return judgement->verdict == VERDICT_CRASH && judgement->detail &&
           g_regex_match_simple(
               "stack smashing detected|^(free|malloc)\\(\\): |^double free|free invalid pointer",
               judgement->detail, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

bool is_crash_by_bad_pointer(const struct judgement *judgement)
{
    return reports_corruption(judgement) ||
           (judgement->verdict == VERDICT_CRASH &&
            g_regex_match_simple("\\bSIG(SEGV|BUS|ILL)\\b", judgement->reason, G_REGEX_RAW, 0));
}

bool is_memory_error_of_heap(struct subject_process *process, const reproducer *self)
{
    if (self->is_memory_error || reports_corruption(&self->judgement))
        return true;
    bool crashes = is_crash_by_bad_pointer(&self->judgement), varies = false;
    if (!crashes && self->judgement.verdict != VERDICT_INVALID)
        return false;
    for (unsigned heap = 1; heap <= HEAPS_FOR_A_FAULT && !(crashes && varies); heap++) {
        g_auto(scoped_judgement) other = {0};
        subject_process_judge(process, &(struct experiment){self->text, self->pipeline, .heap = heap},
                              &other);
        crashes |= is_crash_by_bad_pointer(&other);
        varies |= !symptom_is_same(&self->judgement, &other);
    }
    return crashes && varies;
}

char *output_on_other_heap(struct subject_process *process, const reproducer *self, const char *output)
{
    for (unsigned heap = 1; heap <= HEAPS_FOR_AN_OUTPUT; heap++) {
        g_auto(subject_output) other = subject_process_transform(
            process, &(struct experiment){self->text, self->pipeline, .heap = heap});
        if (other.text && !g_str_equal(other.text, output))
            return g_steal_pointer(&other.text);
    }
    return NULL;
}
