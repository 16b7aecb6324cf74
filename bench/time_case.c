/*
 * Usage: time-case PIPELINE MIN_INSTRUCTIONS CASES prints, as JSON, the mean CPU time in microseconds of
 * judge_case on generated cases, and of each of its steps when they are taken one by one on the same cases.
 */
#include "bench/clock.h"
#include "generators/recipe.h"
#include "generators/tuner.h"
#include "ir/fingerprint.h"
#include "ir/module.h"

enum step { BUILD, FINGERPRINT, LOWER, PIPELINE, VERIFY, EXECUTE, DISPOSE, WHOLE, STEP_COUNT };

static const char *const step_names[STEP_COUNT] = {
    "generate the module", "fingerprint both", "lower both", "run the pipeline", "verify",
    "execute both",        "free the module",  "whole",
};

struct stopwatch {
    double last, reading_seconds; /* reading this clock is a system call, which must not count */
    double seconds[STEP_COUNT];
};

static void lap(struct stopwatch *watch, enum step step)
{
    double now = cpu_seconds();
    watch->seconds[step] += now - watch->last - watch->reading_seconds;
    watch->last = now;
}

static struct stopwatch stopwatch_new(void)
{
    enum { READINGS = 10000 };
    struct stopwatch trial = {.last = cpu_seconds()};
    for (int i = 0; i < READINGS; i++)
        lap(&trial, WHOLE);
    return (struct stopwatch){.last = cpu_seconds(), .reading_seconds = trial.seconds[WHOLE] / READINGS};
}

struct bench {
    struct subject *subject;
    struct judge *judge;
    struct refiner *refiner;
    struct arena arena;
    struct stopwatch watch;
};

static void compare_by_steps(struct bench *bench, const struct program *source, LLVMModuleRef output)
{
    g_free(module_verify(output));
    lap(&bench->watch, VERIFY);
    const struct program *target = program_lower(&bench->arena, output);
    lap(&bench->watch, LOWER);
    struct refinement refinement;
    refine_modules(bench->refiner, source, target, &(struct refine_options){0}, &refinement);
    refinement_clear(&refinement);
    lap(&bench->watch, EXECUTE);
}

static void judge_by_steps(struct bench *bench, const struct recipe *recipe)
{
    arena_reset(&bench->arena);
    LLVMContextRef context = context_new();
    LLVMModuleRef module = recipe_build(recipe, context, NULL);
    lap(&bench->watch, BUILD);
    uint64_t input_print = module_fingerprint(&bench->arena, module);
    lap(&bench->watch, FINGERPRINT);
    const struct program *source = program_lower(&bench->arena, module);
    lap(&bench->watch, LOWER);
    g_autofree char *message = NULL;
    subject_run(bench->subject, &module, NULL, &message);
    lap(&bench->watch, PIPELINE);
    bool changed = module_fingerprint(&bench->arena, module) != input_print;
    lap(&bench->watch, FINGERPRINT);
    if (changed)
        compare_by_steps(bench, source, module);
    LLVMContextDispose(context);
    lap(&bench->watch, DISPOSE);
}

static void judge_whole(struct bench *bench, const struct recipe *recipe)
{
    struct test_case test_case = recipe_case(recipe);
    g_auto(scoped_judgement) judgement = {0};
    judge_case(bench->judge, &test_case, bench->subject, &(struct judge_options){0}, &judgement);
    lap(&bench->watch, WHOLE);
}

static void for_all_cases(struct bench *bench, const struct profile *profile, unsigned cases,
                          void (*judge)(struct bench *bench, const struct recipe *recipe))
{
    size_t tape_bytes = profile_tape_bytes(profile);
    g_autofree uint8_t *tape = g_malloc(tape_bytes);
    for (unsigned seed = 0; seed < cases; seed++) {
        tape_fill(tape, tape_bytes, seed);
        judge(bench, &(struct recipe){.profile = *profile, .tape = tape, .tape_bytes = tape_bytes});
    }
}

static struct profile tuned_profile(struct subject *subject, unsigned min_instructions)
{
    struct profile start = profile_default();
    profile_set_min_size(&start, min_instructions);
    struct tuner tuner;
    tuner_init(&tuner, &start);
    tuner_try_subject(&tuner, subject, TUNER_ENOUGH_CASES);
    return tuner_profile(&tuner);
}

static void print_steps(struct subject *subject, unsigned min_instructions, unsigned cases)
{
    struct profile profile = tuned_profile(subject, min_instructions);
    struct bench bench = {subject, judge_new(), refiner_new(), .watch = stopwatch_new()};
    for_all_cases(&bench, &profile, cases, judge_whole);
    for_all_cases(&bench, &profile, cases, judge_by_steps);
    json_auto_t *result = json_object();
    for (int step = 0; step < STEP_COUNT; step++)
        json_object_set_new(result, step_names[step], json_real(bench.watch.seconds[step] * 1e6 / cases));
    json_dumpf(result, stdout, 0);
    putchar('\n');
    judge_free(bench.judge);
    refiner_free(bench.refiner);
    arena_free(&bench.arena);
}

int main(int argc, char **argv)
{
    guint64 min_instructions, cases;
    if (argc != 4 || !g_ascii_string_to_unsigned(argv[2], 10, 0, PROFILE_MAX_SIZE, &min_instructions, NULL) ||
        !g_ascii_string_to_unsigned(argv[3], 10, 1, UINT32_MAX, &cases, NULL)) {
        g_printerr("usage: time-case PIPELINE MIN_INSTRUCTIONS CASES\n");
        return 2;
    }
    llvm_start();
    g_autoptr(GError) error = NULL;
    g_autoptr(scoped_subject) subject = subject_open(&(struct subject_spec){.passes = argv[1]}, &error);
    if (!subject) {
        g_printerr("time-case: %s\n", error->message);
        return 2;
    }
    print_steps(subject, min_instructions, cases);
    return 0;
}
