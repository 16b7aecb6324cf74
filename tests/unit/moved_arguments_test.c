// RUN: %unit
#include "crashes/triage/moved_arguments.h"

#include <glib.h>

static void expect(const char *input, const char *before, const char *after, const char *expected)
{
    g_auto(GStrv) words = g_strsplit(input, " ", 0);
    g_auto(GStrv) moved = input_after_dropping_parameters(words, before, after);
    g_autofree char *text = g_strjoinv(" ", moved);
    g_assert_cmpstr(text, ==, expected);
}

static void test_dropped(void)
{
    expect("--entry f 1 2 3 --undef ones", "define i8 @f(i8 %a, i8 %b, i8 %c) { ret i8 %b }",
           "define i8 @f(i8 %b) { ret i8 %b }", "--entry f 2 --undef ones");
}

static void test_other_type(void)
{
    expect("--entry f A 2 3", "define i8 @f(ptr %a, i16 %b, i8 %c) { ret i8 %c }",
           "define i8 @f(i16 %b, i8 %c) { ret i8 %c }", "--entry f 2 3");
}

static void test_unchanged(void)
{
    const char *module = "define i8 @f(i8 %a, i8 %b) { ret i8 %b }";
    expect("--entry f 1 2", module, module, "--entry f 1 2");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dropped", test_dropped);
    g_test_add_func("/other-type", test_other_type);
    g_test_add_func("/unchanged", test_unchanged);
    return g_test_run();
}
