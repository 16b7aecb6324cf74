#include "crashes/store/integrity.h"

#include "ir/module_text.h"

enum { DAMAGED_MODULE = 100 };

static char *load_module(const struct finding *finding, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(finding->folder, name, NULL);
    return text_load(path, error);
}

char *finding_module(const struct finding *finding, GError **error)
{
    return load_module(finding, "reduced.ll", error);
}

/* test.ll is comments, a blank line and a copy of reduced.ll. The copy reveals a loss after the last
 * instruction, such as that of the attribute groups. */
static bool is_prefix_of_copy(const struct finding *finding)
{
    g_autofree char *reduced = finding_read(finding, "reduced.ll", NULL),
                    *test = finding_read(finding, "test.ll", NULL);
    char *copy = test && !finding_is_edited(finding, "test.ll") ? strstr(test, "\n\n") : NULL;
    return reduced && copy && g_str_has_prefix(g_strstrip(copy), g_strstrip(reduced)) &&
           !g_str_equal(copy, reduced);
}

bool finding_module_is_whole(const struct finding *finding, GError **error)
{
    g_autofree char *text = finding_module(finding, error);
    if (!text)
        return false;
    if (text_instruction_count(text) >= finding->instructions && !is_prefix_of_copy(finding))
        return true;
    return fail(
        error,
        "%s/reduced.ll is shorter than the module that the finding recorded; test.ll has a copy of that",
        finding->folder);
}

static bool is_lost(const struct finding *finding, const char *name)
{
    /* A pipeline that crashes or hangs has no output. */
    bool is_output = g_str_has_suffix(name, "after.ll");
    static const char *const sometimes_written[] = {"filecheck.ll", "reduced.s", "reproduce.sh", "driver.c",
                                                    "stubs.ll",     "stubs.s",   "registers.S",  NULL};
    bool is_optional =
        is_output ? finding->verdict != VERDICT_MISCOMPILE || finding->config.subject.target.is_compiled
                  : g_strv_contains(sometimes_written, name);
    bool was_written = !is_optional || json_object_get(finding->checksums, name);
    g_autofree char *text = finding_read(finding, name, NULL);
    return was_written && (!text || (!*text && (!is_output || finding_is_edited(finding, name))));
}

unsigned finding_damage(const struct finding *finding)
{
    g_autofree char *before = load_module(finding, "before.ll", NULL);
    unsigned damage = finding_module_is_whole(finding, NULL) ? 0 : DAMAGED_MODULE;
    damage += !before || text_instruction_count(before) < finding->original_instructions;
    for (const char *const *name = finding_files; *name; name++)
        damage += is_lost(finding, *name);
    return damage;
}
