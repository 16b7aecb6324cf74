#include "crashes/triage/native.h"

#include "ir/module.h"
#include "ir/module_text.h"

struct trial {
    const char *before, *after;
    struct judge_options options;
};

/* NULL if it is not valid for that target. */
static GBytes *with_target(const struct target *target, const char *text)
{
    g_auto(scoped_context) context = context_new();
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return target_parse(target, context, "", &bytes, NULL) ? g_steal_pointer(&bytes) : NULL;
}

static char *text_for_compiling(const char *text)
{
    g_auto(scoped_context) context = context_new();
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    LLVMModuleRef module = target_parse(&(struct target){.is_compiled = true}, context, "", &bytes, NULL);
    return module ? text_of_module(module, true) : NULL;
}

static enum verdict verdict_of(struct judge *judge, struct subject *subject, GBytes *source, GBytes *compiled,
                               const struct judge_options *options)
{
    const struct test_case from = test_case_from_bytes(source), to = test_case_from_bytes(compiled);
    g_auto(scoped_judgement) result = {0};
    judge_compiled_pair(judge, &from, &to, subject, options, &result);
    return result.verdict;
}

/* -O2 makes use of what the passes have promised, and -O0 changes least. */
static GBytes *try_levels(void *context, GBytes *request G_GNUC_UNUSED)
{
    const struct trial *trial = context;
    struct subject_spec spec = {.passes = NO_PASSES, .target.is_compiled = true};
    g_autoptr(GBytes) before = with_target(&spec.target, trial->before),
                      after = with_target(&spec.target, trial->after);
    struct judge *judge = judge_new();
    bool misbehaves = false;
    for (const char *const *level = (const char *const[]){"2", "0", NULL};
         *level && before && after && !misbehaves; level++) {
        spec.level = *level;
        g_autoptr(scoped_subject) subject = subject_open(&spec, NULL);
        misbehaves = subject &&
                     verdict_of(judge, subject, before, after, &trial->options) == VERDICT_MISCOMPILE &&
                     !verdict_is_fault(verdict_of(judge, subject, before, before, &trial->options));
    }
    judge_free(judge);
    return g_bytes_new(&misbehaves, sizeof misbehaves);
}

bool misbehaves_natively(struct subject_process *process, const reproducer *fault)
{
    const struct counterexample *witness = &fault->judgement.counterexample;
    if (fault->judgement.verdict != VERDICT_MISCOMPILE || witness->is_native)
        return witness->is_native;
    /* The pass must see the data layout by which its output will be compiled. */
    g_autofree char *before = text_for_compiling(fault->text);
    g_auto(subject_output) output = {0};
    if (before)
        output =
            subject_process_transform(process, &(struct experiment){before, .pipeline = fault->pipeline});
    const char *after = output.text;
    struct trial trial = {
        before,
        after,
        {.search = {.effort = EFFORT_MODERATE, .first_input = (const char *const *)witness->replay}}};
    g_auto(scoped_death) death = {0};
    g_autoptr(GBytes) reply =
        after ? worker_run_once(try_levels, &trial, &WORKER_DEFAULT_LIMITS, &death) : NULL;
    return reply && *(const bool *)g_bytes_get_data(reply, NULL);
}
