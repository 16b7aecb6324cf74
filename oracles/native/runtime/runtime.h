/* What enter_*.S gives the runtime. */
#pragma once

/* Calls `stub(callee)` on that stack, with known values in all registers. Returns a set of enum clobber. */
unsigned runtime_enter(void *stub, void *callee, void *stack_top);
/* Overwrites every register that a call may change. */
void runtime_scramble(void);
