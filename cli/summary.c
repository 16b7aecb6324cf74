#include "cli/summary.h"

#include "cli/print.h"
#include "crashes/store/store.h"

#include <inttypes.h>

enum { REASONS_SHOWN = 5 };

static double per_case(const struct totals *totals, enum totals_count count)
{
    return (double)totals->counts[count] / (double)MAX(totals->counts[TOTAL_CASES], 1);
}

double summary_percent(const struct totals *totals, enum totals_count part)
{
    return 100 * per_case(totals, part);
}

json_t *summary_to_json(const struct totals *totals)
{
    json_auto_t *stored = totals_to_json(totals);
    json_t *json = json_incref(json_object_get(stored, "counts"));
    json_object_del(json, "instructions");
    json_object_del(json, "milliseconds");
    json_object_update_new(json, json_pack("{s:I, s:f, s:f, s:O}", "repeated_cases",
                                           (json_int_t)totals->repeated_cases, "mean_instructions",
                                           per_case(totals, TOTAL_INSTRUCTIONS), "seconds",
                                           (double)totals->counts[TOTAL_MILLISECONDS] / 1000, "reasons",
                                           json_object_get(stored, "reasons")));
    return json;
}

void summary_print_counts(const struct totals *totals)
{
    const uint64_t *counts = totals->counts;
    printf("%" PRIu64 " cases of %.0f instructions on average, in %.1f s\n", counts[TOTAL_CASES],
           per_case(totals, TOTAL_INSTRUCTIONS), (double)counts[TOTAL_MILLISECONDS] / 1000);
    static const struct {
        enum totals_count count;
        const char *meaning;
    } rows[] = {{TOTAL_CHANGED, "changed by the pipeline"},
                {TOTAL_CHECKED, "checked: run before and after, and compared"},
                {TOTAL_FAULTS, "showed a fault"},
                {TOTAL_UNEXAMINED, "of those were not examined, and may hide other bugs; see --reduce-all"},
                {TOTAL_SILENCED, "showed a fault that is known, or that the baseline has too"},
                {TOTAL_INCONCLUSIVE, "inconclusive, mostly because of:"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (counts[rows[i].count] || rows[i].count <= TOTAL_CHECKED)
            printf("%8" PRIu64 "  (%.0f%%) %s\n", counts[rows[i].count],
                   summary_percent(totals, rows[i].count), rows[i].meaning);
    print_largest_counts(totals->reasons, REASONS_SHOWN, 12);
    if (totals->repeated_cases)
        printf("Shards that overlap ran %" PRIu64 " cases again. Those count once.\n",
               totals->repeated_cases);
}

static void print_finding(const struct finding *finding)
{
    g_autofree char *title = finding_title(finding), *known = finding_known_as(finding);
    uint64_t hits = finding_hits(finding);
    printf("  %s: %s (%s, %" PRIu64 " hit%s)\n", finding->folder, title, impact_name(finding->impact), hits,
           hits == 1 ? "" : "s");
    if (known || finding->resembles)
        printf("    %s %s\n", known ? "known as" : "resembles", known ? known : finding->resembles);
}

void summary_print_findings(const char *dir)
{
    g_autoptr(GPtrArray) findings = store_list(dir, NULL);
    unsigned open = 0, known = 0, count = findings ? findings->len : 0;
    for (unsigned i = 0; i < count; i++) {
        const struct finding *finding = findings->pdata[i];
        open += !finding->fixed;
        known += !finding->fixed && finding->known_name;
    }
    if (open)
        printf("%u finding%s", open, open == 1 ? "" : "s");
    else
        fputs("No findings", stdout);
    if (open < count)
        printf(", apart from %u fixed", count - open);
    puts(open ? ":" : ".");
    for (unsigned i = 0; i < count; i++) {
        const struct finding *finding = findings->pdata[i];
        if (known && i == open - known)
            printf("Of these, known upstream (%u; --known upstream silences them):\n", known);
        if (!finding->fixed)
            print_finding(finding);
    }
    if (open)
        puts("Each folder has report.md to read or file, reduced.ll, and test.ll for lit.");
}
