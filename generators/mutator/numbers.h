/* Number types and their constants, as mutations and the edits of patterns read and write them. */
#pragma once

#include "generators/builder/builder.h"

/* Always sign-extended from the width of its type. A wider constant is read by its low 128 bits. */
typedef __int128 integer;

enum { MAX_NUMBER_BITS = 256, MAX_NUMBER_LANES = 64 };

/* `scalar` itself for 0 lanes. */
LLVMTypeRef with_lanes(LLVMTypeRef scalar, unsigned lanes);
/* Of an integer, a float or each lane of a fixed vector of them. 0 for other types and for huge ones. */
unsigned number_bits(LLVMTypeRef type);
bool has_integer_lanes(LLVMTypeRef type);

/* A scalar integer constant. */
bool is_integer_constant(LLVMValueRef value);
/* Lane `lane` of a constant, or the constant itself if it is a scalar. NULL for an expression's lanes. */
LLVMValueRef constant_lane(LLVMValueRef constant, unsigned lane);
integer integer_of(LLVMValueRef constant);
double real_of(LLVMValueRef constant);
/* Truncated or sign-extended to a scalar integer type. */
LLVMValueRef integer_constant(LLVMTypeRef type, integer number);
integer sign_extended(integer number, unsigned bits);
integer zero_extended(integer number, unsigned bits);
/* 0 where the exponent is not from 0 to 127. */
integer power_of_two(integer exponent);
/* -1 for a number that is no power of two. */
int exact_log2(integer number);
/* These three wrap. */
integer wrapping_add(integer a, integer b);
integer wrapping_sub(integer a, integer b);
integer wrapping_mul(integer a, integer b);

/* A neighbour or a multiple of `old`, or what it becomes between a shift amount and a mask. Not truncated. */
integer related_integer(struct builder *b, unsigned bits, integer old);
/* Any number of this width, mostly a boundary of some kind or a close relative of `old`. */
integer broad_integer(struct builder *b, unsigned bits, integer old);
LLVMValueRef broad_float(struct builder *b, LLVMValueRef old);
