#include "cli/compared_output.h"

#include <stdio.h>

void print_compared_counts(const char *indent, const struct compared_code *code)
{
    printf("%scompared %u of %u changed function%s and %u of %u changed block%s\n", indent,
           code->compared_functions, code->changed_functions, code->changed_functions == 1 ? "" : "s",
           code->compared_blocks, code->changed_blocks, code->changed_blocks == 1 ? "" : "s");
}

static void print_name(const char *name)
{
    g_autofree char *escaped = g_strescape(name, NULL);
    if (!*name)
        fputs(" an unnamed function", stdout);
    else
        printf(g_str_equal(name, escaped) && !strchr(name, ' ') ? " @%s" : " @\"%s\"", escaped);
}

void print_uncompared(const struct compared_code *code)
{
    g_autoptr(GHashTable) printed = g_hash_table_new(g_str_hash, g_str_equal);
    const struct uncompared *end = code->uncompared + code->uncompared_count;
    for (const struct uncompared *first = code->uncompared; first < end; first++) {
        if (!g_hash_table_add(printed, first->reason))
            continue;
        printf("  not compared (%s):", first->reason);
        for (const struct uncompared *each = first; each < end; each++)
            if (g_str_equal(each->reason, first->reason))
                print_name(each->function);
        putchar('\n');
    }
}
