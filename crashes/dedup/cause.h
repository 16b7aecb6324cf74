/*
 * Decides whether two reduced cases of one pass have the same cause. That takes two kinds of evidence, since
 * each alone joins different bugs. The cases must show the same mistake, by their signatures or by the
 * annotation that is wrong. And the pass must run the same code for them, by their key blocks.
 *
 * Where there is no coverage, as for a crash or with another opt, the signatures must be equal.
 */
#pragma once

#include "crashes/dedup/key_blocks.h"
#include "crashes/store/finding.h"

/* Copies `reduced`, and what signature_set has given `signed_finding`. The evidence is gathered on demand. */
struct cause *cause_new(struct tracer *tracer, const reproducer *reduced,
                        const struct finding *signed_finding);
void cause_free(struct cause *cause);
typedef struct cause scoped_cause;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scoped_cause, cause_free)
const reproducer *cause_case(const struct cause *cause);

/* It is cheapest if `old` is the one that is compared again and again. */
bool cause_is_same(struct cause *old, struct cause *new);
/* For a case with the signature of `old`, which need not be reduced: whether it runs the same code. */
bool cause_is_reached(struct cause *old, const reproducer *other);
/* Whether a failure is seen to reach most of its key blocks. That is a guess, and makes no hit. */
bool cause_is_likely_in(struct cause *cause, const reproducer *unreduced);
/* For two passes that fail on one module: whether the second runs the code that the fault of the first needs.
 */
bool cause_is_shared(struct cause *first, const reproducer *second);
/* Whether other bugs are likely to have its signature and to run its code. */
bool cause_is_vague(struct cause *cause);
/* False if one of them is vague, and the module of `new` lacks something that the module of `old` needs. */
bool cause_fits(struct cause *old, struct cause *new);

/* The index of the cause among `others` (struct cause) that comes nearest to `new`, or -1 if none is near. */
int cause_nearest(struct cause *new, const GPtrArray *others);
