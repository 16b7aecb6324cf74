/* The symptom of a fault: what stays the same from one case of it to the next. */
#pragma once

#include "oracles/judge/judge.h"

/*
 * For a miscompile its kind, for a crash its message or top frames, for invalid output the verifier's rule.
 * Names and numbers that belong to the case are left out. The caller frees it.
 */
char *symptom_of(const struct judgement *fault);
/* Whether it is a crash whose symptom tells where the faulty code is. */
bool symptom_names_a_place(const struct judgement *fault);
/* Its symptom, and for invalid output each further rule that it breaks. Free with g_strfreev. */
char **symptoms_of(const struct judgement *fault);

/* Whether `other` is invalid output, by a rule that `fault` breaks too or where `fault` crashes the verifier.
 */
bool symptom_is_part(const struct judgement *fault, const struct judgement *other);
/* Whether `other` is the same fault as `fault`, and depends on no further kind of unsoundness. */
bool symptom_is_same(const struct judgement *fault, const struct judgement *other);
/* Whether both are miscompiles, and `other` shows its own more directly: in a result, say, not in memory. */
bool symptom_is_plainer(const struct judgement *fault, const struct judgement *other);

bool symptom_can_be_plainer(const struct judgement *fault);

/* The frames in the detail of a crash, from the top down to the pass manager. Free with g_strfreev. */
char **symptom_frames(const char *detail);
/* The line in which LLVM says why it gave up, or NULL. The caller frees it. */
char *symptom_message(const char *detail);
/* A code generator prints what it cannot select with types and addresses. This leaves only the operation. */
char *symptom_without_operands(const char *message);
