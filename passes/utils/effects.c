#include "passes/utils/effects.h"

#include "ir/attributes.h"
#include "passes/support/faults.h"

DEFINE_FAULT(simplifycfg_speculates_division, "pf-simplifycfg",
             "Speculate a division by a value that may be 0");
DEFINE_FAULT(licm_speculates_signed_overflow, "pf-licm", "Speculate a signed division by -1");

enum { MAX_POISON_DEPTH = 3 };

static bool call_has(LLVMValueRef call, const char *attribute)
{
    return call_attr_get(call, ATTRS_OF_FUNCTION, attribute) != NULL;
}

static bool is_ordered_access(LLVMValueRef access)
{
    return LLVMGetVolatile(access) || LLVMGetOrdering(access) > LLVMAtomicOrderingUnordered;
}

bool inst_is_simple_access(LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    return (opcode == LLVMLoad || opcode == LLVMStore) && !LLVMGetVolatile(inst) &&
           LLVMGetOrdering(inst) == LLVMAtomicOrderingNotAtomic;
}

/* Each of these takes its volatility as the fourth argument. */
static bool is_volatile_intrinsic(LLVMValueRef call)
{
    return LLVMIsAMemIntrinsic(call) && !LLVMIsNull(operand(call, 3));
}

static bool claims_live_memory(LLVMValueRef call, LLVMAttributeIndex index)
{
    return call_attr_get(call, index, "byval") || call_attr_get(call, index, "dereferenceable") ||
           call_attr_get(call, index, "dereferenceable_or_null");
}

/* Whatever the callee promises, the caller copies a byval argument, and `dereferenceable` holds only until
 * the memory is freed. */
static bool depends_on_memory(LLVMValueRef call)
{
    for (unsigned i = 0, count = LLVMGetNumArgOperands(call); i < count; i++)
        if (value_type_kind(operand(call, i)) == LLVMPointerTypeKind &&
            claims_live_memory(call, attrs_of_param(i)))
            return true;
    return value_type_kind(call) == LLVMPointerTypeKind && claims_live_memory(call, ATTRS_OF_RESULT);
}

static unsigned call_effects(LLVMValueRef call)
{
    LLVMValueRef assembly = LLVMIsAInlineAsm(LLVMGetCalledValue(call));
    /* An operand bundle may do anything, except on an assume, where it only states a fact. */
    if ((LLVMGetNumOperandBundles(call) && !inst_is_intrinsic(call, "llvm.assume")) ||
        is_volatile_intrinsic(call) || (assembly && LLVMGetInlineAsmHasSideEffects(assembly)))
        return MEMORY_READ | MEMORY_WRITE;
    unsigned effects = memory_effects(call);
    bool reads = effects & MEMORY_ALL_READS || depends_on_memory(call);
    return (reads ? MEMORY_READ : 0) | (effects & MEMORY_ALL_WRITES ? MEMORY_WRITE : 0);
}

static unsigned effects_of(LLVMValueRef inst)
{
    switch (inst_opcode(inst)) {
    case LLVMLoad: return is_ordered_access(inst) ? MEMORY_READ | MEMORY_WRITE : MEMORY_READ;
    case LLVMStore: return is_ordered_access(inst) ? MEMORY_READ | MEMORY_WRITE : MEMORY_WRITE;
    case LLVMFence:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMVAArg:
    case LLVMCatchPad:
    case LLVMCatchRet: return MEMORY_READ | MEMORY_WRITE;
    case LLVMCall:
    case LLVMInvoke:
    case LLVMCallBr: return call_effects(inst);
    default: return 0;
    }
}

bool inst_may_read(LLVMValueRef inst)
{
    return effects_of(inst) & MEMORY_READ;
}

bool inst_may_write(LLVMValueRef inst)
{
    return effects_of(inst) & MEMORY_WRITE;
}

bool inst_may_unwind(LLVMValueRef inst)
{
    switch (inst_opcode(inst)) {
    case LLVMCall: return !call_has(inst, "nounwind");
    case LLVMResume: return true;
    case LLVMCleanupRet:
    case LLVMCatchSwitch: return !LLVMGetUnwindDest(inst);
    default: return false;
    }
}

bool inst_may_not_return(LLVMValueRef inst)
{
    /* A volatile store may trap, or switch the machine off. */
    if (inst_opcode(inst) == LLVMStore)
        return LLVMGetVolatile(inst);
    return inst_is_call(inst) && (!call_has(inst, "willreturn") || is_volatile_intrinsic(inst));
}

bool inst_always_continues(LLVMValueRef inst)
{
    return !inst_may_unwind(inst) && !inst_may_not_return(inst);
}

bool inst_has_side_effects(LLVMValueRef inst)
{
    return inst_may_write(inst) || !inst_always_continues(inst);
}

bool inst_is_lifetime_marker(LLVMValueRef inst)
{
    return inst_is_intrinsic(inst, "llvm.lifetime.start") || inst_is_intrinsic(inst, "llvm.lifetime.end");
}

bool call_must_precede_return(LLVMValueRef call)
{
    return LLVMGetTailCallKind(call) == LLVMTailCallKindMustTail ||
           inst_is_intrinsic(call, "llvm.experimental.deoptimize");
}

bool inst_is_pad(LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    return opcode == LLVMLandingPad || opcode == LLVMCatchPad || opcode == LLVMCleanupPad ||
           opcode == LLVMCatchSwitch;
}

bool block_is_pad(LLVMBasicBlockRef block)
{
    return inst_is_pad(block_first_non_phi(block));
}

LLVMValueRef block_insertion_point(LLVMBasicBlockRef block)
{
    LLVMValueRef first = block_first_non_phi(block);
    return inst_is_pad(first) ? LLVMGetNextInstruction(first) : first;
}

bool inst_can_duplicate(LLVMValueRef inst)
{
    if (value_type_kind(inst) == LLVMTokenTypeKind)
        return false;
    return !inst_is_call(inst) || !(call_has(inst, "convergent") || call_has(inst, "noduplicate") ||
                                    inst_is_intrinsic(inst, "llvm.localescape"));
}

/* Under these personalities a call must name the funclet that it is in. */
static bool has_funclets(LLVMValueRef function)
{
    static const char *const marks[] = {"CxxFrameHandler", "_handler", "ProcessCLRException", "wasm"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks) && LLVMHasPersonalityFn(function); i++)
        if (strstr(value_name(LLVMGetPersonalityFn(function)), marks[i]))
            return true;
    return false;
}

static bool call_is_pinned(LLVMValueRef call)
{
    if (call_must_precede_return(call) || has_funclets(inst_function(call)))
        return true;
    /* A token ties its user to a place, as it ties a gc.result to its statepoint. */
    for (unsigned i = 0, count = LLVMGetNumArgOperands(call); i < count; i++)
        if (value_type_kind(operand(call, i)) == LLVMTokenTypeKind)
            return true;
    /* A coroutine may resume on another thread, which has other thread-local variables and so other "pure"
     * results. */
    return attr_get(inst_function(call), ATTRS_OF_FUNCTION, "presplitcoroutine") ||
           inst_is_intrinsic(call, "llvm.callbr.landingpad");
}

bool inst_is_movable(LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    if (opcode == LLVMPHI || opcode == LLVMAlloca || LLVMIsATerminatorInst(inst) || inst_is_pad(inst))
        return false;
    return !inst_has_side_effects(inst) && inst_can_duplicate(inst) &&
           !(opcode == LLVMCall && call_is_pinned(inst));
}

/* Signed division is also undefined for the least integer over -1, and a poison dividend may be that. */
static bool is_safe_divisor(LLVMValueRef divisor, bool is_signed)
{
    if (!LLVMIsConstant(divisor))
        return FAULT(simplifycfg_speculates_division);
    LLVMValueRef scalar = const_splat_value(divisor);
    scalar = scalar ? scalar : divisor;
    if (!LLVMIsAConstantInt(scalar) || LLVMIsNull(scalar))
        return false;
    return !is_signed || FAULT(licm_speculates_signed_overflow) ||
           scalar != LLVMConstAllOnes(LLVMTypeOf(scalar));
}

static const char *const guarded_attributes[] = {"noundef", "dereferenceable", "dereferenceable_or_null"};

/* A call can lose its own attributes, but not those of its callee. */
static bool call_can_speculate(LLVMValueRef call)
{
    LLVMValueRef callee = call_direct_callee(call);
    if (!callee || !attr_get(callee, ATTRS_OF_FUNCTION, "speculatable") || inst_may_read(call) ||
        LLVMGetInstructionCallConv(call) != LLVMGetFunctionCallConv(callee) || call_has(call, "noreturn"))
        return false;
    for (unsigned index = ATTRS_OF_RESULT; index <= LLVMCountParams(callee); index++)
        for (size_t i = 0; i < G_N_ELEMENTS(guarded_attributes); i++)
            if (attr_get(callee, index, guarded_attributes[i]))
                return false;
    return true;
}

bool inst_can_speculate(LLVMValueRef inst)
{
    if (!inst_is_movable(inst))
        return false;
    switch (inst_opcode(inst)) {
    case LLVMUDiv:
    case LLVMURem: return is_safe_divisor(operand(inst, 1), false);
    case LLVMSDiv:
    case LLVMSRem: return is_safe_divisor(operand(inst, 1), true);
    case LLVMCall: return call_can_speculate(inst);
    default: return !inst_may_read(inst);
    }
}

/* Despite its name, LLVMInstructionGetAllMetadataOtherThanDebugLoc lists `!dbg` too. */
static bool is_harmless_metadata(LLVMContextRef context, unsigned kind)
{
    static const char *const harmless[] = {"dbg",    "range", "nonnull",   "align",
                                           "fpmath", "prof",  "annotation"};
    for (size_t i = 0; i < G_N_ELEMENTS(harmless); i++)
        if (kind == metadata_kind_named(context, harmless[i]))
            return true;
    return false;
}

void inst_drop_guarded_facts(LLVMValueRef inst)
{
    if (inst_is_call(inst))
        for (unsigned index = ATTRS_OF_RESULT; index <= LLVMGetNumArgOperands(inst); index++)
            for (size_t i = 0; i < G_N_ELEMENTS(guarded_attributes); i++)
                attr_remove_named(inst, index, guarded_attributes[i]);
    if (!LLVMHasMetadata(inst))
        return;
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(inst, &count);
    for (unsigned i = 0; i < count; i++) {
        unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
        if (!is_harmless_metadata(value_context(inst), kind))
            LLVMSetMetadata(inst, kind, NULL);
    }
    LLVMDisposeValueMetadataEntries(entries);
}

/* Whether the result is defined wherever all operands are. */
static bool only_passes_on(LLVMValueRef value)
{
    switch (inst_opcode(value)) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMICmp:
    case LLVMSelect:
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt: return !inst_flags(value);
    default:
        return LLVMIsAConstantVector(value) || LLVMIsAConstantStruct(value) || LLVMIsAConstantArray(value);
    }
}

static bool is_defined(LLVMValueRef value, bool allow_undef, unsigned depth)
{
    if (LLVMIsUndef(value))
        return allow_undef && !LLVMIsPoison(value);
    if (only_passes_on(value)) {
        for (unsigned i = 0, count = operand_count(value); i < count; i++)
            if (depth == 0 || !is_defined(operand(value, i), allow_undef, depth - 1))
                return false;
        return true;
    }
    if (LLVMIsConstant(value))
        return !LLVMIsAConstantExpr(value);
    if (LLVMIsAArgument(value))
        return param_attr_get(value, "noundef") != NULL;
    if (inst_is_call(value))
        return call_attr_get(value, ATTRS_OF_RESULT, "noundef") != NULL;
    LLVMOpcode opcode = inst_opcode(value);
    return opcode == LLVMFreeze || opcode == LLVMAlloca ||
           (opcode == LLVMLoad && inst_metadata(value, "noundef"));
}

bool value_is_never_poison(LLVMValueRef value)
{
    return is_defined(value, true, MAX_POISON_DEPTH);
}

bool value_is_never_undef_or_poison(LLVMValueRef value)
{
    return is_defined(value, false, MAX_POISON_DEPTH);
}
