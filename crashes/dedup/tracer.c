/* A request is the GVariant (pipeline, module, watched blocks), and its reply is the blocks. */
#include "crashes/dedup/tracer.h"

#include "base/compare.h"
#include "base/crash_context.h"
#include "ir/module.h"
#include "subjects/coverage/breakpoints.h"

#define REQUEST_TYPE "(ayayau)"

/* For the copy of libLLVM's code that holds the breakpoints. */
static const size_t patched_code_bytes = (size_t)256 << 20;

/* Planting breakpoints in all of libLLVM takes long, so plugins and pf- passes have a process without them.
 */
struct traced_code {
    struct subject *subject;
    bool has_llvm;
    struct worker *worker;
    struct coverage *coverage; /* only in the child */
};

struct tracer {
    struct subject_process *process;
    struct traced_code own, all;
    unsigned runs;
};

static bool is_traced(const struct traced_code *code, uint32_t block)
{
    return !code->has_llvm || block % LLVM_BLOCK_STRIDE == 0;
}

/* Without `watched`, it watches every block that is traced. */
static GBytes *run(struct traced_code *code, const char *text, const uint32_t *watched, uint32_t count)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, text);
    const uint32_t *blocks = watched ? watched : coverage_hit_blocks(code->coverage, &count);
    for (uint32_t i = 0; i < count; i++)
        if (is_traced(code, blocks[i]))
            coverage_watch(code->coverage, blocks[i]);
    g_autofree char *message = NULL;
    crash_context_enter_subject();
    subject_run(code->subject, &module, coverage_observer(code->coverage), &message);
    crash_context_leave_subject();
    coverage_take_new(code->coverage);
    if (!watched)
        coverage_hit_blocks(code->coverage, &count);
    g_autoptr(GArray) reached = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++)
        if (is_traced(code, blocks[i]) && coverage_reached_again(code->coverage, blocks[i]))
            g_array_append_val(reached, blocks[i]);
    g_array_sort(reached, compare_uint32);
    return g_bytes_new(reached->data, reached->len * sizeof(uint32_t));
}

static GBytes *serve(void *context, GBytes *bytes)
{
    struct traced_code *code = context;
    g_autoptr(GVariant) request =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(REQUEST_TYPE), bytes, true));
    const char *pipeline, *text;
    g_autoptr(GVariant) list = NULL;
    g_variant_get(request, "(^&ay^&ay@au)", &pipeline, &text, &list);
    size_t count;
    const uint32_t *watched = g_variant_get_fixed_array(list, &count, sizeof(uint32_t));
    if (!code->coverage)
        code->coverage = (code->has_llvm ? coverage_new : coverage_new_without_llvm)(code->subject, NULL);
    if (!code->coverage || !coverage_arm(code->coverage, NULL) ||
        !subject_set_passes(code->subject, pipeline, NULL))
        return g_bytes_new(NULL, 0);
    if (!count) /* A first run also initializes static variables, which says nothing about the module. */
        g_bytes_unref(run(code, text, &(uint32_t){0}, 0));
    return run(code, text, count ? watched : NULL, (uint32_t)count);
}

struct tracer *tracer_new(struct subject *subject, struct subject_process *process)
{
    struct tracer *tracer = g_new(struct tracer, 1);
    *tracer = (struct tracer){process, {subject, .has_llvm = false}, {subject, .has_llvm = true}, 0};
    struct worker_limits limits = WORKER_DEFAULT_LIMITS;
    limits.memory_bytes = subject_process_limits(process).memory_bytes + patched_code_bytes;
    tracer->own.worker = worker_new(serve, &tracer->own, &limits);
    tracer->all.worker = worker_new(serve, &tracer->all, &limits);
    return tracer;
}

void tracer_free(struct tracer *tracer)
{
    worker_free(tracer->own.worker);
    worker_free(tracer->all.worker);
    g_free(tracer);
}

struct subject_process *tracer_process(const struct tracer *tracer)
{
    return tracer->process;
}

unsigned tracer_runs(const struct tracer *tracer)
{
    return tracer->runs;
}

static GArray *ask(struct traced_code *code, const char *text, const char *pipeline, const GArray *watched)
{
    GVariant *list = g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, watched ? watched->data : NULL,
                                               watched ? watched->len : 0, sizeof(uint32_t));
    g_autoptr(GVariant) request = g_variant_ref_sink(g_variant_new("(^ay^ay@au)", pipeline, text, list));
    g_auto(scoped_death) death = {0};
    g_autoptr(GBytes) reply =
        worker_call(code->worker, g_variant_get_data(request), g_variant_get_size(request), &death);
    return reply ? g_array_append_vals(g_array_new(false, false, sizeof(uint32_t)),
                                       g_bytes_get_data(reply, NULL),
                                       g_bytes_get_size(reply) / sizeof(uint32_t))
                 : NULL;
}

/* The blocks of libLLVM get this bit, by which tracer_watch knows the process to ask. */
static const uint32_t of_llvm = 1u << 31;

static GArray *flip_llvm_bit(GArray *blocks)
{
    for (unsigned i = 0; blocks && i < blocks->len; i++)
        g_array_index(blocks, uint32_t, i) ^= of_llvm;
    return blocks;
}

GArray *tracer_run(struct tracer *tracer, const char *text, const char *pipeline)
{
    const char *const *plugins = subject_spec(tracer->own.subject)->plugins;
    if (!subject_is_in_process(tracer->own.subject) || g_str_equal(pipeline, NO_PASSES))
        return NULL;
    tracer->runs++;
    g_autoptr(GArray) own =
        (plugins && *plugins) || strstr(pipeline, "pf-") ? ask(&tracer->own, text, pipeline, NULL) : NULL;
    if (own && own->len)
        return g_steal_pointer(&own);
    g_autoptr(GArray) all = flip_llvm_bit(ask(&tracer->all, text, pipeline, NULL));
    return all && all->len ? g_steal_pointer(&all) : NULL;
}

bool trace_is_of_llvm(const GArray *trace)
{
    return g_array_index(trace, uint32_t, 0) & of_llvm;
}

GArray *tracer_watch(struct tracer *tracer, const char *text, const char *pipeline, const GArray *watched)
{
    tracer->runs++;
    if (!trace_is_of_llvm(watched))
        return ask(&tracer->own, text, pipeline, watched);
    g_autoptr(GArray) numbers = flip_llvm_bit(g_array_copy((GArray *)watched));
    return flip_llvm_bit(ask(&tracer->all, text, pipeline, numbers));
}
