/*
 * Modules for a code generator. Instruction selection needs every operation on every type, and machine passes
 * need loops, memory traffic, calls and more live values than there are registers. The attributes, flags and
 * metadata that IR passes need matter little here, and poison would only hide faults.
 */
#pragma once

#include "generators/profile.h"
#include "generators/tape.h"

/* For a profile whose target is set. Most of its modules become those of this generator, or few if
 * passes run first. The others leave out what machine code cannot be compared on. */
void profile_aim_at_code_generator(struct profile *profile, bool has_passes);
/* For such a profile. Chooses a processor whose code can be run, unless the user has named one. */
void backend_choose_processor(struct profile *profile, struct tape *tape);
/* The text of a module. The caller frees it. */
char *backend_module_text(const struct profile *profile, struct tape *tape);
