#include "fuzzers/campaign/totals.h"

#include <math.h>

enum { MAX_REASONS = 100 };

static const char *const names[TOTAL_COUNT] = {"cases",        "changed",      "checked",
                                               "inconclusive", "faults",       "silenced",
                                               "instructions", "milliseconds", "unexamined"};

void totals_clear(struct totals *totals)
{
    json_decref(totals->reasons);
    *totals = (struct totals){0};
}

void totals_add_reason(struct totals *totals, const char *reason, uint64_t count)
{
    if (!totals->reasons)
        totals->reasons = json_object();
    if (json_object_size(totals->reasons) >= MAX_REASONS && !json_object_get(totals->reasons, reason))
        reason = "other reasons";
    count += (uint64_t)json_integer_value(json_object_get(totals->reasons, reason));
    json_object_set_new(totals->reasons, reason, json_integer((json_int_t)count));
}

static uint64_t share_of(const json_t *count, double share)
{
    return (uint64_t)llround((double)json_integer_value(count) * share);
}

static void add_reasons(struct totals *totals, json_t *reasons, double share)
{
    const char *reason;
    json_t *count;
    json_object_foreach(reasons, reason, count)
        if (share_of(count, share))
            totals_add_reason(totals, reason, share_of(count, share));
}

void totals_add(struct totals *totals, const struct totals *other)
{
    for (int i = 0; i < TOTAL_COUNT; i++)
        totals->counts[i] += other->counts[i];
    totals->repeated_cases += other->repeated_cases;
    add_reasons(totals, other->reasons, 1);
}

json_t *totals_to_json(const struct totals *totals)
{
    json_t *counts = json_object();
    for (int i = 0; i < TOTAL_COUNT; i++)
        json_object_set_new(counts, names[i], json_integer((json_int_t)totals->counts[i]));
    return json_pack("{s:o, s:o}", "counts", counts, "reasons",
                     totals->reasons ? json_copy(totals->reasons) : json_object());
}

void totals_add_share(struct totals *totals, const json_t *json, double share)
{
    const json_t *counts = json_object_get(json, "counts"),
                 *cases = json_object_get(counts, names[TOTAL_CASES]);
    for (int i = 0; i < TOTAL_COUNT; i++)
        totals->counts[i] += share_of(json_object_get(counts, names[i]), i == TOTAL_MILLISECONDS ? 1 : share);
    totals->repeated_cases += share_of(cases, 1) - share_of(cases, share);
    add_reasons(totals, json_object_get(json, "reasons"), share);
}

void totals_add_json(struct totals *totals, const json_t *json)
{
    totals_add_share(totals, json, 1);
}
