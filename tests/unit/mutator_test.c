// RUN: %unit %root/tests/generators/Inputs/seed.ll
/* Properties of mutated modules, over fixed seeds. `-m slow` tries thirty times as many. */
#include "generators/mutator/mutator.h"
#include "generators/recipe.h"
#include "ir/module.h"
#include "ir/walk.h"

enum { TAPE_BYTES = 2048 };

static GBytes *seed_file;

static unsigned rounds(unsigned quick)
{
    return g_test_slow() ? 30 * quick : quick;
}

static struct recipe recipe_of(uint8_t tape[TAPE_BYTES], uint64_t seed, GBytes *base, GBytes *donor)
{
    tape_fill(tape, TAPE_BYTES, seed);
    return (struct recipe){
        .profile = profile_default(), .base = base, .donor = donor, .tape = tape, .tape_bytes = TAPE_BYTES};
}

static char *text_of(const struct recipe *recipe)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = recipe_build(recipe, context, NULL);
    g_autofree char *problem = module_verify(module);
    g_assert_cmpstr(problem, ==, NULL);
    return module_to_text(module);
}

static GBytes *bytes_of(const char *text)
{
    return g_bytes_new_take(g_strdup(text), strlen(text));
}

static GBytes *generated(uint64_t seed)
{
    uint8_t tape[TAPE_BYTES];
    struct recipe recipe = recipe_of(tape, seed, NULL, NULL);
    g_autofree char *text = text_of(&recipe);
    return bytes_of(text);
}

/* Without the verifier's help, and through generations of mutants. */
static void test_mutations_keep_modules_valid(void)
{
    uint8_t tape[TAPE_BYTES];
    for (uint64_t seed = 0; seed < rounds(600); seed++) {
        g_autoptr(GBytes) base = generated(seed), donor = generated(~seed);
        g_auto(scoped_context) context = context_new();
        LLVMModuleRef module = module_parse_trusted(context, "base", base, NULL);
        for (uint64_t generation = 0; generation < 6; generation++) {
            struct recipe recipe = recipe_of(tape, hash_add(seed, generation), base, donor);
            mutate_in_place(module, &(struct mutation_input){&recipe.profile, recipe.base, recipe.donor},
                            &(struct tape){tape, tape + sizeof tape}, UINT_MAX);
            g_autofree char *problem = module_verify(module);
            if (problem)
                g_error("seed %" G_GUINT64_FORMAT ": %s\n%s", seed, problem, module_to_text(module));
        }
    }
}

static void test_invalid_changes_are_left_out(void)
{
    g_autoptr(GBytes) base = bytes_of("define void @f(ptr %p, i1 %c) {\n"
                                      "  call void @llvm.assume(i1 true) [\"nonnull\"(ptr %p)]\n"
                                      "  ret void\n}\n");
    uint8_t tape[TAPE_BYTES];
    unsigned invalid = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct recipe recipe = recipe_of(tape, seed, base, NULL);
        g_free(text_of(&recipe));
        g_auto(scoped_context) context = context_new();
        LLVMModuleRef module = module_parse_trusted(context, "base", base, NULL);
        mutate_in_place(module, &(struct mutation_input){&recipe.profile, recipe.base, recipe.donor},
                        &(struct tape){tape, tape + sizeof tape}, UINT_MAX);
        g_autofree char *problem = module_verify(module);
        invalid += problem != NULL;
    }
    g_assert_cmpuint(invalid, >, 0);
}

static void test_the_tape_alone_decides(void)
{
    uint8_t tape[TAPE_BYTES];
    struct recipe recipe = recipe_of(tape, 0, seed_file, seed_file);
    recipe.tape_bytes = 0;
    g_autofree char *unchanged = text_of(&recipe);
    g_auto(scoped_context) context = context_new();
    g_autofree char *original = module_to_text(module_parse_trusted(context, "seed", seed_file, NULL));
    g_assert_cmpstr(unchanged, ==, original);
    unsigned changed = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        recipe = recipe_of(tape, seed, seed_file, seed_file);
        g_autofree char *first = text_of(&recipe), *second = text_of(&recipe);
        g_assert_cmpstr(first, ==, second);
        changed += !g_str_equal(first, original);
    }
    g_assert_cmpuint(changed, >=, 190);
}

static void test_every_kind_of_change_appears(void)
{
    static const char *const changes[] = {"%more = add nsw i32 %total, %wide",
                                          "%more = add i32 %wide, %total",
                                          "%more = add i32 %total, %n",
                                          "%more = mul i32 %total, %wide",
                                          "%again = icmp slt i32 %i, %count",
                                          "%count = and i32 %n, 4",
                                          "ptr %at, align 2, !range",
                                          "@note(i32 noundef %wide)",
                                          "@sum(ptr noundef %p",
                                          "= phi i8 [ 0, %entry ]",
                                          "label %noisy, label %noisy",
                                          "@twin(",
                                          "call i8 @spliced(",
                                          "= urem i8 "};
    g_autoptr(GBytes) donor = bytes_of("define i8 @g(i8 %x) {\n  %y = urem i8 %x, 77\n  ret i8 %y\n}\n");
    g_autoptr(GString) all = g_string_new(NULL);
    uint8_t tape[TAPE_BYTES];
    for (uint64_t seed = 0; seed < 8000; seed++) {
        struct recipe recipe = recipe_of(tape, seed, seed_file, donor);
        g_autofree char *text = text_of(&recipe);
        g_string_append(all, text);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        if (!strstr(all->str, changes[i]))
            g_error("no mutant has '%s'", changes[i]);
}

/* Chance alone would set true and false flags equally often, and hardly hit on the exact range. */
static void test_facts_come_from_a_run(void)
{
    g_autoptr(GBytes) base = bytes_of("@g = constant i16 12345\n"
                                      "define i16 @f() {\n"
                                      "  %x = load i16, ptr @g\n"
                                      "  %fits = add i16 %x, 30000\n"
                                      "  %drops = lshr i16 %fits, 1\n"
                                      "  %apart = or i16 %drops, 1\n"
                                      "  ret i16 %apart\n}\n");
    uint8_t tape[TAPE_BYTES];
    unsigned true_flags = 0, false_flags = 0, tight_ranges = 0;
    for (uint64_t seed = 0; seed < 7000; seed++) {
        struct recipe recipe = recipe_of(tape, seed, base, NULL);
        g_autofree char *text = text_of(&recipe);
        true_flags += strstr(text, "%fits = add nuw i16") && strstr(text, "%apart = or disjoint");
        false_flags += strstr(text, "%fits = add nsw i16") && strstr(text, "%drops = lshr exact");
        tight_ranges += strstr(text, "i16 0, i16 12346}") != NULL;
    }
    g_assert_cmpuint(true_flags, >, 4 * false_flags + 20);
    g_assert_cmpuint(tight_ranges, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 2);
    llvm_start();
    seed_file = module_read_bytes(argv[1], NULL);
    g_test_add_func("/mutator/mutations-keep-modules-valid", test_mutations_keep_modules_valid);
    g_test_add_func("/mutator/invalid-changes-are-left-out", test_invalid_changes_are_left_out);
    g_test_add_func("/mutator/the-tape-alone-decides", test_the_tape_alone_decides);
    g_test_add_func("/mutator/every-kind-of-change-appears", test_every_kind_of_change_appears);
    g_test_add_func("/mutator/facts-come-from-a-run", test_facts_come_from_a_run);
    return g_test_run();
}
