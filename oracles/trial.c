#include "oracles/trial.h"

#include "base/activity.h"
#include "ir/fingerprint.h"
#include "ir/module.h"
#include "oracles/preconditions.h"

static bool before_pass(void *context, const char *pass, LLVMValueRef function)
{
    struct hearing *hearing = context;
    const struct pass_observer *observer = hearing->options->observer;
    activity_set_pass(pass);
    hearing->ran_foreign_pass |= !g_str_has_prefix(pass, "pf-");
    if (!observer || !observer->before)
        return true;
    uint32_t index = hearing->passes_seen++, known = hearing->decisions.count;
    if (hearing->trials > 1)
        return !known || hearing->decisions.items[MIN(index, known - 1)];
    bool runs = observer->before(observer->context, pass, function);
    VEC_PUSH(hearing->arena, &hearing->decisions, runs);
    return runs;
}

static void after_pass(void *context, const char *pass)
{
    const struct hearing *hearing = context;
    const struct pass_observer *observer = hearing->options->observer;
    if (hearing->trials == 1 && observer && observer->after)
        observer->after(observer->context, pass);
}

struct trial trial_begin(struct hearing *hearing, LLVMContextRef shared, struct judgement *result)
{
    struct trial trial = {.hearing = hearing,
                          .search = &hearing->options->search,
                          .result = result,
                          .own_context = shared ? NULL : context_new()};
    trial.module = hearing->test_case->build(hearing->test_case->recipe, shared ? shared : trial.own_context);
    result->instructions = (uint32_t)module_instruction_count(trial.module);
    return trial;
}

/* A pass that leaves dangling values behind may crash only now. */
void trial_end(struct trial *trial)
{
    if (subject_is_in_process(trial->hearing->subject))
        activity_enter_subject();
    if (trial->own_context)
        LLVMContextDispose(trial->own_context);
    else
        LLVMDisposeModule(trial->module);
    activity_leave_subject();
}

void trial_fingerprint(struct trial *trial)
{
    trial->input_print = module_fingerprint(trial->module);
}

void trial_lower_input(struct trial *trial)
{
    const struct hearing *hearing = trial->hearing;
    if (hearing->options->no_semantics)
        return;
    trial->source = refine_lower(hearing->arena, trial->module, trial->search);
    if (exports_are_promised(subject_pipeline(hearing->subject)))
        trial->exports = exports_list(hearing->arena, trial->module);
}

void trial_transform(struct trial *trial)
{
    static const enum verdict verdicts[] = {[SUBJECT_UNUSABLE] = VERDICT_INCONCLUSIVE,
                                            [SUBJECT_INVALID] = VERDICT_INVALID,
                                            [SUBJECT_CRASHED] = VERDICT_CRASH,
                                            [SUBJECT_HUNG] = VERDICT_HANG};
    struct hearing *hearing = trial->hearing;
    const struct pass_observer observer = {.before = before_pass, .after = after_pass, .context = hearing};
    g_autofree char *message =
        subject_spec(hearing->subject)->verbatim
            ? NULL
            : preconditions_find_breach(subject_pipeline(hearing->subject), trial->module);
    if (message) {
        judgement_conclude(trial->result, VERDICT_INCONCLUSIVE, g_steal_pointer(&message));
        return;
    }
    hearing->trials++;
    hearing->passes_seen = 0;
    if (subject_is_in_process(trial->hearing->subject))
        activity_enter_subject();
    if (hearing->trials == 1 && hearing->options->rerun_invariants)
        promises_watch(&hearing->broken);
    enum subject_status status = subject_run(hearing->subject, &trial->module, &observer, &message);
    promises_watch(NULL);
    activity_leave_subject();
    if (status != SUBJECT_DONE)
        judgement_from_message(trial->result, verdicts[status], message);
}

/* A module can be too broken to look at, so a death here still counts against the pass. */
void trial_verify(struct trial *trial)
{
    struct judgement *result = trial->result;
    bool is_strict = trial->hearing->options->rerun_invariants;
    if (result->reason)
        return;
    if (subject_is_in_process(trial->hearing->subject))
        activity_return_to_subject();
    result->changed = !is_strict && module_instruction_count(trial->module) != result->instructions;
    if (!result->changed) {
        trial->output_print = module_fingerprint(trial->module);
        result->changed = trial->output_print != trial->input_print;
    }
    g_autofree char *problem = result->changed || is_strict ? module_verify(trial->module) : NULL;
    activity_leave_subject();
    trial->has_output = !problem;
    if (problem)
        judgement_from_message(result, VERDICT_INVALID, problem);
}

void trial_lower_output(struct trial *trial)
{
    const struct hearing *hearing = trial->hearing;
    struct judgement *result = trial->result;
    const char *name, *breach;
    if (result->reason)
        return;
    if (!result->changed) {
        judgement_conclude(result, VERDICT_UNCHANGED, g_strdup("the pipeline changed nothing"));
    } else if (hearing->options->no_semantics) {
        judgement_conclude(result, VERDICT_AGREES, g_strdup("the output is valid; meaning was not compared"));
    } else if ((breach = exports_find_broken(hearing->arena, &trial->exports, trial->module, &name))) {
        g_autofree char *readable = g_utf8_make_valid(name, -1);
        judgement_conclude(result, VERDICT_INVARIANT, g_strdup_printf(BROKEN_EXPORT_REASON, breach));
        result->detail = g_strdup_printf("@%s %s", readable, breach);
    } else {
        trial->target = refine_lower(hearing->arena, trial->module, trial->search);
    }
}

void trial_execute(struct trial *trial)
{
    if (trial->result->reason)
        return;
    struct refinement refinement;
    refine_modules(trial->hearing->refiner, trial->source, trial->target, trial->search, &refinement);
    judgement_from_refinement(trial->result, &refinement);
}

void trial_discount_incidental_change(struct trial *trial)
{
    const struct hearing *hearing = trial->hearing;
    struct judgement *result = trial->result;
    if (!result->changed || verdict_is_fault(result->verdict) ||
        !subject_has_incidental_changes(hearing->subject))
        return;
    LLVMModuleRef input =
        hearing->test_case->build(hearing->test_case->recipe, LLVMGetModuleContext(trial->module));
    if (subject_change_is_incidental(hearing->subject, input, trial->module)) {
        uint32_t instructions = result->instructions;
        judgement_clear(result);
        *result = (struct judgement){.instructions = instructions};
        judgement_conclude(result, VERDICT_UNCHANGED, g_strdup("the pipeline's own passes changed nothing"));
    }
    LLVMDisposeModule(input);
}
