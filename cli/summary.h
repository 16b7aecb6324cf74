/* How `fuzz` and `merge` sum up a campaign's folder. */
#pragma once

#include "fuzzers/campaign/totals.h"

/* The fields that docs/campaigns.md lists for the counts. */
json_t *summary_to_json(const struct totals *totals);
void summary_print_counts(const struct totals *totals);
/* Lists the open findings, one a line. */
void summary_print_findings(const char *dir);
/* `part` as a percentage of all cases. */
double summary_percent(const struct totals *totals, enum totals_count part);
