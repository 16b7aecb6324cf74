/*
 * Repairs SSA form for one variable that has several definitions, adding phis only where they are needed. It
 * reads predecessors from the IR and needs no analysis; the CFG must not change between ssa_begin and the
 * last question. Tokens cannot pass through phis, so the variable must not be one.
 *
 *     g_auto(scoped_ssa_updater) ssa = {0};
 *     ssa_begin(&ssa, LLVMGetPoison(LLVMTypeOf(original)), value_name(original));
 *     ssa_define(&ssa, header, original);
 *     ssa_define(&ssa, preheader, clone);
 *     ssa_rewrite_use(&ssa, use_of_original);
 */
#pragma once

#include "base/map.h"
#include "ir/walk.h"

struct ssa_updater {
    value_vec new_phis; /* those added since ssa_begin */
    /* The rest is private. */
    struct arena arena;
    LLVMValueRef initial;
    const char *name;
    struct map at_end, at_start;
};

/* Starts on a variable, which is the constant `initial` wherever no definition reaches. Phis get `name`. */
void ssa_begin(struct ssa_updater *ssa, LLVMValueRef initial, const char *name);
/* The variable is `value` at the end of `block`. All definitions come before the first question. */
void ssa_define(struct ssa_updater *ssa, LLVMBasicBlockRef block, LLVMValueRef value);

/* All questions on one variable together take about linear time in the blocks where it is live. */
LLVMValueRef ssa_value_at_end(struct ssa_updater *ssa, LLVMBasicBlockRef block);
/* Ignores a definition in `block` itself, unless that comes round a loop. */
LLVMValueRef ssa_value_at_start(struct ssa_updater *ssa, LLVMBasicBlockRef block);
/* A phi reads at the end of its incoming block, and any other user at the start of its own block. */
void ssa_rewrite_use(struct ssa_updater *ssa, LLVMUseRef use);

void ssa_free(struct ssa_updater *ssa);
typedef struct ssa_updater scoped_ssa_updater;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_ssa_updater, ssa_free)
