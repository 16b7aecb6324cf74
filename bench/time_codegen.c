/*
 * Usage: time-codegen TRIPLE CASES judges generated cases at -O2, and prints as JSON how many were checked,
 * the CPU time of all processes, and the part of it in which LLVM compiled the cases. A case that crashes
 * LLVM costs a new process, as in a campaign, but is not triaged.
 */
#include "base/shared_memory.h"
#include "base/worker.h"
#include "bench/clock.h"
#include "generators/backend/backend.h"
#include "generators/recipe.h"
#include "ir/module.h"
#include "oracles/judge/judge.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

/* In shared memory */
struct tally {
    struct subject *subject;
    struct profile profile;
    uint64_t cases, begun, checked, instructions;
    double llvm_seconds, began;
};

static bool begin_compiling(void *context, const char *pass G_GNUC_UNUSED,
                            LLVMValueRef function G_GNUC_UNUSED)
{
    ((struct tally *)context)->began = cpu_seconds();
    return true;
}

static void end_compiling(void *context, const char *pass G_GNUC_UNUSED)
{
    struct tally *tally = context;
    tally->llvm_seconds += cpu_seconds() - tally->began;
}

static GBytes *judge_rest(void *context, GBytes *request)
{
    struct tally *tally = context;
    struct judge *judge = judge_new();
    const struct pass_observer observer = {
        .before = begin_compiling, .after = end_compiling, .context = tally};
    size_t tape_bytes = profile_tape_bytes(&tally->profile);
    g_autofree uint8_t *tape = g_malloc(tape_bytes);
    while (tally->begun < tally->cases) {
        uint64_t seed = tally->begun++;
        tape_fill(tape, tape_bytes, seed);
        const struct recipe recipe = {.profile = tally->profile, .tape = tape, .tape_bytes = tape_bytes};
        const struct test_case test_case = recipe_case(&recipe);
        g_auto(scoped_judgement) result = {0};
        judge_case(judge, &test_case, tally->subject,
                   &(struct judge_options){.search.seed = seed, .observer = &observer}, &result);
        tally->checked += result.checked;
        tally->instructions += result.instructions;
    }
    judge_free(judge);
    return g_bytes_ref(request);
}

/* An emulator that outlives a crashed worker becomes a child of this process, and so is counted too. */
static double seconds_of_descendants(void)
{
    while (wait(NULL) > 0)
        continue;
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

int main(int argc, char **argv)
{
    struct tally *tally = shared_memory_new(sizeof *tally);
    if (argc != 3 || !g_ascii_string_to_unsigned(argv[2], 10, 1, UINT32_MAX, &tally->cases, NULL)) {
        g_printerr("usage: time-codegen TRIPLE CASES\n");
        return 2;
    }
    llvm_start();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const struct subject_spec spec = {.passes = NO_PASSES,
                                      .target = {.triple = argv[1], .is_compiled = true}};
    g_autoptr(GError) error = NULL;
    g_autoptr(scoped_subject) subject = subject_open(&spec, &error);
    tally->subject = subject;
    tally->profile = profile_default();
    if (!subject || !profile_set_target(&tally->profile, &spec.target, &error)) {
        g_printerr("time-codegen: %s\n", error->message);
        return 2;
    }
    profile_aim_at_code_generator(&tally->profile, false);
    while (tally->begun < tally->cases) {
        g_auto(scoped_death) death = {0};
        g_bytes_unref(
            worker_run_once(judge_rest, tally, &(struct worker_limits){.cpu_seconds = 0.2}, &death));
    }
    json_auto_t *json =
        json_pack("{s:I, s:I, s:f, s:f}", "checked", (json_int_t)tally->checked, "instructions",
                  (json_int_t)tally->instructions, "seconds", seconds_of_descendants() + cpu_seconds(),
                  "llvm_seconds", tally->llvm_seconds);
    json_dumpf(json, stdout, JSON_REAL_PRECISION(4));
    putchar('\n');
    return 0;
}
