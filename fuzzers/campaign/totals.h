/* The counts of a set of cases: how many were changed, checked, faulty and so on. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

enum totals_count {
    TOTAL_CASES,
    TOTAL_CHANGED,
    TOTAL_CHECKED,
    TOTAL_INCONCLUSIVE,
    TOTAL_FAULTS,   /* those that are not silenced */
    TOTAL_SILENCED, /* faults that are known, or that the baseline has too */
    TOTAL_INSTRUCTIONS,
    TOTAL_MILLISECONDS,
    TOTAL_UNEXAMINED, /* those of the faults that were not reduced, and so are hits of no finding */
    TOTAL_COUNT,
};

/* A zeroed one is empty. */
struct totals {
    uint64_t counts[TOTAL_COUNT];
    json_t *reasons;         /* NULL, or how often each reason left a case inconclusive */
    uint64_t repeated_cases; /* that overlapping shards ran again, and that the counts leave out */
};

void totals_clear(struct totals *totals);
typedef struct totals scoped_totals;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_totals, totals_clear)

/* The number of different reasons is bounded: further ones are counted together. */
void totals_add_reason(struct totals *totals, const char *reason, uint64_t count);
void totals_add(struct totals *totals, const struct totals *other);
/* An object with `counts` and `reasons`. */
json_t *totals_to_json(const struct totals *totals);
void totals_add_json(struct totals *totals, const json_t *json);
/* Adds only `share` of each count, from 0 to 1, and all of the time. */
void totals_add_share(struct totals *totals, const json_t *json, double share);
