/* Why a campaign without findings says little about its pipeline, and what to try. */
#pragma once

#include "fuzzers/campaign/campaign.h"

#include <stdbool.h>

/* What is known beside the counts. A zeroed one says nothing. */
struct hardly_tested_hints {
    bool has_seeds;
    const char *optnone_warning;    /* may be NULL */
    enum startup_phase out_of_time; /* as in struct campaign_status */
    /* As in struct campaign_status, with the length of that run and its --timeout. */
    double cut_off_seconds, run_seconds, timeout_seconds;
};

/* NULL, or an object with `cause`, `why` and `advice` for a slow case that was still running when the
 * campaign stopped. */
json_t *hardly_tested_cut_off(const struct hardly_tested_hints *hints);

/* NULL if the pipeline was tested well enough. Else an object with `cause`, `why` and `advice`. */
json_t *hardly_tested_find(const struct totals *totals, const struct hardly_tested_hints *hints);
/* Prints nothing for NULL. */
void hardly_tested_print(const json_t *hardly_tested);
