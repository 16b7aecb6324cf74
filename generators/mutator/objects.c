/* Giving a variable or a function another type, which in LLVM means putting a new one in its place. */
#include "generators/mutator/mutations.h"

#include <llvm-c/Comdat.h>

enum { MAX_GROWN_BYTES = 1 << 15, MAX_GROWN_OBJECTS = 8 };

static void take_over(LLVMValueRef new, LLVMValueRef old)
{
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(old, &count);
    for (unsigned i = 0; i < count; i++)
        LLVMGlobalSetMetadata(new, LLVMValueMetadataEntriesGetKind(entries, i),
                              LLVMValueMetadataEntriesGetMetadata(entries, i));
    LLVMDisposeValueMetadataEntries(entries);
    LLVMGlobalClearMetadata(old);
    LLVMSetLinkage(new, LLVMGetLinkage(old));
    LLVMSetComdat(new, LLVMGetComdat(old));
    value_take_name(new, old);
}

bool is_plain_variable(LLVMValueRef value)
{
    return LLVMIsAGlobalVariable(value) && LLVMGetInitializer(value) &&
           !g_str_has_prefix(value_name(value), "llvm.") && LLVMGetLinkage(value) != LLVMCommonLinkage &&
           LLVMGetLinkage(value) != LLVMAppendingLinkage &&
           type_has_fixed_size(LLVMGlobalGetValueType(value));
}

void set_initializer(struct builder *b, LLVMValueRef global, LLVMValueRef initializer)
{
    if (LLVMTypeOf(initializer) == LLVMGlobalGetValueType(global)) {
        LLVMSetInitializer(global, initializer);
        return;
    }
    LLVMValueRef new = LLVMAddGlobalInAddressSpace(b->module, LLVMTypeOf(initializer), "",
                                                   LLVMGetPointerAddressSpace(LLVMTypeOf(global)));
    LLVMSetInitializer(new, initializer);
    LLVMSetGlobalConstant(new, LLVMIsGlobalConstant(global));
    LLVMSetAlignment(new, MAX(LLVMGetAlignment(global) ? LLVMGetAlignment(global)
                                                       : LLVMPreferredAlignmentOfGlobal(b->layout, global),
                              LLVMABIAlignmentOfType(b->layout, LLVMTypeOf(initializer))));
    LLVMSetUnnamedAddress(new, LLVMGetUnnamedAddress(global));
    LLVMSetThreadLocalMode(new, LLVMGetThreadLocalMode(global));
    LLVMSetExternallyInitialized(new, LLVMIsExternallyInitialized(global));
    take_over(new, global);
    LLVMSetVisibility(new, LLVMGetVisibility(global));
    global_set_dso_local(new, global_is_dso_local(global));
    LLVMReplaceAllUsesWith(global, new);
    global_erase(global);
}

void set_allocated_type(struct builder *b, LLVMValueRef alloca, LLVMTypeRef type)
{
    LLVMPositionBuilderBefore(b->ir, alloca);
    LLVMValueRef new = LLVMBuildArrayAlloca(b->ir, type, operand(alloca, 0), "");
    LLVMSetAlignment(new, MAX(LLVMGetAlignment(alloca), LLVMGetAlignment(new)));
    value_take_name(new, alloca);
    inst_replace_and_erase(alloca, new);
}

bool is_plain_alloca(struct builder *b, LLVMValueRef inst)
{
    return inst_opcode(inst) == LLVMAlloca && !alloca_has_abi_role(inst) && !value_has_debug_uses(inst) &&
           type_has_fixed_size(LLVMGetAllocatedType(inst)) &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(inst)) == layout_alloca_address_space(b->layout);
}

static bool can_grow(struct builder *b, LLVMTypeRef type, uint64_t length)
{
    return LLVMGetTypeKind(type) == LLVMArrayTypeKind && LLVMGetArrayLength2(type) &&
           LLVMGetArrayLength2(type) < length &&
           LLVMABISizeOfType(b->layout, LLVMGetElementType(type)) <= MAX_GROWN_BYTES / length;
}

void grow_arrays(struct site *site, unsigned length, bool constants_too)
{
    struct builder *b = site->b;
    value_vec objects = {0};
    struct map seen = {.arena = &b->arena};
    FOR_EACH_INST_IN_FUNCTION(inst, site->function) {
        if (is_plain_alloca(b, inst) && can_grow(b, LLVMGetAllocatedType(inst), length))
            VEC_PUSH(&b->arena, &objects, inst);
        for (unsigned i = 0; i < operand_count(inst); i++)
            if (is_plain_variable(operand(inst, i)) &&
                (constants_too || !LLVMIsGlobalConstant(operand(inst, i))) &&
                can_grow(b, LLVMGlobalGetValueType(operand(inst, i)), length) &&
                map_add(&seen, operand(inst, i)))
                VEC_PUSH(&b->arena, &objects, operand(inst, i));
    }
    objects.count = MIN(objects.count, MAX_GROWN_OBJECTS);
    VEC_FOR_EACH(object, &objects) {
        if (inst_opcode(*object)) {
            set_allocated_type(b, *object,
                               LLVMArrayType2(LLVMGetElementType(LLVMGetAllocatedType(*object)), length));
            continue;
        }
        LLVMTypeRef type = LLVMGlobalGetValueType(*object);
        LLVMValueRef *elements = ARENA_NEW(&b->arena, LLVMValueRef, length);
        for (unsigned i = 0; i < length; i++)
            elements[i] = LLVMGetAggregateElement(LLVMGetInitializer(*object), i % aggregate_length(type));
        set_initializer(b, *object, LLVMConstArray2(LLVMGetElementType(type), elements, length));
    }
}

bool has_free_signature(LLVMValueRef function)
{
    if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)) || function_is_library(function) ||
        g_str_equal(value_name(function), "main") || attr_get(function, ATTRS_OF_FUNCTION, "allocsize") ||
        (LLVMGetFunctionCallConv(function) != LLVMCCallConv &&
         LLVMGetFunctionCallConv(function) != LLVMFastCallConv))
        return false;
    FOR_EACH_INST_IN_FUNCTION(inst, function)
        if (ends_function(inst))
            return false;
    return true;
}

void drop_typed_attributes(struct builder *b, LLVMValueRef holder, LLVMAttributeIndex index)
{
    attribute_vec attributes = attrs_list(&b->arena, holder, index);
    VEC_FOR_EACH(attribute, &attributes)
        if (attribute_kind(*attribute) != attr_kind_named("noundef"))
            attr_remove(holder, index, *attribute);
}

LLVMValueRef declare_like(struct builder *b, LLVMValueRef function, LLVMTypeRef type)
{
    LLVMValueRef new = function_new_like(function, type);
    bool result_differs = LLVMGetReturnType(type) != LLVMGetReturnType(LLVMGlobalGetValueType(function));
    if (result_differs)
        drop_typed_attributes(b, new, ATTRS_OF_RESULT);
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        if (LLVMTypeOf(LLVMGetParam(new, i)) != LLVMTypeOf(LLVMGetParam(function, i)))
            drop_typed_attributes(b, new, attrs_of_param(i));
        if (result_differs)
            attr_remove_named(new, attrs_of_param(i), "returned");
    }
    return new;
}

LLVMValueRef move_body(struct builder *b, LLVMValueRef function, LLVMTypeRef type)
{
    LLVMValueRef new = declare_like(b, function, type);
    take_over(new, function);
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        value_take_name(LLVMGetParam(new, i), LLVMGetParam(function, i));
    move_blocks(new, function);
    return new;
}

LLVMValueRef add_parameter(struct site *site, LLVMTypeRef type)
{
    struct builder *b = site->b;
    LLVMValueRef old = site->function;
    if (value_has_uses(old) || !has_free_signature(old))
        return NULL;
    unsigned count = LLVMCountParams(old);
    LLVMTypeRef *params = ARENA_NEW(&b->arena, LLVMTypeRef, count + 1);
    LLVMGetParamTypes(LLVMGlobalGetValueType(old), params);
    params[count] = type;
    site->function = move_body(
        b, old, LLVMFunctionType(LLVMGetReturnType(LLVMGlobalGetValueType(old)), params, count + 1, false));
    for (unsigned i = 0; i < count; i++)
        LLVMReplaceAllUsesWith(LLVMGetParam(old, i), LLVMGetParam(site->function, i));
    LLVMDeleteFunction(old);
    return LLVMGetParam(site->function, count);
}

LLVMValueRef library_sibling(struct builder *b, LLVMValueRef model, const char *name, LLVMTypeRef type)
{
    LLVMValueRef known = LLVMGetNamedFunction(b->module, name);
    if (known)
        return LLVMGlobalGetValueType(known) == type ? known : NULL;
    LLVMValueRef new = LLVMAddFunction(b->module, name, type);
    if (function_is_library(new) && LLVMGetFunctionCallConv(model) == LLVMCCallConv)
        return new;
    LLVMDeleteFunction(new);
    return NULL;
}
