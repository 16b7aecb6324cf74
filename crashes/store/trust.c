/* Each entry of the record is a file named by the checksum of its text, so writers need no lock. */
#include "crashes/store/trust.h"

#include "base/files.h"
#include "crashes/store/case_file.h"
#include "subjects/pipeline.h"
#include "subjects/quirks.h"

static char *entry_path(const char *entry)
{
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, entry, -1);
    return g_build_filename(g_get_user_state_dir(), "passfuzz", "trusted", name, NULL);
}

static bool has_entry(const char *entry)
{
    g_autofree char *path = entry_path(entry);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static void add_entry(const char *entry)
{
    g_autofree char *path = entry_path(entry), *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    if (g_mkdir_with_parents(folder, 0700) < 0)
        files_fail_to("create", folder, &error);
    else if (!has_entry(entry))
        files_write(path, entry, strlen(entry), &error);
    if (error)
        warn_once("%s; repro and reduce will need --trust for these findings", error->message);
}

char *trust_describe(const struct subject_spec *spec, const struct subject_spec *given)
{
    g_auto(repro_config) risky = {0};
    FOR_EACH_SPEC_FIELD(field) {
        g_auto(GStrv) words = spec_get(spec, field);
        if (field->needs_trust && !(given && spec_has(given, field)))
            spec_set(&risky.subject, field, words);
    }
    GString *lines = g_string_new(NULL);
    case_append_config(lines, &risky);
    return g_string_free(lines, false);
}

/* The lines that describe the subject, if there are any, and then the current folder if asked. */
static char *subject_entry(const struct subject_spec *spec, bool with_folder)
{
    g_autofree char *lines = trust_describe(spec, NULL);
    GString *entry = g_string_new(lines);
    g_autofree char *folder = g_get_current_dir();
    if (entry->len && with_folder)
        g_string_append_printf(entry, "; folder: %s\n", folder);
    return g_string_free(entry, false);
}

/* Whether an option such as -pass-remarks-output=notes.txt or @options names a file of the current folder. */
static bool names_local_file(const char *const *options)
{
    for (; options && *options; options++) {
        const char *value = **options == '-' ? strchr(*options, '=') : NULL;
        const char *path = value ? value + 1 : *options + (**options == '@');
        if (!g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return true;
    }
    return false;
}

void trust_add_subject(const struct subject_spec *spec)
{
    g_auto(scoped_spec) absolute = spec_copy(spec);
    spec_make_paths_absolute(&absolute);
    g_autofree char *anywhere = subject_entry(&absolute, false), *here = subject_entry(&absolute, true);
    if (*anywhere)
        add_entry(anywhere);
    if (absolute.llvm_options)
        add_entry(here);
}

/* Recorded paths of programs are absolute, and are compared as text: link/../p.so need not be p.so. */
bool trust_has_subject(const struct subject_spec *spec)
{
    g_autofree char *entry = subject_entry(spec, names_local_file(spec->llvm_options));
    return !*entry || has_entry(entry);
}

char *trust_find_file_pass(const char *pipeline, const char *allowed)
{
    g_auto(GStrv) found = pipeline_passes_with(pipeline, QUIRK_OPENS_FILES),
                  given = pipeline_passes_with(allowed, QUIRK_OPENS_FILES);
    for (char **pass = found; *pass; pass++)
        if (!g_strv_contains((const char *const *)given, *pass))
            return g_strdup(*pass);
    return NULL;
}

/* NULL where none is needed. A stored pipeline is also tried without its options, which can join two words.
 */
static char *module_entry(const char *pipeline, const char *text)
{
    g_autofree char *plain = pipeline_without_options(pipeline);
    return (pipeline_quirks(pipeline) | pipeline_quirks(plain)) & QUIRK_OPENS_FILES
               ? g_strconcat("; pipeline: ", pipeline, "\n", text, NULL)
               : NULL;
}

void trust_add_module(const char *pipeline, const char *text)
{
    g_autofree char *entry = module_entry(pipeline, text);
    if (entry)
        add_entry(entry);
}

bool trust_has_module(const char *pipeline, const char *text)
{
    g_autofree char *entry = module_entry(pipeline, text);
    return !entry || has_entry(entry);
}
