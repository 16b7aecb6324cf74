#include "subjects/other_version.h"

#include "ir/module.h"

#include <llvm/Config/llvm-config.h>

enum { OLDEST_MAJOR_VERSION = 15 };

char *version_in_text(const char *text, GError **error)
{
    const char *found = strstr(text, "LLVM version "), *start = found ? found + strlen("LLVM version ") : "";
    g_autofree char *version = g_strndup(start, strcspn(start, " \n"));
    if (g_ascii_strtoull(version, NULL, 10) >= OLDEST_MAJOR_VERSION)
        return g_steal_pointer(&version);
    fail(error, "LLVM %s is too old: the oldest that works is %d", version, OLDEST_MAJOR_VERSION);
    return NULL;
}

bool version_writes_text(const char *version)
{
    return g_ascii_strtoull(version, NULL, 10) > LLVM_VERSION_MAJOR;
}

/* Campaigns count reasons by their first line, so that holds no file or position. */
static char *without_position(const char *complaint)
{
    g_autoptr(GRegex) position = g_regex_new(
        "^error: |^.*?(:\\d+:\\d+: (error: )?|: (?=LLVM \\d+ cannot express))", G_REGEX_RAW, 0, NULL);
    return g_strchomp(g_regex_replace_literal(position, complaint, -1, 0, "", 0, NULL));
}

enum subject_status version_read_output(const char *version, GBytes *output, LLVMModuleRef *module,
                                        char **message)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *complaint = NULL;
    if (module_replace(module, g_bytes_get_data(output, NULL), g_bytes_get_size(output), &error) &&
        !(complaint = module_verify(*module)))
        return SUBJECT_DONE;
    g_autofree char *cause = without_position(error ? error->message : complaint);
    *message = g_strdup_printf("cannot read the output of LLVM %s: %s", version, cause);
    return SUBJECT_UNUSABLE;
}

char *version_rejection(const char *version, const char *complaint)
{
    g_autofree char *cause = without_position(complaint);
    return g_strdup_printf("LLVM %s rejects the input: %s", version, cause);
}
