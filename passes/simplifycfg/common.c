/* Code that several paths have in common needs to exist only once: at their start, or at their end. */
#include "passes/simplifycfg/simplifycfg.h"
#include "passes/utils/effects.h"
#include "passes/utils/motion.h"

DEFINE_FAULT(simplifycfg_hoists_flags, "pf-simplifycfg",
             "Keep the flags of one of two instructions that are merged");

static bool can_be_merged(LLVMValueRef inst)
{
    if (LLVMIsAPHINode(inst) || LLVMIsAAllocaInst(inst) || LLVMIsATerminatorInst(inst) ||
        !inst_can_duplicate(inst))
        return false;
    return !inst_is_call(inst) ||
           !(call_must_precede_return(inst) || call_attr_get(inst, ATTRS_OF_FUNCTION, "nomerge"));
}

/* Two calls may pass the same arguments, one of them as variadic and the other not. */
static bool are_identical(LLVMValueRef a, LLVMValueRef b)
{
    return inst_is_same_operation(a, b) &&
           (!inst_is_call(a) || LLVMGetCalledFunctionType(a) == LLVMGetCalledFunctionType(b));
}

/* `kept` now runs on both paths, so it may claim only what both claimed. */
static void merge_identical(LLVMValueRef kept, LLVMValueRef duplicate)
{
    if (!FAULT(simplifycfg_hoists_flags))
        inst_set_flags(kept, inst_flags(kept) & inst_flags(duplicate));
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(kept, &count);
    for (unsigned i = 0; i < count; i++) {
        unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
        if (kind != metadata_kind_named(value_context(kept), "dbg") &&
            LLVMGetMetadata(kept, kind) != LLVMGetMetadata(duplicate, kind))
            LLVMSetMetadata(kept, kind, NULL);
    }
    LLVMDisposeValueMetadataEntries(entries);
    inst_replace_and_erase(duplicate, kept);
}

bool hoist_common_code(LLVMBasicBlockRef block)
{
    LLVMValueRef branch = two_way_branch(block);
    if (!branch)
        return false;
    LLVMBasicBlockRef left = LLVMGetSuccessor(branch, 0), right = LLVMGetSuccessor(branch, 1);
    if (left == block || right == block || !block_single_pred(left) || !block_single_pred(right))
        return false;
    for (bool changed = false;; changed = true) {
        LLVMValueRef kept = LLVMGetFirstInstruction(left), duplicate = LLVMGetFirstInstruction(right);
        if (!are_identical(kept, duplicate) || !can_be_merged(kept) || !can_be_merged(duplicate))
            return changed;
        inst_hoist_before(kept, branch);
        merge_identical(kept, duplicate);
        STAT("pf-simplifycfg", "common instructions hoisted");
    }
}

static bool can_share_return(LLVMValueRef terminator)
{
    if (inst_opcode(terminator) != LLVMRet)
        return false;
    /* One bitcast may lie between such a call and the return. */
    LLVMValueRef before = LLVMGetPreviousInstruction(terminator);
    if (LLVMIsABitCastInst(before))
        before = LLVMGetPreviousInstruction(before);
    return !(LLVMIsACallInst(before) && call_must_precede_return(before)) &&
           (operand_count(terminator) == 0 || value_type_kind(operand(terminator, 0)) != LLVMTokenTypeKind);
}

/* With one return, the paths to it close into diamonds that the other rules can fold. */
bool merge_returns(struct arena *arena, LLVMValueRef function)
{
    value_vec returns = {0};
    FOR_EACH_BLOCK(block, function)
        if (can_share_return(LLVMGetBasicBlockTerminator(block)))
            VEC_PUSH(arena, &returns, LLVMGetBasicBlockTerminator(block));
    if (returns.count < 2)
        return false;
    LLVMBasicBlockRef shared = LLVMAppendBasicBlockInContext(value_context(function), function, "return");
    g_auto(scoped_builder) at_end = builder_at_end(shared);
    LLVMValueRef result = operand_count(returns.items[0])
                              ? LLVMBuildPhi(at_end, LLVMTypeOf(operand(returns.items[0], 0)), "result")
                              : NULL;
    LLVMBuildRet(at_end, result);
    VEC_FOR_EACH(old, &returns) {
        if (result)
            phi_add_entry(result, operand(*old, 0), inst_block(*old));
        g_auto(scoped_builder) builder = builder_before(*old);
        LLVMBuildBr(builder, shared);
        LLVMInstructionEraseFromParent(*old);
    }
    STAT_ADD("pf-simplifycfg", "returns merged", returns.count);
    return true;
}
