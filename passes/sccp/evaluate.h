/* The transfer functions: from the lattice values of an instruction's operands to that of its result. */
#pragma once

#include "passes/sccp/facts.h"

/* Whether evaluating `inst` now would mean choosing a value for an operand that is undef. */
bool inst_computes_with_undef(const struct facts *facts, LLVMValueRef inst);
/*
 * One lattice value of the result of `inst`, which is no phi. It is unknown while an operand that matters is.
 */
struct lattice_value evaluate(struct facts *facts, LLVMValueRef inst, unsigned member);
/* Whether both operands of `inst` are small phis of one block, which evaluate() then reads edge by edge. */
bool inst_pairs_phis(LLVMValueRef inst);
/* What the attributes of a parameter promise, whoever the caller is. */
struct lattice_value declared_of_param(LLVMValueRef function, unsigned number);
