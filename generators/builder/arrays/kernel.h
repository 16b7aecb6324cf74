/*
 * Kernels: functions made of loops over arrays, such as
 *
 *     for (i = 1; i < n; i++) { if (b[i] > 0) a[2 * i] = a[2 * i - 2] + b[i]; sum += b[i]; }
 *
 * Every run is in bounds by construction. The range of each counter is known while the loop is written, each
 * access notes the highest address that it can reach, and the arrays get their sizes last.
 *
 * Scalars are kept as in a source language: each has a current value, and joins and loop headers get a phi
 * for all of them. The phis that turn out to be needless are removed at the end.
 */
#pragma once

#include "generators/builder/builder.h"

enum {
    MAX_ARRAYS = 4,
    MAX_SCALARS = 10,
    MAX_NEST = 3,
    MAX_TEMPORARIES = 8,
    INVARIANTS = 2,
    MAX_FIELDS = 8,
    SPELLINGS = 4
};

struct array {
    struct type *element;
    unsigned fields;     /* elements to a record: 1 for a plain array */
    unsigned row_length; /* 0 until a nest uses it with two indexes */
    bool is_transposed;  /* the inner counter picks the row */
    bool is_scalar;      /* a variable in memory: all accesses are to its first element */
    unsigned size_bytes; /* that the accesses so far may reach */
    LLVMValueRef base;
};

/* An integer with its least and greatest value, neither of them negative. */
struct bounded {
    LLVMValueRef value;
    unsigned low, high;
};

enum scalar_kind {
    SCALAR_REDUCTION, /* sum += x, or any other operator, minimum or maximum */
    SCALAR_SELECTION, /* if (c) found = 1, or = i, or = x */
    SCALAR_COUNT,     /* if (c) count++, which is also good as an index */
    SCALAR_EXTREME,   /* if (x < best) { best = x; where = i; }; `where` is the next scalar */
    SCALAR_PREVIOUS,  /* holds a value of the last round */
    SCALAR_INDUCTION, /* k += step */
    SCALAR_LINEAR,    /* h = h * 31 + x */
    SCALAR_CURSOR,    /* a pointer that walks through an array */
    SCALAR_POSITION,  /* set by another statement: where a search ended, or where the extreme lies */
};

struct scalar {
    enum scalar_kind kind;
    struct value *value;
    unsigned depth;      /* of the loop that updates it */
    unsigned most;       /* of a count: its greatest value. Of a cursor: the most records that it passes */
    struct array *array; /* of a cursor */
    struct value *mark;  /* of a selection: NULL, or a value of an outer loop's round, to be selected */
};

/* A block that several edges lead to, each with its own values of the scalars. */
struct join {
    LLVMBasicBlockRef block;
    unsigned scalar_count;
    VEC(struct join_edge {
        LLVMBasicBlockRef from;
        LLVMValueRef values[MAX_SCALARS];
    }) edges;
};

struct kernel {
    struct builder *b;
    struct array arrays[MAX_ARRAYS];
    unsigned array_count;
    struct bounded length; /* the parameter n, or a constant */
    struct bounded stride; /* a parameter that is mostly 1 */
    struct value *invariants[INVARIANTS];
    unsigned planned_depth;
    /* Two rectangular loops over separate matrices: what dependence analysis understands. */
    bool is_regular_nest;
    unsigned spelling;          /* of most addresses with two indexes: below SPELLINGS */
    bool has_dense_rows;        /* a[i * n + j], where n is the limit of j */
    unsigned instruction_limit; /* from there on, expressions are leaves and no further loop begins */

    struct bounded counters[MAX_NEST]; /* of the loops around the current point, the outermost first */
    struct bounded limit;              /* of the innermost loop */
    unsigned depth;
    struct join *exit; /* of the innermost loop */
    struct scalar scalars[MAX_SCALARS];
    unsigned scalar_count;
    LLVMValueRef addresses[MAX_ARRAYS]; /* NULL, or the element of each array that this round is about */
    struct value *temporaries[MAX_TEMPORARIES]; /* values of this round that may be used again */
    unsigned temporary_count;
    int field;           /* that a statement on all fields of a record is at, or -1 */
    struct value *guard; /* NULL, or the condition under which this round does anything */
    bool has_flags;      /* the case has the feature; each statement decides whether to use it */
    bool carries_floats; /* in an order that a pass must keep */
    VEC(struct value *) results;
};

static inline bool kernel_is_full(const struct kernel *k)
{
    return k->b->instructions >= k->instruction_limit;
}

/* loops.c */
void join_add_edge(struct kernel *k, struct join *join);
struct join join_new(struct kernel *k);
/* Goes on in the join's block. */
void join_place(struct kernel *k, const struct join *join);
/* One or more loops in a row, at the current depth. */
void emit_array_loops(struct kernel *k);

/* accesses.c */
struct array *some_array(struct kernel *k);
/* Mostly not the first, which is where most results go. */
struct array *some_input_array(struct kernel *k);
/* An integer that is not negative, in another width. */
LLVMValueRef resize_index(struct kernel *k, LLVMValueRef value, struct type *type);
LLVMValueRef some_element(struct kernel *k, struct array *array);
/* One that stays the same in the innermost loop. */
LLVMValueRef invariant_element(struct kernel *k, struct array *array);
struct value *load_element(struct kernel *k, const struct array *array, LLVMValueRef address);
void store_element(struct kernel *k, const struct array *array, LLVMValueRef address, struct value *value);

/* expressions.c */
struct value *counter_as(struct kernel *k, struct type *type);
struct value *number_as(struct builder *b, struct type *type, int number);
struct value *kernel_expression(struct kernel *k, struct type *type, unsigned depth);
/* It has no flags, so that a branch on it is defined. */
struct value *kernel_condition(struct kernel *k);
struct value *kernel_select(struct kernel *k, struct value *test, struct value *first, struct value *second);
/* Mostly a less or a greater. */
struct value *kernel_order(struct kernel *k, struct value *left, struct value *right);
/* An operator, minimum or maximum that suits a reduction. */
struct value *kernel_combine(struct kernel *k, struct value *left, struct value *right);
void remember_temporary(struct kernel *k, struct value *value);

/* scalars.c */
/* Declares the scalars of a loop that is about to open, and that has at most `rounds` rounds. */
void declare_scalars(struct kernel *k, unsigned rounds);
/* Before the inner loops of a round: offers them values of this round. */
void prepare_inner_updates(struct kernel *k);
void update_scalar(struct kernel *k, struct scalar *scalar);
/* After the loop: uses the scalars from `first` on, and forgets them. */
void finish_scalars(struct kernel *k, unsigned first);

/* statements.c */
/* Writes `emit_then`, and perhaps `emit_else`, under a branch on `test`. */
typedef void kernel_statement(struct kernel *k, void *context);
void emit_kernel_if(struct kernel *k, struct value *test, kernel_statement *emit_then,
                    kernel_statement *emit_else, void *context);
/* The statements of one round of the innermost loop. */
void emit_round(struct kernel *k);
