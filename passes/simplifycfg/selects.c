/*
 * A short block that only one branch leads to can run unconditionally, if all of it is safe to speculate. The
 * branch then chooses between values, not paths, and a select does that. A select passes on poison only from
 * the side that it picks, just as a phi does, so the speculated instructions keep their flags.
 */
#include "passes/analysis/safe_load.h"
#include "passes/simplifycfg/simplifycfg.h"
#include "passes/utils/blocks.h"
#include "passes/utils/effects.h"
#include "passes/utils/motion.h"
#include "passes/utils/simplify.h"
#include "passes/utils/terminators.h"

DEFINE_FAULT(simplifycfg_speculates_load, "pf-simplifycfg",
             "Speculate a load through a pointer that may be invalid");
DEFINE_FAULT(simplifycfg_keeps_store_alignment, "pf-simplifycfg",
             "Speculate a store with an alignment that held only under its guard");
DEFINE_FAULT(simplifycfg_ors_conditions, "pf-simplifycfg",
             "Join two conditions with `and` or `or`, which lets poison in the second through");

enum { MAX_SPECULATED = 3, MAX_SELECTS = 4, MAX_LOOK_BACK = 8 };

/* The store before `branch` whose value is still in the place that `store` overwrites, or NULL. No call lies
 * between them, so this thread may write there, and writing the same again changes nothing. */
static LLVMValueRef earlier_store(LLVMValueRef store, LLVMValueRef branch)
{
    LLVMValueRef inst = branch;
    for (int steps = 0; steps < MAX_LOOK_BACK && (inst = LLVMGetPreviousInstruction(inst)); steps++)
        if (inst_has_side_effects(inst))
            break;
    bool matches = LLVMIsAStoreInst(inst) && inst_is_simple_access(inst) && inst_is_simple_access(store) &&
                   operand(inst, 1) == operand(store, 1) &&
                   LLVMTypeOf(operand(inst, 0)) == LLVMTypeOf(operand(store, 0));
    return matches ? inst : NULL;
}

static bool can_run_early(const struct simplifier *simplifier, LLVMValueRef inst, LLVMValueRef branch)
{
    if (!LLVMIsALoadInst(inst))
        return inst_can_speculate(inst);
    return FAULT(simplifycfg_speculates_load) || load_can_move_to(simplifier->layout, inst, branch);
}

/* With `may_store`, the last instruction may be a store that repeats an earlier one's address. */
static bool is_cheap_side(const struct simplifier *simplifier, LLVMBasicBlockRef side, LLVMValueRef branch,
                          bool may_store)
{
    LLVMValueRef end = LLVMGetBasicBlockTerminator(side);
    if (side == inst_block(branch) || !block_single_pred(side) || block_has_address_taken(side))
        return false;
    unsigned size = 0;
    for (LLVMValueRef inst = LLVMGetFirstInstruction(side); inst != end;
         inst = LLVMGetNextInstruction(inst)) {
        bool is_last_store = may_store && LLVMIsAStoreInst(inst) && LLVMGetNextInstruction(inst) == end;
        if (++size > MAX_SPECULATED ||
            !(is_last_store ? earlier_store(inst, branch) != NULL : can_run_early(simplifier, inst, branch)))
            return false;
    }
    return true;
}

/* `taken` where `branch` goes to `side`, and `otherwise` where it does not. */
static LLVMValueRef choose(LLVMValueRef branch, LLVMBasicBlockRef side, LLVMValueRef taken,
                           LLVMValueRef otherwise)
{
    LLVMValueRef both = common_refinement(taken, otherwise);
    if (both)
        return both;
    bool if_true = LLVMGetSuccessor(branch, 0) == side;
    g_auto(scoped_builder) builder = builder_before(branch);
    LLVMValueRef select = LLVMBuildSelect(builder, LLVMGetCondition(branch), if_true ? taken : otherwise,
                                          if_true ? otherwise : taken, "chosen");
    if (LLVMIsASelectInst(select))
        inst_set_metadata(select, "prof", inst_metadata(branch, "prof"));
    return select;
}

static void speculate_side(LLVMBasicBlockRef side, LLVMValueRef branch)
{
    LLVMValueRef store = LLVMIsAStoreInst(LLVMGetPreviousInstruction(LLVMGetBasicBlockTerminator(side)));
    LLVMValueRef earlier = store ? earlier_store(store, branch) : NULL;
    FOR_EACH_INST_SAFE(inst, side) {
        if (LLVMIsATerminatorInst(inst))
            break;
        if (inst == store) {

            LLVMSetOperand(inst, 0, choose(branch, side, operand(inst, 0), operand(earlier, 0)));
            if (!FAULT(simplifycfg_keeps_store_alignment))
                LLVMSetAlignment(inst, LLVMGetAlignment(earlier));
            STAT("pf-simplifycfg", "stores speculated");
        }
        inst_speculate_before(inst, branch);
    }
}

/* Two ways from a branch arrive at `join`: one from its successor `side`, and one from `other`. */
struct meeting {
    LLVMValueRef branch;
    LLVMBasicBlockRef side, other, join;
};

static bool needs_few_selects(struct meeting ways)
{
    unsigned count = 0;
    FOR_EACH_PHI(phi, ways.join)
        if (phi_value_for(phi, ways.side) != phi_value_for(phi, ways.other) && ++count > MAX_SELECTS)
            return false;
    return true;
}

/* Sends all runs through `side`, and lets its phi entries speak for both ways. */
static void take_side_always(struct meeting ways)
{
    FOR_EACH_PHI(phi, ways.join) {
        unsigned entry = (unsigned)phi_find_entry(phi, ways.side);
        LLVMSetOperand(phi, entry,
                       choose(ways.branch, ways.side, operand(phi, entry), phi_value_for(phi, ways.other)));
    }
    debug_records_drop_values(LLVMGetBasicBlockTerminator(ways.side));
    terminator_keep_only(inst_block(ways.branch), ways.side);
}

/* A triangle is a diamond whose other side is just an edge. */
static bool fold_diamond_from(const struct simplifier *simplifier, LLVMValueRef branch, unsigned side_index)
{
    LLVMBasicBlockRef side = LLVMGetSuccessor(branch, side_index),
                      other = LLVMGetSuccessor(branch, !side_index);
    LLVMBasicBlockRef join = block_jump_target(side);
    bool is_triangle = join == other;
    struct meeting ways = {branch, side, is_triangle ? inst_block(branch) : other, join};
    if (!join ||
        (!is_triangle &&
         (block_jump_target(other) != join || !is_cheap_side(simplifier, other, branch, false))) ||
        !is_cheap_side(simplifier, side, branch, is_triangle) || !needs_few_selects(ways))
        return false;
    speculate_side(side, branch);
    if (!is_triangle)
        speculate_side(other, branch);
    take_side_always(ways);
    if (!is_triangle && remove_dead_block(other))
        forget_block(simplifier, other);
    STAT("pf-simplifycfg", "diamonds turned into selects");
    return true;
}

bool fold_diamond(const struct simplifier *simplifier, LLVMBasicBlockRef block)
{
    LLVMValueRef branch = two_way_branch(block);
    return branch && (fold_diamond_from(simplifier, branch, 0) || fold_diamond_from(simplifier, branch, 1));
}

static LLVMValueRef join_conditions(struct meeting ways, LLVMValueRef second)
{
    LLVMValueRef condition = LLVMGetCondition(second);
    bool joins_if_true = LLVMGetSuccessor(second, 0) == ways.join;
    if (FAULT(simplifycfg_ors_conditions) &&
        joins_if_true == (LLVMGetSuccessor(ways.branch, 0) == ways.join)) {
        g_auto(scoped_builder) builder = builder_before(ways.branch);
        return LLVMBuildBinOp(builder, joins_if_true ? LLVMOr : LLVMAnd, LLVMGetCondition(ways.branch),
                              condition, "");
    }
    return choose(ways.branch, ways.side, condition,
                  LLVMConstInt(LLVMTypeOf(condition), joins_if_true, false));
}

/* `if (a) goto join; if (b) goto join;` becomes one branch on `a ? true : b`. */
static bool fold_chain_from(const struct simplifier *simplifier, LLVMValueRef branch, unsigned side_index)
{
    struct meeting ways = {branch, LLVMGetSuccessor(branch, side_index), inst_block(branch),
                           LLVMGetSuccessor(branch, !side_index)};
    LLVMValueRef second = two_way_branch(ways.side);
    if (!second || (LLVMGetSuccessor(second, 0) != ways.join && LLVMGetSuccessor(second, 1) != ways.join) ||
        !is_cheap_side(simplifier, ways.side, branch, false) || !needs_few_selects(ways))
        return false;
    speculate_side(ways.side, branch);
    LLVMSetCondition(second, join_conditions(ways, second));
    inst_set_metadata(second, "prof", NULL);
    take_side_always(ways);
    STAT("pf-simplifycfg", "chained branches joined");
    return true;
}

bool fold_chained_branch(const struct simplifier *simplifier, LLVMBasicBlockRef block)
{
    LLVMValueRef branch = two_way_branch(block);
    return branch && (fold_chain_from(simplifier, branch, 0) || fold_chain_from(simplifier, branch, 1));
}
