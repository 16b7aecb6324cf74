/*
 * Integer operations on operands with unknown bits. A few bits are enumerated. With more, failures are looked
 * for at the extremes of the operands, where an overflow shows if it can happen at all, and the known bits of
 * the result follow from a rule for each kind of operation.
 */
#include "ir/bridge.h"
#include "oracles/interp/value/bigint.h"

enum { MAX_ENUMERATED_BITS = 4 };
enum corner { UNSIGNED_LEAST, UNSIGNED_GREATEST, SIGNED_LEAST, SIGNED_GREATEST };

static mpz_t run[3], corners[2][4], outcome, scratch;

__attribute__((constructor)) static void start(void)
{
    mpz_inits(run[0], run[1], run[2], outcome, scratch, NULL);
    for (int i = 0; i < 4; i++)
        mpz_inits(corners[0][i], corners[1][i], NULL);
}

void operand_init(struct operand *operand)
{
    mpz_inits(operand->bits, operand->mask, NULL);
}

void operand_read(struct operand *operand, const struct slot *scalar, uint32_t width)
{
    number_from_slots(operand->bits, scalar, width);
    operand->state = scalar_state(scalar, width);
    operand->facts = operand->state ? scalar->facts : 0;
    mp_limb_t *limbs = mpz_limbs_write(operand->mask, slots_for(width));
    for (uint32_t i = 0; i < slots_for(width); i++)
        limbs[i] = slot_mask(&scalar[i]);
    mpz_limbs_finish(operand->mask, slots_for(width));
}

void operand_corners(mpz_t result[4], const struct operand *operand, uint32_t width)
{
    mpz_ior(result[UNSIGNED_GREATEST], operand->bits, operand->mask);
    mpz_xor(result[UNSIGNED_LEAST], result[UNSIGNED_GREATEST], operand->mask);
    mpz_set(result[SIGNED_LEAST], result[UNSIGNED_LEAST]);
    mpz_set(result[SIGNED_GREATEST], result[UNSIGNED_GREATEST]);
    for (uint32_t copy = 0;
         mpz_tstbit(operand->mask, width - 1) && copy <= (operand->facts & FACT_SIGN_COPIES); copy++) {
        mpz_setbit(result[SIGNED_LEAST], width - 1 - copy);
        mpz_clrbit(result[SIGNED_GREATEST], width - 1 - copy);
    }
    if (operand->facts & FACT_NONZERO && !mpz_sgn(result[UNSIGNED_LEAST]))
        mpz_set_ui(result[UNSIGNED_LEAST], 1);
}

static void note(struct bigint_failure *worst, struct bigint_failure failure)
{
    if (failure.why && !worst->is_undefined)
        *worst = failure;
}

/* Adds the result for one choice of operands to those that `result` covers. */
static void cover(const struct op *op, struct operand *result, struct bigint_failure *worst, mpz_srcptr a,
                  mpz_srcptr b, mpz_srcptr c)
{
    note(worst, integer_evaluate(op, outcome, a, b, c));
    mpz_xor(outcome, outcome, result->bits);
    mpz_ior(result->mask, result->mask, outcome);
}

/* Two uses of one frozen value agree. */
static bool is_tied(const struct op *op, const struct operand operands[3])
{
    return integer_arity(op->kind) > 1 && op->a == op->b && operands[0].state == TAG_FREE;
}

static void enumerate(const struct op *op, struct operand *result, const struct operand operands[3],
                      unsigned bits, struct bigint_failure *worst)
{
    for (unsigned choice = 1; choice < 1u << bits; choice++) {
        unsigned rest = choice;
        for (unsigned i = 0; i < integer_arity(op->kind); i++) {
            mpz_set(run[i], operands[i].bits);
            for (mp_bitcnt_t bit = mpz_scan1(operands[i].mask, 0); bit < op->width;
                 bit = mpz_scan1(operands[i].mask, bit + 1), rest >>= 1)
                if (rest & 1)
                    mpz_combit(run[i], bit);
        }
        cover(op, result, worst, run[0], run[is_tied(op, operands) ? 0 : 1], run[2]);
    }
}

static bool may_equal(const struct operand *operand, mpz_srcptr value)
{
    mpz_xor(scratch, operand->bits, value);
    mpz_ior(scratch, scratch, operand->mask);
    return !mpz_cmp(scratch, operand->mask) && (mpz_sgn(value) || !(operand->facts & FACT_NONZERO));
}

static void forget_below(struct operand *result, uint32_t count)
{
    number_all_ones(result->mask, count);
}

/* For an operation that is monotonic: what lies between the results at the corners shares their leading bits.
 */
static void keep_common_prefix(struct operand *result)
{
    forget_below(result, mpz_sgn(result->mask) ? (uint32_t)mpz_sizeinbase(result->mask, 2) : 0);
}

/* Applies an operation that only moves bits about to the masks. */
static void move_masks(const struct op *op, struct operand *result, mpz_srcptr a, mpz_srcptr b, mpz_srcptr c)
{
    struct op plain = *op;
    plain.flags = 0;
    integer_evaluate(&plain, result->mask, a, b, c);
}

/* A bit of a sum is known where both operands' are, and the carry is the same for the least and the greatest.
 */
static void add_masks(const struct op *op, struct operand *result, const struct operand operands[3])
{
    bool adds = op->kind == INT_ADD;
    for (int i = 0; i < 2; i++) {
        mpz_ior(run[i], operands[i].bits, operands[i].mask);
        mpz_xor(corners[i][UNSIGNED_LEAST], run[i], operands[i].mask);
    }
    (adds ? mpz_add : mpz_sub)(outcome, run[0], adds ? run[1] : corners[1][UNSIGNED_LEAST]);
    (adds ? mpz_add : mpz_sub)(scratch, corners[0][UNSIGNED_LEAST],
                               adds ? corners[1][UNSIGNED_LEAST] : run[1]);
    mpz_xor(result->mask, outcome, scratch);
    mpz_ior(result->mask, result->mask, operands[0].mask);
    mpz_ior(result->mask, result->mask, operands[1].mask);
}

static void multiply_masks(const struct op *op, struct operand *result, const struct operand operands[3])
{
    mp_bitcnt_t lowest = op->width;
    for (int i = 0; i < 2; i++) {
        mpz_ior(scratch, operands[!i].bits, operands[!i].mask);
        if (mpz_sgn(operands[i].mask) && mpz_sgn(scratch))
            lowest = MIN(lowest, mpz_scan1(operands[i].mask, 0) + mpz_scan1(scratch, 0));
    }
    mpz_mul(scratch, corners[0][UNSIGNED_GREATEST], corners[1][UNSIGNED_GREATEST]);
    forget_below(result, (uint32_t)mpz_sizeinbase(scratch, 2));
    mpz_fdiv_q_2exp(result->mask, result->mask, lowest);
    mpz_mul_2exp(result->mask, result->mask, lowest);
}

static void logic_masks(const struct op *op, struct operand *result, const struct operand operands[3])
{
    mpz_ior(result->mask, operands[0].mask, operands[1].mask);
    for (int i = 0; i < 2 && op->kind != INT_XOR; i++) {
        if (op->kind == INT_OR)
            mpz_com(scratch, operands[i].bits);
        mpz_ior(scratch, op->kind == INT_OR ? scratch : operands[i].bits, operands[i].mask);
        mpz_and(result->mask, result->mask, scratch);
    }
}

static void divide_masks(const struct op *op, struct operand *result, const struct operand operands[3],
                         struct bigint_failure *worst)
{
    number_all_ones(run[1], op->width);
    mpz_set_ui(run[0], 0);
    if (may_equal(&operands[1], run[0]))
        note(worst, (struct bigint_failure){"divides by zero", true});
    if (may_equal(&operands[1], run[1]))
        cover(op, result, worst, corners[0][SIGNED_LEAST], run[1], NULL);
    if (op->flags & FLAG_EXACT)
        note(worst, (struct bigint_failure){.why = "not exact"});
    if (op->kind == INT_UDIV)
        keep_common_prefix(result);
    else if (op->kind != INT_SDIV && !mpz_cmp_ui(corners[1][UNSIGNED_GREATEST], 1))
        forget_below(result, 0);
    else
        forget_below(result, op->kind == INT_UREM ? (uint32_t)mpz_sizeinbase(corners[1][UNSIGNED_GREATEST], 2)
                                                  : op->width);
}

static void shift_masks(const struct op *op, struct operand *result, const struct operand operands[3],
                        struct bigint_failure *worst)
{
    if (!operands[1].state) {
        move_masks(op, result, operands[0].mask, operands[1].bits, NULL);
        if (op->kind == INT_ASHR && mpz_cmp_ui(operands[1].bits, op->width) < 0)
            result->facts =
                MIN(MIN((operands[0].facts & FACT_SIGN_COPIES) + mpz_get_ui(operands[1].bits), op->width - 1),
                    FACT_SIGN_COPIES);
        return;
    }
    if (op->flags)
        note(worst, (struct bigint_failure){.why = "an unknown shift may break its flags"});
    forget_below(result, mpz_sgn(corners[0][UNSIGNED_GREATEST]) ? op->width : 0);
}

static void equality_masks(struct operand *result, const struct operand operands[3])
{
    mpz_ior(run[0], operands[0].mask, operands[1].mask);
    mpz_xor(run[1], operands[0].bits, operands[1].bits);
    mpz_ior(run[1], run[1], run[0]);
    bool may_be_equal = !mpz_cmp(run[0], run[1]);
    for (int i = 0; i < 2; i++)
        may_be_equal &= operands[i].state || may_equal(&operands[!i], operands[i].bits);
    mpz_set_ui(result->mask, may_be_equal);
}

static void apply_rule(const struct op *op, struct operand *result, const struct operand operands[3],
                       struct bigint_failure *worst)
{
    switch (op->kind) {
    case INT_ADD:
    case INT_SUB: add_masks(op, result, operands); break;
    case INT_CLMUL: /* it has no more bits than the product, and as many trailing zeros */
    case INT_MUL: multiply_masks(op, result, operands); break;
    case INT_UDIV:
    case INT_SDIV:
    case INT_UREM:
    case INT_SREM: divide_masks(op, result, operands, worst); break;
    case INT_SHL:
    case INT_LSHR:
    case INT_ASHR: shift_masks(op, result, operands, worst); break;
    case INT_AND:
    case INT_OR:
    case INT_XOR: logic_masks(op, result, operands); break;
    case INT_FSHL:
    case INT_FSHR:
        if (operands[2].state)
            forget_below(result, op->width);
        else
            move_masks(op, result, operands[0].mask, operands[1].mask, operands[2].bits);
        break;
    case INT_ABS: forget_below(result, op->width); break;
    case INT_CTLZ:
    case INT_CTTZ:
    case INT_CTPOP: forget_below(result, g_bit_storage(op->width)); break;
    case INT_SEXT:
        result->facts = MIN((operands[0].facts & FACT_SIGN_COPIES) + op->result_width - op->width,
                            FACT_SIGN_COPIES); /* fall through */
    case INT_ZEXT:
    case INT_BSWAP:
    case INT_BITREVERSE: result->facts |= operands[0].facts & FACT_NONZERO; /* fall through */
    case INT_TRUNC: move_masks(op, result, operands[0].mask, NULL, NULL); break;
    case INT_EQ:
    case INT_NE: equality_masks(result, operands); break;
    default:
        /* An overflow at every corner still leaves room for none in between. */
        if (op->kind >= INT_UADD_OVERFLOWS)
            mpz_ior(result->mask, result->mask, result->bits);
        keep_common_prefix(result);
        break;
    }
}

/* Whether the operation cannot fail, and its rule alone says which bits of the result are known. */
static bool needs_only_its_rule(const struct op *op)
{
    return !op->flags && (op->kind <= INT_SUB || (op->kind >= INT_AND && op->kind <= INT_XOR) ||
                          (op->kind >= INT_FSHL && op->kind <= INT_NE));
}

static void cover_corners(const struct op *op, struct operand *result, const struct operand operands[3],
                          struct bigint_failure *worst)
{
    bool is_unary = integer_arity(op->kind) == 1;
    for (int i = 0; i < 2 - is_unary; i++)
        operand_corners(corners[i], &operands[i], op->width);
    /* The signed corners of what is known not to be zero may still be zero, so a division goes by its own
     * rule. */
    int count = op->kind >= INT_UDIV && op->kind <= INT_SREM ? 2 : 4;
    for (int i = 0; i < (operands[0].state ? count : 1); i++)
        for (int j = 0; j < (!is_unary && operands[1].state ? count : 1); j++)
            cover(op, result, worst, corners[0][i], corners[1][j], operands[2].bits);
}

static void bound(const struct op *op, struct operand *result, const struct operand operands[3],
                  struct bigint_failure *worst)
{
    if (!needs_only_its_rule(op))
        cover_corners(op, result, operands, worst);
    apply_rule(op, result, operands, worst);
    bool cancels = op->kind == INT_SUB || op->kind == INT_XOR || (op->kind >= INT_EQ && op->kind <= INT_SCMP);
    if (cancels && is_tied(op, operands)) {
        mpz_set_ui(result->mask, 0);
        *worst = (struct bigint_failure){0};
    }
}

struct bigint_failure uncertain_evaluate(const struct op *op, struct operand *result,
                                         const struct operand operands[3])
{
    struct bigint_failure worst =
        integer_evaluate(op, result->bits, operands[0].bits, operands[1].bits, operands[2].bits);
    mp_bitcnt_t bits = 0;
    result->state = result->facts = 0;
    mpz_set_ui(result->mask, 0);
    for (unsigned i = 0; i < integer_arity(op->kind); i++) {
        bits += mpz_popcount(operands[i].mask);
        result->state |= operands[i].state;
    }
    if (bits <= MAX_ENUMERATED_BITS && op->kind != INT_SEXT)
        enumerate(op, result, operands, (unsigned)bits, &worst);
    else
        bound(op, result, operands, &worst);
    mpz_fdiv_r_2exp(result->mask, result->mask, op->result_width);
    return worst;
}
