/* A finding in words, as finding.h declares it. */
#include "crashes/dedup/symptom.h"
#include "crashes/store/finding.h"

enum { DETAIL_LINES_SHOWN = 8 };

const char *finding_status(const struct finding *finding)
{
    return finding->fixed ? "fixed" : finding->known_name ? "known" : "new";
}

static char *headline(const struct finding *finding)
{
    g_autofree char *message = finding->verdict == VERDICT_CRASH ? symptom_message(finding->detail) : NULL;
    return g_strdup_printf("%s in %s: %s", verdict_name(finding->verdict), finding->pass,
                           message ? message : finding->reason);
}

char *finding_title(const struct finding *finding)
{
    return finding->title ? g_utf8_make_valid(finding->title, -1) : headline(finding);
}

char *finding_known_as(const struct finding *finding)
{
    return finding->known_name
               ? g_strdup_printf("%s (%s)", finding->known_name,
                                 finding->known_report ? finding->known_report : "no report found")
               : NULL;
}

static const char *group_of(const struct finding *finding, const json_t *verdict)
{
    const char *name = json_string_value(verdict);
    if (g_strcmp0(name, verdict_name(finding->verdict)) == 0)
        return "";
    for (enum verdict other = 0; other < VERDICT_COUNT; other++)
        if (g_strcmp0(name, verdict_name(other)) == 0 && other != VERDICT_INCONCLUSIVE &&
            other != VERDICT_ERROR)
            return verdict_is_fault(other) ? "another fault in " : "not ";
    return "unknown for ";
}

char *finding_versions(const struct finding *finding)
{
    static const char *const groups[] = {"", "another fault in ", "not ", "unknown for "};
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        bool is_first = true;
        const char *version;
        const json_t *verdict;
        json_object_foreach(finding->affects, version, verdict) {
            if (!g_str_equal(group_of(finding, verdict), groups[i]))
                continue;
            g_string_append_printf(text, "%s%s%s",
                                   !is_first   ? ", "
                                   : text->len ? "; "
                                               : "",
                                   is_first ? groups[i] : "", version);
            is_first = false;
        }
    }
    return g_string_free(text, text->len == 0);
}

static void append_row(GString *text, const char *name, const char *value)
{
    if (value)
        g_string_append_printf(text, "\n  %-*s%s", *name ? 8 : 0, name, value);
}

static void append_rows(GString *text, const char *name, char **values)
{
    for (unsigned i = 0; i < DETAIL_LINES_SHOWN && values[i]; i++)
        append_row(text, name, values[i]);
}

static void append_evidence(GString *text, const struct finding *finding)
{
    const struct counterexample *witness = &finding->witness;
    g_auto(GStrv) frames = symptom_frames(finding->verdict == VERDICT_CRASH ? finding->detail : NULL);
    g_auto(GStrv) lines = g_strsplit(finding->detail ? finding->detail : "", "\n", 0);
    if (finding->verdict == VERDICT_MISCOMPILE) {
        append_row(text, "call", witness->call);
        append_row(text, "before", witness->before);
        append_row(text, "after", witness->after);
    } else if (*frames) {
        append_rows(text, "in", frames);
    } else {
        append_rows(text, "", lines + (*lines && g_str_equal(*lines, finding->reason)));
    }
    for (unsigned i = 0; i < LABEL_COUNT; i++)
        if (witness->labels >> i & 1)
            append_row(text, "label", label_name(1u << i));
}

char *finding_describe(const struct finding *finding)
{
    g_autofree char *first = headline(finding), *known = finding_known_as(finding),
                    *versions = finding_versions(finding),
                    *resembles =
                        finding->resembles ? g_strconcat("resembles ", finding->resembles, NULL) : NULL;
    GString *text = g_string_new(first);
    /* The title and the impact of another fault say no more than the first line. */
    append_row(text, "title", finding->verdict == VERDICT_MISCOMPILE ? finding->title : NULL);
    append_evidence(text, finding);
    append_row(text, "impact",
               finding->id && finding->verdict == VERDICT_MISCOMPILE ? impact_name(finding->impact) : NULL);
    append_row(text, "affects", versions);
    append_row(text, "where", finding->conditions);
    append_row(text, "known", known);
    append_row(text, "note", resembles);
    return g_string_free(text, false);
}
