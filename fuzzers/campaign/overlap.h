/*
 * Which share of each part of a state file counts, so that a case that several shards have run counts once.
 */
#pragma once

#include <jansson.h>

/* Maps the name of each of `parts` to a number from 0 to 1. The order of the parts does not matter. */
json_t *overlap_shares(json_t *parts);
