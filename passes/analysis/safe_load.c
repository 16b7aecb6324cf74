/*
 * A load is safe when its bytes lie within an object that lives as long as the function runs, or when an
 * access that is at least as demanding has just been made through the same pointer.
 */
#include "passes/analysis/safe_load.h"

#include "ir/attributes.h"
#include "passes/analysis/alias.h"
#include "passes/support/faults.h"
#include "passes/utils/effects.h"

DEFINE_FAULT(safe_load_ignores_size, "pf-sroa", "Speculate a load that runs past the end of its object");
DEFINE_FAULT(safe_load_ignores_alignment, "pf-sroa", "Speculate a load from a less aligned object");
DEFINE_FAULT(safe_load_ignores_free, "pf-sroa", "Trust an earlier access across a call that may free");

enum { MAX_OFFSET_STEPS = 8, MAX_LOOK_BACK = 32, MAX_INDEX = 1 << 14 };

/* What is known to be there. A size of 0 promises nothing. */
struct extent {
    uint64_t size_bytes;
    unsigned alignment;
};

static bool covers(struct extent have, uint64_t offset_bytes, struct extent want)
{
    if (have.size_bytes == SIZE_UNKNOWN || offset_bytes >= have.size_bytes)
        return false;
    return (FAULT(safe_load_ignores_size) || want.size_bytes <= have.size_bytes - offset_bytes) &&
           (FAULT(safe_load_ignores_alignment) ||
            want.alignment <= alignment_at_offset(have.alignment, offset_bytes));
}

static bool may_free(LLVMValueRef function_or_call)
{
    return memory_effects(function_or_call) & MEMORY_ALL_WRITES;
}

static struct extent argument_extent(LLVMTargetDataRef layout, LLVMValueRef argument)
{
    /* Reading through it is undefined, even where the memory is there. */
    if (param_attr_get(argument, "readnone"))
        return (struct extent){0};
    LLVMAttributeRef align = param_attr_get(argument, "align"), byval = param_attr_get(argument, "byval");
    LLVMAttributeRef dereferenceable = param_attr_get(argument, "dereferenceable");
    LLVMValueRef function = LLVMGetParamParent(argument);
    struct extent extent = {.alignment = align ? (unsigned)LLVMGetEnumAttributeValue(align) : 1};
    if (byval)
        extent.size_bytes = type_store_bytes(layout, LLVMGetTypeAttributeValue(byval));
    else if (dereferenceable && (!may_free(function) || attr_get(function, ATTRS_OF_FUNCTION, "nofree")))
        extent.size_bytes = LLVMGetEnumAttributeValue(dereferenceable);
    return extent;
}

static struct extent object_extent(LLVMTargetDataRef layout, LLVMValueRef object)
{
    if (LLVMIsAArgument(object))
        return argument_extent(layout, object);
    /* An alloca outside the entry block may have been popped off the stack. */
    if (LLVMIsAAllocaInst(object) && !LLVMGetPreviousBasicBlock(inst_block(object)))
        return (struct extent){alloca_bytes(layout, object), LLVMGetAlignment(object)};
    /* A weak global may be null, or be replaced by a smaller one. */
    if (!LLVMIsAGlobalVariable(object) || global_is_interposable(object))
        return (struct extent){0};
    LLVMTypeRef type = LLVMGlobalGetValueType(object);
    if (!type_has_fixed_size(type))
        return (struct extent){0};
    unsigned stated = LLVMGetAlignment(object);
    return (struct extent){type_store_bytes(layout, type),
                           stated ? stated : LLVMABIAlignmentOfType(layout, type)};
}

/* Small steps forward that end within the object never left it, so no flag can have made them poison. */
static bool steps_forward(LLVMValueRef gep)
{
    for (unsigned i = 1; i < operand_count(gep); i++)
        if ((uint64_t)LLVMConstIntGetSExtValue(operand(gep, i)) > MAX_INDEX)
            return false;
    return LLVMIsAInstruction(gep) || !const_gep_has_inrange(gep);
}

static bool lies_within_object(LLVMTargetDataRef layout, LLVMValueRef pointer, struct extent want)
{
    uint64_t offset_bytes = 0;
    for (int steps = 0; steps < MAX_OFFSET_STEPS && value_is_gep(pointer); steps++) {
        int64_t step_bytes = 0;
        if (!gep_add_offset(layout, pointer, &step_bytes) || !steps_forward(pointer) || step_bytes < 0 ||
            step_bytes > INT32_MAX)
            return false;
        offset_bytes += (uint64_t)step_bytes;
        pointer = operand(pointer, 0);
    }
    return covers(object_extent(layout, pointer), offset_bytes, want);
}

static bool was_just_accessed(LLVMTargetDataRef layout, LLVMValueRef pointer, struct extent want,
                              LLVMValueRef position)
{
    LLVMValueRef inst = position;
    for (int steps = 0; steps < MAX_LOOK_BACK && (inst = LLVMGetPreviousInstruction(inst)); steps++) {
        if (inst_is_call(inst) && may_free(inst) && !FAULT(safe_load_ignores_free))
            return false;
        /* A volatile access proves nothing: its address need not be memory. */
        if ((!LLVMIsALoadInst(inst) && !LLVMIsAStoreInst(inst)) || LLVMGetVolatile(inst))
            continue;
        struct memory_access earlier = access_of(layout, inst);
        if (earlier.pointer == pointer &&
            covers((struct extent){earlier.size_bytes, LLVMGetAlignment(inst)}, 0, want))
            return true;
    }
    return false;
}

bool load_is_safe_at(LLVMTargetDataRef layout, LLVMValueRef pointer, LLVMTypeRef type, unsigned alignment,
                     LLVMValueRef position)
{
    struct extent want = {type_store_bytes(layout, type), alignment};
    return lies_within_object(layout, pointer, want) || was_just_accessed(layout, pointer, want, position);
}

bool load_can_move_to(LLVMTargetDataRef layout, LLVMValueRef load, LLVMValueRef position)
{
    return inst_is_simple_access(load) &&
           load_is_safe_at(layout, operand(load, 0), LLVMTypeOf(load), LLVMGetAlignment(load), position);
}
