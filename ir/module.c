#include "ir/module.h"

#include "base/worker.h"
#include "ir/respell.h"

#include <errno.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <sys/stat.h>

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

/* Reads in pieces, so that an endless input is refused before it fills the memory. */
static GBytes *read_to_limit(FILE *file, const char *path, GError **error)
{
    g_autofree char *data = NULL;
    struct stat status;
    bool too_large = fstat(fileno(file), &status) == 0 && status.st_size > MODULE_MAX_BYTES;
    size_t size_bytes = 0, capacity_bytes = 0;
    while (size_bytes == capacity_bytes && !too_large) {
        capacity_bytes = CLAMP(2 * capacity_bytes, 1 << 16, MODULE_MAX_BYTES + 1);
        char *grown = g_try_realloc(data, capacity_bytes);
        if (!grown) {
            fail(error, "%s: out of memory after reading %zu MiB of it", path, size_bytes >> 20);
            return NULL;
        }
        data = grown;
        size_bytes += fread(data + size_bytes, 1, capacity_bytes - size_bytes, file);
        too_large = size_bytes > MODULE_MAX_BYTES;
    }
    if (ferror(file))
        fail(error, "%s: %s", path, g_strerror(errno));
    else if (too_large)
        fail(error, "%s: larger than the limit of %d MiB", path, MODULE_MAX_BYTES >> 20);
    else
        return g_bytes_new_take(g_realloc(g_steal_pointer(&data), size_bytes + 1), size_bytes);
    return NULL;
}

GBytes *module_read_bytes(const char *path, GError **error)
{
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "rbe");
    if (!file) {
        fail(error, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    GBytes *bytes = read_to_limit(file, path, error);
    if (file != stdin)
        fclose(file);
    return bytes;
}

static bool is_bitcode(GBytes *bytes)
{
    size_t size_bytes;
    const char *data = g_bytes_get_data(bytes, &size_bytes);
    return size_bytes >= 4 && (!memcmp(data, "BC\xc0\xde", 4) || !memcmp(data, "\xde\xc0\x17\x0b", 4));
}

static unsigned long line_of_problem(const char *problem, const char *name)
{
    const char *place = g_str_has_prefix(problem, name) ? problem + strlen(name) : problem;
    return strtoul(place + strspn(place, ":"), NULL, 10);
}

/* For text that does not parse as it is. Of two complaints, the one that comes later in the text is kept. */
static LLVMModuleRef parse_as_newer(LLVMContextRef context, const char *name, const char *text,
                                    const char *triple, char **problem)
{
    g_autofree char *translated = text_respell(g_strdup(text), NEWEST_TRANSLATED_VERSION, LLVM_VERSION_MAJOR);
    LLVMModuleRef module;
    char *second = bridge_parse_module(context, name, translated, strlen(translated), triple, &module);
    bool is_kept = !second || line_of_problem(second, name) > line_of_problem(*problem, name);
    g_free(is_kept ? *problem : second);
    if (is_kept)
        *problem = second;
    return module;
}

static LLVMModuleRef parse(LLVMContextRef context, const char *name, GBytes *bytes, const char *triple,
                           GError **error)
{
    size_t size_bytes;
    const char *data = g_bytes_get_data(bytes, &size_bytes);
    LLVMModuleRef module;
    g_autofree char *problem = bridge_parse_module(context, name, data, size_bytes, triple, &module);
    g_autofree char *text =
        problem && !is_bitcode(bytes) && !memchr(data, 0, size_bytes) ? g_strndup(data, size_bytes) : NULL;
    if (text)
        module = parse_as_newer(context, name, text, triple, &problem);
    const char *lacking = problem && text ? text_find_untranslatable(text) : NULL;
    if (lacking) {
        g_set_error(error, PASSFUZZ_ERROR, MODULE_UNTRANSLATABLE, "%s%sLLVM %d cannot express %s", name,
                    *name ? ": " : "", LLVM_VERSION_MAJOR, lacking);
    } else if (problem) {
        g_autofree char *readable = g_utf8_make_valid(problem, (gssize)strnlen(problem, 1000));
        if (is_bitcode(bytes) && g_str_has_prefix(readable, name))
            fail(error, "%s: unreadable bitcode%s", name, g_strchomp(readable) + strlen(name));
        else
            fail(error, "%s", g_strchomp(readable));
    } else if (LLVMGetModuleDebugMetadataVersion(module) != LLVMDebugMetadataVersion()) {
        LLVMStripModuleDebugInfo(module);
    }
    return module;
}

/* The verifier quotes instructions, but seldom says where they stand. */
static char *place_of_rejection(LLVMModuleRef module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function) && LLVMVerifyFunction(function, LLVMReturnStatusAction)) {
            g_autofree char *name = g_utf8_make_valid(LLVMGetValueName2(function, &(size_t){0}), -1);
            return g_strconcat("\n  in ", *name ? "@" : "an unnamed function", name, NULL);
        }
    return NULL;
}

/* As in opt, a module whose only fault is in its debug info loses that and is accepted. */
LLVMModuleRef module_parse_for(LLVMContextRef context, const char *name, GBytes *bytes, const char *triple,
                               GError **error)
{
    LLVMModuleRef module = parse(context, name, bytes, triple, error);
    bool broken_debug_info = false;
    g_autofree char *problem = module ? bridge_verify_module(module, &broken_debug_info) : NULL;
    if (problem) {
        g_autofree char *place = broken_debug_info ? NULL : place_of_rejection(module);
        fail(error, "%s: the verifier rejects the module: %s%s", name, g_strchomp(problem),
             place ? place : "");
        LLVMDisposeModule(module);
        return NULL;
    }
    if (broken_debug_info)
        LLVMStripModuleDebugInfo(module);
    return module;
}

LLVMModuleRef module_parse_trusted(LLVMContextRef context, const char *name, GBytes *bytes, GError **error)
{
    LLVMModuleRef module = parse(context, name, bytes, NULL, error);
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

static GBytes *try_reading(void *bytes, GBytes *request)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_parse_for(context, "", bytes, NULL, NULL);
    if (module && is_bitcode(bytes)) /* some corruption passes the verifier */
        g_free(module_to_text(module));
    return g_bytes_ref(request);
}

/* LLVM dies on some corrupt bitcode and on long chains of types or metadata, so a child process tries first.
 */
static bool reader_survives(const char *name, GBytes *bytes, GError **error)
{
    struct worker_limits limits = WORKER_DEFAULT_LIMITS;
    limits.memory_bytes += 64 * g_bytes_get_size(bytes);
    g_auto(scoped_death) death = {0};
    g_autoptr(GBytes) reply = worker_run_once(try_reading, bytes, &limits, &death);
    if (reply)
        return true;
    if (death.cause == DEATH_KILLED)
        return fail(error, "%s: the process that reads it: %s", name, death.description);
    if (death_is_by_address_limit(&death))
        return fail(error, "%s: reading it takes more memory than `ulimit -v` allows", name);
    return fail(error, "%s: %s: LLVM's reader dies on it (%s)", name,
                is_bitcode(bytes) ? "corrupt bitcode" : "nested too deeply or malformed", death.description);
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
    bool safe = (is_bitcode(bytes) || nesting_is_bounded(name, data, size_bytes, error)) &&
                reader_survives(name, bytes, error);
    return safe ? module_parse_for(context, name, bytes, NULL, error) : NULL;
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

char *module_print(LLVMModuleRef module, bool keep_use_order)
{
    g_autofree char *text = bridge_print_module(module, keep_use_order);
    if (!keep_use_order || !strstr(text, "blockaddress("))
        return g_steal_pointer(&text);
    /* LLVM prints the order for the address of an unnamed block, but its parser rejects that line. */
    g_autoptr(GRegex) unreadable = g_regex_new("^uselistorder .*blockaddress\\(.*, %\\d+\\).*\\n",
                                               G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(unreadable, text, -1, 0, "", 0, NULL);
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

void module_print_into(LLVMModuleRef module, GBytes **bytes)
{
    char *text = module_print(module, true);
    g_bytes_unref(*bytes);
    *bytes = g_bytes_new_take(text, strlen(text));
}
