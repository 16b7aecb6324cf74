#include "fuzzers/engines/target.h"

#include "base/shared_memory.h"
#include "base/worker.h"
#include "generators/backend/backend.h"
#include "generators/recipe.h"
#include "ir/module.h"
#include "ir/pass.h"
#include "oracles/judge/judge.h"
#include "subjects/coverage/breakpoints.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_PROBES = 8, FAILURES_PER_REASON = 64 };

static struct {
    struct subject *subject;
    struct judge *judge;
    struct judge_options options;
    struct profile profile;
    struct coverage *coverage; /* NULL where this machine has no breakpoints */
    uint64_t *discoverers;     /* for each counter, the hash of its tape or 0; it outlives AFL++'s children */
} target;

/* A copy or link of the target that is called fuzz-PASS needs no environment. */
static const char *pipeline_to_fuzz(const char *program)
{
    const char *name = strrchr(program, '/') ? strrchr(program, '/') + 1 : program;
    return g_str_has_prefix(name, "fuzz-") ? name + strlen("fuzz-") : g_getenv("PASSFUZZ_PASSES");
}

static bool ask_for_pipeline(GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const struct pass *const *pass = pass_list(); *pass; pass++)
        g_string_append_printf(names, " %s", (*pass)->name);
    return fail(error, "set PASSFUZZ_PASSES to a pipeline of upstream's passes or of these:%s", names->str);
}

static bool open_subject(const char *program, GError **error)
{
    g_auto(GStrv) plugins = g_strsplit(g_getenv("PASSFUZZ_PLUGINS") ?: "", ":", 0);
    const char *passes = pipeline_to_fuzz(program), *codegen = g_getenv("PASSFUZZ_CODEGEN");
    bool is_compiled = codegen && *codegen;
    if (!passes && !is_compiled)
        return ask_for_pipeline(error);
    g_auto(scoped_spec) spec =
        spec_copy(&(struct subject_spec){.passes = is_compiled && (!passes || !*passes) ? NO_PASSES : passes,
                                         .plugins = (const char *const *)plugins,
                                         .target.is_compiled = is_compiled});
    g_auto(GStrv) words = g_strsplit(is_compiled ? codegen : "", " ", 0);
    target.profile = profile_default();
    if (!spec_read_words(&spec, words, error) || !profile_set_target(&target.profile, &spec.target, error)) {
        g_prefix_error(error, "PASSFUZZ_CODEGEN: ");
        return false;
    }
    if (is_compiled)
        profile_aim_at_code_generator(&target.profile, spec_has_passes(&spec));
    target.subject = subject_open(&spec, error);
    return target.subject != NULL;
}

static bool read_ignored_labels(GError **error)
{
    g_auto(GStrv) names = g_strsplit(g_getenv("PASSFUZZ_IGNORE") ?: "", ",", 0);
    for (char **name = names; *name; name++) {
        unsigned bit = 0;
        while (bit < LABEL_COUNT && !g_str_equal(*name, label_name(1 << bit)))
            bit++;
        if (bit == LABEL_COUNT)
            return fail(error, "PASSFUZZ_IGNORE: '%s' is not a label", *name);
        target.options.search.ignored_labels |= 1U << bit;
    }
    return true;
}

static void arm_breakpoints(void)
{
    g_autoptr(GError) error = NULL;
    struct coverage *coverage = coverage_new(target.subject, &error);
    if (coverage && coverage_arm(coverage, &error)) {
        target.coverage = coverage;
        target.options.observer = coverage_observer(coverage);
        target.discoverers = shared_memory_new(DISCOVERY_COUNTERS * sizeof *target.discoverers);
        return;
    }
    fprintf(stderr, "passfuzz: only the pf- passes will guide this run: %s\n", error->message);
    if (coverage)
        coverage_free(coverage);
}

int LLVMFuzzerInitialize(int *argc G_GNUC_UNUSED, char ***argv)
{
    llvm_start();
    g_autoptr(GError) error = NULL;
    if (!open_subject((*argv)[0], &error) || !read_ignored_labels(&error)) {
        fprintf(stderr, "passfuzz: %s\n", error->message);
        exit(2);
    }
    target.judge = judge_new();
    arm_breakpoints();
    return 0;
}

static void raise_counter_of_discoverer(uint64_t tape_hash, bool discovered)
{
    for (unsigned process = 0; process < MAX_PROBES; process++) {
        unsigned counter = (tape_hash + process) % DISCOVERY_COUNTERS;
        if (discovered && !target.discoverers[counter])
            target.discoverers[counter] = tape_hash;
        if (target.discoverers[counter] == tape_hash) {
            engine_raise_counter(counter);
            return;
        }
    }
}

static void report_fault(const struct judgement *judgement, uint64_t tape_hash)
{
    g_autofree char *name = spec_name(subject_spec(target.subject));
    fprintf(stderr, "passfuzz: %s in %s: %s\n", verdict_name(judgement->verdict), name, judgement->reason);
    /* AFL++ keeps only failures whose coverage differs, and under an upstream pass there may be none. */
    engine_raise_counter((g_str_hash(judgement->reason) + tape_hash % FAILURES_PER_REASON) %
                         DISCOVERY_COUNTERS);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *tape, size_t tape_bytes)
{
    uint64_t tape_hash = hash_finish(hash_bytes(0, tape, tape_bytes));
    struct recipe recipe = {.profile = target.profile, .tape = tape, .tape_bytes = tape_bytes};
    struct test_case test_case = recipe_case(&recipe);
    g_auto(scoped_judgement) judgement = {0};
    judge_case(target.judge, &test_case, target.subject, &target.options, &judgement);
    if (verdict_is_fault(judgement.verdict))
        report_fault(&judgement, tape_hash);
    engine_raise_counter(0); /* an engine distrusts a run with no coverage at all */
    if (target.coverage)
        raise_counter_of_discoverer(tape_hash, coverage_take_new(target.coverage) > 0);
    return 0;
}
