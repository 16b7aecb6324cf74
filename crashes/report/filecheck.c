/*
 * As update_test_checks.py lays them out, the lines of each function stand below its `define`, and values are
 * captured, so that their names do not matter. Blocks keep their names.
 */
#include "crashes/report/filecheck.h"

#include <glib.h>
#include <stdbool.h>

#define NAME "(?:\"[^\"]*\"|[-\\w$.]+)"

struct check_writer {
    GHashTable *locals;   /* the values of the function, as "%x" -> the name of the capture */
    GHashTable *captured; /* those that a line has bound */
};

static char *first_group(const char *pattern, const char *line)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, line, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *defined_function(const char *line)
{
    return first_group("^define [^@]*(@" NAME ")\\(", line);
}

static void add_local(struct check_writer *self, const char *local)
{
    g_autofree char *upper = g_strcanon(g_ascii_strup(local + 1, -1), G_CSET_A_2_Z G_CSET_DIGITS, '_');
    /* Two names may differ only in what a capture cannot spell. */
    bool is_plain = g_regex_match_simple("^%[a-z][a-z0-9]*$", local, G_REGEX_RAW, 0);
    g_hash_table_insert(self->locals, g_strdup(local),
                        is_plain ? g_strdup(upper)
                                 : g_strdup_printf("TMP%u_%s", g_hash_table_size(self->locals), upper));
}

static void begin_function(struct check_writer *self, char **lines)
{
    g_hash_table_remove_all(self->locals);
    g_hash_table_remove_all(self->captured);
    for (; *lines && !g_str_equal(*lines, "}"); lines++) {
        g_autofree char *local = first_group("^ +(%" NAME ") = ", *lines);
        if (local)
            add_local(self, local);
    }
}

static gboolean spell_token(const GMatchInfo *match, GString *result, void *context)
{
    struct check_writer *self = context;
    g_autofree char *token = g_match_info_fetch(match, 0);
    const char *capture = g_hash_table_lookup(self->locals, token);
    if (capture)
        g_string_append_printf(
            result, g_hash_table_add(self->captured, (void *)capture) ? "[[%s:%%[^ ]+]]" : "[[%s]]", capture);
    else if (*token == '[' || *token == '{')
        g_string_append_printf(result, "{{\\%c\\%c}}", *token, *token);
    else
        g_string_append(result, token);
    return false;
}

static void append_check(struct check_writer *self, GString *checks, const char *directive, const char *line)
{
    g_autoptr(GRegex) tokens = g_regex_new("%[-\\w$.]+|\\[\\[|\\{\\{", G_REGEX_RAW, 0, NULL);
    g_autofree char *pattern = g_regex_replace_eval(tokens, line, -1, 0, 0, spell_token, self, NULL);
    g_string_append_printf(checks, "; %s: %s\n", directive, pattern);
}

static bool is_checked(const char *line)
{
    return *line &&
           !g_regex_match_simple("^(\\s*;|\\s*uselistorder|source_filename|target )", line, G_REGEX_RAW, 0);
}

/*
 * Splits the checks into parts, each of which ends with a function. `names` gets that function, or "" for
 * what follows the last.
 */
static GPtrArray *write_checks(const char *expected, GPtrArray *names)
{
    g_autoptr(GHashTable) locals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) captured = g_hash_table_new(NULL, NULL);
    struct check_writer self = {locals, captured};
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    GString *checks = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(expected, "\n", 0);
    bool is_in_body = false;
    for (char **line = lines; *line; line++) {
        char *function = defined_function(*line);
        g_autofree char *label = first_group("^(" NAME ":)", *line);
        if (function) {
            g_ptr_array_add(names, function);
            begin_function(&self, line);
            append_check(&self, checks, "CHECK-LABEL", *line);
        } else if (label && is_in_body) {
            g_autofree char *pattern = g_strconcat(label, "{{.*}}", NULL);
            g_string_append_printf(checks, "; %s: %s\n", *line[-1] ? "CHECK-NEXT" : "CHECK", pattern);
        } else if (is_checked(*line)) {
            append_check(&self, checks, is_in_body ? "CHECK-NEXT" : "CHECK", *line);
        }
        is_in_body |= function != NULL;
        if (g_str_equal(*line, "}")) {
            is_in_body = false;
            g_ptr_array_add(parts, g_strdup(checks->str));
            g_string_truncate(checks, 0);
        }
    }
    g_ptr_array_add(names, g_strdup(""));
    g_ptr_array_add(parts, g_string_free(checks, false));
    return parts;
}

/* The parts keep their order, even where the pass has added, removed or moved a function. */
/* FileCheck finds its directives anywhere, so within quotes their first letter is escaped. */
static void append_input_line(GString *test, const char *line)
{
    for (bool is_quoted = false; *line; line++) {
        is_quoted ^= *line == '"';
        if (is_quoted && g_str_has_prefix(line, "CHECK"))
            g_string_append(test, "\\43");
        else
            g_string_append_c(test, *line);
    }
    g_string_append_c(test, '\n');
}

char *filecheck_expecting(const char *input, const char *expected)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free),
                         parts = write_checks(expected, names);
    GString *test = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(input, "\n", 0);
    unsigned written = 0, index;
    for (char **line = lines; *line && (**line || line[1]); line++) {
        append_input_line(test, *line);
        g_autofree char *function = defined_function(*line);
        if (function && g_ptr_array_find_with_equal_func(names, function, g_str_equal, &index))
            for (; written <= index; written++)
                g_string_append(test, parts->pdata[written]);
    }
    for (; written < parts->len; written++)
        g_string_append(test, parts->pdata[written]);
    return g_string_free(test, false);
}

char *filecheck_expecting_functions(const char *input)
{
    GString *test = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(input, "\n", 0);
    bool has_check = false;
    for (char **line = lines; *line && (**line || line[1]); line++) {
        append_input_line(test, *line);
        g_autofree char *function =
            first_group("^define (?!internal|private|linkonce|available)[^@]*(@[-\\w$.]+)\\(", *line);
        if (function)
            g_string_append_printf(test, "; CHECK-LABEL: define {{.*}}%s({{.*}}\n", function);
        has_check |= function != NULL;
    }
    return g_string_free(has_check ? test : g_string_append(test, "; CHECK: source_filename = {{.*}}\n"),
                         false);
}
