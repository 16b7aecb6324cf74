/*
 * Sparse conditional constant propagation, after Wegman and Zadeck. Every block is taken for dead and every
 * value for unknown until shown otherwise, and only edges found feasible feed a phi. That optimism finds
 * constants that go round loops, which no amount of folding and branch removal in turn would.
 *
 * Across functions it is the same algorithm: a parameter is a phi over its call sites, a result one over the
 * returns, and a global variable one over its stores.
 */
#pragma once

#include "passes/sccp/facts.h"

typedef VEC(struct fact_slot *) slot_vec;

struct solver {
    struct facts facts;
    /* The rest is private. */
    struct map fed_by_calls;
    slot_vec overdefined, changed, postponed;
    block_vec new_blocks;
};

struct solver solver_new(struct arena *arena);

/* Every function with a body that the solver may reach must be added in one of these two ways. */
void solver_add_entry(struct solver *solver, LLVMValueRef function);
/* For a function that runs only through direct calls, all of which the solver will see. */
void solver_add_callee(struct solver *solver, LLVMValueRef function);
/* For a function whose body here is the one that runs. */
void solver_track_result(struct solver *solver, LLVMValueRef function);
/* For a variable that is only ever loaded and stored directly and whole. */
void solver_track_global(struct solver *solver, LLVMValueRef global);

void solver_run(struct solver *solver);

/* Whether its first operand selects the successor. */
bool terminator_chooses(LLVMValueRef terminator);
/* Whether a switch on a value with this lattice value can take the successor with that index. */
bool switch_case_is_feasible(LLVMValueRef inst, struct lattice_value condition, unsigned successor);
