// RUN: %unit
#include "generators/recipe.h"
#include "ir/module.h"

enum { CASES = 3000 };

static char *change(const char *base, const struct pattern_step *step, uint64_t seed)
{
    uint8_t tape[2048];
    tape_fill(tape, sizeof tape, seed);
    g_autoptr(GBytes) bytes = base ? g_bytes_new_static(base, strlen(base)) : NULL;
    struct recipe recipe = {.profile = profile_default(),
                            .base = bytes,
                            .pattern = step,
                            .tape = tape,
                            .tape_bytes = sizeof tape};
    g_autoptr(GError) error = NULL;
    char *text = recipe_to_text(&recipe, &error);
    g_assert_no_error(error);
    return text;
}

/* The verifier would let a reduction of floats take integers, and the other way round. */
static void test_patterns_are_valid(void)
{
    g_autoptr(GRegex) mistyped = g_regex_new("reduce\\.(f[a-z]+\\.v\\d+i|[^f][a-z]+\\.v\\d+b?f)", 0, 0, NULL);
    g_autofree char *text = NULL;
    unsigned reductions = 0;
    for (uint64_t seed = 0; seed < CASES; seed++) {
        const struct pattern_step step = {.change = seed % 2 ? PATTERN_SWEEP : PATTERN_GROW};
        char *next = change(seed % 4 ? text : NULL, &step, seed);
        g_free(text);
        text = next;
        g_assert_false(g_regex_match(mistyped, text, 0, NULL));
        reductions += strstr(text, "llvm.vector.reduce.") != NULL;
    }
    g_assert_cmpuint(reductions, >, 0);
}

static bool some_change_has(struct compared_pair pair, const char *wanted)
{
    const char *base = "define i32 @f(i32 %x) {\n  %r = add i32 %x, 1234\n  ret i32 %r\n}\n";
    const struct pattern_step step = {PATTERN_GROW, 1, {pair}};
    for (uint64_t seed = 0; seed < CASES; seed++) {
        g_autofree char *text = change(base, &step, seed);
        if (strstr(text, wanted))
            return true;
    }
    return false;
}

static void test_compared_numbers_are_tried(void)
{
    g_assert_true(some_change_has((struct compared_pair){1234, 7654321}, ", 7654321"));
    g_assert_true(some_change_has((struct compared_pair){1000234, 5000000}, ", 4001000"));
    g_assert_true(some_change_has((struct compared_pair){32, 200}, "add i200 "));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    llvm_start();
    g_test_add_func("/patterns/valid", test_patterns_are_valid);
    g_test_add_func("/patterns/compared-numbers", test_compared_numbers_are_tried);
    return g_test_run();
}
