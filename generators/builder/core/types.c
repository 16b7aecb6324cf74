/* The types that the builder computes with, and the few that one case prefers. */
#include "generators/builder/builder.h"

enum { MAX_LANES = 64, MAX_TYPE_BYTES = 8192 };

unsigned float_bits(LLVMTypeKind kind)
{
    switch (kind) {
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind: return 16;
    case LLVMFloatTypeKind: return 32;
    case LLVMDoubleTypeKind: return 64;
    case LLVMX86_FP80TypeKind: return 80;
    case LLVMFP128TypeKind: return 128;
    default: return 0;
    }
}

unsigned aggregate_length(LLVMTypeRef aggregate)
{
    return LLVMGetTypeKind(aggregate) == LLVMStructTypeKind ? LLVMCountStructElementTypes(aggregate)
                                                            : (unsigned)LLVMGetArrayLength2(aggregate);
}

LLVMTypeRef aggregate_member(LLVMTypeRef aggregate, unsigned index)
{
    return LLVMGetTypeKind(aggregate) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(aggregate, index)
                                                            : LLVMGetElementType(aggregate);
}

static bool members_are_known(struct builder *b, LLVMTypeRef aggregate)
{
    if (!type_has_fixed_size(aggregate) || LLVMABISizeOfType(b->layout, aggregate) > MAX_TYPE_BYTES)
        return false;
    unsigned count = aggregate_length(aggregate);
    for (unsigned i = 0; i < (LLVMGetTypeKind(aggregate) == LLVMArrayTypeKind ? 1 : count); i++)
        if (!type_of(b, aggregate_member(aggregate, i)))
            return false;
    return count > 0;
}

static bool classify(struct builder *b, struct type *type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type->ref);
    switch (kind) {
    case LLVMIntegerTypeKind:
        type->bits = LLVMGetIntTypeWidth(type->ref);
        type->kind = type->bits == 1 ? KIND_BOOL : KIND_INT;
        return type->bits <= 256;
    case LLVMPointerTypeKind: type->kind = KIND_POINTER; return true;
    case LLVMStructTypeKind:
    case LLVMArrayTypeKind: type->kind = KIND_AGGREGATE; return members_are_known(b, type->ref);
    case LLVMVectorTypeKind:
        type->scalar = type_of(b, LLVMGetElementType(type->ref));
        type->lanes = LLVMGetVectorSize(type->ref);
        if (!type->scalar || type->scalar->kind == KIND_POINTER || type->lanes > MAX_LANES)
            return false;
        type->kind = type->scalar->kind * KIND_BOOLS;
        type->bits = type->scalar->bits;
        return true;
    default:
        type->kind = KIND_FLOAT;
        type->bits = float_bits(kind);
        return type->bits != 0;
    }
}

struct type *type_of(struct builder *b, LLVMTypeRef ref)
{
    for (struct type *type = b->types; type; type = type->next)
        if (type->ref == ref)
            return type;
    struct type found = {.ref = ref, .kind = KIND_INT};
    if (!classify(b, &found))
        return NULL;
    struct type *type = arena_copy(&b->arena, &found, sizeof found);
    type->scalar = type->scalar ? type->scalar : type;
    type->size_bytes = (unsigned)LLVMABISizeOfType(b->layout, ref);
    type->align_bytes = LLVMABIAlignmentOfType(b->layout, ref);
    type->next = b->types;
    return b->types = type;
}

struct type *int_type(struct builder *b, unsigned bits)
{
    return type_of(b, LLVMIntTypeInContext(b->context, bits));
}

struct type *vector_type(struct builder *b, struct type *scalar, unsigned lanes)
{
    return lanes ? type_of(b, LLVMVectorType(scalar->ref, lanes)) : scalar;
}

struct type *array_type(struct builder *b, struct type *element, unsigned count)
{
    struct type *array = type_of(b, LLVMArrayType2(element->ref, count));
    return array ? array : element;
}

static struct type *choose_int_type(struct builder *b)
{
    static const uint8_t usual[] = {8, 8, 8, 32, 32, 32, 32, 16, 16, 64, 64};
    static const uint8_t odd[] = {4, 2, 3, 4, 5, 6, 7, 9, 12, 17, 24, 31, 33, 48, 63};
    static const uint8_t wide[] = {128, 128, 65, 96, 129};
    if (sometimes(b, FEATURE_WIDE_INTEGERS, 50))
        return int_type(b, PICK(b, wide));
    return int_type(b, sometimes(b, FEATURE_ODD_WIDTHS, 60) ? PICK(b, odd) : PICK(b, usual));
}

static struct type *choose_float_type(struct builder *b)
{
    static LLVMTypeRef (*const usual[])(LLVMContextRef) = {LLVMFloatTypeInContext, LLVMDoubleTypeInContext};
    static LLVMTypeRef (*const rare[])(LLVMContextRef) = {LLVMHalfTypeInContext, LLVMHalfTypeInContext,
                                                          LLVMBFloatTypeInContext, LLVMFP128TypeInContext,
                                                          LLVMX86FP80TypeInContext};
    return type_of(b, (sometimes(b, FEATURE_RARE_FLOATS, 60) ? PICK(b, rare) : PICK(b, usual))(b->context));
}

static struct type *choose_aggregate(struct builder *b)
{
    LLVMTypeRef members[3];
    unsigned count = between(b, 2, 3);
    if (chance(b, 20))
        return array_type(b, some_number_type(b), count);
    for (unsigned i = 0; i < count; i++) {
        struct type *member = sometimes(b, FEATURE_MEMORY, 12) ? b->pointer : some_number_type(b);
        members[i] = (chance(b, 8) ? array_type(b, member, 2) : member)->ref;
    }
    struct type *aggregate = type_of(b, LLVMStructTypeInContext(b->context, members, count, chance(b, 8)));
    return aggregate ? aggregate : array_type(b, b->ints[0], 2);
}

void choose_types(struct builder *b)
{
    static const uint8_t lanes[] = {2, 2, 2, 4, 4, 4, 4, 8, 3, 5, 1, 16, 2, 4, 3, 7};
    b->boolean = int_type(b, 1);
    b->pointer = type_of(b, LLVMPointerTypeInContext(b->context, 0));
    b->index = int_type(b, layout_index_bits(b->layout, b->pointer->ref));
    for (int i = 0; i < 2; i++) {
        b->ints[i] = choose_int_type(b);
        b->floats[i] = choose_float_type(b);
    }
    b->lanes = PICK(b, lanes);
    b->aggregate = choose_aggregate(b);
}

struct type *some_int_type(struct builder *b)
{
    return b->ints[chance(b, 25)];
}

struct type *some_number_type(struct builder *b)
{
    struct type *scalar = sometimes(b, FEATURE_FLOATS, 60) ? b->floats[chance(b, 15)] : some_int_type(b);
    return sometimes(b, FEATURE_VECTORS, 55) ? vector_type(b, scalar, b->lanes) : scalar;
}

struct type *some_type(struct builder *b)
{
    if (sometimes(b, FEATURE_AGGREGATES, 25))
        return b->aggregate;
    if (chance(b, 12))
        return b->boolean;
    return sometimes(b, FEATURE_MEMORY, 10) ? b->pointer : some_number_type(b);
}
