/* The inside of a triager, which only triager.c, examine.c and filing.c see. Its interface is triage.h. */
#pragma once

#include "crashes/dedup/known.h"
#include "crashes/triage/baseline.h"
#include "crashes/triage/reduction.h"
#include "crashes/triage/triage.h"
#include "crashes/triage/versions.h"

struct triager {
    char *dir;
    struct subject *subject;
    struct triage_options options;
    struct subject_process *process;
    struct baseline *baseline; /* may be NULL */
    double timeout_seconds;
    struct seen_findings seen;
    struct known *silenced;
    struct versions *versions;
    /* The shipped cases, by which findings are marked. They are read for the first one. */
    struct known *upstream;
    struct seen_findings upstream_seen;
    bool is_isolated;          /* see triager_recall */
    char *inconclusive_reason; /* see triager_inconclusive_reason */
};

/* The name under which its hits are counted. */
const char *triager_campaign(const struct triager *triager);
/* The shipped case with the same cause as a reduced one, or NULL. */
const struct finding *triager_find_upstream(struct triager *triager, const struct finding *signed_finding,
                                            struct cause *cause);

/* Counts a hit of `finding`, or of the one that it is a variant of, which becomes `*result`. */
enum triage_outcome triager_count_hit(struct triager *triager, struct finding *finding,
                                      struct finding **result);
/* Makes a signed reduction a hit of a finding, or else a new one. `origin` may be NULL. */
enum triage_outcome triager_file_reduction(struct triager *triager, struct reduction *reduction,
                                           const char *origin, struct finding **result, GError **error);
/*
 * Gives the record of an older finding its title, impact and marks. `now` is its replay in `process`. Its
 * other files stay, since it has no checksums that would show a user's edits.
 */
bool triager_assess_stored(struct triager *triager, struct subject_process *process, struct finding *finding,
                           reproducer *now, GError **error);
