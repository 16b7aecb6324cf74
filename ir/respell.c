#include "ir/respell.h"

#include "ir/syntax_changes.h"

#include <string.h>

static GRegex *regex_of(const struct respelling *rule)
{
    static GHashTable *compiled;
    if (!compiled)
        compiled = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, rule)) {
        g_autofree char *pattern = g_strconcat(rule->pattern, "|(?:\"[^\"]*\"|;.*)(*SKIP)(*FAIL)", NULL);
        g_hash_table_insert(
            compiled, (void *)rule,
            g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_OPTIMIZE, 0, NULL));
    }
    return g_hash_table_lookup(compiled, rule);
}

static void respell(char **text, const struct respelling *rule)
{
    if ((!rule->replacement && !rule->write) || (rule->hint && !strstr(*text, rule->hint)))
        return;
    g_autofree char *state = NULL;
    char *respelled =
        rule->write ? g_regex_replace_eval(regex_of(rule), *text, -1, 0, 0, rule->write, (void *)&state, NULL)
                    : g_regex_replace(regex_of(rule), *text, -1, 0, rule->replacement, 0, NULL);
    if (respelled) {
        g_free(*text);
        *text = respelled;
    }
}

char *text_respell(char *text, unsigned from, unsigned to)
{
    FOR_EACH_SYNTAX_CHANGE(change)
    if (MIN(from, to) < change->since && change->since <= MAX(from, to))
        respell(&text, to < from ? &change->to_older : &change->to_newer);
    return text;
}

const char *text_find_untranslatable(const char *text)
{
    FOR_EACH_SYNTAX_CHANGE(change)
    if (change->untranslatable && g_regex_match(regex_of(&change->to_older), text, 0, NULL))
        return change->untranslatable;
    return NULL;
}
