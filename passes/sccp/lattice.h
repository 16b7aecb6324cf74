/*
 * The lattice. A cell says what is known of one value, or of one member of a struct. It starts at the most
 * hopeful kind and only ever moves down this list, which is why the solver ends.
 */
#pragma once

#include "passes/sccp/range.h"

enum cell_kind {
    CELL_UNKNOWN, /* no execution has been found that computes it */
    CELL_POISON,
    CELL_UNDEF,
    CELL_CONSTANT,
    CELL_RANGE,    /* an integer in `range`, or poison */
    CELL_NOT_NULL, /* a pointer other than null, or poison */
    CELL_OVERDEFINED,
};

struct cell {
    enum cell_kind kind;
    /* The constant is our choice for an undef. It holds only because the value will be replaced by it. */
    bool is_chosen;
    LLVMValueRef constant; /* for poison, undef and a constant; else NULL */
    struct range range;
};

#define UNKNOWN ((struct cell){.kind = CELL_UNKNOWN})
#define NOT_NULL ((struct cell){.kind = CELL_NOT_NULL})
#define OVERDEFINED ((struct cell){.kind = CELL_OVERDEFINED})

/* The width of an integer type that ranges can describe, and 0 for any other type. */
unsigned type_range_bits(LLVMTypeRef type);

/* NULL gives an overdefined cell. */
struct cell cell_of_constant(LLVMValueRef constant);
/* Poison for an empty range, a constant for one value, and overdefined for all. */
struct cell cell_of_range(LLVMTypeRef type, struct range range);
/* The full range unless the cell is an integer constant or a range. */
struct range cell_range(struct cell cell, unsigned bits);

bool cell_is_not_null(struct cell cell);

/* Makes `cell` cover `other` too, and returns whether it changed. */
bool cell_join(struct cell *cell, struct cell other);
/* Leaves out the values that `bound` excludes. Poison if none is left. */
struct cell cell_narrow(struct cell cell, LLVMTypeRef type, struct cell bound);
