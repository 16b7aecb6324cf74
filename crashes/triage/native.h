/* Whether a miscompile shows in machine code, which makes its impact `native`. */
#pragma once

#include "crashes/triage/reproducer.h"

/*
 * True if the fault was found in machine code. For a fault of passes, this compiles the module before and
 * after them with the linked code generator, for the module's target or else the host. It is true if the
 * first then behaves as the source may, and the second does not. That takes some tens of milliseconds, in a
 * child.
 */
bool misbehaves_natively(struct subject_process *process, const reproducer *fault);
