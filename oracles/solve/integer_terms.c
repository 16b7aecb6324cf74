/* Integer operations as formulas. They follow interp/value/bigint.c, and a test compares the two. */
#include "ir/bridge.h"
#include "oracles/solve/term.h"

typedef Z3_ast binary_operator(Z3_context z, Z3_ast a, Z3_ast b);

/* The kinds that are one operator of Z3. */
static binary_operator *const operators[] = {
    [INT_ADD] = Z3_mk_bvadd,   [INT_SUB] = Z3_mk_bvsub,   [INT_MUL] = Z3_mk_bvmul,
    [INT_UDIV] = Z3_mk_bvudiv, [INT_SDIV] = Z3_mk_bvsdiv, [INT_UREM] = Z3_mk_bvurem,
    [INT_SREM] = Z3_mk_bvsrem, [INT_SHL] = Z3_mk_bvshl,   [INT_LSHR] = Z3_mk_bvlshr,
    [INT_ASHR] = Z3_mk_bvashr, [INT_AND] = Z3_mk_bvand,   [INT_OR] = Z3_mk_bvor,
    [INT_XOR] = Z3_mk_bvxor};

static Z3_ast number_like(Z3_context z, uint64_t number, Z3_ast other)
{
    return bits_number(z, number, bits_width(z, other));
}

static Z3_ast is_zero(Z3_context z, Z3_ast a)
{
    return Z3_mk_eq(z, a, number_like(z, 0, a));
}

static Z3_ast is_negative(Z3_context z, Z3_ast a)
{
    return Z3_mk_bvslt(z, a, number_like(z, 0, a));
}

/* Of an addition, a subtraction, a multiplication or a left shift. */
static Z3_ast overflows(Z3_context z, enum int_kind kind, Z3_ast a, Z3_ast b, bool is_signed)
{
    Z3_ast result = operators[kind](z, a, b);
    if (kind == INT_SHL)
        return differ(z, (is_signed ? Z3_mk_bvashr : Z3_mk_bvlshr)(z, result, b), a);
    if (kind == INT_MUL && !is_signed)
        return Z3_mk_not(z, Z3_mk_bvmul_no_overflow(z, a, b, false));
    uint32_t width = bits_width(z, a), wide = kind == INT_MUL ? 2 * width : width + 1;
    Z3_ast exact = operators[kind](z, bits_resize(z, a, wide, is_signed), bits_resize(z, b, wide, is_signed));
    return differ(z, exact, bits_resize(z, bits_resize(z, exact, width, false), wide, is_signed));
}

static Z3_ast saturating(Z3_context z, enum int_kind kind, Z3_ast a, Z3_ast b, bool is_signed)
{
    Z3_ast zero = number_like(z, 0, a), least = bits_sign(z, bits_width(z, a));
    Z3_ast limit = is_signed         ? Z3_mk_ite(z, is_negative(z, a), least, Z3_mk_bvnot(z, least))
                   : kind == INT_SUB ? zero
                                     : Z3_mk_bvnot(z, zero);
    return Z3_mk_ite(z, overflows(z, kind, a, b, is_signed), limit, operators[kind](z, a, b));
}

static Z3_ast funnel_shift(Z3_context z, const struct op *op, Z3_ast a, Z3_ast b, Z3_ast c)
{
    Z3_ast whole = Z3_mk_concat(z, a, b),
           amount = bits_resize(z, Z3_mk_bvurem(z, c, number_like(z, op->width, c)), 2 * op->width, false);
    return op->kind == INT_FSHL
               ? Z3_mk_extract(z, 2 * op->width - 1, op->width, Z3_mk_bvshl(z, whole, amount))
               : Z3_mk_extract(z, op->width - 1, 0, Z3_mk_bvlshr(z, whole, amount));
}

static Z3_ast has_bit(Z3_context z, Z3_ast a, uint32_t bit)
{
    return is_set(z, Z3_mk_extract(z, bit, bit, a));
}

static Z3_ast carryless_product(Z3_context z, Z3_ast a, Z3_ast b, uint32_t width)
{
    Z3_ast zero = number_like(z, 0, a), product = zero;
    for (uint32_t i = 0; i < width; i++)
        product = Z3_mk_bvxor(z, product,
                              Z3_mk_ite(z, has_bit(z, b, i), Z3_mk_bvshl(z, a, number_like(z, i, a)), zero));
    return product;
}

/* The count has only as many bits as it needs, which keeps the formula small. */
static Z3_ast count_bits(Z3_context z, enum int_kind kind, Z3_ast a, uint32_t width)
{
    uint32_t narrow = g_bit_storage(width);
    Z3_ast count = bits_number(z, kind == INT_CTPOP ? 0 : width, narrow);
    for (uint32_t i = 0; i < width; i++)
        count = kind == INT_CTPOP
                    ? Z3_mk_bvadd(z, count, bits_resize(z, Z3_mk_extract(z, i, i, a), narrow, false))
                    : Z3_mk_ite(z, has_bit(z, a, kind == INT_CTLZ ? i : width - 1 - i),
                                bits_number(z, width - 1 - i, narrow), count);
    return bits_resize(z, count, width, false);
}

static Z3_ast reversed(Z3_context z, Z3_ast a, uint32_t width, uint32_t group)
{
    Z3_ast result = Z3_mk_extract(z, group - 1, 0, a);
    for (uint32_t at = group; at < width; at += group)
        result = Z3_mk_concat(z, result, Z3_mk_extract(z, at + group - 1, at, a));
    return result;
}

static Z3_ast three_way(Z3_context z, binary_operator *less, Z3_ast a, Z3_ast b, uint32_t width)
{
    Z3_ast one = bits_number(z, 1, width);
    return Z3_mk_ite(z, less(z, a, b), Z3_mk_bvneg(z, one),
                     Z3_mk_ite(z, less(z, b, a), one, bits_number(z, 0, width)));
}

static Z3_ast result_bits(Z3_context z, const struct op *op, Z3_ast a, Z3_ast b, Z3_ast c)
{
    if (op->kind < G_N_ELEMENTS(operators) && operators[op->kind])
        return operators[op->kind](z, a, b);
    switch (op->kind) {
    case INT_UMIN: return Z3_mk_ite(z, Z3_mk_bvult(z, a, b), a, b);
    case INT_UMAX: return Z3_mk_ite(z, Z3_mk_bvult(z, a, b), b, a);
    case INT_SMIN: return Z3_mk_ite(z, Z3_mk_bvslt(z, a, b), a, b);
    case INT_SMAX: return Z3_mk_ite(z, Z3_mk_bvslt(z, a, b), b, a);
    case INT_UADD_SAT:
    case INT_SADD_SAT: return saturating(z, INT_ADD, a, b, op->kind == INT_SADD_SAT);
    case INT_USUB_SAT:
    case INT_SSUB_SAT: return saturating(z, INT_SUB, a, b, op->kind == INT_SSUB_SAT);
    case INT_USHL_SAT:
    case INT_SSHL_SAT: return saturating(z, INT_SHL, a, b, op->kind == INT_SSHL_SAT);
    case INT_CLMUL: return carryless_product(z, a, b, op->width);
    case INT_FSHL:
    case INT_FSHR: return funnel_shift(z, op, a, b, c);
    case INT_ABS: return Z3_mk_ite(z, is_negative(z, a), Z3_mk_bvneg(z, a), a);
    case INT_CTLZ:
    case INT_CTTZ:
    case INT_CTPOP: return count_bits(z, op->kind, a, op->width);
    case INT_BSWAP: return reversed(z, a, op->width, 8);
    case INT_BITREVERSE: return reversed(z, a, op->width, 1);
    case INT_TRUNC:
    case INT_ZEXT:
    case INT_SEXT: return bits_resize(z, a, op->result_width, op->kind == INT_SEXT);
    case INT_EQ: return bit_of(z, Z3_mk_eq(z, a, b));
    case INT_NE: return bit_of(z, differ(z, a, b));
    case INT_ULT: return bit_of(z, Z3_mk_bvult(z, a, b));
    case INT_ULE: return bit_of(z, Z3_mk_not(z, Z3_mk_bvult(z, b, a)));
    case INT_SLT: return bit_of(z, Z3_mk_bvslt(z, a, b));
    case INT_SLE: return bit_of(z, Z3_mk_not(z, Z3_mk_bvslt(z, b, a)));
    case INT_UCMP: return three_way(z, Z3_mk_bvult, a, b, op->result_width);
    case INT_SCMP: return three_way(z, Z3_mk_bvslt, a, b, op->result_width);
    case INT_UADD_OVERFLOWS:
    case INT_SADD_OVERFLOWS: return bit_of(z, overflows(z, INT_ADD, a, b, op->kind == INT_SADD_OVERFLOWS));
    case INT_USUB_OVERFLOWS:
    case INT_SSUB_OVERFLOWS: return bit_of(z, overflows(z, INT_SUB, a, b, op->kind == INT_SSUB_OVERFLOWS));
    case INT_UMUL_OVERFLOWS:
    case INT_SMUL_OVERFLOWS: return bit_of(z, overflows(z, INT_MUL, a, b, op->kind == INT_SMUL_OVERFLOWS));
    default: return NULL;
    }
}

static Z3_ast wraps(Z3_context z, const struct op *op, Z3_ast a, Z3_ast b, Z3_ast result, bool is_signed)
{
    if (!(op->flags & (is_signed ? FLAG_NSW : FLAG_NUW)))
        return NULL;
    return op->kind == INT_TRUNC ? differ(z, a, bits_resize(z, result, op->width, is_signed))
                                 : overflows(z, op->kind, a, b, is_signed);
}

static Z3_ast breaks_flags(Z3_context z, const struct op *op, Z3_ast a, Z3_ast b, Z3_ast result)
{
    if (op->flags & FLAG_SAMESIGN)
        return Z3_mk_xor(z, is_negative(z, a), is_negative(z, b));
    switch (op->kind) {
    case INT_ADD:
    case INT_SUB:
    case INT_MUL:
    case INT_SHL:
    case INT_TRUNC:
        return disjunction(z, wraps(z, op, a, b, result, true), wraps(z, op, a, b, result, false));
    case INT_UDIV: return op->flags & FLAG_EXACT ? negation(z, is_zero(z, Z3_mk_bvurem(z, a, b))) : NULL;
    case INT_SDIV: return op->flags & FLAG_EXACT ? negation(z, is_zero(z, Z3_mk_bvsrem(z, a, b))) : NULL;
    case INT_LSHR:
    case INT_ASHR: return op->flags & FLAG_EXACT ? differ(z, Z3_mk_bvshl(z, result, b), a) : NULL;
    case INT_OR: return op->flags & FLAG_DISJOINT ? negation(z, is_zero(z, Z3_mk_bvand(z, a, b))) : NULL;
    case INT_ABS: return op->flags & FLAG_NSW ? Z3_mk_eq(z, a, bits_sign(z, op->width)) : NULL;
    case INT_CTLZ:
    case INT_CTTZ: return op->flags & FLAG_NSW ? is_zero(z, a) : NULL;
    case INT_ZEXT: return op->flags & FLAG_NNEG ? is_negative(z, a) : NULL;
    default: return NULL;
    }
}

static Z3_ast shifts_too_far(Z3_context z, const struct op *op, Z3_ast amount)
{
    uint64_t number;
    bool shifts =
        (op->kind >= INT_SHL && op->kind <= INT_ASHR) || op->kind == INT_USHL_SAT || op->kind == INT_SSHL_SAT;
    if (!shifts ||
        (Z3_is_numeral_ast(z, amount) && Z3_get_numeral_uint64(z, amount, &number) && number < op->width))
        return NULL;
    return Z3_mk_bvuge(z, amount, number_like(z, op->width, amount));
}

struct term integer_term(Z3_context z, const struct op *op, const struct term operands[3])
{
    Z3_ast a = operands[0].bits, b = operands[1].bits;
    struct term result = {.bits = result_bits(z, op, a, b, operands[2].bits)};
    if (!result.bits)
        return result;
    result.poison = disjunction(z, shifts_too_far(z, op, b), breaks_flags(z, op, a, b, result.bits));
    for (int i = 0; i < 3; i++) {
        result.poison = disjunction(z, result.poison, operands[i].poison);
        result.is_free = disjunction(z, result.is_free, operands[i].is_free);
    }
    return result;
}

Z3_ast integer_is_undefined(Z3_context z, const struct op *op, const struct term operands[3])
{
    if (op->kind < INT_UDIV || op->kind > INT_SREM)
        return NULL;
    Z3_ast a = operands[0].bits, b = operands[1].bits,
           fails = disjunction(z, operands[1].poison, is_zero(z, b));
    if (op->kind == INT_UDIV || op->kind == INT_UREM)
        return fails;
    return disjunction(
        z, fails,
        conjunction(z, is_zero(z, Z3_mk_bvnot(z, b)),
                    disjunction(z, operands[0].poison, Z3_mk_eq(z, a, bits_sign(z, op->width)))));
}

Z3_ast integer_breaks_ranges(Z3_context z, const struct claims *claims, Z3_ast bits)
{
    uint32_t width = bits_width(z, bits);
    size_t words = slots_for(width);
    Z3_ast is_within = NULL;
    for (uint32_t i = 0; i < claims->range_count; i++) {
        Z3_ast lower = bits_of_words(z, claims->ranges + 2 * words * i, 1, width),
               upper = bits_of_words(z, claims->ranges + 2 * words * i + words, 1, width);
        is_within = disjunction(z, is_within,
                                Z3_mk_bvult(z, Z3_mk_bvsub(z, bits, lower), Z3_mk_bvsub(z, upper, lower)));
    }
    return is_within ? negation(z, is_within) : NULL;
}
