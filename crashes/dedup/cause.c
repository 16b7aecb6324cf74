#include "crashes/dedup/cause.h"

#include "crashes/dedup/codegen_features.h"
#include "crashes/dedup/dataflow.h"
#include "crashes/dedup/features.h"
#include "crashes/dedup/repair.h"
#include "crashes/dedup/signature.h"
#include "crashes/dedup/symptom.h"

/*
 * To run the same code as another, a case must reach this share of its key blocks. Unless their signature
 * says much, it may also miss only so many: a few hundred blocks are a whole transformation, however large
 * the pass.
 */
static const double least_reached = 0.8, most_missed = 400;
/* The blocks of a plugin lack the code that all rewrites run in libLLVM, so its cases have less in common. */
static const double least_reached_in_plugin = 0.6;
/* A large module reaches much by chance, which matters where the finding has no feature to look for. */
static const double least_reached_unreduced = 0.93;
/* Cases that are built alike need to share less. */
static const double least_overlap = 0.6, least_reached_if_built_alike = 0.5;
/* The weaker the evidence that the mistake is the same, the nearer the key blocks must be. */
static const double least_cosine_for_same_mistake = 0.5, least_cosine_for_like_mistake = 0.9;
static const double least_cosine_to_resemble = 0.7;
enum { MAX_RESEMBLANCES_TRIED = 3 };

struct cause {
    struct tracer *tracer;
    reproducer reduced;
    char *signature;
    /* The features that the fault needs: such as select, such as nsw, and such as volatile. */
    char *operations, *assumptions, *modes;
    bool is_well_described; /* its signature names several features */
    bool may_trace, is_traced, is_repaired;
    GArray *trace;
    key_blocks key;
    repair repair;
};

static bool is_operation(const char *feature)
{
    return !feature_is_annotation(feature);
}

/* A label says all there is to say about undef. */
static bool is_mode(const char *feature)
{
    return feature_is_annotation(feature) && !feature_is_assumption(feature) &&
           !g_str_equal(feature, "+undef");
}

static char *join_features(const struct finding *finding, bool (*is_wanted)(const char *feature))
{
    GString *names = g_string_new(NULL);
    for (char **feature = finding->features; *feature; feature++)
        if (is_wanted(*feature))
            g_string_append(names, *feature);
    return g_string_free(names, false);
}

struct cause *cause_new(struct tracer *tracer, const reproducer *reduced,
                        const struct finding *signed_finding)
{
    enum verdict verdict = reduced->judgement.verdict;
    struct cause cause = {tracer,
                          reproducer_copy(reduced),
                          g_strdup(signed_finding->signature),
                          join_features(signed_finding, is_operation),
                          join_features(signed_finding, feature_is_assumption),
                          join_features(signed_finding, is_mode),
                          .is_well_described = g_strv_length(signed_finding->features) > 1,
                          .may_trace = (verdict == VERDICT_MISCOMPILE || verdict == VERDICT_INVALID) &&
                                       !signature_is_memory_error(signed_finding)};
    return g_memdup2(&cause, sizeof cause);
}

void cause_free(struct cause *cause)
{
    reproducer_clear(&cause->reduced);
    g_free(cause->signature);
    g_free(cause->operations);
    g_free(cause->assumptions);
    g_free(cause->modes);
    g_clear_pointer(&cause->trace, g_array_unref);
    key_blocks_clear(&cause->key);
    repair_clear(&cause->repair);
    g_free(cause);
}

const reproducer *cause_case(const struct cause *cause)
{
    return &cause->reduced;
}

static const GArray *trace_of(struct cause *cause)
{
    if (cause->may_trace && !cause->is_traced)
        cause->trace = tracer_run(cause->tracer, cause->reduced.text, cause->reduced.pipeline);
    cause->is_traced = true;
    return cause->trace;
}

/* NULL if it has none. */
static const key_blocks *key_of(struct cause *cause)
{
    if (!cause->key.blocks && trace_of(cause))
        cause->key = key_blocks_find(cause->tracer, &cause->reduced, cause->trace);
    return cause->key.blocks && cause->key.blocks->len ? &cause->key : NULL;
}

static const repair *repair_of(struct cause *cause)
{
    if (!cause->is_repaired)
        cause->repair = repair_find(tracer_process(cause->tracer), &cause->reduced);
    cause->is_repaired = true;
    return &cause->repair;
}

static bool covers(const GArray *trace, const struct cause *cause, bool has_its_signature)
{
    double share = key_blocks_reached(&cause->key, trace);
    if (has_its_signature && !trace_is_of_llvm(cause->trace))
        return share >= least_reached_in_plugin;
    unsigned blocks = cause->key.blocks->len * (trace_is_of_llvm(cause->trace) ? LLVM_BLOCK_STRIDE : 1);
    return share >= least_reached &&
           ((1 - share) * blocks <= most_missed || (has_its_signature && cause->is_well_described));
}

/* The larger case reaches more, so one direction is enough. */
static bool run_same_code(struct cause *old, struct cause *new)
{
    bool has_same_signature = g_str_equal(old->signature, new->signature);
    return (key_of(old) && covers(new->trace, old, has_same_signature)) ||
           (key_of(new) && covers(old->trace, new, has_same_signature));
}

static bool is_built_alike(struct cause *old, const reproducer *other, const GArray *trace)
{
    return dataflow_overlap(old->reduced.text, other->text) >= least_overlap && key_of(old) &&
           key_blocks_reached(&old->key, trace) >= least_reached_if_built_alike;
}

/* The square of the cosine is at most what one case reaches of the other, which spares most searches for
 * blocks. */
static bool has_cosine(struct cause *old, struct cause *new, double least)
{
    return key_of(new) && key_blocks_reached(&new->key, old->trace) >= least * least && key_of(old) &&
           key_blocks_cosine(&old->key, &new->key) >= least;
}

static bool has_same_origin(const reproducer *a, const reproducer *b)
{
    return dataflow_has_new_poison(a) == dataflow_has_new_poison(b);
}

/* From no evidence that two miscompiles are one mistake to the strongest. */
enum likeness { UNLIKE, SAME_SYMPTOM, SAME_SORT_OF_ANNOTATION, SAME_ANNOTATED_PLACE, SAME_LABEL };

static enum likeness likeness_of(struct cause *a, struct cause *b)
{
    const struct counterexample *first = &a->reduced.judgement.counterexample,
                                *second = &b->reduced.judgement.counterexample;
    if (a->reduced.judgement.verdict != VERDICT_MISCOMPILE ||
        b->reduced.judgement.verdict != VERDICT_MISCOMPILE || first->labels != second->labels)
        return UNLIKE;
    const repair *ours = repair_of(a), *theirs = repair_of(b);
    /* An attribute may be wrong because it was misplaced, or because the pass has made the value poison. */
    if (ours->output && ours->sort == ANNOTATION_ATTRIBUTE && !has_same_origin(&a->reduced, &b->reduced))
        return UNLIKE;
    if (ours->output && theirs->output && ours->sort == theirs->sort)
        return g_str_equal(ours->place, theirs->place) ? SAME_ANNOTATED_PLACE : SAME_SORT_OF_ANNOTATION;
    if (ours->output || theirs->output || !g_str_equal(a->modes, b->modes))
        return UNLIKE;
    if (first->labels)
        return SAME_LABEL;
    bool has_same_operations = *a->operations && g_str_equal(a->operations, b->operations);
    return first->cause == second->cause || has_same_operations ? SAME_SYMPTOM : UNLIKE;
}

bool cause_is_same(struct cause *old, struct cause *new)
{
    bool has_same_signature = g_str_equal(old->signature, new->signature);
    if (!trace_of(new))
        return has_same_signature;
    if (has_same_signature && !key_of(old))
        return true;
    if (has_same_signature && has_same_origin(&old->reduced, &new->reduced) &&
        (is_built_alike(old, &new->reduced, new->trace) || run_same_code(old, new)))
        return true;
    enum likeness likeness = likeness_of(old, new);
    if (likeness == UNLIKE || !trace_of(old))
        return false;
    if (likeness == SAME_LABEL)
        return has_cosine(old, new, least_cosine_for_same_mistake);
    if (likeness == SAME_ANNOTATED_PLACE)
        return has_cosine(old, new, least_cosine_for_same_mistake) &&
               (run_same_code(old, new) || is_built_alike(old, &new->reduced, new->trace));
    if (likeness == SAME_SORT_OF_ANNOTATION)
        return has_cosine(old, new, least_cosine_for_like_mistake);
    return has_same_origin(&old->reduced, &new->reduced) &&
           (is_built_alike(old, &new->reduced, new->trace) ||
            (g_str_equal(old->assumptions, new->assumptions) &&
             has_cosine(old, new, least_cosine_for_like_mistake) && run_same_code(old, new)));
}

static GArray *watch_key_blocks(struct cause *cause, const reproducer *other)
{
    return key_of(cause) ? tracer_watch(cause->tracer, other->text, other->pipeline, cause->key.blocks)
                         : NULL;
}

bool cause_is_reached(struct cause *old, const reproducer *other)
{
    g_autoptr(GArray) reached = watch_key_blocks(old, other);
    return !reached || (has_same_origin(&old->reduced, other) &&
                        (covers(reached, old, true) || is_built_alike(old, other, reached)));
}

static bool has_features(const struct cause *cause)
{
    return *cause->operations || *cause->assumptions || *cause->modes ||
           cause->reduced.judgement.counterexample.labels;
}

bool cause_is_likely_in(struct cause *cause, const reproducer *unreduced)
{
    g_autoptr(GArray) reached = watch_key_blocks(cause, unreduced);
    return reached && has_same_origin(&cause->reduced, unreduced) &&
           key_blocks_reached(&cause->key, reached) >=
               (has_features(cause) ? least_reached : least_reached_unreduced);
}

bool cause_is_shared(struct cause *first, const reproducer *second)
{
    g_autoptr(GArray) reached = watch_key_blocks(first, second);
    /* The passes of one plugin may share all but a few blocks. */
    return reached && trace_is_of_llvm(first->trace) && covers(reached, first, false);
}

static bool is_of_code_generator(const struct cause *cause)
{
    return g_str_equal(cause->reduced.pipeline, NO_PASSES);
}

/*
 * A code generator gives up on many operations in one place. And where a loop pass lacks two checks of
 * legality, both cases run the same transformation.
 */
bool cause_is_vague(struct cause *cause)
{
    if (symptom_names_a_place(&cause->reduced.judgement))
        return is_of_code_generator(cause);
    return !key_of(cause) || (cause->reduced.judgement.verdict == VERDICT_MISCOMPILE && !has_features(cause));
}

static char **all_features_of(const struct cause *cause)
{
    bool is_crash = cause->reduced.judgement.verdict == VERDICT_CRASH;
    return is_crash && is_of_code_generator(cause) ? codegen_features_of(cause->reduced.text, true)
                                                   : features_of(cause->reduced.text, NULL);
}

static bool has_operations_of(const struct cause *whole, const struct cause *part)
{
    if (!*part->operations)
        return true;
    g_auto(GStrv) needed = all_features_of(part), present = all_features_of(whole);
    for (char **feature = needed; *feature; feature++)
        if (is_operation(*feature) && !g_strv_contains((const char *const *)present, *feature))
            return false;
    return true;
}

bool cause_fits(struct cause *old, struct cause *new)
{
    if (!cause_is_vague(old) && !cause_is_vague(new))
        return true;
    if (key_of(old))
        return dataflow_fits_in(old->reduced.text, new->reduced.text) && has_operations_of(new, old);
    g_auto(GStrv) first = all_features_of(old), second = all_features_of(new);
    return g_strv_equal((const char *const *)first, (const char *const *)second);
}

int cause_nearest(struct cause *new, const GPtrArray *others)
{
    g_autofree double *bounds = g_new0(double, others->len);
    for (unsigned i = 0; i < others->len; i++) {
        struct cause *other = others->pdata[i];
        if (g_str_equal(other->signature, new->signature) &&
            (!key_of(new) || !key_of(other) || has_cosine(other, new, least_cosine_for_same_mistake)))
            return (int)i;
        if (key_of(new) && trace_of(other))
            bounds[i] = key_blocks_reached(&new->key, other->trace);
    }
    int nearest = -1;
    double best = least_cosine_to_resemble;
    for (unsigned tried = 0; others->len && tried < MAX_RESEMBLANCES_TRIED; tried++) {
        unsigned next = 0;
        for (unsigned i = 1; i < others->len; i++)
            next = bounds[i] > bounds[next] ? i : next;
        const key_blocks *key = bounds[next] >= best * best ? key_of(others->pdata[next]) : NULL;
        if (key && key_blocks_cosine(key, &new->key) >= best) {
            best = key_blocks_cosine(key, &new->key);
            nearest = (int)next;
        }
        bounds[next] = 0;
    }
    return nearest;
}
