#include "crashes/dedup/signature.h"

#include "crashes/dedup/codegen_features.h"
#include "crashes/dedup/features.h"
#include "crashes/dedup/symptom.h"
#include "crashes/triage/memory_errors.h"

enum { ID_PASS_LENGTH = 40 };

static const char memory_error[] = "memory error";

/*
 * Whether `feature` is an assumption, such as nsw, without which the output is still wrong. It then only
 * triggered the transformation, so the signature omits it unless no other feature is left.
 */
static bool only_enables(struct subject_process *process, const reproducer *self, const char *output,
                         const char *feature)
{
    g_autofree char *bare = feature_is_assumption(feature)
                                ? text_without_annotations(output, (const char *[]){feature, NULL})
                                : NULL;
    g_auto(scoped_judgement) judgement = {0};
    if (bare)
        subject_process_judge_pair(process, self->text, bare, self->judgement.counterexample.replay,
                                   &judgement);
    return judgement.verdict == VERDICT_MISCOMPILE;
}

static bool is_of_code_generator(const reproducer *self)
{
    return self->judgement.counterexample.is_native && g_str_equal(self->pipeline, NO_PASSES);
}

static char **all_features(const reproducer *self)
{
    return is_of_code_generator(self) ? codegen_features_of(self->text, false)
                                      : features_of(self->text, NULL);
}

static char **required_features(struct subject_process *process, const reproducer *self)
{
    if (self->judgement.verdict != VERDICT_MISCOMPILE)
        return g_new0(char *, 1);
    if (is_of_code_generator(self))
        return codegen_features_of(self->text, true);
    g_autofree char *output = reproducer_output(process, self);
    g_auto(GStrv) features = features_of(self->text, output);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **feature = features; output && *feature; feature++)
        if (!only_enables(process, self, output, *feature))
            g_strv_builder_add(builder, *feature);
    g_auto(GStrv) telling = g_strv_builder_end(builder);
    return *telling ? g_steal_pointer(&telling) : g_steal_pointer(&features);
}

static char *coarse_symptom(const struct judgement *fault)
{
    return fault->verdict == VERDICT_MISCOMPILE ? g_strdup(difference_name(fault->counterexample.cause))
                                                : symptom_of(fault);
}

static char *end_signature(GString *signature, char **required)
{
    for (char **feature = required; *feature; feature++)
        g_string_append_printf(signature, "%s %s", feature == required ? "; needs" : "", *feature);
    return g_string_free(signature, false);
}

static char *signature_with(const reproducer *self, const char *symptom, char **required)
{
    GString *signature = g_string_new(NULL);
    g_string_printf(signature, "%s in %s%s%s", verdict_name(self->judgement.verdict), self->pass,
                    *symptom ? ": " : "", symptom);
    for (unsigned i = 0; i < LABEL_COUNT; i++)
        if (self->judgement.counterexample.labels >> i & 1)
            g_string_append_printf(signature, " [%s]", label_name(1u << i));
    return end_signature(signature, required);
}

static char *signature_of(const reproducer *self, char **required)
{
    g_autofree char *symptom = coarse_symptom(&self->judgement);
    return signature_with(self, symptom, required);
}

char *signature_of_symptom(const reproducer *self)
{
    return signature_of(self, (char *[]){NULL});
}

bool signature_is_memory_error(const struct finding *finding)
{
    return g_str_has_prefix(finding->signature, memory_error);
}

/* Annotations are left out: one may survive reduction only because it shifts the heap. */
static void sign_memory_error(struct finding *finding, const reproducer *self)
{
    g_auto(GStrv) features = features_of(self->text, NULL);
    g_autoptr(GStrvBuilder) operations = g_strv_builder_new();
    for (char **feature = features; *feature; feature++)
        if (!feature_is_annotation(*feature))
            g_strv_builder_add(operations, *feature);
    finding->features = g_strv_builder_end(operations);
    GString *signature = g_string_new(NULL);
    g_string_printf(signature, "%s in %s", memory_error, self->pass);
    finding->signature = end_signature(signature, finding->features);
}

void signature_renew(struct finding *finding, struct subject_process *process, const reproducer *self)
{
    if (finding->signature && signature_is_memory_error(finding))
        return; /* this signature has no addresses, and a rerun may miss the error */
    g_strfreev(finding->features);
    g_free(finding->signature);
    if (is_memory_error_of_heap(process, self)) {
        sign_memory_error(finding, self);
        return;
    }
    finding->features = required_features(process, self);
    finding->signature = signature_of(self, finding->features);
}

static char *id_of(const reproducer *self, const char *identity)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    g_autofree char *pass =
        g_strcanon(g_strndup(self->pass, ID_PASS_LENGTH), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
    return g_strdup_printf("%s-%s-%.8s", pass, verdict_name(self->judgement.verdict), hash);
}

void signature_set(struct finding *finding, struct subject_process *process, const reproducer *self)
{
    finding->pass = g_strdup(self->pass);
    signature_renew(finding, process, self);
    finding->id = id_of(self, finding->signature);
}

void signature_vary_id(struct finding *finding, const reproducer *self)
{
    g_autofree char *taken = finding->id, *identity = g_strconcat(taken, self->text, NULL);
    finding->id = id_of(self, identity);
}

static bool includes(char **features, char **required)
{
    for (; *required; required++)
        if (!g_strv_contains((const char *const *)features, *required))
            return false;
    return true;
}

static bool has_annotations(char **features)
{
    for (; *features; features++)
        if (feature_is_annotation(*features))
            return true;
    return false;
}

/* The witness is known, so a short search is enough. */
static bool survives_without(struct subject_process *process, const reproducer *self, char **annotations)
{
    g_autofree char *text = text_without_annotations(self->text, (const char *const *)annotations);
    if (!text)
        return false;
    struct refine_options *search = &subject_process_options(process)->search;
    enum search_effort effort = search->effort;
    search->effort = EFFORT_QUICK;
    g_auto(reproducer) bare = reproducer_vary(process, self, text, NULL);
    search->effort = effort;
    return bare.judgement.verdict == VERDICT_MISCOMPILE;
}

static bool is_candidate(const struct finding *finding, const reproducer *self, char **features)
{
    return !finding->fixed && finding->verdict == VERDICT_MISCOMPILE &&
           g_str_equal(finding->pass, self->pass) &&
           finding->witness.labels == self->judgement.counterexample.labels &&
           includes(features, finding->features);
}

/*
 * The case must have all that the finding needs. If that includes annotations, the fault must go when they
 * go. If not, it must stay when all annotations go.
 */
static struct finding *recognise_miscompile(struct subject_process *process, const reproducer *self,
                                            const GPtrArray *findings)
{
    g_auto(GStrv) features = all_features(self);
    struct finding *unannotated = NULL;
    for (unsigned i = 0; i < findings->len; i++) {
        struct finding *finding = findings->pdata[i];
        if (!is_candidate(finding, self, features))
            continue;
        if (has_annotations(finding->features) && !survives_without(process, self, finding->features))
            return finding;
        if (!has_annotations(finding->features) &&
            (!unannotated || g_strv_length(finding->features) > g_strv_length(unannotated->features)))
            unannotated = finding;
    }
    return unannotated && (!has_annotations(features) || survives_without(process, self, features))
               ? unannotated
               : NULL;
}

static struct finding *recognise_memory_error(struct subject_process *process, const reproducer *self,
                                              const GPtrArray *findings)
{
    for (unsigned i = 0; i < findings->len; i++) {
        struct finding *finding = findings->pdata[i];
        if (finding->fixed || !signature_is_memory_error(finding) || !g_str_equal(finding->pass, self->pass))
            continue;
        g_auto(GStrv) features = all_features(self);
        struct judgement shown = finding_fault(finding);
        if (includes(features, finding->features) &&
            (symptom_is_same(&shown, &self->judgement) || is_memory_error_of_heap(process, self)))
            return finding;
    }
    return NULL;
}

static struct finding *recognise_symptom(const reproducer *self, const GPtrArray *findings)
{
    g_auto(GStrv) symptoms = symptoms_of(&self->judgement);
    for (char **symptom = symptoms; *symptom; symptom++) {
        g_autofree char *signature = signature_with(self, *symptom, (char *[]){NULL});
        for (unsigned i = 0; i < findings->len; i++) {
            struct finding *finding = findings->pdata[i];
            if (!finding->fixed && g_str_equal(finding->signature, signature))
                return finding;
        }
    }
    return NULL;
}

struct finding *signature_recognise(struct subject_process *process, const reproducer *self,
                                    const GPtrArray *findings)
{
    if (self->judgement.verdict == VERDICT_MISCOMPILE)
        return recognise_miscompile(process, self, findings);
    struct finding *same = recognise_symptom(self, findings);
    return same ? same : recognise_memory_error(process, self, findings);
}

static char **other_annotations(char **features, char **required)
{
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();
    for (; *features; features++)
        if (feature_is_annotation(*features) && !g_strv_contains((const char *const *)required, *features))
            g_strv_builder_add(others, *features);
    return g_strv_builder_end(others);
}

struct finding *signature_reached(struct subject_process *process, const reproducer *self,
                                  const GPtrArray *findings)
{
    g_auto(GStrv) features = NULL, required = NULL;
    for (unsigned i = 0; self->judgement.verdict == VERDICT_MISCOMPILE && i < findings->len; i++) {
        struct finding *finding = findings->pdata[i];
        if (self->judgement.instructions > 2 * finding->instructions + 2)
            continue;
        features = features ? features : all_features(self);
        g_auto(GStrv) others = other_annotations(features, finding->features);
        if (*others || !is_candidate(finding, self, features))
            continue;
        required = required ? required : required_features(process, self);
        g_autofree char *signature = signature_of(self, required);
        if (g_str_equal(signature, finding->signature))
            return has_annotations(required) && survives_without(process, self, required) ? NULL : finding;
    }
    return NULL;
}

void signature_drop_other_annotations(struct subject_process *process, reproducer *self,
                                      const struct finding *finding)
{
    g_auto(GStrv) features = all_features(self), others = other_annotations(features, finding->features);
    g_autofree char *text =
        *others ? text_without_annotations(self->text, (const char *const *)others) : NULL;
    if (text)
        reproducer_try(process, self, text, NULL);
}
