// RUN: env XDG_CACHE_HOME=%t.cache %unit
#include "ir/module.h"
#include "subjects/coverage/breakpoints.h"
#include "subjects/coverage/x86_blocks.h"

#include <signal.h>
#include <sys/wait.h>

static const char FOLDS_ADD[] = "define i8 @f(i8 %x) {\n %y = add i8 %x, 0\n ret i8 %y\n}";
static const char FOLDS_SELECT[] =
    "define i1 @f(i1 %c, i1 %x) {\n %y = select i1 %c, i1 true, i1 false\n ret i1 %y\n}";

struct fixture {
    struct subject *subject;
    struct coverage *coverage;
};

static void set_up(struct fixture *fixture, const void *passes)
{
    fixture->subject = subject_open(&(struct subject_spec){.passes = passes}, NULL);
    fixture->coverage = coverage_new(fixture->subject, NULL);
    g_assert_nonnull(fixture->coverage);
}

static void tear_down(struct fixture *fixture, const void *passes G_GNUC_UNUSED)
{
    coverage_free(fixture->coverage);
    subject_close(fixture->subject);
}

/* Returns how many blocks were new. */
static uint32_t transform(struct fixture *fixture, const char *text, bool observed)
{
    g_auto(scoped_context) context = context_new();
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    LLVMModuleRef module = module_parse_trusted(context, "test", bytes, NULL);
    g_autofree char *message = NULL;
    subject_run(fixture->subject, &module, observed ? coverage_observer(fixture->coverage) : NULL, &message);
    g_autofree char *result = module_to_text(module);
    g_assert_null(strstr(result, "%y"));
    return coverage_take_new(fixture->coverage);
}

/* Addresses in hash tables steer LLVM too, so a repeated case may still reach a few blocks. */
static void test_only_new_paths_count(struct fixture *fixture, const void *passes G_GNUC_UNUSED)
{
    g_assert_true(coverage_arm(fixture->coverage, NULL));
    uint32_t first = transform(fixture, FOLDS_ADD, true);
    uint32_t again = transform(fixture, FOLDS_ADD, true);
    uint32_t other = transform(fixture, FOLDS_SELECT, true);
    g_assert_cmpuint(first, >, 100);
    g_assert_cmpuint(again, <, first / 10);
    g_assert_cmpuint(other, >, 10);
    g_assert_cmpuint(coverage_total(fixture->coverage), ==, first + again + other);
}

static void test_only_passes_count(struct fixture *fixture, const void *passes G_GNUC_UNUSED)
{
    g_assert_true(coverage_arm(fixture->coverage, NULL));
    g_assert_cmpuint(transform(fixture, FOLDS_ADD, false), ==, 0);
}

static int status_of_worker(struct fixture *fixture, int signal)
{
    pid_t worker = fork();
    if (worker == 0) {
        g_assert_true(coverage_arm(fixture->coverage, NULL));
        transform(fixture, FOLDS_ADD, true);
        _exit(raise(signal));
    }
    int status;
    g_assert_cmpint(waitpid(worker, &status, 0), ==, worker);
    return status;
}

static void test_workers_share_blocks(struct fixture *fixture, const void *passes G_GNUC_UNUSED)
{
    g_assert_cmpint(status_of_worker(fixture, 0), ==, 0);
    uint32_t first = coverage_total(fixture->coverage);
    g_assert_cmpuint(first, >, 100);
    g_assert_cmpint(status_of_worker(fixture, 0), ==, 0);
    g_assert_cmpuint(coverage_total(fixture->coverage) - first, <, first / 10);
}

static void test_foreign_trap_is_fatal(struct fixture *fixture, const void *passes G_GNUC_UNUSED)
{
    g_assert_cmpint(WTERMSIG(status_of_worker(fixture, SIGTRAP)), ==, SIGTRAP);
}

static void test_damaged_cache_is_rebuilt(void)
{
    struct code_blocks found, rebuilt;
    g_assert_true(blocks_of_library((const void *)LLVMContextCreate, &found, NULL));
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "passfuzz", NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_prefix(name, "blocks-"))
            g_assert_true(g_file_set_contents(path, "not the blocks", -1, NULL));
    }
    g_assert_true(blocks_of_library((const void *)LLVMContextCreate, &rebuilt, NULL));
    g_assert_cmpuint(found.count, >, 1000000);
    g_assert_cmpmem(found.offsets, found.count * sizeof(uint32_t), rebuilt.offsets,
                    rebuilt.count * sizeof(uint32_t));
    g_free(found.offsets);
    g_free(rebuilt.offsets);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    llvm_start();
    const char *passes = "instsimplify";
    g_test_add("/coverage/new-paths", struct fixture, passes, set_up, test_only_new_paths_count, tear_down);
    g_test_add("/coverage/only-passes", struct fixture, passes, set_up, test_only_passes_count, tear_down);
    g_test_add("/coverage/shared", struct fixture, passes, set_up, test_workers_share_blocks, tear_down);
    g_test_add("/coverage/trap", struct fixture, passes, set_up, test_foreign_trap_is_fatal, tear_down);
    g_test_add_func("/coverage/damaged-cache", test_damaged_cache_is_rebuilt);
    return g_test_run();
}
