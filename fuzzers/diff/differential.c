/* Each side of each case is a job of its own, so that a crash counts against the subject that caused it. */
#include "fuzzers/diff/differential.h"

#include "base/crash_context.h"
#include "base/pool.h"
#include "ir/module.h"
#include "ir/pass.h"
#include "oracles/judge/verdict_io.h"

struct run {
    const struct differential *differential;
    struct judge *judge;
    uint64_t prefetched_end[SIDE_COUNT]; /* in a worker: the first case that its last batch did not hold */
    struct diff_side sides[SIDE_COUNT];  /* in the parent: the case whose results are arriving */
};

/* Lets another opt transform the next cases in one process. */
static void prefetch(struct run *run, unsigned side, uint64_t index)
{
    const struct differential *differential = run->differential;
    unsigned batch_size = subject_batch_size(differential->subjects[side]);
    if (batch_size == 1 || index < run->prefetched_end[side])
        return;
    run->prefetched_end[side] = MIN(index + batch_size, differential->case_count);
    g_auto(scoped_context) context = context_new();
    g_autoptr(GPtrArray) modules = g_ptr_array_new();
    for (; index < run->prefetched_end[side]; index++) {
        g_autoptr(GBytes) bytes = differential->load(differential->context, index, NULL);
        if (bytes)
            g_ptr_array_add(modules, module_parse_trusted(context, "case", bytes, NULL));
        crash_context_step();
    }
    subject_prefetch(differential->subjects[side], (LLVMModuleRef *)modules->pdata, modules->len);
}

static void count_ir(void *ir_counts, LLVMModuleRef output)
{
    *(struct ir_counts *)ir_counts = ir_counts_of(output);
}

/* The reply is the output's struct ir_counts, and then the judgement. */
static GBytes *judge_side(void *context, uint64_t job)
{
    struct run *run = context;
    const struct differential *differential = run->differential;
    uint64_t index = job / SIDE_COUNT;
    struct subject *subject = differential->subjects[job % SIDE_COUNT];
    struct ir_counts ir_counts = {0};
    g_auto(scoped_judgement) result = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = differential->load(differential->context, index, &error);
    if (bytes) {
        struct test_case test_case = test_case_from_bytes(bytes);
        struct judge_options options = differential->judge;
        options.rerun_invariants = index % differential->rerun_period == 0;
        options.inspect_output = count_ir;
        options.inspect_context = &ir_counts;
        prefetch(run, job % SIDE_COUNT, index);
        judge_case(run->judge, &test_case, subject, &options, &result);
    } else {
        result = (struct judgement){.verdict = VERDICT_ERROR, .reason = g_strdup(error->message)};
    }
    GByteArray *reply = g_bytes_unref_to_array(judgement_to_bytes(&result));
    return g_byte_array_free_to_bytes(
        g_byte_array_prepend(reply, (const guint8 *)&ir_counts, sizeof ir_counts));
}

static bool receive_side(void *context, uint64_t job, GBytes *reply, const struct death *death)
{
    struct run *run = context;
    struct diff_side *side = &run->sides[job % SIDE_COUNT];
    judgement_clear(&side->judgement);
    side->output = (struct ir_counts){0};
    if (reply) {
        size_t ir_counts_bytes = sizeof side->output;
        g_autoptr(GBytes) rest =
            g_bytes_new_from_bytes(reply, ir_counts_bytes, g_bytes_get_size(reply) - ir_counts_bytes);
        memcpy(&side->output, g_bytes_get_data(reply, NULL), ir_counts_bytes);
        judgement_from_bytes(rest, &side->judgement);
    } else {
        judgement_from_death(death, &side->judgement);
    }
    return job % SIDE_COUNT == SIDE_FIRST ||
           run->differential->report(run->differential->context, job / SIDE_COUNT, run->sides);
}

void differential_run(const struct differential *differential, unsigned worker_count,
                      const struct worker_limits *limits)
{
    struct run run = {.differential = differential, .judge = judge_new()};
    struct pool_jobs jobs = {.count = differential->case_count * SIDE_COUNT,
                             .context = &run,
                             .run = judge_side,
                             .finish = receive_side};
    pool_run(&jobs, (unsigned)MIN(worker_count, jobs.count), limits);
    for (unsigned side = 0; side < SIDE_COUNT; side++)
        judgement_clear(&run.sides[side].judgement);
    judge_free(run.judge);
}

char *counterpart_pipeline(const char *pipeline, GError **error)
{
    g_autoptr(GString) result = g_string_new("");
    while (*pipeline) {
        size_t length = MAX(strcspn(pipeline, ",() "), 1);
        const struct pass *own = pass_find(pipeline, length);
        if (own && !own->upstream) {
            fail(error, "%s has no upstream counterpart", own->name);
            return NULL;
        }
        g_string_append_len(result, own ? own->upstream : pipeline, own ? -1 : (gssize)length);
        pipeline += length;
    }
    return g_strdup(result->str);
}

enum contrast contrast_of(const struct diff_side sides[SIDE_COUNT])
{
    for (unsigned side = 0; side < SIDE_COUNT; side++)
        if (!sides[side].output.fingerprint || verdict_is_fault(sides[side].judgement.verdict))
            return CONTRAST_NONE;
    bool first = sides[SIDE_FIRST].judgement.changed, second = sides[SIDE_SECOND].judgement.changed;
    if (first != second)
        return first ? CONTRAST_ONLY_FIRST : CONTRAST_ONLY_SECOND;
    if (!first)
        return CONTRAST_NEITHER;
    return sides[SIDE_FIRST].output.fingerprint == sides[SIDE_SECOND].output.fingerprint
               ? CONTRAST_SAME_OUTPUT
               : CONTRAST_OTHER_OUTPUT;
}

void tally_add(struct diff_tally *tally, uint64_t index, const struct diff_side sides[SIDE_COUNT])
{
    enum contrast contrast = contrast_of(sides);
    uint32_t instructions = sides[SIDE_FIRST].judgement.instructions;
    tally->cases++;
    tally->contrasts[contrast]++;
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        const struct judgement *judgement = &sides[side].judgement;
        tally->verdicts[side][judgement->verdict]++;
        tally->partly_compared +=
            judgement->verdict == VERDICT_INCONCLUSIVE && !judgement_shows_nothing(judgement);
    }
    for (unsigned measure = 0; contrast != CONTRAST_NONE && measure < MEASURE_COUNT; measure++) {
        uint32_t first = sides[SIDE_FIRST].output.counts[measure];
        uint32_t second = sides[SIDE_SECOND].output.counts[measure];
        if (first == second)
            continue;
        struct lead *lead = &tally->leads[measure][first < second ? SIDE_FIRST : SIDE_SECOND];
        if (lead->cases++ == 0 || instructions < lead->example_instructions) {
            lead->example = index;
            lead->example_instructions = instructions;
        }
        lead->amount += MAX(first, second) - MIN(first, second);
    }
}
