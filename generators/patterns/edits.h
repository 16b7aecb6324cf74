/* The edits of a pattern, and what they share. Each edit returns whether it changed the module. */
#pragma once

#include "generators/builder/builder.h"
#include "generators/patterns/pattern.h"

struct pattern_site {
    struct builder *b;
    const struct profile *profile;
    const struct pattern_step *step;
    LLVMValueRef inst, function;
    value_vec new_params; /* placeholders, until update_signature */
};

/* signature.c */

/* A placeholder for a new parameter, or NULL where the function cannot get one. */
LLVMValueRef new_param(struct pattern_site *site, LLVMTypeRef type);
/* Adds the new parameters, drops the unused ones, and takes the result type from the `ret`. */
void update_signature(struct pattern_site *site);

/* operations.c */

/* Where new operands come from. Each of `reused` is taken at most once, by an operand of its type. */
struct operand_source {
    LLVMValueRef position; /* new code goes in front of it */
    LLVMValueRef reused[3];
    unsigned opcode; /* 0, or the one that the next instruction should have */
    unsigned depth;  /* how many levels of new instructions may follow */
};

/* A scalar of one of the kinds, mostly one that the function has or a common one. */
struct type *some_scalar_type(struct pattern_site *site, unsigned kinds);
unsigned some_lane_count(struct builder *b);
/* A parameter or an instruction that is available at `position`, or NULL. */
LLVMValueRef earlier_value(struct pattern_site *site, LLVMValueRef position, LLVMTypeRef type);
/* A parameter, an earlier value or a new instruction; or in `constant_percent` of the cases a constant. */
LLVMValueRef some_operand(struct pattern_site *site, struct operand_source *source, struct type *type,
                          unsigned constant_percent);
/* Writes any instruction with a result of this type. NULL if the one that it chose has no such form. */
LLVMValueRef some_operation(struct pattern_site *site, struct operand_source *source, struct type *type);

/* callees.c. These return NULL like some_operation. */

LLVMValueRef some_intrinsic_call(struct pattern_site *site, struct operand_source *source, struct type *type);
LLVMValueRef some_math_call(struct pattern_site *site, struct operand_source *source, struct type *type);

/* numbers.c */

/* NULL if the step has none. */
const struct compared_pair *some_compared_pair(struct pattern_site *site);
LLVMValueRef pattern_constant(struct pattern_site *site, struct type *type);
bool edit_constant(struct pattern_site *site);
bool edit_to_compared_number(struct pattern_site *site);

/* structure.c */

bool edit_grow_operand(struct pattern_site *site);
bool edit_operand(struct pattern_site *site);
bool edit_operation(struct pattern_site *site);
bool edit_mirror_operand(struct pattern_site *site);
