#include "generators/csmith.h"

#include "base/random.h"
#include "ir/module.h"
#include "oracles/refine/refine.h"

#include <gio/gio.h>
#include <llvm/Config/llvm-config.h>

#define CLANG ("clang-" G_STRINGIFY(LLVM_VERSION_MAJOR))
#define CSMITH_HEADERS "/usr/include/csmith"

enum { MAX_TRIES = 40, MIN_SOURCE_BYTES = 2500 };

/*
 * Stands in for csmith.h. That needs the host's C library, which rules out other targets, and it fills a CRC
 * table, which would be most of each run.
 */
static const char runtime[] =
    "#define RANDOM_RUNTIME_H\n"
    "#include <float.h>\n#include <limits.h>\n#include <stdint.h>\n"
    "#define STATIC static\n#define UNDEFINED(value) (value)\n#define LOG_INDEX\n#define LOG_EXEC\n"
    "#define FUNC_NAME(name) (safe_##name)\n#define assert(condition)\n"
    "float fabsf(float); double fabs(double); float ldexpf(float, int); double ldexp(double, int);\n"
    "#include \"safe_math.h\"\n"
    "int printf(const char *, ...);\n"
    "static uint64_t sum;\n"
    "#define platform_main_begin()\n#define crc32_gentab()\n"
    "#define transparent_crc(value, name, verbose) (sum = (sum ^ sum >> 29) * 31 + (uint64_t)(value))\n"
    "#define platform_main_end(crc, verbose) printf(\"checksum = %llX\\n\", (unsigned long long)sum)\n";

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

/* Asks for small programs: a mutation touches one place, and the rest only costs time. */
static GBytes *write_source(uint64_t seed, const char *folder, GError **error)
{
    g_autofree char *command = g_strdup_printf(
        "csmith --seed %u --no-packed-struct --no-argc --concise --max-funcs %u --max-block-depth 3 "
        "--max-block-size 3 --max-expr-complexity 6 --max-array-dim 2 --max-array-len-per-dim 4",
        (uint32_t)seed, 1 + (unsigned)(seed >> 32) % 4);
    g_auto(GStrv) argv = g_strsplit(command, " ", -1);
    return run_filter((const char *const *)argv, folder, NULL, error);
}

static char **clang_command(const struct profile *profile)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, CLANG, "-w", "-O1", "-Xclang", "-disable-llvm-passes", "-nostdlibinc",
                            "-I", CSMITH_HEADERS, "-c", "-emit-llvm", "-xc", "-", "-o", "-", NULL);
    if (*profile->triple)
        g_strv_builder_add_many(words, "-target", profile->triple, NULL);
    if (*profile->cpu)
        g_strv_builder_add_many(words, "-Xclang", "-target-cpu", "-Xclang", profile->cpu, NULL);
    g_auto(GStrv) features = g_strsplit(profile->cpu_features, ",", 0);
    for (char **feature = features; *feature; feature++)
        g_strv_builder_add_many(words, "-Xclang", "-target-feature", "-Xclang", *feature, NULL);
    return g_strv_builder_end(words);
}

static GBytes *compile(GBytes *source, const struct profile *profile, const char *folder, GError **error)
{
    g_auto(GStrv) argv = clang_command(profile);
    GString *text = g_string_new(runtime);
    g_string_append_len(text, g_bytes_get_data(source, NULL), (gssize)g_bytes_get_size(source));
    g_autoptr(GBytes) whole = g_string_free_to_bytes(text);
    return run_filter((const char *const *)argv, folder, whole, error);
}

/* Measured in interpreter fuel, not time: the answer is the same on every machine, and the judge would not
 * run the program for longer. */
static bool ends_soon(GBytes *bitcode)
{
    g_auto(scoped_context) context = context_new();
    g_auto(scoped_arena) arena = {0};
    LLVMModuleRef module = module_parse_trusted(context, "csmith", bitcode, NULL);
    struct refiner *refiner = refiner_new();
    bool ends = module && refine_finds_defined_run(refiner, program_lower(&arena, module), 0);
    refiner_free(refiner);
    return ends;
}

static GBytes *first_usable_program(const struct profile *profile, uint64_t seed, const char *folder,
                                    GError **error)
{
    struct random random = {hash_finish(seed)};
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        g_autoptr(GBytes) source = write_source(random_next(&random), folder, error);
        if (source && g_bytes_get_size(source) < MIN_SOURCE_BYTES)
            continue;
        g_autoptr(GBytes) bitcode = source ? compile(source, profile, folder, error) : NULL;
        if (!bitcode || ends_soon(bitcode))
            return g_steal_pointer(&bitcode);
    }
    fail(error, "none of %d Csmith programs ran to its end in the interpreter", MAX_TRIES);
    return NULL;
}

GBytes *csmith_program(const struct profile *profile, uint64_t seed, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("passfuzz-csmith-XXXXXX", error);
    if (!folder)
        return NULL;
    GBytes *bitcode = first_usable_program(profile, seed, folder, error);
    g_autofree char *litter = g_build_filename(folder, "platform.info", NULL); /* csmith leaves it behind */
    remove(litter);
    remove(folder);
    return bitcode;
}
