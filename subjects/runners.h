/* The linked LLVM's pass runners. Analyses cache facts about the target, so each triple has its own. */
#pragma once

#include "base/error.h"
#include "ir/bridge.h"

/* `plugins` may be NULL, and must outlive the result. With `lends_host`, a module whose target is unknown
 * runs with the host's target machine. Otherwise it runs without one, as in opt. */
struct runners *runners_new(const char *const *plugins, bool lends_host);
void runners_free(struct runners *runners);
/* It is an error if a plugin does not load. */
struct bridge_runner *runners_get(struct runners *runners, const char *triple, GError **error);
