// RUN: %unit
/* No pass is to blame for what it makes of a module that was invalid to begin with. */
#include "crashes/triage/triage.h"
#include "generators/recipe.h"
#include "ir/module.h"

#include <glib/gstdio.h>

static LLVMModuleRef build_invalid(const void *recipe G_GNUC_UNUSED, LLVMContextRef context)
{
    return module_from_text(context, "define i8 @f(i8 %x) {\n"
                                     "  %dead = add i8 %x, 1\n"
                                     "  %self = add i8 %self, 1\n"
                                     "  ret i8 %self\n"
                                     "}\n");
}

static void test_invalid_case_is_no_finding(void)
{
    g_autofree char *dir = g_dir_make_tmp(NULL, NULL), *store = g_build_filename(dir, "findings", NULL);
    g_autoptr(scoped_subject) subject = subject_open(&(struct subject_spec){.passes = "dce"}, NULL);
    g_autoptr(scoped_triager) triager =
        triager_open(dir, subject, &(struct triage_options){.program = "passfuzz"}, NULL);
    const struct failure failure = {.test_case = &(struct test_case){.build = build_invalid}};
    const struct finding *finding = NULL;

    g_assert_cmpint(triager_submit(triager, &failure, &finding, NULL), ==, TRIAGE_INVALID_CASE);
    g_assert_true(g_str_has_prefix(triager_inconclusive_reason(triager), invalid_case_reason));
    g_autoptr(GBytes) reduced = triager_reduce(triager, &failure);
    g_assert_cmpint(triager_file(triager, reduced, NULL, &finding, NULL), ==, TRIAGE_INVALID_CASE);
    g_assert_true(g_str_has_prefix(triager_inconclusive_reason(triager), invalid_case_reason));

    g_assert_null(finding);
    g_assert_cmpint(g_rmdir(store), ==, 0); /* so it was empty */
    g_rmdir(dir);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    llvm_start();
    g_test_add_func("/triage/invalid-case", test_invalid_case_is_no_finding);
    return g_test_run();
}
