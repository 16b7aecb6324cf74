/* Faults that someone has triaged before. */
#pragma once

#include "base/deadline.h"
#include "crashes/store/finding.h"
#include "crashes/triage/subject_process.h"

/*
 * The findings (struct finding) anywhere under `path`, which may be a campaign, one finding, or a folder of
 * case files. A case file has no signature of its own, so it counts only if the subject process's subject
 * shows its fault. Once `deadline` has passed, the remaining case files are left out.
 */
GPtrArray *known_findings(const char *path, struct subject_process *process, struct deadline deadline,
                          GError **error);
/*
 * Known cases filed under other passes that also fail under `pipeline`. They get this pipeline's signature,
 * so that a bug in a shared helper is recognised. Files that cannot be read are skipped.
 */
GPtrArray *known_shared_faults(const char *path, struct subject_process *process, const char *pipeline);
