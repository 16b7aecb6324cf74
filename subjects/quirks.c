#include "subjects/quirks.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_"

enum { NO_PLAIN_BRANCH = FORM_SWITCH | FORM_INVOKE | FORM_OTHER_TERMINATOR };

static const struct pass_quirks rows[] = {
    {"licm", .quirks = QUIRK_NEEDS_MEMORY_SSA | QUIRK_KEEPS_MEMORY_SSA},
    {"lnicm", .quirks = QUIRK_NEEDS_MEMORY_SSA | QUIRK_KEEPS_MEMORY_SSA},
    {"guard-widening", .quirks = QUIRK_KEEPS_MEMORY_SSA},
    {"indvars", .quirks = QUIRK_KEEPS_MEMORY_SSA},
    {"loop-deletion", .quirks = QUIRK_KEEPS_MEMORY_SSA},
    {"loop-flatten", .quirks = QUIRK_KEEPS_MEMORY_SSA},
    {"loop-idiom", .quirks = QUIRK_KEEPS_MEMORY_SSA},
    {"loop-instsimplify", .quirks = QUIRK_KEEPS_MEMORY_SSA},
    {"loop-predication", .quirks = QUIRK_KEEPS_MEMORY_SSA},
    {"loop-reduce", .quirks = QUIRK_KEEPS_MEMORY_SSA},
    {"loop-rotate", .quirks = QUIRK_KEEPS_MEMORY_SSA},
    {"loop-simplifycfg", .quirks = QUIRK_KEEPS_MEMORY_SSA},
    {"simple-loop-unswitch", .quirks = QUIRK_KEEPS_MEMORY_SSA},
    {"codegenprepare", .quirks = QUIRK_NEEDS_TARGET | QUIRK_NEEDS_PROFILE_SUMMARY},
    {"select-optimize", .quirks = QUIRK_NEEDS_PROFILE_SUMMARY},
    {"instcombine", .quirks = QUIRK_VERIFIES_FIXPOINT},
    {"internalize", .quirks = QUIRK_REWRITES_EXPORTS},
    {"metarenamer", .quirks = QUIRK_REWRITES_EXPORTS},
    {"rewrite-symbols", .quirks = QUIRK_REWRITES_EXPORTS},
    {"global-merge", .quirks = QUIRK_REWRITES_EXPORTS},
    {"expand-variadics", .quirks = QUIRK_REWRITES_EXPORTS},
    {"lowertypetests", .quirks = QUIRK_REWRITES_EXPORTS},
    {"asan", .quirks = QUIRK_REWRITES_EXPORTS},
    {"hwasan", .quirks = QUIRK_REWRITES_EXPORTS},
    {"dfsan", .quirks = QUIRK_REWRITES_EXPORTS},
    {"extract-gv", .quirks = QUIRK_REWRITES_EXPORTS},
    {"wholeprogramdevirt", .quirks = QUIRK_REWRITES_EXPORTS},
    {"lower-atomic", .quirks = QUIRK_LOWERS_ATOMICS},
    {"loweratomic", .quirks = QUIRK_LOWERS_ATOMICS},
    {"atomic-expand", .quirks = QUIRK_LOWERS_ATOMICS},
    {"dot-", .quirks = QUIRK_OPENS_FILES},
    {"view-", .quirks = QUIRK_OPENS_FILES},
    {"insert-gcov-profiling", .quirks = QUIRK_OPENS_FILES},
    {"memprof-use", .quirks = QUIRK_OPENS_FILES},
    {"lower-invoke", .removes = FORM_INVOKE},
    {"lowerinvoke", .removes = FORM_INVOKE}, /* as older versions spell it */
    {"lower-switch", .removes = FORM_SWITCH},
    {"lowerswitch", .removes = FORM_SWITCH},
    {"amdgpu-", QUIRK_REFUSES_FORMS, FORM_INVOKE, 0}, /* GPUs have no exceptions */
    {"nvptx-", QUIRK_REFUSES_FORMS, FORM_INVOKE, 0},
    {"fix-irreducible", QUIRK_REFUSES_FORMS, NO_PLAIN_BRANCH, FORM_IRREDUCIBLE},
    {"unify-loop-exits", QUIRK_REFUSES_FORMS, NO_PLAIN_BRANCH, FORM_SEVERAL_EXITS},
    {"structurizecfg", QUIRK_REFUSES_FORMS,
     NO_PLAIN_BRANCH | FORM_CALLBR | FORM_IRREDUCIBLE | FORM_SEVERAL_EXITS, 0},
};

const struct pass_quirks *quirks_of(const char *text)
{
    static const struct pass_quirks none;
    size_t length = strspn(text, NAME_CHARACTERS);
    for (const struct pass_quirks *row = rows; row < rows + G_N_ELEMENTS(rows); row++)
        if (g_str_has_prefix(text, row->name) &&
            (strlen(row->name) == length || g_str_has_suffix(row->name, "-")))
            return row;
    return &none;
}

const char *pass_that_removes(enum form form)
{
    for (const struct pass_quirks *row = rows; row < rows + G_N_ELEMENTS(rows); row++)
        if (row->removes & form)
            return row->name;
    return NULL;
}

/* Goes by words and not by the pipeline's structure, so it also serves for text that may not parse. */
static const char *next_word(const char *text, bool skips_first)
{
    text += skips_first ? strspn(text, NAME_CHARACTERS) : 0;
    return text + strcspn(text, NAME_CHARACTERS);
}

unsigned pipeline_quirks(const char *pipeline)
{
    unsigned quirks = 0;
    for (const char *word = next_word(pipeline, false); *word; word = next_word(word, true))
        quirks |= quirks_of(word)->quirks;
    return quirks;
}

char **pipeline_passes_with(const char *pipeline, enum quirk quirk)
{
    g_autoptr(GStrvBuilder) passes = g_strv_builder_new();
    for (const char *word = next_word(pipeline, false); *word; word = next_word(word, true)) {
        const char *end = word + strspn(word, NAME_CHARACTERS),
                   *closing = *end == '<' ? strchr(end, '>') : NULL;
        g_autofree char *pass = quirks_of(word)->quirks & quirk
                                    ? g_strndup(word, (size_t)((closing ? closing + 1 : end) - word))
                                    : NULL;
        if (pass)
            g_strv_builder_add(passes, pass);
    }
    return g_strv_builder_end(passes);
}
