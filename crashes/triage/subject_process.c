/* A request is a `struct request` and then strings, each with its NUL: pipeline, text, and the first input. A
 * pair has its output in the place of the pipeline.
 */
#include "crashes/triage/subject_process.h"

#include "base/crash_context.h"
#include "base/heap_perturb.h"
#include "crashes/store/trust.h"
#include "ir/module.h"
#include "ir/module_text.h"
#include "oracles/judge/verdict_io.h"

enum task { TASK_JUDGE, TASK_JUDGE_PAIR, TASK_TRANSFORM, TASK_ASSEMBLE, TASK_NEST };

struct request {
    enum task task;
    int step_limit;
    bool keep_use_order;
    unsigned heap;
    struct judge_options options;
};

struct subject_process {
    struct subject *subject;
    struct judge_options options;
    struct worker_limits limits;
    struct worker *worker;
    /* Only in the child. */
    struct judge *judge;
    char *pipeline; /* NULL, or what the subject was last set to */
};

static GBytes *judge_request(struct subject_process *process, struct request *request,
                             const char *const *strings)
{
    if (!process->judge)
        process->judge = judge_new();
    g_autoptr(GBytes) text = g_bytes_new_static(strings[1], strlen(strings[1]));
    struct test_case test_case = test_case_from_bytes(text);
    request->options.search.first_input = strings[2] ? strings + 2 : NULL;
    g_auto(scoped_judgement) result = {0};
    if (request->task == TASK_JUDGE) {
        judge_case(process->judge, &test_case, process->subject, &request->options, &result);
    } else {
        g_auto(scoped_context) context = context_new();
        judge_pair(process->judge, module_from_text(context, strings[1]),
                   module_from_text(context, strings[0]), &request->options, &result);
    }
    return judgement_to_bytes(&result);
}

/* The reply is a count of steps and three strings, of which the empty one stands for none. */
static GBytes *pack_output(const char *text, const char *pipeline, const struct subject_steps *steps)
{
    GString *reply = g_string_new_len((const char *)&steps->count, sizeof steps->count);
    const char *strings[] = {pipeline, steps->next, text};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_string_append_len(reply, strings[i] ? strings[i] : "",
                            strings[i] ? (gssize)strlen(strings[i]) + 1 : 1);
    return g_string_free_to_bytes(reply);
}

static GBytes *transform_request(struct subject_process *process, const struct request *request,
                                 const char *input)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = request->task == TASK_NEST ? NULL : module_from_text(context, input);
    g_autofree char *message = NULL, *text = NULL;
    /* The steps of a code generator are known only once it has run. */
    bool counts_steps = request->step_limit != SUBJECT_ALL_STEPS && g_str_equal(process->pipeline, NO_PASSES);
    bool compiles =
        subject_generates_code(process->subject) && (counts_steps || request->task == TASK_ASSEMBLE);
    crash_context_enter_subject();
    bool has_output = module && subject_run(process->subject, &module, NULL, &message) == SUBJECT_DONE;
    if (has_output && !compiles) /* this takes the attributes off intrinsics, which changes their code */
        text = text_of_module(module, request->keep_use_order);
    crash_context_leave_subject();
    g_auto(scoped_compilation) assembly = {.type = LLVMAssemblyFile};
    if (has_output && compiles && subject_compile(process->subject, module, &assembly) == SUBJECT_DONE)
        text = g_utf8_make_valid(g_bytes_get_data(assembly.output, NULL),
                                 (gssize)g_bytes_get_size(assembly.output));
    return pack_output(text, subject_pipeline(process->subject), subject_steps(process->subject));
}

static GBytes *refuse(enum task task, GError *error)
{
    if (task == TASK_JUDGE)
        return judgement_to_bytes(&(struct judgement){.verdict = VERDICT_ERROR, .reason = error->message});
    return pack_output(NULL, NULL, &(struct subject_steps){0});
}

/* A pipeline may come from someone else's file, as with --known or a resumed campaign. */
static bool set_pipeline(struct subject *subject, const char *pipeline, GError **error)
{
    g_autofree char *pass = trust_find_file_pass(pipeline, subject_spec(subject)->passes);
    return pass ? fail(error, "%s opens files or starts a program, and -passes does not name it", pass)
                : subject_set_passes(subject, pipeline, error);
}

static GBytes *serve(void *context, GBytes *bytes)
{
    struct subject_process *process = context;
    size_t size_bytes;
    const char *data = g_bytes_get_data(bytes, &size_bytes);
    struct request request;
    memcpy(&request, data, sizeof request);
    g_autoptr(GPtrArray) list = g_ptr_array_new_null_terminated(4, NULL, true);
    for (const char *at = data + sizeof request; at < data + size_bytes; at += strlen(at) + 1)
        g_ptr_array_add(list, (void *)at);
    const char *const *strings = (const char *const *)list->pdata;

    if (request.task == TASK_JUDGE_PAIR)
        return judge_request(process, &request, strings);
    g_autoptr(GError) error = NULL;
    /* To parse a pipeline again would start another opt. */
    if (!process->pipeline && subject_spec(process->subject)->verbatim)
        process->pipeline = g_strdup(subject_pipeline(process->subject));
    if (g_strcmp0(strings[0], process->pipeline) != 0) {
        if (!set_pipeline(process->subject, strings[0], &error))
            return refuse(request.task, error);
        g_free(process->pipeline);
        process->pipeline = g_strdup(strings[0]);
    }
    subject_prefetch(process->subject, NULL,
                     0); /* forgets the results of a batch: here each case runs alone */
    subject_set_timeout(process->subject, (unsigned)MIN(process->limits.cpu_seconds * 1000, G_MAXINT));
    subject_limit_steps(process->subject, request.step_limit);
    if (request.heap)
        heap_perturb(request.heap);
    return request.task == TASK_JUDGE ? judge_request(process, &request, strings)
                                      : transform_request(process, &request, strings[1]);
}

struct subject_process *subject_process_new(struct subject *subject, const struct judge_options *options,
                                            const struct worker_limits *limits)
{
    struct subject_process *process = g_new0(struct subject_process, 1);
    process->subject = subject;
    process->options = *options;
    process->options.observer = NULL;
    process->options.inspect_output = NULL;
    process->limits =
        (struct worker_limits){limits->cpu_seconds, limits->memory_bytes, .share_output = false};
    process->worker = worker_new(serve, process, &process->limits);
    return process;
}

void subject_process_stop(struct subject_process *process)
{
    worker_stop(process->worker);
}

void subject_process_free(struct subject_process *process)
{
    worker_free(process->worker);
    g_free(process);
}

const struct subject *subject_process_subject(const struct subject_process *process)
{
    return process->subject;
}

struct judge_options *subject_process_options(struct subject_process *process)
{
    return &process->options;
}

struct worker_limits subject_process_limits(const struct subject_process *process)
{
    return process->limits;
}

double subject_process_timeout(const struct subject_process *process)
{
    return process->limits.cpu_seconds;
}

void subject_process_set_timeout(struct subject_process *process, double cpu_seconds)
{
    if (cpu_seconds == process->limits.cpu_seconds)
        return;
    process->limits.cpu_seconds = cpu_seconds;
    worker_free(process->worker);
    process->worker = worker_new(serve, process, &process->limits);
}

static GBytes *ask(struct subject_process *process, enum task task, const struct experiment *experiment,
                   struct death *death)
{
    struct request request = {task, experiment->limited ? experiment->steps : SUBJECT_ALL_STEPS,
                              experiment->keep_use_order, experiment->heap, process->options};
    g_autoptr(GString) message = g_string_new_len((const char *)&request, sizeof request);
    g_string_append_c(g_string_append(message, experiment->pipeline), 0);
    g_string_append_c(g_string_append(message, experiment->text), 0);
    for (char *const *word = experiment->first_input; word && *word; word++)
        g_string_append_c(g_string_append(message, *word), 0);
    crash_context_step();
    if (experiment->heap)
        worker_stop(process->worker);
    GBytes *reply = worker_call(process->worker, message->str, message->len, death);
    if (experiment->heap)
        worker_stop(process->worker);
    if (reply || (death->cause != DEATH_KILLED && (death->was_fresh || death->cause == DEATH_STALL)))
        return reply;
    /* Being killed from outside says nothing about the case, and earlier cases may have worn the process out.
     */
    death_clear(death);
    return worker_call(process->worker, message->str, message->len, death);
}

static void ask_for_judgement(struct subject_process *process, enum task task,
                              const struct experiment *experiment, struct judgement *result)
{
    g_auto(scoped_death) death = {0};
    g_autoptr(GBytes) reply = ask(process, task, experiment, &death);
    if (reply)
        judgement_from_bytes(reply, result);
    else
        judgement_from_death(&death, result);
}

void subject_process_judge(struct subject_process *process, const struct experiment *experiment,
                           struct judgement *result)
{
    ask_for_judgement(process, TASK_JUDGE, experiment, result);
}

void subject_process_judge_pair(struct subject_process *process, const char *input, const char *output,
                                char *const *first_input, struct judgement *result)
{
    ask_for_judgement(process, TASK_JUDGE_PAIR,
                      &(struct experiment){input, output, .first_input = first_input}, result);
}

static subject_output ask_for_output(struct subject_process *process, enum task task,
                                     const struct experiment *experiment)
{
    g_auto(scoped_death) death = {0};
    g_autoptr(GBytes) reply = ask(process, task, experiment, &death);
    subject_output output = {0};
    if (!reply)
        return output;
    const char *at = g_bytes_get_data(reply, NULL);
    memcpy(&output.step_count, at, sizeof output.step_count);
    at += sizeof output.step_count;
    char **strings[] = {&output.pipeline, &output.next_pass, &output.text};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++, at += strlen(at) + 1)
        *strings[i] = *at ? g_strdup(at) : NULL;
    return output;
}

subject_output subject_process_transform(struct subject_process *process, const struct experiment *experiment)
{
    return ask_for_output(process, TASK_TRANSFORM, experiment);
}

char *subject_process_assemble(struct subject_process *process, const struct experiment *experiment)
{
    g_auto(subject_output) output = ask_for_output(process, TASK_ASSEMBLE, experiment);
    return g_steal_pointer(&output.text);
}

char *subject_process_nest(struct subject_process *process, const char *pipeline)
{
    g_auto(subject_output) output =
        ask_for_output(process, TASK_NEST, &(struct experiment){.text = "", .pipeline = pipeline});
    return g_steal_pointer(&output.pipeline);
}

void subject_output_clear(subject_output *output)
{
    g_free(output->text);
    g_free(output->pipeline);
    g_free(output->next_pass);
    *output = (subject_output){0};
}
