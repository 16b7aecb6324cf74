// RUN: %unit
#include "base/random.h"
#include "ir/edit.h"
#include "passes/utils/ssa_updater.h"
#include "tests/unit/fixture.h"

static LLVMValueRef number(LLVMContextRef context, unsigned value)
{
    return LLVMConstInt(LLVMInt32TypeInContext(context), value, false);
}

static void test_adds_only_needed_phis(void)
{
    g_auto(scoped_context) context = context_new();
    LLVMValueRef f = fixture_function(context, "define i32 @f(i1 %c, i32 %x) {\n"
                                               "entry: br i1 %c, label %set, label %outer\n"
                                               "set: br i1 %c, label %outer, label %outer\n"
                                               "outer: br label %inner\n"
                                               "inner: br i1 %c, label %inner, label %exit\n"
                                               "exit: ret i32 0\n"
                                               "island: br label %island }");
    LLVMValueRef undef = LLVMGetUndef(LLVMInt32TypeInContext(context)), x = fixture_value(f, "x");
    g_auto(scoped_ssa_updater) ssa = {0};
    ssa_begin(&ssa, undef, "v");
    ssa_define(&ssa, fixture_block(f, "set"), x);
    LLVMValueRef phi = ssa_value_at_start(&ssa, fixture_block(f, "exit"));
    g_assert_true(inst_block(phi) == fixture_block(f, "outer"));
    g_assert_true(phi_value_for(phi, fixture_block(f, "entry")) == undef);
    g_assert_true(phi_value_for(phi, fixture_block(f, "set")) == x);
    g_assert_true(ssa_value_at_end(&ssa, fixture_block(f, "inner")) == phi);
    g_assert_true(ssa_value_at_start(&ssa, fixture_block(f, "set")) == undef);
    g_assert_true(ssa_value_at_end(&ssa, fixture_block(f, "island")) == undef);
    g_assert_cmpuint(ssa.new_phis.count, ==, 1);
    fixture_assert_valid(f);
}

/* Each block but the last branches to the next, and to a random one if there is a `random`. */
static LLVMValueRef build_graph(LLVMContextRef context, LLVMBasicBlockRef *blocks, unsigned count,
                                struct random *random)
{
    LLVMValueRef f = fixture_function(context, "declare void @f(i1)");
    for (unsigned i = 0; i < count; i++)
        blocks[i] = LLVMAppendBasicBlockInContext(context, f, "");
    for (unsigned i = 0; i < count; i++) {
        g_auto(scoped_builder) builder = builder_at_end(blocks[i]);
        if (i + 1 == count)
            LLVMBuildRetVoid(builder);
        else
            LLVMBuildCondBr(builder, LLVMGetParam(f, 0), blocks[i + 1],
                            blocks[random ? 1 + random_below(random, count - 1) : i + 1]);
    }
    return f;
}

static void test_deep_graph(void)
{
    enum { COUNT = 200000 };
    g_auto(scoped_context) context = context_new();
    g_autofree LLVMBasicBlockRef *blocks = g_new(LLVMBasicBlockRef, COUNT);
    build_graph(context, blocks, COUNT, NULL);
    g_auto(scoped_ssa_updater) ssa = {0};
    ssa_begin(&ssa, number(context, 0), "");
    ssa_define(&ssa, blocks[0], number(context, 1));
    g_assert_true(ssa_value_at_start(&ssa, blocks[COUNT - 1]) == number(context, 1));
}

/* Takes a random path, on which the updater's answer must always evaluate to the last definition passed. */
static void walk_graph(struct ssa_updater *ssa, LLVMBasicBlockRef block, const struct map *definitions,
                       struct random *random)
{
    LLVMValueRef current = ssa->initial;
    struct map phis = {.arena = definitions->arena};
    for (int steps = 0; steps < 50 && block_successor_count(block); steps++) {
        LLVMBasicBlockRef from = block;
        current = map_has(definitions, from) ? map_get(definitions, from) : current;
        block = block_successor(from, (unsigned)random_below(random, 2));
        FOR_EACH_PHI(phi, block) {
            LLVMValueRef incoming = phi_value_for(phi, from);
            map_put(&phis, phi, LLVMIsAPHINode(incoming) ? map_get(&phis, incoming) : incoming);
        }
        LLVMValueRef answer = ssa_value_at_start(ssa, block);
        g_assert_true((LLVMIsAPHINode(answer) ? map_get(&phis, answer) : answer) == current);
    }
}

static void test_random_graphs(void)
{
    enum { COUNT = 12 };
    struct random random = {1};
    g_auto(scoped_ssa_updater) ssa = {0};
    for (int round = 0; round < 300; round++) {
        g_auto(scoped_context) context = context_new();
        g_auto(scoped_arena) arena = {0};
        struct map definitions = {.arena = &arena};
        LLVMBasicBlockRef blocks[COUNT];
        LLVMValueRef f = build_graph(context, blocks, COUNT, &random);
        ssa_begin(&ssa, number(context, COUNT), "v");
        for (unsigned i = 0; i < COUNT; i++) {
            if (!random_one_in(&random, 4))
                continue;
            map_put(&definitions, blocks[i], number(context, i));
            ssa_define(&ssa, blocks[i], number(context, i));
        }
        for (unsigned i = 0, first = (unsigned)random_below(&random, COUNT); i < COUNT; i++)
            ssa_value_at_start(&ssa, blocks[(first + i * 5) % COUNT]);
        fixture_assert_valid(f);
        walk_graph(&ssa, blocks[0], &definitions, &random);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ssa-updater/adds-only-needed-phis", test_adds_only_needed_phis);
    g_test_add_func("/ssa-updater/deep-graph", test_deep_graph);
    g_test_add_func("/ssa-updater/random-graphs", test_random_graphs);
    return g_test_run();
}
