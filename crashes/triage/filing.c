/* Takes a reduced case to the store: as a hit of the finding with its cause, or as a new finding. */
#include "crashes/dedup/signature.h"
#include "crashes/report/markdown.h"
#include "crashes/report/title.h"
#include "crashes/store/case_file.h"
#include "crashes/store/trust.h"
#include "crashes/triage/assess.h"
#include "crashes/triage/impact.h"
#include "crashes/triage/triager.h"
#include "ir/module_text.h"

struct filing {
    struct triager *triager;
    struct reduction *reduction;
    struct cause *cause;
    const char *origin;
    struct finding **result;
    GError **error;
};

enum triage_outcome triager_count_hit(struct triager *triager, struct finding *finding,
                                      struct finding **result)
{
    struct finding *original = seen_tally(&triager->seen, finding)->variant_of;
    *result = original ? original : finding;
    struct hit_tally *tally = seen_tally(&triager->seen, *result);
    tally->unsaved_hits += tally->outcome == TRIAGE_REPEAT;
    return tally->outcome;
}

static repro_config config_of(const struct triager *triager)
{
    return repro_config_new(subject_spec(triager->subject), subject_process_options(triager->process),
                            triager->options.program, triager->options.program_options);
}

static void note_origin(struct finding *finding, const struct filing *self)
{
    const struct triager *triager = self->triager;
    finding->config = config_of(triager);
    finding->original_pipeline = g_strdup(subject_pipeline(triager->subject));
    finding->original_instructions = text_instruction_count(self->reduction->found.text);
    finding->version = g_strdup(subject_version(triager->subject));
    finding->origin = g_strdup(self->origin);
    finding->found_by = g_strdup(triager->options.found_by);
    finding->hits = json_pack("{s:i}", triager_campaign(triager), 1);
}

static char *name_nearest(const struct triager *triager, struct cause *cause)
{
    g_autoptr(GPtrArray) findings = g_ptr_array_new(), causes = g_ptr_array_new();
    seen_list_causes(&triager->seen, cause_case(cause), findings, causes);
    seen_list_causes(&triager->upstream_seen, cause_case(cause), findings, causes);
    int index = cause_nearest(cause, causes);
    const struct finding *nearest = index < 0 ? NULL : findings->pdata[index];
    if (!nearest)
        return NULL;
    return nearest->known_name ? g_strdup(nearest->known_name) : g_path_get_basename(nearest->folder);
}

/* `upstream` is NULL, or the shipped case with the same cause. */
static enum triage_outcome publish(struct filing *self, const struct finding *upstream)
{
    struct triager *triager = self->triager;
    const reproducer *reduced = &self->reduction->blamed, *found = &self->reduction->found;
    g_autoptr(scoped_finding) finding = g_steal_pointer(&self->reduction->signed_finding);
    while (seen_with_id(&triager->seen, finding->id))
        signature_vary_id(finding, reduced);
    note_origin(finding, self);
    finding_mark_known(finding, upstream);
    finding->resembles = upstream ? NULL : name_nearest(triager, self->cause);
    g_autoptr(GArray) files = store_files_new();
    finding_assess(finding, triager->process, reduced, triager->versions);
    write_report_files(finding, triager->process, reduced, files);
    trust_add_module(finding->pipeline, reduced->text);
    store_files_add(files, "before.ll", text_for_subject(finding, found->text));
    g_autofree char *after =
        spec_has_passes(subject_spec(triager->subject)) ? reproducer_output(triager->process, found) : NULL;
    store_files_add(files, "after.ll", text_for_subject(finding, after));
    bool is_new;
    if (!store_publish(triager->dir, finding, (struct store_file *)files->data, &is_new, self->error))
        return TRIAGE_FAILED;
    *self->result = seen_add(&triager->seen, g_steal_pointer(&finding), TRIAGE_REPEAT, NULL);
    seen_tally(&triager->seen, *self->result)->cause = g_steal_pointer(&self->cause);
    return is_new ? TRIAGE_NEW : TRIAGE_REPEAT;
}

/* The case looks unlike the finding, so it is kept in its folder, where a reader can judge the match. */
static bool keep_variant(struct filing *self, struct finding *original)
{
    struct triager *triager = self->triager;
    const reproducer *reduced = &self->reduction->blamed;
    struct finding *variant = g_steal_pointer(&self->reduction->signed_finding);
    seen_add_variant(&triager->seen, variant, reduced, original);
    if (seen_tally(&triager->seen, original)->outcome != TRIAGE_REPEAT)
        return true;
    g_auto(repro_config) config = config_of(triager);
    spec_narrow_target(&config.subject, reduced->text);
    g_autofree char *name = g_strconcat("variant", strrchr(variant->id, '-'), ".ll", NULL),
                    *text = case_file_text(reduced->text, reduced->pipeline, &reduced->judgement, &config);
    trust_add_module(reduced->pipeline, text);
    return store_add_file(triager->dir, original->id, (struct store_file){name, text}, self->error);
}

static struct finding *find_same(const struct filing *self)
{
    struct triager *triager = self->triager;
    struct seen_findings *seen = &triager->seen;
    const struct finding *finding = self->reduction->signed_finding;
    const reproducer *reduced = &self->reduction->blamed;
    known_replay_own(triager->silenced, seen, reduced);
    /* To sign a stored hang again takes the whole timeout. */
    if (reduced->judgement.verdict <= VERDICT_INVALID ||
        !seen_with_signature(seen, finding->signature, false))
        seen_sign_again(seen, reduced);
    struct finding *same = seen_with_cause(seen, finding, self->cause);
    if (same)
        return same;
    known_replay_shared(triager->silenced, seen, reduced->pipeline, reduced->judgement.verdict);
    same = seen_with_cause(seen, finding, self->cause);
    /* The same memory error may have been stored as an ordinary crash, from a case whose symptom did not
     * vary. */
    g_autofree char *signature = signature_is_memory_error(finding) ? signature_of_symptom(reduced) : NULL;
    return same || !signature ? same : seen_with_signature(seen, signature, false);
}

static enum triage_outcome file(struct filing *self)
{
    struct triager *triager = self->triager;
    const struct finding *finding = self->reduction->signed_finding;
    struct finding *same = find_same(self);
    if (!same) {
        /* Two cases may be unlike each other, or blame different passes, and both match one shipped case. */
        bool is_silenced = triager->options.known && g_strv_contains(triager->options.known, KNOWN_UPSTREAM);
        const struct finding *upstream =
            is_silenced ? NULL : triager_find_upstream(triager, finding, self->cause);
        same = upstream ? seen_known_as(&triager->seen, upstream->known_name) : NULL;
        if (!same)
            return publish(self, upstream);
    }
    bool is_variant =
        !g_str_equal(same->signature, finding->signature) && !signature_is_memory_error(finding);
    return is_variant && !keep_variant(self, same) ? TRIAGE_FAILED
                                                   : triager_count_hit(triager, same, self->result);
}

static enum triage_outcome file_under_baseline(struct triager *triager, struct reduction *reduction,
                                               struct finding **result)
{
    struct finding *same = seen_with_signature(&triager->seen, reduction->signed_finding->signature, true);
    if (!same) {
        finding_set_fault(reduction->signed_finding, &reduction->blamed.judgement);
        same =
            seen_add(&triager->seen, g_steal_pointer(&reduction->signed_finding), TRIAGE_IN_BASELINE, NULL);
    }
    return triager_count_hit(triager, same, result);
}

enum triage_outcome triager_file_reduction(struct triager *triager, struct reduction *reduction,
                                           const char *origin, struct finding **result, GError **error)
{
    if (reduction->in_baseline)
        return file_under_baseline(triager, reduction, result);
    if (!triager_read_store(triager, error))
        return TRIAGE_FAILED;
    struct cause *cause = cause_new(triager->seen.tracer, &reduction->blamed, reduction->signed_finding);
    struct filing self = {triager, reduction, cause, origin, result, error};
    enum triage_outcome outcome = file(&self);
    g_clear_pointer(&self.cause, cause_free);
    subject_process_stop(triager->process);
    return outcome;
}

bool triager_assess_stored(struct triager *triager, struct subject_process *process, struct finding *finding,
                           reproducer *now, GError **error)
{
    now->pass = g_strdup(finding->pass);
    g_autoptr(scoped_finding) signed_now = g_new0(struct finding, 1);
    signature_set(signed_now, process, now);
    g_autoptr(scoped_cause) cause = cause_new(triager->seen.tracer, now, signed_now);
    const struct finding *upstream = triager_find_upstream(triager, signed_now, cause);
    finding_mark_known(finding, upstream);
    g_free(finding->resembles);
    finding->resembles = upstream ? NULL : name_nearest(triager, cause);
    g_auto(repair) repaired = repair_find(process, now);
    g_autofree char *output = reproducer_output(process, now);
    finding->title = title_compose(finding, now->text, output, &repaired);
    finding->impact = impact_assess(process, now, finding);
    return store_rewrite(finding, &(struct store_file){0}, error);
}
