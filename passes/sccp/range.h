/*
 * Sets of integers of up to 64 bits, as one interval of non-negative values and one of negative values.
 * Within a half the signed and the unsigned order agree, so a single representation serves both readings.
 * Results that would be poison or undefined are left out, so an operation may give the empty range.
 */
#pragma once

#include "ir/walk.h"

enum { RANGE_MAX_BITS = 64 };

struct range {
    struct {
        uint64_t min, max; /* bit patterns; the half is empty if min > max */
    } half[2];             /* by the sign bit */
    unsigned bits;
};

struct range range_empty(unsigned bits);
struct range range_full(unsigned bits);
/* From `first` up to `last`, both included, going round through 0 if need be. */
struct range range_between(unsigned bits, uint64_t first, uint64_t last);
/* The values x for which `icmp predicate x, bound` holds, or a few more. */
struct range range_satisfying(LLVMIntPredicate predicate, unsigned bits, uint64_t bound);

bool range_equals(struct range a, struct range b);
bool range_has(struct range range, uint64_t value);
bool range_is_non_negative(struct range range);
/* The number of values, or UINT64_MAX if there are more. */
uint64_t range_size(struct range range);
/* The ends of the shortest stretch that covers a range that is not empty, as range_between takes them. */
void range_ends(struct range range, uint64_t *first, uint64_t *last);

struct range range_union(struct range a, struct range b);
struct range range_intersection(struct range a, struct range b);

/* `opcode` is any binary operator on integers, and `flags` its enum inst_flag. */
struct range range_binary(LLVMOpcode opcode, unsigned flags, struct range a, struct range b);
/* A trunc, zext or sext. */
struct range range_cast(LLVMOpcode opcode, struct range range, unsigned to_bits);
/* A range of one bit. */
struct range range_compare(LLVMIntPredicate predicate, struct range a, struct range b);
/* Which of FLAG_NUW and FLAG_NSW hold of an add, sub, mul or shl of any such operands. */
unsigned range_no_wrap_flags(LLVMOpcode opcode, struct range a, struct range b);
