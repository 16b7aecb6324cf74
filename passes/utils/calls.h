/* What passes across functions must know about a callee, and the edits that they make to calls. */
#pragma once

#include "ir/walk.h"

/* Whether an unrelated definition may take its place, at link time or at load time. */
bool function_may_be_replaced(LLVMValueRef function);
/*
 * Whether this very body is the one that runs. A `linkonce_odr` one may give way to a copy that was optimised
 * otherwise: that has the same source, but may have resolved an undef to another value.
 */
bool function_is_exact(LLVMValueRef function);
/* False for a naked function or an unsplit coroutine: they use values in ways that the IR does not show. */
bool function_body_tells_all(LLVMValueRef function);
/* Erases a function that nothing uses and no other module needs from this one. Returns whether it did. */
bool function_erase_if_unused(LLVMValueRef function);
size_t function_size(LLVMValueRef function);

bool call_is_musttail(LLVMValueRef value);
bool function_has_musttail_call(LLVMValueRef function);
/* Whether the callee sees a copy, in an argument area, of the memory that this argument points to. */
bool argument_is_copied(LLVMValueRef call, unsigned number);

/* A pointer, or a vector of them: the arguments of which `memory(argmem: ...)` speaks. */
bool type_holds_pointers(LLVMTypeRef type);
/* For a function or call whose pointer argument became a constant: that memory is now reached directly. */
void allow_argument_memory_as_global(LLVMValueRef holder);

/* In a function with debug info, a call that could be inlined must have a location. This gives it line 0. */
void call_ensure_location(LLVMValueRef call);
/* `callee` has the type of the call. */
void call_set_callee(LLVMValueRef call, LLVMValueRef callee);
void attrs_copy(struct arena *arena, LLVMValueRef to, LLVMAttributeIndex to_index, LLVMValueRef from,
                LLVMAttributeIndex from_index);

/* Both erase `call`, and return the instruction that took over its name, attributes, metadata and uses. */

/* A call or invoke of `callee`, without the arguments for which `is_dropped` is set. */
LLVMValueRef call_drop_arguments(struct arena *arena, LLVMValueRef call, LLVMValueRef callee,
                                 const bool *is_dropped);
/* `call` is followed only by a jump, which goes too. The phis of `unwind` get no new entries. */
LLVMValueRef call_make_invoke(struct arena *arena, LLVMValueRef call, LLVMBasicBlockRef unwind);
