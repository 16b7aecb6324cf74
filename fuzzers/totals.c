#include "fuzzers/totals.h"

enum { MAX_REASONS = 100 };

static const char *const names[TOTAL_COUNT] = {"cases",  "changed",  "checked",      "inconclusive",
                                               "faults", "silenced", "instructions", "milliseconds"};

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

static void add_reasons(struct totals *totals, json_t *reasons)
{
    const char *reason;
    json_t *count;
    json_object_foreach(reasons, reason, count)
        totals_add_reason(totals, reason, (uint64_t)json_integer_value(count));
}

void totals_add(struct totals *totals, const struct totals *other)
{
    for (int i = 0; i < TOTAL_COUNT; i++)
        totals->counts[i] += other->counts[i];
    add_reasons(totals, other->reasons);
}

json_t *totals_to_json(const struct totals *totals)
{
    json_t *counts = json_object();
    for (int i = 0; i < TOTAL_COUNT; i++)
        json_object_set_new(counts, names[i], json_integer((json_int_t)totals->counts[i]));
    return json_pack("{s:o, s:o}", "counts", counts, "reasons",
                     totals->reasons ? json_copy(totals->reasons) : json_object());
}

void totals_add_json(struct totals *totals, const json_t *json)
{
    const json_t *counts = json_object_get(json, "counts");
    for (int i = 0; i < TOTAL_COUNT; i++)
        totals->counts[i] += (uint64_t)json_integer_value(json_object_get(counts, names[i]));
    add_reasons(totals, json_object_get(json, "reasons"));
}
