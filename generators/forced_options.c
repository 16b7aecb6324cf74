#include "generators/forced_options.h"

#include "subjects/forcing.h"

enum { FORCED_PERCENT = 50 };

/* A pass with more options is chosen more often. */
static const struct forcing_option *pick_row(uint64_t rows, struct tape *tape)
{
    for (unsigned skipped = tape_below(tape, (unsigned)__builtin_popcountll(rows)); skipped; skipped--)
        rows &= rows - 1;
    return &forcing_options[__builtin_ctzll(rows)];
}

static char *pick_value(const struct forcing_option *row, struct tape *tape)
{
    g_auto(GStrv) values = g_strsplit(row->values, " ", 0);
    return g_strdup_printf("-%s=%s", row->name, values[tape_below(tape, g_strv_length(values))]);
}

void choose_forced_options(LLVMModuleRef module, uint64_t rows, struct tape *tape)
{
    if (!rows || !tape_chance(tape, FORCED_PERCENT))
        return;
    /* One pass at a time: if all of a long pipeline were forced, their growth would multiply. */
    const char *pass = pick_row(rows, tape)->pass;
    g_autoptr(GPtrArray) options = g_ptr_array_new_null_terminated(1, g_free, true);
    for (const struct forcing_option *row = forcing_options; row < forcing_options + forcing_option_count;
         row++)
        if (g_str_equal(row->pass, pass) && tape_chance(tape, row->percent))
            g_ptr_array_add(options, pick_value(row, tape));
    forcing_write(module, (char **)options->pdata);
}
