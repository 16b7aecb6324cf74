// RUN: %unit
#include "generators/recipe.h"
#include "ir/module.h"
#include "ir/walk.h"

enum { TAPE_BYTES = 8192 };

static LLVMModuleRef generate(LLVMContextRef context, const struct profile *profile, uint64_t seed,
                              size_t tape_bytes)
{
    uint8_t tape[TAPE_BYTES];
    tape_fill(tape, tape_bytes, seed);
    return recipe_build(&(struct recipe){.profile = *profile, .tape = tape, .tape_bytes = tape_bytes},
                        context, NULL);
}

static void assert_valid(LLVMModuleRef module, uint64_t seed)
{
    g_autofree char *problem = module_verify(module);
    if (problem)
        g_error("seed %" G_GUINT64_FORMAT ": %s\n%s", seed, problem, module_to_text(module));
}

static unsigned rounds(unsigned quick)
{
    return g_test_slow() ? 30 * quick : quick;
}

static void test_every_tape_is_valid(void)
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    llvm_start();
    g_test_add_func("/generator/every tape is valid", test_every_tape_is_valid);
    return g_test_run();
}
