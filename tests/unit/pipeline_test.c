// RUN: %unit
#include "ir/module.h"
#include "subjects/pipeline.h"
#include "subjects/subject.h"

static void test_nesting(void)
{
    static const char *const table[][2] = {
        {"sccp,ipsccp", "function(sccp),ipsccp"},
        {"licm,sccp,ipsccp", "function(loop-mssa(licm),sccp),ipsccp"},
        {"sccp,indvars,licm,gvn", "function(sccp,loop-mssa(indvars,licm),gvn)"},
        {"loop-unroll-full,licm", "function(loop(loop-unroll-full),loop-mssa(licm))"},
        {"function(loop(licm))", "function(loop-mssa(licm))"},
        {"gvn, inline", "function(gvn),cgscc(inline)"},
        {"instcombine", "function(instcombine<no-verify-fixpoint>)"},
        {"function(instcombine<verify-fixpoint>)", "function(instcombine<verify-fixpoint>)"},
        {"codegenprepare", "require<profile-summary>,function(codegenprepare)"},
        {"default<O2>,sink", "default<O2>,function(sink)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_autoptr(scoped_subject) subject = subject_open(&(struct subject_spec){.passes = table[i][0]}, NULL);
        g_assert_cmpstr(subject_pipeline(subject), ==, table[i][1]);
        g_assert_true(subject_set_passes(subject, table[i][1], NULL));
        g_assert_cmpstr(subject_pipeline(subject), ==, table[i][1]);
    }
}

static void test_verbatim(void)
{
    struct subject_spec spec = {.passes = "function(codegenprepare)", .verbatim = true};
    g_autoptr(scoped_subject) subject = subject_open(&spec, NULL);
    g_assert_cmpstr(subject_pipeline(subject), ==, spec.passes);
}

static void test_errors(void)
{
    static const char *const table[][2] = {{"sccp,no-such", "no-such"},
                                           {"function(sccp", "brackets"},
                                           {"sccp)(", "brackets"},
                                           {"sccp,,gvn", "empty"}};
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(subject_open(&(struct subject_spec){.passes = table[i][0]}, &error));
        g_assert_nonnull(strstr(error->message + strlen("-passes=") + strlen(table[i][0]), table[i][1]));
    }
}

static void test_parts(void)
{
    const char *pipeline = "require<globals-aa>,function(sroa<modify-cfg>,loop(indvars)),default<O2>";
    g_auto(GStrv) leaves = pipeline_leaves(pipeline);
    const char *expected[] = {"require<globals-aa>", "function(sroa<modify-cfg>)", "function(loop(indvars))",
                              "default<O2>", NULL};
    g_assert_cmpstrv(leaves, expected);
    g_autofree char *name = pipeline_leaf_name(leaves[1]), *plain = pipeline_without_options(pipeline);
    g_autofree char *some = pipeline_filter(pipeline, (const bool[]){false, true, false, true});
    g_assert_cmpstr(name, ==, "sroa");
    g_assert_cmpstr(plain, ==, "require<globals-aa>,function(sroa,loop(indvars)),default<O2>");
    g_assert_cmpstr(some, ==, "function(sroa<modify-cfg>),default<O2>");
}

static LLVMModuleRef numbered_module(LLVMContextRef context, unsigned number)
{
    g_autofree char *text = g_strdup_printf("@g = global i32 %u\ndeclare void @use(i32)\n"
                                            "define void @f() {\n%%a = add i32 %u, 1\n"
                                            "store i32 %%a, ptr @g\ncall void @use(i32 %%a)\nret void\n}",
                                            number, number);
    return module_from_text(context, text);
}

static char *transformed(struct subject *subject, LLVMModuleRef module)
{
    g_autofree char *message = NULL;
    g_assert_cmpint(subject_run(subject, &module, NULL, &message), ==, SUBJECT_DONE);
    LLVMSetSourceFileName(module, "", 0);
    LLVMSetModuleIdentifier(module, "", 0);
    return module_to_text(module);
}

/* Modules whose names clash share one process of another opt, and each comes out as it would alone. */
static void test_batch(void)
{
    enum { COUNT = 5 };
    g_auto(scoped_context) context = context_new();
    g_autoptr(scoped_subject) subject =
        subject_open(&(struct subject_spec){.passes = "sccp", .opt_path = "opt-16"}, NULL);
    LLVMModuleRef modules[COUNT];
    g_auto(GStrv) alone = g_new0(char *, COUNT + 1);
    for (unsigned i = 0; i < COUNT; i++) {
        alone[i] = transformed(subject, numbered_module(context, i));
        modules[i] = numbered_module(context, i);
    }
    subject_prefetch(subject, modules, COUNT);
    subject_set_timeout(subject, 1); /* no opt can start now */
    for (unsigned i = 0; i < COUNT; i++) {
        g_autofree char *text = transformed(subject, modules[i]);
        g_assert_cmpstr(text, ==, alone[i]);
    }
    g_assert_true(subject_set_passes(subject, "sccp,ipsccp", NULL));
    g_assert_cmpuint(subject_batch_size(subject), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    llvm_start();
    g_test_add_func("/pipeline/nesting", test_nesting);
    g_test_add_func("/pipeline/verbatim", test_verbatim);
    g_test_add_func("/pipeline/errors", test_errors);
    g_test_add_func("/pipeline/parts", test_parts);
    g_test_add_func("/pipeline/batch", test_batch);
    return g_test_run();
}
