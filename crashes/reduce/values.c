/*
 * Edits of what instructions compute. Each moves only down the order: instruction, global, argument, any
 * constant, one, zero, unless an annotation goes with the step up. So no two of them undo each other. None
 * brings in undef or poison, which would lead toward faults that nobody met.
 */
#include "crashes/reduce/edits.h"
#include "crashes/reduce/surgery.h"

/* The search for an input gets harder with each parameter. */
enum { MAX_PARAMETERS = 8 };

static bool is_removable(LLVMValueRef inst)
{
    return !LLVMIsATerminatorInst(inst) && inst_opcode(inst) != LLVMLandingPad &&
           (!value_has_uses(inst) || type_is_ordinary(LLVMTypeOf(inst)));
}

static bool is_replaceable(LLVMValueRef inst)
{
    return value_has_uses(inst) && is_removable(inst);
}

void edit_drop_effect(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    if (!value_has_uses(inst) && is_removable(inst) && edit_wanted(editor, 0))
        LLVMInstructionEraseFromParent(inst);
}

static LLVMValueRef unknown_function(LLVMModuleRef module, LLVMTypeRef type)
{
    FOR_EACH_FUNCTION(function, module)
        if (LLVMIsDeclaration(function) && LLVMGlobalGetValueType(function) == type &&
            g_str_has_prefix(value_name(function), "effect"))
            return function;
    return LLVMAddFunction(module, "effect", type);
}

/*
 * Replaces an instruction with side effects by a call of an unknown function, which still keeps the code
 * around it alive.
 */
void edit_plain_effect(struct editor *editor, LLVMModuleRef module, LLVMValueRef inst)
{
    bool is_access = LLVMIsALoadInst(inst) || LLVMIsAStoreInst(inst);
    bool is_special =
        LLVMIsAIntrinsicInst(inst) || LLVMIsAAtomicRMWInst(inst) || LLVMIsAAtomicCmpXchgInst(inst) ||
        LLVMIsAFenceInst(inst) ||
        (is_access && (LLVMGetVolatile(inst) || LLVMGetOrdering(inst) != LLVMAtomicOrderingNotAtomic));
    if (!is_special || value_has_uses(inst) || !edit_wanted(editor, 0))
        return;
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(LLVMGetModuleContext(module)), NULL, 0, false);
    g_auto(scoped_builder) builder = builder_before(inst);
    LLVMBuildCall2(builder, type, unknown_function(module, type), NULL, 0, "");
    LLVMInstructionEraseFromParent(inst);
}

void edit_value_to_zero(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    if (!is_removable(inst) || !edit_wanted(editor, 0))
        return;
    if (value_has_uses(inst))
        LLVMReplaceAllUsesWith(inst, LLVMConstNull(LLVMTypeOf(inst)));
    LLVMInstructionEraseFromParent(inst);
}

void edit_value_to_one(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    if (is_replaceable(inst) && constant_one(LLVMTypeOf(inst)) && edit_wanted(editor, 0))
        inst_replace_and_erase(inst, constant_one(LLVMTypeOf(inst)));
}

/* Also by an operand of an operand, which gets past a pair of conversions. */
void edit_value_to_operand(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    for (unsigned i = 0; is_replaceable(inst) && i < MIN(operand_count(inst), 4); i++) {
        LLVMValueRef value = operand(inst, i);
        if (LLVMTypeOf(value) != LLVMTypeOf(inst) && LLVMIsAInstruction(value) && operand_count(value))
            value = operand(value, 0);
        if (value != inst && LLVMTypeOf(value) == LLVMTypeOf(inst) && !LLVMIsUndef(value) &&
            edit_wanted(editor, i)) {
            inst_replace_and_erase(inst, value);
            return;
        }
    }
}

static bool takes_more_arguments(LLVMValueRef function)
{
    return !value_has_uses(function) && LLVMCountParams(function) < MAX_PARAMETERS;
}

static LLVMValueRef new_argument(struct editor *editor, LLVMValueRef function, LLVMTypeRef type)
{
    struct retyping change = {LLVMGetReturnType(LLVMGlobalGetValueType(function)), .added = type};
    return LLVMGetLastParam(function_retype(editor_arena(editor), function, &change));
}

void edit_value_to_argument(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    if (is_replaceable(inst) && takes_more_arguments(inst_function(inst)) && edit_wanted(editor, 0))
        inst_replace_and_erase(inst, new_argument(editor, inst_function(inst), LLVMTypeOf(inst)));
}

/* The function returns `value` in place of `position` and all that follows it in its block. */
static void return_at(struct editor *editor, LLVMValueRef position, LLVMValueRef value)
{
    LLVMBasicBlockRef block = inst_block(position);
    bool is_last = LLVMIsATerminatorInst(position);
    function_retype(editor_arena(editor), inst_function(position),
                    &(struct retyping){.result = LLVMTypeOf(value)});
    LLVMValueRef old_end = LLVMGetBasicBlockTerminator(block);
    g_auto(scoped_builder) builder = builder_before(old_end);
    /* A block that loses its last edge loses its phis, so `value` itself may go. */
    LLVMValueRef end = LLVMBuildRet(builder, value);
    cut_terminator(old_end, NULL);
    for (LLVMValueRef next; !is_last && position != end; position = next) {
        next = LLVMGetNextInstruction(position);
        if (inst_opcode(position) != LLVMLandingPad)
            inst_erase_with_uses(position);
    }
}

static bool can_return(LLVMValueRef value)
{
    return LLVMIsAInstruction(value) && is_replaceable(value) && !value_has_uses(inst_function(value)) &&
           function_can_be_retyped(inst_function(value));
}

/* Returns the value as soon as it exists, instead of whatever made the fault visible. */
void edit_return_value(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    if (can_return(inst) && edit_wanted(editor, 0))
        return_at(editor,
                  LLVMIsAPHINode(inst) ? block_first_non_phi(inst_block(inst)) : LLVMGetNextInstruction(inst),
                  inst);
}

/* Returns an operand in place of its user, for a fault that only shows on the way to that use. */
void edit_return_operand(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    for (unsigned i = 0; inst_opcode(inst) != LLVMRet && i < operand_count(inst); i++) {
        LLVMValueRef value = operand(inst, i);
        if (!can_return(value) || !edit_wanted(editor, i))
            continue;
        return_at(editor,
                  LLVMIsAPHINode(inst) ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(inst, i)) : inst,
                  value);
        return;
    }
}

/* Replaces any other terminator with two successors, such as an invoke, by a conditional branch. */
void edit_plain_branch(struct editor *editor, LLVMModuleRef module, LLVMValueRef terminator)
{
    if (inst_opcode(terminator) == LLVMBr || LLVMGetNumSuccessors(terminator) != 2 ||
        !takes_more_arguments(inst_function(terminator)) || !edit_wanted(editor, 0))
        return;
    LLVMValueRef condition =
        new_argument(editor, inst_function(terminator), LLVMInt1TypeInContext(LLVMGetModuleContext(module)));
    LLVMBasicBlockRef first = LLVMGetSuccessor(terminator, 0), second = LLVMGetSuccessor(terminator, 1);
    if (inst_opcode(terminator) == LLVMInvoke)
        call_instead(editor_arena(editor), terminator);
    drop_landing_pad(second);
    g_auto(scoped_builder) builder = builder_before(terminator);
    LLVMBuildCondBr(builder, condition, first, second);
    inst_erase_with_uses(terminator);
}

/* Not a callee, a block or metadata. */
static bool is_plain_operand(LLVMValueRef inst, unsigned index)
{
    return type_is_ordinary(LLVMTypeOf(operand(inst, index))) &&
           !(inst_is_call(inst) && index + 1 == operand_count(inst));
}

static bool can_show(LLVMValueRef inst, unsigned index)
{
    LLVMValueRef value = operand(inst, index);
    return !LLVMIsAPHINode(inst) && is_plain_operand(inst, index) &&
           (!LLVMIsConstant(value) || LLVMIsAGlobalVariable(value));
}

static void show_before(LLVMModuleRef module, LLVMValueRef position, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(LLVMGetModuleContext(module)),
                                        (LLVMTypeRef[]){LLVMTypeOf(value)}, 1, false);
    g_auto(scoped_builder) builder = builder_before(position);
    LLVMBuildCall2(builder, type, unknown_function(module, type), &value, 1, "");
}

/* Passes a value to an unknown function just before it does harm. Unlike a return, that keeps its other uses.
 */
void edit_show_operand(struct editor *editor, LLVMModuleRef module, LLVMValueRef inst)
{
    for (unsigned i = 0; i < operand_count(inst); i++)
        if (can_show(inst, i) && edit_wanted(editor, i))
            show_before(module, inst, operand(inst, i));
}

/* Makes a call from edit_show_operand pass an operand of its argument instead. */
void edit_show_earlier(struct editor *editor, LLVMModuleRef module, LLVMValueRef inst)
{
    if (!LLVMIsACallInst(inst) || value_has_uses(inst) || LLVMGetNumArgOperands(inst) != 1)
        return;
    LLVMValueRef shown = LLVMIsAInstruction(operand(inst, 0));
    for (unsigned i = 0; shown && i < operand_count(shown); i++)
        if (can_show(shown, i) && edit_wanted(editor, i)) {
            show_before(module, inst, operand(shown, i));
            LLVMInstructionEraseFromParent(inst);
            return;
        }
}

void edit_operand_to_zero(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    for (unsigned i = 0; i < operand_count(inst); i++) {
        LLVMValueRef value = operand(inst, i);
        if (is_plain_operand(inst, i) && !LLVMIsAAllocaInst(inst) && !LLVMIsNull(value) &&
            edit_wanted(editor, i))
            LLVMSetOperand(inst, i, LLVMConstNull(LLVMTypeOf(value)));
    }
}

void edit_operand_to_one(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    for (unsigned i = 0; i < operand_count(inst); i++) {
        LLVMValueRef value = operand(inst, i), one = constant_one(LLVMTypeOf(value));
        if (one && value != one && !LLVMIsNull(value) && !LLVMIsAArgument(value) && edit_wanted(editor, i))
            LLVMSetOperand(inst, i, one);
    }
}

void edit_operand_to_argument(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    for (unsigned i = 0; i < operand_count(inst); i++) {
        LLVMValueRef value = operand(inst, i);
        bool is_intricate = LLVMIsAGlobalValue(value) || LLVMIsAConstantExpr(value) || LLVMIsUndef(value) ||
                            (LLVMIsAInstruction(value) && !value_has_one_use(value));
        if (is_intricate && is_plain_operand(inst, i) && takes_more_arguments(inst_function(inst)) &&
            edit_wanted(editor, i))
            LLVMSetOperand(inst, i, new_argument(editor, inst_function(inst), LLVMTypeOf(value)));
    }
}

/* Where an annotation only makes the poison that a fault needs, the caller can pass poison in its place. */
void edit_annotation_to_argument(struct editor *editor, LLVMModuleRef module, LLVMValueRef inst)
{
    if (!operand_count(inst) || !is_plain_operand(inst, 0) || !LLVMIsConstant(operand(inst, 0)) ||
        !takes_more_arguments(inst_function(inst)))
        return;
    unsigned flags = inst_flags(inst);
    const void *attributes = inst_is_call(inst) ? attributes_identity(inst) : NULL;
    bool had_metadata = inst_has_attachments(inst);
    edit_drop_flags(editor, module, inst);
    edit_drop_attributes(editor, module, inst);
    edit_drop_metadata(editor, module, inst);
    if (inst_flags(inst) != flags || (attributes && attributes_identity(inst) != attributes) ||
        inst_has_attachments(inst) != had_metadata)
        LLVMSetOperand(inst, 0, new_argument(editor, inst_function(inst), LLVMTypeOf(operand(inst, 0))));
}

/* Uses the first argument of the same type, in place of a later one or of a global. */
void edit_share_argument(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    for (unsigned i = 0; i < operand_count(inst); i++) {
        LLVMValueRef value = operand(inst, i), first = LLVMGetFirstParam(inst_function(inst));
        while (first && LLVMTypeOf(first) != LLVMTypeOf(value))
            first = LLVMGetNextParam(first);
        if (first && first != value && (LLVMIsAArgument(value) || LLVMIsAGlobalVariable(value)) &&
            edit_wanted(editor, i))
            LLVMSetOperand(inst, i, first);
    }
}

void edit_lane_to_zero(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    for (unsigned i = 0; i < operand_count(inst); i++) {
        LLVMValueRef vector = operand(inst, i);
        if (!LLVMIsAConstantVector(vector) && !LLVMIsAConstantDataVector(vector))
            continue;
        value_vec lanes = {0};
        for (unsigned k = 0; k < LLVMGetVectorSize(LLVMTypeOf(vector)); k++) {
            LLVMValueRef lane = LLVMGetAggregateElement(vector, k);
            bool zeroed = !LLVMIsNull(lane) && edit_wanted(editor, (uint64_t)i << 32 | k);
            VEC_PUSH(editor_arena(editor), &lanes, zeroed ? LLVMConstNull(LLVMTypeOf(lane)) : lane);
        }
        LLVMSetOperand(inst, i, LLVMConstVector(lanes.items, lanes.count));
    }
}

/* The next plainer operator, or 0. One that survives this is one that the fault needs. */
static LLVMOpcode plainer_opcode(LLVMOpcode opcode, unsigned attempt)
{
    switch (opcode) {
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem: return attempt ? LLVMUDiv : LLVMAdd;
    case LLVMLShr:
    case LLVMAShr: return attempt ? LLVMShl : LLVMAdd;
    case LLVMSub:
    case LLVMMul:
    case LLVMUDiv:
    case LLVMShl:
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor: return attempt ? 0 : LLVMAdd;
    case LLVMFSub:
    case LLVMFMul:
    case LLVMFDiv:
    case LLVMFRem: return attempt ? 0 : LLVMFAdd;
    default: return 0;
    }
}

void edit_plain_opcode(struct editor *editor, LLVMModuleRef module, LLVMValueRef inst)
{
    for (unsigned attempt = 0; attempt < 2; attempt++) {
        LLVMOpcode opcode = plainer_opcode(inst_opcode(inst), attempt);
        if (!opcode || !edit_wanted(editor, attempt))
            continue;
        LLVMBuilderRef builder = literal_builder_new(LLVMGetModuleContext(module));
        LLVMPositionBuilderBefore(builder, inst);
        LLVMValueRef plain = LLVMBuildBinOp(builder, opcode, operand(inst, 0), operand(inst, 1), "");
        literal_builder_free(builder);
        /* A flag that the new operator cannot carry becomes one that it can. */
        unsigned flags = inst_flags(inst);
        inst_set_flags(plain, flags & ~inst_possible_flags(plain) ? flags | FLAG_NUW | FLAG_EXACT : flags);
        value_take_name(plain, inst);
        inst_replace_and_erase(inst, plain);
        return;
    }
}
