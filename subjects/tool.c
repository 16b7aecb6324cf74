/*
 * A program's three standard streams are files in memory, so nothing can block on a pipe, and the kernel's
 * timers enforce the time limit, so nothing polls. The limit counts CPU time: a busy machine makes no hang.
 */
#include "subjects/tool.h"

#include "subjects/other_version.h"

#include <errno.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    IDLE_TIMEOUT_FACTOR = 20, /* a program that waits rather than computes gets this many times its limit */
    STREAM_MAX_BYTES = 256 << 20,
};

void tool_result_clear(tool_result *result)
{
    g_clear_pointer(&result->output, g_bytes_unref);
    g_clear_pointer(&result->messages, g_free);
}

static void start_timer(int which, uint64_t duration_ms)
{
    struct timeval duration = {(time_t)(duration_ms / 1000), (suseconds_t)(duration_ms % 1000 * 1000)};
    setitimer(which, &(struct itimerval){.it_value = duration}, NULL);
}

/* In a group of its own, the program never sees Ctrl-C, which would look like a crash. It dies with its
 * parent. */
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

tool_result tool_run(const char *const *words, GBytes *input, unsigned timeout_ms)
{
    int streams[3];
    for (int i = 0; i < 3; i++)
        streams[i] = memfd_create("tool", MFD_CLOEXEC);
    g_autoptr(GError) error = NULL;
    tool_result result = {0};
    GPid child;
    size_t size_bytes = 0;
    const void *data = input ? g_bytes_get_data(input, &size_bytes) : "";
    if (pwrite(streams[0], data, size_bytes, 0) != (ssize_t)size_bytes || streams[2] < 0)
        fail(&error, "%s", g_strerror(errno));
    else
        result.started = g_spawn_async_with_fds(
            NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, confine_child,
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

char *tool_output_text(const tool_result *result)
{
    return bytes_to_text(result->output);
}

char *tool_version(const tool_result *result, const char *name, GError **error)
{
    g_autofree char *text = bytes_to_text(result->output);
    if (strstr(text, "LLVM version "))
        return version_in_text(text, error);
    if (*result->messages)
        fail(error, "%s", result->messages);
    else
        fail(error, "--version names no LLVM version, so this is not an %s", name);
    return NULL;
}

bool tool_timed_out(const tool_result *result)
{
    int status = result->wait_status;
    return WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM);
}

char *tool_describe_end(const tool_result *result, const char *name, unsigned timeout_ms)
{
    int status = result->wait_status;
    g_autofree char *end =
        tool_timed_out(result) ? g_strdup_printf("%s did not finish in %g s", name, timeout_ms / 1000.)
        : WIFSIGNALED(status)  ? g_strdup_printf("%s died of SIG%s", name, sigabbrev_np(WTERMSIG(status)))
                               : g_strdup_printf("%s exited with status %d", name, WEXITSTATUS(status));
    return g_strchomp(g_strconcat(end, "\n", result->messages, NULL));
}
