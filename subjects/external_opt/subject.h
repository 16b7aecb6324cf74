/* The side of a subject that transforms modules with another opt binary. ../subject.h describes each
 * operation.
 */
#pragma once

#include "subjects/external_opt/process.h"

enum { EXTERNAL_OPT_BATCH_SIZE = 128 };

/* `spec` must outlive the result. */
struct external_opt *external_opt_open(const struct subject_spec *spec, GError **error);
void external_opt_close(struct external_opt *external);
struct opt_binary *external_opt_binary(const struct external_opt *external);

enum subject_status external_opt_run(struct external_opt *external, const char *pipeline,
                                     struct subject_steps *steps, LLVMModuleRef *module, char **message);
void external_opt_prefetch(struct external_opt *external, const char *pipeline, const LLVMModuleRef *modules,
                           unsigned count);
/* As subject_round_trips. */
bool external_opt_round_trips(struct external_opt *external, LLVMModuleRef *module);
