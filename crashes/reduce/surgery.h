/* The operations on IR that several edits share. */
#pragma once

#include "base/map.h"
#include "ir/edit.h"

/* Whether values of this type can be made up, passed and returned. */
bool type_is_ordinary(LLVMTypeRef type);
/* NULL for a type that is not a number or a vector of numbers. */
LLVMValueRef constant_one(LLVMTypeRef type);

/* Erases a terminator and the phi entries of its edges. One edge to `kept`, if given, becomes a branch. */
void cut_terminator(LLVMValueRef terminator, LLVMBasicBlockRef kept);
/* For an invoke that loses its unwind edge: a call before it takes over its uses. */
void call_instead(struct arena *arena, LLVMValueRef invoke);
/* For a block that something else than an invoke will lead to. */
void drop_landing_pad(LLVMBasicBlockRef block);
/* Ends `block`, which has no terminator, by returning zero. */
void return_zero(LLVMBasicBlockRef block);

/* Dead code may be what a fault needs, so an edit sweeps up only what was not dead before it. */
void note_dead_code(LLVMModuleRef module, struct map *dead);
void sweep_dead_code(LLVMModuleRef module, const struct map *spared);

/* Whether all uses are calls or invokes with the function's own type, which function_retype can follow. */
bool function_can_be_retyped(LLVMValueRef function);

struct retyping {
    LLVMTypeRef result;  /* if it differs from the old type, each `ret` returns zero */
    const bool *dropped; /* NULL, or for each parameter whether zero takes its place */
    LLVMTypeRef added;   /* NULL, or the type of a new last parameter, for a function that has no uses */
    bool drops_varargs;
};

/* Replaces `old` by a function of another type, with the same body, name and place in the module. */
LLVMValueRef function_retype(struct arena *arena, LLVMValueRef old, const struct retyping *change);
