/*
 * Machine code is judged by the code that judges an interpreted target. An interpreter's machine that
 * executes nothing, the shadow, sets the input up, and has an object for each piece of the runtime's memory
 * that the outside can see. Whenever the code returns or calls out, that memory is copied into the objects.
 */
#pragma once

#include "oracles/interp/machine.h"
#include "oracles/native/executable.h"
#include "oracles/native/guards.h"

struct shadow {
    struct machine *m;
    struct runtime_process *process;
    const struct executable *executable;
    /* The rest starts as zeros. */
    struct object *stack;
    uint64_t stack_pointer;
    struct guards guards;
    bool covers_image;
    uint64_t copied_bytes;
};

/* Before the first call of a run: gives the runtime the input, and the variables their first contents. */
void shadow_begin(struct shadow *shadow);
/* From the shadow to the runtime, and back. */
void shadow_push(struct shadow *shadow);
void shadow_pull(struct shadow *shadow);
/* Makes objects for the data that has none, such as private strings. */
void shadow_cover_image(struct shadow *shadow);
/* Makes one for the top `size_bytes` of the stack, of which the part above `stack_pointer` is in use. */
void shadow_cover_stack(struct shadow *shadow, uint64_t size_bytes, uint64_t stack_pointer);
/* Until the next such call, the stack is not copied. */
void shadow_leave_stack(struct shadow *shadow);
