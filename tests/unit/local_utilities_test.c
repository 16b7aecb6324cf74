// RUN: %unit
/* The local utilities, where no pass shows them on their own. */
#include "ir/edit.h"
#include "passes/utils/blocks.h"
#include "passes/utils/dead.h"
#include "passes/utils/simplify.h"
#include "tests/unit/fixture.h"

static LLVMValueRef returned_by(LLVMValueRef function)
{
    return operand(LLVMGetBasicBlockTerminator(LLVMGetLastBasicBlock(function)), 0);
}

static size_t size_of(LLVMValueRef function)
{
    return module_instruction_count(LLVMGetGlobalParent(function));
}

/* An instruction, and the operand or constant that it simplifies to. */
static const char *const identities[][2] = {
    {"add i8 0, %x", "i8 %x"},
    {"sub i8 %x, %x", "i8 0"},
    {"sub i8 0, %x", NULL},
    {"mul i8 %x, 0", "i8 0"},
    {"mul i8 1, %x", "i8 %x"},
    {"and i8 %x, -1", "i8 %x"},
    {"or i8 -1, %x", "i8 -1"},
    {"or i8 %x, %x", "i8 %x"},
    {"xor i8 %flipped, 5", "i8 %x"},
    {"xor i8 %flipped, 4", NULL},
    {"shl i8 0, %x", "i8 0"},
    {"sdiv i8 %x, 1", "i8 %x"},
    {"sdiv i8 1, %x", NULL},
    {"urem i8 %x, %x", "i8 0"},
    {"add nuw i8 3, 4", "i8 7"},
    {"call i8 @llvm.umin(i8 3, i8 4)", "i8 3"},
    {"icmp sle i8 %x, %x", "i1 true"},
    {"icmp ult i8 %x, 0", "i1 false"},
    {"icmp slt i8 %x, 0", NULL},
    {"icmp ne i1 %c, false", "i1 %c"},
    {"select i1 false, i8 1, i8 %x", "i8 %x"},
    {"select i1 %c, i1 true, i1 false", "i1 %c"},
    {"select i1 %c, i8 poison, i8 %x", "i8 %x"},
    {"select i1 %c, i8 undef, i8 %defined", "i8 %defined"},
    {"select i1 %c, i8 undef, i8 %x", NULL},
    {"freeze i8 %defined", "i8 %defined"},
    {"freeze i8 %x", NULL},
    {"trunc i32 %wide to i8", "i8 %x"},
    {"trunc i32 %wide to i16", NULL},
    {"extractvalue { i8, i8 } %pair, 1", "i8 %x"},
    {"extractvalue { i8, i8 } %pair, 0", NULL},
    {"getelementptr inbounds [2 x i8], ptr %p, i64 0, i64 0", "ptr %p"},
    {"getelementptr i8, ptr %p, <2 x i64> zeroinitializer", NULL},
    {"fadd float %real, 0.0", NULL},
};

static void test_identities(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(identities); i++) {
        g_auto(scoped_context) context = context_new();
        g_autofree char *text =
            g_strdup_printf("define void @f(i1 %%c, i8 %%x, i8 noundef %%defined, ptr %%p, float %%real) {\n"
                            "%%flipped = xor i8 %%x, 5\n"
                            "%%wide = sext i8 %%x to i32\n"
                            "%%pair = insertvalue { i8, i8 } poison, i8 %%x, 1\n"
                            "%%r = %s\n"
                            "ret void }",
                            identities[i][0]);
        LLVMValueRef simpler = simplify_inst(fixture_value(fixture_function(context, text), "r"));
        char *printed = simpler ? LLVMPrintValueToString(simpler) : NULL;
        g_assert_cmpstr(printed, ==, identities[i][1]);
        LLVMDisposeMessage(printed);
    }
}

static void test_replacing_simplifies_users(void)
{
    g_auto(scoped_context) context = context_new();
    g_auto(scoped_arena) arena = {0};
    LLVMValueRef f = fixture_function(context, "define i8 @f(i8 %x, i8 %y) {\n"
                                               "%factor = add i8 %x, %y\n"
                                               "%product = mul i8 %y, %factor\n"
                                               "%sum = add i8 %x, %product\n"
                                               "ret i8 %sum }");
    replace_and_simplify(&arena, fixture_value(f, "factor"), LLVMConstNull(LLVMInt8TypeInContext(context)));
    g_assert_true(returned_by(f) == fixture_value(f, "x"));
    g_assert_cmpuint(size_of(f), ==, 1);
}

static void test_deleting_frees_operands(void)
{
    g_auto(scoped_context) context = context_new();
    g_auto(scoped_arena) arena = {0};
    LLVMValueRef f = fixture_function(context, "define i8 @f(i8 %x) {\n"
                                               "%kept = call i8 @f(i8 %x)\n"
                                               "%twice = add i8 %kept, %kept\n"
                                               "%square = mul i8 %twice, %twice\n"
                                               "%elsewhere = add i8 %x, 1\n"
                                               "ret i8 %x }");
    g_assert_cmpuint(delete_if_dead(&arena, fixture_value(f, "twice")), ==, 0);
    g_assert_cmpuint(delete_if_dead(&arena, fixture_value(f, "square")), ==, 2);
    g_assert_cmpuint(size_of(f), ==, 3);
}

static void test_removing_a_predecessor(void)
{
    g_auto(scoped_context) context = context_new();
    g_auto(scoped_arena) arena = {0};
    LLVMValueRef f = fixture_function(context, "define i8 @f(i1 %c, i8 %x) {\n"
                                               "entry: br i1 %c, label %side, label %join\n"
                                               "side: br label %join\n"
                                               "join: %offset = phi i8 [ 1, %entry ], [ 0, %side ]\n"
                                               "%sum = add i8 %x, %offset\n"
                                               "ret i8 %sum }");
    LLVMBasicBlockRef entry = fixture_block(f, "entry");
    LLVMSetSuccessor(LLVMGetBasicBlockTerminator(entry), 1, fixture_block(f, "side"));
    remove_predecessor(&arena, fixture_block(f, "join"), entry);
    fixture_assert_valid(f);
    g_assert_true(returned_by(f) == fixture_value(f, "x"));
}

static void test_self_loops_are_not_merged(void)
{
    g_auto(scoped_context) context = context_new();
    g_auto(scoped_arena) arena = {0};
    LLVMValueRef f = fixture_function(context, "define void @f() {\n"
                                               "entry: ret void\n"
                                               "island: br label %island }");
    g_assert_false(merge_into_predecessor(fixture_block(f, "entry")));
    g_assert_false(merge_into_predecessor(fixture_block(f, "island")));
    g_assert_false(remove_forwarding_block(fixture_block(f, "island")));
    g_assert_cmpuint(remove_unreachable_blocks(&arena, f), ==, 1);
    g_assert_cmpuint(LLVMCountBasicBlocks(f), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/local/identities", test_identities);
    g_test_add_func("/local/replacing-simplifies-users", test_replacing_simplifies_users);
    g_test_add_func("/local/deleting-frees-operands", test_deleting_frees_operands);
    g_test_add_func("/local/removing-a-predecessor", test_removing_a_predecessor);
    g_test_add_func("/local/self-loops-are-not-merged", test_self_loops_are_not_merged);
    return g_test_run();
}
