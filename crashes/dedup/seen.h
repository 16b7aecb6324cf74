/* What a triager knows: the faults that it has met or was told of, and how often each was hit. */
#pragma once

#include "crashes/dedup/cause.h"
#include "crashes/dedup/outcome.h"
#include "crashes/store/finding.h"
#include "crashes/triage/reproducer.h"

/* What is kept beside each finding. */
struct hit_tally {
    enum triage_outcome outcome; /* of a further hit */
    uint64_t unsaved_hits;
    bool has_old_signature; /* it was read from a folder, and not yet signed again */
    struct cause *cause;    /* NULL until then, and if its module no longer fails */
    /* NULL, or the finding of which this is only another form. It is kept so that its next hit is cheap. */
    struct finding *variant_of;
};

/* What a campaign may still spend on reductions that bring nothing new, in units of one ordinary case. */
struct triage_budget {
    int64_t spent;
    uint64_t repeats;   /* reductions in a row that ended in the expected finding */
    uint64_t cases_run; /* when it was last refilled */
};

struct seen_findings {
    struct tracer *tracer;
    GPtrArray *findings;  /* silenced ones first; then stored ones, variants and those of the baseline */
    GHashTable *tallies;  /* finding -> struct hit_tally */
    GHashTable *budgets;  /* a kind of failure -> struct triage_budget */
    GPtrArray *pipelines; /* "VERDICT PIPELINE" for each use of known_replay_shared */
};

struct seen_findings seen_new(struct tracer *tracer);
void seen_clear(struct seen_findings *seen);

struct hit_tally *seen_tally(const struct seen_findings *seen, const struct finding *finding);
struct triage_budget *seen_budget(struct seen_findings *seen, const char *kind);
/* Returns whether it is new. */
bool seen_add_pipeline(struct seen_findings *seen, const char *pipeline, enum verdict verdict);
/* These see only open findings. A fault of the baseline may have the signature of a reported one. */
struct finding *seen_with_signature(const struct seen_findings *seen, const char *signature,
                                    bool of_baseline);
/* Among the stored ones. */
struct finding *seen_with_id(const struct seen_findings *seen, const char *id);
/* The one that is marked as this shipped case. */
struct finding *seen_known_as(const struct seen_findings *seen, const char *name);
/* One with the same cause as a reduced case. These three see none of the baseline, and may give a variant. */
struct finding *seen_with_cause(const struct seen_findings *seen, const struct finding *signed_finding,
                                struct cause *cause);
/* One with this signature whose code `other` runs too. `other` need not be reduced. */
struct finding *seen_reached_by(const struct seen_findings *seen, const char *signature,
                                const reproducer *other);
/* Adds those that a case like `like` could be compared with to `findings`, and their causes to `causes`. */
void seen_list_causes(const struct seen_findings *seen, const reproducer *like, GPtrArray *findings,
                      GPtrArray *causes);

/* Takes `finding`, and returns it. `reduced` is its case, or NULL. */
struct finding *seen_add(struct seen_findings *seen, struct finding *finding, enum triage_outcome outcome,
                         const reproducer *reduced);
/* Takes `variant`, which has only what signature_set gives it. */
void seen_add_variant(struct seen_findings *seen, struct finding *variant, const reproducer *reduced,
                      struct finding *original);
/* Its variants share the mark. */
void seen_mark_fixed(struct seen_findings *seen, struct finding *finding, bool fixed);
/* Takes `findings`, which were read from a folder, and adds the silenced ones and those not seen yet. False
 * for NULL. */
bool seen_learn(struct seen_findings *seen, GPtrArray *findings, enum triage_outcome outcome);

/*
 * Addresses in a stack move with each build of the subject, and features may change with each release of
 * ours. So the findings that `like` could be a hit of are signed again, in memory. Returns whether there were
 * any.
 */
bool seen_sign_again(struct seen_findings *seen, const reproducer *like);

/* As triager_memory and triager_recall. */
json_t *seen_memory(const struct seen_findings *seen);
/* Leaves the variants and the pipelines to the caller. */
void seen_recall(struct seen_findings *seen, const json_t *memory);
