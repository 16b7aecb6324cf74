/* What the solver knows at any moment: a lattice value for each value, and which blocks and edges can run. */
#pragma once

#include "base/map.h"
#include "passes/sccp/lattice.h"

/*
 * The lattice values of an instruction or parameter: one for each member of a struct, else one. The slot of a
 * function holds what it returns, and that of a global variable what is stored in it.
 */
struct fact_slot {
    LLVMValueRef value;
    LLVMTypeRef type;
    unsigned count;
    unsigned changes_left; /* before its ranges give up, so that a counting loop is not followed to its end */
    bool is_queued, is_postponed, may_choose_undef;
    value_vec paired_users; /* of a phi: users that read it edge by edge */
    struct lattice_value states[];
};

struct phi_operand {
    LLVMUseRef use;
    struct phi_operand *next;
};

struct cfg_edge {
    bool is_feasible;
    struct phi_operand *phi_operands; /* those that flow along it */
};

struct facts {
    struct arena *arena;
    struct map slots, live_blocks, block_numbers, edges;
    struct map bounds; /* of uses: see guards.h */
};

struct facts facts_new(struct arena *arena);

/* Whether values of `type` have a lattice value for each member. */
bool type_is_split(LLVMTypeRef type);
/*
 * A slot whose lattice values are unknown, or overdefined if `type` has no constants to speak of, as a token
 * has not.
 */
struct fact_slot *slot_new(struct facts *facts, LLVMValueRef value, LLVMTypeRef type);
/* NULL if `value` has no slot: it has not been reached, or it is a function or global that is not tracked. */
struct fact_slot *slot_find(const struct facts *facts, LLVMValueRef value);
/* The constant that can replace the whole value, or NULL. What is never computed may be poison. */
LLVMValueRef slot_constant(const struct fact_slot *slot);

/* `member` is 0 for a value that is not split. */
struct lattice_value value_state(const struct facts *facts, LLVMValueRef value, unsigned member);
/* The same for an operand, narrowed by the guards of that use. */
struct lattice_value operand_state(const struct facts *facts, LLVMValueRef inst, unsigned index,
                                   unsigned member);
/* One lattice value for a whole operand, which for a split one is constant only if all members are. */
struct lattice_value whole_operand_state(const struct facts *facts, LLVMValueRef inst, unsigned index);

bool block_is_live(const struct facts *facts, LLVMBasicBlockRef block);
/* All edges between two blocks count as one. */
struct cfg_edge *edge_between(struct facts *facts, LLVMBasicBlockRef from, LLVMBasicBlockRef to);
