/*
 * The library gets a link-map namespace of its own, so none of its symbols binds to the linked LLVM, and it
 * brings its own C++ runtime. It also has its own malloc: only its functions free what it returns.
 *
 * The C API cannot tell the version of LLVM 15, list the passes, reject an option or take one back. For those
 * a few C++ functions are called by their mangled names.
 */
#include "subjects/llvm_lib/library.h"

#include "ir/translate.h"
#include "subjects/llvm_lib/stderr_capture.h"
#include "subjects/llvm_options.h"
#include "subjects/other_version.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

#define VERSION_STRING "_ZN4llvm16LTOCodeGenerator16getVersionStringEv"
#define ERROR_STREAM "_ZN4llvm4errsEv"
#define PRINT_PASS_NAMES "_ZN4llvm11PassBuilder14printPassNamesERNS_11raw_ostreamE"
#define RESET_OPTIONS "_ZN4llvm2cl25ResetAllOptionOccurrencesEv"
#define PARSE_OPTIONS "_ZN4llvm2cl23ParseCommandLineOptionsEiPKPKcNS_9StringRefEPNS_11raw_ostreamE"
#define FUNCTION(library, type, name) ((__typeof__(type) *)dlsym((library)->handle, name))

enum { BISECT_INTERVALS_SINCE = 22 };

/* With exit, which LLVM would call in its own copy of libc, the supervisor would get no stack. */
static void abort_with(const char *reason)
{
    fprintf(stderr, "LLVM ERROR: %s\n", reason);
    abort();
}

static void register_targets(const struct library *library)
{
    static const char *const targets[] = {
#define LLVM_TARGET(name) #name,
#include <llvm/Config/Targets.def>
    };
    static const char *const parts[] = {"TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser"};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(parts); j++) {
            g_autofree char *name = g_strconcat("LLVMInitialize", targets[i], parts[j], NULL);
            void (*initialize)(void) = FUNCTION(library, void(void), name);
            if (initialize)
                initialize();
        }
}

static bool has_function(const struct library *library, const char *name, GError **error)
{
    return dlsym(library->handle, name) || fail(error, "this is no libLLVM: it lacks %s", name);
}

static bool load(struct library *library, const char *path, GError **error)
{
    /* The loader looks for a bare name everywhere but in the current folder. */
    g_autofree char *file =
        g_file_test(path, G_FILE_TEST_EXISTS) ? g_canonicalize_filename(path, NULL) : g_strdup(path);
    if (!(library->handle = dlmopen(LM_ID_NEWLM, file, RTLD_NOW)))
        return fail(error, "%s", dlerror());
    if (!has_function(library, "LLVMContextCreate", error) || !has_function(library, VERSION_STRING, error) ||
        !(library->version = version_in_text(FUNCTION(library, const char *(void), VERSION_STRING)(), error)))
        return false;
    library->major_version = (unsigned)g_ascii_strtoull(library->version, NULL, 10);
    bool is_whole = has_function(library, ERROR_STREAM, error) &&
                    has_function(library, PRINT_PASS_NAMES, error) &&
                    has_function(library, RESET_OPTIONS, error);
#define FIND_FUNCTION(name)                                            \
    is_whole = is_whole && has_function(library, "LLVM" #name, error); \
    library->name = FUNCTION(library, LLVM##name, "LLVM" #name);
    FOR_EACH_LIBRARY_FUNCTION(FIND_FUNCTION)
    if (!is_whole)
        return false;
    struct link_map *map;
    dlinfo(library->handle, RTLD_DI_LINKMAP, (void *)&map);
    library->path = map->l_name;
    library->taken = g_hash_table_new(g_str_hash, g_str_equal);
    library->InstallFatalErrorHandler(abort_with);
    register_targets(library);
    return true;
}

static void set_option(const struct library *library, const char *word)
{
    library->ParseCommandLineOptions(2, (const char *[]){"LLVM", word}, "");
}

static void *error_stream(const struct library *library)
{
    return FUNCTION(library, void *(void), ERROR_STREAM)();
}

static bool takes_options(struct library *library, const char *const *options, GError **error)
{
    if (!options)
        return true;
    /* The parameters after the stream differ between versions, but all of them may be zero. */
    typedef bool parser(int count, char **words, const char *overview, size_t overview_bytes, void *stream,
                        void *, void *, void *);
    parser *parse = FUNCTION(library, parser, PARSE_OPTIONS "S2_b");
    parse = parse ? parse : FUNCTION(library, parser, PARSE_OPTIONS "PNS_3vfs10FileSystemES2_b");
    if (!parse)
        return fail(error, "passfuzz cannot check the options of this version");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "LLVM");
    g_strv_builder_addv(builder, (const char **)options);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_clear_pointer(&library->options, g_strfreev);
    stderr_capture_begin();
    bool is_taken = parse((int)g_strv_length(words), words, "", 0, error_stream(library), NULL, NULL, NULL);
    g_autofree char *complaint = stderr_capture_end();
    complaint[strcspn(complaint, "\n")] = 0;
    const char *advice = strstr(complaint, "  Try: ");
    return is_taken || fail(error, "it refuses the options after --: %.*s",
                            (int)(advice ? (size_t)(advice - complaint) : strlen(complaint)), complaint);
}

/* LLVM is slow to refuse an option, since it looks for a similar one. So each answer is remembered. */
static void add_if_taken(struct library *library, const char *word, GStrvBuilder *words)
{
    if (!g_hash_table_contains(library->taken, word))
        g_hash_table_insert(library->taken, g_strdup(word),
                            takes_options(library, (const char *[]){word, NULL}, NULL) ? library : NULL);
    if (g_hash_table_lookup(library->taken, word))
        g_strv_builder_add(words, word);
}

void library_set_options(struct library *library, const char *const *given, const char *const *more)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "LLVM");
    /* The upgrade of debug info runs the verifier, and aborts where that fails. */
    add_if_taken(library, "-disable-auto-upgrade-debug-info", builder);
    for (; given && *given; given++)
        g_strv_builder_add(builder, *given);
    for (; more && *more; more++)
        add_if_taken(library, *more, builder);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    if (library->options && g_strv_equal((const char *const *)words, (const char *const *)library->options))
        return;
    FUNCTION(library, void(void), RESET_OPTIONS)();
    library->ParseCommandLineOptions((int)g_strv_length(words), (const char *const *)words, "");
    g_strfreev(library->options);
    library->options = g_steal_pointer(&words);
}

LLVMTargetMachineRef library_machine_new(const struct library *library, const char *triple, const char *cpu,
                                         const char *features, LLVMCodeGenOptLevel level, LLVMRelocMode mode)
{
    LLVMTargetRef target;
    return library->GetTargetFromTriple(triple, &target, NULL)
               ? NULL
               : library->CreateTargetMachine(target, triple, cpu, features, level, mode,
                                              LLVMCodeModelDefault);
}

/* LLVM only warns of a processor or feature that it does not know, and may crash later. */
static bool knows_target(const struct library *library, const struct subject_spec *spec, GError **error)
{
    /* Without a triple, a processor that the host's target lacks is meant for the target of the files. */
    const struct target *target = &spec->target;
    if (!target_is_named(target) || (!target->triple && !target_check(target, NULL, NULL)))
        return true;
    g_autofree char *triple = spec_triple(spec),
                    *features = target->features ? g_strjoinv(",", (char **)target->features) : g_strdup("");
    stderr_capture_begin();
    LLVMTargetMachineRef machine = library_machine_new(library, triple, target->cpu ? target_cpu(target) : "",
                                                       features, LLVMCodeGenLevelNone, LLVMRelocDefault);
    g_autofree char *warning = stderr_capture_end();
    if (!machine)
        return fail(error, "it has no back end for %s", triple);
    library->DisposeTargetMachine(machine);
    return !strstr(warning, "not a recognized") ||
           fail(error, "it does not know this target: %.*s", (int)strcspn(warning, "\n"), warning);
}

struct library *library_open(const struct subject_spec *spec, GError **error)
{
    const char *steering = llvm_options_find(spec->llvm_options, LLVM_OPTION_STEERING);
    if (steering) { /* it would count the steps of all cases together, or upset blame */
        fail(error, "%s needs --opt and not --llvm-lib", steering);
        return NULL;
    }
    static GHashTable *loaded;
    if (!loaded)
        loaded = g_hash_table_new(g_str_hash, g_str_equal);
    struct library *library = g_hash_table_lookup(loaded, spec->library_path), fresh = {0};
    if (!library && load(&fresh, spec->library_path, error))
        g_hash_table_insert(loaded, g_strdup(spec->library_path), library = g_memdup2(&fresh, sizeof fresh));
    if (library && knows_target(library, spec, error) && takes_options(library, spec->llvm_options, error))
        return library;
    g_prefix_error(error, "--llvm-lib %s: ", spec->library_path);
    return NULL;
}

char *library_pass_names(const struct library *library)
{
    stderr_capture_begin();
    /* The list is the same for every pass builder, and the function looks at none. */
    FUNCTION(library, void(void *, void *), PRINT_PASS_NAMES)(NULL, error_stream(library));
    return stderr_capture_end();
}

static void drop_diagnostic(LLVMDiagnosticInfoRef diagnostic G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
}

LLVMContextRef library_context_new(const struct library *library)
{
    LLVMContextRef context = library->ContextCreate();
    library->ContextSetDiagnosticHandler(context, drop_diagnostic, NULL);
    return context;
}

char *library_take_message(const struct library *library, char *message)
{
    char *copy = g_strdup(message);
    library->DisposeMessage(message);
    return copy;
}

GBytes *library_take_buffer(const struct library *library, LLVMMemoryBufferRef buffer)
{
    GBytes *copy = g_bytes_new(library->GetBufferStart(buffer), library->GetBufferSize(buffer));
    library->DisposeMemoryBuffer(buffer);
    return copy;
}

LLVMModuleRef library_import(const struct library *library, LLVMContextRef context, LLVMModuleRef module,
                             char **message)
{
    g_autoptr(GBytes) bytes = module_serialize_for(module, library->major_version);
    LLVMMemoryBufferRef buffer = library->CreateMemoryBufferWithMemoryRangeCopy(g_bytes_get_data(bytes, NULL),
                                                                                g_bytes_get_size(bytes), "");
    LLVMModuleRef copy;
    char *complaint = NULL;
    bool is_rejected = library->ParseIRInContext(context, buffer, &copy, &complaint) ||
                       library->VerifyModule(copy, LLVMReturnStatusAction, &complaint);
    if (is_rejected)
        *message = version_rejection(library->version, complaint);
    library->DisposeMessage(complaint);
    return is_rejected ? NULL : copy;
}

void library_limit_steps(const struct library *library, int limit)
{
    g_autofree char *word = g_strdup_printf("-opt-bisect-limit=%d", library->steps_counted + limit);
    set_option(library, word);
    stderr_capture_begin();
}

char *library_end_limit(struct library *library)
{
    /* Until then, the largest limit means none, and setting any starts the count of steps again. */
    bool counts_on = library->major_version >= BISECT_INTERVALS_SINCE;
    set_option(library, counts_on ? "-opt-bisect=" : "-opt-bisect-limit=2147483647");
    char *log = stderr_capture_end();
    for (const char *step = log; counts_on && (step = strstr(step, "BISECT: ")); step++)
        library->steps_counted++;
    return log;
}
