/*
 * A trial is one run of the pipeline on a freshly built module. The usual case needs only one: snapshot the
 * input, run, and stop if the fingerprint is the same; else verify, and compare the meanings. Further trials
 * start again from the recipe, with the input disguised or stripped.
 */
#include "oracles/judge.h"

#include "base/activity.h"
#include "base/random.h"
#include "base/worker.h"
#include "ir/fingerprint.h"
#include "ir/module.h"
#include "oracles/disguises.h"
#include "oracles/exports.h"
#include "oracles/promises.h"

struct judge {
    struct arena arena; /* reset for each case */
    struct refiner *refiner;
};

/* What the trials of one case share. */
struct hearing {
    struct judge *judge;
    const struct test_case *test_case;
    struct subject *subject;
    const struct judge_options *options;

    unsigned trials;
    VEC(bool) decisions; /* of the first trial's observer, which the others repeat */
    uint32_t passes_seen;
    bool ran_foreign_pass;
    struct broken_promise broken; /* the first that one of our own passes made */
};

struct trial {
    LLVMContextRef context;
    LLVMModuleRef module;
    const struct program *source;
    export_vec exports;
    size_t instructions; /* of the input */
    uint64_t input_print, output_print;
};

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[VERDICT_COUNT] = {"agrees",    "unchanged",  "inconclusive",
                                                     "error",     "miscompile", "invalid",
                                                     "invariant", "crash",      "hang"};
    return names[verdict];
}

static LLVMModuleRef build_from_bytes(const void *bytes, LLVMContextRef context)
{
    return module_parse_trusted(context, "case", (GBytes *)bytes, NULL);
}

struct test_case test_case_from_bytes(GBytes *bytes)
{
    return (struct test_case){.build = build_from_bytes, .recipe = bytes};
}

struct judge *judge_new(void)
{
    struct judge *judge = g_new0(struct judge, 1);
    judge->refiner = refiner_new();
    return judge;
}

void judge_free(struct judge *judge)
{
    refiner_free(judge->refiner);
    arena_free(&judge->arena);
    g_free(judge);
}

void judgement_clear(struct judgement *result)
{
    g_free(result->reason);
    g_free(result->detail);
    refinement_clear(&(struct refinement){.counterexample = result->counterexample});
    *result = (struct judgement){0};
}

/* Takes `reason`. */
static void conclude(struct judgement *result, enum verdict verdict, char *reason)
{
    result->verdict = verdict;
    g_free(result->reason);
    result->reason = reason;
}

/* The reason is the first line of `message`. */
static void conclude_from_message(struct judgement *result, enum verdict verdict, const char *message)
{
    result->detail = g_utf8_make_valid(message, -1);
    conclude(result, verdict, g_strndup(result->detail, strcspn(result->detail, "\n")));
}

static void conclude_from_refinement(struct judgement *result, struct refinement *refinement)
{
    uint32_t runs = result->runs_compared = refinement->runs_compared;
    result->checked = refinement->outcome != REFINE_INCONCLUSIVE;
    if (refinement->outcome == REFINE_AGREES) {
        conclude(result, VERDICT_AGREES, g_strdup_printf("%u run%s compared", runs, runs == 1 ? "" : "s"));
    } else if (refinement->outcome == REFINE_INCONCLUSIVE) {
        conclude(result, VERDICT_INCONCLUSIVE, g_steal_pointer(&refinement->reason));
    } else {
        conclude(result, VERDICT_MISCOMPILE, g_strdup(refinement->counterexample.summary));
        result->counterexample = refinement->counterexample;
        refinement->counterexample = (struct counterexample){0};
    }
    refinement_clear(refinement);
}

/* The source may have been undefined on the failing input without the interpreter's seeing it. */
static void withdraw_miscompile(struct judgement *result)
{
    conclude(result, VERDICT_INCONCLUSIVE,
             g_strdup_printf("differs, but %s is not enforced", result->counterexample.unenforced));
    result->checked = false;
    refinement_clear(&(struct refinement){.counterexample = result->counterexample});
    result->counterexample = (struct counterexample){0};
}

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
    VEC_PUSH(&hearing->judge->arena, &hearing->decisions, runs);
    return runs;
}

static void after_pass(void *context, const char *pass)
{
    const struct hearing *hearing = context;
    const struct pass_observer *observer = hearing->options->observer;
    if (hearing->trials == 1 && observer && observer->after)
        observer->after(observer->context, pass);
}

static struct trial trial_begin(const struct hearing *hearing)
{
    struct trial trial = {.context = context_new()};
    trial.module = hearing->test_case->build(hearing->test_case->recipe, trial.context);
    trial.instructions = module_instruction_count(trial.module);
    return trial;
}

/* Another opt is a process of its own, which subject_run watches. */
static void enter_subject(const struct hearing *hearing)
{
    if (!subject_spec(hearing->subject)->opt_path)
        activity_enter_subject();
}

/* A pass that leaves dangling values behind may crash only now. */
static void trial_end(const struct hearing *hearing, struct trial *trial)
{
    enter_subject(hearing);
    LLVMContextDispose(trial->context);
    activity_leave_subject();
}

static void trial_snapshot(const struct hearing *hearing, struct trial *trial)
{
    struct arena *arena = &hearing->judge->arena;
    trial->input_print = module_fingerprint(arena, trial->module);
    if (hearing->options->no_semantics)
        return;
    trial->source = program_lower(arena, trial->module);
    if (exports_are_promised(subject_pipeline(hearing->subject)))
        trial->exports = exports_list(arena, trial->module);
}

/* Runs the pipeline, and returns whether it gave a valid module. If not, `*result` says why. */
static bool trial_run(struct hearing *hearing, struct trial *trial, struct judgement *result)
{
    static const enum verdict verdicts[] = {[SUBJECT_UNUSABLE] = VERDICT_INCONCLUSIVE,
                                            [SUBJECT_INVALID] = VERDICT_INVALID,
                                            [SUBJECT_CRASHED] = VERDICT_CRASH,
                                            [SUBJECT_HUNG] = VERDICT_HANG};
    const struct pass_observer observer = {.before = before_pass, .after = after_pass, .context = hearing};
    g_autofree char *message = NULL;
    hearing->trials++;
    hearing->passes_seen = 0;
    enter_subject(hearing);
    if (hearing->trials == 1 && hearing->options->rerun_invariants)
        promises_watch(&hearing->broken);
    enum subject_status status = subject_run(hearing->subject, &trial->module, &observer, &message);
    promises_watch(NULL);
    if (status == SUBJECT_DONE) {
        /* A module can be too broken to look at, so a death here still counts against the pass. */
        activity_step();
        result->changed = !hearing->options->rerun_invariants &&
                          module_instruction_count(trial->module) != trial->instructions;
        if (!result->changed) {
            trial->output_print = module_fingerprint(&hearing->judge->arena, trial->module);
            result->changed = trial->output_print != trial->input_print;
        }
        if ((result->changed || hearing->options->rerun_invariants) &&
            (message = module_verify(trial->module)))
            status = SUBJECT_INVALID;
    }
    activity_leave_subject();
    if (status != SUBJECT_DONE)
        conclude_from_message(result, verdicts[status], message);
    return status == SUBJECT_DONE;
}

static void trial_compare(const struct hearing *hearing, const struct trial *trial,
                          const struct refine_options *search, struct judgement *result)
{
    struct judge *judge = hearing->judge;
    const char *name, *breach;
    if (!result->changed) {
        conclude(result, VERDICT_UNCHANGED, g_strdup("the pipeline changed nothing"));
    } else if (hearing->options->no_semantics) {
        conclude(result, VERDICT_AGREES, g_strdup("the output is valid; meaning was not compared"));
    } else if ((breach = exports_find_broken(&judge->arena, &trial->exports, trial->module, &name))) {
        g_autofree char *readable = g_utf8_make_valid(name, -1);
        conclude(result, VERDICT_INVARIANT,
                 g_strconcat("a definition that other modules rely on ", breach, NULL));
        result->detail = g_strdup_printf("@%s %s", readable, breach);
    } else {
        struct refinement refinement;
        refine_modules(judge->refiner, trial->source, program_lower(&judge->arena, trial->module), search,
                       &refinement);
        conclude_from_refinement(result, &refinement);
    }
}

enum use_order { USES_AS_BUILT, USES_REVERSED, USES_SHUFFLED };

/* The shuffle is the same for every seed of the search, so that a stored case keeps showing its fault. */
static struct trial trial_begin_in_order(const struct hearing *hearing, enum use_order order)
{
    struct trial trial = trial_begin(hearing);
    if (order != USES_AS_BUILT)
        disguise_use_order(trial.module, order == USES_SHUFFLED);
    return trial;
}

/* A miscompile whose run passed an annotation that is not enforced must persist without any of them. */
static void confirm_without_annotations(struct hearing *hearing, enum use_order order,
                                        struct judgement *result)
{
    if (result->verdict != VERDICT_MISCOMPILE || !result->counterexample.unenforced)
        return;
    struct refine_options search = hearing->options->search;
    search.first_input = (const char *const *)result->counterexample.replay;
    struct judgement stripped = {.instructions = result->instructions};
    struct trial trial = trial_begin_in_order(hearing, order);
    strip_unenforced_annotations(trial.module);
    trial_snapshot(hearing, &trial);
    if (trial_run(hearing, &trial, &stripped))
        trial_compare(hearing, &trial, &search, &stripped);
    trial_end(hearing, &trial);
    if (stripped.verdict == VERDICT_MISCOMPILE && !stripped.counterexample.unenforced) {
        judgement_clear(result);
        *result = stripped;
    } else {
        judgement_clear(&stripped);
        withdraw_miscompile(result);
    }
}

/* Takes `detail`. */
static void break_invariant(struct judgement *result, const char *reason, char *detail)
{
    conclude(result, VERDICT_INVARIANT, g_strdup(reason));
    g_free(result->detail);
    result->detail = detail;
}

/* The fingerprint of another run's output, or 0 if there is none. */
static uint64_t print_of_rerun(struct hearing *hearing)
{
    g_auto(scoped_judgement) ignored = {0};
    struct trial trial = trial_begin(hearing);
    bool done = trial_run(hearing, &trial, &ignored);
    trial_end(hearing, &trial);
    return done ? trial.output_print : 0;
}

struct rerun {
    struct hearing *hearing;
    uint64_t seed;
};

/* Runs in a child, after leaving holes in the heap so that what is allocated next comes in another order. */
static GBytes *rerun_on_stirred_heap(void *context, GBytes *request G_GNUC_UNUSED)
{
    const struct rerun *rerun = context;
    struct random random = {rerun->seed};
    void *volatile held[1024] = {0};
    for (size_t i = 0; i < 8 * G_N_ELEMENTS(held); i++) {
        uint32_t slot = random_below(&random, G_N_ELEMENTS(held));
        g_free(held[slot]);
        held[slot] = g_malloc(16 + random_below(&random, 256));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(held); i += 2)
        g_free(held[i]);
    uint64_t print = print_of_rerun(rerun->hearing);
    return g_bytes_new(&print, sizeof print);
}

/* A pass with a static counter differs from run to run here, yet not in opt, where each run is the first. So
 * a difference counts only between copies of this process, which all start from one state. */
static bool copies_of_process_disagree(struct hearing *hearing)
{
    enum { COPIES = 12 };
    uint64_t first = 0;
    for (uint64_t seed = 0; seed < COPIES; seed++) {
        g_auto(scoped_death) death = {0};
        g_autoptr(GBytes) reply = worker_run_once(rerun_on_stirred_heap, &(struct rerun){hearing, seed},
                                                  &WORKER_DEFAULT_LIMITS, &death);
        uint64_t print = reply ? *(const uint64_t *)g_bytes_get_data(reply, NULL) : 0;
        if (!print || (first && print != first))
            return print != 0;
        first = print;
    }
    return false;
}

/* Returns whether outputs can be compared with the first. */
static bool check_determinism(struct hearing *hearing, const struct trial *first, struct judgement *result)
{
    bool same = print_of_rerun(hearing) == first->output_print;
    if (!same && copies_of_process_disagree(hearing))
        break_invariant(result, "the same input gives different outputs", NULL);
    return same;
}

static char *describe_fault(const struct judgement *fault)
{
    const struct counterexample *witness = &fault->counterexample;
    if (fault->verdict != VERDICT_MISCOMPILE)
        return g_strdup(fault->detail ? fault->detail : fault->reason);
    return g_strdup_printf("%s\ncall    %s\nbefore  %s\nafter   %s", fault->reason, witness->call,
                           witness->before, witness->after);
}

/* The output may depend on the order of uses, but it must be correct in every order. */
static void check_use_order(struct hearing *hearing, const struct trial *first, enum use_order order,
                            struct judgement *result)
{
    g_auto(scoped_judgement) other = {0};
    struct trial trial = trial_begin_in_order(hearing, order);
    trial_snapshot(hearing, &trial);
    if (trial_run(hearing, &trial, &other) && trial.output_print != first->output_print)
        trial_compare(hearing, &trial, &hearing->options->search, &other);
    trial_end(hearing, &trial);
    confirm_without_annotations(hearing, order, &other);
    if (!verdict_is_fault(other.verdict))
        return;
    break_invariant(result, "the output is wrong when use lists are in another order",
                    describe_fault(&other));
    result->counterexample.labels = other.counterexample.labels;
}

static void check_debug_info(struct hearing *hearing, const struct trial *first, struct judgement *result)
{
    g_auto(scoped_judgement) other = {0};
    struct trial trial = trial_begin(hearing);
    bool comparable = disguise_debug_info(trial.module) &&
                      module_fingerprint(&hearing->judge->arena, trial.module) == first->input_print;
    bool done = comparable && trial_run(hearing, &trial, &other);
    trial_end(hearing, &trial);
    if (verdict_is_fault(other.verdict))
        break_invariant(result, "the pipeline fails once debug info is added or removed",
                        describe_fault(&other));
    else if (done && trial.output_print != first->output_print)
        break_invariant(result, "debug info changes the code", NULL);
}

static void check_by_rerunning(struct hearing *hearing, const struct trial *first, struct judgement *result)
{
    const struct judge_options *options = hearing->options;
    bool in_process = !subject_spec(hearing->subject)->opt_path;
    bool only_own_passes = in_process && !hearing->ran_foreign_pass;
    bool repeats = check_determinism(hearing, first, result);
    /* Text for another opt does not carry the order of uses. */
    for (enum use_order order = USES_REVERSED; order <= USES_SHUFFLED; order++)
        if (in_process && !verdict_is_fault(result->verdict))
            check_use_order(hearing, first, order, result);
    if (repeats && (options->debug_invariant || only_own_passes) && !verdict_is_fault(result->verdict))
        check_debug_info(hearing, first, result);
}

void judge_case(struct judge *judge, const struct test_case *test_case, struct subject *subject,
                const struct judge_options *options, struct judgement *result)
{
    arena_reset(&judge->arena);
    struct hearing hearing = {.judge = judge, .test_case = test_case, .subject = subject, .options = options};
    struct trial first = trial_begin(&hearing);
    *result = (struct judgement){.instructions = (uint32_t)first.instructions};
    trial_snapshot(&hearing, &first);
    if (trial_run(&hearing, &first, result)) {
        if (options->inspect_output)
            options->inspect_output(options->inspect_context, first.module);
        trial_compare(&hearing, &first, &options->search, result);
        confirm_without_annotations(&hearing, USES_AS_BUILT, result);
        if (hearing.broken.reason && !verdict_is_fault(result->verdict))
            break_invariant(result, hearing.broken.reason, g_steal_pointer(&hearing.broken.place));
        /* The first module lives on meanwhile, so that the others get different addresses. */
        if (options->rerun_invariants && !verdict_is_fault(result->verdict))
            check_by_rerunning(&hearing, &first, result);
    }
    trial_end(&hearing, &first);
    broken_promise_clear(&hearing.broken);
}

/* With no pipeline to run again, a miscompile that passed an unenforced annotation cannot be confirmed. */
static void conclude_fixed(struct judgement *result, struct refinement *refinement)
{
    conclude_from_refinement(result, refinement);
    if (result->verdict == VERDICT_MISCOMPILE && result->counterexample.unenforced)
        withdraw_miscompile(result);
}

void judge_pair(struct judge *judge, LLVMModuleRef before, LLVMModuleRef after,
                const struct judge_options *options, struct judgement *result)
{
    struct arena *arena = &judge->arena;
    arena_reset(arena);
    *result =
        (struct judgement){.instructions = (uint32_t)module_instruction_count(before),
                           .changed = module_fingerprint(arena, before) != module_fingerprint(arena, after)};
    if (!result->changed) {
        conclude(result, VERDICT_UNCHANGED, g_strdup("the modules are the same"));
        return;
    }
    struct refinement refinement;
    const struct program *source = program_lower(arena, before), *target = program_lower(arena, after);
    refine_modules(judge->refiner, source, target, &options->search, &refinement);
    conclude_fixed(result, &refinement);
}

void judge_functions(struct judge *judge, LLVMModuleRef module, const struct judge_options *options,
                     struct judgement *result)
{
    arena_reset(&judge->arena);
    *result = (struct judgement){.instructions = (uint32_t)module_instruction_count(module)};
    LLVMValueRef source = LLVMGetNamedFunction(module, "src"), target = LLVMGetNamedFunction(module, "tgt");
    if (!source || !target || LLVMIsDeclaration(source) || LLVMIsDeclaration(target)) {
        conclude(result, VERDICT_ERROR,
                 g_strdup("it does not define both @src and @tgt; to run passes on it, give -passes"));
    } else if (LLVMGlobalGetValueType(source) != LLVMGlobalGetValueType(target)) {
        conclude(result, VERDICT_ERROR, g_strdup("@src and @tgt have different types"));
    } else {
        struct refinement refinement;
        result->changed = true;
        refine_functions(judge->refiner, program_lower(&judge->arena, module), "src", "tgt", &options->search,
                         &refinement);
        conclude_fixed(result, &refinement);
    }
}
