/*
 * Tells which basic blocks of the subject a pipeline reaches on one module. It has a process of its own, in
 * which the breakpoints of subjects/coverage/ stay planted from one module to the next.
 */
#pragma once

#include "crashes/triage/subject_process.h"

/*
 * A trace of libLLVM has only every fourth block. A breakpoint takes microseconds to hit, and a
 * transformation runs so many blocks that a sample tells as much.
 */
enum { LLVM_BLOCK_STRIDE = 4 };

/* `subject` is that of `process`. No process starts before the first run. */
struct tracer *tracer_new(struct subject *subject, struct subject_process *process);
void tracer_free(struct tracer *tracer);
struct subject_process *tracer_process(const struct tracer *tracer);
/* How many modules it has been given. */
unsigned tracer_runs(const struct tracer *tracer);

/*
 * The numbers (uint32_t) of the blocks, ascending. If a plugin or a pf- pass runs, only those of its own code
 * count. NULL if the subject has no coverage, or the pipeline does not end well.
 */
GArray *tracer_run(struct tracer *tracer, const char *text, const char *pipeline);
/* Whether such a result holds blocks of libLLVM. */
bool trace_is_of_llvm(const GArray *trace);
/* Those among `watched`, which is a part of such a result and not empty. This is faster. */
GArray *tracer_watch(struct tracer *tracer, const char *text, const char *pipeline, const GArray *watched);
