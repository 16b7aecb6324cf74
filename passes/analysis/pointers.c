/*
 * Backwards, a pointer is followed through getelementptrs to its object. Forwards, a worklist follows it
 * through everything that derives another pointer from it, and sorts each use into one of a few kinds.
 */
#include "passes/analysis/pointers.h"

#include "ir/attributes.h"
#include "passes/support/faults.h"
#include "passes/utils/effects.h"

DEFINE_FAULT(pointer_stored_does_not_escape, "pf-sroa", "Take storing a pointer for storing through it");

enum { MAX_STEPS_BACK = 16 };

uint64_t type_store_bytes(LLVMTargetDataRef layout, LLVMTypeRef type)
{
    return type_has_fixed_size(type) ? LLVMStoreSizeOfType(layout, type) : SIZE_UNKNOWN;
}

static bool is_word_constant(LLVMValueRef value)
{
    return LLVMIsAConstantInt(value) && value_type_kind(value) == LLVMIntegerTypeKind &&
           LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 64;
}

uint64_t alloca_bytes(LLVMTargetDataRef layout, LLVMValueRef alloca)
{
    LLVMTypeRef type = LLVMGetAllocatedType(alloca);
    LLVMValueRef count = operand(alloca, 0);
    int64_t size_bytes;
    if (!is_word_constant(count) || !type_has_fixed_size(type) ||
        __builtin_mul_overflow(LLVMABISizeOfType(layout, type), LLVMConstIntGetZExtValue(count), &size_bytes))
        return SIZE_UNKNOWN;
    return (uint64_t)size_bytes;
}

uint64_t memory_intrinsic_bytes(LLVMValueRef call)
{
    LLVMValueRef length = operand(call, 2);
    return is_word_constant(length) ? LLVMConstIntGetZExtValue(length) : SIZE_UNKNOWN;
}

unsigned alignment_at_offset(unsigned alignment, uint64_t offset_bytes)
{
    uint64_t both = MAX(alignment, 1) | offset_bytes;
    return (unsigned)(both & -both);
}

static LLVMOpcode any_opcode(LLVMValueRef value)
{
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : inst_opcode(value);
}

bool value_is_gep(LLVMValueRef value)
{
    return any_opcode(value) == LLVMGetElementPtr;
}

bool gep_add_scaled(LLVMTargetDataRef layout, LLVMValueRef gep, int64_t *offset_bytes, uint64_t *scale_bytes)
{
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    unsigned index_bits = layout_index_bits(layout, LLVMTypeOf(gep));
    if (value_type_kind(gep) != LLVMPointerTypeKind || index_bits > 64 || !type_has_fixed_size(type))
        return false;
    uint64_t sum = (uint64_t)*offset_bytes;
    for (unsigned i = 1, count = operand_count(gep); i < count; i++) {
        bool is_variable = !is_word_constant(operand(gep, i));
        if (is_variable && *scale_bytes)
            return false;
        uint64_t index = is_variable ? 0 : (uint64_t)LLVMConstIntGetSExtValue(operand(gep, i));
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            sum += LLVMOffsetOfElement(layout, type, (unsigned)index);
            type = LLVMStructGetTypeAtIndex(type, (unsigned)index);
            continue;
        }
        bool into_vector = i > 1 && LLVMGetTypeKind(type) == LLVMVectorTypeKind;
        type = i > 1 ? LLVMGetElementType(type) : type;
        if (into_vector && LLVMSizeOfTypeInBits(layout, type) != 8 * LLVMABISizeOfType(layout, type))
            return false; /* such lanes are packed, and have no address of their own */
        sum += index * LLVMABISizeOfType(layout, type);
        if (is_variable)
            *scale_bytes = LLVMABISizeOfType(layout, type);
    }
    *offset_bytes = (int64_t)(sum << (64 - index_bits)) >> (64 - index_bits);
    return true;
}

bool gep_add_offset(LLVMTargetDataRef layout, LLVMValueRef gep, int64_t *offset_bytes)
{
    uint64_t scale_taken = 1;
    return gep_add_scaled(layout, gep, offset_bytes, &scale_taken);
}

LLVMValueRef pointer_strip_offsets(LLVMTargetDataRef layout, LLVMValueRef pointer, int64_t *offset_bytes)
{
    *offset_bytes = 0;
    for (int steps = 0; steps < MAX_STEPS_BACK; steps++) {
        if (!value_is_gep(pointer) || !gep_add_offset(layout, pointer, offset_bytes))
            break;
        pointer = operand(pointer, 0);
    }
    return pointer;
}

static bool derives_pointer(LLVMValueRef value)
{
    LLVMOpcode opcode = any_opcode(value);
    return (opcode == LLVMGetElementPtr || opcode == LLVMBitCast || opcode == LLVMAddrSpaceCast) &&
           value_type_kind(value) == LLVMPointerTypeKind;
}

LLVMValueRef pointer_underlying_object(LLVMValueRef pointer)
{
    for (int steps = 0; steps < MAX_STEPS_BACK && derives_pointer(pointer); steps++)
        pointer = operand(pointer, 0);
    return pointer;
}

static enum pointer_use_kind classify_argument(LLVMValueRef call, unsigned index)
{
    if (index >= LLVMGetNumArgOperands(call))
        return POINTER_ESCAPES; /* called, or in an operand bundle */
    if (inst_opcode(call) == LLVMCall && LLVMIsAIntrinsicInst(call)) {
        if (inst_is_lifetime_marker(call))
            return POINTER_MARKED;
        if (LLVMIsAMemSetInst(call))
            return POINTER_FILLED;
        if (LLVMIsAMemCpyInst(call) || LLVMIsAMemMoveInst(call))
            return index == 0 ? POINTER_COPIED_TO : POINTER_COPIED_FROM;
    }
    LLVMAttributeRef captures = call_attr_get(call, attrs_of_param(index), "captures");
    bool borrowed = (captures && LLVMGetEnumAttributeValue(captures) == 0) ||
                    call_attr_get(call, attrs_of_param(index), "byval");
    return borrowed && !call_attr_get(call, attrs_of_param(index), "returned") ? POINTER_BORROWED
                                                                               : POINTER_ESCAPES;
}

static enum pointer_use_kind classify(LLVMValueRef user, unsigned index)
{
    switch (inst_opcode(user)) {
    case LLVMLoad: return POINTER_LOADED;
    case LLVMStore:
        return index == 1 || FAULT(pointer_stored_does_not_escape) ? POINTER_STORED_TO : POINTER_ESCAPES;
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return index == 0 ? POINTER_BORROWED : POINTER_ESCAPES;
    case LLVMPHI:
    case LLVMSelect: return POINTER_MERGED;
    case LLVMICmp: return POINTER_COMPARED;
    case LLVMCall:
    case LLVMInvoke: return classify_argument(user, index);
    default: return derives_pointer(user) ? POINTER_DERIVED : POINTER_ESCAPES;
    }
}

/* Only a getelementptr keeps the offset known: another address space may count in another way. */
static struct pointer_use result_of(LLVMTargetDataRef layout, struct pointer_use use)
{
    if (inst_opcode(use.user) != LLVMBitCast)
        use.offset_known =
            use.offset_known && value_is_gep(use.user) && gep_add_offset(layout, use.user, &use.offset_bytes);
    return use;
}

bool pointer_visit_uses(struct arena *arena, LLVMTargetDataRef layout, LLVMValueRef pointer,
                        pointer_visitor *visit, void *context)
{
    /* Each item stands for the value of its `user`. A cycle must pass through a merge, or through the start.
     */
    VEC(struct pointer_use) work = {0};
    struct map merges = {.arena = arena};
    for (struct pointer_use from = {.user = pointer, .offset_known = true};; from = VEC_POP(&work)) {
        FOR_EACH_USE(use, from.user) {
            LLVMValueRef user = LLVMGetUser(use);
            struct pointer_use found = {classify(user, use_operand_index(use)), use, user, from.offset_known,
                                        from.offset_bytes};
            if (!visit(context, &found))
                return false;
            if (user != pointer &&
                (found.kind == POINTER_DERIVED || (found.kind == POINTER_MERGED && map_add(&merges, user))))
                VEC_PUSH(arena, &work, result_of(layout, found));
        }
        if (!work.count)
            return true;
    }
}

static bool stays_private(void *context G_GNUC_UNUSED, const struct pointer_use *use)
{
    return use->kind != POINTER_ESCAPES;
}

bool pointer_escapes(struct arena *arena, LLVMTargetDataRef layout, LLVMValueRef pointer)
{
    return !pointer_visit_uses(arena, layout, pointer, stays_private, NULL);
}
