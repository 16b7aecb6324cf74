/*
 * What makes two failures the same fault. A signature is exact, but that of a miscompile takes a reduction.
 * Resemblance takes one run of the pass, and only says which finding a miscompile is likely to be a hit of.
 */
#pragma once

#include "crashes/store/finding.h"
#include "crashes/triage/reproducer.h"

/* Sets the pass, needs, signature and id of `finding` from a blamed specimen, which for a miscompile is
 * reduced. */
void signature_set(struct finding *finding, struct subject_process *process, const reproducer *self);
/* Replaces the needs and the signature, and keeps the id. */
void signature_renew(struct finding *finding, struct subject_process *process, const reproducer *self);

/* The signature of a fault that is no miscompile, if it is no memory error either. The caller frees it. */
char *signature_of_symptom(const reproducer *self);
/* Whether the signature says that the symptom depends on the heap. Then it has needs, like a miscompile's. */
bool signature_is_memory_error(const struct finding *finding);

/* The first of `findings` whose fault the blamed specimen seems to show, or NULL. */
struct finding *signature_recognise(struct subject_process *process, const reproducer *self,
                                    const GPtrArray *findings);

/*
 * For a miscompile in the midst of its reduction: the first of `findings` whose signature it has already. It
 * must be nearly as small as that finding, have no other marks, and lose its fault with those marks.
 */
struct finding *signature_reached(struct subject_process *process, const reproducer *self,
                                  const GPtrArray *findings);
/* Takes away the marks that `finding` does not need, if the fault survives that. It saves a reduction time.
 */
void signature_drop_other_annotations(struct subject_process *process, reproducer *self,
                                      const struct finding *finding);
