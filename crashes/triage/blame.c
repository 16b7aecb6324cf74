/*
 * A step is one run of one pass on one function, loop, component or module. Bisection finds a step such that
 * the output is right without it and wrong with it, always judged against the original module. The module
 * just before that step and the pass alone usually show the same fault. They do not when the pass relies on
 * what an earlier one left behind, such as a stale analysis, and then the pipeline is only shortened.
 */
#include "crashes/triage/blame.h"

#include "crashes/dedup/symptom.h"
#include "crashes/triage/codegen_blame.h"
#include "subjects/pipeline.h"

typedef struct {
    subject_output input;       /* of the guilty step, whose pass is `input.next_pass` */
    struct judgement judgement; /* of the pipeline up to and including it */
} culprit;

static void culprit_clear(culprit *found)
{
    subject_output_clear(&found->input);
    judgement_clear(&found->judgement);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(culprit, culprit_clear)

static struct experiment first_steps(const reproducer *self, int steps)
{
    return (struct experiment){self->text,
                               self->pipeline,
                               .limited = true,
                               .steps = steps,
                               .first_input = self->judgement.counterexample.replay,
                               .keep_use_order = true};
}

static bool fails_within(struct subject_process *process, const reproducer *self, int steps, culprit *found)
{
    struct experiment experiment = first_steps(self, steps);
    if (found->judgement.counterexample.replay)
        experiment.first_input = found->judgement.counterexample.replay;
    struct judgement judgement;
    subject_process_judge(process, &experiment, &judgement);
    bool fails = verdict_is_fault(judgement.verdict);
    judgement_clear(fails ? &found->judgement : &judgement);
    if (fails)
        found->judgement = judgement;
    return fails;
}

static subject_output output_after(struct subject_process *process, const reproducer *self, int steps)
{
    struct experiment experiment = first_steps(self, steps);
    return subject_process_transform(process, &experiment);
}

/* False if no step is at fault, as when another opt runs a required pass, which its bisection does not see.
 */
static bool find_culprit(struct subject_process *process, const reproducer *self, culprit *found)
{
    int good = 0, bad = 0;
    /* Passes that run make and remove work for later ones, so the number of steps is not known ahead. */
    do {
        good = bad;
        g_auto(subject_output) output = output_after(process, self, good);
        if (output.step_count <= good)
            return false;
        bad = MAX(output.step_count, 2 * good);
    } while (!fails_within(process, self, bad, found));
    for (;; bad = good, good = 0) {
        while (bad - good > 1) {
            int middle = good + (bad - good) / 2;
            *(fails_within(process, self, middle, found) ? &bad : &good) = middle;
        }
        /* On its way the search may have found an input that shows a fault in steps that had passed. */
        if (!fails_within(process, self, good, found))
            break;
        if (good == 0)
            return false;
    }
    found->input = output_after(process, self, good);
    return found->input.next_pass && found->input.text;
}

static bool has_leaf_named(char **leaves, const char *name)
{
    for (; *leaves; leaves++) {
        g_autofree char *own = pipeline_leaf_name(*leaves);
        if (g_str_equal(own, name))
            return true;
    }
    return false;
}

/* A default pipeline, such as default<O2> or lto<O3>, is written like one pass but runs many. */
static bool is_default_pipeline(const char *leaf)
{
    return g_regex_match_simple("<O[0-3sz]>", leaf, 0, 0);
}

/*
 * The pipelines that could rerun a step of `pass` alone: its bare name, and each use of it with options. LLVM
 * reports a plugin's pass by its class name, so every pass that LLVM knows under another name than the user
 * typed is a candidate too.
 */
static char **spellings_of(const struct subject *subject, const char *pass)
{
    g_autoptr(GStrvBuilder) spellings = g_strv_builder_new();
    g_auto(GStrv) typed = pipeline_leaves(subject_pipeline(subject));
    g_auto(GStrv) expanded = pipeline_leaves(subject_expanded_pipeline(subject));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_strv_builder_add(spellings, pass);
    for (char **const *list = (char **const[]){typed, expanded, NULL}; *list; list++)
        for (char **leaf = *list; *leaf; leaf++) {
            g_autofree char *name = pipeline_leaf_name(*leaf);
            bool is_renamed = !has_leaf_named(expanded, name) && !is_default_pipeline(*leaf);
            if ((g_str_equal(name, pass) || is_renamed) && g_hash_table_add(seen, *leaf))
                g_strv_builder_add(spellings, *leaf);
        }
    return g_strv_builder_end(spellings);
}

static bool cut(struct subject_process *process, reproducer *self, const culprit *found)
{
    g_auto(GStrv) spellings = spellings_of(subject_process_subject(process), found->input.next_pass);
    for (char **spelling = spellings; *spelling; spelling++) {
        g_auto(reproducer) alone =
            reproducer_new(process, found->input.text, *spelling, found->judgement.counterexample.replay);
        /* Earlier passes have resolved free choices, so a miscompile may look different from here. */
        bool same = alone.judgement.verdict == VERDICT_MISCOMPILE
                        ? found->judgement.verdict == VERDICT_MISCOMPILE
                        : symptom_is_same(&found->judgement, &alone.judgement);
        /* A required pass, such as the verifier, runs past any limit, and may crash on invalid output. */
        if (same || alone.judgement.verdict == VERDICT_INVALID) {
            alone.pass = pipeline_leaf_name(*spelling);
            reproducer_become(self, &alone);
            return true;
        }
    }
    return false;
}

/* The name of the only pass, not counting requests for analyses, or NULL. */
static char *sole_pass(const char *pipeline)
{
    g_auto(GStrv) leaves = pipeline_leaves(pipeline);
    const char *sole = NULL;
    for (char **leaf = leaves; *leaf; leaf++) {
        if (strstr(*leaf, "require<"))
            continue;
        if (sole || is_default_pipeline(*leaf))
            return NULL;
        sole = *leaf;
    }
    return sole ? pipeline_leaf_name(sole) : NULL;
}

char *blame_name(const char *pipeline)
{
    char *sole = sole_pass(pipeline);
    return sole ? sole : g_strdup(pipeline);
}

static bool has_loop_adaptor(struct subject_process *process, const char *pipeline)
{
    const struct subject *subject = subject_process_subject(process);
    const char *nested =
        g_str_equal(pipeline, subject_spec(subject)->passes) ? subject_pipeline(subject) : pipeline;
    return strstr(nested, "loop(") || strstr(nested, "loop-mssa(");
}

void blame(struct subject_process *process, reproducer *self)
{
    if (blame_code_generator(process, self))
        return;
    g_free(self->pass);
    self->pass = sole_pass(self->pipeline);
    self->needs_earlier_passes = false;
    /* A loop pass is never alone: its adaptor runs loop-simplify and lcssa first. */
    if (self->pass && !has_loop_adaptor(process, self->pipeline))
        return;
    g_auto(culprit) found = {0};
    if (find_culprit(process, self, &found)) {
        if (cut(process, self, &found))
            return;
        g_free(self->pass);
        self->pass = g_steal_pointer(&found.input.next_pass);
        self->needs_earlier_passes = true;
    } else if (!self->pass) {
        /* Without steps to go by, the passes that the fault needs take the blame together. */
        blame_shorten_pipeline(process, self);
        self->pass = blame_name(self->pipeline);
    }
}

bool blame_falls_on(struct subject_process *process, const reproducer *other, const char *pass)
{
    g_auto(culprit) found = {0};
    return find_culprit(process, other, &found) && g_str_equal(found.input.next_pass, pass);
}

static bool try_pipeline(struct subject_process *process, reproducer *self, const char *pipeline)
{
    if (!*pipeline)
        return false;
    g_auto(reproducer) other = reproducer_vary(process, self, NULL, pipeline);
    if (!symptom_is_same(&self->judgement, &other.judgement) ||
        (self->pass && !blame_falls_on(process, &other, self->pass)))
        return false;
    reproducer_become(self, &other);
    return true;
}

void blame_shorten_pipeline(struct subject_process *process, reproducer *self)
{
    if (is_default_pipeline(self->pipeline))
        try_pipeline(process, self, subject_expanded_pipeline(subject_process_subject(process)));
    g_auto(GStrv) leaves = pipeline_leaves(self->pipeline);
    unsigned count = g_strv_length(leaves);
    g_autofree bool *keep = g_new(bool, count);
    for (unsigned chunk = count / 2; chunk; chunk /= 2)
        for (unsigned end = count, first; end; end = first) {
            first = end - MIN(chunk, end);
            for (unsigned i = 0; i < count; i++)
                keep[i] = i < first || i >= end;
            g_autofree char *shorter = pipeline_filter(self->pipeline, keep);
            if (!try_pipeline(process, self, shorter))
                continue;
            count -= end - first;
        }
}
