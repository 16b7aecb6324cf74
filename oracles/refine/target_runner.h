/*
 * A run of the target. The source always runs in the interpreter, and records a trace of what the outside
 * sees. A target runner takes the same input and checks the target against that trace. It may interpret the
 * target, or run it as machine code. Machine code cannot follow the traits from WORLD_CALLS_BACK on, so its
 * search lists those in `excluded_traits`. It must not run a program that `has_inline_assembly`, or a
 * function with a `stop_reason`.
 */
#pragma once

#include "oracles/interp/trace/trace.h"

enum target_end {
    TARGET_MATCHED,  /* it ended, or provably never ends, as the trace says */
    TARGET_DIFFERED, /* see `mismatch` */
    TARGET_OUT_OF_FUEL,
    TARGET_STOPPED, /* at something that the runner cannot do */
};

/* All that it points to lasts until the runner's next run. */
struct target_run {
    enum target_end end;
    uint64_t steps;
    /* How the target differed; or, if it ran out of fuel, how it differs should it never end. */
    struct mismatch mismatch;
    enum difference
        cause_of_ub;    /* where known: a value for reaching `unreachable`, poison for branching on it */
    const char *reason; /* why it stopped or ran out of fuel */
    enum unmodelled weakened_by;

    uint32_t matched_events;
    bool has_matched_values; /* the arguments or the result of the next event */
    bool has_matched_all;    /* all events and all output of the trace */
    bool is_looping;         /* out of fuel in a loop or a recursion, and not on one large object */
    bool has_picked;         /* the input's policy for undef made a difference */
    struct run_coverage coverage;
};

struct target_runner {
    /* `setup` is that of the target, with the source's trace. */
    void (*run)(struct target_runner *self, const struct setup *setup, struct target_run *result);
    void (*free)(struct target_runner *self);

    /*
     * NULL unless it runs machine code. Then both programs of a search are the source, and a run covers what
     * the source's has. The first says where the symbols lie and that all functions have changed. The second
     * takes out of an input what it cannot bring about.
     */
    void (*place_symbols)(struct target_runner *self, struct arena *arena, struct symbol_map *symbol_map);
    void (*fit_input)(struct target_runner *self, struct input *input);
};

struct target_runner *interpreter_runner_new(void);
