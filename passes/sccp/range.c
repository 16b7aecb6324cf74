/*
 * An operation is worked out for each pair of halves, in 128 bits where nothing overflows, and the exact
 * interval is then wrapped to the type's width. Within a pair of halves most operations are monotonic in each
 * operand, so their extremes lie at the four corners.
 */
#include "passes/sccp/range.h"

typedef __int128 wide;

struct interval {
    wide min, max; /* empty if min > max */
};

enum reading { AS_UNSIGNED, AS_SIGNED };

static const struct interval nothing = {1, 0};

static wide power_of_two(wide exponent)
{
    return (wide)1 << exponent;
}

static bool is_empty(struct interval interval)
{
    return interval.min > interval.max;
}

static struct interval overlap(struct interval a, struct interval b)
{
    return (struct interval){MAX(a.min, b.min), MIN(a.max, b.max)};
}

static struct interval limits(unsigned bits, enum reading reading)
{
    wide lowest = reading == AS_SIGNED ? -power_of_two(bits - 1) : 0;
    return (struct interval){lowest, lowest + power_of_two(bits) - 1};
}

static struct interval read_half(struct range range, unsigned sign, enum reading reading)
{
    wide shift = sign && reading == AS_SIGNED ? power_of_two(range.bits) : 0;
    return (struct interval){range.half[sign].min - shift, range.half[sign].max - shift};
}

static void include(struct range *range, unsigned sign, struct interval patterns)
{
    if (is_empty(patterns))
        return;
    range->half[sign].min = MIN(range->half[sign].min, (uint64_t)patterns.min);
    range->half[sign].max = MAX(range->half[sign].max, (uint64_t)patterns.max);
}

struct range range_empty(unsigned bits)
{
    return (struct range){{{UINT64_MAX, 0}, {UINT64_MAX, 0}}, bits};
}

/* The numbers of `exact`, modulo 2 to the `bits`. */
static struct range wrap(unsigned bits, struct interval exact)
{
    struct range range = range_empty(bits);
    if (is_empty(exact))
        return range;
    wide modulus = power_of_two(bits), half = modulus / 2, start = exact.min & (modulus - 1);
    wide length = exact.max / 2 - exact.min / 2 > half ? modulus : exact.max - exact.min;
    /* Two periods, so four halves, hold all of it. */
    for (unsigned i = 0; i < 4; i++) {
        wide period = i / 2 * modulus, first = i % 2 * half;
        struct interval shifted = {start - period, start + length - period};
        include(&range, i % 2, overlap(shifted, (struct interval){first, first + half - 1}));
    }
    return range;
}

struct range range_full(unsigned bits)
{
    uint64_t sign_bit = (uint64_t)1 << (bits - 1);
    return (struct range){{{0, sign_bit - 1}, {sign_bit, sign_bit + (sign_bit - 1)}}, bits};
}

struct range range_between(unsigned bits, uint64_t first, uint64_t last)
{
    wide steps = ((wide)last - first) & (power_of_two(bits) - 1);
    return wrap(bits, (struct interval){first, first + steps});
}

static enum reading reading_of(LLVMIntPredicate predicate)
{
    return predicate >= LLVMIntSGT ? AS_SIGNED : AS_UNSIGNED;
}

struct range range_satisfying(LLVMIntPredicate predicate, unsigned bits, uint64_t bound)
{
    struct interval all = limits(bits, reading_of(predicate));
    wide x = bound > all.max ? bound - power_of_two(bits) : bound;
    switch (predicate) {
    case LLVMIntEQ: return range_between(bits, bound, bound);
    case LLVMIntNE: return range_between(bits, bound + 1, bound - 1);
    case LLVMIntULT:
    case LLVMIntSLT: return wrap(bits, (struct interval){all.min, x - 1});
    case LLVMIntULE:
    case LLVMIntSLE: return wrap(bits, (struct interval){all.min, x});
    case LLVMIntUGT:
    case LLVMIntSGT: return wrap(bits, (struct interval){x + 1, all.max});
    default: return wrap(bits, (struct interval){x, all.max});
    }
}

static bool has_half(struct range range, unsigned sign)
{
    return range.half[sign].min <= range.half[sign].max;
}

bool range_equals(struct range a, struct range b)
{
    return memcmp(a.half, b.half, sizeof a.half) == 0;
}

bool range_has(struct range range, uint64_t value)
{
    unsigned sign = value >> (range.bits - 1) & 1;
    return value >= range.half[sign].min && value <= range.half[sign].max;
}

bool range_is_non_negative(struct range range)
{
    return !has_half(range, 1);
}

uint64_t range_size(struct range range)
{
    wide size = 0;
    for (unsigned sign = 0; sign < 2; sign++)
        if (has_half(range, sign))
            size += range.half[sign].max - range.half[sign].min + 1;
    return (uint64_t)MIN(size, UINT64_MAX);
}

void range_ends(struct range range, uint64_t *first, uint64_t *last)
{
    unsigned from = !has_half(range, 0), to = has_half(range, 1);
    wide through_sign_bit = (wide)range.half[1].max - range.half[0].min;
    wide through_zero = range.half[0].max - read_half(range, 1, AS_SIGNED).min;
    if (from != to && through_zero < through_sign_bit) {
        from = 1;
        to = 0;
    }
    *first = range.half[from].min;
    *last = range.half[to].max;
}

struct range range_union(struct range a, struct range b)
{
    for (unsigned sign = 0; sign < 2; sign++)
        include(&a, sign, read_half(b, sign, AS_UNSIGNED));
    return a;
}

struct range range_intersection(struct range a, struct range b)
{
    struct range both = range_empty(a.bits);
    for (unsigned sign = 0; sign < 2; sign++)
        include(&both, sign, overlap(read_half(a, sign, AS_UNSIGNED), read_half(b, sign, AS_UNSIGNED)));
    return both;
}

static wide apply(LLVMOpcode opcode, wide a, wide b)
{
    wide product;
    switch (opcode) {
    case LLVMAdd: return a + b;
    case LLVMSub: return a - b;
    /* Only two large unsigned factors overflow, and of those it only matters that they are too large. */
    case LLVMMul: return __builtin_mul_overflow(a, b, &product) ? power_of_two(126) : product;
    case LLVMShl: return a * power_of_two(b);
    case LLVMLShr:
    case LLVMAShr: return a >> b;
    default: return a / b;
    }
}

static struct interval at_corners(LLVMOpcode opcode, struct interval a, struct interval b)
{
    wide first = apply(opcode, a.min, b.min);
    wide others[] = {apply(opcode, a.min, b.max), apply(opcode, a.max, b.min), apply(opcode, a.max, b.max)};
    struct interval result = {first, first};
    for (unsigned i = 0; i < G_N_ELEMENTS(others); i++)
        result = (struct interval){MIN(result.min, others[i]), MAX(result.max, others[i])};
    return result;
}

static struct interval negated(struct interval a)
{
    return (struct interval){-a.max, -a.min};
}

/* A remainder has the sign of the dividend, and is smaller than the divisor in magnitude. */
static struct interval remainders(struct interval a, struct interval b)
{
    struct interval dividend = a.min < 0 ? negated(a) : a, divisor = b.min < 0 ? negated(b) : b;
    if (dividend.max < divisor.min)
        return a;
    struct interval magnitude = {0, MIN(dividend.max, divisor.max - 1)};
    return a.min < 0 ? negated(magnitude) : magnitude;
}

/* The values of an interval agree in all bits above the highest one in which its ends differ. */
static wide varying_bits(struct interval a)
{
    return a.min == a.max ? 0 : UINT64_MAX >> __builtin_clzll((uint64_t)(a.min ^ a.max));
}

static struct interval bitwise(LLVMOpcode opcode, struct interval a, struct interval b)
{
    wide free_a = varying_bits(a), free_b = varying_bits(b), free = free_a | free_b;
    wide sure_a = a.min & ~free_a, sure_b = b.min & ~free_b;
    wide possible_a = a.min | free_a, possible_b = b.min | free_b;
    switch (opcode) {
    case LLVMAnd: return (struct interval){sure_a & sure_b, MIN(possible_a & possible_b, MIN(a.max, b.max))};
    case LLVMOr: return (struct interval){MAX(sure_a | sure_b, MAX(a.min, b.min)), possible_a | possible_b};
    default: return (struct interval){(sure_a ^ sure_b) & ~free, (sure_a ^ sure_b) | free};
    }
}

/* The unwrapped results for one pair of halves: bit 0 of `pair` is the sign of `a`, and bit 1 that of `b`. */
static struct interval exact_results(LLVMOpcode opcode, enum reading reading, struct range a, struct range b,
                                     unsigned pair)
{
    struct interval left = read_half(a, pair & 1, reading), right = read_half(b, pair >> 1, reading);
    bool is_remainder = opcode == LLVMURem || opcode == LLVMSRem;
    if (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr)
        right = overlap(right, (struct interval){0, a.bits - 1});
    if ((opcode == LLVMUDiv || opcode == LLVMSDiv || is_remainder) && right.min == 0)
        right.min = 1;
    if (is_empty(left) || is_empty(right))
        return nothing;
    if (opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor)
        return bitwise(opcode, left, right);
    return is_remainder ? remainders(left, right) : at_corners(opcode, left, right);
}

static struct range pair_results(LLVMOpcode opcode, unsigned flags, struct range a, struct range b,
                                 unsigned pair)
{
    bool is_unsigned = opcode == LLVMUDiv || opcode == LLVMURem || opcode == LLVMLShr || opcode == LLVMAnd ||
                       opcode == LLVMOr || opcode == LLVMXor;
    struct interval exact = exact_results(opcode, is_unsigned ? AS_UNSIGNED : AS_SIGNED, a, b, pair);
    struct range results = wrap(a.bits, flags & FLAG_NSW ? overlap(exact, limits(a.bits, AS_SIGNED)) : exact);
    if (!(flags & FLAG_NUW))
        return results;
    exact = overlap(exact_results(opcode, AS_UNSIGNED, a, b, pair), limits(a.bits, AS_UNSIGNED));
    return range_intersection(results, wrap(a.bits, exact));
}

struct range range_binary(LLVMOpcode opcode, unsigned flags, struct range a, struct range b)
{
    struct range results = range_empty(a.bits);
    for (unsigned pair = 0; pair < 4; pair++)
        if (has_half(a, pair & 1) && has_half(b, pair >> 1))
            results = range_union(results, pair_results(opcode, flags, a, b, pair));
    return results;
}

static bool stays_within_limits(LLVMOpcode opcode, enum reading reading, struct range a, struct range b)
{
    struct interval all = limits(a.bits, reading);
    for (unsigned pair = 0; pair < 4; pair++) {
        struct interval exact = exact_results(opcode, reading, a, b, pair);
        if (!is_empty(exact) && (exact.min < all.min || exact.max > all.max))
            return false;
    }
    return true;
}

unsigned range_no_wrap_flags(LLVMOpcode opcode, struct range a, struct range b)
{
    return (stays_within_limits(opcode, AS_UNSIGNED, a, b) ? FLAG_NUW : 0) |
           (stays_within_limits(opcode, AS_SIGNED, a, b) ? FLAG_NSW : 0);
}

struct range range_cast(LLVMOpcode opcode, struct range range, unsigned to_bits)
{
    enum reading reading = opcode == LLVMSExt ? AS_SIGNED : AS_UNSIGNED;
    return range_union(wrap(to_bits, read_half(range, 0, reading)),
                       wrap(to_bits, read_half(range, 1, reading)));
}

enum { LESS = 1, EQUAL = 2, GREATER = 4 };

static unsigned orders_accepted_by(LLVMIntPredicate predicate)
{
    switch (predicate) {
    case LLVMIntEQ: return EQUAL;
    case LLVMIntNE: return LESS | GREATER;
    case LLVMIntULT:
    case LLVMIntSLT: return LESS;
    case LLVMIntULE:
    case LLVMIntSLE: return LESS | EQUAL;
    case LLVMIntUGT:
    case LLVMIntSGT: return GREATER;
    default: return GREATER | EQUAL;
    }
}

struct range range_compare(LLVMIntPredicate predicate, struct range a, struct range b)
{
    unsigned possible = 0, accepted = orders_accepted_by(predicate);
    for (unsigned pair = 0; pair < 4; pair++) {
        struct interval left = read_half(a, pair & 1, reading_of(predicate));
        struct interval right = read_half(b, pair >> 1, reading_of(predicate));
        if (!is_empty(left) && !is_empty(right))
            possible |= (left.min < right.max ? LESS : 0) | (is_empty(overlap(left, right)) ? 0 : EQUAL) |
                        (left.max > right.min ? GREATER : 0);
    }
    return wrap(1, (struct interval){!(possible & ~accepted), (possible & accepted) != 0});
}
