/*
 * LLVM keeps one copy of each type, constant, attribute list and piece of inline assembly, so its address
 * serves as its word. Every list is preceded by its length or ended by a mark, which keeps the words
 * unambiguous. Whatever is left out here is a difference that the pass overlooks: that is its whole risk.
 */
#include "passes/mergefunc/encode.h"

#include "base/random.h"
#include "passes/mergefunc/address.h"
#include "passes/mergefunc/thunk.h"
#include "passes/support/framework.h"
#include "passes/utils/calls.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

DEFINE_FAULT(mergefunc_ignores_flags, "pf-mergefunc", "Merge functions that differ in poison flags");
DEFINE_FAULT(mergefunc_ignores_inbounds, "pf-mergefunc", "Compare a getelementptr without its flags");
DEFINE_FAULT(mergefunc_ignores_metadata, "pf-mergefunc", "Merge functions that differ in !range or !nonnull");
DEFINE_FAULT(mergefunc_ignores_attributes, "pf-mergefunc", "Merge functions whose own attributes differ");
DEFINE_FAULT(mergefunc_ignores_call_attributes, "pf-mergefunc", "Compare calls without their attributes");
DEFINE_FAULT(mergefunc_ignores_alloca_type, "pf-mergefunc", "Merge functions whose allocas differ in size");
DEFINE_FAULT(mergefunc_ignores_phi_blocks, "pf-mergefunc",
             "Compare the values of phis, but not their blocks");
DEFINE_FAULT(mergefunc_ignores_case_values, "pf-mergefunc", "Compare switches by their operands alone");
DEFINE_FAULT(mergefunc_ignores_call_type, "pf-mergefunc", "Compare calls without their function types");
DEFINE_FAULT(mergefunc_ignores_shuffle_mask, "pf-mergefunc", "Compare shuffles by their operands alone");
DEFINE_FAULT(mergefunc_trusts_weak_callee, "pf-mergefunc", "Take calls of two weak twins to be the same");

enum { HASHED_INSTRUCTIONS = 48 };
/* No address is one of these. */
enum mark { MARK_END, MARK_LOCAL, MARK_BLOCK, MARK_REFERENCE, MARK_BYTE_OFFSET };

uint64_t structural_hash(LLVMValueRef function)
{
    uint64_t hash = LLVMCountParams(function);
    LLVMValueRef inst = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    for (unsigned i = 0; inst && i < HASHED_INSTRUCTIONS; i++) {
        hash = hash_add(hash, inst_opcode(inst));
        LLVMValueRef next = LLVMGetNextInstruction(inst);
        unsigned successors = next ? 0 : LLVMGetNumSuccessors(inst);
        inst = successors ? LLVMGetFirstInstruction(LLVMGetSuccessor(inst, successors - 1)) : next;
    }
    return hash;
}

static LLVMTypeRef plain_type(struct speller *speller, LLVMTypeRef type);

static LLVMTypeRef rebuild_type(struct speller *speller, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return LLVMArrayType2(plain_type(speller, LLVMGetElementType(type)), LLVMGetArrayLength2(type));
    unsigned count = LLVMGetNumContainedTypes(type);
    LLVMTypeRef *parts = ARENA_NEW(speller->arena, LLVMTypeRef, count);
    LLVMGetSubtypes(type, parts);
    for (unsigned i = 0; i < count; i++)
        parts[i] = plain_type(speller, parts[i]);
    if (LLVMGetTypeKind(type) == LLVMFunctionTypeKind)
        return LLVMFunctionType(parts[0], parts + 1, count - 1, LLVMIsFunctionVarArg(type));
    return LLVMIsOpaqueStruct(type)
               ? type
               : LLVMStructTypeInContext(LLVMGetTypeContext(type), parts, count, LLVMIsPackedStruct(type));
}

/* A pointer and an integer of one size stay different: only the pointer says which object it may access. */
static LLVMTypeRef plain_type(struct speller *speller, LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind && kind != LLVMFunctionTypeKind)
        return type;
    LLVMTypeRef plain = map_get(&speller->plain_forms, type);
    if (!plain)
        map_put(&speller->plain_forms, type, plain = rebuild_type(speller, type));
    return plain;
}

static LLVMValueRef plain_constant(struct speller *speller, LLVMValueRef constant)
{
    LLVMTypeRef type = plain_type(speller, LLVMTypeOf(constant));
    if (type == LLVMTypeOf(constant))
        return constant;
    unsigned count = operand_count(constant);
    if (count == 0)
        return LLVMIsPoison(constant)  ? LLVMGetPoison(type)
               : LLVMIsUndef(constant) ? LLVMGetUndef(type)
                                       : LLVMConstNull(type);
    LLVMValueRef plain = map_get(&speller->plain_forms, constant);
    if (plain)
        return plain;
    LLVMValueRef *parts = ARENA_NEW(speller->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        parts[i] = plain_constant(speller, operand(constant, i));
    plain = LLVMIsAConstantArray(constant) ? LLVMConstArray2(LLVMGetElementType(type), parts, count)
                                           : LLVMConstNamedStruct(type, parts, count);
    map_put(&speller->plain_forms, constant, plain);
    return plain;
}

/* The state of spelling one function. */
struct pen {
    struct speller *speller;
    struct arena *scratch;
    const struct cfg *cfg;
    struct map numbers; /* of parameters and instructions */
    struct spelling spelling;
};

static void put(struct pen *pen, uint64_t word)
{
    VEC_PUSH(pen->scratch, &pen->spelling.words, word);
}

static void put_address(struct pen *pen, const void *address)
{
    put(pen, (uintptr_t)address);
}

static void put_type(struct pen *pen, LLVMTypeRef type)
{
    put_address(pen, plain_type(pen->speller, type));
}

static void put_text(struct pen *pen, const char *text, size_t length)
{
    put(pen, length);
    for (size_t i = 0; i < length; i++)
        put(pen, (uint8_t)text[i]);
}

static void put_string(struct pen *pen, const char *text)
{
    put_text(pen, text, text ? strlen(text) : 0);
}

static void put_local(struct pen *pen, LLVMValueRef value)
{
    struct map_entry *entry = map_insert(&pen->numbers, value);
    if (!entry->number)
        entry->number = pen->numbers.count;
    put(pen, entry->number << 3 | MARK_LOCAL);
}

static void put_reference(struct pen *pen, LLVMValueRef function)
{
    put(pen, MARK_REFERENCE);
    VEC_PUSH(pen->speller->arena, &pen->spelling.references, function);
}

static bool passes_aggregates(LLVMValueRef function)
{
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(function)));
    bool found = kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind;
    FOR_EACH_PARAM(param, function)
        found |= value_type_kind(param) == LLVMStructTypeKind || value_type_kind(param) == LLVMArrayTypeKind;
    return found;
}

/* Whether twins of this kind are sure to end up with one address. With aggregates, a thunk may be needed. */
static bool address_follows_twin(struct speller *speller, LLVMValueRef function)
{
    if (!map_has(&speller->address_follows, function))
        map_put_number(&speller->address_follows, function,
                       !passes_aggregates(function) && address_can_be_replaced(function));
    return map_get_number(&speller->address_follows, function, false);
}

static void put_value(struct pen *pen, LLVMValueRef value)
{
    switch (LLVMGetValueKind(value)) {
    case LLVMArgumentValueKind:
    case LLVMInstructionValueKind: put_local(pen, value); break;
    case LLVMBasicBlockValueKind:
        put(pen, (uint64_t)cfg_node(pen->cfg, LLVMValueAsBasicBlock(value))->number << 3 | MARK_BLOCK);
        break;
    case LLVMFunctionValueKind:
        if (address_follows_twin(pen->speller, value))
            put_reference(pen, value);
        else
            put_address(pen, value);
        break;
    case LLVMInlineAsmValueKind:
    case LLVMMetadataAsValueValueKind: put_address(pen, value); break;
    default: put_address(pen, plain_constant(pen->speller, value));
    }
}

static void put_operands(struct pen *pen, LLVMValueRef inst, unsigned count)
{
    put(pen, count);
    for (unsigned i = 0; i < count; i++)
        put_value(pen, operand(inst, i));
}

/* These only describe the code, and claim nothing about what it does. */
static bool is_remark(LLVMContextRef context, unsigned kind)
{
    static const char *const remarks[] = {"dbg", "prof", "DIAssignID", "heapallocsite", "srcloc"};
    for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++)
        if (kind == metadata_kind_named(context, remarks[i]))
            return true;
    return false;
}

/* Each loop has a node of its own, which lists itself, its debug locations and its properties. */
static void put_loop_properties(struct pen *pen, unsigned kind, LLVMMetadataRef loop)
{
    for (unsigned i = 0; i < node_operand_count(loop); i++) {
        LLVMMetadataRef property = node_operand(loop, i);
        if (property && property != loop && LLVMGetMetadataKind(property) != LLVMDILocationMetadataKind) {
            put(pen, kind);
            put_address(pen, property);
        }
    }
}

/* Frees `entries`. */
static void put_metadata(struct pen *pen, LLVMContextRef context, LLVMValueMetadataEntry *entries,
                         size_t count)
{
    for (unsigned i = 0; i < count; i++) {
        unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
        LLVMMetadataRef node = LLVMValueMetadataEntriesGetMetadata(entries, i);
        if (kind == metadata_kind_named(context, "llvm.loop")) {
            put_loop_properties(pen, kind, node);
        } else if (!is_remark(context, kind)) {
            put(pen, kind);
            put_address(pen, node);
        }
    }
    LLVMDisposeValueMetadataEntries(entries);
}

/*
 * The offset of a getelementptr whose indexes are all constant and only ever step forwards, without overflow.
 * Its flags speak of each step, and for such steps they hold exactly when they hold of the sum.
 */
static bool gep_steps_forwards(LLVMTargetDataRef layout, LLVMValueRef gep, uint64_t *offset_bytes)
{
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    if (value_type_kind(gep) != LLVMPointerTypeKind || !type_has_fixed_size(type))
        return false;
    unsigned __int128 offset = 0;
    for (unsigned i = 1; i < operand_count(gep); i++) {
        LLVMValueRef index = LLVMIsAConstantInt(operand(gep, i));
        if (!index || LLVMGetIntTypeWidth(LLVMTypeOf(index)) > 64 || LLVMConstIntGetSExtValue(index) < 0)
            return false;
        uint64_t steps = LLVMConstIntGetZExtValue(index);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            offset += LLVMOffsetOfElement(layout, type, steps);
            type = LLVMStructGetTypeAtIndex(type, steps);
        } else {
            type = i > 1 ? LLVMGetElementType(type) : type;
            offset += (unsigned __int128)steps * LLVMABISizeOfType(layout, type);
        }
        /* With inbounds, even a step of no bytes demands a base that is in bounds. */
        if ((steps && !offset) || offset >> (MIN(layout_index_bits(layout, LLVMTypeOf(gep)), 64) - 1))
            return false;
    }
    *offset_bytes = (uint64_t)offset;
    return true;
}

static void put_gep(struct pen *pen, LLVMValueRef gep)
{
    uint64_t offset_bytes;
    if (gep_steps_forwards(pen->speller->layout, gep, &offset_bytes)) {
        put(pen, MARK_BYTE_OFFSET);
        put(pen, offset_bytes);
        put_operands(pen, gep, 1);
    } else {
        put_type(pen, LLVMGetGEPSourceElementType(gep));
        put_operands(pen, gep, operand_count(gep));
    }
}

struct phi_entry {
    uint32_t block_number;
    LLVMValueRef value;
};

static int by_block_number(const void *a, const void *b)
{
    uint32_t first = ((const struct phi_entry *)a)->block_number,
             second = ((const struct phi_entry *)b)->block_number;
    return (first > second) - (first < second);
}

/* The blocks of a phi are its block's predecessors, so sorting by them says which value belongs to which. */
static void put_phi(struct pen *pen, LLVMValueRef phi)
{
    struct phi_entry *entries = ARENA_NEW(pen->scratch, struct phi_entry, LLVMCountIncoming(phi));
    unsigned count = 0;
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        const struct node *from = cfg_node(pen->cfg, LLVMGetIncomingBlock(phi, i));
        if (from)
            entries[count++] = (struct phi_entry){from->number, LLVMGetIncomingValue(phi, i)};
    }
    if (!FAULT(mergefunc_ignores_phi_blocks))
        qsort(entries, count, sizeof *entries, by_block_number);
    put(pen, count);
    for (unsigned i = 0; i < count; i++)
        put_value(pen, entries[i].value);
}

static void put_bundles(struct pen *pen, LLVMValueRef call)
{
    put(pen, LLVMGetNumOperandBundles(call));
    for (unsigned i = 0; i < LLVMGetNumOperandBundles(call); i++) {
        LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, i);
        size_t length;
        const char *tag = LLVMGetOperandBundleTag(bundle, &length);
        put_text(pen, tag, length);
        put(pen, LLVMGetNumOperandBundleArgs(bundle));
        LLVMDisposeOperandBundle(bundle);
    }
}

static void put_call(struct pen *pen, LLVMValueRef call)
{
    put_address(pen, FAULT(mergefunc_ignores_call_attributes) ? NULL : attributes_identity(call));
    put_bundles(pen, call);
    put_operands(pen, call, operand_count(call) - 1);
    LLVMValueRef callee = call_direct_callee(call);
    if (callee && !LLVMIsDeclaration(callee) &&
        (!function_may_be_replaced(callee) || FAULT(mergefunc_trusts_weak_callee))) {
        put_reference(pen, callee);
    } else {
        put_address(pen, FAULT(mergefunc_ignores_call_type) ? NULL : LLVMGetCalledFunctionType(call));
        put_value(pen, LLVMGetCalledValue(call));
    }
}

/* What an instruction holds besides its operands and the bits of inst_details(). */
static void put_immediates(struct pen *pen, LLVMValueRef inst, LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMAlloca:
        if (!FAULT(mergefunc_ignores_alloca_type))
            put_type(pen, LLVMGetAllocatedType(inst));
        break;
    case LLVMSwitch:
        for (unsigned i = 1; i < LLVMGetNumSuccessors(inst) && !FAULT(mergefunc_ignores_case_values); i++)
            put_address(pen, LLVMGetSwitchCaseValue(inst, i));
        break;
    case LLVMShuffleVector:
        for (unsigned i = 0; i < LLVMGetNumMaskElements(inst) && !FAULT(mergefunc_ignores_shuffle_mask); i++)
            put(pen, LLVMGetMaskValue(inst, i));
        break;
    case LLVMExtractValue:
    case LLVMInsertValue:
        put(pen, LLVMGetNumIndices(inst));
        for (unsigned i = 0; i < LLVMGetNumIndices(inst); i++)
            put(pen, LLVMGetIndices(inst)[i]);
        break;
    default:
        if (LLVMIsAtomic(inst))
            put(pen, LLVMGetAtomicSyncScopeID(inst));
    }
}

static void put_inst(struct pen *pen, LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    uint32_t details = inst_details(inst);
    bool omits_flags =
        opcode == LLVMGetElementPtr ? FAULT(mergefunc_ignores_inbounds) : FAULT(mergefunc_ignores_flags);
    put(pen, (uint64_t)opcode << 32 |
                 (details & ~(omits_flags ? DETAIL_FLAGS | DETAIL_HAS_METADATA : DETAIL_HAS_METADATA)));
    put_local(pen, inst);
    put_type(pen, LLVMTypeOf(inst));
    if (opcode == LLVMGetElementPtr) {
        put_gep(pen, inst);
    } else if (opcode == LLVMPHI) {
        put_phi(pen, inst);
    } else if (inst_is_call(inst)) {
        put_call(pen, inst);
    } else {
        put_operands(pen, inst, operand_count(inst));
        put_immediates(pen, inst, opcode);
    }
    if (details & DETAIL_HAS_METADATA && !FAULT(mergefunc_ignores_metadata)) {
        size_t count;
        LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(inst, &count);
        put_metadata(pen, value_context(inst), entries, count);
    }
    put(pen, MARK_END);
}

static void put_header(struct pen *pen, LLVMValueRef function)
{
    /* Only a thunk can convert between two types that are alike. */
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    put_address(pen, function_may_become_thunk(function) ? plain_type(pen->speller, type) : type);
    put_address(pen, LLVMTypeOf(function)); /* for the address space */
    put_address(pen, FAULT(mergefunc_ignores_attributes) ? NULL : attributes_identity(function));
    put(pen, LLVMGetFunctionCallConv(function));
    put_string(pen, LLVMGetSection(function));
    put_string(pen, LLVMGetGC(function));
    put_address(pen, LLVMHasPersonalityFn(function) ? LLVMGetPersonalityFn(function) : NULL);
    put_address(pen, LLVMHasPrefixData(function) ? LLVMGetPrefixData(function) : NULL);
    put_address(pen, LLVMHasPrologueData(function) ? LLVMGetPrologueData(function) : NULL);
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
    put_metadata(pen, value_context(function), entries, count);
    put(pen, MARK_END);
    FOR_EACH_PARAM(param, function)
        put_local(pen, param);
}

struct spelling spell_function(struct speller *speller, LLVMValueRef function)
{
    struct arena *scratch = &speller->scratch;
    struct pen pen = {speller, scratch, cfg_build(scratch, function), .numbers = {.arena = scratch}};
    put_header(&pen, function);
    VEC_FOR_EACH(node, &pen.cfg->order)
        FOR_EACH_INST(inst, (*node)->block)
            put_inst(&pen, inst);
    word_vec *words = &pen.spelling.words;
    *words = (word_vec){arena_copy(speller->arena, words->items, words->count * sizeof *words->items),
                        words->count, words->count};
    arena_reset(scratch);
    return pen.spelling;
}
