/*
 * Gives each lifted piece an alloca of its own, which is only loaded and stored with its own type and so is
 * ready to be promoted. A load of several pieces joins them with shifts, and a store takes its value apart. A
 * memset or copy becomes a store or load for each lifted piece, and a shorter call for each run of kept ones.
 */
#include "passes/sroa/partition.h"

#include "ir/attributes.h"
#include "ir/edit.h"
#include "passes/support/faults.h"
#include "passes/support/stats.h"

DEFINE_FAULT(sroa_store_misses_overlap, "pf-sroa", "Let a wide store update only the first piece under it");
DEFINE_FAULT(sroa_copy_keeps_alignment, "pf-sroa", "Give each part of a memcpy the alignment of its start");

struct rewriter {
    const struct partition *partition;
    const struct slice *slice;
    LLVMBuilderRef builder; /* just before the slice's instruction */
};

static LLVMTypeRef integer_for(const struct rewriter *r, struct byte_range bytes)
{
    return LLVMIntTypeInContext(value_context(r->slice->inst), 8 * (unsigned)range_size(bytes));
}

/* Reinterprets the bytes of `value`. An integer that does not fill its last byte is padded with zeros. */
static LLVMValueRef convert(const struct rewriter *r, LLVMValueRef value, LLVMTypeRef type)
{
    LLVMTypeKind from = value_type_kind(value), to = LLVMGetTypeKind(type);
    if (LLVMTypeOf(value) == type)
        return value;
    if (from == LLVMIntegerTypeKind && to == LLVMIntegerTypeKind)
        return LLVMBuildIntCast2(r->builder, value, type, false, "");
    if (from != LLVMIntegerTypeKind && to != LLVMIntegerTypeKind) {
        struct byte_range bytes = {0, LLVMStoreSizeOfType(r->partition->layout, type)};
        return convert(r, convert(r, value, integer_for(r, bytes)), type);
    }
    LLVMTypeRef other = from == LLVMIntegerTypeKind ? type : LLVMTypeOf(value);
    LLVMTypeRef bits =
        integer_for(r, (struct byte_range){0, LLVMStoreSizeOfType(r->partition->layout, other)});
    bool is_pointer = LLVMGetTypeKind(other) == LLVMPointerTypeKind;
    if (from == LLVMIntegerTypeKind)
        return LLVMBuildCast(r->builder, is_pointer ? LLVMIntToPtr : LLVMBitCast, convert(r, value, bits),
                             type, "");
    return convert(r, LLVMBuildCast(r->builder, is_pointer ? LLVMPtrToInt : LLVMBitCast, value, bits, ""),
                   type);
}

static LLVMValueRef read_piece(const struct rewriter *r, const struct piece *piece)
{
    return LLVMBuildLoad2(r->builder, piece->type, piece->variable, "");
}

static void write_piece(const struct rewriter *r, const struct piece *piece, LLVMValueRef value)
{
    LLVMBuildStore(r->builder, convert(r, value, piece->type), piece->variable);
}

/* Where `part` lies within an integer that was loaded from `whole`. */
static uint64_t shift_bits(const struct rewriter *r, struct byte_range whole, struct byte_range part)
{
    return 8 * (LLVMByteOrder(r->partition->layout) == LLVMBigEndian ? whole.end - part.end
                                                                     : part.begin - whole.begin);
}

/* The result is poison if any piece is, just as the load was if any byte was. */
static LLVMValueRef read_scalar(const struct rewriter *r, struct member scalar)
{
    LLVMValueRef joined = NULL;
    FOR_EACH_PIECE(piece, r->partition, scalar.bytes)
    {
        if (range_size(piece->bytes) == range_size(scalar.bytes))
            return convert(r, read_piece(r, piece), scalar.type);
        LLVMTypeRef wide = integer_for(r, scalar.bytes);
        LLVMValueRef part = convert(r, read_piece(r, piece), wide);
        uint64_t shift = shift_bits(r, scalar.bytes, piece->bytes);
        if (shift)
            part = LLVMBuildShl(r->builder, part, LLVMConstInt(wide, shift, false), "");
        joined = joined ? LLVMBuildOr(r->builder, joined, part, "") : part;
    }
    return convert(r, joined, scalar.type);
}

static void write_scalar(const struct rewriter *r, struct member scalar, LLVMValueRef value)
{
    FOR_EACH_PIECE(piece, r->partition, scalar.bytes)
    {
        if (piece->fate != FATE_LIFTED)
            continue;
        LLVMValueRef part = value;
        if (range_size(piece->bytes) < range_size(scalar.bytes)) {
            part = value = convert(r, value, integer_for(r, scalar.bytes));
            uint64_t shift = shift_bits(r, scalar.bytes, piece->bytes);
            if (shift)
                part = LLVMBuildLShr(r->builder, part, LLVMConstInt(LLVMTypeOf(part), shift, false), "");
            part = convert(r, part, integer_for(r, piece->bytes));
        }
        write_piece(r, piece, part);
        if (FAULT(sroa_store_misses_overlap))
            break;
    }
}

static bool goes_by_members(const struct rewriter *r, LLVMTypeRef type)
{
    return !r->slice->is_whole && type_has_members(r->partition->layout, type);
}

static LLVMValueRef lane_index(const struct rewriter *r, unsigned index)
{
    return LLVMConstInt(LLVMInt32TypeInContext(value_context(r->slice->inst)), index, false);
}

static LLVMValueRef read_value(const struct rewriter *r, struct member whole)
{
    if (!goes_by_members(r, whole.type))
        return read_scalar(r, whole);
    LLVMValueRef value = member_count(whole.type) ? LLVMGetPoison(whole.type) : LLVMConstNull(whole.type);
    for (unsigned i = 0; i < member_count(whole.type); i++) {
        LLVMValueRef member = read_value(r, member_at(r->partition->layout, whole, i));
        value = LLVMGetTypeKind(whole.type) == LLVMVectorTypeKind
                    ? LLVMBuildInsertElement(r->builder, value, member, lane_index(r, i), "")
                    : LLVMBuildInsertValue(r->builder, value, member, i, "");
    }
    return value;
}

static bool has_lifted_piece(const struct partition *partition, struct byte_range bytes)
{
    FOR_EACH_PIECE(piece, partition, bytes)
    if (piece->fate == FATE_LIFTED)
        return true;
    return false;
}

static void write_value(const struct rewriter *r, struct member whole, LLVMValueRef value)
{
    if (!goes_by_members(r, whole.type)) {
        write_scalar(r, whole, value);
        return;
    }
    for (unsigned i = 0; i < member_count(whole.type); i++) {
        struct member member = member_at(r->partition->layout, whole, i);
        if (has_lifted_piece(r->partition, member.bytes))
            write_value(r, member,
                        LLVMGetTypeKind(whole.type) == LLVMVectorTypeKind
                            ? LLVMBuildExtractElement(r->builder, value, lane_index(r, i), "")
                            : LLVMBuildExtractValue(r->builder, value, i, ""));
    }
}

/* Leaving the old values would not do: they may be poison. */
static void make_undef(const struct rewriter *r)
{
    FOR_EACH_PIECE(piece, r->partition, r->slice->bytes)
    if (piece->fate == FATE_LIFTED)
        write_piece(r, piece, LLVMGetUndef(piece->type));
}

static void rewrite_load_or_store(const struct rewriter *r)
{
    struct member whole = {r->slice->type, r->slice->bytes};
    LLVMValueRef inst = r->slice->inst;
    if (r->slice->kind == POINTER_LOADED) {
        LLVMValueRef value = read_value(r, whole);
        if (LLVMIsAInstruction(value))
            value_take_name(value, inst);
        LLVMReplaceAllUsesWith(inst, value);
        return;
    }
    if (goes_by_members(r, whole.type))
        make_undef(r); /* for the padding */
    write_value(r, whole, operand(inst, 0));
}

/* Memsets and copies */

/* Multiplies it by 0x0101... */
static LLVMValueRef repeat_byte(const struct rewriter *r, LLVMValueRef byte, struct byte_range bytes)
{
    if (range_size(bytes) == 1)
        return byte;
    LLVMTypeRef type = integer_for(r, bytes);
    unsigned word_count = (unsigned)(range_size(bytes) + 7) / 8;
    g_autofree uint64_t *ones = memset(g_new(uint64_t, word_count), 1, word_count * sizeof *ones);
    return LLVMBuildMul(r->builder, convert(r, byte, type),
                        LLVMConstIntOfArbitraryPrecision(type, word_count, ones), "");
}

/* The place in pointer argument number `index` of the call that corresponds to the start of `bytes`. */
static LLVMValueRef argument_at(const struct rewriter *r, unsigned index, struct byte_range bytes,
                                unsigned *alignment)
{
    LLVMValueRef call = r->slice->inst, pointer = operand(call, index);
    LLVMContextRef context = value_context(call);
    LLVMAttributeRef align = attr_get(call, attrs_of_param(index), "align");
    uint64_t offset_bytes = bytes.begin - r->slice->bytes.begin;
    *alignment = alignment_at_offset(align ? (unsigned)LLVMGetEnumAttributeValue(align) : 1,
                                     FAULT(sroa_copy_keeps_alignment) ? 0 : offset_bytes);
    LLVMValueRef offset = LLVMConstInt(LLVMInt64TypeInContext(context), offset_bytes, false);
    return offset_bytes
               ? LLVMBuildInBoundsGEP2(r->builder, LLVMInt8TypeInContext(context), pointer, &offset, 1, "")
               : pointer;
}

static void transfer_piece(const struct rewriter *r, const struct piece *piece)
{
    unsigned alignment;
    if (r->slice->kind == POINTER_FILLED) {
        write_piece(r, piece, repeat_byte(r, operand(r->slice->inst, 1), piece->bytes));
    } else if (r->slice->kind == POINTER_COPIED_TO) {
        LLVMValueRef load =
            LLVMBuildLoad2(r->builder, piece->type, argument_at(r, 1, piece->bytes, &alignment), "");
        LLVMSetAlignment(load, alignment);
        write_piece(r, piece, load);
    } else {
        LLVMValueRef pointer = argument_at(r, 0, piece->bytes, &alignment);
        LLVMSetAlignment(LLVMBuildStore(r->builder, read_piece(r, piece), pointer), alignment);
    }
}

/* A copy of the call for just `bytes`. What was said of the pointers and of the layout no longer holds. */
static void transfer_kept(const struct rewriter *r, struct arena *arena, struct byte_range bytes)
{
    LLVMValueRef call = r->slice->inst, part = LLVMInstructionClone(call);
    for (unsigned i = 0; i < (r->slice->kind == POINTER_FILLED ? 1 : 2); i++) {
        unsigned alignment;
        LLVMSetOperand(part, i, argument_at(r, i, bytes, &alignment));
        attribute_vec attributes = attrs_list(arena, part, attrs_of_param(i));
        VEC_FOR_EACH(attribute, &attributes)
            attr_remove(part, attrs_of_param(i), *attribute);
        attr_add_named(part, attrs_of_param(i), "align", alignment);
    }
    attr_remove_named(part, attrs_of_param(2), "range");
    LLVMSetOperand(part, 2, LLVMConstInt(LLVMTypeOf(operand(call, 2)), range_size(bytes), false));
    inst_set_metadata(part, "tbaa", NULL);
    inst_set_metadata(part, "tbaa.struct", NULL);
    inst_insert(part, inst_block(call), call);
}

/* The other side of a copy is not this alloca, so the order of the parts does not matter. */
static void rewrite_transfer(const struct rewriter *r, struct arena *arena)
{
    uint64_t run_begin = r->slice->bytes.begin;
    FOR_EACH_PIECE(piece, r->partition, r->slice->bytes)
    {
        if (piece->fate == FATE_LIFTED)
            transfer_piece(r, piece);
        if (piece->fate != FATE_KEPT)
            run_begin = piece->bytes.end;
        else if (piece + 1 == piece_end || piece[1].fate != FATE_KEPT)
            transfer_kept(r, arena, (struct byte_range){run_begin, piece->bytes.end});
    }
}

static bool is_all_kept(const struct partition *partition, struct byte_range bytes)
{
    FOR_EACH_PIECE(piece, partition, bytes)
    if (piece->fate != FATE_KEPT)
        return false;
    return true;
}

/* Returns whether the slice's instruction is gone. */
static bool rewrite_slice(const struct partition *partition, struct arena *arena, const struct slice *slice)
{
    if (is_all_kept(partition, slice->bytes))
        return false;
    g_auto(scoped_builder) builder = builder_before(slice->inst);
    struct rewriter r = {partition, slice, builder};
    if (slice->kind == POINTER_MARKED) {
        if (inst_is_intrinsic(slice->inst, "llvm.lifetime.start"))
            make_undef(&r);
        return false;
    }
    if (slice->type)
        rewrite_load_or_store(&r);
    else
        rewrite_transfer(&r, arena);
    LLVMInstructionEraseFromParent(slice->inst);
    return true;
}

bool partition_rewrite(struct partition *partition, struct arena *arena)
{
    g_auto(scoped_builder) builder = builder_before(partition->alloca);
    const char *name = value_name(partition->alloca);
    VEC_FOR_EACH(piece, &partition->pieces) {
        if (piece->fate != FATE_LIFTED)
            continue;
        piece->variable = LLVMBuildAlloca(
            builder, piece->type,
            *name ? arena_printf(arena, "%s.%" G_GUINT64_FORMAT, name, piece->bytes.begin) : "");
        debug_declares_add_part(partition->alloca, piece->variable, piece->bytes.begin,
                                range_size(piece->bytes));
        STAT("pf-sroa", "pieces lifted out of allocas");
    }
    bool changed = false;
    VEC_FOR_EACH(slice, &partition->slices)
        changed |= rewrite_slice(partition, arena, slice);
    return changed;
}
