/* Iteration over LLVM's IR, and the questions that everyone asks of it. The _SAFE loops may erase their item.
 */
#pragma once

#include "base/vec.h"
#include "ir/bridge.h"

typedef VEC(LLVMValueRef) value_vec;
typedef VEC(LLVMBasicBlockRef) block_vec;
typedef VEC(LLVMUseRef) use_vec;

#define WALK_(type, item, first, next) for (type item = (first); item; item = next(item))
#define WALK_SAFE_(type, item, first, next) \
    for (type item = (first), item##_next; item && (item##_next = next(item), true); item = item##_next)

#define FOR_EACH_FUNCTION(f, module) WALK_(LLVMValueRef, f, LLVMGetFirstFunction(module), LLVMGetNextFunction)
#define FOR_EACH_FUNCTION_SAFE(f, module) \
    WALK_SAFE_(LLVMValueRef, f, LLVMGetFirstFunction(module), LLVMGetNextFunction)
#define FOR_EACH_GLOBAL(g, module) WALK_(LLVMValueRef, g, LLVMGetFirstGlobal(module), LLVMGetNextGlobal)
#define FOR_EACH_GLOBAL_SAFE(g, module) \
    WALK_SAFE_(LLVMValueRef, g, LLVMGetFirstGlobal(module), LLVMGetNextGlobal)
#define FOR_EACH_ALIAS(a, module) \
    WALK_(LLVMValueRef, a, LLVMGetFirstGlobalAlias(module), LLVMGetNextGlobalAlias)
#define FOR_EACH_PARAM(p, function) WALK_(LLVMValueRef, p, LLVMGetFirstParam(function), LLVMGetNextParam)
#define FOR_EACH_BLOCK(b, function) \
    WALK_(LLVMBasicBlockRef, b, LLVMGetFirstBasicBlock(function), LLVMGetNextBasicBlock)
#define FOR_EACH_BLOCK_SAFE(b, function) \
    WALK_SAFE_(LLVMBasicBlockRef, b, LLVMGetFirstBasicBlock(function), LLVMGetNextBasicBlock)
#define FOR_EACH_INST(i, block) WALK_(LLVMValueRef, i, LLVMGetFirstInstruction(block), LLVMGetNextInstruction)
#define FOR_EACH_INST_SAFE(i, block) \
    WALK_SAFE_(LLVMValueRef, i, LLVMGetFirstInstruction(block), LLVMGetNextInstruction)
#define FOR_EACH_INST_REVERSE_SAFE(i, block) \
    WALK_SAFE_(LLVMValueRef, i, LLVMGetLastInstruction(block), LLVMGetPreviousInstruction)
#define FOR_EACH_INST_IN_FUNCTION(i, function) \
    WALK_(LLVMValueRef, i, first_inst_from(LLVMGetFirstBasicBlock(function)), next_inst_in_function)
#define FOR_EACH_PHI(phi, block) \
    WALK_(LLVMValueRef, phi, LLVMIsAPHINode(LLVMGetFirstInstruction(block)), next_phi)
#define FOR_EACH_PHI_SAFE(phi, block) \
    WALK_SAFE_(LLVMValueRef, phi, LLVMIsAPHINode(LLVMGetFirstInstruction(block)), next_phi)
/* Integers, floats, null, undef and poison have no use lists. */
#define FOR_EACH_USE(use, value) WALK_(LLVMUseRef, use, LLVMGetFirstUse(value), LLVMGetNextUse)
#define FOR_EACH_USE_SAFE(use, value) WALK_SAFE_(LLVMUseRef, use, LLVMGetFirstUse(value), LLVMGetNextUse)

static inline LLVMValueRef next_phi(LLVMValueRef phi)
{
    return LLVMIsAPHINode(LLVMGetNextInstruction(phi));
}

static inline LLVMValueRef first_inst_from(LLVMBasicBlockRef block)
{
    while (block && !LLVMGetFirstInstruction(block))
        block = LLVMGetNextBasicBlock(block);
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

static inline LLVMValueRef next_inst_in_function(LLVMValueRef inst)
{
    LLVMValueRef next = LLVMGetNextInstruction(inst);
    return next ? next : first_inst_from(LLVMGetNextBasicBlock(LLVMGetInstructionParent(inst)));
}

/* The opcode of an instruction, and 0 for any other value. */
static inline LLVMOpcode inst_opcode(LLVMValueRef value)
{
    return LLVMGetInstructionOpcode(value);
}

static inline LLVMValueRef operand(LLVMValueRef user, unsigned index)
{
    return LLVMGetOperand(user, index);
}

static inline unsigned operand_count(LLVMValueRef user)
{
    return (unsigned)LLVMGetNumOperands(user);
}

static inline LLVMBasicBlockRef inst_block(LLVMValueRef inst)
{
    return LLVMGetInstructionParent(inst);
}

static inline LLVMValueRef inst_function(LLVMValueRef inst)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(inst));
}

static inline LLVMContextRef value_context(LLVMValueRef value)
{
    return LLVMGetTypeContext(LLVMTypeOf(value));
}

static inline LLVMTypeKind value_type_kind(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value));
}

/* 0 unless it is a fixed vector. */
static inline unsigned lane_count(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 0;
}

static inline LLVMTypeRef lane_type(LLVMTypeRef type)
{
    return lane_count(type) ? LLVMGetElementType(type) : type;
}

/* Empty for an unnamed value. The value owns the text. */
static inline const char *value_name(LLVMValueRef value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

static inline bool value_has_uses(LLVMValueRef value)
{
    return LLVMGetFirstUse(value) != NULL;
}

static inline bool value_has_one_use(LLVMValueRef value)
{
    LLVMUseRef first = LLVMGetFirstUse(value);
    return first && !LLVMGetNextUse(first);
}

/* LLVMIsUndef is true of poison too. */
static inline bool value_is_plain_undef(LLVMValueRef value)
{
    return LLVMIsUndef(value) && !LLVMIsPoison(value);
}

/* A call, invoke or callbr. */
static inline bool inst_is_call(LLVMValueRef value)
{
    LLVMOpcode opcode = inst_opcode(value);
    return opcode == LLVMCall || opcode == LLVMInvoke || opcode == LLVMCallBr;
}

/* The function that a call names directly and with its own type, else NULL. */
static inline LLVMValueRef call_direct_callee(LLVMValueRef call)
{
    LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    return callee && LLVMGlobalGetValueType(callee) == LLVMGetCalledFunctionType(call) ? callee : NULL;
}

static inline unsigned block_successor_count(LLVMBasicBlockRef block)
{
    return LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block));
}

static inline LLVMBasicBlockRef block_successor(LLVMBasicBlockRef block, unsigned index)
{
    return LLVMGetSuccessor(LLVMGetBasicBlockTerminator(block), index);
}

static inline LLVMValueRef block_first_non_phi(LLVMBasicBlockRef block)
{
    LLVMValueRef inst = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(inst))
        inst = LLVMGetNextInstruction(inst);
    return inst;
}

static inline bool global_has_local_linkage(LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

/* Whether its linkage lets the linker put an unrelated definition in its place. */
static inline bool global_is_interposable(LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMWeakAnyLinkage || linkage == LLVMLinkOnceAnyLinkage ||
           linkage == LLVMCommonLinkage || linkage == LLVMExternalWeakLinkage;
}
