#include "ir/edit.h"

#include <llvm-c/DebugInfo.h>

void inst_replace_and_erase(LLVMValueRef inst, LLVMValueRef replacement)
{
    LLVMReplaceAllUsesWith(inst, replacement);
    LLVMInstructionEraseFromParent(inst);
}

void inst_erase_with_uses(LLVMValueRef inst)
{
    LLVMTypeRef type = LLVMTypeOf(inst);
    if (value_has_uses(inst))
        LLVMReplaceAllUsesWith(inst, LLVMGetTypeKind(type) == LLVMTokenTypeKind ? LLVMConstNull(type)
                                                                                : LLVMGetPoison(type));
    LLVMInstructionEraseFromParent(inst);
}

void use_set(LLVMUseRef use, LLVMValueRef value)
{
    LLVMSetOperand(LLVMGetUser(use), use_operand_index(use), value);
}

void value_take_name(LLVMValueRef to, LLVMValueRef from)
{
    size_t length;
    const char *old = LLVMGetValueName2(from, &length);
    g_autofree char *name = g_memdup2(old, length);
    LLVMSetValueName2(from, "", 0);
    LLVMSetValueName2(to, name, length);
}

LLVMValueRef phi_new(LLVMBasicBlockRef block, LLVMTypeRef type, const char *name)
{
    /* A builder would put it behind the debug records of the first instruction. */
    g_auto(scoped_builder) nowhere = LLVMCreateBuilderInContext(LLVMGetTypeContext(type));
    LLVMValueRef phi = LLVMBuildPhi(nowhere, type, name);
    inst_insert(phi, block, LLVMGetFirstInstruction(block));
    return phi;
}

LLVMValueRef phi_value_for(LLVMValueRef phi, LLVMBasicBlockRef block)
{
    int entry = phi_find_entry(phi, block);
    return entry < 0 ? NULL : LLVMGetIncomingValue(phi, (unsigned)entry);
}

void phi_add_entry(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef block)
{
    LLVMAddIncoming(phi, &value, &block, 1);
}

void phis_remove_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    FOR_EACH_PHI_SAFE(phi, to) {
        int entry = phi_find_entry(phi, from);
        if (entry >= 0)
            phi_remove_entry(phi, (unsigned)entry);
        if (LLVMCountIncoming(phi) == 0)
            inst_erase_with_uses(phi);
    }
}

void phis_rename_block(LLVMBasicBlockRef block, LLVMBasicBlockRef old_block, LLVMBasicBlockRef new_block)
{
    FOR_EACH_PHI(phi, block)
        for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++)
            if (LLVMGetIncomingBlock(phi, i) == old_block)
                phi_set_block(phi, i, new_block);
}

LLVMBuilderRef builder_before(LLVMValueRef position)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(value_context(position));
    LLVMPositionBuilderBefore(builder, position);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(position));
    return builder;
}

LLVMBuilderRef builder_at_end(LLVMBasicBlockRef block)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(value_context(LLVMBasicBlockAsValue(block)));
    LLVMPositionBuilderAtEnd(builder, block);
    return builder;
}
