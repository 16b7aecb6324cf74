/* Near copies: a copy of a function that differs in one detail, or in none. */
#include "generators/builder/builder.h"

#include "base/map.h"

#include <llvm-c/DebugInfo.h>

static LLVMValueRef mapped(const struct map *copies, LLVMValueRef near_copy, LLVMValueRef value)
{
    LLVMValueRef copy = map_get(copies, value);
    LLVMValueRef block = LLVMIsABlockAddress(value)
                             ? map_get(copies, LLVMBasicBlockAsValue(LLVMGetBlockAddressBasicBlock(value)))
                             : NULL;
    return block ? LLVMBlockAddress(near_copy, LLVMValueAsBasicBlock(block)) : copy ? copy : value;
}

static value_vec copy_body(struct builder *b, LLVMValueRef near_copy, LLVMValueRef function,
                           struct map *copies)
{
    value_vec insts = {0};
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        map_put(copies, LLVMGetParam(function, i), LLVMGetParam(near_copy, i));
    FOR_EACH_BLOCK(block, function) {
        LLVMBasicBlockRef copy = LLVMAppendBasicBlockInContext(b->context, near_copy, "");
        map_put(copies, LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(copy));
        FOR_EACH_INST(inst, block) {
            VEC_PUSH(&b->arena, &insts, LLVMInstructionClone(inst));
            inst_insert(VEC_LAST(&insts), copy, NULL);
            map_put(copies, inst, VEC_LAST(&insts));
        }
    }
    VEC_FOR_EACH(inst, &insts) {
        for (unsigned i = 0; i < operand_count(*inst); i++) {
            LLVMSetOperand(*inst, i, mapped(copies, near_copy, operand(*inst, i)));
            if (inst_opcode(*inst) == LLVMPHI) {
                LLVMValueRef from = LLVMBasicBlockAsValue(LLVMGetIncomingBlock(*inst, i));
                phi_set_block(*inst, i, LLVMValueAsBasicBlock(map_get(copies, from)));
            }
        }
    }
    return insts;
}

LLVMValueRef add_near_copy(struct builder *b, LLVMValueRef function)
{
    if (LLVMGetSubprogram(function))
        return NULL; /* two functions cannot share debug info */
    LLVMValueRef near_copy = function_new_like(function, LLVMGlobalGetValueType(function));
    LLVMSetValueName2(near_copy, "twin", strlen("twin"));
    LLVMSetLinkage(near_copy, LLVMExternalLinkage);
    struct map copies = {.arena = &b->arena};
    if (!chance(b, 30)) /* else it calls the original where that calls itself */
        map_put(&copies, function, near_copy);
    value_vec insts = copy_body(b, near_copy, function, &copies);
    b->instructions += insts.count;
    /* Either of the two may get the change, since a pass keeps one of them by its own rule. */
    LLVMValueRef changed = chance(b, 50) ? function : near_copy;
    if (changed == function) {
        insts.count = 0;
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            VEC_PUSH(&b->arena, &insts, inst);
    }
    LLVMPositionBuilderBefore(b->ir, VEC_LAST(&insts));
    if (chance(b, 15))
        change_function_detail(b, changed);
    else if (chance(b, 70))
        change_some_detail(b, insts);
    return near_copy;
}
