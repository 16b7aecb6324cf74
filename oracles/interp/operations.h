/* The complete form of each operation on values and memory. Operands are in the machine's current frame. */
#pragma once

#include "oracles/interp/memory/memory.h"

/* value/integer.c */
void do_integer(struct machine *m, const struct op *op);

/* value/float.c. The operands are given, because the math library comes here too. */
void float_compute(struct machine *m, const struct op *op, struct slot *result,
                   const struct slot *const given[3]);

/* An x86_fp80 of an encoding that the processor never makes has no stated meaning, and folding it changes its
 * bits. In the source it becomes any value. */
void free_malformed_float(const struct machine *m, struct slot *scalar);

/* value/lanes.c */
void do_select(struct machine *m, const struct op *op);
void do_freeze(struct machine *m, const struct op *op);
void do_bitcast(struct machine *m, const struct op *op);
void do_lane_access(struct machine *m, const struct op *op);
void do_compress(struct machine *m, const struct op *op);

/* value/vector_length.c */
void do_check_length(struct machine *m, const struct op *op);
void do_vector_length(struct machine *m, const struct op *op);
void do_readable_lanes(struct machine *m, const struct op *op);
void do_loaded_lanes(struct machine *m, const struct op *op);

/* memory/pointers.c */
/* Turns what depends on the address of a movable object into free bits. */
void settle_address(const struct machine *m, struct slot *slot, uint32_t width);
void do_gep(struct machine *m, const struct op *op);
void do_compare_pointers(struct machine *m, const struct op *op);
void do_pointer_to_int(struct machine *m, const struct op *op);
void do_int_to_pointer(struct machine *m, const struct op *op);
void do_pointer_mask(struct machine *m, const struct op *op);
void do_assume_separate(struct machine *m, const struct op *op);
void do_cast_pointer(struct machine *m, const struct op *op);
/* Source only. Does arithmetic on an address whose base is unknown, where the base cancels or stays. */
bool address_arithmetic(struct machine *m, const struct op *op);

/* value/attributes.c. A scalar that breaks a claim becomes poison, or is undefined behaviour. */
void check_claims(struct machine *m, const struct claims *claims, enum leaf_kind kind, uint32_t width,
                  struct slot *scalar);
void check_value_claims(struct machine *m, const struct claims *claims, const struct shape *shape,
                        struct slot *scalars);

/* memory/transfers.c */
void do_alloca(struct machine *m, const struct op *op);
void do_load_or_store(struct machine *m, const struct op *op);
void do_memory_transfer(struct machine *m, const struct op *op);
void do_set_pattern(struct machine *m, const struct op *op);
void do_weak_success(struct machine *m, const struct op *op);
void do_lifetime(struct machine *m, const struct op *op);
void do_stack_save(struct machine *m, const struct op *op);
void do_stack_restore(struct machine *m, const struct op *op);
