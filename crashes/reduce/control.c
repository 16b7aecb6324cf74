/* Edits of control flow. */
#include "crashes/reduce/edits.h"
#include "crashes/reduce/surgery.h"
#include "ir/attributes.h"

void edit_take_first_edge(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef terminator)
{
    unsigned plain = inst_opcode(terminator) == LLVMBr;
    if (LLVMGetNumSuccessors(terminator) <= plain || !edit_wanted(editor, 0))
        return;
    if (inst_opcode(terminator) == LLVMInvoke)
        call_instead(editor_arena(editor), terminator);
    cut_terminator(terminator, LLVMGetSuccessor(terminator, 0));
}

void edit_take_other_edge(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef terminator)
{
    for (unsigned i = 1; i < LLVMGetNumSuccessors(terminator); i++) {
        LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, i);
        if (!edit_wanted(editor, i))
            continue;
        drop_landing_pad(successor);
        cut_terminator(terminator, successor);
        return;
    }
}

void edit_return_early(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef terminator)
{
    LLVMBasicBlockRef block = inst_block(terminator);
    if (inst_opcode(terminator) != LLVMRet && edit_wanted(editor, 0)) {
        cut_terminator(terminator, NULL);
        return_zero(block);
    }
}

void edit_drop_switch_case(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef terminator)
{
    if (inst_opcode(terminator) != LLVMSwitch)
        return;
    for (unsigned i = LLVMGetNumSuccessors(terminator) - 1; i > 0; i--)
        if (edit_wanted(editor, i)) {
            phis_remove_edge(inst_block(terminator), LLVMGetSuccessor(terminator, i));
            switch_remove_case(terminator, i);
        }
}

void edit_drop_destination(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef terminator)
{
    if (inst_opcode(terminator) != LLVMIndirectBr)
        return;
    block_vec kept = {0};
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        if (edit_wanted(editor, i))
            phis_remove_edge(inst_block(terminator), LLVMGetSuccessor(terminator, i));
        else
            VEC_PUSH(editor_arena(editor), &kept, LLVMGetSuccessor(terminator, i));
    if (kept.count == LLVMGetNumSuccessors(terminator))
        return;
    g_auto(scoped_builder) builder = builder_before(terminator);
    LLVMValueRef branch = LLVMBuildIndirectBr(builder, operand(terminator, 0), kept.count);
    VEC_FOR_EACH(block, &kept)
        LLVMAddDestination(branch, *block);
    LLVMInstructionEraseFromParent(terminator);
}

/* A landing pad needs a clause or `cleanup`, so one that loses its last clause gets that. */
void edit_drop_clause(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef pad)
{
    if (inst_opcode(pad) != LLVMLandingPad)
        return;
    value_vec kept = {0};
    for (unsigned i = 0; i < LLVMGetNumClauses(pad); i++)
        if (!edit_wanted(editor, i))
            VEC_PUSH(editor_arena(editor), &kept, LLVMGetClause(pad, i));
    if (kept.count == LLVMGetNumClauses(pad))
        return;
    g_auto(scoped_builder) builder = builder_before(pad);
    LLVMValueRef plain = LLVMBuildLandingPad(builder, LLVMTypeOf(pad), NULL, kept.count, "");
    LLVMSetCleanup(plain, LLVMIsCleanup(pad) || !kept.count);
    VEC_FOR_EACH(clause, &kept)
        LLVMAddClause(plain, *clause);
    value_take_name(plain, pad);
    inst_replace_and_erase(pad, plain);
}

/* NULL unless `terminator` is an unconditional branch to another block. */
static LLVMBasicBlockRef jump_target(LLVMValueRef terminator)
{
    bool jumps = inst_opcode(terminator) == LLVMBr && !LLVMIsConditional(terminator) &&
                 LLVMGetSuccessor(terminator, 0) != inst_block(terminator);
    return jumps ? LLVMGetSuccessor(terminator, 0) : NULL;
}

void edit_merge_blocks(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef terminator)
{
    LLVMBasicBlockRef block = inst_block(terminator), next = jump_target(terminator);
    if (!next || !value_has_one_use(LLVMBasicBlockAsValue(next)) || !edit_wanted(editor, 0))
        return;
    FOR_EACH_PHI_SAFE(phi, next) {
        if (LLVMGetIncomingValue(phi, 0) == phi)
            inst_erase_with_uses(phi);
        else
            inst_replace_and_erase(phi, LLVMGetIncomingValue(phi, 0));
    }
    LLVMInstructionEraseFromParent(terminator);
    for (unsigned i = 0; i < block_successor_count(next); i++)
        phis_rename_block(block_successor(next, i), next, block);
    block_splice_tail(block, LLVMGetFirstInstruction(next));
    LLVMDeleteBasicBlock(next);
}

void edit_skip_empty_block(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef terminator)
{
    LLVMBasicBlockRef block = inst_block(terminator), next = jump_target(terminator);
    LLVMValueRef label = LLVMBasicBlockAsValue(block);
    if (!next || LLVMGetFirstInstruction(block) != terminator || !value_has_uses(label) ||
        !edit_wanted(editor, 0))
        return;
    FOR_EACH_PHI(phi, next)
        FOR_EACH_USE(use, label)
            if (LLVMIsAInstruction(LLVMGetUser(use)))
                phi_add_entry(phi, phi_value_for(phi, block), inst_block(LLVMGetUser(use)));
    cut_terminator(terminator, NULL);
    LLVMReplaceAllUsesWith(label, LLVMBasicBlockAsValue(next));
    LLVMDeleteBasicBlock(block);
}

void edit_drop_orphan_block(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED,
                            LLVMValueRef terminator)
{
    LLVMBasicBlockRef block = inst_block(terminator);
    if (!LLVMGetPreviousBasicBlock(block) || value_has_uses(LLVMBasicBlockAsValue(block)) ||
        !edit_wanted(editor, 0))
        return;
    cut_terminator(terminator, NULL);
    FOR_EACH_INST_REVERSE_SAFE(inst, block)
        inst_erase_with_uses(inst);
    LLVMDeleteBasicBlock(block);
}

/* Only marks the callee: LLVM's always-inline does the work, and removes a callee that is local. */
void edit_inline_call(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    LLVMValueRef callee = inst_is_call(inst) ? call_direct_callee(inst) : NULL;
    if (!callee || LLVMIsDeclaration(callee) || callee == inst_function(inst) || !edit_wanted(editor, 0))
        return;
    attr_remove_named(inst, ATTRS_OF_FUNCTION, "noinline");
    attr_remove_named(callee, ATTRS_OF_FUNCTION, "noinline");
    attr_remove_named(callee, ATTRS_OF_FUNCTION, "optnone");
    attr_add_named(callee, ATTRS_OF_FUNCTION, "alwaysinline", 0);
    LLVMSetLinkage(callee, LLVMInternalLinkage);
}
