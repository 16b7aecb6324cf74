#include "base/shell.h"

#include <glib.h>

/* A byte that is not UTF-8 leaves the quotes as $'\xff', so that the line is text. */
static void append_quoted(GString *line, const char *word)
{
    g_autofree char *quoted = g_shell_quote(word);
    const char *rest = quoted;
    for (const char *bad; !g_utf8_validate(rest, -1, &bad); rest = bad + 1)
        g_string_append_printf(line, "%.*s'$'\\x%02x''", (int)(bad - rest), rest, (guchar)*bad);
    g_string_append(line, rest);
}

char *shell_join(const char *const *words)
{
    GString *line = g_string_new(NULL);
    for (; *words; words++) {
        if (line->len)
            g_string_append_c(line, ' ');
        if (**words && !(*words)[strspn(*words, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,:/@")])
            g_string_append(line, *words);
        else
            append_quoted(line, *words);
    }
    return g_string_free(line, FALSE);
}
