/* Which of the installed versions of LLVM have a fault. */
#pragma once

#include "crashes/triage/reproducer.h"

#include <jansson.h>

/* The other versions of one subject. */
struct versions *versions_new(void);
void versions_free(struct versions *versions);
typedef struct versions scoped_versions;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scoped_versions, versions_free)

/*
 * The verdict of the subject and of each opt-N on the search path, by version, oldest first. NULL if the
 * pipeline needs a plugin or a pf- pass, which other versions cannot run. `nested` is the pipeline as stock
 * opt takes it.
 */
json_t *versions_replay(struct versions *versions, struct subject_process *process, const reproducer *reduced,
                        const char *nested);
