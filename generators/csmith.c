#include "generators/csmith.h"

#include "base/random.h"

#include <gio/gio.h>
#include <llvm/Config/llvm-config.h>

#define CLANG "clang-" G_STRINGIFY(LLVM_VERSION_MAJOR)
#define CSMITH_HEADERS "/usr/include/csmith"

bool csmith_check_tools(GError **error)
{
    static const char *const programs[] = {"csmith", CLANG};
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autofree char *path = g_find_program_in_path(programs[i]);
        if (!path)
            return fail(error, "the csmith generator needs the program %s: install the package %s",
                        programs[i], programs[i]);
    }
    return g_file_test(CSMITH_HEADERS "/csmith.h", G_FILE_TEST_EXISTS) ||
           fail(error, "the csmith generator needs csmith.h: install the package libcsmith-dev");
}

static GBytes *run_filter(const char *const *argv, const char *folder, GBytes *input, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_autoptr(GSubprocess) child = g_subprocess_launcher_spawnv(launcher, argv, error);
    g_autoptr(GBytes) output = NULL, complaint = NULL, nothing = g_bytes_new(NULL, 0);
    if (!child || !g_subprocess_communicate(child, input ? input : nothing, NULL, &output, &complaint, error))
        return NULL;
    if (g_subprocess_get_successful(child))
        return g_steal_pointer(&output);
    size_t length;
    const char *text = g_bytes_get_data(complaint, &length);
    fail(error, "%s failed: %.*s", argv[0], (int)MIN(length, 500), length ? text : "");
    return NULL;
}

GBytes *csmith_program(const struct profile *profile, uint64_t seed, GError **error)
{
    g_autofree char *number = g_strdup_printf("%u", (uint32_t)hash_finish(seed));
    g_autofree char *folder = g_dir_make_tmp("passfuzz-csmith-XXXXXX", error);
    if (!folder)
        return NULL;
    const char *csmith[] = {"csmith", "--seed", number, "--no-packed-struct", "--max-funcs", "3", NULL};
    const char *clang[] = {
        CLANG, "-w", "-O1", "-Xclang", "-disable-llvm-passes", "-I" CSMITH_HEADERS, "-c", "-emit-llvm", "-xc",
        "-",   "-o", "-",   NULL};
    (void)profile;
    g_autoptr(GBytes) source = run_filter(csmith, folder, NULL, error);
    GBytes *bitcode = source ? run_filter(clang, folder, source, error) : NULL;
    g_autofree char *litter = g_build_filename(folder, "platform.info", NULL);
    remove(litter);
    remove(folder);
    return bitcode;
}
