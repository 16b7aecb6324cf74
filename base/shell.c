#include "base/shell.h"

#include <glib.h>

char *shell_join(const char *const *words)
{
    GString *line = g_string_new(NULL);
    for (; *words; words++) {
        gboolean plain =
            **words && !(*words)[strspn(*words, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,:/@")];
        g_autofree char *word = plain ? g_strdup(*words) : g_shell_quote(*words);
        g_string_append_printf(line, "%s%s", line->len ? " " : "", word);
    }
    return g_string_free(line, FALSE);
}
