/* One concrete run of one module, for a person to watch: a whole program, or the calls of a witness. */
#pragma once

#include "base/error.h"
#include "oracles/interp/program.h"

#include <stdint.h>

struct replay_options {
    const char *const *words; /* the program's argv, or where `calls_entries` the words of a witness */
    bool calls_entries;
    bool traces; /* each step goes to standard error */
    bool ignores_provenance;
    int64_t fuel;
    uint32_t vscale; /* unless the witness has one; with 0, the least that the module allows */
};

enum replay_outcome { REPLAY_ENDED, REPLAY_STOPPED, REPLAY_REFUSED };

/* What the program prints goes to standard output, and so does what the outside sees of a witness's calls.
 * Unless it ends, with `*status`, `*error` says why not. */
enum replay_outcome replay(LLVMModuleRef module, const struct replay_options *options, int *status,
                           GError **error);
