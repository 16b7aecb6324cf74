// RUN: %unit
#include "crashes/store/store.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

static char *folder(const char *name)
{
    return g_build_filename(g_get_user_cache_dir(), name, NULL);
}

static bool publish(const char *dir, const char *id, const char *campaign, const char *module, bool *is_new)
{
    g_autoptr(scoped_finding) finding = g_new0(struct finding, 1);
    char **strings[] = {&finding->id,     &finding->signature,         &finding->pass,   &finding->pipeline,
                        &finding->reason, &finding->original_pipeline, &finding->version};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        *strings[i] = g_strdup(id);
    finding->config.program = g_strdup("passfuzz");
    finding->verdict = VERDICT_CRASH;
    finding->instructions = (uint32_t)strlen(module);
    finding->hits = json_pack("{s:i}", campaign, 1);
    return store_prepare(dir, NULL) &&
           store_publish(dir, finding, (struct store_file[]){{"reduced.ll", module}, {0}}, is_new, NULL);
}

static void assert_holds(const char *dir, const char *expected)
{
    g_autoptr(GPtrArray) findings = store_list(dir, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < findings->len; i++) {
        const struct finding *finding = findings->pdata[i];
        g_autofree char *module = finding_read(finding, "reduced.ll", NULL);
        g_string_append_printf(text, "%s=%s*%u%s ", finding->id, module, (unsigned)finding_hits(finding),
                               finding->fixed ? "(fixed)" : "");
    }
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}

static void test_life_of_a_finding(void)
{
    g_autofree char *dir = folder("one");
    bool is_new;
    g_assert_true(publish(dir, "a", "x", "first", &is_new) && is_new);
    g_assert_true(publish(dir, "a", "x", "second", &is_new) && !is_new);
    g_assert_true(publish(dir, "b", "x", "other", &is_new) && is_new);
    g_assert_true(store_add_hits(dir, "a", "y", 10, NULL));
    assert_holds(dir, "a=first*12 b=other*1");
    g_assert_true(store_mark_fixed(dir, "a", true, NULL));
    assert_holds(dir, "b=other*1 a=first*12(fixed)");
    g_assert_true(publish(dir, "a", "x", "back", &is_new) && is_new);
    assert_holds(dir, "a=back*13 b=other*1");
}

static void test_merge_in_any_order(void)
{
    g_autofree char *left = folder("left"), *right = folder("right"), *one = folder("one"),
                    *two = folder("two");
    bool is_new;
    g_assert_true(publish(left, "a", "x", "larger", &is_new) && publish(left, "b", "x", "b", &is_new));
    g_assert_true(publish(right, "a", "y", "small", &is_new) && store_add_hits(right, "a", "y", 4, NULL));
    const char *const merges[][2] = {{one, left}, {one, right}, {two, right},
                                     {two, left}, {two, right}, {two, one}};
    for (size_t i = 0; i < G_N_ELEMENTS(merges); i++)
        g_assert_true(store_merge(merges[i][0], merges[i][1], NULL));
    assert_holds(one, "a=small*6 b=b*1");
    assert_holds(two, "a=small*6 b=b*1");
}

static void test_failed_write_leaves_nothing(void)
{
    g_autofree char *dir = folder("full"), *draft = folder("full/findings/.passfuzz-draft");
    bool is_new;
    g_assert_true(publish(dir, "a", "x", "kept", &is_new));
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, limit.rlim_max});
    bool published = publish(dir, "b", "x", "lost", &is_new),
         counted = store_add_hits(dir, "a", "x", 1, NULL);
    setrlimit(RLIMIT_FSIZE, &limit);
    g_assert_false(published || counted || g_file_test(draft, G_FILE_TEST_EXISTS));
    assert_holds(dir, "a=kept*1");

    /* As a killed writer leaves it. */
    g_mkdir(draft, 0777);
    assert_holds(dir, "a=kept*1");
    g_assert_true(publish(dir, "b", "x", "saved", &is_new));
    assert_holds(dir, "a=kept*1 b=saved*1");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/store/life", test_life_of_a_finding);
    g_test_add_func("/store/merge", test_merge_in_any_order);
    g_test_add_func("/store/failure", test_failed_write_leaves_nothing);
    return g_test_run();
}
