#include "passes/utils/motion.h"

#include "ir/attributes.h"
#include "passes/analysis/dominators.h"
#include "passes/utils/effects.h"

#include <llvm-c/DebugInfo.h>

void inst_hoist_before(LLVMValueRef inst, LLVMValueRef position)
{
    inst_move_before(inst, position);
    /* A call must have a location, in case it is inlined. */
    if (!inst_is_call(inst))
        LLVMInstructionSetDebugLoc(inst, NULL);
}

void inst_speculate_before(LLVMValueRef inst, LLVMValueRef position)
{
    inst_drop_guarded_facts(inst);
    inst_hoist_before(inst, position);
}

/* The pad of a funclet may itself use the instruction, and nothing may precede that of a callbr. */
LLVMValueRef block_sinking_point(LLVMBasicBlockRef block)
{
    LLVMValueRef first = block_first_non_phi(block);
    if (inst_opcode(first) == LLVMLandingPad)
        return LLVMGetNextInstruction(first);
    return inst_is_pad(first) || inst_is_intrinsic(first, "llvm.callbr.landingpad") ? NULL : first;
}

bool function_has_debug_info(LLVMValueRef function)
{
    return LLVMGetSubprogram(function) != NULL;
}

static LLVMValueRef poison_always(void *context, LLVMValueRef value)
{
    (void)context;
    return LLVMIsAAllocaInst(value) ? NULL : LLVMGetPoison(LLVMTypeOf(value));
}

void debug_records_drop_values(LLVMValueRef inst)
{
    debug_records_remap(inst, poison_always, NULL);
}

struct place {
    const struct cfg *cfg;
    LLVMValueRef inst;
};

static LLVMValueRef poison_if_unavailable(void *context, LLVMValueRef value)
{
    const struct place *place = context;
    return value_is_available_at(place->cfg, value, place->inst) ? NULL : LLVMGetPoison(LLVMTypeOf(value));
}

void debug_records_drop_unavailable(const struct cfg *cfg, LLVMValueRef function)
{
    if (function_has_debug_info(function))
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            debug_records_remap(inst, poison_if_unavailable, &(struct place){cfg, inst});
}
