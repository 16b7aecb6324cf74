#include "subjects/codegen/code_generator.h"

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

void pass_in_stack_dump(const char *dump, bool is_innermost_first, char *pass, size_t size_bytes)
{
    static const char opening[] = "Running pass '";
    const char *entry = is_innermost_first ? strstr(dump, opening) : g_strrstr(dump, opening),
               *name = entry ? entry + strlen(opening) : "", *end = strstr(name, "' on ");
    g_strlcpy(pass, name, MIN(size_bytes, end ? (size_t)(end - name) + 1 : 1));
}
