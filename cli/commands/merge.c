/* `passfuzz merge`: the union of campaigns. It runs no pass, and only reads its sources, which may be in use.
 */
#include "cli/hardly_tested.h"
#include "cli/options.h"
#include "cli/print.h"
#include "cli/summary.h"
#include "crashes/store/store.h"
#include "fuzzers/campaign/state_file.h"
#include "fuzzers/coverage/corpus_files.h"

static bool has(const char *dir, const char *name)
{
    g_autofree char *path = g_build_filename(dir, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* All sources are read before anything is written. */
static json_t *read_sources(char *const *sources, GError **error)
{
    json_auto_t *all = json_array();
    for (; *sources; sources++) {
        if (!has(*sources, "findings") && !has(*sources, "campaign.json") &&
            !has(*sources, "campaign.lock")) {
            fail(error, "%s: %s", *sources,
                 g_file_test(*sources, G_FILE_TEST_IS_DIR) ? "not the folder of a campaign"
                                                           : "no such folder");
            return NULL;
        }
        if (json_array_append_new(all, state_file_read_parts(*sources, error)))
            return NULL;
    }
    return json_incref(all);
}

static int print_result(const char *dir, const struct state_file *state_file, unsigned seen, unsigned kept,
                        bool as_json, GError **error)
{
    g_autoptr(GPtrArray) findings = store_list(dir, error);
    if (!findings)
        return STATUS_USAGE;
    unsigned fixed = 0;
    for (unsigned i = 0; i < findings->len; i++)
        fixed += ((const struct finding *)findings->pdata[i])->fixed;
    g_auto(scoped_totals) sum = {0};
    state_file_sum(state_file, &sum);
    json_auto_t *hardly_tested =
        findings->len > fixed ? NULL : hardly_tested_find(&sum, &(struct hardly_tested_hints){0});
    if (as_json) {
        json_t *json = summary_to_json(&sum);
        json_object_update_new(json, json_pack("{s:i, s:i, s:i}", "findings", findings->len - fixed, "fixed",
                                               fixed, "corpus", kept));
        json_object_set(json, "hardly_tested", hardly_tested ? hardly_tested : json_null());
        print_json_line(json);
    } else {
        summary_print_counts(&sum);
        if (seen)
            printf("The corpus keeps %u of %u modules.\n", kept, seen);
        summary_print_findings(dir);
        hardly_tested_print(hardly_tested);
    }
    return findings->len > fixed ? STATUS_FAULT : STATUS_CLEAN;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static int merge(const char *dir, const struct options *options, GError **error)
{
    json_auto_t *sources = read_sources(options->files, error);
    g_autoptr(scoped_state_file) state_file = sources ? state_file_open(dir, error) : NULL;
    if (!state_file || !store_prepare(dir, error))
        return STATUS_USAGE;
    for (unsigned i = 0; i < options->file_count; i++) {
        if (has(options->files[i], "findings") && !store_merge(dir, options->files[i], error))
            return STATUS_USAGE;
        state_file_merge_parts(state_file, json_array_get(sources, i));
    }
    unsigned seen, kept;
    if (!corpus_files_merge(dir, (const char *const *)options->files, &seen, &kept, error) ||
        !state_file_save(state_file, error))
        return STATUS_USAGE;
    return print_result(dir, state_file, seen, kept, options->json, error);
}

static int run_merge(const struct command *command, int argc, char **argv, GError **error)
{
    g_autofree char *dir = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &dir, "The folder to merge into; what it holds is kept",
         "DIR"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(scoped_options) options = {0};
    if (!options_parse(&options, command, OPTIONS_JSON, entries, argc, argv, error))
        return STATUS_USAGE;
    if (!dir || !options.file_count)
        return usage_error(command, error, "name the folder to merge into with -o, and the folders to merge");
    /* Of two attachments with one name, the first keeps it. */
    qsort(options.files, options.file_count, sizeof *options.files, compare_paths);
    return merge(dir, &options, error);
}

const struct command command_merge = {
    .name = "merge",
    .arguments = "-o DIR DIR...",
    .summary = "Unite campaigns or shards",
    .details =
        "Findings are deduplicated, counts are added and the corpus is minimised. The result is the same\n"
        "in any order and when repeated.\n\n"
        "Exit status: 0 no open finding, 1 some, 2 a folder cannot be read or written.\n",
    .run = run_merge,
};
