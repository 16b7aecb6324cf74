/* The side of a subject that transforms modules with another opt binary. subject.h describes each operation.
 */
#pragma once

#include "ir/opt_binary.h"

enum { REMOTE_BATCH_SIZE = 128 };

/* `spec` must outlive the result. */
struct remote *remote_open(const struct subject_spec *spec, GError **error);
void remote_close(struct remote *remote);
struct opt_binary *remote_binary(const struct remote *remote);

enum subject_status remote_run(struct remote *remote, const char *pipeline, struct subject_steps *steps,
                               LLVMModuleRef *module, char **message);
void remote_prefetch(struct remote *remote, const char *pipeline, const LLVMModuleRef *modules,
                     unsigned count);
/* As subject_round_trips. */
bool remote_round_trips(struct remote *remote, LLVMModuleRef *module);
