#include "crashes/dedup/seen.h"

#include "crashes/dedup/signature.h"
#include "crashes/store/case_file.h"
#include "crashes/store/integrity.h"

static void tally_free(void *data)
{
    struct hit_tally *tally = data;
    g_clear_pointer(&tally->cause, cause_free);
    g_free(tally);
}

struct seen_findings seen_new(struct tracer *tracer)
{
    return (struct seen_findings){.tracer = tracer,
                                  .findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free),
                                  .tallies = g_hash_table_new_full(NULL, NULL, NULL, tally_free),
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

bool seen_add_pipeline(struct seen_findings *seen, const char *pipeline, enum verdict verdict)
{
    g_autofree char *entry = g_strconcat(verdict_name(verdict), " ", pipeline, NULL);
    if (g_ptr_array_find_with_equal_func(seen->pipelines, entry, g_str_equal, NULL))
        return false;
    g_ptr_array_add(seen->pipelines, g_steal_pointer(&entry));
    return true;
}

struct hit_tally *seen_tally(const struct seen_findings *seen, const struct finding *finding)
{
    return g_hash_table_lookup(seen->tallies, finding);
}

struct finding *seen_add(struct seen_findings *seen, struct finding *finding, enum triage_outcome outcome,
                         const reproducer *reduced)
{
    struct hit_tally tally = {outcome, .cause = reduced ? cause_new(seen->tracer, reduced, finding) : NULL};
    unsigned place = seen->findings->len;
    while (outcome == TRIAGE_KNOWN && place &&
           seen_tally(seen, seen->findings->pdata[place - 1])->outcome != outcome)
        place--;
    g_ptr_array_insert(seen->findings, (int)place, finding);
    g_hash_table_insert(seen->tallies, finding, g_memdup2(&tally, sizeof tally));
    return finding;
}

void seen_add_variant(struct seen_findings *seen, struct finding *variant, const reproducer *reduced,
                      struct finding *original)
{
    finding_set_fault(variant, &reduced->judgement);
    seen_add(seen, variant, seen_tally(seen, original)->outcome, reduced);
    seen_tally(seen, variant)->variant_of = original;
}

void seen_mark_fixed(struct seen_findings *seen, struct finding *finding, bool fixed)
{
    for (unsigned i = 0; i < seen->findings->len; i++) {
        struct finding *next = seen->findings->pdata[i];
        if (next == finding || seen_tally(seen, next)->variant_of == finding)
            next->fixed = fixed;
    }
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

static bool is_stored(const struct seen_findings *seen, const struct finding *finding)
{
    const struct hit_tally *tally = seen_tally(seen, finding);
    return tally->outcome == TRIAGE_REPEAT && !tally->variant_of;
}

struct finding *seen_with_id(const struct seen_findings *seen, const char *id)
{
    for (unsigned i = 0; i < seen->findings->len; i++) {
        struct finding *finding = seen->findings->pdata[i];
        if (!finding->fixed && g_str_equal(finding->id, id) && is_stored(seen, finding))
            return finding;
    }
    return NULL;
}

struct finding *seen_known_as(const struct seen_findings *seen, const char *name)
{
    for (unsigned i = 0; i < seen->findings->len; i++) {
        struct finding *finding = seen->findings->pdata[i];
        if (!finding->fixed && g_strcmp0(finding->known_name, name) == 0)
            return finding;
    }
    return NULL;
}

static bool is_comparable(const struct seen_findings *seen, const struct finding *finding,
                          const reproducer *other)
{
    return !finding->fixed && g_str_equal(finding->pass, other->pass) &&
           seen_tally(seen, finding)->outcome != TRIAGE_IN_BASELINE;
}

/* The user has not chosen the shipped cases, so a bare "hang in licm" must not pass for one of them. */
static bool is_shipped(const struct seen_findings *seen, const struct finding *finding)
{
    const struct hit_tally *tally = seen_tally(seen, finding);
    return finding->known_name && tally->outcome == TRIAGE_KNOWN && tally->cause;
}

static bool has_cause(const struct seen_findings *seen, const struct finding *finding, struct cause *cause)
{
    struct cause *own = seen_tally(seen, finding)->cause;
    return cause_is_same(own, cause) && (!is_shipped(seen, finding) || cause_fits(own, cause));
}

struct finding *seen_with_cause(const struct seen_findings *seen, const struct finding *signed_finding,
                                struct cause *cause)
{
    for (int has_signature = 1; has_signature >= 0; has_signature--)
        for (unsigned i = 0; i < seen->findings->len; i++) {
            struct finding *finding = seen->findings->pdata[i];
            const struct hit_tally *tally = seen_tally(seen, finding);
            if (!is_comparable(seen, finding, cause_case(cause)) ||
                g_str_equal(finding->signature, signed_finding->signature) != has_signature)
                continue;
            /* A variant draws in no further signature, or a chain of near cases could join far ones. */
            if (has_signature ? !tally->cause || has_cause(seen, finding, cause)
                              : tally->cause && !tally->variant_of && has_cause(seen, finding, cause))
                return finding;
        }
    return NULL;
}

struct finding *seen_reached_by(const struct seen_findings *seen, const char *signature,
                                const reproducer *other)
{
    for (unsigned i = 0; i < seen->findings->len; i++) {
        struct finding *finding = seen->findings->pdata[i];
        struct cause *cause = seen_tally(seen, finding)->cause;
        if (is_comparable(seen, finding, other) && g_str_equal(finding->signature, signature) &&
            !(is_shipped(seen, finding) && cause_is_vague(cause)) &&
            (!cause || cause_is_reached(cause, other)))
            return finding;
    }
    return NULL;
}

void seen_list_causes(const struct seen_findings *seen, const reproducer *like, GPtrArray *findings,
                      GPtrArray *causes)
{
    for (unsigned i = 0; i < seen->findings->len; i++) {
        struct finding *finding = seen->findings->pdata[i];
        const struct hit_tally *tally = seen_tally(seen, finding);
        if (!is_comparable(seen, finding, like) || !tally->cause || tally->variant_of)
            continue;
        g_ptr_array_add(findings, finding);
        g_ptr_array_add(causes, tally->cause);
    }
}

bool seen_learn(struct seen_findings *seen, GPtrArray *findings, enum triage_outcome outcome)
{
    if (!findings)
        return false;
    while (findings->len) {
        g_autoptr(scoped_finding) finding = g_ptr_array_steal_index(findings, 0);
        finding->fixed &= outcome != TRIAGE_KNOWN;
        if (!finding->fixed && (outcome == TRIAGE_KNOWN || !seen_with_id(seen, finding->id)))
            seen_tally(seen, seen_add(seen, g_steal_pointer(&finding), outcome, NULL))->has_old_signature =
                true;
    }
    g_ptr_array_unref(findings);
    return true;
}

bool seen_sign_again(struct seen_findings *seen, const reproducer *like)
{
    struct subject_process *process = tracer_process(seen->tracer);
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
        if (now.judgement.verdict != finding->verdict)
            continue;
        signature_renew(finding, process, &now);
        tally->cause = cause_new(seen->tracer, &now, finding);
    }
    return any;
}

static json_t *variant_to_json(const struct hit_tally *tally)
{
    const reproducer *reduced = cause_case(tally->cause);
    g_autofree char *text =
        case_file_text(reduced->text, reduced->pipeline, &reduced->judgement, &(repro_config){0});
    return json_pack("{s:s, s:s, s:s}", "of", tally->variant_of->id, "pass", reduced->pass, "case", text);
}

json_t *seen_memory(const struct seen_findings *seen)
{
    json_t *findings = json_array(), *variants = json_array(), *budgets = json_object();
    for (unsigned i = 0; i < seen->findings->len; i++) {
        const struct finding *finding = seen->findings->pdata[i];
        if (is_stored(seen, finding))
            json_array_append_new(findings, json_pack("[s]", finding->id));
        else if (seen_tally(seen, finding)->variant_of)
            json_array_append_new(variants, variant_to_json(seen_tally(seen, finding)));
    }
    GHashTableIter at;
    const char *kind;
    const struct triage_budget *budget;
    g_hash_table_iter_init(&at, seen->budgets);
    while (g_hash_table_iter_next(&at, (void **)&kind, (void **)&budget))
        json_object_set_new(budgets, kind,
                            json_pack("[III]", (json_int_t)budget->spent, (json_int_t)budget->cases_run,
                                      (json_int_t)budget->repeats));
    json_t *pipelines = json_array();
    for (unsigned i = 0; i < seen->pipelines->len; i++)
        json_array_append_new(pipelines, json_string(seen->pipelines->pdata[i]));
    return json_pack("{s:o, s:o, s:o, s:o}", "findings", findings, "variants", variants, "budgets", budgets,
                     "pipelines", pipelines);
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
    while (others->len && seen_tally(seen, others->pdata[0])->outcome == TRIAGE_KNOWN)
        g_ptr_array_add(seen->findings, g_ptr_array_steal_index(others, 0));
    const json_t *pairs = json_object_get(memory, "findings"), *pair;
    int index;
    for (size_t i = 0; (pair = json_array_get(pairs, i)); i++)
        if ((index = recalled_index(others, pair)) >= 0)
            g_ptr_array_add(seen->findings, g_ptr_array_steal_index(others, index));
    const char *kind;
    json_object_foreach(json_object_get(memory, "budgets"), kind, pair)
        *seen_budget(seen, kind) =
            (struct triage_budget){json_integer_value(json_array_get(pair, 0)),
                                   .cases_run = json_integer_value(json_array_get(pair, 1)),
                                   .repeats = json_integer_value(json_array_get(pair, 2))};
}
