/*
 * What the files of this generator share. It writes text, front to back, and keeps the values that dominate
 * the current point. Every module has one entry point of one type, so that its stub is compiled only once:
 *
 *     define void @f(ptr %p, i64 %a, i64 %b, <2 x i64> %c, <2 x i64> %d, double %e)
 *
 * Other inputs are loaded from the start of %p. Scratch memory follows, and then a slot for each result.
 */
#pragma once

#include "base/vec.h"
#include "generators/backend/backend.h"

enum { INPUT_BYTES = 256, SCRATCH_BYTES = 128, MAX_VECTOR_BITS = 1024 };

struct number_type {
    const char *float_name; /* NULL for an integer */
    unsigned bits;
    unsigned lanes; /* 0 for a scalar */
    bool is_scalable;
};

struct term {
    struct number_type type;
    const char *text; /* a name or a constant */
};

struct named_value {
    struct term term;
    bool is_used;
};

enum statement_family {
    FAMILY_INTEGERS,
    FAMILY_IDIOMS,
    FAMILY_SELECTS,
    FAMILY_CASTS,
    FAMILY_FLOATS,
    FAMILY_LANES,
    FAMILY_MASKS,
    FAMILY_MEMORY,
    FAMILY_BRANCHES,
    FAMILY_LOOPS,
    FAMILY_CALLS,
    FAMILY_PRESSURE,
    FAMILY_COUNT,
};

enum declared { DECLARED_VOID, DECLARED_NUMBERS, DECLARED_MEMORY, DECLARED_MEMCMP, DECLARED_COUNT };

struct writer {
    const struct profile *profile;
    struct tape *tape;
    struct arena arena;
    GString *functions; /* those that are finished */
    const char *attributes;

    /* What this module favours, so that its values fit together. */
    struct number_type integers[2], floats[2];
    unsigned lanes[2];
    bool is_scalable;
    uint8_t weights[FAMILY_COUNT];

    unsigned instructions, limit, names, result_bytes;
    unsigned declared; /* one bit for each of enum declared */
    /* Of the function being written */
    struct function_text {
        GString *body;
        VEC(struct named_value) values;
        const char *block;
        const char *counter; /* NULL, or an i64 below 8 that counts the rounds of a loop */
        unsigned depth;
        bool is_helper, has_stack;
    } function;
};

static inline bool roll(struct writer *w, unsigned percent)
{
    return tape_chance(w->tape, percent);
}

static inline unsigned draw(struct writer *w, unsigned bound)
{
    return tape_below(w->tape, bound);
}

#define CHOOSE(w, ...) TAPE_PICK((w)->tape, ((const __typeof__((__VA_ARGS__))[]){__VA_ARGS__}))
#define WORD(w, ...) TAPE_PICK((w)->tape, ((const char *const[]){__VA_ARGS__}))
#define TEXT(...) arena_printf(&w->arena, __VA_ARGS__)

static inline struct number_type integers_like(struct number_type type, unsigned bits)
{
    return (struct number_type){NULL, bits, type.lanes, type.is_scalable};
}

static inline struct number_type with_lanes(struct number_type type, unsigned lanes)
{
    return (struct number_type){type.float_name, type.bits, lanes, lanes && type.is_scalable};
}

static inline struct number_type scalar_integer(unsigned bits)
{
    return (struct number_type){.bits = bits};
}

static inline unsigned total_bits(struct number_type type)
{
    return type.bits * MAX(type.lanes, 1);
}

/* values.c */

void choose_number_types(struct writer *w);
const char *type_name(struct writer *w, struct number_type type);
/* Such as "i32 %v1". */
const char *typed(struct writer *w, struct term term);
struct number_type integer_type(struct writer *w);
struct number_type float_type(struct writer *w);
/* Integers or floats. */
struct number_type any_type(struct writer *w);
/* A type whose lanes are bytes, words or the like, and that holds this one. */
struct number_type stored_type(struct number_type type);
/* The most that it takes in memory, at any vscale that is run. */
unsigned most_bytes(const struct writer *w, struct number_type type);

const char *new_name(struct writer *w, char prefix);
/* An instruction without a result. */
void write_line(struct writer *w, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* One with a result that is no number. Returns its name. */
const char *write_named(struct writer *w, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* One whose result later statements may use. If none does, it is stored. */
struct term compute(struct writer *w, struct number_type type, const char *format, ...) G_GNUC_PRINTF(3, 4);
void add_term(struct writer *w, struct term term, bool is_used);
/* Marks it as used. */
struct term consume(struct writer *w, struct term term);
struct term apply(struct writer *w, const char *opcode, struct term left, struct term right);
struct term cast_to(struct writer *w, const char *opcode, struct term from, struct number_type type);
/* Between any two types with the same lanes. */
struct term convert_to(struct writer *w, struct term from, struct number_type type);

struct term number(struct writer *w, struct number_type type, int64_t value);
struct term any_constant(struct writer *w, struct number_type type);
/* A constant whose lanes lie from `least` to below `least + count`. */
struct term constant_within(struct writer *w, struct number_type type, unsigned least, unsigned count);
/* These may write instructions. */
struct term variable(struct writer *w, struct number_type type);
struct term variable_or_constant(struct writer *w, struct number_type type);
struct term fresh_input(struct writer *w, struct number_type type);
/* A variable i64 from 0 to `bound` - 1. */
struct term small_index(struct writer *w, unsigned bound);
/* The address `offset` bytes into %p. */
const char *address_at(struct writer *w, unsigned offset);
void store_result(struct writer *w, struct term term);
/* Stores the unused values from the `first` on, and forgets all of those. */
void end_scope(struct writer *w, unsigned first);

/* operations.c */

/* Booleans with the lanes of `like`. */
struct term comparison(struct writer *w, struct number_type like);
void write_integer_operation(struct writer *w);
void write_idiom(struct writer *w);
void write_select(struct writer *w);
void write_cast(struct writer *w);
void write_float_operation(struct writer *w);

/* lanes.c */

void write_lane_operation(struct writer *w);
void write_mask_operation(struct writer *w);

/* traffic.c */

void write_memory_access(struct writer *w);
void write_register_pressure(struct writer *w);

/* control.c */

void write_statements(struct writer *w, unsigned count);
void write_loop(struct writer *w);
void write_call(struct writer *w);
