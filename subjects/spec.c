#include "subjects/spec.h"

#include <stddef.h>
#include <string.h>

#define AT(member) offsetof(struct subject_spec, member)
const struct spec_field spec_fields[] = {
    {"--opt", "opt", "opt", AT(opt_path), FIELD_WORD, .is_path = true, .needs_trust = true,
     .help = "Run the pipeline in this opt binary, not in the linked LLVM", .value_name = "PATH"},
    {"-load-pass-plugin", "plugins", "plugins", AT(plugins), FIELD_LIST, .is_path = true, .needs_trust = true,
     .help = "Load passes from a plugin", .value_name = "FILE"},
    {NULL, "llvm_options", "llvm-options", AT(llvm_options), FIELD_LIST, .needs_trust = true},
    {"--verbatim", "verbatim", "verbatim", AT(verbatim), FIELD_SWITCH,
     .help = "Run the pipeline as written, even a spelling that crashes, and on any module"},
    {0},
};

#define MEMBER(type, spec, field) G_STRUCT_MEMBER(type, spec, (field)->offset)

char **spec_get(const struct subject_spec *spec, const struct spec_field *field)
{
    if (field->type == FIELD_LIST && MEMBER(char **, spec, field))
        return g_strdupv(MEMBER(char **, spec, field));
    char *word = field->type == FIELD_WORD                                      ? MEMBER(char *, spec, field)
                 : field->type == FIELD_SWITCH && MEMBER(gboolean, spec, field) ? "yes"
                                                                                : NULL;
    return g_strdupv((char *[]){word, NULL});
}

void spec_set(struct subject_spec *spec, const struct spec_field *field, char *const *words)
{
    const char *first = words ? *words : NULL;
    if (field->type == FIELD_SWITCH) {
        MEMBER(gboolean, spec, field) = g_strcmp0(first, "yes") == 0;
    } else if (field->type == FIELD_WORD) {
        g_free(MEMBER(char *, spec, field));
        MEMBER(char *, spec, field) = g_strdup(first);
    } else {
        g_strfreev(MEMBER(char **, spec, field));
        MEMBER(char **, spec, field) = first ? g_strdupv((char **)words) : NULL;
    }
}

bool spec_has(const struct subject_spec *spec, const struct spec_field *field)
{
    g_auto(GStrv) words = spec_get(spec, field);
    return *words != NULL;
}

bool spec_has_any(const struct subject_spec *spec)
{
    FOR_EACH_SPEC_FIELD(field)
        if (field->type != FIELD_SWITCH && spec_has(spec, field))
            return true;
    return false;
}

void spec_override(struct subject_spec *spec, const struct subject_spec *given)
{
    FOR_EACH_SPEC_FIELD(field) {
        g_auto(GStrv) words = spec_get(given, field);
        if (*words)
            spec_set(spec, field, words);
    }
}

struct subject_spec spec_copy(const struct subject_spec *spec)
{
    struct subject_spec copy = {.passes = g_strdup(spec->passes),
                                .shows_reports = spec->shows_reports,
                                .timeout_ms = spec->timeout_ms};
    spec_override(&copy, spec);
    return copy;
}

void spec_clear(struct subject_spec *spec)
{
    FOR_EACH_SPEC_FIELD(field)
        spec_set(spec, field, NULL);
    g_free((char *)spec->passes);
    spec->passes = NULL;
}

void spec_make_paths_absolute(struct subject_spec *spec)
{
    FOR_EACH_SPEC_FIELD(field) {
        g_auto(GStrv) words = spec_get(spec, field);
        for (char **word = words; field->is_path && *word; word++) {
            g_autofree char *given = *word;
            *word = strchr(given, '/') ? g_canonicalize_filename(given, NULL) : g_strdup(given);
        }
        spec_set(spec, field, words);
    }
}

static void add_option(GStrvBuilder *words, const char *option, const char *value)
{
    g_autofree char *word = g_strconcat(option, value ? "=" : NULL, value, NULL);
    g_strv_builder_add(words, word);
}

void spec_spell(const struct subject_spec *spec, GStrvBuilder *words)
{
    FOR_EACH_SPEC_FIELD(field) {
        g_auto(GStrv) values = spec_get(spec, field);
        for (char **value = values; field->option && *value; value++)
            add_option(words, field->option, field->type == FIELD_SWITCH ? NULL : *value);
    }
    add_option(words, "-passes", spec->passes);
}
