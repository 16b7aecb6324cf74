/*
 * Faults that someone has triaged before: those that --known names, and the upstream cases that ship with
 * passfuzz. A case file has no signature of its own, so it counts only if the subject shows its fault. It is
 * not replayed before a failure needs it.
 */
#pragma once

#include "base/deadline.h"
#include "crashes/dedup/seen.h"

/* The name by which --known means the shipped cases. */
#define KNOWN_UPSTREAM "upstream"

struct known *known_new(void);
void known_free(struct known *known);
/*
 * Reads all that lies under `path`, which may be a campaign, one finding, a folder of case files or
 * KNOWN_UPSTREAM. Findings go into `seen` at once. Once `deadline` has passed, the remaining case files are
 * left out.
 */
bool known_read(struct known *known, const char *path, struct seen_findings *seen, struct deadline deadline,
                GError **error);

/* Adds to `seen` the case files of the pass that `like` blames. */
void known_replay_own(struct known *known, struct seen_findings *seen, const reproducer *like);
/*
 * Adds the cases of other passes that also fail under `pipeline`, with a fault like `verdict`. They get this
 * pipeline's signature, so that a bug in a shared helper is recognised.
 */
void known_replay_shared(struct known *known, struct seen_findings *seen, const char *pipeline,
                         enum verdict verdict);
