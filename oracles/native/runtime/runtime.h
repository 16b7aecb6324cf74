/* What the files of the runtime share. */
#pragma once

/* enter_*.S */
/* Calls `stub(callee)` on that stack, with known values in all registers. Returns a set of enum clobber. */
unsigned runtime_enter(void *stub, void *callee, void *stack_top);
/* Overwrites every register that a call may change. */
void runtime_scramble(void);

/* narrow_floats.c: the helper of this name for half or bfloat, or NULL. */
void *narrow_float_helper(const char *name);
