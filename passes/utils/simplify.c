/*
 * Constant operands go to LLVM's folder; the rest is a handful of identities. A result may be more defined
 * than the instruction (`x - x` is 0 although x may be poison), but never less. The identities look a fixed
 * number of operands deep, so unreachable code that refers to itself cannot trap them.
 */
#include "passes/utils/simplify.h"

#include "ir/edit.h"
#include "passes/support/faults.h"
#include "passes/utils/dead.h"
#include "passes/utils/effects.h"

DEFINE_FAULT(simplifycfg_undef_takes_poison, "pf-simplifycfg", "Replace undef by a value that may be poison");
DEFINE_FAULT(simplifycfg_phi_ignores_dominance, "pf-simplifycfg",
             "Replace a phi of poison and a value by that value where it is not available");

enum { MAX_FOLDED_OPERANDS = 8 };

static bool is_zero(LLVMValueRef value)
{
    return LLVMIsNull(value);
}

static bool is_one(LLVMValueRef value)
{
    return LLVMIsAConstantInt(value) && const_int_words(value)[0] == 1 &&
           value == LLVMConstInt(LLVMTypeOf(value), 1, false);
}

static bool is_all_ones(LLVMValueRef value)
{
    return LLVMIsConstant(value) && value == LLVMConstAllOnes(LLVMTypeOf(value));
}

static LLVMValueRef zero_like(LLVMValueRef value)
{
    return LLVMConstNull(LLVMTypeOf(value));
}

/* The folder loses track of where the pointers of a constant expression came from, and lets undef spread to
 * bits that are fixed: it takes `inttoptr i32 undef` to be undef in all 64. */
static bool is_foldable(LLVMValueRef value)
{
    return LLVMIsConstant(value) && (LLVMIsPoison(value) || value_is_never_undef_or_poison(value));
}

static LLVMValueRef fold_constants(LLVMValueRef inst)
{
    LLVMValueRef operands[MAX_FOLDED_OPERANDS];
    unsigned count = operand_count(inst);
    if (count == 0 || count > MAX_FOLDED_OPERANDS)
        return NULL;
    for (unsigned i = 0; i < count; i++)
        if (!is_foldable(operands[i] = operand(inst, i)))
            return NULL;
    if (!inst_is_movable(inst) || inst_may_read(inst) || (inst_is_call(inst) && !LLVMIsAIntrinsicInst(inst)))
        return NULL;
    LLVMValueRef folded = fold_inst(inst, operands, count);
    return folded && !LLVMIsAConstantExpr(folded) ? folded : NULL;
}

static LLVMValueRef simplify_commutative(LLVMOpcode opcode, LLVMValueRef x, LLVMValueRef y)
{
    switch (opcode) {
    case LLVMAdd: return is_zero(y) ? x : NULL;
    case LLVMMul: return is_zero(y) ? y : is_one(y) ? x : NULL;
    case LLVMAnd: return is_zero(y) ? y : x == y || is_all_ones(y) ? x : NULL;
    case LLVMOr: return is_all_ones(y) ? y : x == y || is_zero(y) ? x : NULL;
    default:
        if (inst_opcode(x) == LLVMXor && operand(x, 1) == y)
            return operand(x, 0);
        return is_zero(y) ? x : x == y ? zero_like(x) : NULL;
    }
}

static LLVMValueRef simplify_arithmetic(LLVMOpcode opcode, LLVMValueRef x, LLVMValueRef y)
{
    if (x != y && opcode != LLVMXor && !LLVMIsConstant(y) && !LLVMIsConstant(x))
        return NULL;
    switch (opcode) {
    case LLVMSub: return is_zero(y) ? x : x == y ? zero_like(x) : NULL;
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr: return is_zero(x) || is_zero(y) ? x : NULL;
    case LLVMUDiv:
    case LLVMSDiv: return is_one(y) ? x : NULL;
    case LLVMURem:
    case LLVMSRem: return is_one(y) || x == y ? zero_like(x) : NULL;
    default: {
        LLVMValueRef found = simplify_commutative(opcode, x, y);
        return found ? found : simplify_commutative(opcode, y, x);
    }
    }
}

static LLVMValueRef truth_like(LLVMValueRef compare, bool truth)
{
    return truth ? LLVMConstAllOnes(LLVMTypeOf(compare)) : zero_like(compare);
}

static LLVMValueRef simplify_compare(LLVMValueRef compare)
{
    LLVMValueRef x = operand(compare, 0), y = operand(compare, 1);
    LLVMIntPredicate is = LLVMGetICmpPredicate(compare);
    if (x == y)
        return truth_like(compare, is == LLVMIntEQ || is == LLVMIntUGE || is == LLVMIntULE ||
                                       is == LLVMIntSGE || is == LLVMIntSLE);
    if (is_zero(y) && (is == LLVMIntULT || is == LLVMIntUGE))
        return truth_like(compare, is == LLVMIntUGE);
    bool is_boolean = LLVMTypeOf(x) == LLVMTypeOf(compare);
    return is_boolean && ((is == LLVMIntNE && is_zero(y)) || (is == LLVMIntEQ && is_all_ones(y))) ? x : NULL;
}

static bool refines(LLVMValueRef better, LLVMValueRef worse)
{
    if (better == worse || LLVMIsPoison(worse))
        return true;
    return LLVMIsUndef(worse) && (FAULT(simplifycfg_undef_takes_poison) || value_is_never_poison(better));
}

LLVMValueRef common_refinement(LLVMValueRef a, LLVMValueRef b)
{
    return refines(a, b) ? a : refines(b, a) ? b : NULL;
}

static LLVMValueRef simplify_select(LLVMValueRef select)
{
    LLVMValueRef condition = operand(select, 0), if_true = operand(select, 1), if_false = operand(select, 2);
    if (is_zero(condition) || is_all_ones(condition))
        return is_zero(condition) ? if_false : if_true;
    if (LLVMTypeOf(condition) == LLVMTypeOf(select) && is_all_ones(if_true) && is_zero(if_false))
        return condition;
    return common_refinement(if_true, if_false);
}

static bool is_available_everywhere(LLVMValueRef value)
{
    return !LLVMIsAInstruction(value) ||
           (!LLVMGetPreviousBasicBlock(inst_block(value)) && !LLVMIsATerminatorInst(value));
}

/* A value that arrives on every edge dominates the phi. One that stands in for undef on some need not. */
static LLVMValueRef simplify_phi(LLVMValueRef phi)
{
    LLVMValueRef only = NULL;
    for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++) {
        LLVMValueRef value = LLVMGetIncomingValue(phi, i);
        if (value == phi || value == only)
            continue;
        LLVMValueRef both = only ? common_refinement(only, value) : value;
        if (!both || (only && !FAULT(simplifycfg_phi_ignores_dominance) && !is_available_everywhere(both)))
            return NULL;
        only = both;
    }
    return only ? only : LLVMGetPoison(LLVMTypeOf(phi));
}

static LLVMValueRef if_same_type(LLVMValueRef value, LLVMValueRef inst)
{
    return LLVMTypeOf(value) == LLVMTypeOf(inst) ? value : NULL;
}

static LLVMValueRef simplify_gep(LLVMValueRef gep)
{
    for (unsigned i = 1, count = operand_count(gep); i < count; i++)
        if (!is_zero(operand(gep, i)))
            return NULL;
    return if_same_type(operand(gep, 0), gep);
}

static LLVMValueRef simplify_extract(LLVMValueRef extract)
{
    LLVMValueRef insert = operand(extract, 0);
    unsigned depth = LLVMGetNumIndices(extract);
    bool reads_it_back =
        inst_opcode(insert) == LLVMInsertValue && LLVMGetNumIndices(insert) == depth &&
        memcmp(LLVMGetIndices(insert), LLVMGetIndices(extract), depth * sizeof(unsigned)) == 0;
    return reads_it_back ? operand(insert, 1) : NULL;
}

static LLVMValueRef simplify_trunc(LLVMValueRef trunc)
{
    LLVMValueRef wide = operand(trunc, 0);
    bool is_extension = inst_opcode(wide) == LLVMZExt || inst_opcode(wide) == LLVMSExt;
    return is_extension ? if_same_type(operand(wide, 0), trunc) : NULL;
}

static LLVMValueRef apply_identities(LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    switch (opcode) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor: return simplify_arithmetic(opcode, operand(inst, 0), operand(inst, 1));
    case LLVMICmp: return simplify_compare(inst);
    case LLVMSelect: return simplify_select(inst);
    case LLVMPHI: return simplify_phi(inst);
    case LLVMGetElementPtr: return simplify_gep(inst);
    case LLVMExtractValue: return simplify_extract(inst);
    case LLVMTrunc: return simplify_trunc(inst);
    case LLVMBitCast: return if_same_type(operand(inst, 0), inst);
    case LLVMFreeze: return value_is_never_undef_or_poison(operand(inst, 0)) ? operand(inst, 0) : NULL;
    default: return NULL;
    }
}

LLVMValueRef simplify_inst(LLVMValueRef inst)
{
    LLVMValueRef found = fold_constants(inst);
    found = found ? found : apply_identities(inst);
    /* Only unreachable code can be its own operand. */
    return found == inst ? LLVMGetPoison(LLVMTypeOf(inst)) : found;
}

static void replace(struct worklist *list, LLVMValueRef inst, LLVMValueRef replacement)
{
    worklist_push_users(list, inst);
    LLVMReplaceAllUsesWith(inst, replacement);
    erase_and_revisit_operands(list, inst);
}

unsigned simplify_worklist(struct worklist *list)
{
    unsigned count = 0;
    for (LLVMValueRef inst, simpler; (inst = worklist_pop(list));) {
        if (inst_is_trivially_dead(inst))
            erase_and_revisit_operands(list, inst);
        else if ((simpler = simplify_inst(inst)))
            replace(list, inst, simpler);
        else
            continue;
        count++;
    }
    return count;
}

void replace_and_simplify(struct arena *arena, LLVMValueRef inst, LLVMValueRef replacement)
{
    struct worklist list = worklist_new(arena);
    replace(&list, inst, replacement);
    simplify_worklist(&list);
}
