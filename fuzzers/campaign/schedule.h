/*
 * Which module each numbered case of a campaign is. Without a corpus that is a pure function of the seed and
 * the number, in every process and shard.
 *
 * The first cases are the calibration: what the subject makes of them tunes the profile of all later ones.
 * Every shard runs them all, so that all tune alike, but counts only its own.
 */
#pragma once

#include "fuzzers/campaign/steering.h"
#include "fuzzers/guide/guide.h"
#include "generators/seeds.h"
#include "generators/tuner.h"

enum generator { GENERATOR_IR, GENERATOR_MUTATE, GENERATOR_CSMITH, GENERATOR_COUNT };
const char *generator_name(enum generator generator);

struct schedule_options {
    enum generator generator;
    const struct seed_pool *seeds; /* for GENERATOR_MUTATE */
    struct profile profile;
    uint64_t seed, round;
    uint64_t case_limit; /* of all shards together; UINT64_MAX for none */
    uint32_t shard, shard_count;
};

/* Everything that a case depends on beside the options. */
struct case_id {
    uint64_t number;
    uint32_t corpus_count;          /* how many entries there were to choose from */
    bool is_replay;                 /* `number` is that of a stale corpus entry */
    const struct guided_plan *plan; /* NULL, or in the memory that the workers of a job share */
};

/* The cases that this shard runs from `next` up to `end`. `next` is one of them unless the range is empty. */
struct case_range {
    uint64_t next, end;
    bool is_replay;
};

enum { RANGE_MAX_CASES = 256 };

/* `corpus` is NULL for a blind campaign. Call this before forking workers. */
struct schedule *schedule_new(const struct schedule_options *options, const struct corpus *corpus);
void schedule_free(struct schedule *schedule);

/* Up to `cases` cases from `from` on. They are all part of the calibration, or none is. */
struct case_range schedule_range(const struct schedule *schedule, uint64_t from, uint64_t end,
                                 unsigned cases);
void schedule_advance(const struct schedule *schedule, struct case_range *range);
/* Whether a case counts for this shard. */
bool schedule_owns(const struct schedule *schedule, uint64_t number);

/* No other case may be drawn until each of these has been learnt from, once. That may add a further stage. */
bool schedule_is_calibration(const struct schedule *schedule, uint64_t number);
void schedule_learn(struct schedule *schedule, uint64_t number, struct tuner_sample sample, bool is_fault);
struct tuner *schedule_tuner(const struct schedule *schedule);
struct steering *schedule_steering(const struct schedule *schedule);

/* Whether a guide chooses the case. It leaves the calibration and the seeds as they are. */
bool schedule_is_guided(const struct schedule *schedule, struct case_id id);

/* For the other random choices that go with a case. */
uint64_t schedule_case_seed(const struct schedule *schedule, struct case_id id);
/*
 * Valid until the next call, and its modules for as long as the caller holds a reference. Only Csmith can
 * fail.
 */
const struct recipe *schedule_draw(struct schedule *schedule, struct case_id id, GError **error);
/* Such as "case 12 of seed 1". The caller frees it. */
char *schedule_describe(const struct schedule *schedule, struct case_id id);
