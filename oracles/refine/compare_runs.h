/*
 * Runs one input on the source and the target. It shows a fault only if the target matches none of the ways
 * in which the source can behave (see struct choices).
 */
#pragma once

#include "oracles/refine/inputs/entry_info.h"
#include "oracles/refine/target_runner.h"

enum run_outcome {
    RUNS_AGREE,
    SOURCE_UNDEFINED,
    SOURCE_OUT_OF_FUEL,
    SOURCE_STOPPED,       /* the source reached what is not modelled, or neither side ends */
    DIFFERENCE_SET_ASIDE, /* the source is defined and the target did not match it, but that proves nothing */
    RUNS_DIFFER,
};

struct run_pair {
    struct machine *source;
    struct target_runner *target_runner;
    const struct entry_info *entry_info;
    int64_t fuel; /* of the source */
    uint32_t max_variants, cycle_jumps;
    uint8_t relaxations, failing_allocations; /* as in struct setup */
    bool explains, checks_annotations;
    step_observer *observer;
    void (*entry_observer)(struct machine *m, const struct op *first);
    void *observer_context;

    /* What came of the last input. The texts last until the next. */
    const char *reason; /* unless the runs agree or differ */
    struct target_run target;
    const char *unenforced; /* NULL, or an annotation that some way of the source passed */
    uint64_t work;          /* the fuel that all inputs so far have used */
};

struct setup run_pair_setup(const struct run_pair *pair, enum side side, const struct input *input,
                            int64_t fuel);
/* Runs the source alone, the most natural way. A defined run counts as agreement. */
enum run_outcome run_source(struct run_pair *pair, const struct input *input);
enum run_outcome compare_runs(struct run_pair *pair, const struct input *input);
/* Whether the source's last run used any symbol that differs between the sides. */
bool ran_changed_code(const struct run_pair *pair);
