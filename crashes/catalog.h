/* What a triager knows: the faults that it has met or was told of, and how often each was hit. */
#pragma once

#include "crashes/specimen.h"
#include "crashes/triage.h"

/* What is kept beside each finding. */
struct tally {
    enum triage_outcome outcome; /* of a further hit */
    uint64_t unsaved_hits;
    bool has_old_signature; /* it was read from a folder, and not yet signed again */
};

/* What a campaign may still spend on reductions that bring nothing new, in units of one ordinary case. */
struct budget {
    int64_t spent;
    uint64_t cases_run; /* when it was last refilled */
};

struct catalog {
    GPtrArray *findings;  /* silenced ones, stored ones, and those of the baseline */
    GHashTable *tallies;  /* finding -> struct tally */
    GHashTable *budgets;  /* a kind of failure -> struct budget */
    GPtrArray *pipelines; /* those under which the known cases of other passes have been tried */
};

struct catalog catalog_new(void);
void catalog_clear(struct catalog *catalog);

struct tally *catalog_tally(const struct catalog *catalog, const struct finding *finding);
struct budget *catalog_budget(struct catalog *catalog, const char *kind);
/* Returns whether it is new. */
bool catalog_add_pipeline(struct catalog *catalog, const char *pipeline);
/* These see only open findings. A fault of the baseline may have the signature of a reported one. */
struct finding *catalog_with_signature(const struct catalog *catalog, const char *signature,
                                       bool of_baseline);
struct finding *catalog_with_id(const struct catalog *catalog, const char *id);

/* Takes `finding`, and returns it. */
struct finding *catalog_add(struct catalog *catalog, struct finding *finding, enum triage_outcome outcome);
/* Takes `findings`, which were read from a folder, and adds those that are news. False for NULL. */
bool catalog_learn(struct catalog *catalog, GPtrArray *findings, enum triage_outcome outcome);

/*
 * Addresses in a stack move with each build of the subject, and features may change with each release of
 * ours. So the findings that `like` could be a hit of are signed again, in memory. Returns whether there were
 * any.
 */
bool catalog_sign_again(struct catalog *catalog, struct probe *probe, const specimen *like);

/* As triager_memory and triager_recall. */
json_t *catalog_memory(const struct catalog *catalog);
void catalog_recall(struct catalog *catalog, const json_t *memory);
