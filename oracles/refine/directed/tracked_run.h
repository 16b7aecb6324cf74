/* What the tracker has learnt of one run. */
#pragma once

#include "oracles/interp/machine.h"
#include "oracles/refine/directed/locations.h"

/* A comparison that ran, one case of a switch, or a branch on a value. Operand 0 is the left one. */
struct decision {
    uint64_t site; /* the operation, and how often it had run */
    uint64_t key;  /* the same, and the calls that led to it */
    uint64_t operands[2];
    struct taint taints[2];
    struct datum pointers[2]; /* of the kind DATUM_OBJECT where the operand points into the input */
    const struct function *function;
    uint32_t other_block; /* to which the other result leads, or NO_BLOCK_KNOWN */
    uint8_t kind;         /* from INT_EQ to INT_SLE */
    uint8_t width;
    bool result;
};

/* A call that could have failed: an allocation, or an invoke of an unknown function. */
struct fallible_call {
    uint64_t key;
    uint32_t event; /* its number among the external calls, or 0 for an allocation */
};

/* A getelementptr that left an object of the input. */
struct overrun {
    uint32_t object; /* 0, or one more than its index */
    int64_t offset;
    struct taint taint;
};

struct tracked_run {
    VEC(struct decision) decisions;
    VEC(struct fallible_call) calls;
    struct overrun overrun; /* the last one */
    struct arena arena;
    /* The rest is private. */
    const struct machine *machine;
    uint64_t run_number;
    struct map frames, objects; /* to their shadows */
    struct frame_shadow *frame;
    uint32_t entries_called, external_calls, shadowed_bytes;
    uint8_t counts[1 << 12];
};
