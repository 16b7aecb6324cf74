/* Which part of a code generator is at fault. blame.h and minimize.h use this where it applies. */
#pragma once

#include "crashes/triage/reproducer.h"

/* Whether it has a fault that a code generator shows with no pass before it. */
bool is_fault_of_code_generator(const struct subject_process *process, const reproducer *self);

/*
 * If the subject's code generator alone is at fault, on the output of any passes, this cuts the reproducer
 * down to that, sets its `pass` and returns true. The pass is one that -opt-bisect-limit or a stack dump
 * names. Where none does, it is the target and the selector, as in "aarch64-GlobalISel".
 */
bool blame_code_generator(struct subject_process *process, reproducer *self);

/* For such a fault: takes the oldest processor and the fewest features that still show it. */
void simplify_processor(struct subject_process *process, reproducer *self);

/*
 * For such a fault: tries each selector at each level, and says where it shows, as in "SelectionDAG at -O1
 * -O2 -O3; not with FastISel; not with GlobalISel; needs +avx512f". The caller frees it.
 */
char *describe_conditions(struct subject_process *process, const reproducer *self);
