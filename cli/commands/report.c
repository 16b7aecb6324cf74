/* `passfuzz report`: list the findings of campaigns, as text, JSON or one HTML page. */
#include "cli/options.h"
#include "cli/print.h"
#include "crashes/report/html.h"
#include "crashes/store/store.h"
#include "fuzzers/campaign/state_file.h"

static double number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* A folder that `triage` made has no history. */
static GArray *read_history(const char *dir)
{
    GArray *history = g_array_new(false, false, sizeof(struct progress_point));
    json_auto_t *parts = state_file_read_parts(dir, NULL), *points = state_file_history(parts);
    double seconds = 0;
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *json = json_array_get(points, i);
        struct progress_point point = {number(json, "seconds"), number(json, "cases"),
                                       number(json, "changed"), number(json, "checked"),
                                       number(json, "findings")};
        if (point.seconds > seconds)
            g_array_append_val(history, point);
        seconds = MAX(seconds, point.seconds);
    }
    return history;
}

static void campaign_clear(void *data)
{
    struct page_campaign *campaign = data;
    g_ptr_array_unref(campaign->findings);
    g_array_unref(campaign->history);
}

static void print_finding(const struct finding *finding, bool as_json)
{
    if (as_json) {
        g_autofree char *folder = g_utf8_make_valid(finding->folder, -1);
        json_t *json = json_pack("{s:s}", "folder", folder);
        json_object_update_new(json, finding_to_json(finding));
        print_json_line(json);
        return;
    }
    g_autofree char *text = finding->fixed ? finding_title(finding) : finding_describe(finding);
    uint64_t hits = finding_hits(finding);
    printf("%s%s\n  saved   %s (%u instruction%s, %" G_GUINT64_FORMAT " hit%s)\n\n",
           finding->fixed ? "fixed: " : "", text, finding->folder, finding->instructions,
           finding->instructions == 1 ? "" : "s", hits, hits == 1 ? "" : "s");
}

static bool write_page(const GArray *campaigns, const char *path, GError **error)
{
    g_autofree char *page = page_render((const struct page_campaign *)campaigns->data, campaigns->len);
    return print_to_file(path, page, strlen(page), error);
}

static int report(const GArray *campaigns, const char *html, bool as_json, GError **error)
{
    unsigned open = 0, known = 0, fixed = 0;
    for (unsigned i = 0; i < campaigns->len; i++) {
        const GPtrArray *findings = g_array_index(campaigns, struct page_campaign, i).findings;
        for (unsigned k = 0; k < findings->len; k++) {
            const struct finding *finding = findings->pdata[k];
            ++*(finding->fixed ? &fixed : &open);
            known += !finding->fixed && finding->known_name;
            if (!html || as_json)
                print_finding(finding, as_json);
        }
    }
    if (html && !write_page(campaigns, html, error))
        return STATUS_USAGE;
    g_autofree char *split =
        known ? g_strdup_printf(" (%u new, %u known)", open - known, known) : g_strdup("");
    if (!as_json && g_strcmp0(html, "-") != 0)
        printf("%u open finding%s%s, %u fixed%s%s\n", open, open == 1 ? "" : "s", split, fixed,
               html ? "; see " : "", html ? html : "");
    return STATUS_CLEAN;
}

/* The two folders below a campaign's are easily taken for it. */
static GPtrArray *list_findings(const char *dir, GError **error)
{
    g_autofree char *record = g_build_filename(dir, "finding.json", NULL), *name = g_path_get_basename(dir),
                    *store = g_build_filename(dir, "findings", NULL);
    if (g_file_test(record, G_FILE_TEST_EXISTS))
        fail(error, "%s is one finding: read its report.md, or name the campaign's folder, two above it",
             dir);
    else if (g_str_equal(name, "findings") && g_file_test(dir, G_FILE_TEST_IS_DIR) &&
             !g_file_test(store, G_FILE_TEST_EXISTS))
        fail(error, "%s: name the campaign's folder, which is the one above", dir);
    else
        return store_list(dir, error);
    return NULL;
}

static int run_report(const struct command *command, int argc, char **argv, GError **error)
{
    g_autofree char *html = NULL;
    const GOptionEntry entries[] = {
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &html, "Write one self-contained page", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(scoped_options) options = {0};
    if (!options_parse(&options, command, OPTIONS_JSON, entries, argc, argv, error))
        return STATUS_USAGE;
    if (!options.file_count)
        return usage_error(command, error, "name the folder of a campaign");
    g_autoptr(GArray) campaigns = g_array_new(false, false, sizeof(struct page_campaign));
    g_array_set_clear_func(campaigns, campaign_clear);
    for (char **dir = options.files; *dir; dir++) {
        GPtrArray *findings = list_findings(*dir, error);
        if (!findings)
            return STATUS_USAGE;
        g_array_append_vals(campaigns, &(struct page_campaign){*dir, findings, read_history(*dir)}, 1);
    }
    return report(campaigns, html, options.json, error);
}

const struct command command_report = {
    .name = "report",
    .arguments = "DIR...",
    .summary = "List the findings of campaigns, or write them up as a web page",
    .details = "It only reads what is stored, also while a campaign runs. 'passfuzz repro DIR' tells what "
               "still fails.\n\n"
               "Exit status: 0, or 2 if a folder cannot be read or the page cannot be written.\n",
    .run = run_report,
};
