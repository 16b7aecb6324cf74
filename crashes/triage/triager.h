/* The inside of a triager, which only triager.c and examine.c see. Its interface is triage.h. */
#pragma once

#include "crashes/dedup/seen.h"
#include "crashes/triage/baseline.h"
#include "crashes/triage/triage.h"

struct triager {
    char *dir;
    struct subject *subject;
    struct triage_options options;
    struct subject_process *process;
    struct baseline *baseline; /* may be NULL */
    double timeout_seconds;
    struct seen_findings seen;
    bool is_isolated;          /* see triager_recall */
    char *inconclusive_reason; /* see triager_inconclusive_reason */
};

/* The name under which its hits are counted. */
const char *triager_campaign(const struct triager *triager);
/* Adds the known cases of other passes that also fail under `pipeline`; see known_shared_faults. */
void triager_learn_shared_faults(struct triager *triager, const char *pipeline);
