/* What all kinds of subject share: the pipeline, the limit on steps, and the changes that are not their
 * passes'. */
#include "subjects/subject.h"

#include "base/crash_context.h"
#include "base/shared_cache.h"
#include "ir/edit.h"
#include "ir/fingerprint.h"
#include "ir/module.h"
#include "ir/respell.h"
#include "ir/translate.h"
#include "subjects/pipeline.h"
#include "subjects/quirks.h"
#include "subjects/runners.h"

#include <llvm/Config/llvm-config.h>

/* A spec opens as the first kind that accepts it. */
static const struct subject_kind *const kinds[] = {&external_opt_subject_kind, &llvm_lib_subject_kind,
                                                   &linked_subject_kind};

struct subject {
    struct subject_spec spec;
    struct subject_spec of_passes; /* the same strings; the words after -- are a code generator's own */
    const struct subject_kind *kind;
    void *self; /* the kind's own state */
    char *pipeline, *expanded;
    unsigned quirks;
    struct subject_steps steps;
    char *added, *asked_for;                          /* see pipeline_added_passes */
    struct runners *runners;                          /* for those passes */
    const struct code_generator_kind *generator_kind; /* NULL without --codegen */
    void *generator;
    struct shared_cache *stubs; /* a text -> its object file */
};

bool subject_set_passes(struct subject *subject, const char *passes, GError **error)
{
    const struct pipeline_parser parser = {subject->kind->parse, subject->self};
    g_autofree char *pipeline =
        subject->spec.verbatim ? g_strdup(passes) : pipeline_normalize(&parser, passes, error);
    char *expanded = NULL;
    g_autofree char *problem = pipeline ? subject->kind->parse(subject->self, pipeline, &expanded) : NULL;
    if (problem)
        fail(error, "%s", problem);
    if (!expanded) {
        g_prefix_error(error, "-passes=%s: ", passes);
        return false;
    }
    g_free(subject->pipeline);
    g_free(subject->expanded);
    subject->pipeline = g_steal_pointer(&pipeline);
    subject->expanded = expanded;
    subject->quirks = pipeline_quirks(subject->pipeline);
    g_clear_pointer(&subject->added, g_free);
    g_clear_pointer(&subject->asked_for, g_free);
    /* A default pipeline names loop-simplify and lcssa itself, so they do not count as added. */
    if (!g_regex_match_simple("<O[0-3sz]>", subject->pipeline, G_REGEX_RAW, 0))
        subject->added = pipeline_added_passes(expanded, &subject->asked_for);
    return true;
}

static char *parse_with(void *runner, const char *text, char **expanded)
{
    return bridge_runner_parse(runner, text, expanded);
}

/* LLVM knows the passes of a back end only with that target's machine. */
static void suggest_triple(struct subject *subject, GError **error)
{
    static const char *const triples[] = {"x86_64-linux-gnu",
                                          "aarch64-linux-gnu",
                                          "riscv64-linux-gnu",
                                          "amdgcn-amd-amdhsa",
                                          "r600",
                                          "nvptx64-nvidia-cuda",
                                          "arm-linux-gnueabihf",
                                          "bpfel",
                                          "hexagon",
                                          "spirv64"};
    g_autofree char *own = spec_triple(&subject->spec);
    for (size_t i = 0; error && i < G_N_ELEMENTS(triples); i++) {
        g_autofree char *triple = LLVMNormalizeTargetTriple(triples[i]);
        const struct pipeline_parser here = {parse_with, runners_get(subject->runners, own, NULL)},
                                     there = {parse_with, runners_get(subject->runners, triple, NULL)};
        g_autofree char *nested_here = pipeline_normalize(&here, subject->spec.passes, NULL),
                        *nested_there = pipeline_normalize(&there, subject->spec.passes, NULL);
        if (nested_there && !nested_here) {
            g_autoptr(GError) unknown = g_steal_pointer(error);
            fail(error, "%s; it belongs to another target, so give -mtriple=%s", unknown->message,
                 triples[i]);
            return;
        }
    }
}

static bool open_code_generator(struct subject *subject, GError **error)
{
    const struct subject_spec *spec = &subject->spec;
    if (!spec->target.is_compiled)
        return (!spec->llc_path && !spec->level) || fail(error, "--llc and -O need --codegen");
    if (spec->level && !g_regex_match_simple("^[0-3]$", spec->level, G_REGEX_RAW, 0))
        return fail(error, "-O%s: the levels of the code generator are -O0 to -O3", spec->level);
    subject->generator_kind = spec->llc_path       ? &external_code_generator
                              : spec->library_path ? &llvm_lib_code_generator
                                                   : &linked_code_generator;
    subject->stubs = shared_cache_new();
    return (subject->generator = subject->generator_kind->open(spec, error)) != NULL;
}

struct subject *subject_open(const struct subject_spec *spec, GError **error)
{
    if (spec->target.triple && !target_check(&spec->target, NULL, error))
        return NULL;
    g_autoptr(scoped_subject) subject = g_new(struct subject, 1);
    *subject = (struct subject){
        .spec = spec_copy(spec), .steps.limit = SUBJECT_ALL_STEPS, .runners = runners_new(NULL, false)};
    if (!spec->timeout_ms)
        subject->spec.timeout_ms = SUBJECT_DEFAULT_TIMEOUT_MS;
    for (size_t i = 0; !subject->kind; i++)
        subject->kind = kinds[i]->is_named_by(spec) ? kinds[i] : NULL;
    subject->of_passes = subject->spec;
    if (spec->target.is_compiled)
        subject->of_passes.llvm_options = NULL;
    subject->self = subject->kind->open(&subject->of_passes, error);
    if (!subject->self || !open_code_generator(subject, error))
        return NULL;
    if (subject_set_passes(subject, spec->passes, error))
        return g_steal_pointer(&subject);
    suggest_triple(subject, error);
    return NULL;
}

void subject_close(struct subject *subject)
{
    if (subject->self)
        subject->kind->close(subject->self);
    if (subject->generator)
        subject->generator_kind->close(subject->generator);
    g_clear_pointer(&subject->stubs, shared_cache_free);
    runners_free(subject->runners);
    spec_clear(&subject->spec);
    g_free(subject->pipeline);
    g_free(subject->expanded);
    g_free(subject->added);
    g_free(subject->asked_for);
    g_free(subject->steps.next);
    g_free(subject);
}

const struct subject_spec *subject_spec(const struct subject *subject)
{
    return &subject->spec;
}

bool subject_is_in_process(const struct subject *subject)
{
    return subject->kind->is_in_process && (!subject->generator || subject->generator_kind->is_in_process);
}

const char *subject_pipeline(const struct subject *subject)
{
    return subject->pipeline;
}

const char *subject_expanded_pipeline(const struct subject *subject)
{
    return subject->expanded;
}

const char *subject_version(const struct subject *subject)
{
    return subject->generator ? subject->generator_kind->version(subject->generator)
                              : subject->kind->version(subject->self);
}

unsigned subject_major_version(const struct subject *subject)
{
    return (unsigned)g_ascii_strtoull(subject_version(subject), NULL, 10);
}

unsigned subject_rules_version(const struct subject *subject)
{
    return spec_has_passes(&subject->spec)
               ? (unsigned)g_ascii_strtoull(subject->kind->version(subject->self), NULL, 10)
               : subject_major_version(subject);
}

char *subject_program(const struct subject *subject)
{
    return subject->kind->program(subject->self);
}

const void *subject_code_address(const struct subject *subject)
{
    return subject->kind->code_address ? subject->kind->code_address(subject->self) : NULL;
}

unsigned subject_quirks(const struct subject *subject)
{
    return subject->quirks;
}

char *subject_pass_names(struct subject *subject)
{
    return subject->kind->pass_names(subject->self);
}

void subject_set_timeout(struct subject *subject, unsigned timeout_ms)
{
    subject->spec.timeout_ms = subject->of_passes.timeout_ms = timeout_ms;
}

void subject_limit_steps(struct subject *subject, int limit)
{
    subject->steps.limit = limit;
}

const struct subject_steps *subject_steps(const struct subject *subject)
{
    return &subject->steps;
}

enum subject_status subject_run(struct subject *subject, LLVMModuleRef *module,
                                const struct pass_observer *observer, char **message)
{
    subject->steps.count = 0;
    g_clear_pointer(&subject->steps.next, g_free);
    *message = NULL;
    if (subject->generator && g_str_equal(subject->pipeline, NO_PASSES))
        return SUBJECT_DONE;
    return subject->kind->run(subject->self, subject->pipeline, &subject->steps, module, observer, message);
}

bool subject_generates_code(const struct subject *subject)
{
    return subject->generator != NULL;
}

static enum subject_status compile_as(struct subject *subject, const char *pass, LLVMModuleRef module,
                                      struct compilation *result)
{
    crash_context_set_pass(pass);
    if (subject->generator_kind->is_in_process)
        crash_context_return_to_subject();
    enum subject_status status = subject->generator_kind->compile(subject->generator, module, result);
    crash_context_leave_subject();
    crash_context_set_pass("");
    return status;
}

enum subject_status subject_compile(struct subject *subject, LLVMModuleRef module, struct compilation *result)
{
    result->steps = subject->steps.limit == SUBJECT_ALL_STEPS ? NULL : &subject->steps;
    return compile_as(subject, "", module, result);
}

GBytes *subject_compile_stub(struct subject *subject, const char *text)
{
    GBytes *known = shared_cache_get(subject->stubs, text);
    if (known)
        return known;
    g_auto(scoped_context) context = context_new();
    g_auto(scoped_compilation) result = {.type = LLVMObjectFile};
    LLVMModuleRef module = module_from_text(context, text);
    g_autofree char *problem = module ? module_verify(module) : NULL;
    if (!module || problem || compile_as(subject, SUBJECT_STUB_PASS, module, &result) != SUBJECT_DONE)
        return NULL;
    shared_cache_put(subject->stubs, text, result.output);
    return g_steal_pointer(&result.output);
}

static bool is_translated(const struct subject *subject)
{
    return subject_major_version(subject) != LLVM_VERSION_MAJOR;
}

bool subject_has_incidental_changes(const struct subject *subject)
{
    return !subject->generator && (subject->added || is_translated(subject)) &&
           subject->steps.limit == SUBJECT_ALL_STEPS;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(value_name(*(const LLVMValueRef *)a), value_name(*(const LLVMValueRef *)b));
}

/* A version that renames an intrinsic moves its declaration. */
static void sort_intrinsics(LLVMModuleRef module)
{
    g_autoptr(GPtrArray) intrinsics = g_ptr_array_new();
    FOR_EACH_FUNCTION(function, module)
        if (LLVMGetIntrinsicID(function))
            g_ptr_array_add(intrinsics, function);
    g_ptr_array_sort(intrinsics, compare_names);
    for (unsigned i = 0; i < intrinsics->len; i++)
        global_move_to(intrinsics->pdata[i], module);
}

/* The fingerprint of what that version of LLVM can express of the module, or 0. */
static uint64_t fingerprint_for(LLVMModuleRef module, unsigned major_version)
{
    g_autofree char *text = module_to_text_for(module, major_version, false);
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef copy = module_from_text(context, text);
    if (!copy)
        return 0;
    sort_intrinsics(copy);
    return module_fingerprint(copy);
}

bool subject_may_respell(const struct subject *subject)
{
    return spec_has_passes(&subject->spec) && subject_rules_version(subject) > LLVM_VERSION_MAJOR;
}

bool subject_round_trips(struct subject *subject, LLVMModuleRef *module)
{
    uint64_t sent = fingerprint_for(*module, NEWEST_TRANSLATED_VERSION);
    g_autofree char *message = NULL;
    struct subject_steps steps = {.limit = SUBJECT_ALL_STEPS};
    return subject->kind->run(subject->self, NO_PASSES, &steps, module, NULL, &message) == SUBJECT_DONE &&
           fingerprint_for(*module, NEWEST_TRANSLATED_VERSION) == sent;
}

/* False if those of the added passes that the user has also asked for change the module. */
static bool run_added_passes(struct subject *subject, LLVMModuleRef module)
{
    struct bridge_runner *runner = runners_get(subject->runners, LLVMGetTarget(module), NULL);
    if (!runner)
        return false;
    if (subject->asked_for) {
        uint64_t before = module_fingerprint(module);
        g_free(bridge_runner_run(runner, subject->asked_for, module, NULL));
        if (module_fingerprint(module) != before)
            return false;
    }
    g_free(bridge_runner_run(runner, subject->added, module, NULL));
    return true;
}

static bool may_be_translated_to(LLVMValueRef old, LLVMValueRef new)
{
    bool may = new && inst_opcode(old) == inst_opcode(new) && operand_count(old) == operand_count(new) &&
               !(inst_flags(new) & ~inst_flags(old));
    for (unsigned i = 0; may && i < operand_count(old); i++)
        may = LLVMIsConstant(operand(old, i)) == LLVMIsConstant(operand(new, i));
    return may;
}

/* A quick test, which spares most modules the translation of both sides. */
static bool has_rewritten_instruction(LLVMModuleRef input, LLVMModuleRef output)
{
    FOR_EACH_FUNCTION(old, input) {
        LLVMValueRef new = LLVMGetNamedFunction(output, value_name(old));
        LLVMBasicBlockRef block = new ? LLVMGetFirstBasicBlock(new) : NULL;
        for (LLVMBasicBlockRef old_block = LLVMGetFirstBasicBlock(old); block && old_block;
             old_block = LLVMGetNextBasicBlock(old_block), block = LLVMGetNextBasicBlock(block)) {
            LLVMValueRef next = LLVMGetFirstInstruction(block);
            FOR_EACH_INST(inst, old_block) {
                if (!may_be_translated_to(inst, next))
                    return true;
                next = LLVMGetNextInstruction(next);
            }
        }
    }
    return false;
}

bool subject_change_is_incidental(struct subject *subject, LLVMModuleRef input, LLVMModuleRef output)
{
    if ((subject->added && !run_added_passes(subject, input)) ||
        module_instruction_count(input) != module_instruction_count(output))
        return false;
    if (module_fingerprint(input) == module_fingerprint(output))
        return true;
    uint64_t print = is_translated(subject) && !has_rewritten_instruction(input, output)
                         ? fingerprint_for(input, subject_major_version(subject))
                         : 0;
    return print && print == fingerprint_for(output, subject_major_version(subject));
}

unsigned subject_batch_size(const struct subject *subject)
{
    return subject->kind->batch_size && !subject->generator
               ? subject->kind->batch_size(subject->self, subject->pipeline)
               : 1;
}

void subject_prefetch(struct subject *subject, const LLVMModuleRef *modules, unsigned count)
{
    if (subject_batch_size(subject) > 1)
        subject->kind->prefetch(subject->self, subject->pipeline, modules, count);
}
