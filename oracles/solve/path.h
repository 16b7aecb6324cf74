/*
 * Concolic execution. The interpreter runs one input, and beside each slot and byte that depends on the input
 * we keep a term. The result is a path: the conditions under which another input would run the same way.
 * Whatever is not encoded keeps the value that it had in the run, so a path is only an approximation.
 */
#pragma once

#include "oracles/interp/machine.h"
#include "oracles/solve/term.h"

/* Another way at a branch, or another address for an access. */
struct fork {
    Z3_ast is_taken;
    uint32_t prefix; /* how many of the side's departures come before it */
    uint32_t block;  /* to which it leads, by the program's numbers, or NO_BLOCK_KNOWN */
};

typedef VEC(Z3_ast) ast_vec;

/* The run of one side. */
struct side_path {
    /* In order, each condition under which a run leaves the path: it branches elsewhere or is undefined. The
     * target also leaves it where it shows the outside something that does not refine the source's. */
    ast_vec departures;
    VEC(struct fork) forks;
    /* For each comparison that the other side does not make, the condition that gives the other result. */
    ast_vec reversals;
};

/* A number in the input that the solver may change. */
struct variable {
    Z3_ast bits, poison; /* the latter is NULL where it must be a number */
    struct datum *data;  /* in the path's input */
    bool is_argument;
};

struct path {
    struct input *input;
    VEC(struct variable) variables;
    struct side_path sides[2]; /* the target's is empty unless the source's run ended */
    bool is_undefined;         /* the source's run took its last departure */
    uint64_t work;             /* about in steps of the interpreter */
};

/* follow.c. Fills in a path that has only its input. `setup` is that of the source, but for its input and
 * observers. */
void path_follow(struct path *path, Z3_context z, struct arena *arena, struct machine *const machines[2],
                 struct setup setup);
