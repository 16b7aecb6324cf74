// RUN: %unit
/* The generator calls every intrinsic and library function that the interpreter models. */
#include "generators/recipe.h"
#include "ir/module.h"
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/lower/lower.h"
#include "oracles/interp/modelled.h"

enum { TAPE_BYTES = 4096 };

static void note_callees(GHashTable *names, LLVMModuleRef module)
{
    FOR_EACH_FUNCTION(function, module) {
        unsigned id = LLVMGetIntrinsicID(function);
        if (LLVMGetFirstUse(function))
            g_hash_table_add(names, id ? intrinsic_base_name(id) : g_strdup(value_name(function)));
    }
}

static GHashTable *generated_callees(void)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct profile profiles[] = {profile_default(), profile_default(), profile_default(), profile_default()};
    memset(profiles[0].percent, 60, sizeof profiles[0].percent);
    profiles[0].percent[FEATURE_IDIOM_FUNCTIONS] = 0;
    for (int feature = FEATURE_IDIOM_FUNCTIONS; feature <= FEATURE_RUNTIME_IDIOMS; feature++)
        profiles[1].percent[feature] = feature == FEATURE_IDIOM_FUNCTIONS ? 100
                                       : feature >= FEATURE_VECTOR_IDIOMS ? 40
                                                                          : 5;
    profiles[1].percent[FEATURE_FLOATS] = profiles[1].percent[FEATURE_VECTORS] = 60;
    profiles[1].percent[FEATURE_LIBRARY_CALLS] = 80;
    for (int i = 2; i < 4; i++) {
        g_assert_true(
            profile_set_triple(&profiles[i], i == 2 ? "x86_64-linux-gnu" : "aarch64-linux-gnu", NULL));
        profiles[i].percent[FEATURE_TARGET_INTRINSICS] = 100;
        profiles[i].percent[FEATURE_FLOATS] = profiles[i].percent[FEATURE_FLOAT_ENVIRONMENT] = 70;
    }
    for (uint64_t seed = 0; seed < 28000; seed++) {
        uint8_t tape[TAPE_BYTES];
        tape_fill(tape, sizeof tape, seed);
        g_auto(scoped_context) context = context_new();
        struct recipe recipe = {.profile = profiles[seed < 20000 ? seed % 3 != 0 : 2 + seed % 2],
                                .tape = tape,
                                .tape_bytes = sizeof tape};
        note_callees(names, recipe_build(&recipe, context, NULL));
    }
    return names;
}

/* What only a front end has a use for, or only a pass writes. */
static const char *const left_out[] = {
    "llvm.*annotation", "llvm.pseudoprobe", "llvm.fake.use", "llvm.threadlocal.address", "llvm.eh.typeid.for",
    "llvm.va_copy", "llvm.invariant.*", "llvm.experimental.guard", "llvm.experimental.deoptimize",
    "llvm.allow.runtime.check", "llvm.allow.sanitize.*", "llvm.ssa.copy", "llvm.preserve.static.offset",
    "llvm.start.loop.iterations", "llvm.loop.decrement.reg", "v*printf", "__*", "_Z*St*", "_Zn?j", "atexit",
    "qsort", "bsearch", "llvm.call.preallocated.*",
    /* The interpreter has these for the output of the loop vectorizer. */
    "llvm.vp.*", "llvm.experimental.vp.*", "llvm.experimental.vector.*", "llvm.experimental.cttz.elts",
    "llvm.experimental.get.vector.length", "llvm.loop.dependence.*", "llvm.vector.*interleave3",
    "llvm.vector.*interleave4", "llvm.vector.*interleave5", "llvm.vector.*interleave6",
    "llvm.vector.*interleave7", "llvm.vector.*interleave8", "llvm.vector.partial.reduce.*",
    "llvm.vector.splice.*", "llvm.vscale"};

static void expect_generated(GHashTable *names, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(left_out); i++)
        if (g_pattern_match_simple(left_out[i], name))
            return;
    if (!g_hash_table_contains(names, name)) {
        g_test_message("the interpreter models %s, but no generated module calls it", name);
        g_test_fail();
    }
}

static void test_all_that_is_modelled_is_generated(void)
{
    g_autoptr(GHashTable) names = generated_callees();
    for (unsigned id = 1; id < intrinsic_count(); id++) {
        g_autofree char *name = intrinsic_is_modelled(id) ? intrinsic_base_name(id) : NULL;
        if (name)
            expect_generated(names, name);
    }
    const struct libc_function *const tables[] = {libc_strings, libc_output, libc_runtime};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const struct libc_function *function = tables[i]; function->name; function++)
            expect_generated(names, function->name);
    /* Each function of libm has three rows, which differ only in the type. The second is for float. */
    for (const struct libc_function *function = libc_math; function->name; function += 3)
        expect_generated(names, function[g_hash_table_contains(names, function[1].name)].name);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    llvm_start();
    g_test_add_func("/vocabulary/all-that-is-modelled-is-generated", test_all_that_is_modelled_is_generated);
    return g_test_run();
}
