/* Which pass of a pipeline is at fault. */
#pragma once

#include "crashes/triage/reproducer.h"

/*
 * Sets `self->pass`. If that pass alone shows the fault, the reproducer is cut down to the pass and its
 * input; otherwise `needs_earlier_passes` is set. The verdict may change: a crash can be the result of
 * earlier invalid output.
 */
void blame(struct subject_process *process, reproducer *self);

/* What to call a pipeline before any blame: its only pass, or else the whole of it. The caller frees it. */
char *blame_name(const char *pipeline);

/* Whether `other` is the fault of `pass`, for a pipeline that could not be cut. */
bool blame_falls_on(struct subject_process *process, const reproducer *other, const char *pass);

/* Drops from such a pipeline every pass that the fault does not need. */
void blame_shorten_pipeline(struct subject_process *process, reproducer *self);
