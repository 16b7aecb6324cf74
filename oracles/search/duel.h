/* One input on both sides. It shows a fault only if no way in which the source can go accounts for the
 * target. */
#pragma once

#include "oracles/interp/trace.h"
#include "oracles/search/scenario.h"

enum duel_outcome {
    DUEL_AGREES,
    DUEL_UNDEFINED, /* the source is */
    DUEL_OUT_OF_FUEL,
    DUEL_UNKNOWN,   /* the source reached what is not modelled, or neither side ends */
    DUEL_SET_ASIDE, /* the source is defined and the target did not match it, but that proves nothing */
    DUEL_VIOLATED,
};

struct duel {
    struct machine *machines[2];
    const struct scenario *scenario;
    int64_t fuel; /* of the source */
    uint32_t max_variants, cycle_jumps;
    uint8_t relaxations, failing_allocations; /* as in struct setup */
    bool explains;
    step_observer *observer;
    void *observer_context;

    /* What came of the last input. The texts last until the next. */
    const char *reason; /* unless it agrees or is violated */
    struct mismatch mismatch;
    const char *unenforced; /* NULL, or an annotation that some way of the source passed */
    uint64_t work;          /* the fuel that all inputs so far have used */
};

/* Runs the source alone, the most natural way. A defined run counts as agreement. */
enum duel_outcome duel_lead(struct duel *duel, const struct input *input);
enum duel_outcome duel_run(struct duel *duel, const struct input *input);
/* Whether the source's last run used any symbol that differs between the sides. */
bool duel_ran_changed_code(const struct duel *duel);
