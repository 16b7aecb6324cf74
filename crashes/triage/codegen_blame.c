#include "crashes/triage/codegen_blame.h"

#include "crashes/dedup/symptom.h"
#include "ir/attributes.h"
#include "ir/bridge/codegen.h"
#include "ir/module.h"
#include "ir/module_text.h"

#include "subjects/codegen/llc_options.h"

bool is_fault_of_code_generator(const struct subject_process *process, const reproducer *self)
{
    return subject_generates_code(subject_process_subject(process)) && g_str_equal(self->pipeline, NO_PASSES);
}

static struct experiment first_steps(const reproducer *self, int steps)
{
    return (struct experiment){self->text, self->pipeline, .limited = true, .steps = steps,
                               .first_input = self->judgement.counterexample.replay};
}

/* Skipping passes may uncover faults of another kind, which say nothing about this one. */
static bool fails_within(struct subject_process *process, const reproducer *self, int steps)
{
    struct experiment experiment = first_steps(self, steps);
    g_auto(scoped_judgement) judgement = {0};
    subject_process_judge(process, &experiment, &judgement);
    return judgement.verdict == self->judgement.verdict;
}

/* NULL if the fault lies in a pass that cannot be skipped. */
static char *bisect(struct subject_process *process, const reproducer *self)
{
    if (fails_within(process, self, 0))
        return NULL;
    struct experiment experiment = first_steps(self, 0);
    g_auto(subject_output) none = subject_process_transform(process, &experiment);
    int good = 0, bad = 2 * none.step_count; /* passes that run make work for later ones */
    while (bad - good > 1) {
        int middle = good + (bad - good) / 2;
        *(fails_within(process, self, middle) ? &bad : &good) = middle;
    }
    experiment.steps = good;
    g_auto(subject_output) before = subject_process_transform(process, &experiment);
    return g_steal_pointer(&before.next_pass);
}

enum showing { SHOWS, ABSENT, UNKNOWN };

static enum showing try_with(struct subject_process *like, const reproducer *self, unsigned level,
                             enum selector selector)
{
    g_auto(scoped_spec) spec = llc_vary(subject_spec(subject_process_subject(like)), level, selector);
    g_autoptr(scoped_subject) subject = subject_open(&spec, NULL);
    if (!subject)
        return UNKNOWN;
    struct worker_limits limits = subject_process_limits(like);
    limits.cpu_seconds = MIN(limits.cpu_seconds, 1); /* the module is reduced */
    g_autoptr(scoped_subject_process) process =
        subject_process_new(subject, subject_process_options(like), &limits);
    g_auto(reproducer) there = reproducer_vary(process, self, NULL, NULL);
    return symptom_is_same(&self->judgement, &there.judgement) ? SHOWS
           : there.judgement.verdict == VERDICT_AGREES         ? ABSENT
                                                               : UNKNOWN;
}

/* The other selectors leave to SelectionDAG what they cannot do. */
static enum selector selector_at_fault(struct subject_process *process, const reproducer *self,
                                       const char *triple)
{
    const struct subject_spec *spec = subject_spec(subject_process_subject(process));
    enum selector own = llc_selector(spec, triple);
    bool has_fallen_back = own != SELECTOR_DAG &&
                           try_with(process, self, llc_level(spec), SELECTOR_DAG) == SHOWS &&
                           (own == SELECTOR_FAST || try_with(process, self, llc_level(spec), own) != SHOWS);
    return has_fallen_back ? SELECTOR_DAG : own;
}

static char *find_pass(struct subject_process *process, const reproducer *self)
{
    char running[128];
    pass_in_stack_dump(self->judgement.detail ? self->judgement.detail : "", false, running, sizeof running);
    g_autofree char *pass = *running                                   ? g_strdup(running)
                            : self->judgement.verdict == VERDICT_CRASH ? NULL
                                                                       : bisect(process, self);
    if (pass)
        return bridge_legacy_pass_argument(pass);
    g_autofree char *triple = text_triple(self->text);
    return g_strdup_printf("%.*s-%s", (int)strcspn(triple, "-"), triple,
                           selector_name(selector_at_fault(process, self, triple)));
}

bool blame_code_generator(struct subject_process *process, reproducer *self)
{
    if (!subject_generates_code(subject_process_subject(process)))
        return false;
    if (!g_str_equal(self->pipeline, NO_PASSES)) {
        g_auto(subject_output) output =
            subject_process_transform(process, &(struct experiment){self->text, .pipeline = self->pipeline});
        if (!output.text || !reproducer_try(process, self, output.text, NO_PASSES))
            return false;
    }
    g_free(self->pass);
    self->pass = find_pass(process, self);
    self->needs_earlier_passes = false;
    return true;
}

static module_processor processor_in(const char *text)
{
    g_auto(scoped_context) context = context_new();
    return module_processor_of(module_from_text(context, text));
}

static bool try_processor(struct subject_process *process, reproducer *self, const char *cpu,
                          const char *features)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, self->text);
    FOR_EACH_FUNCTION(function, module) {
        function_set_string_attr(function, "target-cpu", *cpu && !LLVMIsDeclaration(function) ? cpu : NULL);
        function_set_string_attr(function, "target-features",
                                 *features && !LLVMIsDeclaration(function) ? features : NULL);
    }
    g_autofree char *text = text_of_module(module, true);
    return reproducer_try(process, self, text, NULL);
}

/* RISC-V keeps the features of Debian's ABI, without which its libraries cannot be linked. */
void simplify_processor(struct subject_process *process, reproducer *self)
{
    g_autofree char *triple = text_triple(self->text);
    g_auto(module_processor) now = processor_in(self->text);
    const char *cpu = now.cpu, *base = g_str_has_prefix(triple, "riscv64") ? "+m,+a,+f,+d,+c" : "";
    if (try_processor(process, self, "", base))
        return;
    static const char *const levels[] = {"x86-64-v2", "x86-64-v3", "x86-64-v4"};
    for (size_t i = 0; i < G_N_ELEMENTS(levels) && g_str_has_prefix(triple, "x86_64"); i++)
        if (try_processor(process, self, levels[i], ""))
            return;
    if (*cpu && try_processor(process, self, "", now.features))
        cpu = "";
    g_auto(GStrv) features = g_strsplit(now.features, ",", 0);
    for (unsigned i = g_strv_length(features); i--;) {
        g_autoptr(GString) others = g_string_new(NULL);
        for (unsigned j = 0; features[j]; j++)
            if (j != i && *features[j])
                g_string_append_printf(others, "%s%s", others->len ? "," : "", features[j]);
        if (!strstr(base, features[i]) && try_processor(process, self, cpu, others->str))
            *features[i] = '\0';
    }
}

char *describe_conditions(struct subject_process *process, const reproducer *self)
{
    static const char *const words[] = {
        [SHOWS] = "also with", [ABSENT] = "not with", [UNKNOWN] = "unknown with"};
    const struct subject_spec *spec = subject_spec(subject_process_subject(process));
    g_autofree char *triple = text_triple(self->text);
    enum selector own = selector_at_fault(process, self, triple);
    GString *text = g_string_new(selector_name(own));
    g_string_append(text, " at");
    for (unsigned level = 0; level <= 3; level++)
        if (level == llc_level(spec) || try_with(process, self, level, SAME_SELECTOR) == SHOWS)
            g_string_append_printf(text, " -O%u", level);
    for (enum selector other = 0; other < SELECTOR_COUNT; other++)
        if (other != own)
            g_string_append_printf(text, "; %s %s", words[try_with(process, self, llc_level(spec), other)],
                                   selector_name(other));
    g_auto(module_processor) processor = processor_in(self->text);
    if (*processor.cpu || *processor.features)
        g_string_append_printf(text, "; needs %s%s%s", processor.cpu,
                               *processor.cpu && *processor.features ? " " : "", processor.features);
    return g_string_free(text, false);
}
