/* What triage has found out about one failure, in a form that one process can hand to another. */
#pragma once

#include "crashes/store/finding.h"
#include "crashes/triage/reproducer.h"

/* It owns all that it points to. */
struct reduction {
    reproducer found, blamed;       /* the case as it came, and cut down to the guilty pass and reduced */
    struct finding *signed_finding; /* NULL without a fault; it has only what signature_set gives it */
    bool in_baseline;
    bool is_invalid;              /* the verifier rejects the input */
    char *inconclusive_reason;    /* NULL, or why the case is inconclusive */
    struct judge_options judging; /* under which the fault shows */
};

void reduction_clear(struct reduction *reduction);
/* The bytes are only for a fork of this process. */
GBytes *reduction_to_bytes(const struct reduction *reduction);
struct reduction reduction_from_bytes(GBytes *bytes);
