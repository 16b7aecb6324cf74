/* How much of the passes a campaign has reached, so that the user can judge one that found nothing. */
#pragma once

#include "fuzzers/coverage/pass_counts.h"
#include "subjects/coverage/breakpoints.h"

#include <jansson.h>

/*
 * An object with `passes`, each with `pass`, `ran` and `fired`, and `code`, each with `name`, `blocks`,
 * `reached` and `never_entered`. `coverage` may be NULL, and `code` is then empty.
 */
json_t *reach_to_json(const struct pass_counts *counts, const struct coverage *coverage);
