/* LLVM cannot change the kind of a call or its number of arguments in place, so such edits build a new one.
 */
#include "passes/utils/calls.h"

#include "ir/attributes.h"
#include "ir/edit.h"
#include "passes/support/faults.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>

DEFINE_FAULT(specialize_keeps_attribute_positions, "pf-specialize",
             "Leave the attributes of a call in place when an argument is dropped");

bool function_may_be_replaced(LLVMValueRef function)
{
    if (global_is_interposable(function))
        return true;
    static const char key[] = "SemanticInterposition";
    LLVMMetadataRef flag = LLVMGetModuleFlag(LLVMGetGlobalParent(function), key, strlen(key));
    return flag && !global_is_dso_local(function) &&
           !LLVMIsNull(operand(LLVMMetadataAsValue(value_context(function), flag), 0));
}

bool function_is_exact(LLVMValueRef function)
{
    return !LLVMIsDeclaration(function) && !function_may_be_replaced(function) &&
           (global_has_local_linkage(function) || LLVMGetLinkage(function) == LLVMExternalLinkage);
}

bool function_body_tells_all(LLVMValueRef function)
{
    return !attr_get(function, ATTRS_OF_FUNCTION, "naked") &&
           !attr_get(function, ATTRS_OF_FUNCTION, "presplitcoroutine");
}

bool function_erase_if_unused(LLVMValueRef function)
{
    LLVMLinkage linkage = LLVMGetLinkage(function);
    bool is_discardable = global_has_local_linkage(function) || linkage == LLVMLinkOnceODRLinkage ||
                          linkage == LLVMAvailableExternallyLinkage;
    /* The linker takes a comdat whole, so it may count on each member. */
    if (!is_discardable || LLVMGetComdat(function))
        return false;
    FOR_EACH_USE(use, function)
        if (LLVMIsAInstruction(LLVMGetUser(use)))
            return false;
    const_remove_dead_users(function);
    if (value_has_uses(function))
        return false;
    LLVMDeleteFunction(function);
    return true;
}

size_t function_size(LLVMValueRef function)
{
    size_t size = 0;
    FOR_EACH_INST_IN_FUNCTION(inst, function)
        size++;
    return size;
}

bool call_is_musttail(LLVMValueRef value)
{
    return inst_opcode(value) == LLVMCall && LLVMGetTailCallKind(value) == LLVMTailCallKindMustTail;
}

bool function_has_musttail_call(LLVMValueRef function)
{
    FOR_EACH_BLOCK(block, function) {
        LLVMValueRef ret = LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block));
        LLVMValueRef last = ret ? LLVMGetPreviousInstruction(ret) : NULL;
        if (LLVMIsABitCastInst(last))
            last = LLVMGetPreviousInstruction(last);
        if (last && call_is_musttail(last))
            return true;
    }
    return false;
}

bool argument_is_copied(LLVMValueRef call, unsigned number)
{
    LLVMAttributeIndex index = attrs_of_param(number);
    return value_type_kind(operand(call, number)) == LLVMPointerTypeKind &&
           (call_attr_get(call, index, "byval") || call_attr_get(call, index, "inalloca") ||
            call_attr_get(call, index, "preallocated"));
}

bool type_holds_pointers(LLVMTypeRef type)
{
    bool is_vector =
        LLVMGetTypeKind(type) == LLVMVectorTypeKind || LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind;
    return LLVMGetTypeKind(is_vector ? LLVMGetElementType(type) : type) == LLVMPointerTypeKind;
}

void allow_argument_memory_as_global(LLVMValueRef holder)
{
    LLVMAttributeRef attribute = attr_get(holder, ATTRS_OF_FUNCTION, "memory");
    if (!attribute)
        return;
    unsigned effects = (unsigned)LLVMGetEnumAttributeValue(attribute);
    effects |= memory_effect_on(effects, MEMORY_ARGUMENTS) << 2 * MEMORY_OTHER;
    attr_add_named(holder, ATTRS_OF_FUNCTION, "memory", effects);
}

void call_ensure_location(LLVMValueRef call)
{
    LLVMMetadataRef scope = LLVMGetSubprogram(inst_function(call));
    if (scope && !LLVMInstructionGetDebugLoc(call))
        LLVMInstructionSetDebugLoc(call,
                                   LLVMDIBuilderCreateDebugLocation(value_context(call), 0, 0, scope, NULL));
}

void call_set_callee(LLVMValueRef call, LLVMValueRef callee)
{
    LLVMSetOperand(call, operand_count(call) - 1, callee);
    call_ensure_location(call);
}

void attrs_copy(struct arena *arena, LLVMValueRef to, LLVMAttributeIndex to_index, LLVMValueRef from,
                LLVMAttributeIndex from_index)
{
    attribute_vec attributes = attrs_list(arena, from, from_index);
    VEC_FOR_EACH(attribute, &attributes)
        attr_add(to, to_index, *attribute);
}

struct call_shape {
    LLVMTypeRef type;
    LLVMValueRef callee;
    const bool *is_dropped;           /* NULL keeps all arguments */
    LLVMBasicBlockRef normal, unwind; /* NULL for a plain call */
};

static bool keeps_argument(const struct call_shape *shape, unsigned number)
{
    return !shape->is_dropped || !shape->is_dropped[number];
}

static LLVMValueRef build_before(struct arena *arena, LLVMValueRef call, const struct call_shape *shape)
{
    value_vec arguments = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (keeps_argument(shape, i))
            VEC_PUSH(arena, &arguments, operand(call, i));
    unsigned count = LLVMGetNumOperandBundles(call);
    LLVMOperandBundleRef *bundles = ARENA_NEW(arena, LLVMOperandBundleRef, count);
    for (unsigned i = 0; i < count; i++)
        bundles[i] = LLVMGetOperandBundleAtIndex(call, i);

    g_auto(scoped_builder) builder = builder_before(call);
    LLVMValueRef built =
        shape->unwind ? LLVMBuildInvokeWithOperandBundles(builder, shape->type, shape->callee,
                                                          arguments.items, arguments.count, shape->normal,
                                                          shape->unwind, bundles, count, "")
                      : LLVMBuildCallWithOperandBundles(builder, shape->type, shape->callee, arguments.items,
                                                        arguments.count, bundles, count, "");
    for (unsigned i = 0; i < count; i++)
        LLVMDisposeOperandBundle(bundles[i]);
    return built;
}

static void copy_metadata(LLVMValueRef to, LLVMValueRef from)
{
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(from, &count);
    for (unsigned i = 0; i < count; i++)
        LLVMSetMetadata(
            to, LLVMValueMetadataEntriesGetKind(entries, i),
            LLVMMetadataAsValue(value_context(to), LLVMValueMetadataEntriesGetMetadata(entries, i)));
    LLVMDisposeValueMetadataEntries(entries);
}

static LLVMValueRef rebuild(struct arena *arena, LLVMValueRef call, const struct call_shape *shape)
{
    LLVMValueRef built = build_before(arena, call, shape);
    attrs_copy(arena, built, ATTRS_OF_FUNCTION, call, ATTRS_OF_FUNCTION);
    attrs_copy(arena, built, ATTRS_OF_RESULT, call, ATTRS_OF_RESULT);
    for (unsigned i = 0, position = 0; position < LLVMGetNumArgOperands(built); i++)
        if (keeps_argument(shape, i) || FAULT(specialize_keeps_attribute_positions))
            attrs_copy(arena, built, attrs_of_param(position++), call, attrs_of_param(i));
    LLVMSetInstructionCallConv(built, LLVMGetInstructionCallConv(call));
    if (!shape->unwind) {
        LLVMSetTailCallKind(built, LLVMGetTailCallKind(call));
        inst_set_flags(built, inst_flags(call));
    }
    copy_metadata(built, call);
    call_ensure_location(built);
    value_take_name(built, call);
    inst_replace_and_erase(call, built);
    return built;
}

LLVMValueRef call_drop_arguments(struct arena *arena, LLVMValueRef call, LLVMValueRef callee,
                                 const bool *is_dropped)
{
    struct call_shape shape = {
        .type = LLVMGlobalGetValueType(callee), .callee = callee, .is_dropped = is_dropped};
    if (inst_opcode(call) == LLVMInvoke) {
        shape.normal = LLVMGetNormalDest(call);
        shape.unwind = LLVMGetUnwindDest(call);
    }
    attr_remove_named(call, ATTRS_OF_FUNCTION, "allocsize"); /* it names arguments by position */
    return rebuild(arena, call, &shape);
}

LLVMValueRef call_make_invoke(struct arena *arena, LLVMValueRef call, LLVMBasicBlockRef unwind)
{
    LLVMValueRef jump = LLVMGetNextInstruction(call);
    struct call_shape shape = {.type = LLVMGetCalledFunctionType(call),
                               .callee = LLVMGetCalledValue(call),
                               .normal = LLVMGetSuccessor(jump, 0),
                               .unwind = unwind};
    LLVMInstructionEraseFromParent(jump);
    inst_set_metadata(call, "fpmath", NULL);
    return rebuild(arena, call, &shape);
}
