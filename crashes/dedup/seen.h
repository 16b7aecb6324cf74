/* What a triager knows: the faults that it has met or was told of, and how often each was hit. */
#pragma once

#include "crashes/dedup/outcome.h"
#include "crashes/store/finding.h"
#include "crashes/triage/reproducer.h"

/* What is kept beside each finding. */
struct hit_tally {
    enum triage_outcome outcome; /* of a further hit */
    uint64_t unsaved_hits;
    bool has_old_signature; /* it was read from a folder, and not yet signed again */
};

/* What a campaign may still spend on reductions that bring nothing new, in units of one ordinary case. */
struct triage_budget {
    int64_t spent;
    uint64_t cases_run; /* when it was last refilled */
};

struct seen_findings {
    GPtrArray *findings;  /* silenced ones, stored ones, and those of the baseline */
    GHashTable *tallies;  /* finding -> struct hit_tally */
    GHashTable *budgets;  /* a kind of failure -> struct triage_budget */
    GPtrArray *pipelines; /* those under which the known cases of other passes have been tried */
};

struct seen_findings seen_new(void);
void seen_clear(struct seen_findings *seen);

struct hit_tally *seen_tally(const struct seen_findings *seen, const struct finding *finding);
struct triage_budget *seen_budget(struct seen_findings *seen, const char *kind);
/* Returns whether it is new. */
bool seen_add_pipeline(struct seen_findings *seen, const char *pipeline);
/* These see only open findings. A fault of the baseline may have the signature of a reported one. */
struct finding *seen_with_signature(const struct seen_findings *seen, const char *signature,
                                    bool of_baseline);
struct finding *seen_with_id(const struct seen_findings *seen, const char *id);

/* Takes `finding`, and returns it. */
struct finding *seen_add(struct seen_findings *seen, struct finding *finding, enum triage_outcome outcome);
/* Takes `findings`, which were read from a folder, and adds those not seen yet. False for NULL. */
bool seen_learn(struct seen_findings *seen, GPtrArray *findings, enum triage_outcome outcome);

/*
 * Addresses in a stack move with each build of the subject, and features may change with each release of
 * ours. So the findings that `like` could be a hit of are signed again, in memory. Returns whether there were
 * any.
 */
bool seen_sign_again(struct seen_findings *seen, struct subject_process *process, const reproducer *like);

/* As triager_memory and triager_recall. */
json_t *seen_memory(const struct seen_findings *seen);
void seen_recall(struct seen_findings *seen, const json_t *memory);
