/*
 * Where a campaign stands: which cases are still to run, and what the others came to. A round is the cases
 * that ran with one subject, generator and seed. When one of those changes, a new round begins at case 0.
 */
#pragma once

#include "fuzzers/campaign/schedule.h"
#include "fuzzers/campaign/state_file.h"

struct resume_point {
    char *part; /* this campaign's name in the state file, and in the findings' counts of hits */
    char *subject_digest, *generator_digest;
    uint64_t seed, round;
    uint32_t shard, shard_count;
    uint64_t next;            /* no case from here on has been handed out */
    GArray *unfinished;       /* of struct case_range: earlier cases that no job has */
    json_t *tuner, *steering; /* NULL, or what was learnt in this round */
    json_t *triage;           /* NULL, or the triager_memory of a campaign that is repeatable */
                              /* Before this run: */
    struct totals round_totals, part_totals;
    const char *change; /* NULL, or what is new since the last run: "subject", "generator" or "seed" */
};

/* The seed of the state file's campaign, or 0. */
uint64_t resume_point_stored_seed(const struct state_file *state_file);
/* Takes the digests. It is an error that the folder belongs to another shard. */
bool resume_point_load(struct resume_point *point, const struct state_file *state_file, const char *pipeline,
                       const struct schedule_options *options, char *subject_digest, char *generator_digest,
                       GError **error);
void resume_point_clear(struct resume_point *point);

/*
 * Updates the state file in memory, and returns the part. `in_hand` has the ranges that jobs have not
 * finished.
 */
json_t *resume_point_store(const struct resume_point *point, struct state_file *state_file,
                           const GArray *in_hand, const struct schedule *schedule,
                           const struct totals *this_run);
