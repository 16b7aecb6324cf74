#include "generators/tape.h"

/* Most edits keep every later choice in its place, so that the rest of the module stays as it was. */
size_t tape_mutate(uint8_t *bytes, size_t size_bytes, size_t capacity_bytes, uint64_t seed)
{
    struct random random = {hash_finish(seed)};
    for (unsigned edits = 1 + random_below(&random, 4); edits && size_bytes; edits--) {
        size_t at = random_below(&random, size_bytes), from = random_below(&random, size_bytes);
        size_t length = 1 + random_below(&random, MIN(16, size_bytes - MAX(at, from)));
        switch (random_below(&random, 12)) {
        case 0: memmove(bytes + at, bytes + from, length); break;
        case 1: tape_fill(bytes + at, length, random_next(&random)); break;
        case 2: size_bytes = at; break; /* a new ending follows */
        case 3:
            memmove(bytes + at, bytes + at + length, size_bytes - at - length);
            size_bytes -= length;
            break;
        default: bytes[at] = (uint8_t)random_next(&random);
        }
    }
    size_t added = MIN(capacity_bytes - size_bytes, 1024);
    tape_fill(bytes + size_bytes, added, random_next(&random));
    return size_bytes + added;
}
