/*
 * What makes two failures the same fault. A signature is exact, but that of a miscompile takes a reduction.
 * Resemblance takes one run of the pass, and is how nearly all hits of a known miscompile are counted.
 */
#pragma once

#include "crashes/finding.h"
#include "crashes/specimen.h"

/* Sets the pass, needs, signature and id of `finding` from a blamed specimen, which for a miscompile is
 * reduced. */
void signature_set(struct finding *finding, struct probe *probe, const specimen *self);
/* Replaces the needs and the signature, and keeps the id. */
void signature_renew(struct finding *finding, struct probe *probe, const specimen *self);

/* The signature of a fault that is no miscompile, if it is no memory error either. The caller frees it. */
char *signature_of_symptom(const specimen *self);
/* Whether the signature says that the symptom depends on the heap. Then it has needs, like a miscompile's. */
bool signature_is_memory_error(const struct finding *finding);

/* The first of `findings` whose fault the blamed specimen seems to show, or NULL. */
struct finding *signature_recognise(struct probe *probe, const specimen *self, const GPtrArray *findings);
