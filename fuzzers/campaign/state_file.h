/*
 * DIR/campaign.json, which docs/campaigns.md describes, and the lock that makes one process its only writer.
 * The file has a part for each pipeline, seed and shard that has contributed to the folder, and a resume
 * point that says where the folder's own campaign goes on.
 */
#pragma once

#include "base/error.h"
#include "fuzzers/campaign/totals.h"

enum { STATE_FILE_FORMAT = 1 };

struct state_file {
    char *path;
    int lock;
    json_t *parts;        /* name -> object */
    json_t *resume_point; /* NULL before the first run, and in a folder that was only merged into */
};

/* Creates and locks `dir`, and removes what a killed writer left. A file that it cannot read is an error. */
struct state_file *state_file_open(const char *dir, GError **error);
void state_file_close(struct state_file *state_file);
typedef struct state_file scoped_state_file;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scoped_state_file, state_file_close)
/* Replaces the file all at once, or not at all. */
bool state_file_save(const struct state_file *state_file, GError **error);

/* The parts of any folder, also one that is in use; none if it has no state file. */
json_t *state_file_read_parts(const char *dir, GError **error);
/* Of two parts with one name the later is kept, so neither order nor repetition matters. */
void state_file_merge_parts(struct state_file *state_file, json_t *parts);
/* Adds the counts of all parts. Cases that several of them have run count once. */
void state_file_sum(const struct state_file *state_file, struct totals *sum);
/* Adds a point to the history of `part`, which it keeps short and evenly spaced. Takes `point`. */
void state_file_record_history(json_t *part, json_t *point);
/*
 * One history for all of `parts`, as if they had begun together. Its count of findings is the largest of any
 * part.
 */
json_t *state_file_history(json_t *parts);
