/*
 * Floating-point operations on slots. The source covers every result that LLVM allows: the bits of a NaN, the
 * sign of a zero under nsz, flushed denormals, fusion and approximation. Each operand is a short list of
 * candidates, and the results of all their combinations are merged. A concrete run that deviates takes the
 * less usual result where there is a choice, so that a pass which adds such freedom is caught.
 */
#include "ir/bridge.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/value/bigint.h"
#include "oracles/interp/value/softfloat.h"

#include <math.h>

enum { MAX_ENUMERATED_BITS = 2, MAX_CANDIDATES = 12 };

struct candidates {
    uint128 list[MAX_CANDIDATES];
    unsigned count, classes;
};

struct evaluation {
    struct machine *m;
    const struct op *op;
    const struct float_format *from, *to;
    struct candidates operands[3];
    uint32_t state;
    bool is_unknown;    /* an operand has too many candidates, or the result is approximate */
    const char *poison; /* NULL, or why some candidate gives poison */
    bool has_result;
    uint128 bits, mask; /* of a result of at most 128 bits */
    unsigned classes;
    uint128 payload; /* the bits that may be set in the payload of a NaN */
};

static mpz_t integer, limit;

__attribute__((constructor)) static void start(void)
{
    mpz_inits(integer, limit, NULL);
}

static unsigned float_arity(enum float_kind kind)
{
    return kind >= FP_FROM_SIGNED ? 0 : kind <= FP_FMULADD ? 3 : kind < FP_LDEXP ? 2 : 1;
}

static bool gives_integer(enum float_kind kind)
{
    return kind == FP_COMPARE || kind == FP_FREXP_EXPONENT || (kind >= FP_IS_CLASS && kind <= FP_LRINT);
}

static bool only_moves_bits(enum float_kind kind)
{
    return kind == FP_COPYSIGN || (kind >= FP_IDENTITY && kind <= FP_ABS);
}

/* The flags under which a rewrite can change the result at will. `contract` on a sum has a bound instead. */
static unsigned freeing_flags(enum float_kind kind)
{
    if (gives_integer(kind))
        return 0;
    if (kind == FP_MUL)
        return FLAG_REASSOC | FLAG_ARCP;
    bool is_exact = kind == FP_ADD || kind == FP_SUB || (kind >= FP_MINNUM && kind <= FP_MAXIMUMNUM) ||
                    (kind >= FP_FLOOR && kind <= FP_CANONICALIZE);
    return is_exact ? FLAG_REASSOC : FLAGS_REWRITING;
}

static bool is_approximate(const struct op *op)
{
    return op->kind == FP_POWI || op->flags & freeing_flags(op->kind);
}

/* No standard bounds the error of pow, sin and the like. This bound, in ulps, admits what passes do without
 * fast-math flags: the error of exp2(3 * x) for pow(8, x) grows with the range of exponents. */
static int64_t library_error(const struct float_format *format)
{
    return (int64_t)2 << format->exponent_bits;
}

static const char *breaks_flags(unsigned flags, unsigned classes)
{
    return flags & FLAG_NNAN && classes & CLASS_NAN        ? "a NaN despite nnan"
           : flags & FLAG_NINF && classes & CLASS_INFINITE ? "an infinity despite ninf"
                                                           : NULL;
}

static unsigned classes_of(const struct float_format *format, const struct slot *scalar)
{
    unsigned classes =
        float_classes(format, scalar_bits(scalar, format->width), scalar_mask(scalar, format->width));
    return scalar_state(scalar, format->width) && scalar->facts & FACT_NAN ? classes & CLASS_NAN : classes;
}

static void write_result(struct slot *result, uint32_t width, uint128 bits, uint128 mask, uint32_t state)
{
    for (uint32_t i = 0; i < slots_for(width); i++) {
        result[i] = slot_of((uint64_t)(bits >> i * 64));
        slot_set_mask(&result[i], (uint64_t)(mask >> i * 64) & low_bits(width - i * 64), state);
    }
}

static bool flips_zeros(struct machine *m, const struct op *op)
{
    return op->flags & FLAG_NSZ && !m->setup.is_source && pick_bits(m, 0, 1) & 1;
}

/* fneg, fabs, copysign and the flags of a select or phi leave every bit but the sign as it is. */
static void move_bits(struct machine *m, const struct op *op, struct slot *result,
                      const struct slot *const operands[3], unsigned classes[3])
{
    const struct float_format *format = float_format(op->fp.from);
    uint128 sign = float_sign_bit(format), bits = scalar_bits(operands[0], op->width),
            mask = scalar_mask(operands[0], op->width);
    uint32_t state = scalar_state(operands[0], op->width), facts = state ? operands[0]->facts & FACT_NAN : 0;
    if (op->kind == FP_NEG)
        bits ^= sign;
    if (op->kind == FP_ABS || op->kind == FP_COPYSIGN) {
        bool copies = op->kind == FP_COPYSIGN;
        bits = (bits & ~sign) | (copies ? scalar_bits(operands[1], op->width) & sign : 0);
        mask = (mask & ~sign) | (copies ? scalar_mask(operands[1], op->width) & sign : 0);
        state |= copies ? scalar_state(operands[1], op->width) : 0;
    }
    if (op->flags & FLAG_NSZ && m->setup.is_source && (classes[0] | classes[1]) & CLASS_ZERO)
        mask |= sign;
    else if (classes[0] & CLASS_ZERO && op->kind != FP_ABS && op->kind != FP_COPYSIGN &&
             op->fp.test != KEEPS_ZERO && flips_zeros(m, op))
        bits ^= sign;
    write_result(result, op->width, bits, mask, state);
    result->facts = facts;
}

static void add_candidate(struct candidates *candidates, uint128 bits)
{
    for (unsigned i = 0; i < candidates->count; i++)
        if (candidates->list[i] == bits)
            return;
    if (candidates->count < MAX_CANDIDATES)
        candidates->list[candidates->count++] = bits;
}

/* An operation must treat denormals as its mode says, but a pass may fold one that returns its operand, as
 * x * 1.0 does. evaluate_float sorts that out for basic arithmetic. Calls are folded as if nothing were
 * flushed. */
static void add_variants(struct evaluation *e, struct candidates *candidates, uint128 bits)
{
    if (!float_classify(e->from, bits)) {
        e->is_unknown = true;
        bits = float_well_formed(e->from, bits);
    }
    unsigned class = float_classify(e->from, bits),
             mode = e->op->kind == FP_IS_CLASS ? DENORMAL_IEEE : e->op->fp.denormal_input;
    uint128 sign = float_sign_bit(e->from);
    bool is_source = e->m->setup.is_source, flushes = class & CLASS_SUBNORMAL && mode != DENORMAL_IEEE;
    if (flushes && mode != DENORMAL_DYNAMIC)
        add_candidate(candidates, mode == DENORMAL_PRESERVE_SIGN ? bits & sign : 0);
    if (!candidates->count || !flushes ||
        (is_source && (mode == DENORMAL_DYNAMIC || e->op->kind != FP_COMPARE)))
        add_candidate(candidates, bits);
    if (is_source && ((flushes && mode == DENORMAL_DYNAMIC) ||
                      (e->op->flags & FLAG_NSZ && (flushes || class & CLASS_ZERO)))) {
        add_candidate(candidates, 0);
        add_candidate(candidates, sign);
    }
}

static void list_candidates(struct evaluation *e, struct candidates *candidates, const struct slot *scalar)
{
    uint128 bits = scalar_bits(scalar, e->from->width), mask = scalar_mask(scalar, e->from->width),
            choice = 0, payload = (bits | mask) & (float_quiet_bit(e->from) - 1);
    if (candidates->classes & CLASS_NAN && payload)
        e->payload |= e->from == e->to ? payload : ~(uint128)0;
    if (mask && !(candidates->classes & ~CLASS_NAN)) {
        add_candidate(candidates, float_infinity(e->from) | float_quiet_bit(e->from));
        if (candidates->classes & CLASS_SIGNALLING_NAN)
            add_candidate(candidates, float_infinity(e->from) | 1);
        return;
    }
    if (__builtin_popcountll((uint64_t)mask) + __builtin_popcountll((uint64_t)(mask >> 64)) >
        MAX_ENUMERATED_BITS) {
        e->is_unknown = true;
        add_candidate(candidates, float_classify(e->from, bits) ? bits : 0);
        return;
    }
    do
        add_variants(e, candidates, bits ^ choice);
    while ((choice = (choice - mask) & mask));
}

static void cover(struct evaluation *e, uint128 bits, uint128 mask)
{
    if (!e->has_result)
        e->bits = bits;
    e->has_result = true;
    e->mask |= mask | (bits ^ e->bits);
}

/* A NaN is quiet unless an operand signals. Its sign is not promised, and its payload is zero, that of an
 * operand, or on some targets anything. */
static void cover_float(struct evaluation *e, uint128 bits, bool signals)
{
    unsigned class = float_classify(e->to, bits);
    uint128 sign = float_sign_bit(e->to), quiet = float_quiet_bit(e->to);
    e->classes |= class;
    if (!e->m->setup.is_source) {
        cover(e, class & CLASS_NAN && pick_bits(e->m, 0, 1) & 1 ? bits ^ sign : bits, 0);
        return;
    }
    cover(e, bits, class & CLASS_NAN ? sign | ((quiet - 1) & e->payload) | (signals ? quiet : 0) : 0);
    bool flushes = class & CLASS_SUBNORMAL && e->op->fp.denormal_output != DENORMAL_IEEE;
    if (flushes)
        cover(e, bits & sign, e->op->fp.denormal_output == DENORMAL_PRESERVE_SIGN ? 0 : bits & sign);
    if (e->op->flags & FLAG_NSZ && (flushes || class & CLASS_ZERO))
        e->mask |= sign;
}

/* Covers two results and all numbers between them. */
static void cover_range(struct evaluation *e, uint128 one, uint128 other)
{
    cover_float(e, one, false);
    cover_float(e, other, false);
    uint128 differing = one ^ other;
    for (unsigned shift = 1; shift < 128; shift *= 2)
        differing |= differing >> shift;
    e->mask |= differing;
}

static void cover_error(struct evaluation *e, uint128 result, int64_t ulps)
{
    if (!(float_classify(e->to, result) & CLASS_NAN))
        cover_range(e, float_step(e->to, result, -ulps), float_step(e->to, result, ulps));
}

static uint128 rounded(const struct evaluation *e, enum float_kind kind, const uint128 operands[3])
{
    return float_rounded(kind, e->from, e->to, operands, integer, (enum rounding)e->op->number);
}

/* Either operand of a sum with `contract` may be a product that is not rounded, and so lie up to an ulp away.
 * One that has overflowed may lie anywhere. */
static void cover_fusion(struct evaluation *e, const uint128 operands[3])
{
    for (unsigned i = 0; i < 2; i++) {
        unsigned class = float_classify(e->from, operands[i]);
        bool is_flushed =
            class & (CLASS_ZERO | CLASS_SUBNORMAL) && (e->op->fp.denormal_input || e->op->fp.denormal_output);
        e->is_unknown |= class & CLASS_INFINITE || is_flushed;
        if (class & (CLASS_NAN | CLASS_INFINITE))
            continue;
        uint128 ends[2][3] = {{operands[0], operands[1]}, {operands[0], operands[1]}};
        ends[0][i] = float_step(e->from, operands[i], -1);
        ends[1][i] = float_step(e->from, operands[i], 1);
        cover_range(e, rounded(e, e->op->kind, ends[0]), rounded(e, e->op->kind, ends[1]));
    }
}

/* Annex F of the C standard fixes these results: pow(-0, 0.5) is +0, exp(0) is 1, and log(-1) is a NaN. */
static bool is_special_case(const struct float_format *format, unsigned operand_classes, uint128 result)
{
    const unsigned special = CLASS_ZERO | CLASS_INFINITE | CLASS_NAN;
    unsigned class = float_classify(format, result);
    bool is_one = class & CLASS_NORMAL && fabsl(float_to_long_double(format, result)) == 1 &&
                  !(result & (float_quiet_bit(format) - 1));
    return !(operand_classes & CLASS_SIGNALLING_NAN) &&
           (class & CLASS_NAN || (operand_classes & special && (class & special || is_one)));
}

/* Replaces `result` by a less usual one that is legal too. Returns whether there is one. */
static bool find_deviation(const struct evaluation *e, const uint128 operands[3], unsigned classes,
                           uint128 *result)
{
    const struct op *op = e->op;
    bool is_normal = float_classify(e->to, *result) & CLASS_NORMAL;
    if (op->kind == FP_FMULADD)
        *result = rounded(e, FP_FMA, operands);
    else if ((op->kind == FP_MINNUM || op->kind == FP_MAXNUM) && classes & CLASS_SIGNALLING_NAN &&
             op->fp.test != IN_REDUCTION)
        *result = float_infinity(e->to) | float_quiet_bit(e->to);
    else if (op->kind == FP_INEXACT && is_normal && op->fp.test)
        *result = float_step(e->to, *result, -(int64_t)((op->fp.test - 1) / 2));
    else if (op->flags & FLAG_AFN && is_normal && (op->kind == FP_SQRT || float_is_transcendental(op->kind)))
        *result = float_step(e->to, *result, op->kind == FP_SQRT ? -1 : -4 * library_error(e->to));
    else
        return false;
    return true;
}

/*
 * Up to LLVM 22, nsz may flip any zero result. Since then it only flips zero operands, and a minimum or
 * maximum only picks either of two zeros. The target keeps to what both allow.
 */
static bool may_flip_result(const struct evaluation *e, const uint128 operands[3], uint128 result)
{
    enum float_kind kind = e->op->kind;
    uint128 sign = float_sign_bit(e->from);
    if (!(e->op->flags & FLAG_NSZ) || !(float_classify(e->to, result) & CLASS_ZERO))
        return false;
    if (kind >= FP_MINNUM && kind <= FP_MAXIMUMNUM)
        return kind > FP_MAXNUM && (operands[0] ^ operands[1]) == sign && !(operands[0] & ~sign);
    for (unsigned flipped = 1; flipped < 1u << float_arity(kind); flipped++) {
        uint128 others[3];
        for (unsigned i = 0; i < 3; i++)
            others[i] = flipped >> i & 1 && !(operands[i] & ~sign) ? operands[i] ^ sign : operands[i];
        if (rounded(e, kind, others) == (result ^ float_sign_bit(e->to)))
            return true;
    }
    return false;
}

/* LLVM relies on llvm.canonicalize to flush its result, though the LangRef leaves that optional. */
static uint128 canonical(const struct evaluation *e, uint128 bits)
{
    unsigned mode = e->op->fp.denormal_output;
    if (!(float_classify(e->to, bits) & CLASS_SUBNORMAL) || mode == DENORMAL_IEEE || mode == DENORMAL_DYNAMIC)
        return bits;
    return mode == DENORMAL_PRESERVE_SIGN ? bits & float_sign_bit(e->to) : 0;
}

static void evaluate_float(struct evaluation *e, const uint128 operands[3])
{
    enum float_kind kind = e->op->kind;
    unsigned classes = 0;
    for (unsigned i = 0; i < float_arity(kind); i++)
        classes |= float_classify(e->from, operands[i]);
    bool signals = classes & CLASS_SIGNALLING_NAN;
    uint128 result = rounded(e, kind, operands), other = result;
    if (!e->m->setup.is_source) {
        if (find_deviation(e, operands, classes, &other) && deviates(e->m))
            result = other;
        if (may_flip_result(e, operands, result) && flips_zeros(e->m, e->op))
            result ^= float_sign_bit(e->to);
        cover_float(e, kind == FP_CANONICALIZE ? canonical(e, result) : result, signals);
        return;
    }
    if (kind >= FP_ADD && kind <= FP_DIV && classes & CLASS_SUBNORMAL && e->op->fp.denormal_input &&
        e->op->fp.denormal_input != DENORMAL_DYNAMIC && !(float_classify(e->to, result) & CLASS_SUBNORMAL))
        return;
    cover_float(e, result, signals);
    if (float_is_transcendental(kind) && !is_special_case(e->to, classes, result)) {
        e->is_unknown |= signals;
        cover_error(e, result, library_error(e->to));
    }
    if (kind == FP_INEXACT) /* an ulp is twice as large just above a power of two */
        cover_error(e, result, (int64_t)e->op->fp.test + 2);
    if ((kind == FP_ADD || kind == FP_SUB) && e->op->flags & FLAG_CONTRACT)
        cover_fusion(e, operands);
    if (kind == FP_FMULADD) {
        cover_float(e, rounded(e, FP_FMA, operands), signals);
        /* The product within an unfused fmuladd may itself be flushed, or overflow. */
        unsigned product = float_classify(e->to, rounded(e, FP_MUL, operands));
        e->is_unknown |= product & CLASS_SUBNORMAL &&
                         (e->op->fp.denormal_input || e->op->fp.denormal_output || e->op->flags & FLAG_NSZ);
        e->poison = e->poison ? e->poison : breaks_flags(e->op->flags, product);
    }
    if ((kind == FP_MINNUM || kind == FP_MAXNUM) && signals) {
        cover_float(e, float_infinity(e->to) | float_quiet_bit(e->to), true);
        /* The NaN may wipe out any of the other lanes. */
        e->is_unknown |= e->op->fp.test == IN_REDUCTION;
    }
    if ((kind == FP_MINNUM || kind == FP_MAXNUM) && !(classes & ~CLASS_ZERO))
        cover(e, operands[0], operands[0] ^ operands[1]);
}

/* Leaves the result in `integer`, and returns whether it is specified. */
static bool convert_to_integer(struct evaluation *e, uint128 bits)
{
    enum float_kind kind = e->op->kind;
    bool is_signed = kind != FP_TO_UNSIGNED && kind != FP_TO_UNSIGNED_SAT,
         is_negative = bits & float_sign_bit(e->from);
    unsigned class = float_classify(e->from, bits);
    mpz_set_ui(integer, 0);
    if (!(class & (CLASS_NAN | CLASS_INFINITE)))
        float_to_integer(integer, kind, e->from, bits);
    is_negative = class & CLASS_INFINITE ? is_negative : mpz_sgn(integer) < 0;
    number_all_ones(limit, is_negative && !is_signed ? 0 : e->op->result_width - is_signed);
    if (is_negative && is_signed)
        mpz_com(limit, limit);
    bool fits = !(class & CLASS_INFINITE) && mpz_cmpabs(integer, limit) <= 0;
    if (!fits)
        mpz_set(integer, limit);
    mpz_fdiv_r_2exp(integer, integer, e->op->result_width);
    return (fits && !(class & CLASS_NAN)) || kind == FP_TO_SIGNED_SAT || kind == FP_TO_UNSIGNED_SAT;
}

static void evaluate_integer(struct evaluation *e, const uint128 operands[3])
{
    enum float_kind kind = e->op->kind;
    if (kind == FP_COMPARE || kind == FP_IS_CLASS) {
        unsigned found = kind == FP_COMPARE ? float_relation(e->from, operands[0], operands[1])
                                            : float_classify(e->from, operands[0]);
        cover(e, (found & e->op->fp.test) != 0, 0);
        return;
    }
    if (!convert_to_integer(e, operands[0])) {
        if (kind == FP_TO_SIGNED || kind == FP_TO_UNSIGNED)
            e->poison = "out of the integer's range";
        /* Passes fold what is unspecified here to undef. */
        e->is_unknown = true;
        e->state |= TAG_UNDEF;
    }
    if (e->has_result && e->op->result_width > 128)
        e->is_unknown = true;
    cover(e, mpz_getlimbn(integer, 0) | (uint128)mpz_getlimbn(integer, 1) << 64, 0);
}

static void evaluate_all(struct evaluation *e)
{
    const struct candidates *lists = e->operands;
    for (unsigned i = 0; i < MAX(lists[0].count, 1); i++)
        for (unsigned j = 0; j < MAX(lists[1].count, 1); j++)
            for (unsigned k = 0; k < MAX(lists[2].count, 1); k++) {
                spend_fuel(e->m, is_approximate(e->op) || float_is_transcendental(e->op->kind) ? 400 : 60);
                (gives_integer(e->op->kind) ? evaluate_integer : evaluate_float)(
                    e, (uint128[]){lists[0].list[i], lists[1].list[j], lists[2].list[k]});
            }
}

/* What remains true whatever the operands are. */
static void forget_result(struct evaluation *e)
{
    const struct op *op = e->op;
    unsigned classes = e->operands[0].classes;
    if (op->kind == FP_TO_SIGNED || op->kind == FP_TO_UNSIGNED)
        e->poison = "out of the integer's range";
    if (op->kind == FP_COMPARE &&
        (op->fp.test == LLVMRealPredicateFalse || op->fp.test == LLVMRealPredicateTrue))
        return;
    if (op->kind == FP_IS_CLASS && (!(classes & op->fp.test) || !(classes & ~op->fp.test)))
        return;
    e->mask = ~(uint128)0;
    e->classes = op->kind >= FP_FROM_SIGNED ? CLASS_INFINITE : CLASS_NAN | CLASS_INFINITE;
}

static void read_integer(struct evaluation *e, const struct slot *scalar, uint32_t width)
{
    struct slot narrow = *scalar;
    if (width <= 64) {
        settle_address(e->m, &narrow, width);
        if (!e->m->setup.is_source)
            pick_value(e->m, &narrow, width);
        scalar = &narrow;
    }
    e->state |= scalar_state(scalar, width);
    e->is_unknown |= scalar_state(scalar, width) != 0;
    number_from_slots(integer, scalar, width);
    if (e->op->kind != FP_FROM_UNSIGNED)
        number_to_signed(integer, integer, width);
}

static void compute(struct evaluation *e, struct slot *result, const struct slot *const operands[3])
{
    const struct op *op = e->op;
    for (unsigned i = 0; i < float_arity(op->kind); i++) {
        e->state |= scalar_state(operands[i], op->width);
        list_candidates(e, &e->operands[i], operands[i]);
    }
    if (op->kind >= FP_FROM_SIGNED)
        read_integer(e, operands[0], op->width);
    else if (op->kind == FP_LDEXP || op->kind == FP_POWI)
        read_integer(e, operands[1], op->fp.test);
    evaluate_all(e);
    bool forgets = e->m->setup.is_source && (e->is_unknown || is_approximate(op));
    if (forgets)
        forget_result(e);
    if (!e->poison && !gives_integer(op->kind))
        e->poison = breaks_flags(op->flags, e->classes);
    if (e->poison) {
        scalar_fill(result, op->result_width, new_poison(e->m, e->poison));
    } else if (op->result_width <= 128) {
        write_result(result, op->result_width, e->bits, e->mask, e->state);
        /* The fact would survive a bitcast between the two formats of 16 bits. */
        result->facts =
            !forgets && op->result_width != 16 && e->classes && !(e->classes & ~CLASS_NAN) ? FACT_NAN : 0;
    } else {
        number_to_slots(result, op->result_width, integer);
        if (forgets)
            scalar_forget(result, op->result_width, e->state);
    }
}

void free_malformed_float(const struct machine *m, struct slot *scalar)
{
    const struct float_format *format = float_format(LEAF_X86_FP80);
    if (m->setup.is_source && !(scalar->tag & TAG_POISON) &&
        !float_classify(format, scalar_bits(scalar, format->width)))
        scalar_forget(scalar, format->width, scalar_state(scalar, format->width));
}

void float_compute(struct machine *m, const struct op *op, struct slot *result,
                   const struct slot *const given[3])
{
    struct evaluation e = {.m = m,
                           .op = op,
                           .from = float_format(op->fp.from),
                           .to = float_format(op->fp.to),
                           .payload = m->program->has_plain_nans ? 0 : ~(uint128)0};
    const struct slot *operands[3] = {given[0], given[1], given[2]};
    struct slot picked[3][2];
    unsigned classes[3] = {0},
             count = MAX(float_arity(op->kind), 1) + (op->kind == FP_LDEXP || op->kind == FP_POWI);
    /* Whether flags apply to the arm that a select does not pick is disputed, so they apply only in the
     * source. */
    if (op->kind == FP_UNSELECTED && (!m->setup.is_source || operands[0]->tag & TAG_POISON))
        return;
    for (unsigned i = 0; i < count; i++)
        if (operands[i]->tag & TAG_POISON) {
            scalar_fill(result, op->result_width, operands[i]->tag);
            return;
        }
    for (unsigned i = 0; i < float_arity(op->kind); i++) {
        scalar_copy(picked[i], operands[i], op->width);
        operands[i] = picked[i];
        if (m->setup.is_source)
            settle_address(m, picked[i], op->width);
        else if (op->flags || !only_moves_bits(op->kind))
            pick_value(m, picked[i], op->width);
        if (op->fp.from == LEAF_X86_FP80)
            free_malformed_float(m, picked[i]);
        classes[i] = e.operands[i].classes = classes_of(e.from, picked[i]);
    }
    const char *why = breaks_flags(op->flags, classes[0] | classes[1] | classes[2]);
    if (why)
        scalar_fill(result, op->result_width, new_poison(m, why));
    else if (!only_moves_bits(op->kind))
        compute(&e, result, operands);
    else if (op->kind != FP_UNSELECTED)
        move_bits(m, op, result, operands, classes);
}
