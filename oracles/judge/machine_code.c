#include "oracles/judge/machine_code.h"

#include "oracles/interp/vscale.h"
#include "oracles/judge/comparison.h"
#include "oracles/native/native_runner.h"
#include "oracles/native/runtime_process.h"
#include "subjects/codegen/llc_options.h"

/* The source says how to call the machine code, and how it calls out. */
static const char *find_changed_interface(const struct program *source, const struct program *target)
{
    if (source->constructors.count || target->constructors.count)
        return "constructors that the passes may have changed";
    VEC_FOR_EACH(symbol, &source->symbols) {
        const struct symbol *other =
            (*symbol)->is_visible ? program_find_symbol(target, (*symbol)->name) : NULL;
        if (other && (other->kind != (*symbol)->kind || other->size_bytes != (*symbol)->size_bytes ||
                      (other->kind == SYMBOL_FUNCTION &&
                       other->function->signature.type_hash != (*symbol)->function->signature.type_hash)))
            return "a symbol whose type the passes have changed";
    }
    return NULL;
}

static void compare(struct pipeline_run *run, const struct executable *executable, bool is_transformed)
{
    const struct case_state *state = run->state;
    const struct architecture *architecture = executable->image.architecture;
    const struct native_target target = {
        executable, is_transformed,
        ~(llvm_option_vscales(subject_spec(state->subject)->llvm_options) & architecture->vscales)};
    struct program program = *run->source;
    program.has_plain_nans &= !executable->obstacles.makes_nan_payloads;
    const struct compared_side source = {&program, run->scalable_input};
    struct refine_options search = *run->search;
    search.runner = state->native_runner;
    search.left_out = &executable->obstacles.functions;
    native_runner_load(state->native_runner, &target);
    struct refinement refinement;
    const struct cpu_binding binding = cpu_binding_begin();
    comparison_run(&(struct comparison){source, source, .excluded_vscales = target.excluded_vscales},
                   state->refiner, &search, &refinement);
    cpu_binding_end(&binding);
    judgement_from_refinement(run->result, &refinement);
    if (run->result->verdict == VERDICT_MISCOMPILE) {
        run->result->counterexample.is_native = true;
        run->result->stand_alone = native_runner_take_stand_alone(state->native_runner);
    }
    if (run->result->verdict != VERDICT_AGREES)
        return;
    g_autofree char *processor = architecture_describe_processor(architecture);
    judgement_conclude(run->result, VERDICT_AGREES,
                       g_strconcat(run->result->reason, ", with the machine code run ", processor, NULL));
}

/* To an observer, such as that of coverage, the whole code generator is one pass. */
static enum subject_status compile_observed(const struct case_state *state, LLVMModuleRef module,
                                            struct compilation *compilation)
{
    const struct pass_observer *observer = state->run_count == 1 ? state->options->observer : NULL;
    if (observer && observer->before)
        observer->before(observer->context, "llc", NULL);
    enum subject_status status = subject_compile(state->subject, module, compilation);
    if (observer && observer->reported_change)
        observer->reported_change(observer->context, "llc");
    if (observer && observer->after)
        observer->after(observer->context, "llc");
    return status;
}

void pipeline_run_machine_code(struct pipeline_run *run)
{
    const struct case_state *state = run->state;
    struct judgement *result = run->result;
    if (!subject_generates_code(state->subject) || !run->has_output || verdict_is_fault(result->verdict))
        return;
    bool is_transformed = result->changed, compares = !state->options->no_semantics;
    uint32_t instructions = result->instructions;
    judgement_clear(result);
    *result = (struct judgement){.instructions = instructions, .changed = true};
    const char *foreign = find_foreign_type(run->module);
    if (foreign) {
        result->changed = false;
        judgement_conclude(result, VERDICT_INCONCLUSIVE, g_strdup(foreign));
        return;
    }
    g_auto(scoped_executable) executable = {0};
    if (compares) {
        const struct program *target = !is_transformed ? run->source : run->target;
        executable =
            executable_plan(state->arena, run->module, target, subject_major_version(state->subject));
        if (is_transformed && !executable.obstacles.to_running)
            executable.obstacles.to_running = find_changed_interface(run->source, target);
    }
    g_auto(scoped_compilation) compilation = {.type = LLVMObjectFile};
    enum subject_status status = compile_observed(state, run->module, &compilation);
    if (status != SUBJECT_DONE) {
        result->changed = false;
        pipeline_run_fail(run, status, compilation.message);
        return;
    }
    if (!compares) {
        judgement_conclude(result, VERDICT_AGREES, g_strdup("the module compiles; meaning was not compared"));
        return;
    }
    executable_link(&executable, compilation.output, state->subject);
    if (executable.obstacles.to_running) {
        judgement_conclude(result, VERDICT_INCONCLUSIVE,
                           g_utf8_make_valid(executable.obstacles.to_running, -1));
        return;
    }
    compare(run, &executable, is_transformed);
    if (result->verdict == VERDICT_AGREES && compilation.fell_back &&
        llc_expects_global_isel(subject_spec(state->subject))) {
        judgement_conclude(result, VERDICT_INCONCLUSIVE,
                           g_strdup("GlobalISel left a function to SelectionDAG"));
        result->checked = false;
    }
}
