#include "crashes/dedup/known.h"
#include "crashes/dedup/known_case.h"
#include "crashes/dedup/signature.h"
#include "crashes/dedup/symptom.h"
#include "crashes/triage/blame.h"
#include "crashes/triage/minimize.h"
#include "ir/module_text.h"
#include "subjects/pipeline.h"

/* Whether the verifier survives invalid output is a matter of chance, so that may also be a crash. */
static bool may_show(const struct known_case *known, enum verdict verdict)
{
    bool is_broken = known->verdict == VERDICT_INVALID || known->verdict == VERDICT_CRASH;
    return !verdict_is_fault(known->verdict) || known->verdict == verdict ||
           (is_broken && (verdict == VERDICT_INVALID || verdict == VERDICT_CRASH));
}

static bool runs_pass_of(const struct known_case *known, const reproducer *like)
{
    if (g_str_equal(known->pipeline, NO_PASSES) || g_str_equal(like->pipeline, NO_PASSES)) {
        g_autofree char *ours = text_triple(like->text), *theirs = text_triple(known->text);
        return g_str_equal(known->pipeline, like->pipeline) && bridge_same_architecture(ours, theirs);
    }
    g_auto(GStrv) leaves = pipeline_leaves(known->pipeline);
    for (char **leaf = leaves; *leaf; leaf++) {
        g_autofree char *name = pipeline_leaf_name(*leaf);
        if (strstr(like->pipeline, name) || g_str_equal(like->pass, name) || strstr(*leaf, "<O"))
            return true;
    }
    return false;
}

static struct finding *sign(struct subject_process *process, reproducer *failing,
                            const struct known_case *known)
{
    struct finding *finding = g_new0(struct finding, 1);
    blame(process, failing);
    signature_set(finding, process, failing);
    finding_set_fault(finding, &failing->judgement);
    finding->impact = finding_apparent_impact(finding);
    finding->folder = g_strdup(known->path);
    finding->known_name = g_strdup(known->name);
    finding->known_report = g_strdup(known->report);
    return finding;
}

static void learn(struct seen_findings *seen, reproducer *failing, const struct known_case *known)
{
    seen_add(seen, sign(tracer_process(seen->tracer), failing, known), TRIAGE_KNOWN, failing);
}

static reproducer confirm(struct subject_process *process, const struct known_case *known)
{
    struct judgement stated = {.verdict = known->verdict, .counterexample.replay = known->input};
    return reproducer_confirm(process, known->text, known->pipeline,
                              verdict_is_fault(known->verdict) ? &stated : NULL);
}

void known_replay_own(struct known *known, struct seen_findings *seen, const reproducer *like)
{
    struct subject_process *process = tracer_process(seen->tracer);
    struct judge_options *options = subject_process_options(process), saved = *options;
    double timeout_seconds = subject_process_timeout(process);
    for (unsigned i = 0; i < known->cases->len; i++) {
        struct known_case *next = known->cases->pdata[i];
        if (next->is_learnt || !may_show(next, like->judgement.verdict) || !runs_pass_of(next, like))
            continue;
        next->is_learnt = true;
        /* The case is reduced, so a pass that is not stuck ends within the shortest timeout. */
        if (next->verdict == VERDICT_HANG)
            subject_process_set_timeout(process, hang_timeout(0, timeout_seconds));
        g_auto(reproducer) failing = confirm(process, next);
        if (verdict_is_fault(failing.judgement.verdict))
            learn(seen, &failing, next);
        subject_process_set_timeout(process, timeout_seconds);
    }
    *options = saved;
}

/* These passes do nothing but call code that many others call too. */
static bool is_output_of_a_helper(struct subject_process *process, const char *text, const char *output)
{
    static const char *const helpers[] = {"function(instsimplify)", "function(loop-simplify)",
                                          "function(lcssa)"};
    for (size_t i = 0; i < G_N_ELEMENTS(helpers); i++) {
        g_auto(subject_output) helped =
            subject_process_transform(process, &(struct experiment){text, .pipeline = helpers[i]});
        if (g_strcmp0(helped.text, output) == 0)
            return true;
    }
    return false;
}

/*
 * That a small module fails alike under two passes proves little, since each may have made the same mistake
 * by itself. They must crash in the same frames, both give the very output of a helper, or run the same code.
 */
static bool fails_in_shared_code(struct tracer *tracer, const struct known_case *known,
                                 const reproducer *here)
{
    struct subject_process *process = tracer_process(tracer);
    g_auto(reproducer) there = reproducer_vary(process, here, NULL, known->pipeline);
    if (!symptom_is_same(&here->judgement, &there.judgement))
        return false;
    g_autofree char *ours = reproducer_output(process, here), *theirs = reproducer_output(process, &there);
    if (!ours || !theirs)
        return symptom_names_a_place(&here->judgement);
    if (g_str_equal(ours, theirs) && is_output_of_a_helper(process, known->text, ours))
        return true;
    g_autoptr(scoped_finding) finding = sign(process, &there, known);
    g_autoptr(scoped_cause) cause = cause_new(tracer, &there, finding);
    return cause_is_shared(cause, here);
}

void known_replay_shared(struct known *known, struct seen_findings *seen, const char *pipeline,
                         enum verdict verdict)
{
    if (verdict == VERDICT_HANG || !known->cases->len || g_str_equal(pipeline, NO_PASSES) ||
        !seen_add_pipeline(seen, pipeline, verdict))
        return;
    struct subject_process *process = tracer_process(seen->tracer);
    struct judge_options *options = subject_process_options(process), saved = *options;
    double timeout_seconds = subject_process_timeout(process);
    if (subject_is_in_process(subject_process_subject(process)))
        subject_process_set_timeout(process, hang_timeout(0, timeout_seconds));
    g_autofree char *pass = blame_name(pipeline);
    for (unsigned i = 0; i < known->cases->len; i++) {
        const struct known_case *next = known->cases->pdata[i];
        g_autofree char *own_pass = blame_name(next->pipeline);
        if (!may_show(next, verdict) || g_str_equal(own_pass, pass))
            continue;
        options->search.effort =
            next->input || verdict != VERDICT_MISCOMPILE ? EFFORT_QUICK : EFFORT_MODERATE;
        g_auto(reproducer) here = reproducer_new(process, next->text, pipeline, next->input);
        *options = saved;
        if (here.judgement.verdict == verdict && fails_in_shared_code(seen->tracer, next, &here))
            learn(seen, &here, next);
    }
    subject_process_set_timeout(process, timeout_seconds);
}
