/*
 * The lattice. A lattice value says what is known of one value, or of one member of a struct. It starts at
 * the most hopeful kind and only ever moves down this list, which is why the solver ends.
 */
#pragma once

#include "passes/sccp/range.h"

enum lattice_kind {
    LATTICE_UNKNOWN, /* no execution has been found that computes it */
    LATTICE_POISON,
    LATTICE_UNDEF,
    LATTICE_CONSTANT,
    LATTICE_RANGE,    /* an integer in `range`, or poison */
    LATTICE_NOT_NULL, /* a pointer other than null, or poison */
    LATTICE_OVERDEFINED,
};

struct lattice_value {
    enum lattice_kind kind;
    /* The constant is our choice for an undef. It holds only because the value will be replaced by it. */
    bool is_chosen;
    LLVMValueRef constant; /* for poison, undef and a constant; else NULL */
    struct range range;
};

#define UNKNOWN ((struct lattice_value){.kind = LATTICE_UNKNOWN})
#define NOT_NULL ((struct lattice_value){.kind = LATTICE_NOT_NULL})
#define OVERDEFINED ((struct lattice_value){.kind = LATTICE_OVERDEFINED})

/* The width of an integer type that ranges can describe, and 0 for any other type. */
unsigned type_range_bits(LLVMTypeRef type);

/* NULL gives an overdefined lattice value. */
struct lattice_value lattice_of_constant(LLVMValueRef constant);
/* Poison for an empty range, a constant for one value, and overdefined for all. */
struct lattice_value lattice_of_range(LLVMTypeRef type, struct range range);
/* The full range unless the lattice value is an integer constant or a range. */
struct range lattice_range(struct lattice_value state, unsigned bits);

bool lattice_is_not_null(struct lattice_value state);

/* Makes `lattice value` cover `other` too, and returns whether it changed. */
bool lattice_join(struct lattice_value *state, struct lattice_value other);
/* Leaves out the values that `bound` excludes. Poison if none is left. */
struct lattice_value lattice_narrow(struct lattice_value state, LLVMTypeRef type, struct lattice_value bound);
