/*
 * Basic alias analysis. An answer holds for two accesses that see the same run of any instruction that both
 * pointers are derived from: not, say, for %p in one iteration and %p + 4 in the next.
 *
 *     struct alias_analysis alias = alias_analysis_new(state->arena, state->layout);
 *     if (alias_may_modify(&alias, inst, access_of(state->layout, load))) ...
 */
#pragma once

#include "passes/analysis/pointers.h"

struct alias_analysis {
    LLVMTargetDataRef layout;
    struct map escapes; /* answers so far; they hold until a pass makes an object escape */
};

static inline struct alias_analysis alias_analysis_new(struct arena *arena, LLVMTargetDataRef layout)
{
    return (struct alias_analysis){.layout = layout, .escapes = {.arena = arena}};
}

struct memory_access {
    LLVMValueRef pointer;
    uint64_t size_bytes; /* SIZE_UNKNOWN: anywhere in the object, before the pointer too */
};

/* Of a load, store, atomicrmw or cmpxchg. */
struct memory_access access_of(LLVMTargetDataRef layout, LLVMValueRef inst);

enum alias_result { ALIAS_NO, ALIAS_MAY, ALIAS_MUST /* the very same bytes */ };

enum alias_result alias_query(struct alias_analysis *alias, struct memory_access a, struct memory_access b);
/* For any instruction. To free the memory, end its lifetime or synchronise with a writer is to modify it. */
bool alias_may_modify(struct alias_analysis *alias, LLVMValueRef inst, struct memory_access access);
