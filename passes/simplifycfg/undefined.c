/*
 * A run that is bound to reach undefined behaviour may do anything from there on. So code after such a point
 * becomes `unreachable`, that spreads backwards over whatever cannot stop the run, and branches stop leading
 * to it.
 */
#include "passes/simplifycfg/simplifycfg.h"
#include "passes/utils/effects.h"
#include "passes/utils/terminators.h"

DEFINE_FAULT(simplifycfg_deletes_last_call, "pf-simplifycfg",
             "Delete a call before `unreachable` although it may never return");

static bool is_invalid_address(LLVMValueRef pointer, LLVMValueRef user)
{
    if (LLVMIsPoison(pointer))
        return true;
    return LLVMIsAConstantPointerNull(pointer) && LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)) == 0 &&
           !attr_get(inst_function(user), ATTRS_OF_FUNCTION, "null_pointer_is_valid");
}

static bool is_undefined(LLVMValueRef inst)
{
    /* An aggregate may have no bytes at all. */
    if (LLVMIsAStoreInst(inst))
        return is_invalid_address(operand(inst, 1), inst) && !LLVMGetVolatile(inst) &&
               value_type_kind(operand(inst, 0)) != LLVMStructTypeKind &&
               value_type_kind(operand(inst, 0)) != LLVMArrayTypeKind;
    if (!LLVMIsACallInst(inst))
        return false;
    if (inst_is_intrinsic(inst, "llvm.assume"))
        return LLVMIsNull(operand(inst, 0)) || LLVMIsUndef(operand(inst, 0));
    return is_invalid_address(LLVMGetCalledValue(inst), inst);
}

static bool never_returns(LLVMValueRef inst)
{
    return LLVMIsACallInst(inst) && call_attr_get(inst, ATTRS_OF_FUNCTION, "noreturn") &&
           !call_must_precede_return(inst);
}

/* The first instruction that no defined run gets past, or NULL. */
static LLVMValueRef first_undefined(LLVMBasicBlockRef block)
{
    FOR_EACH_INST(inst, block) {
        if (LLVMIsAUnreachableInst(inst) || is_undefined(inst))
            return inst;
        if (never_returns(inst))
            return LLVMGetNextInstruction(inst);
    }
    return NULL;
}

/* Pads and tokens are structure that other blocks rely on. */
static bool leads_straight_on(LLVMValueRef inst)
{
    if (inst_is_pad(inst) || value_type_kind(inst) == LLVMTokenTypeKind || never_returns(inst) ||
        inst_is_intrinsic(inst, "llvm.localescape"))
        return false;
    return inst_always_continues(inst) || FAULT(simplifycfg_deletes_last_call);
}

bool cut_at_undefined_behaviour(LLVMBasicBlockRef block)
{
    LLVMValueRef cut = first_undefined(block);
    if (!cut)
        return false;
    for (LLVMValueRef before; (before = LLVMGetPreviousInstruction(cut)) && leads_straight_on(before);)
        cut = before;
    if (LLVMIsAUnreachableInst(cut))
        return false;
    truncate_to_unreachable(cut);
    STAT("pf-simplifycfg", "blocks cut short");
    return true;
}

static bool is_dead_end(LLVMBasicBlockRef block)
{
    return LLVMIsAUnreachableInst(LLVMGetFirstInstruction(block)) != NULL;
}

static bool is_dead_case(LLVMValueRef inst, unsigned successor, const void *context G_GNUC_UNUSED)
{
    LLVMBasicBlockRef target = LLVMGetSuccessor(inst, successor);
    (void)inst;
    return is_dead_end(target);
}

static bool drop_edges(LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    if (inst_opcode(terminator) != LLVMBr && inst_opcode(terminator) != LLVMSwitch)
        return false;
    LLVMBasicBlockRef only_live = NULL;
    bool has_dead_end = false;
    FOR_EACH_SUCC(succ, block) {
        if (is_dead_end(succ))
            has_dead_end = true;
        else if (only_live && only_live != succ)
            return inst_opcode(terminator) == LLVMSwitch &&
                   switch_remove_cases(terminator, is_dead_case, NULL);
        else
            only_live = succ;
    }
    if (has_dead_end)
        terminator_keep_only(block, only_live);
    return has_dead_end;
}

bool drop_edges_to_unreachable(LLVMBasicBlockRef block)
{
    bool changed = drop_edges(block);
    STAT_ADD("pf-simplifycfg", "branches to unreachable dropped", changed);
    return changed;
}
