#include "passes/mergefunc/thunk.h"

#include "passes/support/framework.h"
#include "passes/utils/calls.h"

DEFINE_FAULT(mergefunc_thunks_varargs, "pf-mergefunc", "Write a thunk that loses the variable arguments");

/* Kernels, shaders and interrupt handlers are entered by other means. */
static bool can_be_called(LLVMCallConv convention)
{
    return convention <= LLVMARMAAPCSVFPCallConv || convention == LLVMX86ThisCallCallConv ||
           convention == LLVMX8664SysVCallConv || convention == LLVMWin64CallConv ||
           convention == LLVMX86VectorCallCallConv;
}

/* These lie in the argument area of one call, and a second call would have to copy them. */
static bool takes_arguments_in_memory(LLVMValueRef function)
{
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        LLVMAttributeIndex index = attrs_of_param(i);
        if (attr_get(function, index, "byval") || attr_get(function, index, "inalloca") ||
            attr_get(function, index, "preallocated"))
            return true;
    }
    return LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)) && !FAULT(mergefunc_thunks_varargs);
}

/* A thunk has one call, some conversions and a return. Unreachable blocks do not count. */
static bool does_more_than_a_thunk(LLVMValueRef function)
{
    unsigned work = 0;
    FOR_EACH_INST(inst, LLVMGetEntryBasicBlock(function)) {
        LLVMOpcode opcode = inst_opcode(inst);
        if (opcode == LLVMRet || opcode == LLVMUnreachable)
            return false;
        if (LLVMIsATerminatorInst(inst) ||
            (opcode != LLVMExtractValue && opcode != LLVMInsertValue && ++work > 1))
            break;
    }
    return true;
}

bool function_may_become_thunk(LLVMValueRef function)
{
    return does_more_than_a_thunk(function) && can_be_called(LLVMGetFunctionCallConv(function)) &&
           !takes_arguments_in_memory(function) && !LLVMHasPrefixData(function) &&
           !LLVMHasPrologueData(function) && !attr_get(function, ATTRS_OF_FUNCTION, "returns_twice") &&
           !function_has_musttail_call(function);
}

/* No cast applies to an aggregate, so it is taken apart and put together again. */
static LLVMValueRef convert(LLVMBuilderRef builder, LLVMValueRef value, LLVMTypeRef type)
{
    if (LLVMTypeOf(value) == type)
        return value;
    bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
    unsigned count = is_struct ? LLVMCountStructElementTypes(type) : LLVMGetArrayLength2(type);
    LLVMValueRef result = count ? LLVMGetPoison(type) : LLVMConstNull(type);
    for (unsigned i = 0; i < count; i++) {
        LLVMTypeRef member_type = is_struct ? LLVMStructGetTypeAtIndex(type, i) : LLVMGetElementType(type);
        LLVMValueRef member = convert(builder, LLVMBuildExtractValue(builder, value, i, ""), member_type);
        result = LLVMBuildInsertValue(builder, result, member, i, "");
    }
    return result;
}

/* Metadata such as !type belongs to the address and stays. The subprogram described the old body. */
static void drop_body(LLVMValueRef function)
{
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
    function_drop_body(function);
    for (unsigned i = 0; i < count; i++) {
        unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
        if (kind != metadata_kind_named(value_context(function), "dbg"))
            LLVMGlobalAddMetadata(function, kind, LLVMValueMetadataEntriesGetMetadata(entries, i));
    }
    LLVMDisposeValueMetadataEntries(entries);
}

void write_thunk(struct arena *arena, LLVMValueRef function, LLVMValueRef target)
{
    drop_body(function);
    g_auto(scoped_builder) builder =
        builder_at_end(LLVMAppendBasicBlockInContext(value_context(function), function, ""));
    unsigned count = LLVMCountParams(function);
    LLVMValueRef *arguments = ARENA_NEW(arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = convert(builder, LLVMGetParam(function, i), LLVMTypeOf(LLVMGetParam(target, i)));
    LLVMValueRef call = LLVMBuildCall2(builder, LLVMGlobalGetValueType(target), target, arguments, count, "");
    LLVMSetTailCallKind(call, LLVMTailCallKindTail);
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(target));
    /* Attributes such as zeroext and sret are part of the convention. */
    for (LLVMAttributeIndex index = ATTRS_OF_RESULT; index <= count; index++)
        attrs_copy(arena, call, index, target, index);
    if (attr_get(target, ATTRS_OF_FUNCTION, "strictfp"))
        attr_add_named(call, ATTRS_OF_FUNCTION, "strictfp", 0);
    if (value_type_kind(call) == LLVMVoidTypeKind)
        LLVMBuildRetVoid(builder);
    else
        LLVMBuildRet(builder, convert(builder, call, LLVMGetReturnType(LLVMGlobalGetValueType(function))));
}
