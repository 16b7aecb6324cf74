#include "base/error.h"

#include <stdio.h>

bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PASSFUZZ_ERROR, 0, format, arguments));
    va_end(arguments);
    return false;
}

void warn_once(const char *format, ...)
{
    static GHashTable *printed;
    if (!printed)
        printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_hash_table_add(printed, message))
        fprintf(stderr, "passfuzz: warning: %s\n", message);
}
