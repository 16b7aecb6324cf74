/*
 * Usage: time-case PIPELINE MIN_INSTRUCTIONS CASES prints, as JSON, the mean CPU time in microseconds of each
 * step of the judge on generated cases.
 */
#include "bench/clock.h"
#include "generators/recipe.h"
#include "generators/tuner.h"
#include "ir/module.h"
#include "oracles/judge/judge.h"

struct stopwatch {
    double last;
    unsigned cases;
    json_t *microseconds; /* by step */
};

static void lap(void *context, const char *step)
{
    struct stopwatch *watch = context;
    double spent = (cpu_seconds() - watch->last) * 1e6 / watch->cases;
    json_object_set_new(watch->microseconds, step,
                        json_real(json_real_value(json_object_get(watch->microseconds, step)) + spent));
    watch->last = cpu_seconds();
}

static void judge_all(struct judge *judge, struct subject *subject, const struct profile *profile,
                      unsigned cases)
{
    size_t tape_bytes = profile_tape_bytes(profile);
    g_autofree uint8_t *tapes = g_malloc(JUDGE_MAX_BATCH * tape_bytes);
    struct recipe recipes[JUDGE_MAX_BATCH];
    struct judge_request requests[JUDGE_MAX_BATCH];
    for (unsigned done = 0; done < cases;) {
        unsigned count = MIN(cases - done, JUDGE_MAX_BATCH);
        for (unsigned i = 0; i < count; i++) {
            uint8_t *tape = tapes + i * tape_bytes;
            tape_fill(tape, tape_bytes, done + i);
            recipes[i] = (struct recipe){.profile = *profile, .tape = tape, .tape_bytes = tape_bytes};
            requests[i] = (struct judge_request){recipe_case(&recipes[i]), .options.search.seed = done + i};
        }
        count = judge_batch(judge, subject, requests, count);
        for (unsigned i = 0; i < count; i++)
            judgement_clear(&requests[i].result);
        done += count;
    }
}

static struct profile tuned_profile(struct subject *subject, unsigned min_instructions)
{
    struct profile start = profile_default();
    profile_set_min_size(&start, min_instructions);
    struct tuner tuner;
    tuner_init(&tuner, &start, TUNER_MOST_CASES);
    tuner_try_subject(&tuner, subject);
    return tuner.learnt;
}

static void print_steps(struct subject *subject, unsigned min_instructions, unsigned cases)
{
    struct profile profile = tuned_profile(subject, min_instructions);
    struct judge *judge = judge_new();
    json_auto_t *microseconds = json_object();
    struct stopwatch watch = {cpu_seconds(), cases, microseconds};
    judge_watch_steps(judge, lap, &watch);
    judge_all(judge, subject, &profile, cases);
    judge_free(judge);
    json_dumpf(microseconds, stdout, JSON_REAL_PRECISION(4));
    putchar('\n');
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
