#include "crashes/dedup/seen.h"

#include "crashes/dedup/signature.h"
#include "crashes/store/integrity.h"

struct seen_findings seen_new(void)
{
    return (struct seen_findings){.findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free),
                                  .tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                  .budgets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                                  .pipelines = g_ptr_array_new_with_free_func(g_free)};
}

void seen_clear(struct seen_findings *seen)
{
    g_ptr_array_unref(seen->pipelines);
    g_hash_table_unref(seen->budgets);
    g_hash_table_unref(seen->tallies);
    g_ptr_array_unref(seen->findings);
}

struct triage_budget *seen_budget(struct seen_findings *seen, const char *kind)
{
    if (!g_hash_table_contains(seen->budgets, kind))
        g_hash_table_insert(seen->budgets, g_strdup(kind), g_new0(struct triage_budget, 1));
    return g_hash_table_lookup(seen->budgets, kind);
}

bool seen_add_pipeline(struct seen_findings *seen, const char *pipeline)
{
    if (g_ptr_array_find_with_equal_func(seen->pipelines, pipeline, g_str_equal, NULL))
        return false;
    g_ptr_array_add(seen->pipelines, g_strdup(pipeline));
    return true;
}

struct hit_tally *seen_tally(const struct seen_findings *seen, const struct finding *finding)
{
    return g_hash_table_lookup(seen->tallies, finding);
}

struct finding *seen_add(struct seen_findings *seen, struct finding *finding, enum triage_outcome outcome)
{
    struct hit_tally tally = {.outcome = outcome};
    g_ptr_array_add(seen->findings, finding);
    g_hash_table_insert(seen->tallies, finding, g_memdup2(&tally, sizeof tally));
    return finding;
}

struct finding *seen_with_signature(const struct seen_findings *seen, const char *signature, bool of_baseline)
{
    for (unsigned i = 0; i < seen->findings->len; i++) {
        struct finding *finding = seen->findings->pdata[i];
        if (!finding->fixed && g_str_equal(finding->signature, signature) &&
            (seen_tally(seen, finding)->outcome == TRIAGE_IN_BASELINE) == of_baseline)
            return finding;
    }
    return NULL;
}

struct finding *seen_with_id(const struct seen_findings *seen, const char *id)
{
    for (unsigned i = 0; i < seen->findings->len; i++) {
        struct finding *finding = seen->findings->pdata[i];
        if (!finding->fixed && g_str_equal(finding->id, id) &&
            seen_tally(seen, finding)->outcome != TRIAGE_IN_BASELINE)
            return finding;
    }
    return NULL;
}

bool seen_learn(struct seen_findings *seen, GPtrArray *findings, enum triage_outcome outcome)
{
    if (!findings)
        return false;
    while (findings->len) {
        g_autoptr(scoped_finding) finding = g_ptr_array_steal_index(findings, 0);
        finding->fixed &= outcome != TRIAGE_KNOWN;
        if (!finding->fixed && !seen_with_id(seen, finding->id))
            seen_tally(seen, seen_add(seen, g_steal_pointer(&finding), outcome))->has_old_signature = true;
    }
    g_ptr_array_unref(findings);
    return true;
}

bool seen_sign_again(struct seen_findings *seen, struct subject_process *process, const reproducer *like)
{
    bool any = false;
    for (unsigned i = 0; i < seen->findings->len; i++) {
        struct finding *finding = seen->findings->pdata[i];
        struct hit_tally *tally = seen_tally(seen, finding);
        if (!tally->has_old_signature || finding->verdict != like->judgement.verdict ||
            !g_str_equal(finding->pass, like->pass))
            continue;
        any = true;
        tally->has_old_signature = false;
        g_autofree char *text = finding_module(finding, NULL);
        if (!text || !finding->pipeline)
            continue;
        g_auto(reproducer) now = reproducer_port(process, text, finding->pipeline, finding->witness.replay);
        now.pass = g_strdup(finding->pass);
        if (now.judgement.verdict == finding->verdict)
            signature_renew(finding, process, &now);
    }
    return any;
}

json_t *seen_memory(const struct seen_findings *seen)
{
    json_t *findings = json_array(), *budgets = json_object();
    for (unsigned i = 0; i < seen->findings->len; i++) {
        const struct finding *finding = seen->findings->pdata[i];
        json_array_append_new(findings, json_pack("[s]", finding->id));
    }
    GHashTableIter at;
    const char *kind;
    const struct triage_budget *budget;
    g_hash_table_iter_init(&at, seen->budgets);
    while (g_hash_table_iter_next(&at, (void **)&kind, (void **)&budget))
        json_object_set_new(budgets, kind,
                            json_pack("[II]", (json_int_t)budget->spent, (json_int_t)budget->cases_run));
    json_t *pipelines = json_array();
    for (unsigned i = 0; i < seen->pipelines->len; i++)
        json_array_append_new(pipelines, json_string(seen->pipelines->pdata[i]));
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

void seen_recall(struct seen_findings *seen, const json_t *memory)
{
    g_autoptr(GPtrArray) others = seen->findings;
    seen->findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    const json_t *pairs = json_object_get(memory, "findings"), *pair;
    int index;
    for (size_t i = 0; (pair = json_array_get(pairs, i)); i++)
        if ((index = recalled_index(others, pair)) >= 0)
            g_ptr_array_add(seen->findings, g_ptr_array_steal_index(others, index));
    for (unsigned i = others->len; i--;)
        if (seen_tally(seen, others->pdata[i])->outcome == TRIAGE_KNOWN)
            g_ptr_array_add(seen->findings, g_ptr_array_steal_index(others, i));
    const char *kind;
    json_object_foreach(json_object_get(memory, "budgets"), kind, pair)
        *seen_budget(seen, kind) = (struct triage_budget){json_integer_value(json_array_get(pair, 0)),
                                                          json_integer_value(json_array_get(pair, 1))};
}
