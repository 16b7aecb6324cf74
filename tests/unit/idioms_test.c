// RUN: %unit
/* Every idiom gives valid code that runs. */
#include "generators/builder/idioms/notation.h"
#include "generators/recipe.h"
#include "ir/module.h"
#include "ir/target.h"

enum { TAPE_BYTES = 4096 };

static LLVMModuleRef instantiate(LLVMContextRef context, const struct profile *profile, const char *line,
                                 uint64_t seed)
{
    uint8_t tape[TAPE_BYTES];
    tape_fill(tape, sizeof tape, seed + g_str_hash(line));
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("idiom", context);
    LLVMSetTarget(module, profile->triple);
    LLVMSetModuleDataLayout(module, target_layout(profile->triple));
    struct builder builder;
    builder_start(&builder, profile, (struct tape){tape, tape + sizeof tape}, module);
    build_idiom_function(&builder, idiom_parse(line));
    builder_finish(&builder);
    return module;
}

static GPtrArray *all_lines(void)
{
    const struct family *const tables[] = {integer_families, float_families, memory_families};
    GPtrArray *lines = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const struct family *family = tables[i]; family->lines; family++)
            for (unsigned j = 0; j < family->count; j++)
                g_ptr_array_add(lines, (char *)family->lines[j]);
    return lines;
}

static void test_every_idiom_is_valid(void)
{
    g_autoptr(GPtrArray) lines = all_lines();
    struct profile profile = profile_default();
    memset(profile.percent, 40, sizeof profile.percent);
    for (unsigned i = 0; i < lines->len; i++) {
        g_auto(scoped_context) context = context_new();
        for (uint64_t seed = 0; seed < (g_test_slow() ? 400 : 25); seed++) {
            LLVMModuleRef module = instantiate(context, &profile, lines->pdata[i], seed);
            g_autofree char *problem = module_verify(module);
            if (!problem)
                continue;
            g_test_message("%s: %s\n%s", (char *)lines->pdata[i], problem, module_to_text(module));
            g_test_fail();
            break;
        }
    }
}

static void test_every_idiom_has_defined_runs(void)
{
    g_autoptr(GPtrArray) lines = all_lines();
    struct profile profile = profile_default();
    struct refiner *refiner = refiner_new();
    for (unsigned i = 0; i < lines->len; i++) {
        g_auto(scoped_context) context = context_new();
        g_auto(scoped_arena) arena = {0};
        unsigned defined = 0;
        for (uint64_t seed = 0; seed < 16 && defined < 4; seed++)
            defined += refine_finds_defined_run(
                refiner, program_lower(&arena, instantiate(context, &profile, lines->pdata[i], seed)), seed);
        if (defined < 4) {
            g_test_message("seldom defined: %s", (char *)lines->pdata[i]);
            g_test_fail();
        }
    }
    refiner_free(refiner);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    llvm_start();
    g_test_add_func("/idioms/every-idiom-is-valid", test_every_idiom_is_valid);
    g_test_add_func("/idioms/every-idiom-has-defined-runs", test_every_idiom_has_defined_runs);
    return g_test_run();
}
