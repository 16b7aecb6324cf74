#include "oracles/refine/counterexample.h"

#include <glib.h>

const char *label_name(enum label label)
{
    return label == LABEL_UNDEF ? "undef" : label == LABEL_BYTE_POISON ? "byte-poison" : "provenance";
}

void counterexample_clear(struct counterexample *example)
{
    char *texts[] = {example->summary, example->call, example->before, example->after, example->unenforced};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(example->replay);
    *example = (struct counterexample){0};
}
