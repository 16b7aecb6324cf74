/*
 * LLVM keeps one copy of each type, constant, attribute list and piece of inline assembly, so its address
 * serves as its word. Every list is preceded by its length or ended by a terminator, which keeps the encoding
 * unambiguous. Anything left out here is a difference that the pass overlooks, and so a miscompile.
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

static LLVMTypeRef plain_type(struct encoder *encoder, LLVMTypeRef type);

static LLVMTypeRef rebuild_type(struct encoder *encoder, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return LLVMArrayType2(plain_type(encoder, LLVMGetElementType(type)), LLVMGetArrayLength2(type));
    unsigned count = LLVMGetNumContainedTypes(type);
    LLVMTypeRef *parts = ARENA_NEW(encoder->arena, LLVMTypeRef, count);
    LLVMGetSubtypes(type, parts);
    for (unsigned i = 0; i < count; i++)
        parts[i] = plain_type(encoder, parts[i]);
    if (LLVMGetTypeKind(type) == LLVMFunctionTypeKind)
        return LLVMFunctionType(parts[0], parts + 1, count - 1, LLVMIsFunctionVarArg(type));
    return LLVMIsOpaqueStruct(type)
               ? type
               : LLVMStructTypeInContext(LLVMGetTypeContext(type), parts, count, LLVMIsPackedStruct(type));
}

/* A pointer and an integer of one size stay different: only the pointer says which object it may access. */
static LLVMTypeRef plain_type(struct encoder *encoder, LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind && kind != LLVMFunctionTypeKind)
        return type;
    LLVMTypeRef plain = map_get(&encoder->plain_forms, type);
    if (!plain)
        map_put(&encoder->plain_forms, type, plain = rebuild_type(encoder, type));
    return plain;
}

static LLVMValueRef plain_constant(struct encoder *encoder, LLVMValueRef constant)
{
    LLVMTypeRef type = plain_type(encoder, LLVMTypeOf(constant));
    if (type == LLVMTypeOf(constant))
        return constant;
    unsigned count = operand_count(constant);
    if (count == 0)
        return LLVMIsPoison(constant)  ? LLVMGetPoison(type)
               : LLVMIsUndef(constant) ? LLVMGetUndef(type)
                                       : LLVMConstNull(type);
    LLVMValueRef plain = map_get(&encoder->plain_forms, constant);
    if (plain)
        return plain;
    LLVMValueRef *parts = ARENA_NEW(encoder->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        parts[i] = plain_constant(encoder, operand(constant, i));
    plain = LLVMIsAConstantArray(constant) ? LLVMConstArray2(LLVMGetElementType(type), parts, count)
                                           : LLVMConstNamedStruct(type, parts, count);
    map_put(&encoder->plain_forms, constant, plain);
    return plain;
}

/* The state of encoding one function. */
struct writer {
    struct encoder *encoder;
    struct arena *scratch;
    const struct cfg *cfg;
    struct map numbers; /* of parameters and instructions */
    struct encoding encoding;
};

static void put(struct writer *writer, uint64_t word)
{
    VEC_PUSH(writer->scratch, &writer->encoding.words, word);
}

static void put_address(struct writer *writer, const void *address)
{
    put(writer, (uintptr_t)address);
}

static void put_type(struct writer *writer, LLVMTypeRef type)
{
    put_address(writer, plain_type(writer->encoder, type));
}

static void put_text(struct writer *writer, const char *text, size_t length)
{
    put(writer, length);
    for (size_t i = 0; i < length; i++)
        put(writer, (uint8_t)text[i]);
}

static void put_string(struct writer *writer, const char *text)
{
    put_text(writer, text, text ? strlen(text) : 0);
}

static void put_local(struct writer *writer, LLVMValueRef value)
{
    struct map_entry *entry = map_insert(&writer->numbers, value);
    if (!entry->number)
        entry->number = writer->numbers.count;
    put(writer, entry->number << 3 | MARK_LOCAL);
}

static void put_reference(struct writer *writer, LLVMValueRef function)
{
    put(writer, MARK_REFERENCE);
    VEC_PUSH(writer->encoder->arena, &writer->encoding.references, function);
}

static bool passes_aggregates(LLVMValueRef function)
{
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(function)));
    bool found = kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind;
    FOR_EACH_PARAM(param, function)
        found |= value_type_kind(param) == LLVMStructTypeKind || value_type_kind(param) == LLVMArrayTypeKind;
    return found;
}

/*
 * Whether duplicates of this kind are sure to end up with one address. With aggregates, a thunk may be
 * needed.
 */
static bool address_follows_duplicate(struct encoder *encoder, LLVMValueRef function)
{
    if (!map_has(&encoder->address_follows, function))
        map_put_number(&encoder->address_follows, function,
                       !passes_aggregates(function) && address_can_be_replaced(function));
    return map_get_number(&encoder->address_follows, function, false);
}

static void put_value(struct writer *writer, LLVMValueRef value)
{
    switch (LLVMGetValueKind(value)) {
    case LLVMArgumentValueKind:
    case LLVMInstructionValueKind: put_local(writer, value); break;
    case LLVMBasicBlockValueKind:
        put(writer, (uint64_t)cfg_node(writer->cfg, LLVMValueAsBasicBlock(value))->number << 3 | MARK_BLOCK);
        break;
    case LLVMFunctionValueKind:
        if (address_follows_duplicate(writer->encoder, value))
            put_reference(writer, value);
        else
            put_address(writer, value);
        break;
    case LLVMInlineAsmValueKind:
    case LLVMMetadataAsValueValueKind: put_address(writer, value); break;
    default: put_address(writer, plain_constant(writer->encoder, value));
    }
}

static void put_operands(struct writer *writer, LLVMValueRef inst, unsigned count)
{
    put(writer, count);
    for (unsigned i = 0; i < count; i++)
        put_value(writer, operand(inst, i));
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
static void put_loop_properties(struct writer *writer, unsigned kind, LLVMMetadataRef loop)
{
    for (unsigned i = 0; i < node_operand_count(loop); i++) {
        LLVMMetadataRef property = node_operand(loop, i);
        if (property && property != loop && LLVMGetMetadataKind(property) != LLVMDILocationMetadataKind) {
            put(writer, kind);
            put_address(writer, property);
        }
    }
}

/* Frees `entries`. */
static void put_metadata(struct writer *writer, LLVMContextRef context, LLVMValueMetadataEntry *entries,
                         size_t count)
{
    for (unsigned i = 0; i < count; i++) {
        unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
        LLVMMetadataRef node = LLVMValueMetadataEntriesGetMetadata(entries, i);
        if (kind == metadata_kind_named(context, "llvm.loop")) {
            put_loop_properties(writer, kind, node);
        } else if (!is_remark(context, kind)) {
            put(writer, kind);
            put_address(writer, node);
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

static void put_gep(struct writer *writer, LLVMValueRef gep)
{
    uint64_t offset_bytes;
    if (gep_steps_forwards(writer->encoder->layout, gep, &offset_bytes)) {
        put(writer, MARK_BYTE_OFFSET);
        put(writer, offset_bytes);
        put_operands(writer, gep, 1);
    } else {
        put_type(writer, LLVMGetGEPSourceElementType(gep));
        put_operands(writer, gep, operand_count(gep));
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
static void put_phi(struct writer *writer, LLVMValueRef phi)
{
    struct phi_entry *entries = ARENA_NEW(writer->scratch, struct phi_entry, LLVMCountIncoming(phi));
    unsigned count = 0;
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        const struct node *from = cfg_node(writer->cfg, LLVMGetIncomingBlock(phi, i));
        if (from)
            entries[count++] = (struct phi_entry){from->number, LLVMGetIncomingValue(phi, i)};
    }
    if (!FAULT(mergefunc_ignores_phi_blocks))
        qsort(entries, count, sizeof *entries, by_block_number);
    put(writer, count);
    for (unsigned i = 0; i < count; i++)
        put_value(writer, entries[i].value);
}

static void put_bundles(struct writer *writer, LLVMValueRef call)
{
    put(writer, LLVMGetNumOperandBundles(call));
    for (unsigned i = 0; i < LLVMGetNumOperandBundles(call); i++) {
        LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, i);
        size_t length;
        const char *tag = LLVMGetOperandBundleTag(bundle, &length);
        put_text(writer, tag, length);
        put(writer, LLVMGetNumOperandBundleArgs(bundle));
        LLVMDisposeOperandBundle(bundle);
    }
}

static void put_call(struct writer *writer, LLVMValueRef call)
{
    put_address(writer, FAULT(mergefunc_ignores_call_attributes) ? NULL : attributes_identity(call));
    put_bundles(writer, call);
    put_operands(writer, call, operand_count(call) - 1);
    LLVMValueRef callee = call_direct_callee(call);
    if (callee && !LLVMIsDeclaration(callee) &&
        (!function_may_be_replaced(callee) || FAULT(mergefunc_trusts_weak_callee))) {
        put_reference(writer, callee);
    } else {
        put_address(writer, FAULT(mergefunc_ignores_call_type) ? NULL : LLVMGetCalledFunctionType(call));
        put_value(writer, LLVMGetCalledValue(call));
    }
}

/* What an instruction holds besides its operands and the bits of inst_details(). */
static void put_immediates(struct writer *writer, LLVMValueRef inst, LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMAlloca:
        if (!FAULT(mergefunc_ignores_alloca_type))
            put_type(writer, LLVMGetAllocatedType(inst));
        break;
    case LLVMSwitch:
        for (unsigned i = 1; i < LLVMGetNumSuccessors(inst) && !FAULT(mergefunc_ignores_case_values); i++)
            put_address(writer, LLVMGetSwitchCaseValue(inst, i));
        break;
    case LLVMShuffleVector:
        for (unsigned i = 0; i < LLVMGetNumMaskElements(inst) && !FAULT(mergefunc_ignores_shuffle_mask); i++)
            put(writer, LLVMGetMaskValue(inst, i));
        break;
    case LLVMExtractValue:
    case LLVMInsertValue:
        put(writer, LLVMGetNumIndices(inst));
        for (unsigned i = 0; i < LLVMGetNumIndices(inst); i++)
            put(writer, LLVMGetIndices(inst)[i]);
        break;
    default:
        if (LLVMIsAtomic(inst))
            put(writer, LLVMGetAtomicSyncScopeID(inst));
    }
}

static void put_inst(struct writer *writer, LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    uint32_t details = inst_details(inst);
    bool omits_flags =
        opcode == LLVMGetElementPtr ? FAULT(mergefunc_ignores_inbounds) : FAULT(mergefunc_ignores_flags);
    put(writer, (uint64_t)opcode << 32 |
                    (details & ~(omits_flags ? DETAIL_FLAGS | DETAIL_HAS_METADATA : DETAIL_HAS_METADATA)));
    put_local(writer, inst);
    put_type(writer, LLVMTypeOf(inst));
    if (opcode == LLVMGetElementPtr) {
        put_gep(writer, inst);
    } else if (opcode == LLVMPHI) {
        put_phi(writer, inst);
    } else if (inst_is_call(inst)) {
        put_call(writer, inst);
    } else {
        put_operands(writer, inst, operand_count(inst));
        put_immediates(writer, inst, opcode);
    }
    if (details & DETAIL_HAS_METADATA && !FAULT(mergefunc_ignores_metadata)) {
        size_t count;
        LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(inst, &count);
        put_metadata(writer, value_context(inst), entries, count);
    }
    put(writer, MARK_END);
}

static void put_header(struct writer *writer, LLVMValueRef function)
{
    /* Only a thunk can convert between two types that are alike. */
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    put_address(writer, function_may_become_thunk(function) ? plain_type(writer->encoder, type) : type);
    put_address(writer, LLVMTypeOf(function)); /* for the address space */
    put_address(writer, FAULT(mergefunc_ignores_attributes) ? NULL : attributes_identity(function));
    put(writer, LLVMGetFunctionCallConv(function));
    put_string(writer, LLVMGetSection(function));
    put_string(writer, LLVMGetGC(function));
    put_address(writer, LLVMHasPersonalityFn(function) ? LLVMGetPersonalityFn(function) : NULL);
    put_address(writer, LLVMHasPrefixData(function) ? LLVMGetPrefixData(function) : NULL);
    put_address(writer, LLVMHasPrologueData(function) ? LLVMGetPrologueData(function) : NULL);
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
    put_metadata(writer, value_context(function), entries, count);
    put(writer, MARK_END);
    FOR_EACH_PARAM(param, function)
        put_local(writer, param);
}

struct encoding encode_function(struct encoder *encoder, LLVMValueRef function)
{
    struct arena *scratch = &encoder->scratch;
    struct writer writer = {encoder, scratch, cfg_build(scratch, function), .numbers = {.arena = scratch}};
    put_header(&writer, function);
    VEC_FOR_EACH(node, &writer.cfg->order)
        FOR_EACH_INST(inst, (*node)->block)
            put_inst(&writer, inst);
    word_vec *words = &writer.encoding.words;
    *words = (word_vec){arena_copy(encoder->arena, words->items, words->count * sizeof *words->items),
                        words->count, words->count};
    arena_reset(scratch);
    return writer.encoding;
}
