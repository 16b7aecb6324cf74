/*
 * A chain of operations on vectors of one length, which may be scalable. The builder's own types all have a
 * fixed size, so a chain keeps its values to itself. It begins with the builder's scalars, vectors and
 * memory, and hands its result back in one of those forms.
 */
#pragma once

#include "generators/builder/builder.h"

/* Older versions lack several of the intrinsics, or name them otherwise. */
enum { CHAINS_SINCE = 20, MAX_CHAIN_VALUES = 24 };

struct chain {
    struct builder *b;
    unsigned lanes; /* at vscale 1 */
    bool is_scalable;
    LLVMValueRef last;    /* what the next step works on */
    struct type *element; /* of `last` */
    LLVMValueRef values[MAX_CHAIN_VALUES];
    unsigned count;
    LLVMValueRef mask, length; /* of a chain of vp intrinsics */
};

/* For CHAIN_CALL: the types that an intrinsic is overloaded on. */
#define OVERLOADS(...) \
    (LLVMTypeRef[]){__VA_ARGS__}, sizeof((LLVMTypeRef[]){__VA_ARGS__}) / sizeof(LLVMTypeRef)
/* Writes a call, but does not count it. The arguments are evaluated in no fixed order, so none may read the
 * tape. */
#define CHAIN_CALL(c, name, overloads, ...)                                \
    call_intrinsic((c)->b, name, overloads, (LLVMValueRef[]){__VA_ARGS__}, \
                   sizeof((LLVMValueRef[]){__VA_ARGS__}) / sizeof(LLVMValueRef))

/* The cost models of targets without scalable vectors abort on them. */
bool target_takes_scalable_vectors(const struct builder *b);
struct chain chain_begin(struct builder *b, bool is_scalable);
LLVMTypeRef chain_type(const struct chain *c, const struct type *element);
LLVMValueRef chain_number(const struct chain *c, unsigned bits, int64_t number);
/* Counts an instruction and perhaps annotates it. Later steps may use its result. */
LLVMValueRef chain_keep(struct chain *c, LLVMValueRef inst);
/* The same, and the chain goes on from it. */
void chain_advance(struct chain *c, LLVMValueRef inst);
/* A vector that an external function returns. */
LLVMValueRef chain_input(struct chain *c, struct type *element);
/* An earlier vector with these elements, or a new one. */
LLVMValueRef chain_operand(struct chain *c, struct type *element);
/* A second operand for `last` with which `opcode` is mostly defined. */
LLVMValueRef chain_right_operand(struct chain *c, LLVMOpcode opcode);
LLVMValueRef chain_mask(struct chain *c);
/* A number of `bits` that is `factor` times vscale, or `factor` itself in a chain of fixed vectors. */
LLVMValueRef chain_scaled(struct chain *c, unsigned bits, unsigned factor);
/* Elements for a cast of `last`, and the opcode of that. NULL if no plain conversion fits. */
struct type *chain_cast_target(struct chain *c, LLVMOpcode *opcode);
/* NULL unless the lanes of `last` can be accessed one by one. Else an array that holds `*count` of them. */
struct value *chain_array(struct chain *c, bool writing, unsigned *count);
/* Gives the pointer in argument `index` the alignment that an element of `array` has. */
LLVMValueRef chain_aligned(const struct chain *c, LLVMValueRef call, unsigned index,
                           const struct value *array);
/* Passes a vector to an external function. */
void chain_observe(struct chain *c, LLVMValueRef vector);
