/* Integer operations on slots: poison, undef and provenance are dealt with here, and numbers by bigint.c. */
#include "ir/bridge.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/value/bigint.h"

static struct operand operands[3], result;

__attribute__((constructor)) static void start(void)
{
    for (int i = 0; i < 3; i++)
        operand_init(&operands[i]);
    operand_init(&result);
}

static bool is_division(const struct op *op)
{
    return op->kind >= INT_UDIV && op->kind <= INT_SREM;
}

/* Dividing by poison is undefined, and so is dividing it by what could make it overflow. */
static void check_poison_division(struct machine *m, const struct op *op, struct slot *const inputs[3])
{
    if (inputs[1]->tag & TAG_POISON)
        undefined_by_poison(m, inputs[1]->tag, "divides by poison");
    bool may_be_zero = true, may_be_minus_one = op->kind == INT_SDIV || op->kind == INT_SREM;
    for (uint32_t i = 0; i < slots_for(op->width); i++) {
        struct slot divisor = inputs[1][i];
        settle_address(m, &divisor, op->width);
        may_be_zero &= !(divisor.bits & ~slot_mask(&divisor));
        may_be_minus_one &= (divisor.bits | slot_mask(&divisor)) == low_bits(op->width - i * 64);
    }
    if (may_be_zero)
        undefined(m, "divides by zero");
    if (may_be_minus_one)
        undefined_by_poison(m, inputs[0]->tag, "divides poison by -1");
}

static bool is_all_undef(const struct operand *operand, uint32_t width)
{
    return mpz_popcount(operand->mask) == width;
}

/* Whether the rule for known bits is exact, so that each bit that it leaves unknown really can be anything.
 */
static bool keeps_undef(const struct op *op)
{
    if (op->flags)
        return false;
    switch (op->kind) {
    case INT_AND:
    case INT_OR:
    case INT_XOR:
    case INT_TRUNC:
    case INT_ZEXT:
    case INT_BSWAP:
    case INT_BITREVERSE: return true;
    case INT_SHL:
    case INT_LSHR: return !operands[1].state;
    case INT_ADD:
    case INT_SUB:
    case INT_EQ:
    case INT_NE: return is_all_undef(&operands[0], op->width) || is_all_undef(&operands[1], op->width);
    default: return false;
    }
}

static void pick_operand(struct machine *m, struct operand *operand, uint32_t width)
{
    for (uint32_t word = 0; word < slots_for(width); word++) {
        uint64_t mask = mpz_getlimbn(operand->mask, word),
                 flips = mask ? (mpz_getlimbn(operand->bits, word) ^ pick_bits(m, word, width)) & mask : 0;
        for (; flips; flips &= flips - 1)
            mpz_combit(operand->bits, word * 64 + __builtin_ctzll(flips));
    }
}

/* An integer keeps the provenance of the one address that went into it. */
static uint32_t provenance_of_result(const struct machine *m, const struct op *op,
                                     struct slot *const inputs[3])
{
    uint32_t a = inputs[0]->tag & TAG_INTEGER ? tag_provenance(inputs[0]->tag) : 0,
             b = inputs[1]->tag & TAG_INTEGER ? tag_provenance(inputs[1]->tag) : 0;
    if ((a && b) || op->result_width < m->setup.symbol_map->address_width || op->result_width > 64 ||
        op->kind >= INT_EQ)
        return 0;
    return a | b && !is_movable(m->objects.items[a | b]) ? TAG_INTEGER | tag_of(a | b) : 0;
}

static uint32_t read_operands(struct machine *m, const struct op *op, struct slot *const inputs[3])
{
    uint32_t state = 0;
    for (unsigned i = 0; i < integer_arity(op->kind); i++) {
        struct slot settled = *inputs[i];
        settle_address(m, &settled, op->width);
        operand_read(&operands[i], op->width <= 64 ? &settled : inputs[i], op->width);
        state |= operands[i].state;
    }
    if (!state || m->setup.is_source || keeps_undef(op))
        return state;
    if (is_division(op) && operands[1].state && is_all_undef(&operands[1], op->width))
        undefined(m, "divides by undef");
    for (unsigned i = 0; i < integer_arity(op->kind); i++)
        pick_operand(m, &operands[i], op->width);
    return 0;
}

void do_integer(struct machine *m, const struct op *op)
{
    struct slot *inputs[3] = {register_at(m, op->a), register_at(m, op->b), register_at(m, op->c)},
                *dst = register_at(m, op->dst);
    uint32_t tags = inputs[0]->tag | inputs[1]->tag | inputs[2]->tag;
    spend_fuel(m, 4 + (uint64_t)op->width / 16);
    if (tags & TAG_POISON) {
        if (is_division(op))
            check_poison_division(m, op, inputs);
        scalar_fill(dst, op->result_width,
                    inputs[inputs[0]->tag & TAG_POISON   ? 0
                           : inputs[1]->tag & TAG_POISON ? 1
                                                         : 2]
                        ->tag);
        return;
    }
    if (tags & TAG_INTEGER && address_arithmetic(m, op))
        return;
    uint32_t state = read_operands(m, op, inputs),
             provenance = tags & TAG_INTEGER ? provenance_of_result(m, op, inputs) : 0;
    struct bigint_failure failure =
        state ? uncertain_evaluate(op, &result, operands)
              : integer_evaluate(op, result.bits, operands[0].bits, operands[1].bits, operands[2].bits);
    if (failure.is_undefined)
        undefined(m, failure.why);
    if (failure.why) {
        scalar_fill(dst, op->result_width, new_poison(m, failure.why));
        return;
    }
    number_to_slots(dst, op->result_width, result.bits);
    dst->tag = provenance;
    for (uint32_t i = 0; state && i < slots_for(op->result_width); i++)
        slot_set_mask(&dst[i], mpz_getlimbn(result.mask, i), state);
    if (state) {
        dst->facts = m->setup.is_source && op->result_width <= 64 ? result.facts : 0;
        spend_fuel(m, 40);
    }
}
