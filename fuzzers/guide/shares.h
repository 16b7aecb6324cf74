/*
 * Which source of cases is next. Each has a share of the work, which grows and shrinks with what the source
 * has yielded lately, within bounds. Work is estimated from the cases, since the clock must not choose them.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum case_source {
    SOURCE_BLIND,       /* what a blind campaign has at this number */
    SOURCE_RETUNED,     /* a new module, mostly with the features that have lately reached new blocks */
    SOURCE_CORPUS,      /* a variation of a corpus entry */
    SOURCE_NEW_PATTERN, /* a pattern from nothing */
    SOURCE_GROWTH,      /* a change of a pattern, to get further */
    SOURCE_SWEEP,       /* a change of a pattern on which the pass fires */
    SOURCE_SHRINKING,   /* a step from a case to its pattern */
    SOURCE_COUNT,
};

/* A zeroed one is at the start. */
struct shares {
    bool retunes; /* SOURCE_RETUNED is in use, as it is on upstream's passes, and gets most of the work */
    struct share {
        double due;                       /* the source with the least is next */
        double recent_work, recent_yield; /* both fade */
    } of[SOURCE_COUNT];
};

/* `available` has a bit for each source that has a case to give. Blind generation always has. */
enum case_source shares_choose(struct shares *shares, unsigned available);
/* A unit of work is about a microsecond. */
void shares_charge(struct shares *shares, enum case_source source, unsigned work);
/* A case that reaches a new block yields 1. */
void shares_reward(struct shares *shares, enum case_source source, unsigned yield);
