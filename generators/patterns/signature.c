/*
 * A function cannot gain a parameter in place, and replacing it would invalidate the values that an edit
 * holds. So an edit works with placeholders, and the function is replaced once, afterwards.
 */
#include "generators/mutator/mutations.h"
#include "generators/patterns/edits.h"

#include <llvm-c/DebugInfo.h>

enum { MAX_PATTERN_PARAMS = 10 };

static bool signature_is_free(LLVMValueRef function)
{
    return !value_has_uses(function) && has_free_signature(function) && !LLVMGetSubprogram(function) &&
           LLVMCountParams(function) < MAX_PATTERN_PARAMS;
}

LLVMValueRef new_param(struct pattern_site *site, LLVMTypeRef type)
{
    if (!signature_is_free(site->function))
        return NULL;
    LLVMPositionBuilderBefore(site->b->ir, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(site->function)));
    VEC_PUSH(&site->b->arena, &site->new_params, LLVMBuildFreeze(site->b->ir, LLVMGetPoison(type), ""));
    return VEC_LAST(&site->new_params);
}

static LLVMTypeRef returned_type(LLVMValueRef function)
{
    FOR_EACH_BLOCK(block, function) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        if (inst_opcode(terminator) == LLVMRet && operand_count(terminator))
            return LLVMTypeOf(operand(terminator, 0));
    }
    return LLVMGetReturnType(LLVMGlobalGetValueType(function));
}

static void clear_attributes(struct arena *arena, LLVMValueRef function, LLVMAttributeIndex index)
{
    attribute_vec list = attrs_list(arena, function, index);
    VEC_FOR_EACH(attribute, &list)
        attr_remove(function, index, *attribute);
}

static void move_attributes(struct arena *arena, LLVMValueRef function, LLVMValueRef old)
{
    if (LLVMGetReturnType(LLVMGlobalGetValueType(function)) != LLVMGetReturnType(LLVMGlobalGetValueType(old)))
        clear_attributes(arena, function, ATTRS_OF_RESULT);
    for (unsigned i = 0, kept = 0; i < LLVMCountParams(old); i++) {
        clear_attributes(arena, function, attrs_of_param(i));
        if (!value_has_uses(LLVMGetParam(old, i)))
            continue;
        attribute_vec list = attrs_list(arena, old, attrs_of_param(i));
        VEC_FOR_EACH(attribute, &list)
            attr_add(function, attrs_of_param(kept), *attribute);
        kept++;
    }
}

static void replace_function(struct pattern_site *site, value_vec params, LLVMTypeRef result)
{
    struct arena *arena = &site->b->arena;
    LLVMTypeRef *types = ARENA_NEW(arena, LLVMTypeRef, params.count + 1);
    for (unsigned i = 0; i < params.count; i++)
        types[i] = LLVMTypeOf(params.items[i]);
    LLVMValueRef old = site->function;
    site->function = function_new_like(old, LLVMFunctionType(result, types, params.count, false));
    if (attributes_identity(old))
        move_attributes(arena, site->function, old);
    move_blocks(site->function, old);
    for (unsigned i = 0; i < params.count; i++)
        LLVMReplaceAllUsesWith(params.items[i], LLVMGetParam(site->function, i));
    value_take_name(site->function, old);
    global_erase(old);
}

void update_signature(struct pattern_site *site)
{
    if (!signature_is_free(site->function))
        return;
    struct arena *arena = &site->b->arena;
    value_vec params = {0};
    FOR_EACH_PARAM(param, site->function)
        if (value_has_uses(param))
            VEC_PUSH(arena, &params, param);
    unsigned kept = params.count;
    VEC_FOR_EACH(placeholder, &site->new_params)
        if (value_has_uses(*placeholder))
            VEC_PUSH(arena, &params, *placeholder);
    LLVMTypeRef result = returned_type(site->function);
    if (params.count > kept || result != LLVMGetReturnType(LLVMGlobalGetValueType(site->function)))
        replace_function(site, params, result);
    VEC_FOR_EACH(placeholder, &site->new_params)
        LLVMInstructionEraseFromParent(*placeholder);
    site->new_params.count = 0;
}
