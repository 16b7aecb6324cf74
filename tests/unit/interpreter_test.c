// RUN: %unit
/* The interpreter against what shares no code with it, and against its own laws. `-m slow` tries more. */
#include "generators/recipe.h"
#include "ir/module.h"
#include "ir/walk.h"
#include "oracles/interp/entry.h"
#include "oracles/interp/trace/trace.h"
#include "oracles/interp/value/bigint.h"
#include "oracles/interp/value/softfloat.h"
#include "oracles/refine/inputs/generate.h"

/* @f runs one instruction on its arguments. */
struct fixture {
    LLVMContextRef context;
    LLVMValueRef function, inst;
    struct arena arena;
    const struct symbol_map *symbol_map;
    struct input *input;
    struct machine *machine;
};

static struct fixture fixture_new(const char *result, const char *parameters, const char *instruction)
{
    g_autofree char *text = g_strdup_printf("define %s @f(%s) {\n%%r = %s\nret %s %%r }", result, parameters,
                                            instruction, result);
    struct fixture fixture = {.context = context_new(), .machine = machine_new()};
    LLVMModuleRef module = module_from_text(fixture.context, text);
    g_assert_nonnull(module);
    fixture.function = LLVMGetNamedFunction(module, "f");
    fixture.inst = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(fixture.function));
    const struct program *program = program_lower(&fixture.arena, module);
    fixture.symbol_map = symbol_map_new(&fixture.arena, program, program);
    fixture.input = input_new(&fixture.arena, fixture.symbol_map);
    input_add_call(fixture.input, fixture.symbol_map, 0);
    return fixture;
}

static void fixture_free(struct fixture *fixture)
{
    machine_free(fixture->machine);
    arena_free(&fixture->arena);
    LLVMContextDispose(fixture->context);
}

static void observe_nothing(struct machine *m G_GNUC_UNUSED, const struct frame *frame G_GNUC_UNUSED,
                            const struct op *op G_GNUC_UNUSED, const struct op *next G_GNUC_UNUSED)
{
}

/* The result, or NULL for undefined behaviour. */
static const struct slot *interpret(struct fixture *fixture, bool is_source, bool is_slow)
{
    struct setup setup = {.symbol_map = fixture->symbol_map,
                          .is_source = is_source,
                          .input = fixture->input,
                          .exposed = &(index_vec){0},
                          .fuel = 100000,
                          .observer = is_slow ? observe_nothing : NULL};
    enum stop stop = machine_run(fixture->machine, &setup, call_entries, NULL);
    g_assert_true(stop == STOP_FINISHED || stop == STOP_UNDEFINED);
    return stop == STOP_FINISHED ? fixture->machine->trace->events.items[0].values[0] : NULL;
}

static uint32_t width_of(LLVMValueRef function, LLVMTypeRef type)
{
    return (uint32_t)LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(LLVMGetGlobalParent(function)), type);
}

static LLVMValueRef fold(const struct fixture *fixture)
{
    LLVMValueRef arguments[3], operands[5];
    const struct datum *data = fixture->input->arguments;
    for (unsigned i = 0; i < LLVMCountParams(fixture->function); i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(fixture->function, i));
        uint32_t width = width_of(fixture->function, type);
        uint64_t words[2] = {data[0].bits, width > 64 ? data[1].bits : 0};
        arguments[i] = LLVMConstBitCast(
            LLVMConstIntOfArbitraryPrecision(LLVMIntTypeInContext(fixture->context, width), 2, words), type);
        data += slots_for(width);
    }
    for (unsigned i = 0; i < operand_count(fixture->inst); i++)
        operands[i] = LLVMIsAArgument(operand(fixture->inst, i)) ? arguments[i] : operand(fixture->inst, i);
    LLVMValueRef folded = fold_inst(fixture->inst, operands, operand_count(fixture->inst));
    return folded && !LLVMIsUndef(folded)
               ? LLVMConstBitCast(
                     folded,
                     LLVMIntTypeInContext(fixture->context, width_of(fixture->function, LLVMTypeOf(folded))))
               : folded;
}

/* The folder gives poison for undefined behaviour too. Returns whether it had an opinion. */
static bool compare_with_folder(struct fixture *fixture)
{
    LLVMValueRef folded = fold(fixture);
    const struct leaf *leaf = entry_signature(fixture->symbol_map, 0)->result.shape->leaves;
    for (int way = 0; folded && way < 3; way++) {
        const struct slot *result = interpret(fixture, way == 0, way == 2);
        bool is_poison = !result || result->tag & TAG_POISON,
             agrees = is_poison == (bool)LLVMIsPoison(folded);
        bool is_nan = !is_poison && leaf->kind > LEAF_POINTER &&
                      float_classify(float_format(leaf->kind), scalar_bits(result, leaf->width)) & CLASS_NAN;
        /* The source covers what the folder makes. A concrete run gives the same, but for the bits of a NaN.
         */
        for (uint32_t i = 0; agrees && !is_poison && !(is_nan && way) && i < slots_for(leaf->width); i++)
            agrees = !((result[i].bits ^ const_int_words(folded)[i]) & ~slot_mask(&result[i])) &&
                     (is_nan || !slot_mask(&result[i]));
        if (!agrees)
            g_error("%s on %" G_GINT64_MODIFIER "x, %" G_GINT64_MODIFIER "x folds to %s",
                    value_to_text(fixture->inst), fixture->input->arguments[0].bits,
                    fixture->input->arguments[1].bits, value_to_text(folded));
    }
    return folded;
}

/* In `pattern`, T stands for the type. Few inputs are all tried, and others are invented. */
static void check_pattern(const char *result, unsigned arity, const char *pattern, const char *type)
{
    static const char *const parameters[] = {"", "T %a", "T %a, T %b", "T %a, T %b, T %c"};
    g_autoptr(GString) texts = g_string_new(NULL);
    g_string_printf(texts, "%s|%s|%s", result, parameters[arity], pattern);
    g_string_replace(texts, "T", type, 0);
    g_auto(GStrv) parts = g_strsplit(texts->str, "|", 3);
    struct fixture fixture = fixture_new(parts[0], parts[1], parts[2]);
    struct input_generator generator = {
        .entry_info = entry_info_of_input(&fixture.arena, fixture.symbol_map, fixture.input),
        .input = fixture.input};
    const struct leaf *leaf = entry_signature(fixture.symbol_map, 0)->arguments->shape->leaves;
    uint32_t bits = arity * leaf->width, folded = 0;
    for (uint32_t number = 0; number < (bits <= 12 ? 1u << bits : g_test_slow() ? 30000 : 300); number++) {
        for (unsigned i = 0; bits > 12 && i < arity; i++)
            generate_number(&generator, fixture.input->arguments + i * slots_for(leaf->width), leaf);
        if (bits <= 12)
            generate_numbered_input(&generator, number);
        folded += compare_with_folder(&fixture);
    }
    if (!folded)
        g_error("the folder never folds %s", parts[2]);
    fixture_free(&fixture);
}

static void check_each(const char *names, const char *result, unsigned arity, const char *pattern,
                       const char *types)
{
    g_auto(GStrv) name_list = g_strsplit(names, " ", 0), type_list = g_strsplit(types, " ", 0);
    for (char **name = name_list; *name; name++)
        for (char **type = type_list; *type; type++) {
            g_autoptr(GString) text = g_string_new(pattern);
            g_string_replace(text, "NAME", *name, 0);
            check_pattern(result, arity, text->str, *type);
        }
}

static void test_integers_match_the_folder(void)
{
    const char *widths = "i1 i2 i3 i4 i5 i32 i63 i64 i65 i128";
    check_each("add sub mul udiv urem shl lshr ashr and or xor", "T", 2, "NAME T %a, %b", widths);
    /* The folder gives a value for the one signed division of i1, which overflows. */
    check_each("sdiv srem", "T", 2, "NAME T %a, %b", widths + strlen("i1 "));
    check_each("eq ne ult ule ugt uge slt sle sgt sge", "i1", 2, "icmp NAME T %a, %b", widths);
    check_each("smin smax umin umax uadd.sat sadd.sat usub.sat ssub.sat", "T", 2,
               "call T @llvm.NAME.T(T %a, T %b)", widths);
    check_each("scmp ucmp", "i3", 2, "call i3 @llvm.NAME.i3.T(T %a, T %b)", widths);
    check_each("fshl fshr", "T", 3, "call T @llvm.NAME.T(T %a, T %b, T %c)", widths);
    check_each("ctpop bitreverse", "T", 1, "call T @llvm.NAME.T(T %a)", widths);
    check_each("bswap", "T", 1, "call T @llvm.NAME.T(T %a)", "i16 i48 i64 i128");
    check_each("abs ctlz cttz", "T", 1, "call T @llvm.NAME.T(T %a, i1 false)", widths);
    check_each("abs ctlz cttz", "T", 1, "call T @llvm.NAME.T(T %a, i1 true)", widths);
    check_each("zext sext", "i66", 1, "NAME T %a to i66", "i1 i4 i33 i64 i65");
    check_each("zext sext", "i7", 1, "NAME T %a to i7", "i1 i4");
    check_each("trunc", "i3", 1, "NAME T %a to i3", "i4 i9 i64 i65");
}

static void test_floats_match_the_folder(void)
{
    const char *formats = "half bfloat float double x86_fp80 fp128";
    check_each("fadd fsub fmul fdiv frem", "T", 2, "NAME T %a, %b", formats);
    check_each("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true", "i1", 2,
               "fcmp NAME T %a, %b", formats);
    check_each("fneg", "T", 1, "NAME T %a", formats);
    check_each("fptosi fptoui", "i33", 1, "NAME T %a to i33", formats);
    check_each("fptosi fptoui", "i128", 1, "NAME T %a to i128", formats);
    check_each("fptosi.sat fptoui.sat", "i9", 1, "call i9 @llvm.NAME.i9(T %a)", formats);
    check_each("fptrunc", "half", 1, "NAME T %a to half", "float double x86_fp80 fp128");
    check_each("fpext", "fp128", 1, "NAME T %a to fp128", "half bfloat float double x86_fp80");
    check_each("sitofp uitofp", "half", 1, "NAME T %a to half", "i1 i12 i32 i128");
    check_each("sitofp uitofp", "double", 1, "NAME T %a to double", "i1 i12 i64 i128");
    check_each("3 96 264 516 144", "i1", 1, "call i1 @llvm.is.fpclass(T %a, i32 NAME)", formats);
}

/* The folder ignores flags, so their meaning is spelled out here on numbers that cannot overflow. */
static bool breaks_flag(const char *spelled, int a, int b, int width)
{
    int half = 1 << (width - 1), signed_a = a >= half ? a - 2 * half : a,
        signed_b = b >= half ? b - 2 * half : b;
    bool is_signed = strstr(spelled, "nsw");
    int left = is_signed ? signed_a : a, right = is_signed ? signed_b : b;
    if (strstr(spelled, "exact"))
        return strstr(spelled, "sh")
                   ? b >= width || a % (1 << b)
                   : !b || (*spelled == 'u' ? a % b
                                            : signed_a % signed_b || (signed_a == -half && signed_b == -1));
    if (strstr(spelled, "disjoint") || strstr(spelled, "samesign"))
        return *spelled == 'o' ? a & b : (a ^ b) & half;
    if (g_str_has_prefix(spelled, "shl") && b >= width)
        return true;
    int exact = *spelled == 'a'     ? left + right
                : *spelled == 'm'   ? left * right
                : spelled[1] == 'u' ? left - right
                                    : left * (1 << b);
    return is_signed ? exact < -half || exact >= half : exact < 0 || exact >= 2 * half;
}

static void test_flags_give_poison(void)
{
    g_auto(GStrv) spellings =
        g_strsplit("add nsw,add nuw,sub nsw,sub nuw,mul nsw,mul nuw,shl nsw,shl nuw,udiv exact,sdiv "
                   "exact,lshr exact,ashr exact,or disjoint,icmp samesign ult",
                   ",", 0);
    for (char **spelled = spellings; *spelled; spelled++)
        for (int width = 1; width <= 5; width++) {
            g_autofree char *type = g_strdup_printf("i%d", width),
                            *parameters = g_strdup_printf("%s %%a, %s %%b", type, type),
                            *inst = g_strdup_printf("%s %s %%a, %%b", *spelled, type);
            struct fixture fixture = fixture_new(**spelled == 'i' ? "i1" : type, parameters, inst);
            for (int number = 0; number < 2 << 2 * width; number++) {
                int a = number >> 1 & (int)low_bits(width), b = number >> 1 >> width;
                fixture.input->arguments[0].bits = a;
                fixture.input->arguments[1].bits = b;
                const struct slot *result = interpret(&fixture, false, number & 1);
                if ((!result || result->tag & TAG_POISON) != breaks_flag(*spelled, a, b, width))
                    g_error("%s on %d, %d", inst, a, b);
            }
            fixture_free(&fixture);
        }
}

static bool has_facts(uint64_t value, uint32_t width, uint32_t facts)
{
    uint32_t kept = width - (facts & FACT_SIGN_COPIES);
    return (value || !(facts & FACT_NONZERO)) &&
           sign_extend(value, width) == sign_extend(value & low_bits(kept), kept);
}

static struct op random_op(struct random *random)
{
    static const uint16_t flags[] = {[INT_ADD] = FLAG_NUW | FLAG_NSW,
                                     [INT_SUB] = FLAG_NUW | FLAG_NSW,
                                     [INT_MUL] = FLAG_NUW | FLAG_NSW,
                                     [INT_UDIV] = FLAG_EXACT,
                                     [INT_SDIV] = FLAG_EXACT,
                                     [INT_SHL] = FLAG_NUW | FLAG_NSW,
                                     [INT_LSHR] = FLAG_EXACT,
                                     [INT_ASHR] = FLAG_EXACT,
                                     [INT_OR] = FLAG_DISJOINT,
                                     [INT_ABS] = FLAG_NSW,
                                     [INT_CTLZ] = FLAG_NSW,
                                     [INT_CTTZ] = FLAG_NSW,
                                     [INT_TRUNC] = FLAG_NUW | FLAG_NSW,
                                     [INT_ZEXT] = FLAG_NNEG,
                                     [INT_EQ] = FLAG_SAMESIGN,
                                     [INT_ULT] = FLAG_SAMESIGN,
                                     [INT_SMUL_OVERFLOWS] = 0};
    struct op op = {.kind = (uint8_t)random_below(random, INT_SMUL_OVERFLOWS + 1), .b = SLOT};
    op.flags = flags[op.kind] & random_next(random);
    op.width = op.result_width = op.kind == INT_BSWAP ? 16 : 8;
    if (op.kind >= INT_TRUNC)
        op.result_width = op.kind == INT_TRUNC                         ? 5
                          : op.kind <= INT_SEXT                        ? 12
                          : op.kind == INT_UCMP || op.kind == INT_SCMP ? 2
                                                                       : 1;
    return op;
}

static struct slot random_operand(struct random *random, uint32_t width)
{
    uint64_t small = low_bits(random_one_in(random, 2) ? width : 3),
             mask = random_one_in(random, 3) ? 0 : random_next(random) & small;
    struct slot slot =
        slot_of((random_next(random) & small) ^ (random_one_in(random, 4) ? low_bits(width) : 0));
    uint32_t facts = random_one_in(random, 4) ? FACT_NONZERO : random_one_in(random, 4) ? 2 : 0;
    slot_set_mask(&slot, facts == 2 ? mask | 7u << (width - 3) : mask, TAG_UNDEF);
    slot.facts = has_facts(slot.bits, width, facts) && slot.mask ? facts : 0;
    return slot;
}

static void test_unknown_bits_cover_every_choice(void)
{
    struct random random = {1};
    struct operand operands[3], result;
    mpz_t values[3], outcome;
    mpz_inits(values[0], values[1], values[2], outcome, NULL);
    for (int i = 0; i < 4; i++)
        operand_init(i < 3 ? &operands[i] : &result);
    for (int round = 0; round < (g_test_slow() ? 1000000 : 30000); round++) {
        struct op op = random_op(&random);
        struct slot slots[3];
        for (int i = 0; i < 3; i++)
            operand_read(&operands[i], (slots[i] = random_operand(&random, op.width), &slots[i]), op.width);
        struct bigint_failure covered = uncertain_evaluate(&op, &result, operands);
        for (int sample = 0; sample < 40; sample++) {
            for (int i = 0; i < 3; i++) {
                uint64_t value = slots[i].bits ^ (random_next(&random) & slots[i].mask);
                mpz_set_ui(values[i], has_facts(value, op.width, slots[i].facts) ? value : slots[i].bits);
            }
            struct bigint_failure failure = integer_evaluate(&op, outcome, values[0], values[1], values[2]);
            uint64_t value = mpz_get_ui(outcome);
            bool is_covered =
                failure.why
                    ? covered.why && covered.is_undefined >= failure.is_undefined
                    : covered.why || (!((value ^ mpz_get_ui(result.bits)) & ~mpz_get_ui(result.mask)) &&
                                      has_facts(value, op.result_width, result.facts));
            if (!is_covered)
                g_error("kind %d, flags %x on %lx/%lx, %lx/%lx misses %lx, %lx", op.kind, op.flags,
                        slots[0].bits, slots[0].mask, slots[1].bits, slots[1].mask, mpz_get_ui(values[0]),
                        mpz_get_ui(values[1]));
        }
    }
    mpz_clears(values[0], values[1], values[2], outcome, result.bits, result.mask, NULL);
    for (int i = 0; i < 3; i++)
        mpz_clears(operands[i].bits, operands[i].mask, NULL);
}

static void test_every_module_refines_itself(void)
{
    struct refiner *refiner = refiner_new();
    unsigned rounds = g_test_slow() ? 100000 : 3000, agreed = 0;
    for (uint64_t seed = 0; seed < rounds; seed++) {
        g_auto(scoped_context) context = context_new();
        g_auto(scoped_arena) arena = {0};
        uint8_t tape[4096];
        struct recipe recipe = {.profile = profile_default(), .tape = tape, .tape_bytes = sizeof tape};
        tape_fill(tape, sizeof tape, seed);
        g_assert_true(seed % 4 || profile_set_triple(&recipe.profile, "powerpc-linux-gnu", NULL));
        LLVMModuleRef module = recipe_build(&recipe, context, NULL);
        struct refinement result;
        refine_modules(refiner, program_lower(&arena, module), program_lower(&arena, module),
                       &(struct refine_options){.effort = seed % 5 ? EFFORT_QUICK : EFFORT_MODERATE,
                                                .seed = seed,
                                                .tests_interpreter = true},
                       &result);
        if (result.outcome == REFINE_VIOLATED)
            g_error("%s\n%s\n%s\n%s", module_to_text(module), result.counterexample.call,
                    result.counterexample.before, result.counterexample.after);
        agreed += result.outcome == REFINE_AGREES;
        refinement_clear(&result);
    }
    g_assert_cmpuint(agreed, >, rounds * 3 / 4);
    refiner_free(refiner);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    llvm_start();
    g_test_add_func("/interpreter/flags", test_flags_give_poison);
    g_test_add_func("/interpreter/unknown-bits", test_unknown_bits_cover_every_choice);
    g_test_add_func("/interpreter/integers", test_integers_match_the_folder);
    g_test_add_func("/interpreter/floats", test_floats_match_the_folder);
    g_test_add_func("/interpreter/self-refinement", test_every_module_refines_itself);
    return g_test_run();
}
