// RUN: %unit
/* Each operation on ranges must cover what plain arithmetic gives for every pair of their members. */
#include "base/random.h"
#include "passes/sccp/range.h"

typedef __int128 wide;

static const unsigned widths[] = {1, 2, 3, 5, 8, 33, 63, 64};
enum { ROUNDS = 20000, MEMBERS = 6 };

struct sample {
    struct range range;
    uint64_t members[MEMBERS];
};

static uint64_t mask_of(unsigned bits)
{
    return UINT64_MAX >> (64 - bits);
}

static wide as_signed(uint64_t value, unsigned bits)
{
    return value >> (bits - 1) ? value - ((wide)1 << bits) : value;
}

/* Near zero, near the sign bit, or anywhere. */
static uint64_t random_value(struct random *random, unsigned bits)
{
    uint64_t centres[] = {0, 0, (uint64_t)1 << (bits - 1), random_next(random)};
    uint64_t centre = centres[random_below(random, 4)];
    return (centre + random_below(random, 16) - 4) & mask_of(bits);
}

static struct sample random_sample(struct random *random, unsigned bits)
{
    uint64_t first = random_value(random, bits), last = random_value(random, bits);
    struct sample sample = {range_between(bits, first, last), {first, last}};
    wide size = (wide)((last - first) & mask_of(bits)) + 1;
    for (unsigned i = 2; i < MEMBERS; i++)
        sample.members[i] = (first + (uint64_t)(random_next(random) % size)) & mask_of(bits);
    return sample;
}

/* False where the result is poison or undefined whatever the flags. */
static bool compute(LLVMOpcode opcode, wide a, wide b, unsigned bits, wide *result)
{
    bool shifts = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
    bool divides = opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem;
    if ((shifts && (b < 0 || b >= bits)) || (divides && b == 0))
        return false;
    switch (opcode) {
    case LLVMAdd: *result = a + b; break;
    case LLVMSub: *result = a - b; break;
    case LLVMMul: *result = (wide)((unsigned __int128)a * b); break;
    case LLVMShl: *result = a * ((wide)1 << b); break;
    case LLVMAnd: *result = a & b; break;
    case LLVMOr: *result = a | b; break;
    case LLVMXor: *result = a ^ b; break;
    case LLVMURem:
    case LLVMSRem: *result = a % b; break;
    default: *result = shifts ? a >> b : a / b;
    }
    return true;
}

static void check_binary(LLVMOpcode opcode, unsigned flags, struct sample a, struct sample b)
{
    unsigned bits = a.range.bits;
    bool may_wrap = opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul || opcode == LLVMShl;
    bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem || opcode == LLVMAShr;
    struct range results = range_binary(opcode, may_wrap ? flags : 0, a.range, b.range);
    unsigned proven = may_wrap ? range_no_wrap_flags(opcode, a.range, b.range) : 0;
    for (unsigned i = 0; i < MEMBERS * MEMBERS; i++) {
        uint64_t x = a.members[i / MEMBERS], y = b.members[i % MEMBERS];
        wide if_unsigned, if_signed;
        if (!compute(opcode, x, y, bits, &if_unsigned) ||
            !compute(opcode, as_signed(x, bits), as_signed(y, bits), bits, &if_signed))
            continue;
        uint64_t result = (uint64_t)(is_signed ? if_signed : if_unsigned) & mask_of(bits);
        unsigned broken =
            (result != if_unsigned ? FLAG_NUW : 0) | (as_signed(result, bits) != if_signed ? FLAG_NSW : 0);
        g_assert_cmpuint(proven & broken, ==, 0);
        g_assert_true((may_wrap && flags & broken) || range_has(results, result));
    }
}

static bool holds(LLVMIntPredicate predicate, uint64_t a, uint64_t b, unsigned bits)
{
    wide x = predicate >= LLVMIntSGT ? as_signed(a, bits) : a,
         y = predicate >= LLVMIntSGT ? as_signed(b, bits) : b;
    const bool outcomes[] = {x == y, x != y, x > y, x >= y, x<y, x <= y, x> y, x >= y, x < y, x <= y};
    return outcomes[predicate - LLVMIntEQ];
}

static void check_compare(LLVMIntPredicate predicate, struct sample a, struct sample b)
{
    unsigned bits = a.range.bits;
    for (unsigned i = 0; i < MEMBERS * MEMBERS; i++) {
        uint64_t x = a.members[i / MEMBERS], y = b.members[i % MEMBERS];
        bool outcome = holds(predicate, x, y, bits);
        g_assert_true(range_has(range_compare(predicate, a.range, b.range), outcome));
        g_assert_true(!outcome || range_has(range_satisfying(predicate, bits, y), x));
    }
}

static void check_casts_and_ends(struct sample a, unsigned to_bits)
{
    unsigned bits = a.range.bits;
    uint64_t first, last;
    range_ends(a.range, &first, &last);
    for (unsigned i = 0; i < MEMBERS; i++) {
        uint64_t x = a.members[i], mask = mask_of(to_bits);
        g_assert_cmpuint((x - first) & mask_of(bits), <=, (last - first) & mask_of(bits));
        g_assert_true(
            range_has(range_cast(to_bits < bits ? LLVMTrunc : LLVMZExt, a.range, to_bits), x & mask));
        g_assert_true(range_has(range_cast(LLVMSExt, a.range, to_bits), (uint64_t)as_signed(x, bits) & mask));
    }
}

static void test_results_are_covered(void)
{
    static const LLVMOpcode opcodes[] = {LLVMAdd, LLVMSub,  LLVMMul,  LLVMUDiv, LLVMSDiv, LLVMURem, LLVMSRem,
                                         LLVMShl, LLVMLShr, LLVMAShr, LLVMAnd,  LLVMOr,   LLVMXor};
    struct random random = {1};
    for (unsigned round = 0; round < ROUNDS; round++) {
        unsigned bits = widths[random_below(&random, G_N_ELEMENTS(widths))];
        struct sample a = random_sample(&random, bits), b = random_sample(&random, bits);
        check_binary(opcodes[round % G_N_ELEMENTS(opcodes)], random_below(&random, 4), a, b);
        check_compare(LLVMIntEQ + random_below(&random, 10), a, b);
        check_casts_and_ends(a, widths[random_below(&random, G_N_ELEMENTS(widths))]);
    }
}

/* The full range would cover everything too. */
static void test_results_are_narrow(void)
{
    struct range digit = range_between(8, 0, 9), around_zero = range_between(8, 254, 2);
    g_assert_true(range_equals(range_binary(LLVMAdd, 0, digit, around_zero), range_between(8, 254, 11)));
    g_assert_true(range_equals(range_binary(LLVMURem, 0, range_full(8), digit), range_between(8, 0, 8)));
    g_assert_cmpuint(range_size(range_cast(LLVMZExt, around_zero, 9)), ==, 256);
    g_assert_cmpuint(range_no_wrap_flags(LLVMMul, digit, around_zero), ==, FLAG_NSW);
    g_assert_cmpuint(range_size(range_binary(LLVMUDiv, 0, digit, range_between(8, 0, 0))), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/range/results-are-covered", test_results_are_covered);
    g_test_add_func("/range/results-are-narrow", test_results_are_narrow);
    return g_test_run();
}
