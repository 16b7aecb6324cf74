#include "ir/module.h"

#include <errno.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/DebugInfo.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

void llvm_start(void)
{
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargets();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllAsmParsers();
}

static void drop_diagnostic(LLVMDiagnosticInfoRef diagnostic G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
}

LLVMContextRef context_new(void)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, drop_diagnostic, NULL);
    return context;
}

GBytes *module_read_bytes(const char *path, GError **error)
{
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "rbe");
    if (!file) {
        fail(error, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    /* Read in pieces, so that an endless or huge input is refused before it fills the memory. */
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 piece[1 << 16];
    for (size_t count; bytes->len <= MODULE_MAX_BYTES && (count = fread(piece, 1, sizeof piece, file));)
        g_byte_array_append(bytes, piece, (guint)count);
    int problem = ferror(file) ? errno : 0;
    if (file != stdin)
        fclose(file);
    if (problem)
        fail(error, "%s: %s", path, g_strerror(problem));
    else if (bytes->len > MODULE_MAX_BYTES)
        fail(error, "%s: larger than the limit of %d MiB", path, MODULE_MAX_BYTES >> 20);
    else
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
    return NULL;
}

static LLVMModuleRef parse(LLVMContextRef context, const char *name, GBytes *bytes, GError **error)
{
    size_t size_bytes;
    const char *data = g_bytes_get_data(bytes, &size_bytes);
    LLVMModuleRef module;
    g_autofree char *problem = bridge_parse_module(context, name, data, size_bytes, &module);
    if (problem) {
        g_autofree char *readable = g_utf8_make_valid(problem, (gssize)strnlen(problem, 1000));
        fail(error, "%s", g_strchomp(readable));
    } else if (LLVMGetModuleDebugMetadataVersion(module) != LLVMDebugMetadataVersion()) {
        LLVMStripModuleDebugInfo(module);
    }
    return module;
}

/* As in opt, a module whose only fault is in its debug info loses that and is accepted. */
static LLVMModuleRef parse_and_verify(LLVMContextRef context, const char *name, GBytes *bytes, GError **error)
{
    LLVMModuleRef module = parse(context, name, bytes, error);
    bool broken_debug_info = false;
    g_autofree char *problem = module ? bridge_verify_module(module, &broken_debug_info) : NULL;
    if (problem) {
        fail(error, "%s: the verifier rejects the module: %s", name, g_strchomp(problem));
        LLVMDisposeModule(module);
        return NULL;
    }
    if (broken_debug_info)
        LLVMStripModuleDebugInfo(module);
    return module;
}

LLVMModuleRef module_parse_trusted(LLVMContextRef context, const char *name, GBytes *bytes, GError **error)
{
    LLVMModuleRef module = parse(context, name, bytes, error);
    if (!module || !LLVMGetModuleDebugMetadataVersion(module))
        return module;
    /* Only the verifier can tell whether module_parse dropped the debug info. */
    bool broken_debug_info = false;
    g_autofree char *problem = bridge_verify_module(module, &broken_debug_info);
    if (!problem && broken_debug_info)
        LLVMStripModuleDebugInfo(module);
    return module;
}

bool module_replace(LLVMModuleRef *module, const char *data, size_t size_bytes, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size_bytes);
    const char *name = LLVMGetModuleIdentifier(*module, &(size_t){0});
    LLVMModuleRef parsed = module_parse_trusted(LLVMGetModuleContext(*module), name, bytes, error);
    if (!parsed)
        return false;
    const char *source_name = LLVMGetSourceFileName(*module, &size_bytes);
    LLVMSetSourceFileName(parsed, source_name, size_bytes);
    LLVMDisposeModule(*module);
    *module = parsed;
    return true;
}

LLVMModuleRef module_from_text(LLVMContextRef context, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return module_parse_trusted(context, "", bytes, NULL);
}

/* The bitcode reader crashes on some corrupt files, so a child process tries first. */
static bool reader_survives(const char *name, GBytes *bytes, GError **error)
{
    pid_t child = fork();
    if (child < 0)
        return fail(error, "%s: cannot start a process to read it: %s", name, g_strerror(errno));
    if (child == 0) {
        close(STDERR_FILENO);
        for (int signal_number = 1; signal_number < NSIG; signal_number++)
            signal(signal_number, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_CPU, &(struct rlimit){60, 60});
        LLVMModuleRef module = parse_and_verify(context_new(), name, bytes, NULL);
        if (module) {
            g_free(module_to_text(module));
            LLVMDisposeModule(module);
        }
        _exit(0);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0 || fail(error, "%s: corrupt bitcode: LLVM's reader dies on it", name);
}

/* The text parser recurses on brackets, and would overflow the stack. */
static bool nesting_is_bounded(const char *name, const char *text, size_t length, GError **error)
{
    unsigned line = 1;
    int depth = 0;
    char skip_until = 0;
    for (size_t i = 0; i < length; i++) {
        char c = text[i];
        line += c == '\n';
        if (skip_until)
            skip_until = c == skip_until ? 0 : skip_until;
        else if (c == '"' || c == ';')
            skip_until = c == '"' ? '"' : '\n';
        else if (c == ')' || c == ']' || c == '}' || c == '>')
            depth--;
        else if ((c == '(' || c == '[' || c == '{' || c == '<') && ++depth > MODULE_MAX_NESTING)
            return fail(error, "%s:%u: brackets nest deeper than the limit of %d", name, line,
                        MODULE_MAX_NESTING);
    }
    return true;
}

LLVMModuleRef module_parse(LLVMContextRef context, const char *name, GBytes *bytes, GError **error)
{
    size_t size_bytes;
    const char *data = g_bytes_get_data(bytes, &size_bytes);
    bool is_bitcode =
        size_bytes >= 4 && (!memcmp(data, "BC\xc0\xde", 4) || !memcmp(data, "\xde\xc0\x17\x0b", 4));
    bool safe =
        is_bitcode ? reader_survives(name, bytes, error) : nesting_is_bounded(name, data, size_bytes, error);
    return safe ? parse_and_verify(context, name, bytes, error) : NULL;
}

LLVMModuleRef module_load(LLVMContextRef context, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = module_read_bytes(path, error);
    return bytes ? module_parse(context, g_str_equal(path, "-") ? "<stdin>" : path, bytes, error) : NULL;
}

char *module_verify(LLVMModuleRef module)
{
    char *problem = bridge_verify_module(module, NULL);
    return problem ? g_strchomp(problem) : NULL;
}

char *module_to_text(LLVMModuleRef module)
{
    return bridge_print_module(module, false);
}

GBytes *module_to_bitcode(LLVMModuleRef module)
{
    LLVMMemoryBufferRef buffer = LLVMWriteBitcodeToMemoryBuffer(module);
    GBytes *bytes = g_bytes_new(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMemoryBuffer(buffer);
    return bytes;
}

static char *adopt_message(char *message)
{
    char *text = g_strstrip(g_strdup(message));
    LLVMDisposeMessage(message);
    return text;
}

char *value_to_text(LLVMValueRef value)
{
    return adopt_message(LLVMPrintValueToString(value));
}

char *type_to_text(LLVMTypeRef type)
{
    return adopt_message(LLVMPrintTypeToString(type));
}
