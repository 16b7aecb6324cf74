/*
 * What passfuzz and the runtime, the program that runs machine code for it, agree on. They share all memory
 * that the code uses. They take turns: one fills in the mailbox, and then sends a byte over a socket.
 */
#pragma once

#include <stdint.h>

enum { RUNTIME_SOCKET = 0, RUNTIME_MEMORY_FILE = 3, RUNTIME_TICK_US = 4000 };

/* A window is a piece of the shared memory. The first four lie where the interpreter has its regions. */
enum window {
    WINDOW_INPUT,
    WINDOW_IMAGE,
    WINDOW_WORLD,
    WINDOW_HEAP,
    WINDOW_STACK,
    WINDOW_MAILBOX,
    WINDOW_COUNT
};
enum { WINDOW_BYTES = 64 << 20, WINDOW_MARGIN_BYTES = 1 << 16 /* also mapped, before its address */ };

static inline uint64_t window_address(enum window window)
{
    static const uint64_t starts[WINDOW_COUNT] = {1, 4, 6, 8, 9, 10};
    return starts[window] << 43;
}

/* Of its address, in the memory file. */
static inline uint64_t window_offset(enum window window)
{
    return (uint64_t)window * (WINDOW_MARGIN_BYTES + WINDOW_BYTES) + WINDOW_MARGIN_BYTES;
}

/* The image is the linked module. Each of its segments has this much room. */
enum segment { SEGMENT_CODE, SEGMENT_CONSTANTS, SEGMENT_VARIABLES, SEGMENT_COUNT };
enum { SEGMENT_BYTES = 16 << 20 };

static inline uint64_t segment_address(enum segment segment)
{
    return window_address(WINDOW_IMAGE) + (uint64_t)segment * SEGMENT_BYTES;
}

enum request {
    REQUEST_RESOLVE, /* the library function that `values` names */
    REQUEST_CALL,    /* `stub`, which calls `callee` */
    REQUEST_RESUME,  /* one of these two follows REPLY_OUTSIDE or REPLY_PRINTED */
    REQUEST_ABANDON,
};

enum reply {
    REPLY_READY,    /* after a request to resolve: `address`, or 0 */
    REPLY_RETURNED, /* `number` is a set of enum clobber */
    REPLY_OUTSIDE,  /* the stub of the outside function `number` was called; the stack ends at `address` */
    REPLY_PRINTED,  /* `number` bytes of `values` */
    REPLY_SIGNAL,   /* `number`, at `pc`, for an access to `address` */
    REPLY_TIMEOUT,
};

/* Registers that the stub must preserve, and did not. */
enum clobber { CLOBBER_INTEGER = 1, CLOBBER_FLOAT = 2 };

/* As enter_*.S lays them out, by their numbers in instructions. */
struct registers {
    uint64_t integers[32], floats[32];
    uint64_t stack, noted_stack; /* the stack pointer here, and at the stub's call of passfuzz_note_stack */
    uint64_t skips_vectors;      /* set in the first of a pair, this saves an emulator's time */
    _Alignas(1024) uint8_t predicates[1024], vectors[10240]; /* packed at their present size */
};
_Static_assert(sizeof(struct registers) == 12288, "enter_*.S has this number");

enum { MAILBOX_VALUE_BYTES = 1 << 20 };

struct mailbox {
    uint32_t request, reply;
    uint64_t stub, callee;
    uint64_t new_code_bytes; /* not 0 if the code has changed since the last call */
    uint64_t vscale;         /* AArch64 takes it from here, and RISC-V from the emulator's options */
    uint64_t ticks;          /* of CPU time that the call has left */
    /* A jump to the first, which is no code, goes on at the second. */
    uint64_t opaque_function, opaque_stub;
    uint64_t number, address, pc;
    struct registers around[2];                        /* before and after the call of `callee` */
    _Alignas(256) uint8_t values[MAILBOX_VALUE_BYTES]; /* arguments and results, as the stub lays them out */
};
