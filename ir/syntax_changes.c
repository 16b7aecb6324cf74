#include "ir/syntax_changes.h"

#include "ir/float_literal.h"

#include <stdbool.h>
#include <string.h>

/* Matches a keyword or literal, and no part of a name or a label. */
#define WORD(pattern) "(?<![-\\w.$%@!#])" pattern "(?![-\\w.$:])"
#define NAME "%(?:[-\\w.$]+|\"[^\"]*\")"
#define FAST_MATH "(?: (?:nnan|ninf|nsz|arcp|contract|afn|reassoc|fast))+"

/* `<2 x i8> splat (i8 1)` names its type, but the second operand of `add <2 x i8> %x, splat (i8 1)` does not.
 */
static gboolean spell_out_splat(const GMatchInfo *match, GString *text, void *state G_GNUC_UNUSED)
{
    g_autofree char *element = g_match_info_fetch(match, 1);
    const char *type = text->str + text->len;
    unsigned lanes = 0;
    while (!lanes && type > text->str && type[-1] != '\n') {
        type--;
        char *end;
        unsigned number = *type == '<' ? (unsigned)g_ascii_strtoull(type + 1, &end, 10) : 0;
        lanes = number && g_str_has_prefix(end, " x ") ? number : 0;
    }
    g_string_append_c(text, '<');
    for (unsigned i = 0; i < lanes; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", element);
    g_string_append_c(text, '>');
    return false;
}

/* A literal has the floating-point type that was named last. */
static gboolean respell_float(const GMatchInfo *match, GString *text, void *state)
{
    char **type = state;
    char *word = g_match_info_fetch(match, 0);
    if (g_match_info_get_match_count(match) > 1) {
        g_string_append(text, word);
        g_free(*type);
        *type = word;
        return false;
    }
    g_autofree char *literal = word, *respelled = *type ? float_literal_respell(*type, literal) : NULL;
    g_string_append(text, respelled ? respelled : literal);
    return false;
}

/* The modes of output and input in a group, where one alone stands for both. NULL if the group is empty. */
static char *denormal_modes(const GMatchInfo *match, int group, bool is_for_newer)
{
    g_autofree char *given = g_match_info_fetch(match, group);
    if (!given || !*given)
        return NULL;
    g_auto(GStrv) parts = g_strsplit_set(given, ",|", 2);
    GString *modes = g_string_new(parts[0]);
    g_string_append_printf(modes, "%c%s", is_for_newer ? '|' : ',',
                           parts[1] && *parts[1] ? parts[1] : parts[0]);
    g_string_replace(modes, "-", "", 0);
    if (!is_for_newer) {
        g_string_replace(modes, "sign", "-sign", 0);
        g_string_replace(modes, "zero", "-zero", 0);
    }
    return g_string_free(modes, false);
}

static gboolean write_denormal_strings(const GMatchInfo *match, GString *text, void *state G_GNUC_UNUSED)
{
    g_autofree char *all = denormal_modes(match, 1, false), *single = denormal_modes(match, 2, false);
    if (all && !g_str_equal(all, "ieee,ieee"))
        g_string_append_printf(text, "\"denormal-fp-math\"=\"%s\"", all);
    if (single && !g_str_equal(single, all ? all : "ieee,ieee"))
        g_string_append_printf(text, " \"denormal-fp-math-f32\"=\"%s\"", single);
    return false;
}

static gboolean write_denormal_fpenv(const GMatchInfo *match, GString *text, void *state G_GNUC_UNUSED)
{
    g_autofree char *all = denormal_modes(match, 1, true), *single = denormal_modes(match, 2, true);
    g_string_append_printf(text, "denormal_fpenv(%s%s%s)", all ? all : "ieee", single ? ", float: " : "",
                           single ? single : "");
    return false;
}

const struct syntax_change syntax_changes[] = {
    {23, .to_older = {.pattern = WORD("(?:(" FLOAT_TYPE_PATTERN ")|" FLOAT_LITERAL_PATTERN ")"),
                      .write = respell_float}},
    {23,
     .to_older = {.pattern = WORD("denormal_fpenv") "\\(([a-z|]+(?=[,)]))?,? ?(?:float: ?([a-z|]+))?\\)",
                  .write = write_denormal_strings,
                  .hint = "denormal_fpenv"},
     .to_newer = {.pattern =
                      "(?=\"denormal-fp-math(?:-f32)?\"=\"[-a-z,]+\")(?:\"denormal-fp-math\"=\"([-a-z,]+)\")?"
                      "(?: ?\"denormal-fp-math-f32\"=\"([-a-z,]+)\")?",
                  .write = write_denormal_fpenv,
                  .hint = "denormal-fp-math"}},
    {23, .to_older = {.pattern = "\\btarget_mem: (\\w+)(?=[,)])",
                      "target_mem0: \\1, target_mem1: \\1",
                      .hint = "target_mem:"}},
    /* These only restrict or direct passes, so they travel as strings. */
    {23, .to_older = {.pattern = WORD("nooutline"), "\"nooutline\"", .hint = "nooutline"},
     .to_newer = {.pattern = "\"nooutline\"(?= [\"}])", "nooutline", .hint = "nooutline"}},
    {23, .to_older = {.pattern = WORD("(noipa|flatten)"), "\"llvm23-\\1\""},
     .to_newer = {.pattern = "\"llvm23-(\\w+)\"(?= [\"}])", "\\1", .hint = "llvm23-"}},
    /* Flags on a conversion from an integer go to a select, where they say the same of the result. */
    {23,
     .to_older =
         {.pattern = "%(\"?)([-\\w.$]+|(?<=\")[^\"\\n]+)\\1 = ([su]itofp)(" FAST_MATH
                     ")( .*? to (<[^>]+>|\\w+))(?=,|$)",
          "%\"itofp.\\2\" = \\3\\5 %\\1\\2\\1 = select\\4 i1 true, \\6 %\"itofp.\\2\", \\6 %\"itofp.\\2\"",
          .hint = "itofp "},
     .to_newer = {.pattern = "(?=%\"?itofp\\.)(" NAME ") = ([su]itofp)( .*)\\n *(" NAME
                             ") = select(" FAST_MATH ") i1 true, [^,]+ \\1, [^,]+ \\1(?=,|$)",
                  "\\4 = \\2\\5\\3",
                  .hint = "itofp."}},
    {23,
     .to_older = {.pattern = "@llvm\\.(pdep|pext)\\.i(32|64)\\(",
                  "@llvm.x86.bmi.\\1.\\2(",
                  .hint = "@llvm.p"},
     .to_newer = {.pattern = "@llvm\\.x86\\.bmi\\.(pdep|pext)\\.(32|64)\\(",
                  "@llvm.\\1.i\\2(",
                  .hint = ".bmi.p"}},
    {23, .to_older = {.pattern = "^    (\"[^\"]*\")$", "module asm \\1", .hint = "module asm\n"}},
    {23, .to_older = {.pattern = "^module asm$", "", .hint = "module asm\n"}},
    {23, .to_older = {.pattern = "^module asm ?\\("},
     .untranslatable = "module assembly with a processor or features"},
    {23, .to_older = {.pattern = WORD("b[1-9]\\d*")}, .untranslatable = "the byte type"},
    {23, .to_older = {.pattern = WORD("dead_on_return") "\\("},
     .untranslatable = "dead_on_return with a size"},

    {22, .attribute = "nocreateundeforpoison"},
    {21, .attribute = "dead_on_return"},
    {19, .attribute = "range"},
    {19, .attribute = "initializes"},
    {18, .attribute = "dead_on_unwind"},
    {18, .attribute = "writable"},
    {17, .attribute = "nofpclass"},
    {22, .to_older = {.pattern = ", target_mem[01]: \\w+", ""}},
    {22, .to_older = {.pattern = "(declare void @llvm\\.lifetime\\.\\w+\\.p\\d+\\()", "\\1i64, "}},
    {22, .to_older = {.pattern = "(call [\\w ]*void @llvm\\.lifetime\\.\\w+\\.p\\d+\\()", "\\1i64 -1, "}},
    {22,
     .to_older = {.pattern = "(declare .* @llvm\\.masked\\.(?:load|gather)\\.[\\w.]+\\([^,]+)", "\\1, i32"}},
    {22, .to_older = {.pattern = "(declare .* @llvm\\.masked\\.(?:store|scatter)\\.[\\w.]+\\([^,]+,[^,]+)",
                      "\\1, i32"}},
    {22, .to_older = {.pattern = "(call .* @llvm\\.masked\\.[\\w.]+\\(.*?ptr>?) align (\\d+) ([%@][-\\w.$]+)",
                      "\\1 \\3, i32 \\2"}},
    {CAPTURES_SINCE, .to_older = {.pattern = "\\bcaptures\\(none\\)", "nocapture"}},
    {19,
     .to_older = {.pattern = "\\bgetelementptr( inbounds)?(?: nusw)?(?: nuw)? \\(", "getelementptr\\1 ("}},
    {18, .to_older = {.pattern = "\\bsplat \\(([^()]+)\\)", .write = spell_out_splat}},
    {MEMORY_ATTRIBUTE_SINCE, .to_older = {.pattern = "\\bmemory\\(argmem: (\\w+), inaccessiblemem: \\1\\)",
                                          "inaccessiblemem_or_argmemonly memory(\\1)"}},
    {MEMORY_ATTRIBUTE_SINCE,
     .to_older = {.pattern = "\\bmemory\\((arg|inaccessible)mem: (\\w+)\\)", "\\1memonly memory(\\2)"}},
    {MEMORY_ATTRIBUTE_SINCE, .to_older = {.pattern = "\\bmemory\\(none\\)", "readnone"}},
    {MEMORY_ATTRIBUTE_SINCE, .to_older = {.pattern = "\\bmemory\\((read|write)\\)", "\\1only"}},
    {MEMORY_ATTRIBUTE_SINCE, .to_older = {.pattern = " memory\\(readwrite\\)", ""}},
    {0},
};
