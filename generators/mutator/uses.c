/* Mutations of what uses what, and of where an instruction stands. */
#include "generators/mutator/mutations.h"

bool change_operand(struct site *site)
{
    struct builder *b = site->b;
    LLVMValueRef inst = site->inst;
    unsigned index = below(b, operand_count(inst));
    if (index >= operand_count(inst) || !operand_is_free(inst, index))
        return false;
    LLVMValueRef old = operand(inst, index);
    struct type *type = type_of(b, LLVMTypeOf(old));
    if (!type)
        return false;
    bool is_phi = inst_opcode(inst) == LLVMPHI;
    open_scope(site, is_phi ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(inst, index)) : inst);
    value_set others = in_scope(b) & ~value_in_scope(b, old)->bit;
    if (type->kind == KIND_POINTER && !(others & type->values))
        return false;
    LLVMValueRef other =
        pick_or_constant(b, type, type->kind != KIND_POINTER && chance(b, 30) ? 0 : others)->ref;
    set_operand(inst, index, other);
    return other != old;
}

bool insert_code(struct site *site)
{
    struct builder *b = site->b;
    LLVMValueRef position = insertion_point(site->inst);
    if (!position)
        return false;
    struct gap gap = open_gap(site, position);
    unsigned before = b->instructions;
    /* Starting from an operand of the instruction tends to put the new code between the two. */
    b->frame.unused = b->frame.warm[0];
    value_set start = b->frame.unused;
    for (unsigned count = 1 + chance(b, 30); count; count--)
        emit_statement(b);
    b->frame.unused &= ~start;
    close_gap(site, gap);
    return b->instructions != before;
}

/* Excludes instructions that the function's structure depends on. */
static bool is_ordinary(LLVMValueRef inst)
{
    return !LLVMIsATerminatorInst(inst) && insertion_point(inst) == inst &&
           insertion_point(LLVMGetNextInstruction(inst)) != inst &&
           value_type_kind(inst) != LLVMTokenTypeKind;
}

bool delete_instruction(struct site *site)
{
    struct builder *b = site->b;
    LLVMValueRef inst = site->inst;
    struct type *type = type_of(b, LLVMTypeOf(inst));
    if (!is_ordinary(inst) || (value_has_uses(inst) && !type))
        return false;
    if (!type) {
        LLVMInstructionEraseFromParent(inst);
        return true;
    }
    open_scope(site, inst);
    inst_replace_and_erase(inst, pick_or_constant(b, type, in_scope(b))->ref);
    return true;
}

static bool operands_dominate(struct site *site, LLVMValueRef inst, LLVMValueRef position)
{
    for (unsigned i = 0; i < operand_count(inst); i++) {
        LLVMValueRef used = operand(inst, i);
        if (!inst_opcode(used))
            continue;
        if (LLVMIsATerminatorInst(used) ||
            !(inst_block(used) == inst_block(position)
                  ? inst_comes_before(used, position)
                  : dominates_at_site(site, inst_block(used), inst_block(position))))
            return false;
    }
    return true;
}

static bool dominates_uses(struct site *site, LLVMValueRef inst, LLVMValueRef position)
{
    FOR_EACH_USE(use, inst) {
        LLVMValueRef user = LLVMGetUser(use);
        if (inst_opcode(user) == LLVMPHI)
            user = LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, use_operand_index(use)));
        if (inst_block(user) == inst_block(position)
                ? inst_comes_before(user, position)
                : !dominates_at_site(site, inst_block(position), inst_block(user)))
            return false;
    }
    return true;
}

/* A few places up or down, into the block that dominates it, or into a successor. */
static LLVMValueRef some_new_position(struct site *site)
{
    struct builder *b = site->b;
    LLVMBasicBlockRef block = inst_block(site->inst), above = dominator_of(site, block);
    unsigned successors = block_successor_count(block);
    if (above && chance(b, 30))
        return LLVMGetBasicBlockTerminator(above);
    if (successors && chance(b, 40))
        return LLVMGetFirstInstruction(block_successor(block, below(b, successors)));
    bool upwards = chance(b, 50);
    LLVMValueRef position = upwards ? site->inst : LLVMGetNextInstruction(site->inst);
    for (unsigned steps = between(b, 1, 3); position && steps; steps--)
        position = (upwards ? LLVMGetPreviousInstruction : LLVMGetNextInstruction)(position);
    return position;
}

bool move_instruction(struct site *site)
{
    LLVMValueRef inst = site->inst, position = is_ordinary(inst) ? some_new_position(site) : NULL;
    position = position ? insertion_point(position) : NULL;
    if (!position || position == inst || !operands_dominate(site, inst, position) ||
        !dominates_uses(site, inst, position))
        return false;
    inst_move_before(inst, position);
    return true;
}
