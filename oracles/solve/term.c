#include "oracles/solve/term.h"

Z3_ast disjunction(Z3_context z, Z3_ast a, Z3_ast b)
{
    return !a ? b : !b || a == b ? a : Z3_mk_or(z, 2, (Z3_ast[]){a, b});
}

Z3_ast conjunction(Z3_context z, Z3_ast a, Z3_ast b)
{
    return !a || !b ? NULL : a == b ? a : Z3_mk_and(z, 2, (Z3_ast[]){a, b});
}

Z3_ast first_operand_of(Z3_context z, Z3_ast ast, Z3_decl_kind kind)
{
    Z3_app app = Z3_to_app(z, ast);
    return Z3_get_decl_kind(z, Z3_get_app_decl(z, app)) == kind ? Z3_get_app_arg(z, app, 0) : NULL;
}

Z3_ast negation(Z3_context z, Z3_ast condition)
{
    if (!condition)
        return Z3_mk_true(z);
    Z3_ast inner = first_operand_of(z, condition, Z3_OP_NOT);
    return inner ? inner : Z3_mk_not(z, condition);
}

Z3_ast differ(Z3_context z, Z3_ast a, Z3_ast b)
{
    return a == b ? NULL : Z3_mk_not(z, Z3_mk_eq(z, a, b));
}

Z3_ast bit_of(Z3_context z, Z3_ast condition)
{
    Z3_ast zero = bits_number(z, 0, 1);
    return condition ? Z3_mk_ite(z, condition, bits_number(z, 1, 1), zero) : zero;
}

Z3_ast is_set(Z3_context z, Z3_ast bit)
{
    Z3_ast condition = first_operand_of(z, bit, Z3_OP_ITE);
    return condition && bit_of(z, condition) == bit ? condition : Z3_mk_eq(z, bit, bits_number(z, 1, 1));
}

uint32_t bits_width(Z3_context z, Z3_ast bits)
{
    return Z3_get_bv_sort_size(z, Z3_get_sort(z, bits));
}

Z3_ast bits_number(Z3_context z, uint64_t number, uint32_t width)
{
    return Z3_mk_unsigned_int64(z, number & low_bits(width), Z3_mk_bv_sort(z, width));
}

Z3_ast bits_of_words(Z3_context z, const uint64_t *words, size_t stride, uint32_t width)
{
    Z3_ast bits = bits_number(z, words[0], MIN(width, 64));
    for (uint32_t i = 1; i < slots_for(width); i++)
        bits = Z3_mk_concat(z, bits_number(z, words[i * stride], MIN(width - i * 64, 64)), bits);
    return bits;
}

Z3_ast bits_sign(Z3_context z, uint32_t width)
{
    Z3_ast one = bits_number(z, 1, 1);
    return width == 1 ? one : Z3_mk_concat(z, one, bits_number(z, 0, width - 1));
}

Z3_ast bits_resize(Z3_context z, Z3_ast bits, uint32_t width, bool is_signed)
{
    uint32_t old = bits_width(z, bits);
    return width == old  ? bits
           : width < old ? Z3_mk_extract(z, width - 1, 0, bits)
                         : (is_signed ? Z3_mk_sign_ext : Z3_mk_zero_ext)(z, width - old, bits);
}

struct term term_of_scalar(Z3_context z, const struct slot *scalar, uint32_t width)
{
    uint32_t state = scalar_state(scalar, width);
    return (struct term){.bits = bits_of_words(z, &scalar->bits, SLOT / sizeof scalar->bits, width),
                         .poison = state & TAG_POISON ? Z3_mk_true(z) : NULL,
                         .is_free = state & TAG_UNCERTAIN ? Z3_mk_true(z) : NULL};
}

struct term term_part(Z3_context z, struct term whole, uint32_t first, uint32_t width)
{
    if (width < bits_width(z, whole.bits))
        whole.bits = Z3_mk_extract(z, first + width - 1, first, whole.bits);
    return whole;
}

struct term term_join(Z3_context z, struct term high, struct term low)
{
    return (struct term){.bits = low.bits ? Z3_mk_concat(z, high.bits, low.bits) : high.bits,
                         .poison = disjunction(z, high.poison, low.poison),
                         .is_free = disjunction(z, high.is_free, low.is_free)};
}

static Z3_ast choice(Z3_context z, Z3_ast condition, Z3_ast a, Z3_ast b)
{
    return a == b ? a : Z3_mk_ite(z, condition, a ? a : Z3_mk_false(z), b ? b : Z3_mk_false(z));
}

struct term term_choice(Z3_context z, Z3_ast condition, struct term a, struct term b)
{
    return (struct term){.bits = choice(z, condition, a.bits, b.bits),
                         .poison = choice(z, condition, a.poison, b.poison),
                         .is_free = choice(z, condition, a.is_free, b.is_free)};
}
