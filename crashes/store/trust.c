/* Each entry of the record is a file named by the checksum of its text, so writers need no lock. */
#include "crashes/store/trust.h"

#include "base/files.h"
#include "crashes/store/case_file.h"
#include "subjects/pipeline.h"

/* Up to the end of its parameters, which may name a file. */
#define FILE_PASS "(?<![\\w-])((dot|view)-[\\w-]+|insert-gcov-profiling|memprof-use)(<[^>]*>)?"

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

/* The lines of a case file that name the subject, if there are any, and then the current folder if asked. */
static char *subject_entry(const repro_config *config, bool with_folder)
{
    GString *entry = g_string_new(NULL);
    case_append_config(entry, &(repro_config){.opt_path = config->opt_path,
                                              .plugins = config->plugins,
                                              .llvm_options = config->llvm_options});
    g_autofree char *folder = g_get_current_dir();
    if (entry->len && with_folder)
        g_string_append_printf(entry, "; folder: %s\n", folder);
    return g_string_free(entry, false);
}

/* Whether an option such as -pass-remarks-output=notes.txt or @options names a file of the current folder. */
static bool names_local_file(char *const *options)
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
    g_auto(repro_config) config = repro_config_of_subject(spec);
    g_autofree char *anywhere = subject_entry(&config, false), *here = subject_entry(&config, true);
    if (*anywhere)
        add_entry(anywhere);
    if (config.llvm_options && *config.llvm_options)
        add_entry(here);
}

/* Recorded paths of programs are absolute, and are compared as text: link/../p.so need not be p.so. */
bool trust_has_subject(const repro_config *config)
{
    g_autofree char *entry = subject_entry(config, names_local_file(config->llvm_options));
    return !*entry || has_entry(entry);
}

static GPtrArray *file_passes(const char *pipeline)
{
    GPtrArray *passes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) pattern = g_regex_new(FILE_PASS, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, pipeline, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(passes, g_match_info_fetch(match, 0));
    return passes;
}

char *trust_find_file_pass(const char *pipeline, const char *allowed)
{
    g_autoptr(GPtrArray) found = file_passes(pipeline), given = file_passes(allowed);
    for (unsigned i = 0; i < found->len; i++)
        if (!g_ptr_array_find_with_equal_func(given, found->pdata[i], g_str_equal, NULL))
            return g_strdup(found->pdata[i]);
    return NULL;
}

/* NULL where none is needed. A stored pipeline is also tried without its options, which can join two words.
 */
static char *module_entry(const char *pipeline, const char *text)
{
    g_autofree char *plain = pipeline_without_options(pipeline);
    g_autoptr(GPtrArray) passes = file_passes(pipeline), plain_passes = file_passes(plain);
    return passes->len || plain_passes->len ? g_strconcat("; pipeline: ", pipeline, "\n", text, NULL) : NULL;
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
