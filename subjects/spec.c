#include "subjects/spec.h"

#include <llvm/Config/llvm-config.h>
#include <stddef.h>
#include <string.h>

#define AT(member) offsetof(struct subject_spec, member)
const struct spec_field spec_fields[] = {
    {"--opt", "opt", "opt", AT(opt_path), FIELD_WORD, .is_path = true, .needs_trust = true,
     .help = "Run the pipeline in this opt binary, not in the linked LLVM", .value_name = "PATH"},
    {"--llvm-lib", "llvm_lib", "llvm-lib", AT(library_path), FIELD_WORD, .is_path = true, .needs_trust = true,
     .help = "Test this libLLVM, of version 15 or later, not the linked one", .value_name = "PATH"},
    {"-load-pass-plugin", "plugins", "plugins", AT(plugins), FIELD_LIST, .is_path = true, .needs_trust = true,
     .help = "Load passes from a plugin", .value_name = "FILE"},
    {NULL, "llvm_options", "llvm-options", AT(llvm_options), FIELD_LIST, .needs_trust = true},
    {"-mtriple", "mtriple", "mtriple", AT(target.triple), FIELD_WORD, .is_target = true,
     .help = "The target (default: that of a file, and the host for generated modules)",
     .value_name = "TRIPLE"},
    {"-mcpu", "mcpu", "mcpu", AT(target.cpu), FIELD_WORD, .is_target = true,
     .help = "The processor, for functions that name none", .value_name = "CPU"},
    {"-mattr", "mattr", "mattr", AT(target.features), FIELD_LIST, .is_target = true,
     .help = "Features of the processor to turn on or off", .value_name = "+A,-B"},
    {"--verbatim", "verbatim", "verbatim", AT(verbatim), FIELD_SWITCH,
     .help = "Run the pipeline as written, even a spelling that crashes, and on any module"},
    {"--codegen", "codegen", "codegen", AT(target.is_compiled), FIELD_SWITCH,
     .help = "Test the code generator: compile each module, after any passes, and run the machine code"},
    {"-O", "level", "level", AT(level), FIELD_WORD, .help = "With --codegen: -O0 to -O3 (default -O2)",
     .value_name = "LEVEL"},
    {"--llc", "llc", "llc", AT(llc_path), FIELD_WORD, .is_path = true, .needs_trust = true,
     .help = "With --codegen: compile with this llc binary, not with the linked LLVM", .value_name = "PATH"},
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

bool spec_has_passes(const struct subject_spec *spec)
{
    return !spec->target.is_compiled || !g_str_equal(spec->passes, NO_PASSES);
}

void spec_use_program(struct subject_spec *spec, const char *path)
{
    *(spec_has_passes(spec) ? &spec->opt_path : &spec->llc_path) = path;
}

char *spec_triple(const struct subject_spec *spec)
{
    return LLVMNormalizeTargetTriple(spec->target.triple ? spec->target.triple : LLVM_DEFAULT_TARGET_TRIPLE);
}

void spec_override(struct subject_spec *spec, const struct subject_spec *given)
{
    if (given->library_path) { /* a binary would take its place */
        g_clear_pointer((char **)&spec->opt_path, g_free);
        g_clear_pointer((char **)&spec->llc_path, g_free);
    }
    FOR_EACH_SPEC_FIELD(field) {
        g_auto(GStrv) words = spec_get(given, field);
        if (*words)
            spec_set(spec, field, words);
    }
}

void spec_narrow_target(struct subject_spec *spec, const char *text)
{
    bool has_triple = g_regex_match_simple("^target triple", text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
    FOR_EACH_SPEC_FIELD(field)
        if (field->is_target && !(has_triple && field->offset == AT(target.triple)))
            spec_set(spec, field, NULL);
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

static bool read_word(struct subject_spec *spec, const char *word, GError **error)
{
    FOR_EACH_SPEC_FIELD(field) {
        const char *rest =
            field->option && g_str_has_prefix(word, field->option) ? word + strlen(field->option) : NULL;
        if (!rest || (field->type == FIELD_SWITCH ? *rest : *rest != '=' && !g_ascii_isdigit(*rest)))
            continue;
        spec_set(spec, field, (char *[]){*rest ? (char *)rest + (*rest == '=') : "yes", NULL});
        return true;
    }
    return fail(error, "unknown option %s", word);
}

bool spec_read_words(struct subject_spec *spec, char *const *words, GError **error)
{
    for (; *words && !g_str_equal(*words, "--"); words++)
        if (!read_word(spec, *words, error))
            return false;
    if (*words && words[1])
        spec->llvm_options = (const char *const *)g_strdupv((char **)words + 1);
    return true;
}

static void add_option(GStrvBuilder *words, const char *option, const char *value)
{
    g_autofree char *word = g_strconcat(option,
                                        !value                      ? NULL
                                        : g_str_equal(option, "-O") ? ""
                                                                    : "=",
                                        value, NULL);
    g_strv_builder_add(words, word);
}

static void spell_field(const struct subject_spec *spec, const struct spec_field *field, GStrvBuilder *words)
{
    g_auto(GStrv) values = spec_get(spec, field);
    for (char **value = values; field->option && *value; value++)
        add_option(words, field->option, field->type == FIELD_SWITCH ? NULL : *value);
}

void spec_spell_target(const struct subject_spec *spec, GStrvBuilder *words)
{
    FOR_EACH_SPEC_FIELD(field)
        if (field->is_target)
            spell_field(spec, field, words);
}

void spec_spell(const struct subject_spec *spec, GStrvBuilder *words)
{
    FOR_EACH_SPEC_FIELD(field)
        spell_field(spec, field, words);
    if (spec_has_passes(spec))
        add_option(words, "-passes", spec->passes);
}

char *spec_title(const struct subject_spec *spec)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (spec_has_passes(spec))
        g_strv_builder_add(builder, spec->passes);
    if (spec->target.is_compiled) {
        g_strv_builder_add(builder, "llc");
        add_option(builder, "-O", spec->level ? spec->level : "2");
    }
    spec_spell_target(spec, builder);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return g_strjoinv(" ", words);
}

char *spec_name(const struct subject_spec *spec)
{
    return spec->target.is_compiled ? spec_title(spec) : g_strdup(spec->passes);
}
