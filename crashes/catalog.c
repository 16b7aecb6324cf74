#include "crashes/catalog.h"

#include "crashes/known.h"
#include "crashes/signature.h"

struct catalog catalog_new(void)
{
    return (struct catalog){.findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free),
                            .tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                            .budgets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                            .pipelines = g_ptr_array_new_with_free_func(g_free)};
}

void catalog_clear(struct catalog *catalog)
{
    g_ptr_array_unref(catalog->pipelines);
    g_hash_table_unref(catalog->budgets);
    g_hash_table_unref(catalog->tallies);
    g_ptr_array_unref(catalog->findings);
}

struct budget *catalog_budget(struct catalog *catalog, const char *kind)
{
    if (!g_hash_table_contains(catalog->budgets, kind))
        g_hash_table_insert(catalog->budgets, g_strdup(kind), g_new0(struct budget, 1));
    return g_hash_table_lookup(catalog->budgets, kind);
}

bool catalog_add_pipeline(struct catalog *catalog, const char *pipeline)
{
    if (g_ptr_array_find_with_equal_func(catalog->pipelines, pipeline, g_str_equal, NULL))
        return false;
    g_ptr_array_add(catalog->pipelines, g_strdup(pipeline));
    return true;
}

struct tally *catalog_tally(const struct catalog *catalog, const struct finding *finding)
{
    return g_hash_table_lookup(catalog->tallies, finding);
}

struct finding *catalog_add(struct catalog *catalog, struct finding *finding, enum triage_outcome outcome)
{
    struct tally tally = {.outcome = outcome};
    g_ptr_array_add(catalog->findings, finding);
    g_hash_table_insert(catalog->tallies, finding, g_memdup2(&tally, sizeof tally));
    return finding;
}

struct finding *catalog_with_signature(const struct catalog *catalog, const char *signature, bool of_baseline)
{
    for (unsigned i = 0; i < catalog->findings->len; i++) {
        struct finding *finding = catalog->findings->pdata[i];
        if (!finding->fixed && g_str_equal(finding->signature, signature) &&
            (catalog_tally(catalog, finding)->outcome == TRIAGE_IN_BASELINE) == of_baseline)
            return finding;
    }
    return NULL;
}

struct finding *catalog_with_id(const struct catalog *catalog, const char *id)
{
    for (unsigned i = 0; i < catalog->findings->len; i++) {
        struct finding *finding = catalog->findings->pdata[i];
        if (!finding->fixed && g_str_equal(finding->id, id) &&
            catalog_tally(catalog, finding)->outcome != TRIAGE_IN_BASELINE)
            return finding;
    }
    return NULL;
}

bool catalog_learn(struct catalog *catalog, GPtrArray *findings, enum triage_outcome outcome)
{
    if (!findings)
        return false;
    while (findings->len) {
        g_autoptr(scoped_finding) finding = g_ptr_array_steal_index(findings, 0);
        finding->fixed &= outcome != TRIAGE_KNOWN;
        if (!finding->fixed && !catalog_with_id(catalog, finding->id))
            catalog_tally(catalog, catalog_add(catalog, g_steal_pointer(&finding), outcome))
                ->has_old_signature = true;
    }
    g_ptr_array_unref(findings);
    return true;
}

bool catalog_sign_again(struct catalog *catalog, struct probe *probe, const specimen *like)
{
    bool any = false;
    for (unsigned i = 0; i < catalog->findings->len; i++) {
        struct finding *finding = catalog->findings->pdata[i];
        struct tally *tally = catalog_tally(catalog, finding);
        if (!tally->has_old_signature || finding->verdict != like->judgement.verdict ||
            !g_str_equal(finding->pass, like->pass))
            continue;
        any = true;
        tally->has_old_signature = false;
        g_autofree char *text = known_module(finding, NULL);
        if (!text || !finding->pipeline)
            continue;
        g_auto(specimen) now = specimen_port(probe, text, finding->pipeline, finding->witness.replay);
        now.pass = g_strdup(finding->pass);
        if (now.judgement.verdict == finding->verdict)
            signature_renew(finding, probe, &now);
    }
    return any;
}

json_t *catalog_memory(const struct catalog *catalog)
{
    json_t *findings = json_array(), *budgets = json_object();
    for (unsigned i = 0; i < catalog->findings->len; i++) {
        const struct finding *finding = catalog->findings->pdata[i];
        json_array_append_new(findings, json_pack("[s]", finding->id));
    }
    GHashTableIter at;
    const char *kind;
    const struct budget *budget;
    g_hash_table_iter_init(&at, catalog->budgets);
    while (g_hash_table_iter_next(&at, (void **)&kind, (void **)&budget))
        json_object_set_new(budgets, kind,
                            json_pack("[II]", (json_int_t)budget->spent, (json_int_t)budget->cases_run));
    json_t *pipelines = json_array();
    for (unsigned i = 0; i < catalog->pipelines->len; i++)
        json_array_append_new(pipelines, json_string(catalog->pipelines->pdata[i]));
    return json_pack("{s:o, s:o, s:o}", "findings", findings, "budgets", budgets, "pipelines", pipelines);
}

/* The place of the finding that an entry of the memory names, or -1. */
static int recalled_index(const GPtrArray *findings, const json_t *pair)
{
    for (unsigned i = 0; i < findings->len; i++)
        if (g_strcmp0(((struct finding *)findings->pdata[i])->id,
                      json_string_value(json_array_get(pair, 0))) == 0)
            return (int)i;
    return -1;
}

void catalog_recall(struct catalog *catalog, const json_t *memory)
{
    g_autoptr(GPtrArray) others = catalog->findings;
    catalog->findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    const json_t *pairs = json_object_get(memory, "findings"), *pair;
    int index;
    for (size_t i = 0; (pair = json_array_get(pairs, i)); i++)
        if ((index = recalled_index(others, pair)) >= 0)
            g_ptr_array_add(catalog->findings, g_ptr_array_steal_index(others, index));
    for (unsigned i = others->len; i--;)
        if (catalog_tally(catalog, others->pdata[i])->outcome == TRIAGE_KNOWN)
            g_ptr_array_add(catalog->findings, g_ptr_array_steal_index(others, i));
    const char *kind;
    json_object_foreach(json_object_get(memory, "budgets"), kind, pair)
        *catalog_budget(catalog, kind) = (struct budget){json_integer_value(json_array_get(pair, 0)),
                                                         json_integer_value(json_array_get(pair, 1))};
}
