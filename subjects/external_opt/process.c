/*
 * opt's three standard streams are files in memory, so nothing can block on a pipe, and the kernel's timers
 * enforce the time limit, so nothing polls. The limit counts CPU time: a busy machine makes no hang.
 */
#include "subjects/external_opt/process.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OLDEST_MAJOR_VERSION = 15,
    QUESTION_TIMEOUT_MS = 20000,
    IDLE_TIMEOUT_FACTOR = 20, /* an opt that waits rather than computes gets this many times its limit */
    STREAM_MAX_BYTES = 256 << 20,
};

struct opt_binary {
    const struct subject_spec *spec;
    char *version;
    GHashTable *options; /* option -> NULL unless this opt takes it */
    GHashTable *parses;  /* pipeline -> '+' and its expansion, or '-' and the complaint */
};

typedef struct {
    int wait_status;
    GBytes *output;
    char *messages;
    bool started;
} opt_result;

static void opt_result_clear(opt_result *result)
{
    g_clear_pointer(&result->output, g_bytes_unref);
    g_clear_pointer(&result->messages, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(opt_result, opt_result_clear)

static void start_timer(int which, uint64_t duration_ms)
{
    struct timeval duration = {(time_t)(duration_ms / 1000), (suseconds_t)(duration_ms % 1000 * 1000)};
    setitimer(which, &(struct itimerval){.it_value = duration}, NULL);
}

/* In a group of its own, opt never sees Ctrl-C, which would look like a crash. It dies with its parent. */
static void confine_child(void *data)
{
    unsigned timeout_ms = GPOINTER_TO_UINT(data);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPROF, SIG_DFL);
    signal(SIGALRM, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){STREAM_MAX_BYTES, STREAM_MAX_BYTES});
    start_timer(ITIMER_PROF, timeout_ms);
    start_timer(ITIMER_REAL, (uint64_t)timeout_ms * IDLE_TIMEOUT_FACTOR);
}

static GBytes *take_stream(int descriptor)
{
    GMappedFile *file = g_mapped_file_new_from_fd(descriptor, false, NULL);
    GBytes *bytes = file ? g_mapped_file_get_bytes(file) : g_bytes_new(NULL, 0);
    g_clear_pointer(&file, g_mapped_file_unref);
    close(descriptor);
    return bytes;
}

static char *bytes_to_text(GBytes *bytes)
{
    size_t size_bytes;
    const char *data = g_bytes_get_data(bytes, &size_bytes);
    return g_strchomp(g_utf8_make_valid(size_bytes ? data : "", (gssize)size_bytes));
}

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

static opt_result execute(const struct opt_binary *opt, const char *const *arguments, GBytes *input,
                          unsigned timeout_ms)
{
    int streams[3];
    for (int i = 0; i < 3; i++)
        streams[i] = memfd_create("opt", MFD_CLOEXEC);
    g_auto(GStrv) words = command_line(opt->spec, arguments);
    g_autoptr(GError) error = NULL;
    opt_result result = {0};
    GPid child;
    size_t size_bytes = 0;
    const void *data = input ? g_bytes_get_data(input, &size_bytes) : "";
    if (pwrite(streams[0], data, size_bytes, 0) != (ssize_t)size_bytes || streams[2] < 0)
        fail(&error, "%s", g_strerror(errno));
    else
        result.started = g_spawn_async_with_fds(
            NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, confine_child,
            GUINT_TO_POINTER(timeout_ms), &child, streams[0], streams[1], streams[2], &error);
    if (result.started) {
        /* Until it is reaped the child keeps its id, so the kill reaches only what it left behind. */
        while (waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOWAIT) < 0 && errno == EINTR)
            continue;
        kill(-child, SIGKILL);
        waitpid(child, &result.wait_status, 0);
    }
    close(streams[0]);
    result.output = take_stream(streams[1]);
    g_autoptr(GBytes) messages = take_stream(streams[2]);
    result.messages = error ? g_strdup(error->message) : bytes_to_text(messages);
    return result;
}

static char *read_version(const struct opt_binary *opt, GError **error)
{
    g_auto(opt_result) result = execute(opt, (const char *[]){"--version", NULL}, NULL, QUESTION_TIMEOUT_MS);
    g_autofree char *text = bytes_to_text(result.output);
    const char *found = strstr(text, "LLVM version ");
    char *version = found ? g_strdup(found + strlen("LLVM version ")) : g_strdup("");
    version[strcspn(version, " \n")] = 0;
    if (!found && *result.messages)
        fail(error, "%s", result.messages);
    else if (!found)
        fail(error, "--version names no LLVM version, so this is not an opt");
    else if (g_ascii_strtoull(version, NULL, 10) < OLDEST_MAJOR_VERSION)
        fail(error, "LLVM %s is too old: the oldest that works is %d", version, OLDEST_MAJOR_VERSION);
    else
        return version;
    g_free(version);
    return NULL;
}

/* opt only warns of a processor or feature that it does not know, and may crash later. */
static bool knows_target(const struct opt_binary *opt, GError **error)
{
    /* Without a triple, a processor that the host's target lacks is meant for the target of the files. */
    struct subject_spec spec = *opt->spec;
    if (!target_is_named(&spec.target) || (!spec.target.triple && !target_check(&spec.target, NULL, NULL)))
        return true;
    g_autofree char *triple = spec_triple(&spec);
    spec.target = (struct target){triple, target_cpu(&spec.target), spec.target.features};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    spec_spell_target(&spec, builder);
    g_strv_builder_add(builder, "-disable-output");
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_auto(opt_result) result = execute(opt, (const char *const *)words, NULL, QUESTION_TIMEOUT_MS);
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
    if ((opt->version = read_version(opt, error)) && knows_target(opt, error))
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
    g_auto(opt_result) result =
        execute(opt, (const char *[]){"--print-passes", NULL}, NULL, QUESTION_TIMEOUT_MS);
    g_autofree char *names = bytes_to_text(result.output);
    return g_strconcat(names, "\n", NULL);
}

/* Reads and verifies `input` and builds the pipeline, but runs nothing. Returns opt's complaint, or NULL. */
static char *rehearse(const struct opt_binary *opt, const char *pipeline, GBytes *input, char **expanded)
{
    g_autofree char *passes = g_strconcat("-passes=", pipeline, NULL);
    const char *arguments[] = {passes, "-print-pipeline-passes", "-disable-output", NULL};
    g_auto(opt_result) result = execute(opt, arguments, input, QUESTION_TIMEOUT_MS);
    g_autofree char *printed = bytes_to_text(result.output);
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

static bool timed_out(int wait_status)
{
    return WIFSIGNALED(wait_status) && (WTERMSIG(wait_status) == SIGPROF || WTERMSIG(wait_status) == SIGALRM);
}

/* A first line that says how opt ended, and then what it wrote. */
static char *describe_end(const opt_result *result, unsigned timeout_ms)
{
    int status = result->wait_status;
    g_autofree char *end =
        timed_out(status)     ? g_strdup_printf("opt did not finish in %g s", timeout_ms / 1000.)
        : WIFSIGNALED(status) ? g_strdup_printf("opt died of SIG%s", sigabbrev_np(WTERMSIG(status)))
                              : g_strdup_printf("opt exited with status %d", WEXITSTATUS(status));
    return g_strchomp(g_strconcat(end, "\n", result->messages, NULL));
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
        g_auto(opt_result) result =
            execute(opt, (const char *[]){option, "-disable-output", NULL}, NULL, QUESTION_TIMEOUT_MS);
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
    g_strv_builder_add_many(builder, passes, limit, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(opt_result) result = execute(opt, (const char *const *)arguments, job->input, job->timeout_ms);
    if (!result.started || (result.wait_status == 0 && g_bytes_get_size(result.output))) {
        *messages = g_steal_pointer(&result.messages);
        *output = result.started ? g_steal_pointer(&result.output) : NULL;
        return result.started ? SUBJECT_DONE : SUBJECT_UNUSABLE;
    }
    g_autofree char *expanded = NULL, *rejection = rehearse(opt, job->pipeline, job->input, &expanded);
    if (rejection) {
        *messages = g_strdup_printf("LLVM %s rejects the input\n%s", opt->version, rejection);
        return SUBJECT_UNUSABLE;
    }
    if ((*messages = verifier_complaint(result.messages)))
        return SUBJECT_INVALID;
    *messages = describe_end(&result, job->timeout_ms);
    return timed_out(result.wait_status) ? SUBJECT_HUNG : SUBJECT_CRASHED;
}
