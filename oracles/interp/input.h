/* Everything that decides a run, apart from the program: the calls, the memory they see and the outside
 * world. */
#pragma once

#include "oracles/interp/code.h"
#include "oracles/interp/series.h"

enum datum_kind { DATUM_NUMBER, DATUM_POISON, DATUM_UNDEF, DATUM_OBJECT, DATUM_SYMBOL, DATUM_FUNCTION };

/* One slot of an argument, or eight bytes of memory. A pointer lies `bits` bytes into its target. */
struct datum {
    uint64_t bits;
    uint32_t target; /* an index into the objects of the input, or into the shared symbols */
    uint8_t kind;
    uint8_t poison_bytes; /* in memory: one bit for each byte */
};

enum {
    MAX_INPUT_OBJECTS = 16,
    MAX_INPUT_VARIABLES = 8,
    MAX_INPUT_CALLS = 4,
    MAX_CELLS = 11,
    MAX_PLACED_CELLS = 40,
    MAX_ANSWERS = 4,
    INPUT_ALIGNMENT = 256
};

/* A cell that lies at one place in an object, over whatever else fills it. */
struct placed_cell {
    uint32_t offset; /* a multiple of 8 */
    struct datum datum;
};

/* A piece of the caller's memory, or the contents of a global variable. The cells repeat until it is full. */
struct input_object {
    uint32_t size_bytes;
    uint32_t symbol;    /* of a variable: an index into the shared symbols */
    uint8_t skew_bytes; /* how far it lies past an aligned address */
    bool is_constant;
    uint8_t cell_count, placed_count;
    struct series series; /* if it has a style, it follows the cells, and they do not repeat */
    struct datum cells[MAX_CELLS];
    struct placed_cell placed[MAX_PLACED_CELLS]; /* ascending, unless a user wrote them */
};

struct input_call {
    uint32_t entry; /* an index into the shared entries */
    uint32_t first_argument;
};

/* How a concrete run settles undef and the other free choices. */
enum policy { POLICY_ZERO, POLICY_ONES, POLICY_SIGN, POLICY_RANDOM, POLICY_COUNT };

/* The world is the part of an input that decides how the environment behaves: external functions, the
 * allocator and the placement of objects. */
enum world_trait {
    WORLD_PACKED = 1 << 0,      /* objects lie side by side */
    WORLD_INTERPOSES = 1 << 1,  /* weak definitions are replaced, and extern_weak symbols are absent */
    WORLD_NO_MEMORY = 1 << 2,   /* malloc fails */
    WORLD_READS = 1 << 3,       /* external functions without side effects depend on memory */
    WORLD_WRITES = 1 << 4,      /* external functions write where they may */
    WORLD_FREES = 1 << 5,       /* and free what they may */
    WORLD_STALLS = 1 << 6,      /* some of those without side effects unwind or never return */
    WORLD_AT_NULL = 1 << 7,     /* the first object lies at address 0 */
    WORLD_CALLS_BACK = 1 << 8,  /* external functions call into the module */
    WORLD_CASTS = 1 << 9,       /* and use the addresses that they get as integers */
    WORLD_JUMPS = 1 << 10,      /* and make a returns_twice call return again */
    WORLD_DEVICES = 1 << 11,    /* volatile accesses reach device registers, which are not memory */
    WORLD_THREADS = 1 << 12,    /* another thread uses the caller's memory wherever the source allows it */
    WORLD_NULL_MOVES = 1 << 13, /* null is all ones outside address space 0 */
    WORLD_ERRNO = 1 << 14,      /* the first object is errno, if it is an int */
    WORLD_HOSTED = 1 << 15,     /* the library is that of a whole program: see libc/hosted.h */
    WORLD_TRAIT_COUNT = 16,
};

struct world {
    uint32_t seed;
    uint32_t halting_call, unwinding_call; /* external calls count from 1; 0 is none */
    uint32_t
        halting_store; /* 0, or the number of the volatile access that is a store and stops the program */
    uint32_t callback; /* 0, or one more than the shared symbol of the function to call back */
    uint16_t traits;
    uint8_t policy;
    struct datum answers[MAX_ANSWERS]; /* what the first external calls return, where that is a number */
};

struct input {
    struct world world;
    uint32_t call_count, object_count, variable_count, argument_count;
    struct input_call calls[MAX_INPUT_CALLS];
    struct datum *arguments; /* of all calls, one for each slot */
    struct input_object
        objects[MAX_INPUT_OBJECTS + MAX_INPUT_VARIABLES]; /* the variables begin at MAX_INPUT_OBJECTS */
};
