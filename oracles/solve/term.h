/* Scalars as formulas over the variables of an input, and what each operation makes of them. */
#pragma once

#include "oracles/interp/code.h"

#include <z3.h>

/* Conditions are Boolean formulas, and NULL stands for false. */
struct term {
    Z3_ast bits;    /* a bit vector, for floats and pointers too; NULL where the scalar has no term */
    Z3_ast poison;  /* a condition */
    Z3_ast is_free; /* a condition: the source may choose some of the bits, as it may those of a NaN */
};

/* term.c */
Z3_ast disjunction(Z3_context z, Z3_ast a, Z3_ast b);
Z3_ast conjunction(Z3_context z, Z3_ast a, Z3_ast b);
Z3_ast negation(Z3_context z, Z3_ast condition);
Z3_ast differ(Z3_context z, Z3_ast a, Z3_ast b);
/* Between conditions and bit vectors of one bit. */
Z3_ast bit_of(Z3_context z, Z3_ast condition);
Z3_ast is_set(Z3_context z, Z3_ast bit);
/* The operand of `ast` if it applies this operator, or else NULL. */
Z3_ast first_operand_of(Z3_context z, Z3_ast ast, Z3_decl_kind kind);

uint32_t bits_width(Z3_context z, Z3_ast bits);
Z3_ast bits_number(Z3_context z, uint64_t number, uint32_t width);
/* `stride` is the distance between the words, counted in words. */
Z3_ast bits_of_words(Z3_context z, const uint64_t *words, size_t stride, uint32_t width);
/* The least signed number. */
Z3_ast bits_sign(Z3_context z, uint32_t width);
Z3_ast bits_resize(Z3_context z, Z3_ast bits, uint32_t width, bool is_signed);

/* The constant that a scalar holds. */
struct term term_of_scalar(Z3_context z, const struct slot *scalar, uint32_t width);
/* `width` bits from bit `first`. */
struct term term_part(Z3_context z, struct term whole, uint32_t first, uint32_t width);
/* Joins two terms. `low` may have no bits. */
struct term term_join(Z3_context z, struct term high, struct term low);
struct term term_choice(Z3_context z, Z3_ast condition, struct term a, struct term b);

/* integer_terms.c. The result has no bits for a kind that is not encoded. */
struct term integer_term(Z3_context z, const struct op *op, const struct term operands[3]);
/* The condition under which that operation is undefined. */
Z3_ast integer_is_undefined(Z3_context z, const struct op *op, const struct term operands[3]);
Z3_ast integer_breaks_ranges(Z3_context z, const struct claims *claims, Z3_ast bits);

/* float_terms.c. How many operands the kind has, or 0 if it is not encoded. */
unsigned float_term_arity(enum float_kind kind);
struct term float_term(Z3_context z, const struct op *op, const struct term operands[3]);
/* `classes` is a set of enum float_class. */
Z3_ast float_is_in_classes(Z3_context z, enum leaf_kind kind, Z3_ast bits, unsigned classes);
