/*
 * Floating-point operations as formulas. Denormals are never flushed here. A result that LLVM leaves open,
 * such as a NaN or anything under `reassoc`, is free as a whole.
 */
#include "ir/bridge.h"
#include "oracles/interp/value/softfloat.h"
#include "oracles/solve/term.h"

static Z3_sort sort_of(Z3_context z, const struct float_format *format)
{
    return Z3_mk_fpa_sort(z, format->exponent_bits, format->fraction_bits + 1);
}

static Z3_ast exponent_of(Z3_context z, const struct float_format *format, Z3_ast bits)
{
    return Z3_mk_extract(z, format->width - 2, format->width - 1 - format->exponent_bits, bits);
}

static Z3_ast sign_of(Z3_context z, const struct float_format *format, Z3_ast bits)
{
    return Z3_mk_extract(z, format->width - 1, format->width - 1, bits);
}

/* Z3's formats have no integer bit, which x86_fp80 has. */
static Z3_ast decode(Z3_context z, const struct float_format *format, Z3_ast bits)
{
    Z3_ast encoded = first_operand_of(z, bits, Z3_OP_FPA_TO_IEEE_BV);
    if (encoded && Z3_get_sort(z, encoded) == sort_of(z, format))
        return encoded;
    return Z3_mk_fpa_fp(z, sign_of(z, format, bits), exponent_of(z, format, bits),
                        Z3_mk_extract(z, format->fraction_bits - 1, 0, bits));
}

static Z3_ast encode(Z3_context z, const struct float_format *format, Z3_ast value)
{
    Z3_ast bits = Z3_mk_fpa_to_ieee_bv(z, value);
    if (!format->has_integer_bit)
        return bits;
    Z3_ast top = Z3_mk_extract(z, format->width - 2, format->fraction_bits, bits),
           integer_bit = Z3_mk_bvredor(z, Z3_mk_extract(z, format->exponent_bits - 1, 0, top));
    return Z3_mk_concat(z, Z3_mk_concat(z, top, integer_bit),
                        Z3_mk_extract(z, format->fraction_bits - 1, 0, bits));
}

/* The interpreter stops at such an encoding. As poison, it is of no use to the solver either. */
static Z3_ast is_no_number(Z3_context z, const struct float_format *format, Z3_ast bits)
{
    return format->has_integer_bit
               ? differ(z, Z3_mk_extract(z, format->fraction_bits, format->fraction_bits, bits),
                        Z3_mk_bvredor(z, exponent_of(z, format, bits)))
               : NULL;
}

Z3_ast float_is_in_classes(Z3_context z, enum leaf_kind kind, Z3_ast bits, unsigned classes)
{
    static const struct {
        unsigned classes;
        Z3_ast (*holds)(Z3_context z, Z3_ast value);
    } tests[] = {{CLASS_NAN, Z3_mk_fpa_is_nan},
                 {CLASS_INFINITE, Z3_mk_fpa_is_infinite},
                 {CLASS_NORMAL, Z3_mk_fpa_is_normal},
                 {CLASS_SUBNORMAL, Z3_mk_fpa_is_subnormal},
                 {CLASS_ZERO, Z3_mk_fpa_is_zero}};
    const struct float_format *format = float_format(kind);
    Z3_ast result = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) {
        unsigned wanted = classes & tests[i].classes;
        if (!wanted)
            continue;
        /* One bit tells the two classes of each test apart. */
        uint32_t bit = tests[i].classes == CLASS_NAN ? format->fraction_bits - 1 : format->width - 1;
        Z3_ast holds = tests[i].holds(z, decode(z, format, bits));
        if (wanted != tests[i].classes)
            holds =
                conjunction(z, holds,
                            Z3_mk_eq(z, Z3_mk_extract(z, bit, bit, bits),
                                     bits_number(z, (wanted & (CLASS_QUIET_NAN | CLASS_NEGATIVE)) != 0, 1)));
        result = disjunction(z, result, holds);
    }
    return result;
}

static Z3_ast compare(Z3_context z, unsigned predicate, Z3_ast a, Z3_ast b)
{
    Z3_ast relations[] = {Z3_mk_fpa_eq(z, a, b), Z3_mk_fpa_lt(z, b, a), Z3_mk_fpa_lt(z, a, b),
                          disjunction(z, Z3_mk_fpa_is_nan(z, a), Z3_mk_fpa_is_nan(z, b))},
           result = NULL;
    for (unsigned i = 0; i < G_N_ELEMENTS(relations); i++)
        result = disjunction(z, result, predicate >> i & 1 ? relations[i] : NULL);
    return result;
}

static Z3_ast min_or_max(Z3_context z, enum float_kind kind, Z3_ast a, Z3_ast b)
{
    bool is_min = kind == FP_MINNUM || kind == FP_MINIMUM || kind == FP_MINIMUMNUM,
         keeps_nan = kind == FP_MINIMUM || kind == FP_MAXIMUM;
    Z3_ast is_less = disjunction(z, Z3_mk_fpa_lt(z, a, b),
                                 conjunction(z, Z3_mk_fpa_is_negative(z, a), Z3_mk_fpa_is_positive(z, b))),
           ordered = Z3_mk_ite(z, is_less, is_min ? a : b, is_min ? b : a);
    return Z3_mk_ite(z, Z3_mk_fpa_is_nan(z, a), keeps_nan ? a : b,
                     Z3_mk_ite(z, Z3_mk_fpa_is_nan(z, b), keeps_nan ? b : a, ordered));
}

/* It is infinite if the format has no such number. */
static Z3_ast power_of_two(Z3_context z, const struct float_format *format, uint32_t exponent)
{
    uint64_t biased = MIN(low_bits(format->exponent_bits - 1) + exponent, low_bits(format->exponent_bits));
    return Z3_mk_fpa_fp(z, bits_number(z, 0, 1), bits_number(z, biased, format->exponent_bits),
                        bits_number(z, 0, format->fraction_bits));
}

/* Shifts the significand, which is a far smaller formula than Z3's own conversion. */
static Z3_ast truncated(Z3_context z, const struct float_format *format, Z3_ast bits, uint32_t width)
{
    uint32_t fraction = format->fraction_bits, wide = MAX(width + fraction + 1, format->exponent_bits + 1);
    Z3_ast significand = Z3_mk_concat(z, bits_number(z, 1, 1), Z3_mk_extract(z, fraction - 1, 0, bits)),
           exponent = Z3_mk_bvsub(z, bits_resize(z, exponent_of(z, format, bits), wide, false),
                                  bits_number(z, low_bits(format->exponent_bits - 1), wide)),
           magnitude = Z3_mk_extract(z, fraction + width - 1, fraction,
                                     Z3_mk_bvshl(z, bits_resize(z, significand, wide, false), exponent));
    return Z3_mk_ite(z, is_set(z, sign_of(z, format, bits)), Z3_mk_bvneg(z, magnitude), magnitude);
}

static struct term to_integer(Z3_context z, const struct op *op, Z3_ast bits)
{
    const struct float_format *format = float_format(op->fp.from);
    bool is_signed = op->kind == FP_TO_SIGNED || op->kind == FP_TO_SIGNED_SAT;
    uint32_t width = op->result_width;
    Z3_ast value = decode(z, format, bits), whole = truncated(z, format, bits, width + 1),
           result = bits_resize(z, whole, width, false), zero = bits_number(z, 0, width),
           fits = conjunction(z, Z3_mk_fpa_lt(z, Z3_mk_fpa_abs(z, value), power_of_two(z, format, width)),
                              Z3_mk_eq(z, whole, bits_resize(z, result, width + 1, is_signed))),
           least = is_signed ? bits_sign(z, width) : zero;
    if (op->kind == FP_TO_SIGNED || op->kind == FP_TO_UNSIGNED)
        return (struct term){.bits = result, .poison = negation(z, fits)};
    Z3_ast limit = Z3_mk_ite(z, Z3_mk_fpa_is_negative(z, value), least, Z3_mk_bvnot(z, least));
    return (struct term){
        .bits = Z3_mk_ite(z, fits, result, Z3_mk_ite(z, Z3_mk_fpa_is_nan(z, value), zero, limit))};
}

/* Z3's own circuit is wrong at some widths. This builds the exact number in a format that holds it. */
static Z3_ast from_integer(Z3_context z, const struct op *op, Z3_ast bits)
{
    enum { EXPONENT_BITS = 15 };
    uint32_t width = MAX(op->width + 1, 8);
    Z3_ast wide = bits_resize(z, bits, width, op->kind == FP_FROM_SIGNED),
           sign = Z3_mk_extract(z, width - 1, width - 1, wide),
           magnitude = Z3_mk_ite(z, is_set(z, sign), Z3_mk_bvneg(z, wide), wide),
           zeros = integer_term(z, &(struct op){.kind = INT_CTLZ, .width = width},
                                (struct term[3]){{.bits = magnitude}})
                       .bits,
           exponent = Z3_mk_bvsub(z, bits_number(z, low_bits(EXPONENT_BITS - 1) + width - 1, EXPONENT_BITS),
                                  bits_resize(z, zeros, EXPONENT_BITS, false)),
           exact = Z3_mk_fpa_fp(z, sign,
                                Z3_mk_ite(z, Z3_mk_eq(z, wide, bits_number(z, 0, width)),
                                          bits_number(z, 0, EXPONENT_BITS), exponent),
                                Z3_mk_extract(z, width - 2, 0, Z3_mk_bvshl(z, magnitude, zeros)));
    return Z3_mk_fpa_to_fp_float(z, Z3_mk_fpa_rne(z), exact, sort_of(z, float_format(op->fp.to)));
}

/* Z3's circuit is wrong for bfloat, so that goes through float. */
static Z3_ast rounded(Z3_context z, const struct op *op, Z3_ast mode, Z3_ast value)
{
    if (op->fp.from != LEAF_BFLOAT)
        return Z3_mk_fpa_round_to_integral(z, mode, value);
    Z3_ast wide = Z3_mk_fpa_to_fp_float(z, mode, value, sort_of(z, float_format(LEAF_FLOAT)));
    return Z3_mk_fpa_to_fp_float(z, mode, Z3_mk_fpa_round_to_integral(z, mode, wide), Z3_get_sort(z, value));
}

static Z3_ast arithmetic(Z3_context z, const struct op *op, const struct term operands[3])
{
    if (op->kind == FP_FROM_SIGNED || op->kind == FP_FROM_UNSIGNED)
        return from_integer(z, op, operands[0].bits);
    Z3_ast values[3] = {0}, nearest = Z3_mk_fpa_rne(z);
    for (unsigned i = 0; i < float_term_arity(op->kind); i++)
        values[i] = decode(z, float_format(op->fp.from), operands[i].bits);
    Z3_ast a = values[0], b = values[1], c = values[2];
    switch (op->kind) {
    case FP_FMA: return Z3_mk_fpa_fma(z, nearest, a, b, c);
    case FP_FMULADD: return Z3_mk_fpa_add(z, nearest, Z3_mk_fpa_mul(z, nearest, a, b), c);
    case FP_ADD: return Z3_mk_fpa_add(z, nearest, a, b);
    case FP_SUB: return Z3_mk_fpa_add(z, nearest, a, Z3_mk_fpa_neg(z, b));
    case FP_MUL: return Z3_mk_fpa_mul(z, nearest, a, b);
    case FP_DIV: return Z3_mk_fpa_div(z, nearest, a, b);
    case FP_SQRT: return Z3_mk_fpa_sqrt(z, nearest, a);
    case FP_FLOOR: return rounded(z, op, Z3_mk_fpa_rtn(z), a);
    case FP_CEIL: return rounded(z, op, Z3_mk_fpa_rtp(z), a);
    case FP_TRUNC: return rounded(z, op, Z3_mk_fpa_rtz(z), a);
    case FP_ROUND: return rounded(z, op, Z3_mk_fpa_rna(z), a);
    case FP_ROUNDEVEN: return rounded(z, op, nearest, a);
    case FP_CANONICALIZE: return a;
    case FP_CONVERT: return Z3_mk_fpa_to_fp_float(z, nearest, a, sort_of(z, float_format(op->fp.to)));
    default: return min_or_max(z, op->kind, a, b);
    }
}

static Z3_ast with_sign(Z3_context z, const struct float_format *format, Z3_ast sign, Z3_ast bits)
{
    return Z3_mk_concat(z, sign, Z3_mk_extract(z, format->width - 2, 0, bits));
}

static unsigned forbidden_classes(const struct op *op)
{
    return (op->flags & FLAG_NNAN ? CLASS_NAN : 0) | (op->flags & FLAG_NINF ? CLASS_INFINITE : 0);
}

static struct term float_result(Z3_context z, const struct op *op, const struct term operands[3])
{
    const struct float_format *from = float_format(op->fp.from);
    unsigned free_classes = op->flags & FLAG_NSZ ? CLASS_ZERO : 0;
    Z3_ast a = operands[0].bits, bits;
    switch (op->kind) {
    case FP_IDENTITY:
    case FP_UNSELECTED: bits = a; break;
    case FP_NEG: bits = with_sign(z, from, Z3_mk_bvnot(z, sign_of(z, from, a)), a); break;
    case FP_ABS: bits = with_sign(z, from, bits_number(z, 0, 1), a); break;
    case FP_COPYSIGN: bits = with_sign(z, from, sign_of(z, from, operands[1].bits), a); break;
    default:
        bits = encode(z, float_format(op->fp.to), arithmetic(z, op, operands));
        free_classes |= CLASS_NAN;
        if (op->flags & FLAGS_REWRITING)
            free_classes = CLASS_NAN | CLASS_NEGATIVE | CLASS_POSITIVE;
    }
    return (struct term){.bits = bits,
                         .poison = float_is_in_classes(z, op->fp.to, bits, forbidden_classes(op)),
                         .is_free = float_is_in_classes(z, op->fp.to, bits, free_classes)};
}

unsigned float_term_arity(enum float_kind kind)
{
    switch (kind) {
    case FP_FMA:
    case FP_FMULADD: return 3;
    case FP_ADD:
    case FP_SUB:
    case FP_MUL:
    case FP_DIV:
    case FP_MINNUM:
    case FP_MAXNUM:
    case FP_MINIMUM:
    case FP_MAXIMUM:
    case FP_MINIMUMNUM:
    case FP_MAXIMUMNUM:
    case FP_COPYSIGN:
    case FP_COMPARE: return 2;
    case FP_IDENTITY:
    case FP_UNSELECTED:
    case FP_NEG:
    case FP_ABS:
    case FP_SQRT:
    case FP_FLOOR:
    case FP_CEIL:
    case FP_TRUNC:
    case FP_ROUND:
    case FP_ROUNDEVEN:
    case FP_CANONICALIZE:
    case FP_CONVERT:
    case FP_IS_CLASS:
    case FP_TO_SIGNED:
    case FP_TO_UNSIGNED:
    case FP_TO_SIGNED_SAT:
    case FP_TO_UNSIGNED_SAT:
    case FP_FROM_SIGNED:
    case FP_FROM_UNSIGNED: return 1;
    default: return 0;
    }
}

struct term float_term(Z3_context z, const struct op *op, const struct term operands[3])
{
    const struct float_format *from = float_format(op->fp.from);
    Z3_ast a = operands[0].bits;
    struct term result = {0};
    if (op->kind == FP_COMPARE)
        result.bits =
            bit_of(z, compare(z, op->fp.test, decode(z, from, a), decode(z, from, operands[1].bits)));
    else if (op->kind == FP_IS_CLASS)
        result.bits = bit_of(z, float_is_in_classes(z, op->fp.from, a, op->fp.test));
    else if (op->kind >= FP_TO_SIGNED && op->kind <= FP_TO_UNSIGNED_SAT)
        result = to_integer(z, op, a);
    else
        result = float_result(z, op, operands);
    for (unsigned i = 0; i < float_term_arity(op->kind); i++) {
        result.poison = disjunction(z, result.poison, operands[i].poison);
        /* What is free is mostly the payload of a NaN or the sign of a zero, which no comparison sees. */
        if (op->kind != FP_COMPARE)
            result.is_free = disjunction(z, result.is_free, operands[i].is_free);
        if (op->fp.from > LEAF_POINTER)
            result.poison = disjunction(
                z, result.poison,
                disjunction(z, is_no_number(z, from, operands[i].bits),
                            float_is_in_classes(z, op->fp.from, operands[i].bits, forbidden_classes(op))));
    }
    return result;
}
