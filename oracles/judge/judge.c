/*
 * The steps of a case run so much code that each drives the others out of the processor's caches and branch
 * predictors. So a whole batch of cases takes one step before any of them takes the next. They also share
 * one context, with its types, constants and attributes.
 */
#include "oracles/judge/judge.h"

#include "ir/fingerprint.h"
#include "ir/module.h"
#include "oracles/judge/comparison.h"
#include "oracles/judge/function_pairs.h"
#include "oracles/judge/machine_code.h"
#include "oracles/judge/reruns.h"
#include "oracles/native/native_runner.h"

/* A larger batch no longer fits the caches itself. */
enum { MAX_BATCH_INSTRUCTIONS = 1024 };

struct judge {
    struct arena arena; /* reset for each batch */
    struct refiner *refiner;
    struct target_runner *native_runner;
    void (*step_done)(void *context, const char *step);
    void *step_context;
};

struct judge *judge_new(void)
{
    struct judge *judge = g_new0(struct judge, 1);
    judge->refiner = refiner_new();
    judge->native_runner = native_runner_new();
    return judge;
}

void judge_free(struct judge *judge)
{
    refiner_free(judge->refiner);
    judge->native_runner->free(judge->native_runner);
    arena_free(&judge->arena);
    g_free(judge);
}

void judge_watch_steps(struct judge *judge, void (*step_done)(void *context, const char *step), void *context)
{
    judge->step_done = step_done;
    judge->step_context = context;
}

static void announce(const struct judge *judge, const char *step)
{
    if (judge->step_done)
        judge->step_done(judge->step_context, step);
}

static void verify_and_show(struct pipeline_run *run)
{
    const struct judge_options *options = run->state->options;
    pipeline_run_verify(run);
    if (run->has_output && options->inspect_output)
        options->inspect_output(options->inspect_context, run->module);
}

static void execute_and_retry(struct pipeline_run *run)
{
    pipeline_run_execute(run);
    run_rerun_checks(run);
    pipeline_run_discount_incidental_change(run);
    broken_contract_clear(&run->state->broken);
}

static void run_machine_code(struct pipeline_run *run)
{
    pipeline_run_machine_code(run);
    confirm_machine_code(run);
}

static const struct step {
    const char *name;
    void (*take)(struct pipeline_run *run);
} steps[] = {
    {"fingerprint", pipeline_run_fingerprint},
    {"lower the input", pipeline_run_lower_input},
    {"pipeline", pipeline_run_transform},
    {"verify", verify_and_show},
    {"lower the output", pipeline_run_lower_output},
    {"execute both", execute_and_retry},
    {"machine code", run_machine_code},
    {"free", pipeline_run_end},
};

static struct case_state state_of(struct judge *judge, const struct test_case *test_case,
                                  struct subject *subject, const struct judge_options *options)
{
    return (struct case_state){.arena = &judge->arena,
                               .refiner = judge->refiner,
                               .native_runner = judge->native_runner,
                               .test_case = test_case,
                               .subject = subject,
                               .options = options};
}

unsigned judge_batch(struct judge *judge, struct subject *subject, struct judge_request *requests,
                     unsigned count)
{
    struct case_state states[JUDGE_MAX_BATCH];
    struct pipeline_run runs[JUDGE_MAX_BATCH];
    unsigned begun = 0;
    g_auto(scoped_context) shared = count > 1 ? context_new() : NULL;
    arena_reset(&judge->arena);
    for (size_t instructions = 0; begun < count && instructions < MAX_BATCH_INSTRUCTIONS; begun++) {
        struct judge_request *request = &requests[begun];
        request->result = (struct judgement){0};
        states[begun] = state_of(judge, &request->test_case, subject, &request->options);
        /* Fingerprints compare only between contexts that have numbered the kinds of metadata alike. */
        runs[begun] = pipeline_run_begin(&states[begun], request->options.rerun_invariants ? NULL : shared,
                                         &request->result);
        instructions += request->result.instructions;
    }
    announce(judge, "generate");
    for (const struct step *step = steps; step < steps + G_N_ELEMENTS(steps); step++) {
        for (unsigned i = 0; i < begun; i++)
            step->take(&runs[i]);
        announce(judge, step->name);
    }
    return begun;
}

void judge_case(struct judge *judge, const struct test_case *test_case, struct subject *subject,
                const struct judge_options *options, struct judgement *result)
{
    struct judge_request request = {.test_case = *test_case, .options = *options};
    judge_batch(judge, subject, &request, 1);
    *result = request.result;
}

void judge_compiled_pair(struct judge *judge, const struct test_case *before, const struct test_case *after,
                         struct subject *subject, const struct judge_options *options,
                         struct judgement *result)
{
    arena_reset(&judge->arena);
    *result = (struct judgement){0};
    struct case_state state = state_of(judge, before, subject, options);
    struct pipeline_run run = pipeline_run_begin(&state, NULL, result);
    pipeline_run_fingerprint(&run);
    pipeline_run_lower_input(&run);
    run.module = after->build(after->recipe, run.own_context);
    pipeline_run_verify(&run);
    pipeline_run_lower_output(&run);
    pipeline_run_machine_code(&run);
    pipeline_run_end(&run);
}

/* With no pipeline to run again, a miscompile that passed an unenforced annotation cannot be confirmed. */
static void conclude_fixed(struct judgement *result, struct refinement *refinement)
{
    judgement_from_refinement(result, refinement);
    if (result->verdict == VERDICT_MISCOMPILE && result->counterexample.unenforced)
        judgement_withdraw(result);
}

/* A pair may come from a pass such as internalize, so a lost export is no fault. But it is not compared. */
static struct compared_code find_lost_exports(struct arena *arena, LLVMModuleRef before, LLVMModuleRef after)
{
    struct compared_code lost = {0};
    export_vec exports = exports_list(arena, before);
    VEC_FOR_EACH(export, &exports) {
        struct rule broken = export_breach(arena, export, after);
        if (broken.key)
            compared_code_leave_out(&lost, export->name, broken.message);
    }
    return lost;
}

void judge_pair(struct judge *judge, LLVMModuleRef before, LLVMModuleRef after,
                const struct judge_options *options, struct judgement *result)
{
    struct arena *arena = &judge->arena;
    arena_reset(arena);
    *result = (struct judgement){.instructions = (uint32_t)module_instruction_count(before),
                                 .changed = module_fingerprint(before) != module_fingerprint(after)};
    if (!result->changed) {
        judgement_conclude(result, VERDICT_UNCHANGED, g_strdup("the modules are the same"));
        return;
    }
    struct refinement refinement;
    struct compared_code lost = find_lost_exports(arena, before, after);
    struct refine_options search = options->search;
    search.left_out = &lost;
    const struct comparison comparison = {.source = {refine_lower(arena, before, &search), before},
                                          .target = {refine_lower(arena, after, &search), after}};
    comparison_run(&comparison, judge->refiner, &search, &refinement);
    conclude_fixed(result, &refinement);
    compared_code_clear(&lost);
}

void judge_functions(struct judge *judge, LLVMModuleRef module, const struct judge_options *options,
                     struct judgement *result)
{
    struct arena *arena = &judge->arena;
    arena_reset(arena);
    *result = (struct judgement){.instructions = (uint32_t)module_instruction_count(module)};
    g_autoptr(GError) error = NULL;
    struct compared_code unpaired = {0};
    function_pair_vec pairs = function_pairs_find(arena, module, &unpaired, &error);
    if (error) {
        judgement_conclude(result, VERDICT_ERROR, g_utf8_make_valid(error->message, -1));
    } else {
        struct refinement refinement;
        struct refine_options search = options->search;
        search.left_out = &unpaired;
        result->changed = true;
        const struct compared_side side = {refine_lower(arena, module, &search), module};
        comparison_run(
            &(struct comparison){
                .source = side, .target = side, .pairs = pairs.items, .pair_count = pairs.count},
            judge->refiner, &search, &refinement);
        conclude_fixed(result, &refinement);
    }
    compared_code_clear(&unpaired);
}
