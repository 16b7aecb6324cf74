/* Edits of the instructions of a pattern, and of what uses what. */
#include "generators/mutator/mutations.h"
#include "generators/patterns/edits.h"

enum { MAX_MIRRORED_DEPTH = 3 };

/* It only computes its result, from its operands or from memory. */
static bool is_expression(LLVMValueRef value)
{
    switch (inst_opcode(value)) {
    case LLVMCall:
        return call_direct_callee(value) && LLVMIsDeclaration(LLVMGetCalledValue(value)) &&
               value_type_kind(value) != LLVMVoidTypeKind && value_type_kind(value) != LLVMTokenTypeKind &&
               LLVMGetTailCallKind(value) != LLVMTailCallKindMustTail;
    case LLVMExtractElement:
    case LLVMExtractValue:
    case LLVMFCmp:
    case LLVMFNeg:
    case LLVMFreeze:
    case LLVMGetElementPtr:
    case LLVMICmp:
    case LLVMInsertElement:
    case LLVMLoad:
    case LLVMSelect:
    case LLVMShuffleVector: return true;
    default: return LLVMIsABinaryOperator(value) || LLVMIsACastInst(value);
    }
}

/* Erases `value` if an edit has taken its last use, and so on for its operands. */
static void erase_if_unused(LLVMValueRef value)
{
    if (!is_expression(value) || value_has_uses(value))
        return;
    for (unsigned i = 0; i < operand_count(value); i++) {
        LLVMValueRef used = operand(value, i);
        if (!inst_opcode(used))
            continue;
        LLVMSetOperand(value, i, LLVMGetPoison(LLVMTypeOf(used)));
        erase_if_unused(used);
    }
    LLVMInstructionEraseFromParent(value);
}

/* An operand that may be any value of its type. */
struct slot_choice {
    unsigned index;
    struct type *type;
    LLVMValueRef old, position;
};

static bool choose_operand(struct pattern_site *site, struct slot_choice *slot)
{
    LLVMValueRef inst = site->inst;
    unsigned count = inst_is_call(inst) ? LLVMGetNumArgOperands(inst) : operand_count(inst);
    slot->index = below(site->b, count);
    if (!count || !operand_is_free(inst, slot->index))
        return false;
    slot->old = operand(inst, slot->index);
    slot->type = type_of(site->b, LLVMTypeOf(slot->old));
    slot->position = inst_opcode(inst) == LLVMPHI
                         ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(inst, slot->index))
                         : inst;
    return slot->type && insertion_point(slot->position) == slot->position && slot->old != slot->position;
}

static bool fill(struct pattern_site *site, const struct slot_choice *slot, LLVMValueRef value)
{
    if (!value || value == slot->old)
        return false;
    set_operand(site->inst, slot->index, value);
    erase_if_unused(slot->old);
    return true;
}

bool edit_grow_operand(struct pattern_site *site)
{
    struct slot_choice slot;
    if (!choose_operand(site, &slot))
        return false;
    /* Constants and instructions are more often there because the matcher wants them than parameters are. */
    if (!LLVMIsAArgument(slot.old) && chance(site->b, 60))
        return false;
    struct operand_source source = {.position = slot.position, .depth = 1};
    source.reused[0] = chance(site->b, 60) ? slot.old : NULL;
    return fill(site, &slot, some_operation(site, &source, slot.type));
}

bool edit_operand(struct pattern_site *site)
{
    struct slot_choice slot;
    if (!choose_operand(site, &slot) || inst_opcode(site->inst) == LLVMRet)
        return false;
    if (slot.type->kind & ANY_NUMBER && !LLVMIsConstant(slot.old) && chance(site->b, 40))
        return fill(site, &slot, pattern_constant(site, slot.type));
    if (chance(site->b, 75))
        return fill(site, &slot, earlier_value(site, slot.position, slot.type->ref));
    bool is_own_param = LLVMIsAArgument(slot.old) && value_has_one_use(slot.old);
    return !is_own_param && fill(site, &slot, new_param(site, slot.type->ref));
}

bool edit_operation(struct pattern_site *site)
{
    LLVMValueRef old = site->inst;
    struct type *type = is_expression(old) ? type_of(site->b, LLVMTypeOf(old)) : NULL;
    if (!type)
        return false;
    struct operand_source source = {.position = old};
    for (unsigned i = 0; i < MIN(operand_count(old), G_N_ELEMENTS(source.reused)); i++)
        source.reused[i] = operand_is_free(old, i) ? operand(old, i) : NULL;
    LLVMValueRef made = some_operation(site, &source, type);
    if (!made)
        return false;
    if (inst_opcode(made) && chance(site->b, 50))
        inst_set_flags(made, inst_flags(old));
    LLVMReplaceAllUsesWith(old, made);
    erase_if_unused(old);
    return true;
}

/* The same operations and constants. Each parameter stays, or gives way to a new one. */
static LLVMValueRef mirror(struct pattern_site *site, LLVMValueRef value, LLVMValueRef position,
                           unsigned depth)
{
    if (LLVMIsAArgument(value)) {
        LLVMValueRef param = chance(site->b, 50) ? new_param(site, LLVMTypeOf(value)) : NULL;
        return param ? param : value;
    }
    if (!depth || !is_expression(value))
        return value;
    LLVMValueRef copy = LLVMInstructionClone(value);
    for (unsigned i = 0; i < operand_count(copy); i++)
        if (operand_is_free(value, i))
            LLVMSetOperand(copy, i, mirror(site, operand(value, i), position, depth - 1));
    inst_insert(copy, inst_block(position), position);
    return copy;
}

/*
 * Many matchers want the same on both sides, as in `icmp (mul x, C), (mul y, C)`. An operand that is shared
 * gets a copy of its own, so that later edits can make the two differ.
 */
bool edit_mirror_operand(struct pattern_site *site)
{
    struct slot_choice slot;
    if (!choose_operand(site, &slot) || inst_opcode(site->inst) == LLVMPHI)
        return false;
    if (is_expression(slot.old) && !value_has_one_use(slot.old))
        return fill(site, &slot, mirror(site, slot.old, slot.position, MAX_MIRRORED_DEPTH));
    for (unsigned i = 0; i < operand_count(site->inst); i++) {
        LLVMValueRef model = operand(site->inst, i);
        if (i != slot.index && is_expression(model) && LLVMTypeOf(model) == slot.type->ref)
            return fill(site, &slot, mirror(site, model, slot.position, MAX_MIRRORED_DEPTH));
    }
    return false;
}
