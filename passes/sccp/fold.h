/* LLVM's constant folder, kept away from the operands on which it is not to be trusted. */
#pragma once

#include "ir/walk.h"

enum const_hazard {
    HOLDS_UNDEF = 1 << 0,
    MAY_BE_POISON = 1 << 1,
    HOLDS_ADDRESS = 1 << 2,     /* of a global or block, perhaps as an integer */
    DEPENDS_ON_THREAD = 1 << 3, /* that of a thread-local variable */
    IS_TOO_LARGE = 1 << 4,      /* to look through, so it has all other hazards too */
};

/* The hazards of any part of `constant`. */
unsigned const_hazards(LLVMValueRef constant);

/* Whether `inst` only moves lanes or members around, so that undef and poison stay where they are. */
bool inst_only_moves_data(LLVMValueRef inst);
/* Whether a call might fold, given constant arguments. */
bool call_may_fold(LLVMValueRef call);
/* A constant that refines `inst` with these operands, or NULL. Not for phis and loads. */
LLVMValueRef fold_soundly(LLVMValueRef inst, LLVMValueRef *operands, unsigned count);
