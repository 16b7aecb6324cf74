/* Integers of any width, held by GMP as numbers from 0 to 2^width - 1. */
#pragma once

#include "oracles/interp/code.h"

#include <gmp.h>

/* Why an operation has no value. */
struct bigint_failure {
    const char *why; /* NULL if it has one */
    bool is_undefined;
};

/* An integer of which some bits are not known. */
struct operand {
    mpz_t bits, mask;
    uint32_t state, facts;
};

static inline unsigned integer_arity(enum int_kind kind)
{
    return kind == INT_FSHL || kind == INT_FSHR ? 3 : kind >= INT_ABS && kind <= INT_SEXT ? 1 : 2;
}

/* bigint.c. `result` is none of the operands. It is set even where the operation fails. */
struct bigint_failure integer_evaluate(const struct op *op, mpz_t result, mpz_srcptr a, mpz_srcptr b,
                                       mpz_srcptr c);
void number_from_slots(mpz_t number, const struct slot *scalar, uint32_t width);
void number_to_slots(struct slot *scalar, uint32_t width, mpz_srcptr number);
void number_to_signed(mpz_t result, mpz_srcptr number, uint32_t width);
void number_all_ones(mpz_t result, uint32_t width);

/* unknown_bits.c: a result that covers every choice of the unknown bits, or the worst failure that one could
 * give. */
struct bigint_failure uncertain_evaluate(const struct op *op, struct operand *result,
                                         const struct operand operands[3]);
void operand_init(struct operand *operand);
void operand_read(struct operand *operand, const struct slot *scalar, uint32_t width);
/* The least and the greatest value, unsigned and then signed. */
void operand_corners(mpz_t result[4], const struct operand *operand, uint32_t width);
