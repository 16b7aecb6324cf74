/*
 * The alloca is cut at both ends of every access. Vectors and aggregates count as their members, unless
 * nothing else looks at their bytes. Each piece is then written only as a whole, so its bytes are poison all
 * together or not at all, and one SSA value can stand for them exactly. A wider integer, updated with masks
 * and shifts, could not: poison in one part would spread to the rest.
 *
 * The exception is a copy from outside, whose bytes may be anything. Loading them with the piece's type is
 * right if the program does just that later on. It is wrong if they are copied out again, because the type
 * would spread poison and drop the provenance of pointers. Such a piece stays in memory.
 */
#include "passes/sroa/partition.h"

#include "passes/support/faults.h"
#include "passes/utils/effects.h"

#include <stdlib.h>

DEFINE_FAULT(sroa_ignores_escape, "pf-sroa", "Split an alloca whose address is passed to a call");
DEFINE_FAULT(sroa_copies_through_type, "pf-sroa", "Carry the bytes of a memcpy in and out in a typed value");

/* Limits on how much code one alloca may turn into. */
enum { MAX_MEMBERS = 256, MAX_UNTYPED_BYTES = 8, PIECES_PER_SLICE = 32, SPARE_PIECES = 2048 };

static bool is_whole_bytes(LLVMTargetDataRef layout, LLVMTypeRef type)
{
    return LLVMSizeOfTypeInBits(layout, type) == 8 * LLVMStoreSizeOfType(layout, type);
}

bool type_has_members(LLVMTargetDataRef layout, LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind ||
           (kind == LLVMVectorTypeKind && is_whole_bytes(layout, LLVMGetElementType(type)));
}

uint64_t member_count(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMStructTypeKind: return LLVMCountStructElementTypes(type);
    case LLVMArrayTypeKind: return LLVMGetArrayLength2(type);
    default: return LLVMGetVectorSize(type);
    }
}

struct member member_at(LLVMTargetDataRef layout, struct member whole, unsigned index)
{
    LLVMTypeKind kind = LLVMGetTypeKind(whole.type);
    LLVMTypeRef type = kind == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(whole.type, index)
                                                  : LLVMGetElementType(whole.type);
    uint64_t size_bytes = LLVMStoreSizeOfType(layout, type), begin = whole.bytes.begin;
    if (kind == LLVMStructTypeKind)
        begin += LLVMOffsetOfElement(layout, whole.type, index);
    else
        begin += index * (kind == LLVMArrayTypeKind ? LLVMABISizeOfType(layout, type) : size_bytes);
    return (struct member){type, {begin, begin + size_bytes}};
}

/* Slices */

struct builder {
    struct partition *partition;
    struct arena *arena;
    uint64_t size_bytes;
    struct map copies; /* a memcpy or memmove -> the index of its first slice */
    VEC(struct member) scalars;
};

static void add_slice(struct builder *builder, struct slice slice)
{
    struct partition *partition = builder->partition;
    if (slice.kind == POINTER_COPIED_FROM || slice.kind == POINTER_COPIED_TO) {
        if (map_has(&builder->copies, slice.inst))
            slice.is_pinned =
                partition->slices.items[map_find(&builder->copies, slice.inst)->number].is_pinned = true;
        map_put_number(&builder->copies, slice.inst, partition->slices.count);
    }
    VEC_PUSH(builder->arena, &partition->slices, slice);
}

static bool record_use(void *context, const struct pointer_use *use)
{
    struct builder *builder = context;
    struct slice slice = {.kind = use->kind, .inst = use->user};
    uint64_t size_bytes = builder->size_bytes, begin = (uint64_t)use->offset_bytes;
    switch (use->kind) {
    case POINTER_LOADED:
    case POINTER_STORED_TO:
        slice.type = LLVMTypeOf(use->kind == POINTER_LOADED ? use->user : operand(use->user, 0));
        slice.is_pinned = !inst_is_simple_access(use->user);
        size_bytes = type_store_bytes(builder->partition->layout, slice.type);
        break;
    case POINTER_FILLED:
    case POINTER_COPIED_FROM:
    case POINTER_COPIED_TO:
        slice.is_pinned = !LLVMIsNull(operand(use->user, 3)); /* volatile */
        size_bytes = memory_intrinsic_bytes(use->user);
        break;
    case POINTER_MARKED: break;
    case POINTER_DERIVED:
    case POINTER_MERGED:
    case POINTER_COMPARED: return true; /* the alloca itself stays for as long as its address is needed */
    case POINTER_BORROWED:
    case POINTER_ESCAPES: return FAULT(sroa_ignores_escape) && inst_is_call(use->user);
    }
    if (!use->offset_known || size_bytes == SIZE_UNKNOWN)
        return false;
    /* An access out of bounds is undefined, and one of no bytes sees nothing: both may stay as they are. */
    if (size_bytes && begin < builder->size_bytes && size_bytes <= builder->size_bytes - begin) {
        slice.bytes = (struct byte_range){begin, begin + size_bytes};
        add_slice(builder, slice);
    }
    return true;
}

/* Cuts */

static int compare_offsets(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

struct piece *partition_find(const struct partition *partition, uint64_t offset_bytes)
{
    uint32_t low = 0, high = partition->pieces.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (partition->pieces.items[middle].bytes.begin < offset_bytes)
            low = middle + 1;
        else
            high = middle;
    }
    return partition->pieces.items + low;
}

/* Makes fresh pieces from the ends of all slices and scalars. False if slices cover too many of them. */
static bool cut(struct builder *builder)
{
    struct partition *partition = builder->partition;
    uint64_t *cuts =
        ARENA_NEW(builder->arena, uint64_t, 2 * (partition->slices.count + builder->scalars.count));
    size_t count = 0, covered = 0;
    VEC_FOR_EACH(slice, &partition->slices) {
        cuts[count++] = slice->bytes.begin;
        cuts[count++] = slice->bytes.end;
    }
    VEC_FOR_EACH(scalar, &builder->scalars) {
        cuts[count++] = scalar->bytes.begin;
        cuts[count++] = scalar->bytes.end;
    }
    qsort(cuts, count, sizeof *cuts, compare_offsets);
    partition->pieces.count = 0;
    for (size_t i = 1; i < count; i++)
        if (cuts[i - 1] != cuts[i])
            VEC_PUSH(builder->arena, &partition->pieces, (struct piece){.bytes = {cuts[i - 1], cuts[i]}});
    VEC_FOR_EACH(slice, &partition->slices)
        covered +=
            partition_find(partition, slice->bytes.end) - partition_find(partition, slice->bytes.begin);
    return covered <= (size_t)PIECES_PER_SLICE * partition->slices.count + SPARE_PIECES;
}

/* What each piece is used for */

/* Whether a cast takes the type to an integer and back, and keeps its bytes in their order. Not so x86_fp80,
 * whose constants cannot hold every pattern of bits. */
static bool converts_to_integer(LLVMTargetDataRef layout, LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind:
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind:
    case LLVMFP128TypeKind: return true;
    case LLVMPointerTypeKind: return !layout_is_non_integral(layout, type) && is_whole_bytes(layout, type);
    case LLVMVectorTypeKind:
        return type_has_members(layout, type) && member_count(type) <= MAX_MEMBERS &&
               LLVMGetTypeKind(LLVMGetElementType(type)) != LLVMPointerTypeKind &&
               converts_to_integer(layout, LLVMGetElementType(type));
    default: return false;
    }
}

static void note_type(struct partition *partition, struct member access)
{
    bool is_pointer = LLVMGetTypeKind(access.type) == LLVMPointerTypeKind;
    FOR_EACH_PIECE(piece, partition, access.bytes)
    {
        bool is_exact = range_size(piece->bytes) == range_size(access.bytes);
        if (is_exact && !piece->type)
            piece->type = access.type;
        piece->is_mixed |= !is_exact || piece->type != access.type;
        piece->is_opaque |= !converts_to_integer(partition->layout, access.type);
        if (is_pointer) {
            /* Provenance survives only in a value of the pointer's own type. */
            piece->is_opaque |= !is_exact || (piece->pointer_type && piece->pointer_type != access.type);
            piece->pointer_type = access.type;
        }
    }
}

static void note_slice(struct partition *partition, const struct slice *slice)
{
    FOR_EACH_PIECE(piece, partition, slice->bytes)
    {
        piece->is_loaded |= slice->kind == POINTER_LOADED;
        piece->is_filled |= slice->kind == POINTER_FILLED;
        piece->is_copied_in |= slice->kind == POINTER_COPIED_TO;
        piece->is_copied_out |= slice->kind == POINTER_COPIED_FROM;
        piece->is_pinned |= slice->is_pinned;
        piece->joins_next |= slice->type && piece->bytes.end < slice->bytes.end;
    }
}

/* Whether every access sees the piece as a value of its one type, and never as bytes. */
static bool is_uniform(const struct piece *piece)
{
    return !piece->is_mixed && !piece->is_filled && !piece->is_copied_in && !piece->is_copied_out;
}

/* Appends the scalars of `whole`. False if it has more members, at any depth, than `*budget`. */
static bool add_scalars(struct builder *builder, struct member whole, unsigned *budget)
{
    LLVMTargetDataRef layout = builder->partition->layout;
    if (!type_has_members(layout, whole.type)) {
        VEC_PUSH(builder->arena, &builder->scalars, whole);
        return true;
    }
    for (unsigned i = 0; i < member_count(whole.type); i++)
        if ((*budget)-- == 0 || !add_scalars(builder, member_at(layout, whole, i), budget))
            return false;
    return true;
}

/* On a first cut by whole accesses, decides which of them must be taken apart. */
static void find_scalars(struct builder *builder)
{
    struct partition *partition = builder->partition;
    VEC_FOR_EACH(slice, &partition->slices) {
        note_slice(partition, slice);
        if (slice->type)
            note_type(partition, (struct member){slice->type, slice->bytes});
    }
    VEC_FOR_EACH(slice, &partition->slices) {
        if (!slice->type)
            continue;
        const struct piece *piece = partition_find(partition, slice->bytes.begin);
        struct member whole = {slice->type, slice->bytes};
        unsigned budget = MAX_MEMBERS;
        slice->is_whole = is_uniform(piece) || (!piece->is_mixed && !piece->is_opaque);
        if (slice->is_whole)
            VEC_PUSH(builder->arena, &builder->scalars, whole);
        else if (!add_scalars(builder, whole, &budget))
            slice->is_pinned = true;
    }
}

/* Fates */

/* The type of a variable that can stand for the piece, or NULL. */
static LLVMTypeRef variable_type(const struct partition *partition, const struct piece *piece)
{
    if (piece->type && is_uniform(piece))
        return piece->type;
    if (piece->is_opaque || (piece->is_copied_in && piece->is_copied_out && !FAULT(sroa_copies_through_type)))
        return NULL;
    if (piece->pointer_type) /* integers in it must not be copied out as pointers */
        return piece->is_mixed && piece->is_copied_out ? NULL : piece->pointer_type;
    if (piece->type && !piece->is_mixed && is_whole_bytes(partition->layout, piece->type))
        return piece->type;
    if (!piece->type && !piece->is_mixed && range_size(piece->bytes) > MAX_UNTYPED_BYTES)
        return NULL;
    return LLVMIntTypeInContext(value_context(partition->alloca), 8 * (unsigned)range_size(piece->bytes));
}

static enum fate choose_fate(const struct partition *partition, struct piece *piece)
{
    if (piece->is_pinned)
        return FATE_KEPT;
    /* Padding that is only loaded as part of an aggregate is not read. */
    if (!piece->is_copied_out && !(piece->is_loaded && (piece->type || piece->is_mixed)))
        return FATE_UNREAD;
    piece->type = variable_type(partition, piece);
    return piece->type ? FATE_LIFTED : FATE_KEPT;
}

/* A load or store that stays needs all of its pieces in memory. */
static void spread_kept(struct partition *partition)
{
    struct piece *pieces = partition->pieces.items;
    for (uint32_t i = 1; i < partition->pieces.count; i++)
        if (pieces[i - 1].joins_next && pieces[i - 1].fate == FATE_KEPT)
            pieces[i].fate = FATE_KEPT;
    for (uint32_t i = partition->pieces.count - 1; i > 0; i--)
        if (pieces[i - 1].joins_next && pieces[i].fate == FATE_KEPT)
            pieces[i - 1].fate = FATE_KEPT;
}

bool partition_build(struct partition *partition, struct arena *arena, LLVMTargetDataRef layout,
                     LLVMValueRef alloca)
{
    *partition = (struct partition){.layout = layout, .alloca = alloca};
    struct builder builder = {partition, arena, alloca_bytes(layout, alloca), .copies = {.arena = arena}};
    if (builder.size_bytes == SIZE_UNKNOWN ||
        !pointer_visit_uses(arena, layout, alloca, record_use, &builder))
        return false;
    if (!partition->slices.count)
        return true;
    if (!cut(&builder))
        return false;
    find_scalars(&builder);
    if (!cut(&builder))
        return false;
    VEC_FOR_EACH(slice, &partition->slices)
        note_slice(partition, slice);
    VEC_FOR_EACH(scalar, &builder.scalars)
        note_type(partition, *scalar);
    VEC_FOR_EACH(piece, &partition->pieces)
        piece->fate = choose_fate(partition, piece);
    spread_kept(partition);
    return true;
}
