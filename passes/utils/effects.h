/* What executing an instruction may do besides giving a value, and so where it may be moved. */
#pragma once

#include "ir/walk.h"

/* Volatile and ordered atomic accesses both read and write: no access may move across them. */
bool inst_may_read(LLVMValueRef inst);
bool inst_may_write(LLVMValueRef inst);
/* Whether an exception may leave the function from here. An invoke's goes to its own unwind edge. */
bool inst_may_unwind(LLVMValueRef inst);
/* Whether it may run forever or end the program. */
bool inst_may_not_return(LLVMValueRef inst);
/* Neither of the last two: control goes on to the next instruction, or to a successor. */
bool inst_always_continues(LLVMValueRef inst);
/* Whether it may write, unwind or not return. */
bool inst_has_side_effects(LLVMValueRef inst);
/* A load or store that is neither volatile nor atomic. */
bool inst_is_simple_access(LLVMValueRef inst);

/* The start or end of an alloca's lifetime. */
bool inst_is_lifetime_marker(LLVMValueRef inst);

/* Whether a call may be followed by nothing but a return of its result. */
bool call_must_precede_return(LLVMValueRef call);

/* A landingpad, catchpad, cleanuppad or catchswitch. */
bool inst_is_pad(LLVMValueRef inst);
bool block_is_pad(LLVMBasicBlockRef block);
/* The first instruction before which an ordinary one may go; NULL in the block of a catchswitch. */
LLVMValueRef block_insertion_point(LLVMBasicBlockRef block);

/* Whether the place of an instruction matters only through its operands, the memory that it reads and the
 * undefined behaviour that it may have. Never true of one with side effects, a phi, alloca, pad, terminator
 * or token, or a convergent call. */
bool inst_is_movable(LLVMValueRef inst);
/* Whether a second copy of it may exist, on another path. */
bool inst_can_duplicate(LLVMValueRef inst);
/* Whether it is movable, reads no memory, and without its guarded facts is defined for all operands. */
bool inst_can_speculate(LLVMValueRef inst);
/* Drops the attributes and metadata whose breach is undefined behaviour, for an instruction that will now run
 * where it did not. Those that only make the result poison stay, like flags: on a new path no one uses it. */
void inst_drop_guarded_facts(LLVMValueRef inst);

/* Both look a few operands deep, and are false when in doubt. */
bool value_is_never_poison(LLVMValueRef value);
bool value_is_never_undef_or_poison(LLVMValueRef value);
