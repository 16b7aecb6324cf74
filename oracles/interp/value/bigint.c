/* What each integer operation gives on known operands. */
#include "oracles/interp/value/bigint.h"
#include "ir/bridge.h"

static mpz_t signed_a, signed_b, scratch;

__attribute__((constructor)) static void start(void)
{
    mpz_inits(signed_a, signed_b, scratch, NULL);
}

void number_from_slots(mpz_t number, const struct slot *scalar, uint32_t width)
{
    mp_limb_t *limbs = mpz_limbs_write(number, slots_for(width));
    for (uint32_t i = 0; i < slots_for(width); i++)
        limbs[i] = scalar[i].bits;
    mpz_limbs_finish(number, slots_for(width));
}

void number_to_slots(struct slot *scalar, uint32_t width, mpz_srcptr number)
{
    for (uint32_t i = 0; i < slots_for(width); i++)
        scalar[i] = slot_of(mpz_getlimbn(number, i));
}

void number_to_signed(mpz_t result, mpz_srcptr number, uint32_t width)
{
    if (mpz_tstbit(number, width - 1))
        mpz_cdiv_r_2exp(result, number, width);
    else
        mpz_set(result, number);
}

void number_all_ones(mpz_t result, uint32_t width)
{
    mpz_set_si(result, -1);
    mpz_fdiv_r_2exp(result, result, width);
}

static uint32_t bit_length(mpz_srcptr number)
{
    return mpz_sgn(number) ? (uint32_t)mpz_sizeinbase(number, 2) : 0;
}

static bool fits(mpz_srcptr number, uint32_t width, bool is_signed)
{
    if (mpz_sgn(number) >= 0)
        return bit_length(number) + is_signed <= width;
    mpz_com(scratch, number);
    return is_signed && bit_length(scratch) < width;
}

static void saturate(mpz_t number, uint32_t width, bool is_signed)
{
    if (fits(number, width, is_signed))
        return;
    bool is_negative = mpz_sgn(number) < 0;
    number_all_ones(number, is_negative && !is_signed ? 0 : width - is_signed);
    if (is_negative && is_signed)
        mpz_com(number, number);
}

/* The result before it wraps. A shift's amount is always unsigned. */
static void exactly(enum int_kind kind, mpz_t result, mpz_srcptr a, mpz_srcptr b, bool is_signed)
{
    mpz_srcptr left = is_signed ? signed_a : a, right = is_signed ? signed_b : b;
    if (kind == INT_SHL)
        mpz_mul_2exp(result, left, mpz_get_ui(b));
    else
        (kind == INT_ADD ? mpz_add : kind == INT_SUB ? mpz_sub : mpz_mul)(result, left, right);
}

static const char *wrapping(const struct op *op, mpz_t result, mpz_srcptr a, mpz_srcptr b)
{
    if (op->flags & FLAG_NSW) {
        exactly(op->kind, result, a, b, true);
        if (!fits(result, op->width, true))
            return "signed overflow";
    }
    exactly(op->kind, result, a, b, false);
    return op->flags & FLAG_NUW && !fits(result, op->width, false) ? "unsigned overflow" : NULL;
}

static struct bigint_failure divide(const struct op *op, mpz_t result, mpz_srcptr a, mpz_srcptr b)
{
    bool is_signed = op->kind == INT_SDIV || op->kind == INT_SREM;
    mpz_set_ui(result, 0);
    if (!mpz_sgn(b))
        return (struct bigint_failure){"divides by zero", true};
    mpz_tdiv_qr(result, signed_a, is_signed ? signed_a : a, is_signed ? signed_b : b);
    if (is_signed && !fits(result, op->width, true))
        return (struct bigint_failure){"overflows in a signed division", true};
    if (op->kind == INT_UREM || op->kind == INT_SREM)
        mpz_set(result, signed_a);
    return (struct bigint_failure){.why = op->flags & FLAG_EXACT && mpz_sgn(signed_a) ? "not exact" : NULL};
}

static const char *shift(const struct op *op, mpz_t result, mpz_srcptr a, mpz_srcptr b)
{
    mpz_set_ui(result, 0);
    if (mpz_cmp_ui(b, op->width) >= 0)
        return "the shift is too large";
    if (op->kind == INT_SHL)
        return wrapping(op, result, a, b);
    if (op->kind == INT_USHL_SAT || op->kind == INT_SSHL_SAT) {
        exactly(INT_SHL, result, a, b, op->kind == INT_SSHL_SAT);
        saturate(result, op->width, op->kind == INT_SSHL_SAT);
        return NULL;
    }
    mpz_fdiv_q_2exp(result, op->kind == INT_ASHR ? signed_a : a, mpz_get_ui(b));
    return op->flags & FLAG_EXACT && !mpz_divisible_2exp_p(a, mpz_get_ui(b)) ? "not exact" : NULL;
}

static void funnel_shift(const struct op *op, mpz_t result, mpz_srcptr a, mpz_srcptr b, mpz_srcptr c)
{
    unsigned long amount = mpz_fdiv_ui(c, op->width);
    mpz_mul_2exp(result, a, op->width);
    mpz_ior(result, result, b);
    mpz_fdiv_q_2exp(result, result, op->kind == INT_FSHL ? op->width - amount : amount);
}

static void carryless_multiply(mpz_t result, mpz_srcptr a, mpz_srcptr b, uint32_t width)
{
    mpz_set_ui(result, 0);
    for (mp_bitcnt_t bit = mpz_scan1(b, 0); bit < width; bit = mpz_scan1(b, bit + 1)) {
        mpz_mul_2exp(scratch, a, bit);
        mpz_xor(result, result, scratch);
    }
}

static void reverse(mpz_t result, mpz_srcptr a, uint32_t width, uint32_t group)
{
    mpz_set_ui(result, 0);
    for (mp_bitcnt_t bit = mpz_scan1(a, 0); bit < width; bit = mpz_scan1(a, bit + 1))
        mpz_setbit(result, width - group - bit / group * group + bit % group);
}

static const char *unary(const struct op *op, mpz_t result, mpz_srcptr a)
{
    uint32_t width = op->width;
    switch (op->kind) {
    case INT_ABS:
        mpz_abs(result, signed_a);
        return op->flags & FLAG_NSW && !fits(result, width, true) ? "abs of the least integer" : NULL;
    case INT_CTLZ:
    case INT_CTTZ:
        mpz_set_ui(result, op->kind == INT_CTLZ ? width - bit_length(a) : MIN(mpz_scan1(a, 0), width));
        return op->flags & FLAG_NSW && !mpz_sgn(a) ? "the argument is zero" : NULL;
    case INT_CTPOP: mpz_set_ui(result, mpz_popcount(a)); return NULL;
    case INT_BSWAP: reverse(result, a, width, 8); return NULL;
    case INT_BITREVERSE: reverse(result, a, width, 1); return NULL;
    case INT_SEXT: mpz_set(result, signed_a); return NULL;
    case INT_ZEXT:
        mpz_set(result, a);
        return op->flags & FLAG_NNEG && mpz_sgn(signed_a) < 0 ? "negative despite nneg" : NULL;
    default:
        mpz_set(result, a);
        if (op->flags & FLAG_NSW && !fits(signed_a, op->result_width, true))
            return "signed overflow";
        return op->flags & FLAG_NUW && !fits(a, op->result_width, false) ? "unsigned overflow" : NULL;
    }
}

static const char *compare(const struct op *op, mpz_t result, mpz_srcptr a, mpz_srcptr b)
{
    bool is_signed = op->kind == INT_SLT || op->kind == INT_SLE || op->kind == INT_SCMP;
    int order = is_signed ? mpz_cmp(signed_a, signed_b) : mpz_cmp(a, b);
    switch (op->kind) {
    case INT_EQ: mpz_set_ui(result, order == 0); break;
    case INT_NE: mpz_set_ui(result, order != 0); break;
    case INT_ULT:
    case INT_SLT: mpz_set_ui(result, order < 0); break;
    case INT_ULE:
    case INT_SLE: mpz_set_ui(result, order <= 0); break;
    default: mpz_set_si(result, (order > 0) - (order < 0)); break;
    }
    return op->flags & FLAG_SAMESIGN && (mpz_sgn(signed_a) < 0) != (mpz_sgn(signed_b) < 0)
               ? "the signs differ despite samesign"
               : NULL;
}

static const char *evaluate_total(const struct op *op, mpz_t result, mpz_srcptr a, mpz_srcptr b, mpz_srcptr c)
{
    enum int_kind kind = op->kind;
    if (kind >= INT_UADD_OVERFLOWS) {
        bool is_signed = (kind - INT_UADD_OVERFLOWS) % 2;
        exactly(INT_ADD + (kind - INT_UADD_OVERFLOWS) / 2, result, a, b, is_signed);
        mpz_set_ui(result, !fits(result, op->width, is_signed));
        return NULL;
    }
    if (kind >= INT_ABS)
        return kind >= INT_EQ ? compare(op, result, a, b) : unary(op, result, a);
    switch (kind) {
    case INT_ADD:
    case INT_SUB:
    case INT_MUL: return wrapping(op, result, a, b);
    case INT_AND: mpz_and(result, a, b); return NULL;
    case INT_XOR: mpz_xor(result, a, b); return NULL;
    case INT_OR:
        mpz_and(scratch, a, b);
        mpz_ior(result, a, b);
        return op->flags & FLAG_DISJOINT && mpz_sgn(scratch) ? "the bits are not disjoint" : NULL;
    case INT_UMIN:
    case INT_UMAX: mpz_set(result, (mpz_cmp(a, b) < 0) == (kind == INT_UMIN) ? a : b); return NULL;
    case INT_SMIN:
    case INT_SMAX:
        mpz_set(result, (mpz_cmp(signed_a, signed_b) < 0) == (kind == INT_SMIN) ? a : b);
        return NULL;
    case INT_UADD_SAT:
    case INT_SADD_SAT:
    case INT_USUB_SAT:
    case INT_SSUB_SAT:
        exactly(INT_ADD + (kind - INT_UADD_SAT) / 2, result, a, b, (kind - INT_UADD_SAT) % 2);
        saturate(result, op->width, (kind - INT_UADD_SAT) % 2);
        return NULL;
    case INT_CLMUL: carryless_multiply(result, a, b, op->width); return NULL;
    case INT_FSHL:
    case INT_FSHR: funnel_shift(op, result, a, b, c); return NULL;
    default: return shift(op, result, a, b);
    }
}

struct bigint_failure integer_evaluate(const struct op *op, mpz_t result, mpz_srcptr a, mpz_srcptr b,
                                       mpz_srcptr c)
{
    number_to_signed(signed_a, a, op->width);
    if (integer_arity(op->kind) > 1)
        number_to_signed(signed_b, b, op->width);
    struct bigint_failure failure = op->kind >= INT_UDIV && op->kind <= INT_SREM
                                        ? divide(op, result, a, b)
                                        : (struct bigint_failure){.why = evaluate_total(op, result, a, b, c)};
    mpz_fdiv_r_2exp(result, result, op->result_width);
    return failure;
}
