#include "subjects/external_opt/process.h"

#include "subjects/other_version.h"
#include "subjects/tool.h"

struct opt_binary {
    const struct subject_spec *spec;
    char *version;
    GHashTable *options; /* option -> NULL unless this opt takes it */
    GHashTable *parses;  /* pipeline -> '+' and its expansion, or '-' and the complaint */
};

static char **command_line(const struct subject_spec *spec, const char *const *arguments)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, spec->opt_path);
    for (const char *const *plugin = spec->plugins; plugin && *plugin; plugin++) {
        g_autofree char *option = g_strconcat("-load-pass-plugin=", *plugin, NULL);
        g_strv_builder_add(words, option);
    }
    if (spec->llvm_options)
        g_strv_builder_addv(words, (const char **)spec->llvm_options);
    g_strv_builder_addv(words, (const char **)arguments);
    return g_strv_builder_end(words);
}

static tool_result execute(const struct opt_binary *opt, const char *const *arguments, GBytes *input,
                           unsigned timeout_ms)
{
    g_auto(GStrv) words = command_line(opt->spec, arguments);
    return tool_run((const char *const *)words, input, timeout_ms);
}

/* opt only warns of a processor or feature that it does not know, and may crash later. */
static bool knows_target(const struct opt_binary *opt, GError **error)
{
    /* Without a triple, a processor that the host's target lacks is meant for the target of the files. */
    struct subject_spec spec = *opt->spec;
    if (!target_is_named(&spec.target) || (!spec.target.triple && !target_check(&spec.target, NULL, NULL)))
        return true;
    g_autofree char *triple = spec_triple(&spec);
    spec.target.triple = triple;
    spec.target.cpu = target_cpu(&spec.target);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    spec_spell_target(&spec, builder);
    g_strv_builder_add(builder, "-disable-output");
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_auto(tool_result) result = execute(opt, (const char *const *)words, NULL, TOOL_QUESTION_TIMEOUT_MS);
    return (!result.wait_status && !strstr(result.messages, "not a recognized")) ||
           fail(error, "it does not know this target: %.*s", (int)strcspn(result.messages, "\n"),
                result.messages);
}

struct opt_binary *opt_binary_open(const struct subject_spec *spec, GError **error)
{
    struct opt_binary *opt = g_new0(struct opt_binary, 1);
    opt->spec = spec;
    opt->options = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    opt->parses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(tool_result) result =
        execute(opt, (const char *[]){"--version", NULL}, NULL, TOOL_QUESTION_TIMEOUT_MS);
    if ((opt->version = tool_version(&result, "opt", error)) && knows_target(opt, error))
        return opt;
    g_prefix_error(error, "%s: ", spec->opt_path);
    opt_binary_close(opt);
    return NULL;
}

void opt_binary_close(struct opt_binary *opt)
{
    g_hash_table_unref(opt->options);
    g_hash_table_unref(opt->parses);
    g_free(opt->version);
    g_free(opt);
}

const char *opt_binary_version(const struct opt_binary *opt)
{
    return opt->version;
}

char *opt_binary_pass_names(struct opt_binary *opt)
{
    g_auto(tool_result) result =
        execute(opt, (const char *[]){"--print-passes", NULL}, NULL, TOOL_QUESTION_TIMEOUT_MS);
    g_autofree char *names = tool_output_text(&result);
    return g_strconcat(names, "\n", NULL);
}

/* Reads and verifies `input` and builds the pipeline, but runs nothing. Returns opt's complaint, or NULL. */
static char *rehearse(const struct opt_binary *opt, const char *pipeline, GBytes *input, char **expanded)
{
    g_autofree char *passes = g_strconcat("-passes=", pipeline, NULL);
    const char *arguments[] = {passes, "-print-pipeline-passes", "-disable-output", NULL};
    g_auto(tool_result) result = execute(opt, arguments, input, TOOL_QUESTION_TIMEOUT_MS);
    g_autofree char *printed = tool_output_text(&result);
    /* The status does not tell: opt fails when it cannot parse back the class name of a plugin's pass. */
    if (!*printed)
        return *result.messages ? g_steal_pointer(&result.messages) : g_strdup("opt ended without a message");
    /* opt puts the verifier after the pipeline, and in LLVM 15 before it too. */
    if (g_str_has_suffix(printed, ",verify"))
        printed[strlen(printed) - strlen(",verify")] = 0;
    *expanded = g_strdup(printed + (g_str_has_prefix(printed, "verify,") ? strlen("verify,") : 0));
    return NULL;
}

char *opt_binary_parse(struct opt_binary *opt, const char *pipeline, char **expanded)
{
    char *answer = g_hash_table_lookup(opt->parses, pipeline);
    if (!answer) {
        g_autofree char *printed = NULL;
        g_autofree char *triple = spec_triple(opt->spec);
        g_autofree char *empty = g_strdup_printf("target triple = \"%s\"\n", triple);
        g_autoptr(GBytes) module = g_bytes_new(empty, strlen(empty));
        g_autofree char *problem = rehearse(opt, pipeline, module, &printed);
        answer = g_strconcat(problem ? "-" : "+", problem ? problem : printed, NULL);
        g_hash_table_insert(opt->parses, g_strdup(pipeline), answer);
    }
    if (*answer == '-')
        return g_strdup(answer + 1);
    *expanded = g_strdup(answer + 1);
    return NULL;
}

/* What the verifier printed, without the log of steps before it and the stack dump after it. */
static char *verifier_complaint(const char *messages)
{
    const char *end = strstr(messages, "LLVM ERROR: Broken module found");
    end = end ? end : strstr(messages, "LLVM ERROR: Broken function found");
    if (!end)
        return NULL;
    while (g_str_has_prefix(messages, "BISECT: "))
        messages = strchr(messages, '\n') + 1;
    return g_strchomp(g_strndup(messages, (size_t)(end - messages)));
}

static bool takes_option(struct opt_binary *opt, const char *option)
{
    void *answer;
    if (!g_hash_table_lookup_extended(opt->options, option, NULL, &answer)) {
        g_auto(tool_result) result =
            execute(opt, (const char *[]){option, "-disable-output", NULL}, NULL, TOOL_QUESTION_TIMEOUT_MS);
        answer = result.started && !result.wait_status ? opt : NULL;
        g_hash_table_insert(opt->options, g_strdup(option), answer);
    }
    return answer != NULL;
}

enum subject_status opt_binary_run(struct opt_binary *opt, const struct opt_job *job, GBytes **output,
                                   char **messages)
{
    g_autofree char *passes = g_strconcat("-passes=", job->pipeline, NULL);
    g_autofree char *limit = job->step_limit == SUBJECT_ALL_STEPS
                                 ? NULL
                                 : g_strdup_printf("-opt-bisect-limit=%d", job->step_limit);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char *const *option = job->options; option && *option; option++)
        if (takes_option(opt, *option))
            g_strv_builder_add(builder, *option);
    if (version_writes_text(opt->version))
        g_strv_builder_add(builder, "-S");
    g_strv_builder_add_many(builder, passes, limit, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(tool_result) result = execute(opt, (const char *const *)arguments, job->input, job->timeout_ms);
    if (!result.started || (result.wait_status == 0 && g_bytes_get_size(result.output))) {
        *messages = g_steal_pointer(&result.messages);
        *output = result.started ? g_steal_pointer(&result.output) : NULL;
        return result.started ? SUBJECT_DONE : SUBJECT_UNUSABLE;
    }
    g_autofree char *expanded = NULL, *rejection = rehearse(opt, job->pipeline, job->input, &expanded);
    if (rejection) {
        *messages = version_rejection(opt->version, rejection);
        return SUBJECT_UNUSABLE;
    }
    if ((*messages = verifier_complaint(result.messages)))
        return SUBJECT_INVALID;
    *messages = tool_describe_end(&result, "opt", job->timeout_ms);
    return tool_timed_out(&result) ? SUBJECT_HUNG : SUBJECT_CRASHED;
}
