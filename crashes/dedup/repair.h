/*
 * Many miscompiles come down to one annotation of the output, such as an nsw that no longer holds. Taking it
 * away repairs the output, which both names the mistake and gives a correct output for a test to expect.
 */
#pragma once

#include "crashes/triage/reproducer.h"
#include "ir/annotations.h"

typedef struct {
    char *output; /* the repaired one; NULL if no annotation is to blame, and then the rest is not set */
    enum annotation_sort sort;
    const char *name; /* as in struct annotation, or "flags" if several must go */
    char *place;      /* "a sub", "an argument of a call", "the result of a function" */
    bool is_added;    /* the input has no annotation of that name on a function, or on an instruction */
} repair;

repair repair_find(struct subject_process *process, const reproducer *miscompile);
void repair_clear(repair *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(repair, repair_clear)

/* "an add", "a load", "a call". The caller frees it. */
char *operation_in_words(LLVMValueRef inst);
