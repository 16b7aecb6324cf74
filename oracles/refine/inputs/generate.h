/* Generates inputs, and mutates those that have been useful. */
#pragma once

#include "base/random.h"
#include "oracles/interp/machine.h"
#include "oracles/refine/inputs/entry_info.h"

/* The operands of a comparison that ran. */
struct comparison {
    uint64_t left, right;
    uint32_t width;
};

struct input_generator {
    const struct entry_info *entry_info;
    struct random random;
    uint16_t excluded_traits;
    bool builds_records; /* objects that look like containers, as real programs need them */
    bool uses_undef;     /* as an argument */
    bool is_ordinary; /* the input at hand keeps to small numbers and ordinary pointers, as most code expects
                       */
    struct input *input;
};

/* numbers.c. `data` has a datum for each slot. */
void generate_number(struct input_generator *generator, struct datum *data, const struct leaf *leaf);
/* Eight bytes of numbers of one type. */
uint64_t generate_numbers(struct input_generator *generator, const struct leaf *leaf);

/* generate.c. These work on `generator->input`. */
void generate_input(struct input_generator *generator);
/* An ordinary input that sets as many global variables as it can. */
void generate_full_input(struct input_generator *generator);
/* One call, in which each pointer has an object of its own, and all numbers and all memory are zero. */
void generate_blank_input(struct input_generator *generator, bool sets_variables);
/* Fills some objects with other numbers, but for their placed cells. */
void vary_backgrounds(struct input_generator *generator);
/* How many bits its arguments have, if nothing else can influence a call of the entry. Otherwise UINT32_MAX.
 */
uint32_t entry_info_input_bits(const struct entry_info *entry_info);
/* Gives the arguments of the last call the bits of `number`. */
void generate_numbered_input(struct input_generator *generator, uint64_t number);
void vary_input(struct input_generator *generator, const struct comparison *comparisons, uint32_t count);
/* False unless it finds something to change. */
bool repair_input(struct input_generator *generator, const struct hints *hints);
