/*
 * The search of a guided campaign. A matcher is a chain of tests, and each one passed is a new block. So a
 * case that reaches a new block is shrunk to a pattern that still does, the pattern is grown until it passes
 * the next test, and once the pass fires on it, it is swept for the edge of the rewrite.
 *
 * The guide plans a few cases at a time, all from one source and one pattern, and learns from each as it
 * ends. Each job has a guide in shared memory, so a plan outlives a worker that dies on it, and triage can
 * read it.
 */
#pragma once

#include "fuzzers/coverage/case_observer.h"
#include "fuzzers/coverage/corpus.h"
#include "fuzzers/guide/shares.h"
#include "fuzzers/guide/shrink.h"
#include "oracles/judge/judge.h"

struct guided_plan {
    enum case_source source;
    struct profile profile; /* for SOURCE_RETUNED */
    /* For the sources that make patterns. The text is empty for a new one. */
    char text[SHRINK_MAX_BYTES + 1];
    struct pattern_step step;
};

/* Call it before forking workers. */
struct guide *guide_new(const struct corpus *corpus, struct coverage *coverage);
void guide_free(struct guide *guide);

/* The plan that has the case of this number, or NULL. */
const struct guided_plan *guide_find_plan(const struct guide *guide, uint64_t number);
/* Replaces the plan by one for the first case of `numbers`, and perhaps for more of them. `calibrated` is the
 * profile of blind cases, or NULL if they are mutants. */
const struct guided_plan *guide_plan(struct guide *guide, const uint64_t *numbers, unsigned count,
                                     uint64_t seed, const struct profile *calibrated);

/* For each case of the plan, just before it is judged. The coverage must be armed. */
void guide_prepare(struct guide *guide, struct case_observer *observer, struct judge_options *options);
/* And once it has been. */
void guide_learn(struct guide *guide, const struct recipe *recipe, const struct case_observer *observer,
                 const struct judgement *result);
/* In the parent: a case of the plan has shown a fault, be it by a death, and triage has looked at it. */
void guide_learn_fault(struct guide *guide, bool is_new_finding);
