/* The state of following one run with terms, shared by the files that build a path. */
#pragma once

#include "oracles/interp/trace/trace.h"
#include "oracles/solve/path.h"

/*
 * A shadow is the term of a slot or a byte, with the contents for which it was made. Operations that are not
 * encoded, such as library calls, write without telling us. A shadow whose contents no longer match is
 * ignored.
 */
struct slot_shadow {
    struct term term;
    uint64_t bits;
    uint32_t state;
};

struct byte_shadow {
    const struct term *whole; /* NULL, or the term of which this is a byte */
    uint16_t index;           /* of that byte, from the least significant */
    uint8_t contents, state;
};

/* Only the start of a large object has shadows. */
enum { MAX_SHADOWED_BYTES = 2048, MAX_TERM_WIDTH = 4096 };

struct pending_result {
    const struct slot *slot;
    struct term term;
};

struct follower {
    Z3_context z;
    struct arena *arena; /* for what the path keeps */
    struct arena scratch;
    struct path *path;
    struct map variables;    /* from a datum of the input to its term */
    struct map observations; /* what the source showed the outside */
    struct map reversals;    /* to the set of sides that have each */
    struct map departures;   /* of both sides, as a set */

    /* Of the side that is running */
    struct machine *m;
    struct side_path *side;
    struct map slots, objects;          /* to their shadows */
    VEC(struct pending_result) results; /* of the operation that is about to run */
    const struct op *departing_op;      /* the last one that had a departure */
    uint32_t entries_called, events_before_call;
    struct map observation_counts;
    int64_t room; /* for more terms; once it is spent, the rest of the run is not followed */
};

/* shadows.c */
/* NULL where the slot has no term. */
const struct slot_shadow *find_shadow(const struct follower *f, const struct slot *slot);
/* The scalar's term, or else its value as a constant. */
struct term scalar_term(struct follower *f, const struct slot *scalar, uint32_t width);
/* Gives the slot this term, or none, once the operation has run. */
void give_term(struct follower *f, const struct slot *slot, struct term term);
void give_copies(struct follower *f, const struct slot *to, const struct slot *from, uint32_t count);
void commit_results(struct follower *f);
/* The shadows of those bytes, brought up to date. NULL unless the object has them all. */
struct byte_shadow *byte_shadows(struct follower *f, const struct object *object, uint64_t offset,
                                 uint64_t count);
bool bytes_have_term(const struct byte_shadow *bytes, uint64_t count);
/* The bytes as one integer. */
struct term bytes_term(struct follower *f, const struct byte_shadow *bytes, uint32_t count);
/* `term` may have no bits. */
void bytes_set_term(struct follower *f, struct byte_shadow *bytes, uint32_t count, struct term term);

/* variables.c. The term of the input's datum, or NULL if the solver cannot change it. */
const struct term *argument_variable(struct follower *f, const struct datum *data, const struct leaf *leaf,
                                     const struct argument *argument);
const struct term *cell_variable(struct follower *f, const struct datum *cell);
const struct term *answer_variable(struct follower *f, uint32_t index);

/* departures.c */
/* The run leaves the path if the condition, which may be NULL, holds. */
void add_departure(struct follower *f, const struct op *op, Z3_ast condition);
/* Holds a slot to its present value. Other values are a fork. */
void pin_slot(struct follower *f, const struct op *op, const struct slot *slot, uint32_t width);
void follow_branch(struct follower *f, const struct op *op);
/* For a result of one bit that has just been computed. */
void note_comparison(struct follower *f, const struct slot *result);
void drop_shared_reversals(struct follower *f);

/* computations.c */
void follow_computation(struct follower *f, const struct op *op);

/* accesses.c. Terms are read before the operation runs, and written to memory after it. */
struct term follow_gep(struct follower *f, const struct op *op);
void before_access(struct follower *f, const struct op *op);
void after_store(struct follower *f, const struct op *op);
void before_transfer(struct follower *f, const struct op *op);
void after_set_memory(struct follower *f, const struct op *op);
void copy_byte_shadows(struct follower *f, const struct slot *to, const struct slot *from, uint64_t count);

/* observations.c. The source's are recorded, and the target's are compared with them. */
uint32_t events_so_far(const struct machine *m);
void observe_call(struct follower *f, const struct op *op, const struct function *callee);
void observe_return(struct follower *f, const struct op *op);
void observe_volatile_store(struct follower *f, const struct op *op);
