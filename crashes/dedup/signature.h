/*
 * A signature says what a failure shows and needs. It is half of the evidence that cause.h weighs. Signing a
 * miscompile needs a reduction. signature_recognise is a cheap guess at which finding an unreduced case
 * duplicates.
 */
#pragma once

#include "crashes/store/finding.h"
#include "crashes/triage/reproducer.h"

/*
 * Sets the pass, features, signature and id of `finding` from a blamed reproducer. A miscompile must be
 * reduced first.
 */
void signature_set(struct finding *finding, struct subject_process *process, const reproducer *self);
/* Gives it another id, since a finding with another cause has its own. */
void signature_vary_id(struct finding *finding, const reproducer *self);
/* Replaces the features and the signature, and keeps the id. */
void signature_renew(struct finding *finding, struct subject_process *process, const reproducer *self);

/* The signature of a fault that is no miscompile, if it is no memory error either. The caller frees it. */
char *signature_of_symptom(const reproducer *self);
/* Whether the symptom depends on the heap. Such a signature lists features, like a miscompile's. */
bool signature_is_memory_error(const struct finding *finding);

/* The first of `findings` whose fault the blamed reproducer seems to show, or NULL. */
struct finding *signature_recognise(struct subject_process *process, const reproducer *self,
                                    const GPtrArray *findings);

/*
 * For a miscompile in the midst of its reduction: the first of `findings` whose signature it has already. It
 * must be nearly as small as that finding, have no other annotations, and lose its fault with those
 * annotations.
 */
struct finding *signature_reached(struct subject_process *process, const reproducer *self,
                                  const GPtrArray *findings);
/*
 * Removes the annotations that `finding` does not need, if the fault survives. This speeds up the reduction.
 */
void signature_drop_other_annotations(struct subject_process *process, reproducer *self,
                                      const struct finding *finding);
