/* Names for the code addresses of a process that was forked from this one, and so shares its layout. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/*
 * The frames of a stack that base/crash_context.h recorded, innermost first, from the first one above the C
 * and C++ runtimes. Each is a function without its parameters and template arguments, or where the file has
 * no name for it, its start and the bytes from there: "libLLVM.so.22.1+0x1a20 +11". Free the result with
 * g_strfreev.
 */
char **symbolize_stack(void *const *frames, int count);

struct function_symbol {
    char *mangled;
    char *source_file; /* NULL unless it is local to one */
    bool is_global;    /* neither local nor weak, as inline functions and templates are */
};

/* The functions that the file holding `address` names: from each offset in it to a struct function_symbol. */
GHashTable *symbolize_functions(const void *address);
/* Without its parameters and template arguments. The caller frees it. */
char *symbolize_demangle(const char *mangled);
