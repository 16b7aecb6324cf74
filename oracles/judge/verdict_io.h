/* Judgements that come from a worker: as its reply, or as its death. */
#pragma once

#include "base/worker.h"
#include "oracles/judge/judge.h"

#include <jansson.h>

/* Has `verdict` and `reason`, as `check --json` prints them, and all else that a judgement holds but its
 * `code`. */
json_t *judgement_to_json(const struct judgement *judgement);
GBytes *judgement_to_bytes(const struct judgement *judgement);
void judgement_from_bytes(GBytes *bytes, struct judgement *result);

/* A crash or a hang. A death that is not the subject's doing is only inconclusive, and the reason says so. */
void judgement_from_death(const struct death *death, struct judgement *result);
