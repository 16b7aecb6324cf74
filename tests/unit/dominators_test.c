// RUN: %unit
/* Dominators and loops on random graphs, as computed and as kept by splitting, against LLVM's own. */
#include "passes/support/framework.h"
#include "passes/utils/split.h"
#include "tests/unit/fixture.h"

enum { GRAPHS = 400, MAX_BLOCKS = 14, SPLITS = 8 };

/* Each block has a phi and up to three edges, to any block but the entry. */
static LLVMValueRef random_function(LLVMContextRef context, GRand *choices)
{
    int count = g_rand_int_range(choices, 2, MAX_BLOCKS);
    g_autoptr(GString) text = g_string_new("define void @f(i8 %x) {\n");
    for (int block = 0; block < count; block++) {
        g_string_append_printf(text, "b%d: switch i8 %%x, label %%b%d [", block,
                               g_rand_int_range(choices, 1, count));
        for (int cases = g_rand_int_range(choices, 0, 3); cases > 0; cases--)
            g_string_append_printf(text, " i8 %d, label %%b%d", cases, g_rand_int_range(choices, 1, count));
        g_string_append(text, " ]\n");
    }
    LLVMValueRef function = fixture_function(context, g_string_append(text, "}")->str);
    FOR_EACH_BLOCK(block, function) {
        LLVMTypeRef type = LLVMInt8TypeInContext(context);
        LLVMValueRef phi = block_has_preds(block) ? phi_new(block, type, "") : NULL;
        FOR_EACH_PRED(pred, block)
            phi_add_entry(phi, LLVMConstInt(type, g_str_hash(LLVMGetBasicBlockName(pred)) % 3, false), pred);
    }
    return function;
}

static void compare_block(void *context, LLVMBasicBlockRef block, LLVMBasicBlockRef dominator,
                          LLVMBasicBlockRef header)
{
    const struct cfg *cfg = context;
    const struct loop *loop = block_loop(cfg, block);
    g_assert_true(block_is_reachable(cfg, block));
    g_assert_true(block_dominator(cfg, block) == dominator);
    g_assert_true((loop ? loop->header : NULL) == header);
}

static bool is_above(const struct cfg *cfg, LLVMBasicBlockRef upper, LLVMBasicBlockRef lower)
{
    while (lower && lower != upper)
        lower = block_dominator(cfg, lower);
    return lower != NULL;
}

/* The tree must be LLVM's, and the quick queries must agree with a walk up the tree. */
static void assert_right(struct cfg *cfg, LLVMValueRef function)
{
    fixture_assert_valid(function);
    bridge_visit_structure(function, compare_block, cfg);
    FOR_EACH_BLOCK(a, function) {
        FOR_EACH_BLOCK(b, function) {
            if (!block_is_reachable(cfg, a) || !block_is_reachable(cfg, b))
                continue;
            g_assert_cmpint(block_dominates(cfg, a, b), ==, is_above(cfg, a, b));
            LLVMBasicBlockRef common = a;
            while (!is_above(cfg, common, b))
                common = block_dominator(cfg, common);
            g_assert_true(block_common_dominator(cfg, a, b) == common);
        }
    }
}

static LLVMBasicBlockRef random_block(LLVMValueRef function, GRand *choices)
{
    LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function);
    for (int steps = g_rand_int_range(choices, 0, (int)LLVMCountBasicBlocks(function)); steps > 0; steps--)
        block = LLVMGetNextBasicBlock(block);
    return block;
}

static void split_somewhere(struct function_state *state, GRand *choices)
{
    LLVMBasicBlockRef block = random_block(state->function, choices);
    if (g_rand_boolean(choices)) {
        split_block(state->cfg, LLVMGetBasicBlockTerminator(block), "tail");
        return;
    }
    unsigned index = (unsigned)g_rand_int_range(choices, 0, (int)block_successor_count(block));
    g_assert_nonnull(split_edge(state->cfg, block, index, g_rand_boolean(choices)));
}

static void assert_no_critical_edge(LLVMValueRef function, bool merge_identical)
{
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_SUCC(succ, block)
            g_assert_false(edge_is_critical(block, succ, merge_identical));
}

static void test_random_graphs(void)
{
    g_autoptr(GRand) choices = g_rand_new_with_seed(1);
    for (int graph = 0; graph < GRAPHS; graph++) {
        g_auto(scoped_context) context = context_new();
        g_auto(scoped_arena) arena = {0};
        struct function_state *state = state_open(&arena, random_function(context, choices));
        state_provide(state, NEED_LOOPS);
        assert_right(state->cfg, state->function);
        for (int i = 0; i < graph % SPLITS; i++)
            split_somewhere(state, choices);
        assert_right(state->cfg, state->function);
        bool merge_identical = g_rand_boolean(choices);
        split_critical_edges(&arena, state->cfg, state->function, merge_identical);
        assert_right(state->cfg, state->function);
        assert_no_critical_edge(state->function, merge_identical);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dominators/random-graphs", test_random_graphs);
    return g_test_run();
}
