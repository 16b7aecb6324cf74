#include "crashes/cases.h"

#include <glib.h>

char *case_field(const char *text, const char *key)
{
    g_autofree char *prefix = g_strdup_printf("; %s:", key);
    for (const char *line = text; *line == ';';) {
        size_t length = strcspn(line, "\n");
        if (g_str_has_prefix(line, prefix))
            return g_strstrip(g_strndup(line + strlen(prefix), length - strlen(prefix)));
        line += length + (line[length] != 0);
    }
    return NULL;
}
