// RUN: %unit
#include "oracles/invariants/pass_contracts.h"
#include "passes/support/framework.h"
#include "passes/utils/split.h"
#include "tests/unit/fixture.h"

static const char loop_text[] = "define i8 @f(i1 %c, i8 %x) {\n"
                                "entry: br label %loop\n"
                                "loop: %v = add i8 %x, 1\n br i1 %c, label %loop, label %exit\n"
                                "exit: %closed = phi i8 [ %v, %loop ]\n ret i8 %closed }";

/* `breach` is NULL where the pass should get away with it. */
static void expect(struct pass pass, const char *breach)
{
    g_auto(scoped_context) context = context_new();
    LLVMValueRef function = fixture_function(context, loop_text);
    struct broken_contract broken = {0};
    pass.name = "pf-test";
    pass_contracts_watch(&broken);
    if (pass.run_on_module)
        pass_run_on_module(&pass, LLVMGetGlobalParent(function));
    else
        framework_run_on_function(&pass, function);
    pass_contracts_watch(NULL);
    g_autofree char *reason = breach ? g_strconcat("pf-test ", breach, NULL) : NULL;
    g_assert_cmpstr(broken.reason, ==, reason);
    broken_contract_clear(&broken);
}

static bool add_flag_silently(struct function_state *state)
{
    inst_set_flags(fixture_value(state->function, "v"), FLAG_NSW);
    return false;
}

static bool add_global_silently(LLVMModuleRef module)
{
    LLVMAddGlobal(module, LLVMInt8TypeInContext(LLVMGetModuleContext(module)), "g");
    return false;
}

static void test_no_change_means_none(void)
{
    const char *breach = "changes the code, but says that it did not";
    expect((struct pass){.run_on_function = add_flag_silently}, breach);
    expect((struct pass){.run_on_module = add_global_silently}, breach);
}

static bool split_back_edge(struct function_state *state)
{
    return split_edge(state->cfg, fixture_block(state->function, "loop"), 0, false);
}

static bool split_unnoticed(struct function_state *state)
{
    return split_edge(NULL, fixture_block(state->function, "loop"), 0, false);
}

static bool split_and_forget(struct function_state *state)
{
    state_forget(state);
    return split_back_edge(state);
}

static bool spoil_dominator(struct function_state *state)
{
    cfg_node(state->cfg, fixture_block(state->function, "exit"))->dominator = state->cfg->order.items[0];
    return false;
}

static bool spoil_loop(struct function_state *state)
{
    cfg_node(state->cfg, fixture_block(state->function, "loop"))->loop = NULL;
    return false;
}

static struct pass keeping(unsigned keeps, bool (*run)(struct function_state *state))
{
    return (struct pass){.run_on_function = run, .needs = NEED_LOOPS, .keeps = keeps};
}

static void test_kept_analyses(void)
{
    expect(keeping(KEEP_DOMINATORS | KEEP_LOOPS | KEEP_LCSSA, split_back_edge), NULL);
    expect(keeping(KEEP_CFG, split_back_edge), "changes the control-flow graph that it promises to keep");
    expect(keeping(0, split_unnoticed), NULL);
    expect(keeping(KEEP_DOMINATORS, split_unnoticed), "takes a reachable block for an unreachable one");
    expect(keeping(KEEP_LOOPS, split_and_forget), "drops an analysis that it promises to keep");
    expect(keeping(KEEP_DOMINATORS, spoil_dominator), "keeps dominators that differ from LLVM's");
    expect(keeping(KEEP_DOMINATORS, spoil_loop), NULL);
    expect(keeping(KEEP_LOOPS, spoil_loop), "keeps loops that differ from LLVM's");
}

static bool fold_exit_phi(struct function_state *state)
{
    inst_replace_and_erase(fixture_value(state->function, "closed"), fixture_value(state->function, "v"));
    return true;
}

static bool use_too_early(struct function_state *state)
{
    LLVMSetOperand(fixture_value(state->function, "v"), 0, fixture_value(state->function, "closed"));
    return true;
}

static const char *has_no_phi(LLVMValueRef function)
{
    return LLVMIsAPHINode(LLVMGetFirstInstruction(fixture_block(function, "exit"))) ? "a phi is left" : NULL;
}

static void test_forms(void)
{
    expect(keeping(KEEP_LCSSA, fold_exit_phi), "breaks the LCSSA form that it promises to keep");
    expect(keeping(KEEP_CFG, use_too_early), "hands an invalid function to the next pass");
    expect((struct pass){.run_on_function = fold_exit_phi, .postcondition = has_no_phi}, NULL);
    expect((struct pass){.run_on_function = split_back_edge, .postcondition = has_no_phi},
           "fails its postcondition: a phi is left");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pass-contracts/no-change", test_no_change_means_none);
    g_test_add_func("/pass-contracts/kept-analyses", test_kept_analyses);
    g_test_add_func("/pass-contracts/forms", test_forms);
    return g_test_run();
}
