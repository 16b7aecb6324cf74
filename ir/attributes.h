/*
 * Attributes and metadata by name. A `holder` is a function or a call; an `index` is ATTRS_OF_FUNCTION,
 * ATTRS_OF_RESULT or attrs_of_param(n). Names must be string literals: their kinds are cached by address.
 */
#pragma once

#include "ir/walk.h"

#define ATTRS_OF_FUNCTION ((LLVMAttributeIndex)LLVMAttributeFunctionIndex)
#define ATTRS_OF_RESULT ((LLVMAttributeIndex)LLVMAttributeReturnIndex)

static inline LLVMAttributeIndex attrs_of_param(unsigned number)
{
    return number + 1;
}

unsigned attr_kind_named(const char *name);
LLVMAttributeRef attr_get(LLVMValueRef holder, LLVMAttributeIndex index, const char *name);
/* Looks at the call, and then at the function that it calls directly. */
LLVMAttributeRef call_attr_get(LLVMValueRef call, LLVMAttributeIndex index, const char *name);
LLVMAttributeRef param_attr_get(LLVMValueRef param, const char *name);
void attr_add(LLVMValueRef holder, LLVMAttributeIndex index, LLVMAttributeRef attribute);
/* For attributes without an argument, `value` is 0. */
void attr_add_named(LLVMValueRef holder, LLVMAttributeIndex index, const char *name, uint64_t value);
void attr_remove(LLVMValueRef holder, LLVMAttributeIndex index, LLVMAttributeRef attribute);
/* Returns whether the attribute was there. */
bool attr_remove_named(LLVMValueRef holder, LLVMAttributeIndex index, const char *name);
/* The value of an attribute such as "target-cpu", or NULL. The caller frees it. */
char *function_string_attr(LLVMValueRef function, const char *key);
/* A NULL `value` removes the attribute. */
void function_set_string_attr(LLVMValueRef function, const char *key, const char *value);

typedef VEC(LLVMAttributeRef) attribute_vec;
attribute_vec attrs_list(struct arena *arena, LLVMValueRef holder, LLVMAttributeIndex index);
/* Every version of LLVM gives an intrinsic its own attributes back as it reads it. */
void attrs_drop_from_intrinsics(LLVMModuleRef module);

/* The value of a `memory` attribute holds two bits, read and write, for each kind of location. */
enum { MEMORY_READ = 1, MEMORY_WRITE = 2 };
enum memory_location {
    MEMORY_ARGUMENTS,
    MEMORY_INACCESSIBLE,
    MEMORY_ERRNO,
    MEMORY_OTHER,
    MEMORY_TARGET_0,
    MEMORY_TARGET_1,
    MEMORY_LOCATIONS
};
enum {
    MEMORY_ANY_EFFECT = (1 << 2 * MEMORY_LOCATIONS) - 1,
    MEMORY_ALL_READS = MEMORY_ANY_EFFECT / 3,
    MEMORY_ALL_WRITES = MEMORY_ALL_READS * 2
};

static inline unsigned memory_effect_on(unsigned effects, enum memory_location location)
{
    return effects >> 2 * location & 3;
}

/* What a function may do, or what both a call and its direct callee allow. Operand bundles are not
 * considered. */
unsigned memory_effects(LLVMValueRef holder);

unsigned metadata_kind_named(LLVMContextRef context, const char *name);
/* The node, as a value whose operands can be read, or NULL. */
LLVMValueRef inst_metadata(LLVMValueRef inst, const char *name);
/* Whether its `!llvm.loop` has an entry such as "llvm.loop.mustprogress". */
bool loop_has_hint(LLVMValueRef branch, const char *wanted);
LLVMValueRef global_metadata(LLVMValueRef global, const char *name);
/* A NULL `node` removes the attachment. */
void inst_set_metadata(LLVMValueRef inst, const char *name, LLVMValueRef node);

/* Whether `value` is a call of the intrinsic with this base name, such as "llvm.memcpy". */
bool inst_is_intrinsic(LLVMValueRef value, const char *name);
