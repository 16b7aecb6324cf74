/* What enter_*.S gives the runtime. */
#pragma once

/*
 * Calls the stub on that stack, with known values in all registers. Its argument leads to `callee`, through
 * code that fills in the two struct registers at `around`. Returns a set of enum clobber.
 */
unsigned runtime_enter(void *stub, void *callee, void *stack_top, void *around);
/* Overwrites every register that a call may change. */
void runtime_scramble(void);
