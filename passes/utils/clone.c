/* Values and blocks are copied here; clone_metadata.c decides which metadata a copy may share. */
#include "passes/utils/clone.h"

#include "ir/attributes.h"
#include "ir/edit.h"
#include "passes/utils/calls.h"
#include "passes/utils/clone_metadata.h"

#include <llvm-c/DebugInfo.h>

struct cloner cloner_new(struct arena *arena)
{
    return (struct cloner){.arena = arena, .values = {.arena = arena}, .metadata = {.arena = arena}};
}

void clone_map(struct cloner *cloner, LLVMValueRef original, LLVMValueRef stand_in)
{
    map_put(&cloner->values, original, stand_in);
}

LLVMValueRef clone_lookup(const struct cloner *cloner, LLVMValueRef original)
{
    LLVMValueRef stand_in = map_get(&cloner->values, original);
    return stand_in ? stand_in : original;
}

LLVMBasicBlockRef clone_lookup_block(const struct cloner *cloner, LLVMBasicBlockRef original)
{
    return LLVMValueAsBasicBlock(clone_lookup(cloner, LLVMBasicBlockAsValue(original)));
}

static void copy_name(LLVMValueRef to, LLVMValueRef from)
{
    size_t length;
    const char *name = LLVMGetValueName2(from, &length);
    if (length)
        LLVMSetValueName2(to, name, length);
}

/* Scoped-alias claims hold within one execution of their scope, and say nothing across two of them. */
static void renew_alias_scopes(struct cloner *cloner, LLVMValueRef inst)
{
    if (inst_is_intrinsic(inst, "llvm.experimental.noalias.scope.decl"))
        clone_alias_scopes(cloner, LLVMValueAsMetadata(operand(inst, 0)));
    if (!cloner->leaves_function)
        return;
    LLVMValueRef lists[] = {inst_metadata(inst, "alias.scope"), inst_metadata(inst, "noalias")};
    for (unsigned i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i])
            clone_alias_scopes(cloner, LLVMValueAsMetadata(lists[i]));
}

LLVMValueRef clone_inst(struct cloner *cloner, LLVMValueRef inst, LLVMBasicBlockRef block,
                        LLVMValueRef position)
{
    cloner->context = value_context(inst);
    LLVMValueRef copy = LLVMInstructionClone(inst);
    inst_insert(copy, block, position);
    copy_name(copy, inst);
    debug_records_clone(copy, inst);
    renew_alias_scopes(cloner, inst);
    clone_map(cloner, inst, copy);
    return copy;
}

LLVMBasicBlockRef clone_block(struct cloner *cloner, LLVMBasicBlockRef block, LLVMValueRef function)
{
    LLVMBasicBlockRef copy = LLVMAppendBasicBlockInContext(value_context(function), function, "");
    copy_name(LLVMBasicBlockAsValue(copy), LLVMBasicBlockAsValue(block));
    clone_map(cloner, LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(copy));
    FOR_EACH_INST(inst, block)
        clone_inst(cloner, inst, copy, NULL);
    return copy;
}

/* Intrinsics take metadata as operands, and that in turn may wrap a value. */
static LLVMValueRef remap_operand(struct cloner *cloner, LLVMValueRef value)
{
    if (LLVMGetValueKind(value) != LLVMMetadataAsValueValueKind)
        return clone_lookup(cloner, value);
    LLVMMetadataRef mapped = LLVMIsAValueAsMetadata(value)
                                 ? LLVMValueAsMetadata(clone_lookup(cloner, operand(value, 0)))
                                 : clone_remap_node(cloner, LLVMValueAsMetadata(value));
    return LLVMMetadataAsValue(cloner->context, mapped);
}

static LLVMValueRef stand_in_for_record(void *cloner, LLVMValueRef value)
{
    return map_get(&((struct cloner *)cloner)->values, value);
}

void clone_remap(struct cloner *cloner, LLVMValueRef copy)
{
    cloner->context = value_context(copy);
    for (unsigned i = 0, count = operand_count(copy); i < count; i++) {
        LLVMValueRef old = operand(copy, i), mapped = remap_operand(cloner, old);
        if (mapped != old)
            LLVMSetOperand(copy, i, mapped);
    }
    if (LLVMIsAPHINode(copy))
        for (unsigned i = 0, count = LLVMCountIncoming(copy); i < count; i++)
            phi_set_block(copy, i, clone_lookup_block(cloner, LLVMGetIncomingBlock(copy, i)));
    debug_records_remap(copy, stand_in_for_record, cloner);
    if (cloner->metadata.count || cloner->leaves_function)
        clone_remap_attachments(cloner, copy);
}

void clone_remap_block(struct cloner *cloner, LLVMBasicBlockRef copy)
{
    FOR_EACH_INST(inst, copy)
        clone_remap(cloner, inst);
}

block_vec clone_body(struct cloner *cloner, LLVMValueRef from, LLVMValueRef to)
{
    cloner->leaves_function = true;
    block_vec copies = {0};
    FOR_EACH_BLOCK(block, from)
        VEC_PUSH(cloner->arena, &copies, clone_block(cloner, block, to));
    VEC_FOR_EACH(copy, &copies)
        clone_remap_block(cloner, *copy);
    return copies;
}

bool function_can_be_cloned(LLVMValueRef function)
{
    if (LLVMIsDeclaration(function) || !function_body_tells_all(function))
        return false;
    FOR_EACH_BLOCK(block, function) {
        FOR_EACH_USE(use, LLVMBasicBlockAsValue(block))
            if (LLVMIsABlockAddress(LLVMGetUser(use)))
                return false;
        FOR_EACH_INST(inst, block)
            if (inst_is_call(inst) && (call_attr_get(inst, ATTRS_OF_FUNCTION, "noduplicate") ||
                                       inst_is_intrinsic(inst, "llvm.localescape")))
                return false;
    }
    return true;
}

static LLVMTypeRef type_without_mapped_params(struct cloner *cloner, LLVMValueRef function)
{
    VEC(LLVMTypeRef) kept = {0};
    FOR_EACH_PARAM(param, function)
        if (!map_has(&cloner->values, param))
            VEC_PUSH(cloner->arena, &kept, LLVMTypeOf(param));
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    return LLVMFunctionType(LLVMGetReturnType(type), kept.items, kept.count, LLVMIsFunctionVarArg(type));
}

/* The copy starts with the attributes of the original, which are filed by position. */
static void map_remaining_params(struct cloner *cloner, LLVMValueRef function, LLVMValueRef copy)
{
    unsigned position = 0;
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        LLVMValueRef param = LLVMGetParam(function, i);
        attribute_vec attributes = attrs_list(cloner->arena, function, attrs_of_param(i));
        VEC_FOR_EACH(attribute, &attributes)
            attr_remove(copy, attrs_of_param(i), *attribute);
        if (map_has(&cloner->values, param))
            continue;
        VEC_FOR_EACH(attribute, &attributes)
            attr_add(copy, attrs_of_param(position), *attribute);
        copy_name(LLVMGetParam(copy, position), param);
        clone_map(cloner, param, LLVMGetParam(copy, position++));
    }
    if (position != LLVMCountParams(function))
        attr_remove_named(copy, ATTRS_OF_FUNCTION, "allocsize"); /* it names parameters by position */
}

LLVMValueRef clone_function(struct cloner *cloner, LLVMValueRef function, const char *suffix)
{
    LLVMValueRef copy = function_new_like(function, type_without_mapped_params(cloner, function));
    const char *name = arena_printf(cloner->arena, "%s%s", value_name(function), suffix);
    LLVMSetValueName2(copy, name, strlen(name));
    LLVMSetLinkage(copy, LLVMInternalLinkage);
    map_remaining_params(cloner, function, copy);
    if (LLVMGetSubprogram(function))
        LLVMSetSubprogram(copy, clone_subprogram(cloner, LLVMGetSubprogram(function)));
    clone_body(cloner, function, copy);
    return copy;
}
