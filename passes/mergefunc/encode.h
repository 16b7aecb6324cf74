/*
 * A function written out as a list of words, such that two functions with the same words do the same thing,
 * provided that the functions they refer to do. Blocks come in the order of the control-flow graph and values
 * are numbered as they appear, so names, layout, unreachable blocks and debug info leave no trace.
 */
#pragma once

#include "base/map.h"
#include "ir/walk.h"

typedef VEC(uint64_t) word_vec;

struct spelling {
    word_vec words;
    value_vec references; /* the functions that it calls or names where a twin would do as well, in order */
};

/* What all functions of a module share while they are spelt. */
struct speller {
    struct arena *arena;  /* holds the spellings */
    struct arena scratch; /* the owner frees it */
    LLVMTargetDataRef layout;
    struct map plain_forms;     /* of types and constants: the same, with no struct named */
    struct map address_follows; /* of functions: whether a twin can take over the address */
};

/* Equal for functions that may have one spelling. It looks at a bounded number of instructions. */
uint64_t structural_hash(LLVMValueRef function);
struct spelling spell_function(struct speller *speller, LLVMValueRef function);
