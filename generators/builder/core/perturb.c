/*
 * Changing one small thing about an instruction or a function, of any module. Passes that treat two things as
 * the same go wrong on the detail that they forgot to compare, so near copies of functions and recomputed
 * values differ in one such detail.
 */
#include "generators/builder/builder.h"

#include <llvm-c/DebugInfo.h>

static bool is_must_tail(LLVMValueRef inst)
{
    return inst && inst_opcode(inst) == LLVMCall && LLVMGetTailCallKind(inst) == LLVMTailCallKindMustTail;
}

static bool argument_is_free(LLVMValueRef call, unsigned index)
{
    static const char *const binding[] = {"immarg", "swifterror", "inalloca", "preallocated"};
    if (index >= LLVMGetNumArgOperands(call) || LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(binding); i++)
        if (call_attr_get(call, attrs_of_param(index), binding[i]))
            return false;
    /* The verifier compares a constant stride with the number of rows. */
    if (g_str_has_prefix(value_name(LLVMGetCalledValue(call)), "llvm.matrix.column.major.") &&
        value_type_kind(operand(call, index)) == LLVMIntegerTypeKind)
        return false;
    /* Many intrinsics want a particular kind of pointer, such as an alloca. */
    return !LLVMGetIntrinsicID(LLVMGetCalledValue(call)) || LLVMIsAMemIntrinsic(call) ||
           value_type_kind(operand(call, index)) != LLVMPointerTypeKind;
}

static bool gep_index_is_free(LLVMValueRef gep, unsigned index)
{
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    for (unsigned i = 2; i <= index; i++) {
        bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
        if (is_struct && (i == index || !LLVMIsAConstantInt(operand(gep, i))))
            return false;
        type = aggregate_member(type, is_struct ? (unsigned)LLVMConstIntGetZExtValue(operand(gep, i)) : 0);
    }
    return true;
}

bool operand_is_free(LLVMValueRef inst, unsigned index)
{
    switch (value_type_kind(operand(inst, index))) {
    case LLVMLabelTypeKind:
    case LLVMMetadataTypeKind:
    case LLVMTokenTypeKind:
    case LLVMTargetExtTypeKind:
    case LLVMX86_AMXTypeKind: return false;
    default: break;
    }
    switch (inst_opcode(inst)) {
    case LLVMCall:
    case LLVMInvoke:
    case LLVMCallBr: return argument_is_free(inst, index);
    case LLVMGetElementPtr: return gep_index_is_free(inst, index);
    case LLVMRet: return !is_must_tail(LLVMGetPreviousInstruction(inst));
    case LLVMLandingPad:
    case LLVMCatchPad:
    case LLVMCleanupPad:
    case LLVMIndirectBr:
    case LLVMAlloca: return false;
    default: return true;
    }
}

void set_operand(LLVMValueRef inst, unsigned index, LLVMValueRef value)
{
    LLVMBasicBlockRef from = inst_opcode(inst) == LLVMPHI ? LLVMGetIncomingBlock(inst, index) : NULL;
    for (unsigned i = 0; i < operand_count(inst); i++)
        if (i == index || (from && LLVMGetIncomingBlock(inst, i) == from))
            LLVMSetOperand(inst, i, value);
}

/* `replacement` was just built at the builder's position, which may be anywhere. */
static LLVMValueRef replace(LLVMValueRef inst, LLVMValueRef replacement)
{
    inst_move_before(replacement, inst);
    inst_set_flags(replacement, inst_flags(inst));
    LLVMInstructionSetDebugLoc(replacement, LLVMInstructionGetDebugLoc(inst));
    value_take_name(replacement, inst);
    inst_replace_and_erase(inst, replacement);
    return replacement;
}

static LLVMValueRef change_flags(struct builder *b, LLVMValueRef inst)
{
    unsigned old = inst_flags(inst), flags = old && chance(b, 60) ? 0 : some_flags(b, inst);
    inst_set_flags(inst, flags == old ? 0 : flags);
    return inst_flags(inst) == old ? NULL : inst;
}

static LLVMValueRef change_metadata(struct builder *b, LLVMValueRef inst)
{
    return toggle_metadata(b, inst) ? inst : NULL;
}

static LLVMValueRef change_constant(struct builder *b, LLVMValueRef inst)
{
    unsigned count = operand_count(inst), start = below(b, count);
    for (unsigned i = 0; i < count; i++) {
        unsigned index = (start + i) % count;
        LLVMValueRef old = operand(inst, index);
        if (!LLVMIsConstant(old) || value_type_kind(old) == LLVMPointerTypeKind ||
            !operand_is_free(inst, index))
            continue;
        if (LLVMIsAConstantInt(old) && LLVMGetIntTypeWidth(LLVMTypeOf(old)) <= 64)
            remember_number(b, (uint64_t)LLVMConstIntGetSExtValue(old));
        LLVMValueRef new = some_constant(b, LLVMTypeOf(old));
        set_operand(inst, index, new);
        return new == old ? NULL : inst;
    }
    return NULL;
}

static LLVMValueRef swap(LLVMValueRef inst, unsigned first, unsigned second)
{
    LLVMValueRef a = operand(inst, first), b = operand(inst, second);
    if (a == b || LLVMTypeOf(a) != LLVMTypeOf(b))
        return NULL;
    set_operand(inst, first, b);
    set_operand(inst, second, a);
    return inst;
}

/* Swaps the blocks and keeps the values, which is valid where neither value is an instruction. */
static LLVMValueRef swap_phi_blocks(LLVMValueRef phi)
{
    if (LLVMCountIncoming(phi) < 2 || inst_opcode(operand(phi, 0)) || inst_opcode(operand(phi, 1)))
        return NULL;
    LLVMBasicBlockRef first = LLVMGetIncomingBlock(phi, 0), second = LLVMGetIncomingBlock(phi, 1);
    for (unsigned i = 2; i < LLVMCountIncoming(phi); i++)
        if (LLVMGetIncomingBlock(phi, i) == first || LLVMGetIncomingBlock(phi, i) == second)
            return NULL;
    phi_set_block(phi, 0, second);
    phi_set_block(phi, 1, first);
    return phi;
}

static LLVMValueRef change_order(struct builder *b G_GNUC_UNUSED, LLVMValueRef inst)
{
    switch (inst_opcode(inst)) {
    case LLVMPHI: return swap_phi_blocks(inst);
    case LLVMSelect: return swap(inst, 1, 2);
    case LLVMBr: return LLVMIsConditional(inst) ? swap(inst, 1, 2) : NULL;
    case LLVMICmp:
    case LLVMFCmp:
    case LLVMShuffleVector: return swap(inst, 0, 1);
    case LLVMCall:
        return LLVMGetNumArgOperands(inst) > 1 && operand_is_free(inst, 0) && operand_is_free(inst, 1) &&
                       value_type_kind(operand(inst, 0)) != LLVMPointerTypeKind
                   ? swap(inst, 0, 1)
                   : NULL;
    default: return LLVMIsABinaryOperator(inst) ? swap(inst, 0, 1) : NULL;
    }
}

static LLVMOpcode sibling_cast(LLVMOpcode opcode)
{
    static const LLVMOpcode pairs[] = {LLVMZExt, LLVMSExt, LLVMFPToUI, LLVMFPToSI, LLVMUIToFP, LLVMSIToFP};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (pairs[i] == opcode)
            return pairs[i ^ 1];
    return 0;
}

static LLVMValueRef change_switch(struct builder *b, LLVMValueRef inst)
{
    if (inst_opcode(inst) != LLVMSwitch)
        return NULL;
    unsigned cases = LLVMGetNumSuccessors(inst) - 1;
    LLVMValueRef value = defined_constant(b, LLVMTypeOf(operand(inst, 0)));
    if (!cases || switch_has_case(inst, value))
        return NULL;
    LLVMSetSwitchCaseValue(inst, between(b, 1, cases), value);
    return inst;
}

static LLVMValueRef change_operation(struct builder *b, LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    struct type *type = type_of(b, LLVMTypeOf(inst));
    LLVMValueRef left = operand_count(inst) ? operand(inst, 0) : NULL;
    LLVMValueRef right = operand_count(inst) > 1 ? operand(inst, 1) : NULL;
    if (!type)
        return NULL;
    if (opcode == LLVMICmp)
        return replace(inst, LLVMBuildICmp(b->ir, between(b, LLVMIntEQ, LLVMIntSLE), left, right, ""));
    if (opcode == LLVMFCmp)
        return replace(inst, LLVMBuildFCmp(b->ir, between(b, LLVMRealOEQ, LLVMRealUNE), left, right, ""));
    if (LLVMIsABinaryOperator(inst))
        return replace(inst, LLVMBuildBinOp(b->ir, some_opcode(b, type), left, right, ""));
    if (sibling_cast(opcode))
        return replace(inst, LLVMBuildCast(b->ir, sibling_cast(opcode), left, type->ref, ""));
    if (opcode == LLVMShuffleVector) {
        LLVMValueRef mask = some_shuffle_mask(b, LLVMGetVectorSize(LLVMTypeOf(left)), type->lanes);
        return replace(inst, LLVMBuildShuffleVector(b->ir, left, right, mask, ""));
    }
    if (opcode == LLVMExtractValue && LLVMGetNumIndices(inst) == 1) {
        unsigned member = below(b, aggregate_length(LLVMTypeOf(left)));
        if (aggregate_member(LLVMTypeOf(left), member) == type->ref)
            return replace(inst, LLVMBuildExtractValue(b->ir, left, member, ""));
    }
    LLVMValueRef sibling = opcode == LLVMCall ? sibling_intrinsic(b, inst) : NULL;
    if (!sibling)
        return NULL;
    LLVMSetOperand(inst, operand_count(inst) - 1, sibling);
    return inst;
}

/* The type that an instruction names without computing a value of it. */
static LLVMValueRef change_named_type(struct builder *b, LLVMValueRef inst)
{
    if (inst_opcode(inst) == LLVMGetElementPtr && operand_count(inst) == 2) {
        LLVMTypeRef element = int_type(b, 8 << below(b, 4))->ref;
        return replace(
            inst, LLVMBuildGEP2(b->ir, element, operand(inst, 0), (LLVMValueRef[]){operand(inst, 1)}, 1, ""));
    }
    if (inst_opcode(inst) != LLVMAlloca || alloca_has_abi_role(inst) ||
        !type_has_fixed_size(LLVMGetAllocatedType(inst)))
        return NULL;
    uint64_t size_bytes = LLVMABISizeOfType(b->layout, LLVMGetAllocatedType(inst));
    const uint64_t sizes[] = {size_bytes, size_bytes * 2, size_bytes / 2, 1};
    LLVMTypeRef bytes = LLVMArrayType2(int_type(b, 8)->ref, PICK(b, sizes));
    LLVMValueRef other = LLVMBuildArrayAlloca(b->ir, bytes, operand(inst, 0), "");
    if (LLVMTypeOf(other) != LLVMTypeOf(inst)) {
        LLVMInstructionEraseFromParent(other);
        return NULL;
    }
    LLVMSetAlignment(other, LLVMGetAlignment(inst));
    return replace(inst, other);
}

static LLVMValueRef change_access(struct builder *b, LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    if (opcode != LLVMLoad && opcode != LLVMStore && opcode != LLVMAlloca)
        return NULL;
    if (opcode == LLVMAlloca || !chance(b, 30)) {
        unsigned old = LLVMGetAlignment(inst);
        LLVMSetAlignment(inst, old > 16 || (old > 1 && chance(b, 50)) ? 1 : old << between(b, 1, 2));
        return inst;
    }
    const struct type *type = type_of(b, LLVMTypeOf(opcode == LLVMLoad ? inst : operand(inst, 0)));
    if (type && can_be_atomic(type) && chance(b, 40))
        LLVMSetOrdering(inst, LLVMGetOrdering(inst) == LLVMAtomicOrderingUnordered
                                  ? LLVMAtomicOrderingMonotonic
                                  : LLVMAtomicOrderingUnordered);
    else
        LLVMSetVolatile(inst, !LLVMGetVolatile(inst));
    return inst;
}

/* The same arguments, passed as variable ones or no longer so. Only an indirect call can be right both ways.
 */
static LLVMValueRef change_call_type(struct builder *b, LLVMValueRef call)
{
    unsigned count = LLVMGetNumArgOperands(call);
    if (!count || LLVMIsConstant(LLVMGetCalledValue(call)) || LLVMIsAInlineAsm(LLVMGetCalledValue(call)) ||
        attributes_identity(call))
        return NULL;
    LLVMValueRef *arguments = ARENA_NEW(&b->arena, LLVMValueRef, count);
    LLVMTypeRef *types = ARENA_NEW(&b->arena, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++)
        types[i] = LLVMTypeOf(arguments[i] = operand(call, i));
    bool variadic = !LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(call));
    LLVMTypeRef type = LLVMFunctionType(LLVMTypeOf(call), types, count - variadic, variadic);
    return replace(call, LLVMBuildCall2(b->ir, type, LLVMGetCalledValue(call), arguments, count, ""));
}

/* Another declaration of the same type: a definition might call back, and the recursion would never end. */
static LLVMValueRef change_callee(LLVMValueRef call)
{
    LLVMValueRef callee = call_direct_callee(call);
    if (!callee || LLVMGetIntrinsicID(callee))
        return NULL;
    FOR_EACH_FUNCTION(other, LLVMGetGlobalParent(callee)) {
        if (other != callee && LLVMIsDeclaration(other) && !LLVMGetIntrinsicID(other) &&
            LLVMGlobalGetValueType(other) == LLVMGlobalGetValueType(callee)) {
            LLVMSetOperand(call, operand_count(call) - 1, other);
            return call;
        }
    }
    return NULL;
}

static LLVMValueRef change_call(struct builder *b, LLVMValueRef inst)
{
    if (!inst_is_call(inst) || is_must_tail(inst))
        return NULL;
    switch (below(b, 6)) {
    case 4: return change_callee(inst);
    case 5: return inst_opcode(inst) == LLVMCall ? change_call_type(b, inst) : NULL;
    default: return toggle_call_attribute(b, inst) ? inst : NULL;
    }
}

static LLVMValueRef (*const changes[])(struct builder *, LLVMValueRef) = {
    change_flags,     change_flags,      change_flags,  change_metadata, change_metadata,
    change_call,      change_call,       change_access, change_constant, change_order,
    change_operation, change_named_type, change_switch};

LLVMValueRef change_detail(struct builder *b, LLVMValueRef inst)
{
    for (int tries = 0; tries < 6; tries++) {
        LLVMValueRef changed = PICK(b, changes)(b, inst);
        if (changed)
            return changed;
    }
    return NULL;
}

bool change_some_detail(struct builder *b, value_vec insts)
{
    for (int tries = 0; tries < 4; tries++) {
        unsigned change = below(b, G_N_ELEMENTS(changes)), first = below(b, insts.count);
        for (unsigned i = 0; i < insts.count; i++)
            if (changes[change](b, insts.items[(first + i) % insts.count]))
                return true;
    }
    return false;
}

void choose_linkage(struct builder *b, LLVMValueRef function, bool may_be_local)
{
    static const LLVMLinkage rare[] = {LLVMWeakAnyLinkage,
                                       LLVMWeakAnyLinkage,
                                       LLVMWeakODRLinkage,
                                       LLVMLinkOnceAnyLinkage,
                                       LLVMLinkOnceODRLinkage,
                                       LLVMPrivateLinkage,
                                       LLVMAvailableExternallyLinkage};
    LLVMLinkage linkage = may_be_local && chance(b, 70) ? LLVMInternalLinkage : LLVMExternalLinkage;
    if (sometimes(b, FEATURE_LINKAGES, may_be_local ? 55 : 25))
        linkage = rare[below(b, may_be_local ? G_N_ELEMENTS(rare) : 3)];
    LLVMSetLinkage(function, linkage);
    if (chance(b, has(b, FEATURE_LINKAGES) ? 30 : 10))
        LLVMSetUnnamedAddress(function, chance(b, 30) ? LLVMLocalUnnamedAddr : LLVMGlobalUnnamedAddr);
}

void change_function_detail(struct builder *b, LLVMValueRef function)
{
    static const char *const hints[] = {"optsize",      "minsize", "mustprogress",
                                        "mustprogress", "cold",    "inlinehint"};
    unsigned count = LLVMCountParams(function), number = below(b, count);
    LLVMTypeRef type = count ? LLVMTypeOf(LLVMGetParam(function, number)) : NULL;
    switch (below(b, 8)) {
    case 0: toggle_attribute(b, function, ATTRS_OF_FUNCTION, PICK(b, hints), 0); break;
    case 1:
        if (type && LLVMGetTypeKind(type) == LLVMPointerTypeKind)
            toggle_attribute(b, function, attrs_of_param(number), "noalias", 0);
        else
            LLVMSetAlignment(function, 1U << below(b, 6));
        break;
    case 2:
    case 3:
        toggle_value_attribute(b, function, ATTRS_OF_RESULT,
                               LLVMGetReturnType(LLVMGlobalGetValueType(function)), 0);
        break;
    default:
        if (type)
            toggle_value_attribute(b, function, attrs_of_param(number), type, 4);
    }
}
