// RUN: %unit
#include "passes/analysis/alias.h"
#include "passes/analysis/safe_load.h"
#include "tests/unit/fixture.h"

static const char module_text[] =
    "@g = global [2 x i32] zeroinitializer, align 4\n"
    "@h = global i32 0\n"
    "@weak = extern_weak global i32\n"
    "@fixed = constant i32 1\n"
    "declare i8 @opaque()\n"
    "declare i8 @borrow(ptr captures(none)) memory(argmem: read)\n"
    "define void @f(ptr %p, ptr %q, ptr noalias %own, ptr byval(i32) align 4 %copy, i64 %n, i1 %c) {\n"
    "  %private = alloca {i32, [2 x i16]}, align 4\n"
    "  %public = alloca i32, align 4\n"
    "  store ptr %public, ptr %p, align 8\n"
    "  %field = getelementptr inbounds {i32, [2 x i16]}, ptr %private, i32 0, i32 1\n"
    "  %half = getelementptr i16, ptr %field, i64 1\n"
    "  %varying = getelementptr i8, ptr %private, i64 %n\n"
    "  %far = getelementptr inbounds i8, ptr %private, i64 100\n"
    "  %back = getelementptr inbounds i8, ptr %far, i64 -100\n"
    "  %either = select i1 %c, ptr %private, ptr %private\n"
    "  %read_half = load i16, ptr %half\n"
    "  %read_either = load i16, ptr %either\n"
    "  %loaded = load ptr, ptr %q, align 4\n"
    "  %call = call i8 @opaque()\n"
    "  %lend = call i8 @borrow(ptr %field)\n"
    "  ret void\n"
    "dead:\n"
    "  %self = getelementptr i8, ptr %self, i64 1\n"
    "  ret void }";

static LLVMValueRef f;
static struct arena arena;

static bool note_load(void *context, const struct pointer_use *use)
{
    if (use->kind == POINTER_LOADED)
        g_string_append_printf(context, "%s:%d ", value_name(use->user),
                               use->offset_known ? (int)use->offset_bytes : -1);
    return true;
}

static void test_visitor(void)
{
    g_autoptr(GString) loads = g_string_new("");
    g_assert_true(
        pointer_visit_uses(&arena, fixture_layout(f), fixture_value(f, "private"), note_load, loads));
    g_assert_true(g_str_equal(loads->str, "read_half:6 read_either:-1 ") ||
                  g_str_equal(loads->str, "read_either:-1 read_half:6 "));
    g_assert_false(pointer_escapes(&arena, fixture_layout(f), fixture_value(f, "private")));
    g_assert_false(pointer_escapes(&arena, fixture_layout(f), fixture_value(f, "self")));
    g_assert_true(pointer_escapes(&arena, fixture_layout(f), fixture_value(f, "public")));
}

static struct memory_access word_at(const char *name)
{
    return (struct memory_access){fixture_value(f, name), 4};
}

static void test_alias(void)
{
    static const struct {
        const char *a, *b;
        enum alias_result expected;
    } cases[] = {
        {"p", "p", ALIAS_MUST},
        {"p", "q", ALIAS_MAY},
        {"p", "own", ALIAS_NO},
        {"p", "g", ALIAS_MAY},
        {"g", "h", ALIAS_NO},
        {"p", "public", ALIAS_NO},
        {"private", "field", ALIAS_NO},
        {"field", "half", ALIAS_MAY},
        {"varying", "field", ALIAS_MAY},
        {"varying", "public", ALIAS_NO},
        {"loaded", "private", ALIAS_NO},
        {"loaded", "public", ALIAS_MAY},
        {"either", "private", ALIAS_MAY},
        {"self", "private", ALIAS_MAY},
    };
    struct alias_analysis alias = alias_analysis_new(&arena, fixture_layout(f));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_cmpint(alias_query(&alias, word_at(cases[i].a), word_at(cases[i].b)), ==, cases[i].expected);
        g_assert_cmpint(alias_query(&alias, word_at(cases[i].b), word_at(cases[i].a)), ==, cases[i].expected);
    }
}

static void test_calls(void)
{
    struct alias_analysis alias = alias_analysis_new(&arena, fixture_layout(f));
    LLVMValueRef call = fixture_value(f, "call"), lend = fixture_value(f, "lend");
    g_assert_true(alias_may_modify(&alias, call, word_at("public")));
    g_assert_false(alias_may_modify(&alias, call, word_at("private")));
    g_assert_false(alias_may_modify(&alias, call, word_at("fixed")));
    g_assert_false(alias_may_modify(&alias, lend, word_at("private")));
}

static bool is_safe(const char *pointer, unsigned bits, unsigned alignment, const char *position)
{
    return load_is_safe_at(fixture_layout(f), fixture_value(f, pointer),
                           LLVMIntTypeInContext(value_context(f), bits), alignment,
                           fixture_value(f, position));
}

static void test_safe_loads(void)
{
    g_assert_true(is_safe("field", 32, 4, "lend"));
    g_assert_false(is_safe("field", 64, 4, "lend"));
    g_assert_true(is_safe("half", 16, 2, "lend"));
    g_assert_false(is_safe("half", 16, 4, "lend"));
    g_assert_false(is_safe("varying", 8, 1, "lend"));
    g_assert_false(is_safe("back", 8, 1, "lend"));
    g_assert_false(is_safe("self", 8, 1, "lend"));
    g_assert_true(is_safe("g", 64, 4, "lend"));
    g_assert_false(is_safe("g", 64, 8, "lend"));
    g_assert_false(is_safe("weak", 32, 4, "lend"));
    g_assert_true(is_safe("copy", 32, 4, "lend"));
    g_assert_true(is_safe("q", 32, 4, "call"));
    g_assert_false(is_safe("q", 32, 8, "call"));
    g_assert_false(is_safe("q", 128, 4, "call"));
    g_assert_false(is_safe("q", 32, 4, "loaded"));
    g_assert_false(is_safe("q", 32, 4, "lend"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_auto(scoped_context) context = context_new();
    f = fixture_function(context, module_text);
    g_test_add_func("/memory-analysis/visitor", test_visitor);
    g_test_add_func("/memory-analysis/alias", test_alias);
    g_test_add_func("/memory-analysis/calls", test_calls);
    g_test_add_func("/memory-analysis/safe-loads", test_safe_loads);
    return g_test_run();
}
