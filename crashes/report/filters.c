/* A choice is known by the numbers of its filter and of itself, as in "f2-0", so no user's text gets into
 * CSS. */
#include "crashes/report/filters.h"

enum filter { BY_STATUS, BY_IMPACT, BY_VERDICT, BY_PASS, FILTER_COUNT };

struct choice {
    const char *name;
    unsigned findings;
};

struct filters {
    GArray *choices[FILTER_COUNT];
};

static const char *choice_of(const struct finding *finding, enum filter filter)
{
    const char *names[FILTER_COUNT] = {finding_status(finding), impact_name(finding->impact),
                                       verdict_name(finding->verdict), finding->pass};
    return names[filter];
}

/* Adds it if it is new. */
static unsigned index_of(GArray *choices, const char *name)
{
    unsigned index = 0;
    while (index < choices->len && !g_str_equal(g_array_index(choices, struct choice, index).name, name))
        index++;
    if (index == choices->len)
        g_array_append_vals(choices, &(struct choice){name, 0}, 1);
    return index;
}

struct filters *filters_new(void)
{
    struct filters *filters = g_new(struct filters, 1);
    for (enum filter filter = 0; filter < FILTER_COUNT; filter++)
        filters->choices[filter] = g_array_new(false, false, sizeof(struct choice));
    index_of(filters->choices[BY_STATUS], "new");
    index_of(filters->choices[BY_STATUS], "known");
    for (enum impact impact = 0; impact < IMPACT_COUNT; impact++)
        index_of(filters->choices[BY_IMPACT], impact_name(impact));
    return filters;
}

void filters_free(struct filters *filters)
{
    for (enum filter filter = 0; filter < FILTER_COUNT; filter++)
        g_array_unref(filters->choices[filter]);
    g_free(filters);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct choice *)a)->name, ((const struct choice *)b)->name);
}

void filters_count(struct filters *filters, const GPtrArray *findings)
{
    for (enum filter filter = 0; filter < FILTER_COUNT; filter++)
        for (unsigned i = 0; i < findings->len; i++) {
            unsigned index = index_of(filters->choices[filter], choice_of(findings->pdata[i], filter));
            g_array_index(filters->choices[filter], struct choice, index).findings++;
        }
    g_array_sort(filters->choices[BY_PASS], compare_names);
}

static void append_choice(GString *form, GString *style, enum filter filter, unsigned index,
                          const struct choice *choice)
{
    g_autofree char *valid = g_utf8_make_valid(choice->name, -1), *name = g_markup_escape_text(valid, -1);
    g_string_append_printf(form, "<label><input type='radio' name='f%d' id='f%d-%u'> %s (%u)</label>\n",
                           filter, filter, index, name, choice->findings);
    g_string_append_printf(style, "body:has(#f%d-%u:checked) .finding:not(.f%d-%u) { display: none }\n",
                           filter, index, filter, index);
}

void filters_append(const struct filters *filters, GString *page)
{
    static const char *const legends[FILTER_COUNT] = {"Status", "Impact", "Verdict", "Pass"};
    if (!filters->choices[BY_PASS]->len)
        return;
    g_autoptr(GString) style = g_string_new(NULL);
    g_string_append(page, "<form>\n");
    for (enum filter filter = 0; filter < FILTER_COUNT; filter++) {
        g_string_append_printf(
            page, "<fieldset><legend>%s</legend><label><input type='radio' name='f%d' checked> all</label>\n",
            legends[filter], filter);
        for (unsigned i = 0; i < filters->choices[filter]->len; i++)
            append_choice(page, style, filter, i, &g_array_index(filters->choices[filter], struct choice, i));
        g_string_append(page, "</fieldset>\n");
    }
    g_string_append_printf(page, "</form>\n<style>\n%s</style>\n", style->str);
}

char *filters_classes(const struct filters *filters, const struct finding *finding)
{
    GString *classes = g_string_new(finding->fixed ? "finding fixed" : "finding");
    for (enum filter filter = 0; filter < FILTER_COUNT; filter++)
        g_string_append_printf(classes, " f%d-%u", filter,
                               index_of(filters->choices[filter], choice_of(finding, filter)));
    return g_string_free(classes, false);
}
