/* Arithmetic, comparisons and casts, on scalars and vectors alike. None of them is undefined. */
#include "generators/backend/writer.h"

#include "oracles/interp/slot.h"

static struct term call_on(struct writer *w, const char *name, struct term first, const char *rest)
{
    return compute(w, first.type, "call %s @llvm.%s(%s%s%s)", type_name(w, first.type), name,
                   typed(w, consume(w, first)), *rest ? ", " : "", rest);
}

static const char *argument(struct writer *w, struct number_type type)
{
    return typed(w, variable_or_constant(w, type));
}

static struct term shift_amount(struct writer *w, struct number_type type)
{
    if (type.bits < 3 || roll(w, 60))
        return constant_within(w, type, 0, type.bits);
    struct term amount = variable(w, type);
    return apply(w, "and", amount, number(w, type, (1 << (g_bit_storage(type.bits) - 1)) - 1));
}

/* Positive, so that it can neither be zero nor overflow. Division of wide vectors is long code. */
static void divide(struct writer *w, struct term left)
{
    struct number_type type = left.type;
    const char *opcode = WORD(w, "udiv", "sdiv", "urem", "srem");
    if (type.bits < 3 || type.bits > (type.lanes ? 64 : 128)) {
        apply(w, "mul", left, left);
    } else if (roll(w, 70)) {
        unsigned most = (unsigned)MIN(low_bits(type.bits - 1), CHOOSE(w, 16, 300, 60000));
        struct term divisor =
            roll(w, 20) ? number(w, type, -2 - (int)draw(w, most)) : constant_within(w, type, 1, most);
        apply(w, opcode, left, divisor);
    } else {
        struct term half = apply(w, "lshr", variable(w, type), number(w, type, 1));
        apply(w, opcode, left, apply(w, "or", half, number(w, type, 1)));
    }
}

static void check_overflow(struct writer *w, struct term left)
{
    const char *name = WORD(w, "uadd", "sadd", "usub", "ssub", "umul", "smul"),
               *right = argument(w, left.type);
    const char *pair = TEXT("{%s, %s}", type_name(w, left.type), type_name(w, integers_like(left.type, 1)));
    const char *both =
        write_named(w, "call %s @llvm.%s.with.overflow(%s, %s)", pair, name, typed(w, left), right);
    if (roll(w, 70))
        compute(w, left.type, "extractvalue %s %s, 0", pair, both);
    compute(w, integers_like(left.type, 1), "extractvalue %s %s, 1", pair, both);
}

static void call_integer_intrinsic(struct writer *w, struct term left)
{
    struct number_type type = left.type;
    unsigned kind = draw(w, 12);
    if (kind < 5) {
        const char *name =
            WORD(w, "umin", "umax", "smin", "smax", "uadd.sat", "sadd.sat", "usub.sat", "ssub.sat");
        call_on(w, name, left, argument(w, type));
    } else if (kind < 7) {
        call_on(w, WORD(w, "abs", "ctlz", "cttz"), left, "i1 false");
    } else if (kind < 8) {
        call_on(w, type.bits % 16 == 0 && roll(w, 50) ? "bswap" : WORD(w, "ctpop", "bitreverse"), left, "");
    } else if (kind < 10) {
        const char *low = roll(w, 50) ? typed(w, left) : argument(w, type), *amount = argument(w, type);
        call_on(w, WORD(w, "fshl", "fshr"), left, TEXT("%s, %s", low, amount));
    } else if (kind == 10 && type.bits > 1 && w->profile->llvm_version >= 19) {
        const char *name = WORD(w, "ucmp", "scmp");
        call_on(w, name, left, argument(w, type));
    } else {
        const char *name = WORD(w, "ushl.sat", "sshl.sat");
        call_on(w, name, left, typed(w, consume(w, shift_amount(w, type))));
    }
}

void write_integer_operation(struct writer *w)
{
    struct term left = variable(w, integer_type(w));
    unsigned kind = draw(w, 20);
    if (kind < 7) {
        struct term right = variable_or_constant(w, left.type);
        bool swaps = roll(w, 20);
        apply(w, WORD(w, "add", "sub", "and", "or", "xor", "mul"), swaps ? right : left,
              swaps ? left : right);
    } else if (kind < 11) {
        const char *opcode = WORD(w, "shl", "lshr", "ashr");
        apply(w, opcode, left, shift_amount(w, left.type));
    } else if (kind < 13) {
        divide(w, left);
    } else if (kind < 15) {
        check_overflow(w, left);
    } else {
        call_integer_intrinsic(w, left);
    }
}

/* Averages, high products and absolute differences: computed in a wider type, and mostly narrowed again. */
static void compute_widened(struct writer *w, struct term x, struct term y)
{
    struct number_type wide = integers_like(x.type, 2 * x.type.bits);
    const char *extension = WORD(w, "zext", "sext");
    struct term left = cast_to(w, extension, x, wide);
    struct term right = cast_to(w, roll(w, 15) ? WORD(w, "zext", "sext") : extension, y, wide);
    unsigned kind = draw(w, 4);
    struct term result = apply(w, kind == 0 ? "mul" : kind == 1 ? "sub" : "add", left, right);
    if (kind == 1)
        result = call_on(w, "abs", result, "i1 false");
    if (kind == 2)
        result = apply(w, "add", result, number(w, wide, 1));
    if (kind != 1)
        result =
            apply(w, WORD(w, "lshr", "ashr"), result, number(w, wide, kind ? 1 : x.type.bits - roll(w, 20)));
    if (!roll(w, 20))
        cast_to(w, "trunc", result, x.type);
}

/* To the range of a narrower type, or nearly. */
static void clamp(struct writer *w, struct term x)
{
    unsigned bits = MIN(x.type.bits / 2, 32);
    bool is_signed = roll(w, 50);
    int64_t most = (int64_t)low_bits(bits - is_signed) + roll(w, 10),
            least = is_signed ? -most - 1 + roll(w, 10) : 0;
    if (is_signed || roll(w, 60))
        x = call_on(w, "smax", x, typed(w, number(w, x.type, least)));
    x = call_on(w, roll(w, 30) ? "umin" : "smin", x, typed(w, number(w, x.type, most)));
    cast_to(w, "trunc", x, integers_like(x.type, bits));
}

/* The patterns that targets have single instructions for. */
void write_idiom(struct writer *w)
{
    struct number_type type = integer_type(w);
    struct term x = variable(w, type), y = variable(w, type);
    unsigned kind = draw(w, 8), least_half = type.is_scalable ? 8 : 1;
    if (kind < 2 && type.bits <= (type.lanes ? 32 : 64)) {
        compute_widened(w, x, y);
    } else if (kind == 2 && type.bits >= 2 * least_half) {
        clamp(w, x);
    } else if (kind == 3) { /* a bit field */
        const char *opcode = WORD(w, "lshr", "shl", "ashr");
        struct term moved = apply(w, opcode, x, shift_amount(w, type));
        struct term mask = any_constant(w, type), field = apply(w, "and", moved, mask);
        struct term rest = apply(w, "and", y, apply(w, "xor", mask, number(w, type, -1)));
        apply(w, WORD(w, "or", "add", "xor"), field, rest);
    } else if (kind == 4) { /* the lowest set bit, and its relatives */
        struct term near =
            roll(w, 50) ? apply(w, "sub", number(w, type, 0), x) : apply(w, "add", x, number(w, type, -1));
        apply(w, WORD(w, "and", "xor", "or"), near, x);
    } else if (kind == 5) { /* a carry */
        struct term sum = apply(w, "add", x, y);
        struct term carry = compute(w, integers_like(type, 1), "icmp ult %s, %s", typed(w, sum), x.text);
        struct term extended = cast_to(w, WORD(w, "zext", "sext"), carry, type), other = variable(w, type);
        apply(w, WORD(w, "add", "sub", "or"), other, extended);
    } else { /* a shifted or multiplied operand */
        const char *opcode = WORD(w, "shl", "ashr", "lshr", "mul");
        struct term scaled = apply(w, opcode, x, constant_within(w, type, 0, type.bits));
        opcode = WORD(w, "add", "sub", "and", "or", "xor", "ashr");
        apply(w, opcode, scaled, g_str_equal(opcode, "ashr") ? constant_within(w, type, 0, type.bits) : y);
    }
}

static struct term compare_terms(struct writer *w, struct term left, struct term right)
{
    const char *predicate =
        left.type.float_name
            ? TEXT("fcmp %s", WORD(w, "olt", "ogt", "oeq", "ole", "oge", "one", "ord", "uno", "ult", "ugt",
                                   "ueq", "ule", "uge", "une"))
            : TEXT("icmp %s", WORD(w, "eq", "ne", "ult", "ugt", "slt", "sgt", "ule", "uge", "sle", "sge"));
    return compute(w, integers_like(left.type, 1), "%s %s, %s", predicate, typed(w, left), right.text);
}

struct term comparison(struct writer *w, struct number_type like)
{
    struct number_type type = any_type(w);
    type.lanes = like.lanes;
    type.is_scalable = like.is_scalable;
    if (roll(w, 50) || total_bits(stored_type(type)) > MAX_VECTOR_BITS / 2)
        type = like;
    struct term left = variable(w, type), result = compare_terms(w, left, variable_or_constant(w, type));
    if (roll(w, 20)) {
        const char *opcode = WORD(w, "and", "or", "xor");
        result = apply(w, opcode, result, comparison(w, like));
    }
    return consume(w, result);
}

void write_select(struct writer *w)
{
    struct number_type type = any_type(w);
    struct term first = variable(w, type), second = variable_or_constant(w, type);
    struct term test = roll(w, 35) ? consume(w, compare_terms(w, first, second))
                                   : comparison(w, roll(w, 20) ? with_lanes(type, 0) : type);
    if (roll(w, 25))
        first = any_constant(w, type);
    bool swaps = roll(w, 50);
    compute(w, type, "select %s, %s, %s", typed(w, test), typed(w, swaps ? second : first),
            typed(w, swaps ? first : second));
}

/* To other lanes of the same total size, or to one integer. */
static void reinterpret(struct writer *w, struct term from)
{
    unsigned total = total_bits(from.type), bits = from.type.is_scalable
                                                       ? CHOOSE(w, 8, 16, 32, 64)
                                                       : CHOOSE(w, 8, 16, 32, 64, 1, 0, w->integers[0].bits);
    if (from.type.is_scalable && (total < 128 || from.type.bits < 8))
        return;
    if (!bits || total % bits || total / bits > 64)
        bits = total;
    struct number_type to = {NULL, bits, total / bits == 1 && !roll(w, 10) ? 0 : total / bits,
                             from.type.is_scalable};
    if (w->weights[FAMILY_FLOATS] && w->floats[0].bits == bits && roll(w, 50))
        to.float_name = w->floats[0].float_name;
    if (bits > 256)
        return;
    struct term result = cast_to(w, "bitcast", from, to);
    if (!to.float_name && roll(w, 60)) {
        const char *opcode = WORD(w, "add", "and", "xor", "lshr");
        result =
            apply(w, opcode, result, *opcode == 'l' ? constant_within(w, to, 0, bits) : any_constant(w, to));
    }
    if (roll(w, 50))
        cast_to(w, "bitcast", result, from.type);
}

void write_cast(struct writer *w)
{
    struct term from = variable(w, any_type(w));
    struct number_type to = any_type(w);
    to.lanes = from.type.lanes;
    to.is_scalable = from.type.is_scalable;
    if (roll(w, 35) || total_bits(stored_type(to)) > MAX_VECTOR_BITS)
        reinterpret(w, from);
    else if (roll(w, 10))
        compute(w, from.type, "freeze %s", typed(w, from));
    else
        convert_to(w, from, to);
}

void write_float_operation(struct writer *w)
{
    struct term x = variable(w, float_type(w));
    struct number_type type = x.type;
    unsigned kind = draw(w, 14);
    if (kind < 5) {
        const char *opcode = WORD(w, "fadd", "fsub", "fmul", "fdiv");
        apply(w, opcode, x, variable_or_constant(w, type));
    } else if (kind < 6) {
        compute(w, type, "fneg %s", typed(w, x));
    } else if (kind < 8) {
        call_on(w,
                WORD(w, "fabs", "sqrt", "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint"),
                x, "");
    } else if (kind < 11) {
        const char *name = w->profile->llvm_version >= 20 && roll(w, 25) ? WORD(w, "minimumnum", "maximumnum")
                           : w->profile->llvm_version >= 19 && roll(w, 35)
                               ? WORD(w, "minimum", "maximum")
                               : WORD(w, "copysign", "copysign", "minnum", "maxnum");
        call_on(w, name, x, argument(w, type));
    } else if (kind < 12) {
        const char *factor = argument(w, type), *addend = argument(w, type);
        call_on(w, WORD(w, "fma", "fmuladd"), x, TEXT("%s, %s", factor, addend));
    } else if (kind < 13) {
        struct number_type result = integers_like(type, 1);
        compute(w, result, "call %s @llvm.is.fpclass(%s, i32 %u)", type_name(w, result), typed(w, x),
                draw(w, 1024));
    } else {
        convert_to(w, x,
                   integers_like(type, w->integers[0].bits * MAX(type.lanes, 1) > MAX_VECTOR_BITS / 2
                                           ? 8
                                           : w->integers[0].bits));
    }
}
