/*
 * Two lists must follow every change to the edges of a terminator: a phi has one entry for each edge, even
 * where several come from one switch, and `!prof` has one weight for each.
 */
#include "passes/utils/terminators.h"

#include "ir/attributes.h"
#include "ir/edit.h"
#include "passes/analysis/cfg.h"
#include "passes/support/faults.h"

DEFINE_FAULT(simplifycfg_keeps_phi_entries, "pf-simplifycfg",
             "Keep a phi entry for each of the edges that are folded into one");
DEFINE_FAULT(simplifycfg_keeps_weights, "pf-simplifycfg", "Keep the weight of a switch case that is removed");

static const char weights_tag[] = "branch_weights";

/* One weight for each successor, to be freed with g_free, or NULL. They are the last operands of the node. */
static uint64_t *read_weights(LLVMValueRef terminator)
{
    LLVMValueRef node = inst_metadata(terminator, "prof");
    unsigned count = LLVMGetNumSuccessors(terminator), tag_length;
    if (!node || operand_count(node) <= count ||
        g_strcmp0(LLVMGetMDString(operand(node, 0), &tag_length), weights_tag) != 0)
        return NULL;
    uint64_t *weights = g_new(uint64_t, count);
    for (unsigned i = 0; i < count; i++)
        weights[i] = LLVMConstIntGetZExtValue(operand(node, operand_count(node) - count + i));
    return weights;
}

static void write_weights(LLVMValueRef terminator, const uint64_t *weights, unsigned count)
{
    LLVMContextRef context = value_context(terminator);
    g_autofree LLVMMetadataRef *operands = g_new(LLVMMetadataRef, count + 1);
    operands[0] = LLVMMDStringInContext2(context, weights_tag, strlen(weights_tag));
    for (unsigned i = 0; i < count; i++)
        operands[i + 1] = LLVMValueAsMetadata(
            LLVMConstInt(LLVMInt32TypeInContext(context), MIN(weights[i], UINT32_MAX), false));
    inst_set_metadata(terminator, "prof",
                      LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, operands, count + 1)));
}

void terminator_keep_only(LLVMBasicBlockRef block, LLVMBasicBlockRef target)
{
    bool is_kept = false;
    FOR_EACH_SUCC(succ, block) {
        if (succ == target && (!is_kept || FAULT(simplifycfg_keeps_phi_entries)))
            is_kept = true;
        else
            phis_remove_edge(block, succ);
    }
    LLVMValueRef old = LLVMGetBasicBlockTerminator(block);
    g_auto(scoped_builder) builder = builder_before(old);
    if (target)
        LLVMBuildBr(builder, target);
    else
        LLVMBuildUnreachable(builder);
    inst_erase_with_uses(old);
}

void truncate_to_unreachable(LLVMValueRef inst)
{
    LLVMBasicBlockRef block = inst_block(inst);
    /* A phi of a block that leads to itself may go with the edge. */
    LLVMValueRef last_kept = LLVMGetPreviousInstruction(inst);
    bool keeps_only_phis = LLVMIsAPHINode(last_kept) != NULL;
    terminator_keep_only(block, NULL);
    LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
    for (LLVMValueRef doomed; (doomed = LLVMGetPreviousInstruction(end)) && doomed != last_kept;) {
        if (keeps_only_phis && LLVMIsAPHINode(doomed))
            break;
        inst_erase_with_uses(doomed);
    }
}

bool switch_remove_cases(LLVMValueRef inst, case_test *test, const void *context)
{
    g_autofree uint64_t *weights = NULL;
    unsigned old_count = LLVMGetNumSuccessors(inst), count = old_count;
    for (unsigned i = count - 1; i > 0; i--) {
        if (!test(inst, i, context))
            continue;
        if (count == old_count) {
            weights = read_weights(inst);
            inst_set_metadata(inst, "prof", NULL);
        }
        phis_remove_edge(inst_block(inst), LLVMGetSuccessor(inst, i));
        switch_remove_case(inst, i);
        count--;
        if (weights) {
            weights[0] += weights[i];
            weights[i] = weights[count];
        }
    }
    if (weights)
        write_weights(inst, weights, FAULT(simplifycfg_keeps_weights) ? old_count : count);
    return count != old_count;
}

static bool is_default(LLVMValueRef inst, unsigned successor, const void *context G_GNUC_UNUSED)
{
    return LLVMGetSuccessor(inst, successor) == LLVMGetSuccessor(inst, 0);
}

static void switch_to_branch(LLVMValueRef inst)
{
    g_auto(scoped_builder) builder = builder_before(inst);
    LLVMValueRef matches =
        LLVMBuildICmp(builder, LLVMIntEQ, operand(inst, 0), LLVMGetSwitchCaseValue(inst, 1), "case");
    LLVMValueRef branch =
        LLVMBuildCondBr(builder, matches, LLVMGetSuccessor(inst, 1), LLVMGetSuccessor(inst, 0));
    g_autofree uint64_t *weights = read_weights(inst);
    if (weights)
        write_weights(branch, (uint64_t[]){weights[1], weights[0]}, 2);
    LLVMInstructionEraseFromParent(inst);
}

LLVMBasicBlockRef terminator_target_for(LLVMValueRef terminator, LLVMValueRef constant)
{
    LLVMOpcode opcode = inst_opcode(terminator);
    if (LLVMIsUndef(constant))
        return NULL;
    if (opcode == LLVMBr)
        return LLVMGetSuccessor(terminator, LLVMIsNull(constant));
    for (unsigned i = 0, count = LLVMGetNumSuccessors(terminator); i < count; i++) {
        LLVMBasicBlockRef target = LLVMGetSuccessor(terminator, i);
        if (opcode == LLVMSwitch ? i > 0 && LLVMGetSwitchCaseValue(terminator, i) == constant
                                 : target == LLVMGetBlockAddressBasicBlock(constant))
            return target;
    }
    return opcode == LLVMSwitch ? LLVMGetSuccessor(terminator, 0) : NULL;
}

static bool has_one_target(LLVMBasicBlockRef block)
{
    FOR_EACH_SUCC(succ, block)
        if (succ != block_successor(block, 0))
            return false;
    return true;
}

bool fold_terminator(LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    LLVMOpcode opcode = inst_opcode(terminator);
    if (opcode != LLVMSwitch && opcode != LLVMIndirectBr &&
        !(opcode == LLVMBr && LLVMIsConditional(terminator)))
        return false;
    LLVMValueRef choice = operand(terminator, 0);
    if (LLVMIsUndef(choice) || LLVMIsAConstantInt(choice) || LLVMIsABlockAddress(choice)) {
        terminator_keep_only(block, terminator_target_for(terminator, choice));
        return true;
    }
    if (has_one_target(block)) {
        terminator_keep_only(block, block_successor_count(block) ? block_successor(block, 0) : NULL);
        return true;
    }
    if (opcode != LLVMSwitch)
        return false;
    bool changed = switch_remove_cases(terminator, is_default, NULL);
    if (LLVMGetNumSuccessors(terminator) > 2)
        return changed;
    switch_to_branch(terminator);
    return true;
}
