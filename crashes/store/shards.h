/*
 * A campaign's name says which slice of the cases of one seed it runs. Two slices can share cases, as 0/1 and
 * 1/2 do, or 0/2 and 0/3, and what they count of those must not be added.
 */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* The cases whose number is `index` modulo `count`. */
struct shard {
    const char *name;
    size_t stem_length; /* of the name, up to the shard: the pipeline, the generator and the seed */
    uint64_t index, count;
};

/* The caller frees it. */
char *shard_name(const char *pipeline, const char *generator, uint64_t seed, uint32_t index, uint32_t count);
/* It borrows `name`. Any other name, such as "triage", is all of a set of cases of its own. */
struct shard shard_of_name(const char *name);
bool shards_overlap(const struct shard *a, const struct shard *b);
/* `counts` maps names to numbers. The sum over shards that share no case, so that nothing counts twice. */
uint64_t shards_sum(json_t *counts);
