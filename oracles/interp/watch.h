/* For observers that think in instructions rather than operations. The program's module must still exist. */
#pragma once

#include "oracles/interp/machine.h"

/* `shape` and `value` are NULL for an instruction that has no result, or none yet. */
typedef void value_watcher(struct machine *m, LLVMValueRef origin, const struct shape *shape,
                           const struct slot *value);

/* Call it from a step_observer. It shows each parameter on entry, and each instruction once it is done. A
 * call of a definition is shown twice: as it begins, and with its result. */
void watch_step(struct machine *m, const struct frame *frame, const struct op *op, const struct op *next,
                value_watcher *see);
