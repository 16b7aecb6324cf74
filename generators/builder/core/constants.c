/* Constants. Rewrites have conditions such as "C1 + 1 == C2", so a number often derives from a recent one. */
#include "generators/builder/builder.h"

#include <math.h>

enum { MAX_FILLED_MEMBERS = 64 };

void remember_number(struct builder *b, uint64_t number)
{
    b->numbers[b->number_count++ % G_N_ELEMENTS(b->numbers)] = number;
}

static uint64_t related_number(struct builder *b, unsigned bits)
{
    unsigned age = below(b, MIN(b->number_count, G_N_ELEMENTS(b->numbers)));
    uint64_t old = b->numbers[(b->number_count - 1 - age) % G_N_ELEMENTS(b->numbers)];
    switch (below(b, 15)) {
    case 4: return old + 1;
    case 5: return old - 1;
    case 6: return -old;
    case 7: return ~old;
    case 8: return old * 2;
    case 9: return old / 2;
    case 10: return bits - old;
    case 11: return UINT64_C(1) << old % bits;
    case 12: return (UINT64_C(1) << old % bits) - 1;
    case 13: return old + b->numbers[0];
    case 14: return (UINT64_C(1) << (bits - 1)) - below(b, 2) - old; /* their sum is a signed limit */
    default: return old;
    }
}

static uint64_t fresh_number(struct builder *b, unsigned bits)
{
    static const int8_t small[] = {0, 0, 0, 1, 1, 1, -1, -1, 2, 2, 3, 4, 5, 7, 8, -2};
    uint64_t sign = UINT64_C(1) << (bits - 1);
    switch (below(b, 20)) {
    case 10: return UINT64_C(1) << below(b, bits);
    case 11: return (UINT64_C(2) << below(b, bits)) - 1;
    case 12: return -(UINT64_C(1) << below(b, bits));
    case 13: return sign - below(b, 2);
    case 14: return sign + below(b, 8) - 4;
    case 15: return bits - below(b, 2);
    case 16: return (UINT64_C(128) << 8 * below(b, 2)) * 2 - 1;
    case 17: return below(b, 32);
    case 18: return (uint64_t)(int8_t)tape_byte(&b->tape);
    case 19: return (uint64_t)tape_byte(&b->tape) << (bits > 8 ? bits - 8 : 0) | below(b, 4);
    default: return (uint64_t)PICK(b, small);
    }
}

uint64_t some_number(struct builder *b, unsigned bits)
{
    bits = MIN(bits, 64);
    uint64_t number = b->number_count && chance(b, 30) ? related_number(b, bits) : fresh_number(b, bits);
    number = (uint64_t)((int64_t)(number << (64 - bits)) >> (64 - bits));
    remember_number(b, number);
    return number;
}

LLVMValueRef splat_constant(LLVMTypeRef type, LLVMValueRef scalar)
{
    if (LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind) {
        LLVMTypeRef i32 = LLVMInt32TypeInContext(LLVMGetTypeContext(type));
        LLVMValueRef first = LLVMConstInsertElement(LLVMGetPoison(type), scalar, LLVMConstNull(i32));
        return LLVMConstShuffleVector(first, LLVMGetPoison(type),
                                      LLVMConstNull(LLVMScalableVectorType(i32, LLVMGetVectorSize(type))));
    }
    if (LLVMGetTypeKind(type) != LLVMVectorTypeKind)
        return scalar;
    unsigned count = LLVMGetVectorSize(type);
    LLVMValueRef *lanes = g_newa(LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = scalar;
    return LLVMConstVector(lanes, count);
}

LLVMValueRef int_constant(LLVMTypeRef type, int64_t number)
{
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
        return splat_constant(type, int_constant(LLVMGetElementType(type), number));
    unsigned spare = 64 - MIN(LLVMGetIntTypeWidth(type), 64);
    return LLVMConstInt(type, (uint64_t)((int64_t)((uint64_t)number << spare) >> spare), true);
}

static LLVMValueRef some_integer(struct builder *b, LLVMTypeRef type)
{
    unsigned bits = LLVMGetIntTypeWidth(type);
    if (bits == 1)
        return LLVMConstInt(type, chance(b, 50), false);
    if (bits <= 64 || bits > 256 || !chance(b, 40))
        return int_constant(type, (int64_t)some_number(b, bits));
    uint64_t words[4] = {0};
    for (unsigned i = 0; 64 * i < bits; i++)
        words[i] = some_number(b, bits - 64 * i);
    return LLVMConstIntOfArbitraryPrecision(type, (bits + 63) / 64, words);
}

/* The extremes of a format, by their bits: denormals, the smallest and largest normal number, and NaNs. */
static LLVMValueRef extreme_float(struct builder *b, LLVMTypeRef type, unsigned bits, unsigned fraction_bits)
{
    uint64_t normal = UINT64_C(1) << fraction_bits, sign = UINT64_C(1) << (bits - 1),
             infinity = sign - normal;
    const uint64_t patterns[] = {0, 1, 1, normal / 2, normal - 1, normal, normal + 1, infinity - 1, sign - 1};
    uint64_t pattern = PICK(b, patterns);
    return LLVMConstFPFromBits(type, (uint64_t[]){chance(b, 30) ? pattern | sign : pattern});
}

static LLVMValueRef some_float(struct builder *b, LLVMTypeRef type)
{
    static const double usual[] = {0,   0,  -0.0, -0.0, 1,   1,        -1,        2,
                                   0.5, -2, 3,    0.1,  1.5, INFINITY, -INFINITY, NAN};
    static const struct {
        LLVMTypeKind kind;
        unsigned bits, fraction_bits;
    } formats[] = {{LLVMFloatTypeKind, 32, 23},
                   {LLVMDoubleTypeKind, 64, 52},
                   {LLVMHalfTypeKind, 16, 10},
                   {LLVMBFloatTypeKind, 16, 7}};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i].kind != LLVMGetTypeKind(type))
            continue;
        if (chance(b, has(b, FEATURE_DENORMAL_MODES) ? 45 : 8))
            return extreme_float(b, type, formats[i].bits, formats[i].fraction_bits);
        if (chance(b, 8)) /* where the integers stop being exact */
            return LLVMConstReal(type, ldexp(2, (int)formats[i].fraction_bits) + 8 - below(b, 32));
    }
    return LLVMConstReal(type, chance(b, 20) ? (double)(int64_t)some_number(b, 32) : PICK(b, usual));
}

static LLVMValueRef some_vector(struct builder *b, LLVMTypeRef type, bool defined)
{
    unsigned count = LLVMGetVectorSize(type);
    LLVMTypeRef element = LLVMGetElementType(type);
    LLVMValueRef *lanes = g_newa(LLVMValueRef, count);
    bool varied = chance(b, 45), holes = !defined && chance(b, has(b, FEATURE_POISON) ? 40 : 4);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = i == 0 || (varied && i < 8) ? defined_constant(b, element) : lanes[varied ? i % 8 : 0];
    if (holes)
        lanes[below(b, count)] = has(b, FEATURE_UNDEF) ? LLVMGetUndef(element) : LLVMGetPoison(element);
    return LLVMConstVector(lanes, count);
}

static LLVMValueRef some_aggregate(struct builder *b, LLVMTypeRef type, bool defined)
{
    unsigned count = aggregate_length(type);
    if (count > MAX_FILLED_MEMBERS || !chance(b, 85))
        return LLVMConstNull(type);
    LLVMValueRef members[MAX_FILLED_MEMBERS];
    for (unsigned i = 0; i < count; i++)
        members[i] = (defined ? defined_constant : some_constant)(b, aggregate_member(type, i));
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return LLVMConstArray2(LLVMGetElementType(type), members, count);
    return LLVMConstNamedStruct(type, members, count);
}

static LLVMValueRef some_address(struct builder *b, LLVMTypeRef type)
{
    LLVMValueRef global = b->globals.count && chance(b, 60) ? PICK_ITEM(b, &b->globals).ref : NULL;
    return global && LLVMTypeOf(global) == type ? global : LLVMConstNull(type);
}

static LLVMValueRef constant(struct builder *b, LLVMTypeRef type, bool defined)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind: return some_integer(b, type);
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind:
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind:
    case LLVMX86_FP80TypeKind:
    case LLVMFP128TypeKind: return some_float(b, type);
    case LLVMScalableVectorTypeKind:
        return splat_constant(type, defined_constant(b, LLVMGetElementType(type)));
    case LLVMVectorTypeKind: return some_vector(b, type, defined);
    case LLVMStructTypeKind:
    case LLVMArrayTypeKind: return some_aggregate(b, type, defined);
    case LLVMPointerTypeKind: return some_address(b, type);
    default: return LLVMConstNull(type);
    }
}

LLVMValueRef defined_constant(struct builder *b, LLVMTypeRef type)
{
    return constant(b, type, true);
}

LLVMValueRef some_constant(struct builder *b, LLVMTypeRef type)
{
    if (sometimes(b, FEATURE_UNDEF, 14))
        return LLVMGetUndef(type);
    return sometimes(b, FEATURE_POISON, 7) ? LLVMGetPoison(type) : constant(b, type, false);
}
