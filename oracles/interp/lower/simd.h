/*
 * What the intrinsics of x86, NEON and SVE share. They become operations on lanes, so poison in a lane
 * reaches only what is computed from it.
 */
#pragma once

#include "oracles/interp/lower/intrinsic.h"

/*
 * A row of a target's table. The name is without "llvm.", and {a,b} in it stands for each of the
 * alternatives. Combinations that LLVM does not have are left out.
 *
 * Arm's intrinsics are overloaded, and `type` says which overloads are instructions. It has the elements (b,
 * h, s and d for integers of 8 to 64 bits; H, S and D for floats), a space, the result, a colon and the
 * parameters:
 *
 *   V  a vector of the element            e  the element          P  a predicate for V      p  a pointer
 *   W  V with lanes twice as wide         I  i32                  B  a predicate for bytes  v  void
 *   X  half as many lanes of that width   L  i64                  T  <16 x i8>
 *   U  V with integer lanes               n  either of those      b  i1
 *   Q  V's bits in lanes of i64           r  e, at least i32      2, 3, 4  a struct of so many V
 *   q  V's bits in bytes                  l  twice e, at least i32
 */
struct target_intrinsic {
    struct intrinsic intrinsic;
    const char *features, *type;
    uint32_t immediates; /* as in struct modelled_intrinsic */
};

extern const struct target_intrinsic x86_intrinsics[], x86_float_intrinsics[], neon_intrinsics[],
    sve_intrinsics[];

/* The low byte of a row's kind is one of these, or an enum int_kind or enum float_kind that suits the lanes.
 */
enum simd_operation {
    SIMD_SHIFT_LEFT = 128, /* by any count */
    SIMD_SHIFT_RIGHT,
    SIMD_SHIFT_EITHER_WAY, /* to the right if the count is negative */
    SIMD_DISTANCE,
    SIMD_HIGH_PRODUCT,
    SIMD_HALF_SUM,
    SIMD_HALF_DIFFERENCE,
    SIMD_QUOTIENT, /* 0 for a division by zero */
    SIMD_MULTIPLY_ADD,
    SIMD_NEGATE,
    SIMD_APPLY_SIGN, /* that of the second operand, which may be zero */
    SIMD_LESSER,     /* a < b ? a : b, for floats */
    SIMD_GREATER,
    SIMD_OPERATION = UINT8_MAX,
};

enum simd_trait {
    SIMD_SIGNED = 1 << 8,
    SIMD_ROUNDS = 1 << 9,
    SIMD_SWAPPED = 1 << 10,    /* the first operand goes last */
    SIMD_NOT_SECOND = 1 << 11, /* the second operand is inverted, or in a multiply-add negated */
    SIMD_NOT_LAST = 1 << 12,   /* the result is inverted, or the addend of a multiply-add negated */
    SIMD_BYTE_COUNT = 1 << 13, /* only the low byte of a shift's count is read */
    SIMD_SEGMENTED = 1 << 14,  /* it works on each 128 bits alone */
    SIMD_FIRST_OWN_TRAIT = 1 << 16,
};

static inline enum int_kind extension_of(const struct intrinsic_call *c)
{
    return c->kind & SIMD_SIGNED ? INT_SEXT : INT_ZEXT;
}

static inline void set_lane(const struct intrinsic_call *c, uint32_t lane, reg value)
{
    emit_move(c->l, result_leaf(c, lane), value, 1);
}

/* simd.c */
reg with_constant(struct lowering *l, enum int_kind kind, uint32_t width, reg value, uint64_t number);
/* A lane of an argument, extended to 64 bits. */
reg wide_lane(const struct intrinsic_call *c, enum int_kind extension, unsigned index, uint32_t lane);
/* The other way round. */
void set_lane_from_wide(const struct intrinsic_call *c, uint32_t lane, reg wide);
reg float_comparison(const struct intrinsic_call *c, LLVMRealPredicate predicate, const struct leaf *leaf,
                     reg a, reg b);
/* The row's operation on one lane. Operands that it does not have are NO_REG. */
reg lane_result(const struct intrinsic_call *c, const struct leaf *leaf, reg first, reg second, reg third);
/* The lane at the unsigned 64-bit `index` in `count` arguments from `first` on, or else `otherwise`. */
reg table_lane(const struct intrinsic_call *c, unsigned first, unsigned count, reg index, reg otherwise);
/* A load or store of element `index` at `base`, if `enabled` is true or NO_REG. */
void emit_lane_access(const struct intrinsic_call *c, enum action action, LLVMTypeRef vector, reg base,
                      reg index, reg value, reg enabled);
void lower_lanewise(const struct intrinsic_call *c);
/* On the neighbouring lanes of the first argument, and then on those of the second. */
void lower_pairwise(const struct intrinsic_call *c);
/* Each lane is a sum of the products of neighbouring lanes of the last two arguments, and of an accumulator
 * if there are three. */
void lower_dot_product(const struct intrinsic_call *c);
