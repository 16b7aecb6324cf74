/*
 * A function written out as a list of words, such that two functions with the same words do the same thing,
 * provided that the functions they refer to do. Blocks come in the order of the control-flow graph and values
 * are numbered as they appear, so names, layout, unreachable blocks and debug info leave no trace.
 */
#pragma once

#include "base/map.h"
#include "ir/walk.h"

typedef VEC(uint64_t) word_vec;

struct encoding {
    word_vec words;
    value_vec
        references; /* the functions that it calls or names where a duplicate would do as well, in order */
};

/* What all functions of a module share while they are encoded. */
struct encoder {
    struct arena *arena;  /* holds the encodings */
    struct arena scratch; /* the owner frees it */
    LLVMTargetDataRef layout;
    struct map plain_forms;     /* of types and constants: the same, with no struct named */
    struct map address_follows; /* of functions: whether a duplicate can take over the address */
};

/* Equal for functions that may have one encoding. It looks at a bounded number of instructions. */
uint64_t structural_hash(LLVMValueRef function);
struct encoding encode_function(struct encoder *encoder, LLVMValueRef function);
