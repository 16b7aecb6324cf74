#include "oracles/native/runtime_process.h"

#include "oracles/native/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The runtime limits the CPU time of a call. This limit is for code that has broken the runtime. */
enum { REPLY_TIMEOUT_SECONDS = 60, PROGRAM_FILE = 4, NOT_CONFINED = 126 };
#define MEMORY_BYTES (window_offset(WINDOW_MAILBOX) + sizeof(struct mailbox))

struct runtime_process {
    const struct architecture *architecture;
    uint32_t vscale;
    GPid pid; /* 0 while there is no process */
    int socket, messages;
    int cpu; /* to which it is bound, or -1 */
    uint8_t *memory;
    bool is_in_call;      /* it waits on the code's stack to be resumed */
    GHashTable *resolved; /* a name -> its address in this process */
    char *refusal;        /* NULL, or why it cannot be started */
};

struct runtime_process *runtime_process_new(const struct architecture *architecture, uint32_t vscale)
{
    struct runtime_process process = {
        architecture, vscale, .resolved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&process, sizeof process);
}

/* Returns the first line that it has printed, or else how it ended. The caller frees it. */
static char *end_process(struct runtime_process *process)
{
    int status = 0;
    char text[512] = "";
    kill(process->pid, SIGKILL);
    while (waitpid(process->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    ssize_t count = read(process->messages, text, sizeof text - 1);
    close(process->socket);
    close(process->messages);
    process->pid = 0;
    process->is_in_call = false;
    g_hash_table_remove_all(process->resolved);
    const char *line = text + strspn(text, "*\n");
    if (count > 0)
        return g_utf8_make_valid(line, (gssize)strcspn(line, "\n"));
    return WIFSIGNALED(status)                   ? g_strdup(g_strsignal(WTERMSIG(status)))
           : WEXITSTATUS(status) == NOT_CONFINED ? g_strdup("the kernel refuses to confine it with seccomp")
                                                 : g_strdup_printf("status %d", WEXITSTATUS(status));
}

void runtime_process_free(struct runtime_process *process)
{
    if (process->pid)
        g_free(end_process(process));
    if (process->memory)
        munmap(process->memory, MEMORY_BYTES);
    g_hash_table_unref(process->resolved);
    g_free(process->refusal);
    g_free(process);
}

/* Fixed addresses make runs repeat. In a group of its own, the child never sees Ctrl-C. */
static void prepare_child(void *unused G_GNUC_UNUSED)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    personality(ADDR_NO_RANDOMIZE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (!confine_process())
        _exit(NOT_CONFINED);
}

static bool spawn(struct runtime_process *process, int socket, int memory, int program, GError **error)
{
    const struct architecture *architecture = process->architecture;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (architecture->emulator)
        emulator_spell(architecture, process->vscale, builder);
    g_strv_builder_add(builder, "/proc/self/fd/" G_STRINGIFY(4));
    G_STATIC_ASSERT(PROGRAM_FILE == 4);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)words, (const char *const[]){NULL},
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, prepare_child, NULL,
        socket, -1, -1, (int[]){memory, program}, (int[]){RUNTIME_MEMORY_FILE, PROGRAM_FILE}, 2,
        &process->pid, NULL, NULL, &process->messages, error);
}

static bool await_reply(struct runtime_process *process, GError **error)
{
    ssize_t count;
    while ((count = read(process->socket, &(char){0}, 1)) < 0 && errno == EINTR)
        continue;
    if (count == 1)
        return true;
    bool has_ended = !count || errno != EAGAIN;
    g_autofree char *end = end_process(process);
    const char *name = process->architecture->emulator ? process->architecture->emulator
                                                       : "the process that runs machine code";
    return has_ended ? fail(error, "%s ended: %s", name, end) : fail(error, "%s no longer answers", name);
}

static bool start(struct runtime_process *process, GError **error)
{
    const struct architecture *architecture = process->architecture;
    if (architecture->emulator && !emulator_version(architecture, error))
        return false;
    if (process->memory)
        munmap(process->memory, MEMORY_BYTES);
    ssize_t program_bytes = architecture->runtime_end - architecture->runtime;
    int sockets[2] = {-1, -1}, memory = memfd_create("machine code", MFD_CLOEXEC),
        program = memfd_create("runtime", MFD_CLOEXEC);
    process->memory = mmap(NULL, MEMORY_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    bool is_ready =
        process->memory != MAP_FAILED && ftruncate(memory, (off_t)MEMORY_BYTES) == 0 &&
        write(program, architecture->runtime, (size_t)program_bytes) == program_bytes &&
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 &&
        setsockopt(sockets[0], SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = REPLY_TIMEOUT_SECONDS},
                   sizeof(struct timeval)) == 0;
    bool is_started = is_ready
                          ? spawn(process, sockets[1], memory, program, error)
                          : fail(error, "cannot start a process for machine code: %s", g_strerror(errno));
    close(memory);
    close(program);
    close(sockets[1]);
    process->memory = process->memory == MAP_FAILED ? NULL : process->memory;
    process->socket = sockets[0];
    process->cpu = -1;
    if (!is_started) {
        close(sockets[0]);
        return false;
    }
    g_autoptr(GError) death = NULL;
    if (await_reply(process, &death))
        return true;
    return architecture->emulator
               ? fail(error,
                      "%s; it needs Debian's libc6-%s-cross, libgcc-s1-%s-cross and libatomic1-%s-cross",
                      death->message, architecture->debian, architecture->debian, architecture->debian)
               : fail(error, "%s", death->message);
}

bool runtime_process_start(struct runtime_process *process, bool *is_new, GError **error)
{
    g_autoptr(GError) problem = NULL;
    if (process->is_in_call)
        runtime_request(process, REQUEST_ABANDON, NULL);
    *is_new = !process->pid;
    if (*is_new && !process->refusal && !start(process, &problem))
        process->refusal = g_strdup(problem->message);
    return !process->refusal || fail(error, "%s", process->refusal);
}

static void bind_to_cpu(GPid pid, int cpu)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(cpu, &one);
    sched_setaffinity(pid, sizeof one, &one);
}

struct cpu_binding cpu_binding_begin(void)
{
    struct cpu_binding binding;
    binding.is_bound = sched_getaffinity(0, sizeof binding.usual, &binding.usual) == 0;
    if (binding.is_bound)
        bind_to_cpu(0, sched_getcpu());
    return binding;
}

void cpu_binding_end(const struct cpu_binding *binding)
{
    if (binding->is_bound)
        sched_setaffinity(0, sizeof binding->usual, &binding->usual);
}

struct mailbox *runtime_mailbox(const struct runtime_process *process)
{
    return (struct mailbox *)(process->memory + window_offset(WINDOW_MAILBOX));
}

uint8_t *runtime_memory(const struct runtime_process *process, uint64_t address, uint64_t size_bytes)
{
    for (enum window window = 0; window < WINDOW_MAILBOX; window++) {
        uint64_t offset = address - window_address(window) + WINDOW_MARGIN_BYTES,
                 room = WINDOW_MARGIN_BYTES + WINDOW_BYTES;
        if (offset <= room && size_bytes <= room - offset)
            return process->memory + window_offset(window) - WINDOW_MARGIN_BYTES + offset;
    }
    return NULL;
}

bool runtime_request(struct runtime_process *process, enum request request, GError **error)
{
    runtime_mailbox(process)->request = request;
    if (!process->pid)
        return fail(error, "the process that runs machine code has ended");
    if (process->cpu != sched_getcpu())
        bind_to_cpu(process->pid, process->cpu = sched_getcpu());
    send(process->socket, "", 1, MSG_NOSIGNAL); /* if this fails the process is dead, and no reply comes */
    if (!await_reply(process, error))
        return false;
    uint32_t reply = runtime_mailbox(process)->reply;
    process->is_in_call = reply == REPLY_OUTSIDE || reply == REPLY_PRINTED;
    return true;
}

uint64_t runtime_resolve(struct runtime_process *process, const char *name)
{
    void *address;
    if (g_hash_table_lookup_extended(process->resolved, name, NULL, &address))
        return GPOINTER_TO_SIZE(address);
    struct mailbox *mailbox = runtime_mailbox(process);
    g_strlcpy((char *)mailbox->values, name, MAILBOX_VALUE_BYTES);
    if (!runtime_request(process, REQUEST_RESOLVE, NULL))
        return 0;
    g_hash_table_insert(process->resolved, g_strdup(name), GSIZE_TO_POINTER(mailbox->address));
    return mailbox->address;
}
