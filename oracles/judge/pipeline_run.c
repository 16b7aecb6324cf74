#include "oracles/judge/pipeline_run.h"

#include "base/crash_context.h"
#include "ir/fingerprint.h"
#include "ir/module.h"
#include "oracles/interp/input.h"
#include "oracles/interp/vscale.h"
#include "oracles/invariants/preconditions.h"
#include "oracles/judge/comparison.h"
#include "subjects/llvm_options.h"
#include "subjects/quirks.h"

static bool before_pass(void *context, const char *pass, LLVMValueRef function)
{
    struct case_state *state = context;
    const struct pass_observer *observer = state->options->observer;
    crash_context_set_pass(pass);
    state->ran_foreign_pass |= !g_str_has_prefix(pass, "pf-");
    if (!observer || !observer->before)
        return true;
    uint32_t index = state->passes_seen++, known = state->decisions.count;
    if (state->run_count > 1)
        return !known || state->decisions.items[MIN(index, known - 1)];
    bool runs = observer->before(observer->context, pass, function);
    VEC_PUSH(state->arena, &state->decisions, runs);
    return runs;
}

static void after_pass(void *context, const char *pass)
{
    const struct case_state *state = context;
    const struct pass_observer *observer = state->options->observer;
    if (state->run_count == 1 && observer && observer->after)
        observer->after(observer->context, pass);
}

static void on_reported_change(void *context, const char *pass)
{
    const struct case_state *state = context;
    const struct pass_observer *observer = state->options->observer;
    if (state->run_count == 1 && observer && observer->reported_change)
        observer->reported_change(observer->context, pass);
}

struct pipeline_run pipeline_run_begin(struct case_state *state, LLVMContextRef shared,
                                       struct judgement *result)
{
    struct pipeline_run run = {.state = state,
                               .search = &state->options->search,
                               .result = result,
                               .own_context = shared ? NULL : context_new()};
    run.module = state->test_case->build(state->test_case->recipe, shared ? shared : run.own_context);
    run.input_size = module_measure(run.module);
    result->instructions = (uint32_t)run.input_size.instructions;
    return run;
}

/* A pass that leaves dangling values behind may crash only now. */
void pipeline_run_end(struct pipeline_run *run)
{
    g_clear_pointer(&run->scalable_input, LLVMDisposeModule);
    if (subject_is_in_process(run->state->subject))
        crash_context_enter_subject();
    if (run->own_context)
        LLVMContextDispose(run->own_context);
    else
        LLVMDisposeModule(run->module);
    crash_context_leave_subject();
}

void pipeline_run_fingerprint(struct pipeline_run *run)
{
    run->input_print = module_fingerprint(run->module);
}

static struct refine_options search_by_subjects_rules(const struct pipeline_run *run)
{
    struct refine_options search = *run->search;
    search.llvm_version = subject_rules_version(run->state->subject);
    return search;
}

static const struct program *lower(const struct pipeline_run *run)
{
    struct refine_options search = search_by_subjects_rules(run);
    return refine_lower(run->state->arena, run->module, &search);
}

void pipeline_run_lower_input(struct pipeline_run *run)
{
    const struct case_state *state = run->state;
    if (state->options->no_semantics)
        return;
    run->source = lower(run);
    if (program_depends_on_vscale(run->source))
        run->scalable_input = LLVMCloneModule(run->module);
    if (!(subject_quirks(state->subject) & QUIRK_REWRITES_EXPORTS))
        run->exports = exports_list(state->arena, run->module);
}

/* For the signature of a crash without frames. The reason begins with the program's name. */
static char *key_of_tool_crash(const char *reason)
{
    const char *signal = strstr(reason, "SIG");
    return signal ? g_strdup_printf("%.3s died of %.*s", reason,
                                    (int)strspn(signal, G_CSET_A_2_Z G_CSET_DIGITS), signal)
                  : g_strdup("opt exited with status _");
}

void pipeline_run_fail(struct pipeline_run *run, enum subject_status status, const char *message)
{
    static const enum verdict verdicts[] = {[SUBJECT_UNUSABLE] = VERDICT_INCONCLUSIVE,
                                            [SUBJECT_INVALID] = VERDICT_INVALID,
                                            [SUBJECT_CRASHED] = VERDICT_CRASH,
                                            [SUBJECT_HUNG] = VERDICT_HANG};
    judgement_from_message(run->result, verdicts[status], message);
    if (status == SUBJECT_CRASHED)
        run->result->key = key_of_tool_crash(run->result->reason);
}

void pipeline_run_transform(struct pipeline_run *run)
{
    struct case_state *state = run->state;
    const struct pass_observer observer = {
        .before = before_pass, .after = after_pass, .context = state, .reported_change = on_reported_change};
    g_autofree char *message =
        subject_spec(state->subject)->verbatim || !(subject_quirks(state->subject) & QUIRK_REFUSES_FORMS)
            ? NULL
            : preconditions_find_breach(subject_pipeline(state->subject), run->module);
    if (message) {
        judgement_conclude(run->result, VERDICT_INCONCLUSIVE, g_steal_pointer(&message));
        return;
    }
    state->run_count++;
    state->passes_seen = 0;
    crash_context_enter_subject(); /* another opt leaves it again */
    if (state->run_count == 1 && state->options->rerun_invariants)
        pass_contracts_watch(&state->broken);
    enum subject_status status = subject_run(state->subject, &run->module, &observer, &message);
    pass_contracts_watch(NULL);
    crash_context_leave_subject();
    if (status != SUBJECT_DONE)
        pipeline_run_fail(run, status, message);
}

/* A module can be too broken to look at, so a death here still counts against the pass. */
void pipeline_run_verify(struct pipeline_run *run)
{
    struct judgement *result = run->result;
    bool is_strict = run->state->options->rerun_invariants;
    if (result->reason)
        return;
    if (subject_is_in_process(run->state->subject))
        crash_context_return_to_subject();
    struct module_size size = module_measure(run->module);
    result->is_preparatory = change_is_preparatory(run->input_size, size);
    result->changed = !is_strict && size.instructions != run->input_size.instructions;
    if (!result->changed) {
        run->output_print = module_fingerprint(run->module);
        result->changed = run->output_print != run->input_print;
    }
    g_autofree char *problem = result->changed || is_strict ? module_verify(run->module) : NULL;
    crash_context_leave_subject();
    run->has_output = !problem;
    if (problem)
        judgement_from_message(result, VERDICT_INVALID, problem);
}

void pipeline_run_lower_output(struct pipeline_run *run)
{
    const struct case_state *state = run->state;
    struct judgement *result = run->result;
    const char *name;
    struct rule broken;
    if (result->reason)
        return;
    if (!result->changed) {
        judgement_conclude(result, VERDICT_UNCHANGED, g_strdup("the pipeline changed nothing"));
    } else if (state->options->no_semantics) {
        judgement_conclude(result, VERDICT_AGREES, g_strdup("the output is valid; meaning was not compared"));
    } else if ((broken = exports_find_broken(state->arena, &run->exports, run->module, &name)).key) {
        g_autofree char *readable = g_utf8_make_valid(name, -1);
        judgement_break_invariant(result, broken, g_strdup_printf("@%s %s", readable, broken.of_symbol));
    } else {
        run->target = lower(run);
    }
}

void pipeline_run_execute(struct pipeline_run *run)
{
    if (run->result->reason)
        return;
    struct refinement refinement;
    const struct comparison comparison = {
        .source = {run->source, run->scalable_input},
        .target = {run->target, run->module},
        .excluded_vscales = ~llvm_option_vscales(subject_spec(run->state->subject)->llvm_options)};
    struct refine_options search = search_by_subjects_rules(run);
    if (subject_quirks(run->state->subject) & QUIRK_LOWERS_ATOMICS ||
        llvm_options_find(subject_spec(run->state->subject)->llvm_options, LLVM_OPTION_SINGLE_THREAD))
        search.excluded_traits |= WORLD_THREADS;
    comparison_run(&comparison, run->state->refiner, &search, &refinement);
    judgement_from_refinement(run->result, &refinement);
}

void pipeline_run_discount_incidental_change(struct pipeline_run *run)
{
    const struct case_state *state = run->state;
    struct judgement *result = run->result;
    if (!result->changed || verdict_is_fault(result->verdict) ||
        !subject_has_incidental_changes(state->subject))
        return;
    LLVMModuleRef input =
        state->test_case->build(state->test_case->recipe, LLVMGetModuleContext(run->module));
    if (!input) /* its `uselistorder` of a constant does not count the uses in the output */
        return;
    if (subject_change_is_incidental(state->subject, input, run->module)) {
        uint32_t instructions = result->instructions;
        judgement_clear(result);
        *result = (struct judgement){.instructions = instructions};
        judgement_conclude(result, VERDICT_UNCHANGED, g_strdup("the pipeline's own passes changed nothing"));
    }
    LLVMDisposeModule(input);
}
