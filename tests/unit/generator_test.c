// RUN: %unit
/* Properties of generated modules, over fixed seeds. `-m slow` tries thirty times as many. */
#include "generators/recipe.h"
#include "generators/tuner.h"
#include "ir/attributes.h"
#include "ir/module.h"

enum { TAPE_BYTES = 8192 };

static unsigned rounds(unsigned quick)
{
    return g_test_slow() ? 30 * quick : quick;
}

static LLVMModuleRef generate(LLVMContextRef context, const struct profile *profile, uint64_t seed,
                              size_t tape_bytes)
{
    uint8_t tape[TAPE_BYTES];
    tape_fill(tape, tape_bytes, seed);
    return recipe_build(&(struct recipe){.profile = *profile, .tape = tape, .tape_bytes = tape_bytes},
                        context, NULL);
}

static char *generate_text(const struct profile *profile, uint64_t seed, size_t tape_bytes)
{
    g_auto(scoped_context) context = context_new();
    return module_to_text(generate(context, profile, seed, tape_bytes));
}

static void assert_valid(LLVMModuleRef module, uint64_t seed)
{
    g_autofree char *problem = module_verify(module);
    if (problem)
        g_error("seed %" G_GUINT64_FORMAT ": %s\n%s", seed, problem, module_to_text(module));
}

static void test_random_tapes_are_valid(void)
{
    struct profile profiles[] = {profile_default(), profile_default(), profile_default(), profile_default()};
    memset(profiles[1].percent, 70, sizeof profiles[1].percent);
    g_assert_true(profile_set_triple(&profiles[2], "powerpc-linux-gnu", NULL));
    g_assert_true(profile_set_triple(&profiles[3], "", NULL));
    profile_set_min_size(&profiles[3], 150);
    for (uint64_t seed = 0; seed < rounds(8000); seed++) {
        g_auto(scoped_context) context = context_new();
        assert_valid(generate(context, &profiles[seed % 4], seed, seed % 5 ? TAPE_BYTES : seed % 400), seed);
    }
}

/* These differ in the address spaces of allocas, globals and functions, and in the size of pointers. */
static void test_modules_are_valid_for_all_targets(void)
{
    static const char *const triples[] = {"amdgcn-amd-amdhsa",
                                          "r600",
                                          "nvptx64-nvidia-cuda",
                                          "nvptx",
                                          "avr",
                                          "wasm32",
                                          "spirv64",
                                          "spirv",
                                          "bpf",
                                          "msp430",
                                          "hexagon",
                                          "xcore",
                                          "m68k",
                                          "s390x",
                                          "arm64_32-apple-ios",
                                          "i686-windows-msvc"};
    for (size_t i = 0; i < G_N_ELEMENTS(triples); i++) {
        struct profile profile = profile_default();
        g_assert_true(profile_set_triple(&profile, triples[i], NULL));
        for (uint64_t seed = 0; seed < rounds(300); seed++) {
            if (seed == rounds(100))
                memset(profile.percent, 70, sizeof profile.percent);
            g_auto(scoped_context) context = context_new();
            assert_valid(generate(context, &profile, seed, TAPE_BYTES), seed);
        }
    }
}

/* Fuzzing engines favour runs of one byte, which repeat one choice for as long as it is allowed. */
static void test_monotonous_tapes_are_valid(void)
{
    uint8_t tape[TAPE_BYTES];
    for (uint64_t seed = 0; seed < rounds(1500); seed++) {
        struct random random = {seed};
        size_t start = random_below(&random, 200), period = 1 + random_below(&random, 3);
        tape_fill(tape, start + period, seed);
        for (size_t i = start + period; i < sizeof tape; i++)
            tape[i] = seed % 7 ? tape[i - period] : 255;
        g_auto(scoped_context) context = context_new();
        struct recipe recipe = {.profile = profile_default(), .tape = tape, .tape_bytes = sizeof tape};
        LLVMModuleRef module = recipe_build(&recipe, context, NULL);
        assert_valid(module, seed);
        g_assert_cmpuint(module_instruction_count(module), <, 2000);
    }
}

static void test_only_the_bytes_read_matter(void)
{
    struct profile profile = profile_default();
    uint8_t tape[TAPE_BYTES];
    for (uint64_t seed = 0; seed < rounds(200); seed++) {
        tape_fill(tape, sizeof tape, seed);
        g_auto(scoped_context) context = context_new();
        size_t read_bytes;
        struct recipe recipe = {.profile = profile, .tape = tape, .tape_bytes = sizeof tape};
        g_autofree char *whole = module_to_text(recipe_build(&recipe, context, &read_bytes));
        g_autofree char *cut = generate_text(&profile, seed, read_bytes);
        g_assert_cmpstr(whole, ==, cut);
    }
}

static size_t total_size(const struct profile *profile, size_t tape_bytes, unsigned modules)
{
    size_t total = 0;
    for (uint64_t seed = 0; seed < modules; seed++) {
        g_auto(scoped_context) context = context_new();
        total += module_instruction_count(generate(context, profile, seed, tape_bytes));
    }
    return total;
}

static void test_shorter_tapes_give_smaller_modules(void)
{
    struct profile profile = profile_default();
    g_assert_cmpuint(total_size(&profile, 0, 1), ==, 1);
    for (size_t bytes = 100; bytes <= 400; bytes *= 2)
        g_assert_cmpuint(total_size(&profile, bytes, 100), <, total_size(&profile, 2 * bytes, 100));
}

static void test_min_size_is_reached(void)
{
    struct profile profile = profile_default();
    for (unsigned size = 1; size < 300; size++) {
        profile_set_min_size(&profile, size);
        g_auto(scoped_context) context = context_new();
        LLVMModuleRef module = generate(context, &profile, size, profile_tape_bytes(&profile));
        g_assert_cmpuint(module_instruction_count(module), >=, size);
    }
}

static void test_most_modules_have_a_defined_run(void)
{
    struct profile profile = profile_default();
    struct refiner *refiner = refiner_new();
    unsigned defined = 0, count = rounds(2000);
    for (uint64_t seed = 0; seed < count; seed++) {
        g_auto(scoped_context) context = context_new();
        g_auto(scoped_arena) arena = {0};
        const struct program *program = program_lower(&arena, generate(context, &profile, seed, TAPE_BYTES));
        defined += refine_finds_defined_run(refiner, program, seed);
    }
    refiner_free(refiner);
    g_test_message("%u of %u modules have a defined run", defined, count);
    g_assert_cmpuint(100 * defined, >=, 80 * count);
}

static void test_every_construct_appears(void)
{
    static const char *const words[] = {" phi ",        " select ",       " switch ",
                                        " indirectbr ", " invoke ",       " resume ",
                                        " unreachable", " freeze ",       " undef",
                                        " poison",      " nsw ",          " nuw ",
                                        " exact ",      " disjoint ",     " samesign ",
                                        " nneg ",       " nnan ",         " inbounds ",
                                        " ptrtoint ",   " inttoptr ",     " shufflevector ",
                                        " volatile ",   " atomicrmw",     " va_arg ",
                                        " musttail ",   " byval(",        " noalias ",
                                        " range(",      "!range",         "!nonnull",
                                        "!prof",        "!llvm.loop",     "@llvm.memcpy",
                                        "@malloc",      "@llvm.lifetime", " i128 ",
                                        " i7 ",         " half ",         " weak ",
                                        " weak_odr ",   " linkonce ",     " linkonce_odr ",
                                        " private ",    "@twin",          " extern_weak ",
                                        "addrspace(1)", "denormal-fp",    " available_externally "};
    struct profile profile = profile_default();
    g_autoptr(GString) all = g_string_new(NULL);
    for (uint64_t seed = 0; seed < 3000; seed++) {
        g_autofree char *text = generate_text(&profile, seed, TAPE_BYTES);
        g_string_append(all, text);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (!strstr(all->str, words[i]))
            g_error("no module has '%s'", words[i]);
}

static void test_tuner_learns_what_a_pass_needs(void)
{
    static const struct {
        const char *pass;
        enum feature feature;
    } needs[] = {{"mergefunc", FEATURE_TWINS},
                 {"lower-atomic", FEATURE_ATOMICS},
                 {"loop-vectorize", FEATURE_ARRAY_LOOPS}};
    struct profile start = profile_default();
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++) {
        g_autoptr(scoped_subject) subject =
            subject_open(&(struct subject_spec){.passes = needs[i].pass}, NULL);
        struct tuner tuner;
        tuner_init(&tuner, &start, TUNER_STAGE_CASES);
        tuner_try_subject(&tuner, subject);
        struct profile tuned = tuner.learnt;
        g_assert_cmpuint(tuned.percent[needs[i].feature], >=, 80);
        for (int feature = 0; feature < FEATURE_COUNT; feature++)
            g_assert_cmpuint(tuned.percent[feature], >, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    llvm_start();
    g_test_add_func("/generator/all-targets", test_modules_are_valid_for_all_targets);
    g_test_add_func("/generator/random-tapes-are-valid", test_random_tapes_are_valid);
    g_test_add_func("/generator/monotonous-tapes-are-valid", test_monotonous_tapes_are_valid);
    g_test_add_func("/generator/only-the-bytes-read-matter", test_only_the_bytes_read_matter);
    g_test_add_func("/generator/shorter-tapes-give-smaller-modules", test_shorter_tapes_give_smaller_modules);
    g_test_add_func("/generator/min-size-is-reached", test_min_size_is_reached);
    g_test_add_func("/generator/every-construct-appears", test_every_construct_appears);
    g_test_add_func("/generator/tuner-learns-what-a-pass-needs", test_tuner_learns_what_a_pass_needs);
    g_test_add_func("/generator/most-modules-have-a-defined-run", test_most_modules_have_a_defined_run);
    return g_test_run();
}
