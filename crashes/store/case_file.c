#include "crashes/store/case_file.h"

#include "base/shell.h"

char *case_field(const char *text, const char *key)
{
    g_autofree char *prefix = g_strdup_printf("; %s:", key);
    for (const char *line = text; *line == ';';) {
        size_t length = strcspn(line, "\r\n");
        if (g_str_has_prefix(line, prefix))
            return g_strstrip(g_strndup(line + strlen(prefix), length - strlen(prefix)));
        line += length + (g_str_has_prefix(line + length, "\r\n") ? 2 : line[length] != 0);
    }
    return NULL;
}

struct judgement case_stated_fault(const char *text)
{
    g_autofree char *name = case_field(text, "verdict"), *arguments = case_field(text, "input");
    struct judgement stated = {0};
    for (enum verdict verdict = VERDICT_MISCOMPILE + 1; verdict < VERDICT_COUNT; verdict++)
        if (g_strcmp0(name, verdict_name(verdict)) == 0)
            stated.verdict = verdict;
    if (arguments && g_shell_parse_argv(arguments, NULL, &stated.counterexample.replay, NULL))
        stated.verdict = VERDICT_MISCOMPILE;
    return stated;
}

static bool read_switch(const char *text, const char *key)
{
    g_autofree char *value = case_field(text, key);
    return g_strcmp0(value, "yes") == 0;
}

/* Each word is escaped as in C, which keeps it on the line, and then quoted as for a shell. */
static bool read_words(const char *text, const char *key, char ***words, GError **error)
{
    g_autofree char *value = case_field(text, key);
    if (value && !g_shell_parse_argv(value, NULL, words, NULL))
        return fail(error, "its \"%s\" is empty, or has quotes that do not balance", key);
    for (char **word = *words; word && *word; word++) {
        g_autofree char *escaped = *word;
        *word = g_strcompress(escaped);
    }
    return true;
}

static bool read_limit(const char *text, const char *key, double *limit, GError **error)
{
    g_autofree char *value = case_field(text, key);
    char *end = NULL;
    *limit = value ? g_ascii_strtod(value, &end) : 0;
    return !value || (!*end && *limit > 0 && *limit <= INT_MAX) ||
           fail(error, "its \"%s\" is not a positive number", key);
}

bool case_read_config(const char *text, repro_config *config, GError **error)
{
    *config = (repro_config){.no_semantics = read_switch(text, "no-semantics"),
                             .debug_invariant = read_switch(text, "debug-invariant")};
    FOR_EACH_SPEC_FIELD(field) {
        g_auto(GStrv) words = NULL;
        if (!read_words(text, field->case_key, &words, error))
            return false;
        spec_set(&config->subject, field, words);
    }
    double memory_mib;
    if (!read_words(text, "program-options", &config->program_options, error) ||
        !read_limit(text, "timeout", &config->timeout_seconds, error) ||
        !read_limit(text, "memory", &memory_mib, error))
        return false;
    config->memory_mib = (unsigned)memory_mib;
    return true;
}

static void append_words(GString *text, const char *key, char *const *words)
{
    g_autoptr(GPtrArray) escaped = g_ptr_array_new_null_terminated(1, g_free, true);
    for (; words && *words; words++)
        g_ptr_array_add(escaped, g_strescape(*words, "\""));
    g_autofree char *line = shell_join((const char *const *)escaped->pdata);
    if (*line)
        g_string_append_printf(text, "; %s: %s\n", key, line);
}

void case_append_config(GString *text, const repro_config *config)
{
    FOR_EACH_SPEC_FIELD(field) {
        g_auto(GStrv) words = spec_get(&config->subject, field);
        append_words(text, field->case_key, words);
    }
    append_words(text, "program-options", config->program_options);
    if (config->no_semantics)
        g_string_append(text, "; no-semantics: yes\n");
    if (config->debug_invariant)
        g_string_append(text, "; debug-invariant: yes\n");
    if (config->timeout_seconds > 0)
        g_string_append_printf(text, "; timeout: %g\n", config->timeout_seconds);
    if (config->memory_mib)
        g_string_append_printf(text, "; memory: %u\n", config->memory_mib);
}

char *case_file_text(const char *module, const char *pipeline, const struct judgement *fault,
                     const repro_config *config)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "; pipeline: %s\n; verdict: %s\n", pipeline, verdict_name(fault->verdict));
    case_append_config(text, config);
    if (fault->counterexample.replay) {
        g_autofree char *input = shell_join((const char *const *)fault->counterexample.replay);
        if (!strpbrk(input, "\r\n"))
            g_string_append_printf(text, "; input: %s\n", input);
    }
    g_string_append_printf(text, "\n%s", module);
    return g_string_free(text, false);
}
