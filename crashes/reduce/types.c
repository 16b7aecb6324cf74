#include "crashes/reduce/types.h"

#include <glib.h>

/* Strings, comments and names match first, and are passed over. */
#define OUTSIDE_NAMES "(?:\"[^\"]*\"|;.*|[%@!$][-\\w.$]+|^[-\\w.$]+:)(*SKIP)(*FAIL)|"

static const struct {
    const char *pattern, *replacement;
} rules[] = {
    {"<(?![12] )\\d+ x ", "<2 x "},
    {"\\bi(?!(?:1|8|16|32|64)\\b)\\d+\\b", "i8"},
    {"\\bi(?!(?:1|8|16|32|64)\\b)\\d+\\b", "i32"},
};

static GRegex *regex_for(const char *pattern)
{
    g_autofree char *whole = g_strconcat(OUTSIDE_NAMES, pattern, NULL);
    return g_regex_new(whole, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
}

char **with_plainer_types(const char *text)
{
    g_autoptr(GStrvBuilder) variants = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_autoptr(GRegex) any = regex_for(rules[i].pattern);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(any, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *type = g_match_info_fetch(match, 0);
            if (!g_hash_table_add(seen, g_strdup(type)))
                continue;
            g_autofree char *pattern = g_strdup_printf(*type == 'i' ? "\\b%s\\b" : "%s", type);
            g_autoptr(GRegex) one = regex_for(pattern);
            g_autofree char *variant =
                g_regex_replace_literal(one, text, -1, 0, rules[i].replacement, 0, NULL);
            g_strv_builder_add(variants, variant);
        }
    }
    return g_strv_builder_end(variants);
}
