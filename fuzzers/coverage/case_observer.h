/* What the passes did in one case of a batch: which ran and fired, and which blocks they reached. */
#pragma once

#include "fuzzers/coverage/pass_counts.h"
#include "subjects/coverage/breakpoints.h"

struct case_observer {
    struct pass_counts *pass_counts;
    struct coverage *coverage; /* may be NULL */
    /* Blocks that earlier cases have reached, and of which we want to know whether this one does. */
    const uint32_t *watched;
    uint32_t watched_count;

    /* Set as the case runs. */
    struct pass_marks marks;
    bool has_started, reached_watched; /* the first of them */
    uint32_t first_new, new_count;     /* its part of coverage_taken_blocks */
    struct pass_observer callbacks;
};

/* For judge_options. The observer must stay where it is. */
const struct pass_observer *case_observer_callbacks(struct case_observer *observer);
