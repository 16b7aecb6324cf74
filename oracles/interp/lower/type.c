/* Flattens LLVM types into shapes: a list of scalars, each with its place among the slots and in memory. */
#include "base/random.h"
#include "oracles/interp/lower/lower.h"

/* A structure of unlike scalable vectors, as with.overflow returns, has no layout and is never in memory. */
uint64_t stored_bytes_of(struct lowering *l, LLVMTypeRef type)
{
    if (!LLVMTypeIsSized(type))
        return 0;
    return type_is_scalable(type) ? scalable_store_bytes(l->layout, type) * use_vscale(l)
                                  : LLVMStoreSizeOfType(l->layout, type);
}

uint64_t allocated_bytes_of(struct lowering *l, LLVMTypeRef type)
{
    return type_is_scalable(type) ? scalable_allocated_bytes(l->layout, type) * use_vscale(l)
                                  : LLVMABISizeOfType(l->layout, type);
}

uint64_t member_offset_of(struct lowering *l, LLVMTypeRef type, unsigned member)
{
    if (!LLVMTypeIsSized(type))
        return 0;
    return type_is_scalable(type) ? scalable_member_offset(l->layout, type, member) * use_vscale(l)
                                  : LLVMOffsetOfElement(l->layout, type, member);
}

static void note_address_space(struct lowering *l, LLVMTypeRef pointer)
{
    uint32_t index_width = pointer_index_width(l->layout, LLVMGetPointerAddressSpace(pointer));
    l->program->address_width = MIN(l->program->address_width, index_width);
}

static void make_scalar(struct lowering *l, struct shape *shape, LLVMTypeRef type, enum leaf_kind kind)
{
    uint32_t width = (uint32_t)LLVMSizeOfTypeInBits(l->layout, type);
    struct leaf *leaf = ARENA_NEW(l->arena, struct leaf, 1);
    *leaf = (struct leaf){.width = width, .bytes = (width + 7) / 8, .kind = kind};
    uint32_t index_width =
        kind == LEAF_POINTER ? pointer_index_width(l->layout, LLVMGetPointerAddressSpace(type)) : width;
    leaf->address_width = index_width < width && index_width <= 64 ? (uint8_t)index_width : 0;
    *shape = (struct shape){.leaves = leaf,
                            .leaf_count = 1,
                            .slots = slots_for(width),
                            .store_bytes = leaf->bytes,
                            .hash = hash_add(width, kind == LEAF_POINTER ? LEAF_INTEGER : kind),
                            .is_scalar = true};
}

/* A vector is stored as one integer, with lane 0 at the lowest address. */
static void place_lane(const struct lowering *l, uint32_t lanes, uint32_t lane, struct leaf *leaf)
{
    if (leaf->width % 8 == 0) {
        leaf->offset_bytes = lane * leaf->bytes;
        return;
    }
    leaf->shares_bytes = true;
    leaf->bytes = (uint32_t)(((uint64_t)lanes * leaf->width + 7) / 8);
    leaf->shift = (l->program->is_big_endian ? lanes - 1 - lane : lane) * leaf->width;
}

static uint64_t member_count(struct lowering *l, LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMStructTypeKind: return LLVMCountStructElementTypes(type);
    case LLVMArrayTypeKind: return LLVMGetArrayLength2(type);
    case LLVMScalableVectorTypeKind: return (uint64_t)LLVMGetVectorSize(type) * use_vscale(l);
    default: return LLVMGetVectorSize(type);
    }
}

LLVMTypeRef member_type(LLVMTypeRef type, unsigned index)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                       : LLVMGetElementType(type);
}

uint32_t member_slot(struct lowering *l, LLVMTypeRef type, unsigned index)
{
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind)
        return index * lower_type(l, LLVMGetElementType(type))->slots;
    uint32_t slot = 0;
    for (unsigned i = 0; i < index; i++)
        slot += lower_type(l, LLVMStructGetTypeAtIndex(type, i))->slots;
    return slot;
}

static enum unmodelled count_leaves(struct lowering *l, LLVMTypeRef type, uint64_t count, uint32_t *leaves)
{
    uint64_t slots = 0;
    for (unsigned i = 0; i < count && i <= MAX_VALUE_SLOTS; i++) {
        const struct shape *member = lower_type(l, member_type(type, i));
        if (member->unmodelled)
            return member->unmodelled;
        *leaves += member->leaf_count;
        if ((slots += member->slots) > MAX_VALUE_SLOTS)
            break;
    }
    return slots > MAX_VALUE_SLOTS || count > MAX_VALUE_SLOTS ? UNMODELLED_LARGE_VALUE : UNMODELLED_NOTHING;
}

static void make_composite(struct lowering *l, struct shape *shape, LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    uint64_t count = member_count(l, type), covered_bytes = 0;
    uint32_t leaf_count = 0;
    shape->unmodelled = count_leaves(l, type, count, &leaf_count);
    if (shape->unmodelled)
        return;
    struct leaf *leaves = ARENA_NEW(l->arena, struct leaf, leaf_count);
    *shape = (struct shape){.leaves = leaves,
                            .store_bytes = stored_bytes_of(l, type),
                            .hash = kind,
                            .is_vector = kind == LLVMVectorTypeKind || kind == LLVMScalableVectorTypeKind};
    uint64_t stride = kind == LLVMArrayTypeKind ? allocated_bytes_of(l, LLVMGetElementType(type)) : 0;
    for (unsigned i = 0; i < count; i++) {
        const struct shape *member = lower_type(l, member_type(type, i));
        uint64_t offset = kind == LLVMStructTypeKind ? member_offset_of(l, type, i) : i * stride;
        for (uint32_t j = 0; j < member->leaf_count; j++) {
            struct leaf *leaf = &leaves[shape->leaf_count++];
            *leaf = member->leaves[j];
            leaf->slot += shape->slots;
            leaf->offset_bytes += (uint32_t)offset;
            if (shape->is_vector)
                place_lane(l, (uint32_t)count, i, leaf);
        }
        shape->slots += member->slots;
        shape->hash = hash_add(shape->hash, member->hash);
        shape->has_padding |= member->has_padding;
        covered_bytes += member->store_bytes;
    }
    /* <vscale x 2 x i1> takes vscale bytes, and fills only the first quarter of them. */
    shape->has_padding |= shape->is_vector && leaves->shares_bytes && leaves->bytes < shape->store_bytes;
    shape->has_padding |= !shape->is_vector && covered_bytes < shape->store_bytes;
}

/* Code can only move such a value, so any bits will do. A type without a size is never in memory. */
static void make_opaque(struct lowering *l, struct shape *shape, LLVMTypeRef type)
{
    uint64_t bytes = stored_bytes_of(l, type);
    l->program->interpreted_only = "a target-specific or opaque type";
    if (!bytes && LLVMTypeIsSized(type))
        return;
    if (bytes > MAX_VALUE_SLOTS * sizeof(uint64_t))
        shape->unmodelled = UNMODELLED_LARGE_VALUE;
    else
        make_scalar(l, shape, LLVMIntTypeInContext(l->context, bytes ? (unsigned)bytes * 8 : 64),
                    LEAF_INTEGER);
}

static void make_shape(struct lowering *l, struct shape *shape, LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind: make_scalar(l, shape, type, LEAF_INTEGER); break;
    case LLVMHalfTypeKind: make_scalar(l, shape, type, LEAF_HALF); break;
    case LLVMBFloatTypeKind: make_scalar(l, shape, type, LEAF_BFLOAT); break;
    case LLVMFloatTypeKind: make_scalar(l, shape, type, LEAF_FLOAT); break;
    case LLVMDoubleTypeKind: make_scalar(l, shape, type, LEAF_DOUBLE); break;
    case LLVMX86_FP80TypeKind: make_scalar(l, shape, type, LEAF_X86_FP80); break;
    case LLVMFP128TypeKind: make_scalar(l, shape, type, LEAF_FP128); break;
    case LLVMPointerTypeKind:
        make_scalar(l, shape, type, LEAF_POINTER);
        note_address_space(l, type);
        l->program->has_address_spaces |= LLVMGetPointerAddressSpace(type) != 0;
        break;
    case LLVMStructTypeKind: (LLVMIsOpaqueStruct(type) ? make_opaque : make_composite)(l, shape, type); break;
    case LLVMArrayTypeKind:
    case LLVMScalableVectorTypeKind:
    case LLVMVectorTypeKind: make_composite(l, shape, type); break;
    case LLVMVoidTypeKind:
    case LLVMLabelTypeKind:
    case LLVMMetadataTypeKind:
    case LLVMTokenTypeKind: break;
    case LLVMPPC_FP128TypeKind: shape->unmodelled = UNMODELLED_PPC_FP128; break;
    default: make_opaque(l, shape, type); break;
    }
}

const struct shape *lower_new_type(struct lowering *l, LLVMTypeRef type)
{
    struct shape *shape = ARENA_NEW(l->arena, struct shape, 1);
    if (++l->depth > MAX_TYPE_DEPTH)
        shape->unmodelled = UNMODELLED_DEEP_NESTING;
    else
        make_shape(l, shape, type);
    l->depth--;
    map_put(&l->program->shapes, type, shape);
    return shape;
}
