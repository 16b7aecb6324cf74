// RUN: %unit
/*
 * The solver's formulas against the interpreter's arithmetic. Each formula is built over variables that a
 * question then fixes, so that the test goes through Z3's circuits and not only through its constant folder.
 */
#include "ir/bridge.h"
#include "oracles/interp/entry.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/value/bigint.h"
#include "oracles/interp/value/softfloat.h"
#include "oracles/solve/smt.h"

enum { MAX_SLOTS = 3, PLENTY_OF_WORK = 2000000000 };

struct trial {
    struct op op;
    struct slot operands[3][MAX_SLOTS], result[MAX_SLOTS];
};

static void compute(struct machine *m, void *context)
{
    struct trial *trial = context;
    const struct op *op = &trial->op;
    memory_start(m);
    if (op->action == DO_FLOAT) {
        float_compute(m, op, trial->result,
                      (const struct slot *[]){trial->operands[0], trial->operands[1], trial->operands[2]});
        return;
    }
    m->frame = arena_alloc(&m->arena, sizeof *m->frame + sizeof trial->operands + sizeof trial->result);
    memcpy(m->frame->slots, trial->operands, sizeof trial->operands);
    do_integer(m, op);
    memcpy(trial->result, register_at(m, op->dst), sizeof trial->result);
}

/* False if the operation is undefined. */
static bool interpret(struct trial *trial)
{
    static const struct program program = {.pointer_width = 64, .address_width = 64};
    static const struct symbol_map symbol_map = {.programs = {&program, &program}, .address_width = 64};
    static const struct input input;
    struct machine *m = machine_new();
    trial->op.b = MAX_SLOTS * SLOT;
    trial->op.c = 2 * MAX_SLOTS * SLOT;
    trial->op.dst = 3 * MAX_SLOTS * SLOT;
    enum stop stop = machine_run(
        m, &(struct setup){.symbol_map = &symbol_map, .is_source = true, .input = &input, .fuel = INT32_MAX},
        compute, trial);
    machine_free(m);
    return stop == STOP_FINISHED;
}

/* The condition under which the formula is wrong about the trial. */
static Z3_ast formula_is_wrong(Z3_context z, struct trial *trial, unsigned arity, bool uses_variables)
{
    const struct op *op = &trial->op;
    struct term operands[3] = {0};
    Z3_ast is_trial = Z3_mk_true(z);
    for (unsigned i = 0; i < arity; i++) {
        operands[i] = term_of_scalar(z, trial->operands[i], op->width);
        if (!uses_variables)
            continue;
        Z3_ast variable = Z3_mk_fresh_const(z, "x", Z3_mk_bv_sort(z, op->width));
        is_trial = conjunction(z, is_trial, Z3_mk_eq(z, variable, operands[i].bits));
        operands[i].bits = variable;
    }
    Z3_ast undefined = op->action == DO_INTEGER ? integer_is_undefined(z, op, operands) : NULL;
    if (!interpret(trial))
        return conjunction(z, is_trial, negation(z, undefined));
    struct term term = (op->action == DO_FLOAT ? float_term : integer_term)(z, op, operands),
                expected = term_of_scalar(z, trial->result, op->result_width);
    if (!term.bits)
        return NULL;
    Z3_ast wrong = expected.poison    ? negation(z, term.poison)
                   : expected.is_free ? term.poison
                                      : disjunction(z, term.poison, differ(z, term.bits, expected.bits));
    return conjunction(z, is_trial, disjunction(z, undefined, wrong));
}

static void check(struct smt *solver, struct trial *trial, unsigned arity, bool uses_variables)
{
    Z3_context z = solver->z;
    Z3_ast wrong = formula_is_wrong(z, trial, arity, uses_variables);
    bool is_right =
        !wrong ||
        (uses_variables ? smt_ask(solver, &(struct question){.goals = &wrong,
                                                             .goal_count = 1,
                                                             .most_work = PLENTY_OF_WORK}) == ANSWER_NO
                        : Z3_get_bool_value(z, Z3_simplify(z, wrong)) == Z3_L_FALSE);
    if (!is_right)
        g_test_fail_printf("kind %u, flags %#x, from %u to %u bits, on %#lx and %#lx", trial->op.kind,
                           trial->op.flags, trial->op.width, trial->op.result_width, trial->operands[0]->bits,
                           trial->operands[1]->bits);
}

static void set_bits(struct slot *scalar, uint32_t width, uint128 bits)
{
    for (uint32_t i = 0; i < slots_for(width); i++)
        scalar[i] = slot_of((uint64_t)(bits >> i * 64) & low_bits(width - i * 64));
}

static uint128 any_bits(struct random *random)
{
    uint128 high = random_next(random);
    return high << 64 | random_next(random);
}

static uint128 any_integer(struct random *random, uint32_t width)
{
    uint128 small = random_below(random, 3);
    switch (random_below(random, 6)) {
    case 0: return small - 1;
    case 1: return ((uint128)1 << (width - 1)) + small - 1;
    case 2: return random_below(random, width + 2);
    case 3: return any_bits(random) >> (127 - width / 2);
    default: return any_bits(random);
    }
}

static unsigned possible_flags(enum int_kind kind)
{
    switch (kind) {
    case INT_ADD ... INT_MUL:
    case INT_SHL:
    case INT_TRUNC: return FLAG_NSW | FLAG_NUW;
    case INT_UDIV:
    case INT_SDIV:
    case INT_LSHR:
    case INT_ASHR: return FLAG_EXACT;
    case INT_OR: return FLAG_DISJOINT;
    case INT_ABS ... INT_CTTZ: return FLAG_NSW;
    case INT_ZEXT: return FLAG_NNEG;
    case INT_EQ ... INT_SLE: return FLAG_SAMESIGN;
    default: return 0;
    }
}

static int rounds(int usual)
{
    return g_test_slow() ? 10 * usual : usual;
}

static void test_integers(void)
{
    static const uint32_t widths[] = {1, 2, 3, 8, 16, 33, 64, 80};
    struct random random = {1};
    struct smt *solver = smt_new();
    for (enum int_kind kind = INT_ADD; kind <= INT_SMUL_OVERFLOWS; kind++)
        for (int round = 0; round < rounds(120); round++) {
            bool uses_variables = round % 20 == 0;
            uint32_t width = widths[random_below(&random, uses_variables ? 5 : G_N_ELEMENTS(widths))];
            width = kind == INT_BSWAP ? (width + 15) / 16 * 16 : kind == INT_TRUNC ? width + 2 : width;
            struct trial trial = {.op = {.action = DO_INTEGER,
                                         .kind = kind,
                                         .flags = random_next(&random) & possible_flags(kind),
                                         .width = width,
                                         .result_width = kind < INT_TRUNC                       ? width
                                                         : kind == INT_TRUNC                    ? width / 2
                                                         : kind <= INT_SEXT                     ? width + 7
                                                         : kind == INT_UCMP || kind == INT_SCMP ? 2
                                                                                                : 1}};
            for (unsigned i = 0; i < integer_arity(kind); i++)
                set_bits(trial.operands[i], width, any_integer(&random, width));
            check(solver, &trial, integer_arity(kind), uses_variables);
        }
    smt_free(solver);
}

static uint128 any_float(struct random *random, const struct float_format *format)
{
    uint64_t all = low_bits(format->exponent_bits),
             exponent = random_one_in(random, 4) ? all * random_below(random, 2)
                        : random_one_in(random, 4)
                            ? random_next(random) & all
                            : (all / 2 - 2 + random_below(random, 1u << random_below(random, 7))) & all;
    uint128 fraction = any_bits(random) & (((uint128)1 << format->fraction_bits) - 1);
    uint32_t zeros =
        random_one_in(random, 3) ? format->fraction_bits : random_below(random, format->fraction_bits);
    return fraction >> zeros << zeros |
           (uint128)(format->has_integer_bit && exponent) << format->fraction_bits |
           (uint128)exponent << (format->width - 1 - format->exponent_bits) |
           (random_one_in(random, 2) ? float_sign_bit(format) : 0);
}

static struct op any_float_op(struct random *random, enum float_kind kind, bool is_narrow)
{
    static const uint32_t widths[] = {1, 2, 8, 16, 32, 64, 128};
    uint32_t formats = is_narrow ? 2 : LEAF_FP128 - LEAF_HALF + 1,
             width = widths[random_below(random, G_N_ELEMENTS(widths))];
    struct op op = {.action = DO_FLOAT, .kind = kind, .fp.from = LEAF_HALF + random_below(random, formats)};
    op.fp.to = kind == FP_CONVERT ? LEAF_HALF + random_below(random, LEAF_FP128 - LEAF_HALF + 1) : op.fp.from;
    op.width = float_format(op.fp.from)->width;
    op.result_width = float_format(op.fp.to)->width;
    op.fp.test = random_below(random, kind == FP_COMPARE ? 16 : 1024);
    if (kind == FP_COMPARE || (kind >= FP_IS_CLASS && kind <= FP_TO_UNSIGNED_SAT)) {
        op.fp.to = LEAF_INTEGER;
        op.result_width = kind == FP_COMPARE || kind == FP_IS_CLASS ? 1 : width;
    } else if (kind == FP_FROM_SIGNED || kind == FP_FROM_UNSIGNED) {
        op.fp.from = LEAF_INTEGER;
        op.width = width;
    } else if (kind != FP_FMULADD && random_one_in(random, 4)) {
        op.flags = random_next(random) & (FLAG_NNAN | FLAG_NINF);
    }
    return op;
}

static void test_floats(void)
{
    struct random random = {2};
    struct smt *solver = smt_new();
    for (enum float_kind kind = FP_FMA; kind <= FP_FROM_UNSIGNED; kind++)
        for (int round = 0; float_term_arity(kind) && kind != FP_UNSELECTED && round < rounds(100); round++) {
            bool uses_variables = round % 20 == 0, is_dear = kind <= FP_DIV || kind == FP_SQRT;
            struct trial trial = {.op = any_float_op(&random, kind, uses_variables && is_dear)};
            for (unsigned i = 0; i < float_term_arity(kind); i++)
                set_bits(trial.operands[i], trial.op.width,
                         trial.op.fp.from == LEAF_INTEGER
                             ? any_integer(&random, trial.op.width)
                             : any_float(&random, float_format(trial.op.fp.from)));
            check(solver, &trial, float_term_arity(kind), uses_variables);
        }
    smt_free(solver);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/terms/integers", test_integers);
    g_test_add_func("/terms/floats", test_floats);
    return g_test_run();
}
