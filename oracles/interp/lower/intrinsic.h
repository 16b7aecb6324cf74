/* What the files that lower intrinsics share. */
#pragma once

#include "oracles/interp/lower/lower.h"

struct intrinsic_call {
    struct lowering *l;
    LLVMValueRef call;
    struct call_site *site;
    const reg *arguments;
    unsigned count;            /* of the arguments */
    const struct shape *shape; /* of the result */
    reg dst;
    unsigned kind;
};

static inline const struct shape *argument_shape(const struct intrinsic_call *c, unsigned index)
{
    return shape_of(c->l, operand(c->call, index));
}

static inline reg argument_lane(const struct intrinsic_call *c, unsigned index, uint32_t lane)
{
    if (index >= c->count)
        return NO_REG;
    const struct shape *shape = argument_shape(c, index);
    return c->arguments[index] + (shape->is_vector ? shape->leaves[lane].slot * SLOT : 0);
}

static inline reg result_leaf(const struct intrinsic_call *c, uint32_t index)
{
    return c->dst + c->shape->leaves[index].slot * SLOT;
}

static inline uint64_t immediate(const struct intrinsic_call *c, unsigned index)
{
    return LLVMConstIntGetZExtValue(operand(c->call, index));
}

/* A row of a table. The last has no name. */
struct intrinsic {
    const char *name;
    void (*lower)(const struct intrinsic_call *c);
    unsigned kind;
};

extern const struct intrinsic lane_intrinsics[], masked_intrinsics[], predicated_intrinsics[],
    fixed_point_intrinsics[], constrained_intrinsics[], matrix_intrinsics[], preallocated_intrinsics[];

/* intrinsic.c */
void lower_integer(const struct intrinsic_call *c);
void lower_float(const struct intrinsic_call *c);
/* The run stops at this call, for this reason. */
void refuse_intrinsic(const struct intrinsic_call *c, const char *reason);
/* The position of a metadata argument among `names`, or that of the NULL which ends them. */
unsigned metadata_index(const struct intrinsic_call *c, unsigned argument, const char *const *names);
LLVMRealPredicate float_predicate(const struct intrinsic_call *c, unsigned argument);
/* One step of a reduction into the result. */
void emit_reduction_step(const struct intrinsic_call *c, reg sum, reg lane);
/* Poison or undef in the value is undefined behaviour, but only in the source. */
void require_in_source(struct lowering *l, const struct shape *shape, reg value);
/* `index` has 64 bits. */
reg emit_element_address(const struct intrinsic_call *c, reg base, reg index, uint64_t scale);

/* lane_intrinsic.c. A function that returns a register leaves its result in a new one. */
reg integer_result(struct lowering *l, enum int_kind kind, uint32_t width, reg a, reg b);
reg choice_result(struct lowering *l, uint32_t width, reg condition, reg a, reg b);
reg resized(struct lowering *l, enum int_kind extension, uint32_t from, uint32_t to, reg value);
/* A signed number, clamped to the narrower width. */
reg saturated(struct lowering *l, uint32_t from, uint32_t to, bool is_signed, reg value);
reg truncated_constant(struct lowering *l, uint32_t width, uint64_t number);
reg ones_register(struct lowering *l, uint32_t width);
/* Lane `index` of a vector, or poison if there is none. The index has 32 bits. */
reg lane_at(struct lowering *l, const struct shape *shape, reg vector, reg index);
reg poison_register(struct lowering *l, uint32_t width);
/* For where the LangRef does not say that poison in `a` reaches `dst`: it does so only in the source. */
void emit_spread_poison(struct lowering *l, uint32_t width, reg dst, reg a);
/* The same i32, which must be from `least` to `most`. */
reg checked_length(struct lowering *l, reg length, uint32_t least, uint64_t most, enum length_rule rule);
/* llvm.experimental.cttz.elts over the lanes that `enabled` selects, with `none` if all of those are zero. */
void emit_first_nonzero_lane(const struct intrinsic_call *c, const reg *enabled, reg none);

/* predicated_intrinsic.c */
/* For a lane that is called undefined in one place and poison in another. */
reg undef_or_poison(struct lowering *l, uint32_t width);
/* The length in argument `index`, checked against the lanes of the mask in argument `mask`. */
reg explicit_length(const struct intrinsic_call *c, unsigned index, unsigned mask);
/* For each lane, whether it is below `length` and switched on by the mask. */
reg *enabled_lanes(const struct intrinsic_call *c, unsigned mask, reg length);

/* constrained_intrinsic.c */
/* For the floating-point operations that were emitted from `first_op` on. */
void set_rounding(struct lowering *l, uint32_t first_op, enum rounding rounding);
enum float_kind rounding_to_integer(enum rounding rounding);

/* target_intrinsic.c */
/* NULL unless the interpreter models this intrinsic of a target. */
const struct intrinsic *find_target_intrinsic(unsigned id);
void lower_target_intrinsic(const struct intrinsic_call *c);
