/*
 * A function written out as a list of words, such that two functions with the same words do the same thing,
 * provided that the functions they call do. Blocks come in the order of the control-flow graph and values are
 * numbered as they appear, so names, layout, unreachable blocks and debug info leave no trace.
 */
#pragma once

#include "base/map.h"
#include "ir/walk.h"

typedef VEC(uint64_t) word_vec;

struct spelling {
    word_vec words;
    value_vec callees; /* of the direct calls, in order, where the body here is the one that matters */
};

/* What all functions of a module share while they are spelt. */
struct speller {
    struct arena *arena;  /* holds the spellings */
    struct arena scratch; /* the owner frees it */
    LLVMTargetDataRef layout;
    struct map plain_forms; /* of types and constants: the same, with no struct named */
};

/* Equal for functions that may have one spelling. It looks at a bounded number of instructions. */
uint64_t structural_hash(LLVMValueRef function);
struct spelling spell_function(struct speller *speller, LLVMValueRef function);
