/* Makes up inputs, and varies those that have been useful. */
#pragma once

#include "base/random.h"
#include "oracles/interp/machine.h"
#include "oracles/search/scenario.h"

/* The operands of a comparison that ran. */
struct comparison {
    uint64_t left, right;
    uint32_t width;
};

struct inventor {
    const struct scenario *scenario;
    struct random random;
    bool uses_undef; /* as an argument */
    bool is_tame; /* the input at hand keeps to small numbers and ordinary pointers, as most code expects */
    struct input *input;
};

/* values.c. `data` has a datum for each slot. */
void invent_number(struct inventor *inventor, struct datum *data, const struct leaf *leaf);
/* Eight bytes of numbers of one type. */
uint64_t invent_numbers(struct inventor *inventor, const struct leaf *leaf);

/* invent.c. These work on `inventor->input`. */
void invent_input(struct inventor *inventor);
/* How many bits its arguments have, if nothing else can influence a call of the entry. Otherwise UINT32_MAX.
 */
uint32_t scenario_input_bits(const struct scenario *scenario);
/* Gives the arguments of the last call the bits of `number`. */
void invent_numbered_input(struct inventor *inventor, uint64_t number);
void vary_input(struct inventor *inventor, const struct comparison *comparisons, uint32_t count);
/* False unless it finds something to change. */
bool repair_input(struct inventor *inventor, const struct hints *hints);
