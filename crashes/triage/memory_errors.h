/* Faults that change from run to run with the state of the heap. */
#pragma once

#include "crashes/triage/reproducer.h"

/* A crash by a signal that a bad pointer raises, or by a check that has found memory overwritten. */
bool is_crash_by_bad_pointer(const struct judgement *judgement);
/*
 * Whether the pass seems to read or write memory that is not its own: on some heaps the reproducer crashes by
 * a signal, and on others it crashes elsewhere, gives invalid output or has no fault. Its symptom then says
 * nothing about the cause. Takes a few fresh processes.
 */
bool is_memory_error_of_heap(struct subject_process *process, const reproducer *self);

/* An output of the pipeline that is not `output`, or NULL if none turns up. The caller frees it. */
char *output_on_other_heap(struct subject_process *process, const reproducer *self, const char *output);
