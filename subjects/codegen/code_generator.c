#include "subjects/codegen/code_generator.h"

#include "subjects/bisect_limit.h"

#include <string.h>

void compilation_clear(struct compilation *compilation)
{
    g_clear_pointer(&compilation->output, g_bytes_unref);
    g_clear_pointer(&compilation->message, g_free);
}

bool compilation_takes_step(struct compilation *compilation, const char *pass)
{
    struct subject_steps *steps = compilation->steps;
    int step = steps->count++;
    if (step == steps->limit)
        steps->next = g_strdup(pass);
    return step < steps->limit;
}

void compilation_note_warning(struct compilation *compilation, const char *text)
{
    compilation->fell_back |= strstr(text, "Instruction selection used fallback path") != NULL;
}

void compilation_note_diagnostic(struct compilation *compilation, LLVMDiagnosticSeverity severity,
                                 const char *text)
{
    if (severity == LLVMDSWarning)
        compilation_note_warning(compilation, text);
    else if (!compilation->message)
        compilation->message = g_strconcat("the code generator refuses the module\n", text, NULL);
}

char *compilation_read_log(struct compilation *compilation, const char *messages)
{
    GString *rest = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(messages, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_autofree char *pass = bisect_log_pass(*line);
        if (!pass)
            g_string_append_printf(rest, "%s\n", *line);
        else if (compilation->steps)
            compilation_takes_step(compilation, pass);
    }
    compilation_note_warning(compilation, rest->str);
    return g_string_free(rest, false);
}

void pass_in_stack_dump(const char *dump, bool is_innermost_first, char *pass, size_t size_bytes)
{
    static const char opening[] = "Running pass '";
    const char *entry = is_innermost_first ? strstr(dump, opening) : g_strrstr(dump, opening),
               *name = entry ? entry + strlen(opening) : "", *end = strstr(name, "' on ");
    g_strlcpy(pass, name, MIN(size_bytes, end ? (size_t)(end - name) + 1 : 1));
}
