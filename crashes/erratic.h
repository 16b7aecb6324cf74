/* Faults that change from run to run with the state of the heap. */
#pragma once

#include "crashes/specimen.h"

/* A crash by a signal that a bad pointer raises, or by a check that has found memory overwritten. */
bool erratic_is_wild_crash(const struct judgement *judgement);
/*
 * Whether the pass seems to read or write memory that is not its own: on some heaps the specimen crashes by a
 * signal, and on others it crashes elsewhere, gives invalid output or has no fault. Its symptom then says
 * nothing about the cause. Takes a few fresh processes.
 */
bool erratic_is_memory_error(struct probe *probe, const specimen *self);

/* An output of the pipeline that is not `output`, or NULL if none turns up. The caller frees it. */
char *erratic_other_output(struct probe *probe, const specimen *self, const char *output);
