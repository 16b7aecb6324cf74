/* Requests and replies travel over a socket, each behind its length. The parent looks at every busy worker's
 * step counter, CPU time and size a few times a second; the worker itself pays nothing for being watched. */
#include "base/worker.h"

#include "base/crash_context.h"
#include "base/shared_memory.h"
#include "base/symbolize.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WATCH_PERIOD_MS = 50,
    OUTPUT_TAIL_BYTES = 16000, /* a code generator prints much after its message */
    GROWTH_LIMIT_BYTES = 256 << 20,
    SLEEP_FACTOR = 3,     /* a subject may sleep this many times its CPU limit */
    OWN_CODE_FACTOR = 10, /* and a step of our own may take this many times, and a minute more */
};

struct worker {
    worker_function function;
    void *context;
    struct worker_limits limits;
    struct crash_context *crash_context;
    pid_t pid; /* 0 while there is no process */
    int channel, output;
    int start_errno;
    bool busy, has_replied;
    GString *tail;
    double ended_cpu_seconds; /* of its earlier processes */

    /* What the parent saw when it last looked. */
    int64_t watched_us;
    uint64_t step;
    double step_began_cpu_seconds, asleep_seconds;
    size_t resident_bytes, first_resident_bytes;
};

bool death_is_by_address_limit(const struct death *death)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY &&
           g_regex_match_simple("out of memory|bad_alloc|failed to allocate|Cannot allocate", death->output,
                                0, 0);
}

void death_clear(struct death *death)
{
    g_free(death->description);
    g_free(death->pass);
    g_free(death->output);
    g_strfreev(death->frames);
    *death = (struct death){0};
}

static bool transfer(int channel, void *data, size_t size_bytes, bool sending)
{
    for (char *at = data, *end = at + size_bytes; at < end;) {
        size_t left = (size_t)(end - at);
        ssize_t count = sending ? send(channel, at, left, MSG_NOSIGNAL) : recv(channel, at, left, 0);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        at += MAX(count, 0);
    }
    return true;
}

static bool send_message(int channel, const void *data, size_t size_bytes)
{
    return transfer(channel, &size_bytes, sizeof size_bytes, true) &&
           (!size_bytes || transfer(channel, (void *)data, size_bytes, true));
}

static GBytes *receive_message(int channel)
{
    size_t size_bytes;
    if (!transfer(channel, &size_bytes, sizeof size_bytes, false))
        return NULL;
    g_autofree char *data = g_try_malloc(size_bytes + 1);
    if (!data || !transfer(channel, data, size_bytes, false))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&data), size_bytes);
}

static _Noreturn void serve(const struct worker *worker, pid_t parent, int channel, int output)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(0);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    signal(SIGTTOU, SIG_IGN);
    if (!worker->limits.share_output) {
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
    }
    crash_context_publish(worker->crash_context);
    for (GBytes *request; (request = receive_message(channel)); g_bytes_unref(request)) {
        crash_context_step();
        g_autoptr(GBytes) reply = worker->function(worker->context, request);
        fflush(stdout);
        if (!send_message(channel, g_bytes_get_data(reply, NULL), g_bytes_get_size(reply)))
            break;
    }
    _exit(0);
}

static void start(struct worker *worker)
{
    int channel[2] = {-1, -1}, output[2] = {-1, -1};
    /* The old memory is shared with each fork of this process, and those may start their copy of `worker`. */
    shared_memory_free(worker->crash_context, sizeof *worker->crash_context);
    worker->crash_context = shared_memory_new(sizeof *worker->crash_context);
    fflush(NULL);
    pid_t parent = getpid(), pid = -1;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0 && pipe2(output, O_CLOEXEC) == 0)
        pid = fork();
    if (pid == 0)
        serve(worker, parent, channel[1], output[1]);
    worker->start_errno = errno;
    close(channel[1]);
    close(output[1]);
    if (pid < 0) {
        close(channel[0]);
        close(output[0]);
        return;
    }
    setpgid(pid, pid);
    fcntl(output[0], F_SETFL, O_NONBLOCK);
    worker->pid = pid;
    worker->has_replied = false;
    worker->channel = channel[0];
    worker->output = output[0];
    worker->resident_bytes = worker->first_resident_bytes = 0;
}

/* Reads a bounded amount, so that a pass that never stops printing is still watched. */
static void collect_output(struct worker *worker)
{
    char piece[1 << 16];
    ssize_t count = read(worker->output, piece, sizeof piece);
    if (count > 0)
        g_string_append_len(worker->tail, piece, count);
    if (worker->tail->len > OUTPUT_TAIL_BYTES)
        g_string_erase(worker->tail, 0, (gssize)worker->tail->len - OUTPUT_TAIL_BYTES);
}

double worker_cpu_seconds(const struct worker *worker)
{
    clockid_t clock;
    struct timespec used = {0};
    if (worker->pid && clock_getcpuclockid(worker->pid, &clock) == 0)
        clock_gettime(clock, &used);
    return worker->ended_cpu_seconds + (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

double worker_subject_seconds(const struct worker *worker)
{
    const struct crash_context *now = worker->crash_context;
    if (!worker->busy || !worker->pid || !now->in_subject || now->step != worker->step)
        return 0;
    return worker_cpu_seconds(worker) - worker->ended_cpu_seconds - worker->step_began_cpu_seconds +
           worker->asleep_seconds;
}

/* Returns the wait status. A process that is already dying keeps its own. */
static int end_process(struct worker *worker)
{
    int status = 0;
    worker->ended_cpu_seconds = worker_cpu_seconds(worker);
    kill(-worker->pid, SIGKILL);
    kill(worker->pid, SIGKILL);
    while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    collect_output(worker);
    close(worker->channel);
    close(worker->output);
    worker->pid = 0;
    return status;
}

void worker_stop(struct worker *worker)
{
    if (worker->pid)
        end_process(worker);
    worker->busy = false;
}

/* Takes `description`. */
static void record_death(struct worker *worker, enum death_cause cause, char *description,
                         struct death *death)
{
    worker_stop(worker);
    const struct crash_context *last = worker->crash_context;
    *death = (struct death){
        .cause = cause,
        .in_subject = last->in_subject,
        .was_fresh = !worker->has_replied,
        .description = description,
        .pass = g_utf8_make_valid(last->pass, (gssize)strnlen(last->pass, sizeof last->pass)),
        .output = g_strchomp(g_utf8_make_valid(worker->tail->str, (gssize)worker->tail->len)),
        .frames = symbolize_stack(last->frames, MIN(last->frame_count, CRASH_CONTEXT_MAX_FRAMES)),
    };
}

static void reap(struct worker *worker, struct death *death)
{
    int status = end_process(worker), number = WTERMSIG(status);
    if (WIFEXITED(status)) {
        record_death(worker, DEATH_EXIT, g_strdup_printf("exited with status %d", WEXITSTATUS(status)),
                     death);
        return;
    }
    bool from_outside =
        number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP || number == SIGXCPU;
    const char *name = sigabbrev_np(number);
    record_death(worker, from_outside ? DEATH_KILLED : DEATH_SIGNAL,
                 name ? g_strdup_printf("killed by SIG%s", name)
                      : g_strdup_printf("killed by signal %d", number),
                 death);
    death->signal = number;
}

struct process_sample {
    char state;
    double cpu_seconds;
    size_t resident_bytes;
};

static bool sample_process(pid_t pid, struct process_sample *sample)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid), *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL) || !strrchr(text, ')'))
        return false;
    /* proc(5) numbers the fields from 1, and the name in parentheses is the second. */
    enum { STATE = 0, USER_TICKS = 14 - 3, SYSTEM_TICKS = 15 - 3, RESIDENT_PAGES = 24 - 3 };
    g_auto(GStrv) fields = g_strsplit(strrchr(text, ')') + 2, " ", RESIDENT_PAGES + 2);
    if (g_strv_length(fields) <= RESIDENT_PAGES)
        return false;
    sample->state = *fields[STATE];
    sample->cpu_seconds = (g_strtod(fields[USER_TICKS], NULL) + g_strtod(fields[SYSTEM_TICKS], NULL)) /
                          (double)sysconf(_SC_CLK_TCK);
    sample->resident_bytes = g_ascii_strtoull(fields[RESIDENT_PAGES], NULL, 10) * (size_t)getpagesize();
    return true;
}

/* NULL, or how the current step has outrun its time. */
static char *stall_of(struct worker *worker, const struct process_sample *sample)
{
    bool in_subject = worker->crash_context->in_subject;
    uint64_t step = worker->crash_context->step;
    if (step != worker->step) {
        worker->step = step;
        worker->step_began_cpu_seconds = sample->cpu_seconds;
        worker->asleep_seconds = 0;
        return NULL;
    }
    double limit = worker->limits.cpu_seconds;
    if (limit <= 0)
        return NULL;
    if (in_subject && sample->state == 'S' &&
        (worker->asleep_seconds += WATCH_PERIOD_MS / 1e3) > SLEEP_FACTOR * limit + 1)
        return g_strdup_printf("slept for over %g s", SLEEP_FACTOR * limit + 1);
    limit = in_subject ? limit : OWN_CODE_FACTOR * limit + 60;
    if (sample->cpu_seconds - worker->step_began_cpu_seconds > limit)
        return g_strdup_printf("ran for over %g s of CPU time", limit);
    return NULL;
}

/* False if it is too soon for another look. */
static bool look_at(struct worker *worker, struct process_sample *sample)
{
    int64_t now_us = g_get_monotonic_time();
    if (now_us - worker->watched_us < WATCH_PERIOD_MS * 1000)
        return false;
    worker->watched_us = now_us;
    if (!sample_process(worker->pid, sample))
        return false;
    worker->resident_bytes = sample->resident_bytes;
    if (!worker->first_resident_bytes)
        worker->first_resident_bytes = sample->resident_bytes;
    return true;
}

/* Returns whether the worker is dead, which it is from now on if it has passed a limit. */
static bool watch(struct worker *worker, struct death *death)
{
    struct process_sample sample;
    if (!look_at(worker, &sample))
        return false;
    size_t memory_limit = worker->limits.memory_bytes;
    char *stall;
    if (sample.state == 'Z') /* a process that it left behind holds the socket open */
        reap(worker, death);
    else if (memory_limit && sample.resident_bytes > memory_limit)
        record_death(worker, DEATH_MEMORY, g_strdup_printf("used over %zu MiB of memory", memory_limit >> 20),
                     death);
    else if ((stall = stall_of(worker, &sample)))
        record_death(worker, DEATH_STALL, stall, death);
    return !worker->busy;
}

struct worker *worker_new(worker_function function, void *context, const struct worker_limits *limits)
{
    struct worker *worker = g_new0(struct worker, 1);
    worker->function = function;
    worker->context = context;
    worker->limits = *limits;
    worker->crash_context = shared_memory_new(sizeof *worker->crash_context);
    worker->tail = g_string_new(NULL);
    return worker;
}

void worker_free(struct worker *worker)
{
    worker_stop(worker);
    shared_memory_free(worker->crash_context, sizeof *worker->crash_context);
    g_string_free(worker->tail, true);
    g_free(worker);
}

void worker_set_cpu_limit(struct worker *worker, double cpu_seconds)
{
    worker->limits.cpu_seconds = cpu_seconds;
}

bool worker_is_busy(const struct worker *worker)
{
    return worker->busy;
}

void worker_send(struct worker *worker, const void *request, size_t size_bytes)
{
    /* Requests may all end before the worker is watched. */
    if (worker->pid)
        look_at(worker, &(struct process_sample){0});
    if (worker->resident_bytes > worker->first_resident_bytes + GROWTH_LIMIT_BYTES)
        worker_stop(worker);
    if (!worker->pid) {
        start(worker);
        worker->watched_us = g_get_monotonic_time();
    }
    worker->busy = true;
    worker->step = UINT64_MAX;
    g_string_truncate(worker->tail, 0);
    if (worker->pid) /* if this fails the worker is dead, and workers_wait finds that out */
        send_message(worker->channel, request, size_bytes);
}

/* Returns whether the request has ended, one way or the other. */
static bool attend(struct worker *worker, const struct pollfd *events, GBytes **reply, struct death *death)
{
    if (!worker->pid) {
        char *why = g_strdup_printf("could not be started: %s", g_strerror(worker->start_errno));
        record_death(worker, DEATH_KILLED, why, death);
        return true;
    }
    if (events[1].revents)
        collect_output(worker);
    if (!events[0].revents)
        return watch(worker, death);
    if (!(*reply = receive_message(worker->channel)))
        reap(worker, death);
    worker->busy = false;
    worker->has_replied = true;
    return true;
}

int workers_wait(struct worker *const *workers, unsigned count, int timeout_ms, GBytes **reply,
                 struct death *death)
{
    static unsigned turn; /* so that no worker is starved by a quicker one */
    g_autofree struct pollfd *events = g_new(struct pollfd, 2 * count);
    int64_t deadline_us = g_get_monotonic_time() + (int64_t)timeout_ms * 1000;
    *reply = NULL;
    do {
        for (unsigned i = 0; i < count; i++) {
            bool running = workers[i]->busy && workers[i]->pid;
            events[2 * i] = (struct pollfd){.fd = running ? workers[i]->channel : -1, .events = POLLIN};
            events[2 * i + 1] = (struct pollfd){.fd = running ? workers[i]->output : -1, .events = POLLIN};
        }
        if (poll(events, 2 * count, WATCH_PERIOD_MS) < 0 && timeout_ms >= 0)
            return -1;
        for (unsigned tried = 0; tried < count; tried++) {
            unsigned i = turn++ % count;
            if (workers[i]->busy && attend(workers[i], &events[2 * i], reply, death))
                return (int)i;
        }
    } while (timeout_ms < 0 || g_get_monotonic_time() < deadline_us);
    return -1;
}

GBytes *worker_call(struct worker *worker, const void *request, size_t size_bytes, struct death *death)
{
    GBytes *reply;
    worker_send(worker, request, size_bytes);
    workers_wait(&worker, 1, -1, &reply, death);
    return reply;
}

GBytes *worker_run_once(worker_function function, void *context, const struct worker_limits *limits,
                        struct death *death)
{
    struct worker *worker = worker_new(function, context, limits);
    GBytes *reply = worker_call(worker, NULL, 0, death);
    worker_free(worker);
    return reply;
}
