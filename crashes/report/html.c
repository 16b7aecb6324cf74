#include "crashes/report/html.h"

#include "base/shell.h"
#include "crashes/report/codegen_report.h"
#include "crashes/report/filters.h"
#include "crashes/report/markdown.h"

enum { MAX_LINES_SHOWN = 500 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
    "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
    "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<title>passfuzz report</title>\n<style>\n"
    ":root { color-scheme: light dark; --ink: #1c2128; --dim: #59636e; --rule: #d1d9e0; --paper: #fff;\n"
    "  --code: #f6f8fa; --old: #ffe3e0; --new: #d7f5dd; --blue: #0b62c4; --amber: #b26a00; --green: "
    "#1a7f37;\n"
    "  --red: #c4261d }\n"
    "@media (prefers-color-scheme: dark) { :root { --ink: #e6edf3; --dim: #9aa4af; --rule: #3d444d;\n"
    "  --paper: #0d1117; --code: #161b22; --old: #54211f; --new: #174226; --blue: #6cb6ff; --amber: "
    "#e3a541;\n"
    "  --green: #57c46b; --red: #ff8b82 } }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper);\n"
    "  max-width: 1200px; margin: 0 auto; padding: 8px 24px 48px; overflow-wrap: anywhere }\n"
    "a { color: var(--blue) } h2 { margin: 32px 0 0 } h3 { margin: 0 }\n"
    "pre, code { font: 13px/1.5 ui-monospace, monospace }\n"
    "pre { background: var(--code); margin: 0; padding: 8px 0; white-space: pre-wrap; border-radius: 6px }\n"
    "pre > * { display: block; padding: 0 10px 0 34px; text-indent: -24px; text-decoration: none;\n"
    "  min-height: 1.5em }\n"
    "del { background: var(--old) } ins { background: var(--new) }\n"
    "table { border-collapse: collapse; width: 100%; margin: 16px 0 }\n"
    "th, td { text-align: left; vertical-align: top; padding: 4px 16px 4px 0;\n"
    "  border-bottom: 1px solid var(--rule) }\n"
    "th, .number { white-space: nowrap } .number { text-align: right }\n"
    "article { border: 1px solid var(--rule); border-radius: 8px; padding: 16px; margin: 16px 0 }\n"
    ".note, dt, th, figcaption, .fixed { color: var(--dim) } .note { margin: 0 0 8px }\n"
    "dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 16px; margin: 8px 0 }\n"
    "dd { margin: 0; white-space: pre-wrap }\n"
    ".tag { font-size: 12px; font-weight: normal; border: 1px solid var(--rule); border-radius: 9px;\n"
    "  padding: 0 7px; margin-left: 6px; white-space: nowrap }\n"
    ".pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(360px, 100%), 1fr)); gap: "
    "16px }\n"
    "figure { margin: 0; min-width: 0 } svg { width: 100%; max-width: 580px }\n"
    "svg text { font-size: 11px; fill: var(--dim) } .grid { stroke: var(--rule) }\n"
    ".line { fill: none; stroke: currentColor; stroke-width: 2 } .key { margin-left: 12px }\n"
    ".cases, .found { color: var(--blue) } .checked { color: var(--green) }\n"
    ".changed { color: var(--amber); stroke-width: 4 }\n"
    ".tag { color: var(--dim) } td > .tag:only-child { margin: 0 }\n"
    ".tag.new, .tag.native { color: var(--paper); background: var(--blue); border-color: transparent }\n"
    ".tag.native { background: var(--red) } .tag.concrete { color: var(--amber); border-color: currentColor "
    "}\n"
    "form { background: var(--paper); border-bottom: 1px solid var(--rule); padding: 8px 0 }\n"
    "fieldset { border: 0; margin: 2px 0; padding: 0 0 0 72px } label { white-space: nowrap; margin-right: "
    "12px;\n"
    "  display: inline-block } legend { float: left; margin-left: -72px; color: var(--dim) }\n"
    "tbody tr { counter-increment: shown }\n"
    "section { counter-reset: shown } .shown::before { content: counter(shown) }\n"
    "@media (max-width: 700px) { body { padding: 8px } tr > :nth-child(n+4) { display: none } }\n"
    "</style></head><body>\n<h1>passfuzz report</h1>\n";

/* Each argument is escaped, so only `format` can hold markup. Strings must be valid UTF-8. */
G_GNUC_PRINTF(2, 3) static void put(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, text);
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

typedef struct {
    char **lines; /* NULL if the file is missing */
    unsigned count;
    bool is_cut, is_shared[MAX_LINES_SHOWN];
} listing;

static void listing_clear(listing *self)
{
    g_strfreev(self->lines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(listing, listing_clear)

static listing listing_read(const struct finding *finding, const char *name)
{
    g_autofree char *text = finding_read(finding, name, NULL);
    if (!text)
        return (listing){0};
    g_autofree char *valid = g_utf8_make_valid(g_strchomp(text), -1);
    g_autoptr(GRegex) predecessors = g_regex_new(": +; preds = .*", 0, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(predecessors, valid, -1, 0, ":", 0, NULL);
    char **lines = g_strsplit(bare, "\n", MAX_LINES_SHOWN + 1);
    unsigned count = g_strv_length(lines);
    return (listing){lines, MIN(count, MAX_LINES_SHOWN), .is_cut = count > MAX_LINES_SHOWN};
}

/* Marks a longest common subsequence of lines. */
static void mark_shared_lines(listing *before, listing *after)
{
    size_t row = after->count + 1;
    g_autofree uint16_t *lengths = g_new0(uint16_t, (before->count + 1) * row);
    for (unsigned i = before->count; i--;)
        for (unsigned k = after->count; k--;)
            lengths[i * row + k] = g_str_equal(before->lines[i], after->lines[k])
                                       ? lengths[(i + 1) * row + k + 1] + 1
                                       : MAX(lengths[(i + 1) * row + k], lengths[i * row + k + 1]);
    for (unsigned i = 0, k = 0; i < before->count && k < after->count;) {
        if (g_str_equal(before->lines[i], after->lines[k]))
            before->is_shared[i++] = after->is_shared[k++] = true;
        else if (lengths[(i + 1) * row + k] >= lengths[i * row + k + 1])
            i++;
        else
            k++;
    }
}

static void put_listing(GString *page, const char *caption, const listing *self, const char *changed_tag)
{
    if (!self->lines)
        return;
    put(page, "<figure><figcaption>%s%s</figcaption><pre>", caption,
        self->is_cut ? " (only its beginning)" : "");
    for (unsigned i = 0; i < self->count; i++) {
        const char *tag = self->is_shared[i] ? "span" : changed_tag;
        put(page, "<%s>%s</%s>", tag, self->lines[i], tag);
    }
    put(page, "</pre></figure>\n");
}

static void put_tag(GString *page, const char *name)
{
    put(page, "<span class='tag %s'>%s</span>", name, name);
}

static void put_labels(GString *page, const struct finding *finding)
{
    for (unsigned i = 0; i < LABEL_COUNT; i++)
        if (finding->witness.labels >> i & 1)
            put_tag(page, label_name(1u << i));
}

/* The report is a link only if it is one to LLVM's tracker, since the finding may be someone else's. */
static void put_known(GString *page, const struct finding *finding)
{
    g_autofree char *known = finding_known_as(finding);
    if (finding->known_report && g_regex_match_simple("^https://github\\.com/llvm/llvm-project/\\w+/\\d+\\z",
                                                      finding->known_report, 0, 0))
        put(page, "<dt>known as</dt><dd><code>%s (<a href='%s'>%s</a>)</code></dd>\n", finding->known_name,
            finding->known_report, finding->known_report);
    else if (known)
        put(page, "<dt>known as</dt><dd><code>%s</code></dd>\n", known);
}

static void put_fact(GString *page, const char *name, const char *text)
{
    g_autofree char *valid = text && *text ? g_utf8_make_valid(text, -1) : NULL;
    if (valid)
        put(page, "<dt>%s</dt><dd><code>%s</code></dd>\n", name, valid);
}

static void put_facts(GString *page, const struct finding *finding)
{
    g_autofree char *command = report_opt_command(finding);
    g_autofree char *repro =
        shell_join((const char *const[]){finding->config.program, "repro", finding->folder, NULL});
    g_autofree char *versions = finding_versions(finding);
    put(page, "<dl>");
    put_known(page, finding);
    put_fact(page, "resembles", finding->resembles);
    put_fact(page, "affects", versions);
    put_fact(page, "shows in", finding->conditions);
    put_fact(page, "call", finding->witness.call);
    put_fact(page, "before", finding->witness.before);
    put_fact(page, "after", finding->witness.after);
    put_fact(page, "detail", finding->detail);
    put_fact(page, "command", command);
    put_fact(page, "replay", repro);
    put(page, "</dl>\n");
}

static void put_finding(GString *page, const struct filters *filters, const struct finding *finding,
                        unsigned number)
{
    g_autofree char *title = finding_title(finding);
    g_autofree char *origin = finding->origin ? g_strconcat(" in ", finding->origin, NULL) : g_strdup("");
    g_autofree char *classes = filters_classes(filters, finding);
    put(page, "<article id='finding-%u' class='%s'><h3>%s", number, classes, title);
    put_tag(page, finding_status(finding));
    put_tag(page, impact_name(finding->impact));
    put_labels(page, finding);
    put(page, "</h3>\n<p class='note'>LLVM %s; reduced from %u instruction%s%s</p>\n", finding->version,
        finding->original_instructions, plural(finding->original_instructions), origin);
    put_facts(page, finding);
    g_auto(listing) before = listing_read(finding, "reduced.ll");
    g_auto(listing) after =
        listing_read(finding, finding_is_of_code_generator(finding) ? "reduced.s" : "reduced-after.ll");
    mark_shared_lines(&before, &after);
    put(page, "<div class='pair'>");
    put_listing(page, "Before", &before, after.lines ? "del" : "span");
    put_listing(page, "After", &after, "ins");
    put(page, "</div></article>\n");
}

static void put_index(GString *page, const struct filters *filters, const GPtrArray *findings,
                      unsigned first_number)
{
    put(page, "<table><thead><tr><th>Finding</th><th>Status</th><th>Impact</th><th>Needs</th>"
              "<th class='number'>Instructions</th><th class='number'>Hits</th></tr></thead><tbody>\n");
    for (unsigned i = 0; i < findings->len; i++) {
        const struct finding *finding = findings->pdata[i];
        g_autofree char *title = finding_title(finding), *needs = g_strjoinv(" ", finding->features);
        g_autofree char *classes = filters_classes(filters, finding);
        put(page, "<tr class='%s'><td><a href='#finding-%u'>%s</a>", classes, first_number + i, title);
        put_labels(page, finding);
        put(page, "</td><td>");
        put_tag(page, finding_status(finding));
        put(page, "</td><td>");
        put_tag(page, impact_name(finding->impact));
        put(page,
            "</td><td><code>%s</code></td><td class='number'>%u</td><td class='number'>%" G_GUINT64_FORMAT
            "</td></tr>\n",
            needs, finding->instructions, finding_hits(finding));
    }
    put(page, "</tbody></table>\n<p class='note shown'> of %u shown</p>\n", findings->len);
}

static void put_overview(GString *page, const struct filters *filters, const struct page_campaign *campaign,
                         unsigned first_number)
{
    g_autofree char *name = g_utf8_make_valid(campaign->name, -1);
    const GArray *history = campaign->history;
    put(page, "<section><h2>%s</h2>\n<p class='note'>%u finding%s", name, campaign->findings->len,
        plural(campaign->findings->len));
    if (history->len) {
        const struct progress_point *last = &g_array_index(history, struct progress_point, history->len - 1);
        put(page,
            "; %.0f cases in %.0f s, of which %.0f were changed and %.0f checked</p>\n<div class='pair'>",
            last->cases, last->seconds, last->changed, last->checked);
        chart_append_rates(page, history);
        chart_append_findings(page, history);
    }
    put(page, history->len ? "</div>\n" : "</p>\n");
    if (campaign->findings->len)
        put_index(page, filters, campaign->findings, first_number);
    put(page, "</section>\n");
}

char *page_render(const struct page_campaign *campaigns, unsigned count)
{
    GString *page = g_string_new(head);
    struct filters *filters = filters_new();
    for (unsigned i = 0; i < count; i++)
        filters_count(filters, campaigns[i].findings);
    filters_append(filters, page);
    unsigned number = 1;
    for (const struct page_campaign *campaign = campaigns; campaign < campaigns + count; campaign++) {
        put_overview(page, filters, campaign, number);
        for (unsigned i = 0; i < campaign->findings->len; i++)
            put_finding(page, filters, campaign->findings->pdata[i], number++);
    }
    filters_free(filters);
    put(page, "</body></html>\n");
    return g_string_free(page, false);
}
