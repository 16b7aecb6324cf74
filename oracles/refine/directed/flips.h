/*
 * Edits an input so that one decision goes the other way. No formula is known, only the locations that the
 * operands came from. So a number is moved by as much as the comparison missed by. If that is not enough, the
 * run shows how far the operands moved, and the next try follows that slope.
 */
#pragma once

#include "oracles/refine/directed/tracker.h"

struct flip {
    const struct decision *decision;
    struct draft draft;
    const struct input *original;
    struct random *random;
    /* Runs the draft, and may change it. Gives NULL, or the same decision in that run. */
    const struct decision *(*run)(void *context, uint64_t key);
    void *context;
    unsigned runs_left;
    /* NULL, or the latest run and a spare input. With them, one earlier decision that an edit has upset is
     * restored. */
    const struct tracked_run *last_run;
    struct input *spare;
    bool has_lost_path; /* the latest run did not get to the decision */
};

/* Returns whether some run made the other decision. */
bool flip_decision(struct flip *flip);
