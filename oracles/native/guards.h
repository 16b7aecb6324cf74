/* Guards: bytes of a known value around each object of a run, which right code leaves as they are. */
#pragma once

#include "oracles/interp/memory/memory.h"
#include "oracles/native/image.h"
#include "oracles/native/runtime_process.h"

enum { GUARD_FILLER = 0xcd };

/* An object of the interpreter's, or else a variable of the image. Its guards end at `low` and `high`. */
struct guarded {
    const struct object *object;
    const struct image_variable *variable;
    uint64_t low, start, end, high;
};

/* Starts as zeros. */
struct guards {
    VEC(struct guarded) list; /* by address */
    uint64_t births;          /* of the machine, when the list was made */
};

/* Fills the guards, if there are new objects. They must have been checked since the code last ran. */
void guards_place(struct guards *guards, struct machine *m, const struct image *image,
                  struct runtime_process *process);
/* NULL, or what the code has written next to, at `*address`. */
const struct guarded *guards_find_write(const struct guards *guards, const struct runtime_process *process,
                                        uint64_t *address);
