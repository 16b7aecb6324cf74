/* Differential testing: two subjects on the same cases. Each output is judged against the input, never
 * against the other output, because two correct passes may refine one module in different ways. */
#pragma once

#include "base/worker.h"
#include "fuzzers/diff/ir_counts.h"
#include "oracles/judge/judge.h"

enum { SIDE_FIRST, SIDE_SECOND, SIDE_COUNT };

/* What one subject made of one case. */
struct diff_side {
    struct judgement judgement;
    struct ir_counts output; /* zero where there was no valid output */
};

struct differential {
    struct subject *subjects[SIDE_COUNT];
    struct judge_options judge;
    uint64_t case_count;
    unsigned rerun_period; /* the invariants that need a second run are checked for one case in so many */
    void *context;
    /* Runs in a worker, and gives text or bitcode that module_parse accepts. */
    GBytes *(*load)(void *context, uint64_t index, GError **error);
    /* Sees the cases in order. Returning false ends the run. */
    bool (*report)(void *context, uint64_t index, const struct diff_side sides[SIDE_COUNT]);
};

void differential_run(const struct differential *differential, unsigned worker_count,
                      const struct worker_limits *limits);

/* `pipeline` with each of our passes replaced by its upstream counterpart. It is an error if one has none. */
char *counterpart_pipeline(const char *pipeline, GError **error);

enum contrast {
    CONTRAST_NEITHER, /* of the two changed the module */
    CONTRAST_ONLY_FIRST,
    CONTRAST_ONLY_SECOND,
    CONTRAST_SAME_OUTPUT,
    CONTRAST_OTHER_OUTPUT,
    CONTRAST_NONE, /* one side is at fault, or gave no output */
    CONTRAST_COUNT,
};

struct lead {
    uint64_t cases;   /* in which one side left fewer of something than the other */
    uint64_t amount;  /* by how many, in all */
    uint64_t example; /* the smallest of those cases */
    uint32_t example_instructions;
};

/* The sum of a run. A zeroed one is empty. */
struct diff_tally {
    uint64_t cases;
    uint64_t verdicts[SIDE_COUNT][VERDICT_COUNT];
    uint64_t partly_compared; /* inconclusive outputs of either side, of which some change was compared */
    uint64_t contrasts[CONTRAST_COUNT];
    struct lead leads[MEASURE_COUNT][SIDE_COUNT];
};

enum contrast contrast_of(const struct diff_side sides[SIDE_COUNT]);
void tally_add(struct diff_tally *tally, uint64_t index, const struct diff_side sides[SIDE_COUNT]);
