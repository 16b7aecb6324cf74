/* Faults that someone has triaged before. */
#pragma once

#include "base/deadline.h"
#include "crashes/store/finding.h"
#include "crashes/triage/subject_process.h"

/*
 * The findings (struct finding) anywhere under `path`, which may be a campaign, one finding, or a folder of
 * case files. A case file has no signature of its own, so it counts only if the probe's subject shows its
 * fault. Once `deadline` has passed, the remaining case files are left out.
 */
GPtrArray *known_findings(const char *path, struct subject_process *process, struct deadline deadline,
                          GError **error);
/*
 * Those of them, of whatever pass, that still fail, and through the same code under `pipeline`, signed as its
 * faults. What cannot be read is left out.
 */
GPtrArray *known_shared_faults(const char *path, struct subject_process *process, const char *pipeline);
