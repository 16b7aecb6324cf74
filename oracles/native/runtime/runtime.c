/*
 * The runtime: a small program, built for each target, that runs machine code for passfuzz. It lives through
 * any number of modules, and through their crashes and endless loops. protocol.h describes the dialogue.
 */
#include "oracles/native/runtime/runtime.h"

#include "oracles/native/runtime/protocol.h"

#include <dlfcn.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <unistd.h>

#if defined(__x86_64__)
#define PROGRAM_COUNTER gregs[REG_RIP]
#elif defined(__aarch64__)
#define PROGRAM_COUNTER pc
#else
#define PROGRAM_COUNTER __gregs[REG_PC]
#endif

static struct mailbox *mailbox;
static jmp_buf main_loop;
static volatile sig_atomic_t is_in_code;

static void take_turn(void)
{
    char byte = 0;
    if (write(RUNTIME_SOCKET, &byte, 1) != 1 || read(RUNTIME_SOCKET, &byte, 1) != 1)
        _exit(0);
}

static void interrupt_call(enum reply reply, uint64_t number)
{
    is_in_code = false;
    mailbox->reply = reply;
    mailbox->number = number;
    take_turn();
    mailbox->reply = REPLY_READY;
    if (mailbox->request != REQUEST_RESUME)
        _longjmp(main_loop, 1);
    is_in_code = true;
}

static void call_outside(uint64_t callee)
{
    mailbox->address = (uint64_t)__builtin_frame_address(0) + 16; /* above all that the runtime changes */
    interrupt_call(REPLY_OUTSIDE, callee);
    runtime_scramble();
}

static int own_vprintf(const char *format, va_list arguments)
{
    int count = vsnprintf((char *)mailbox->values, MAILBOX_VALUE_BYTES, format, arguments);
    interrupt_call(REPLY_PRINTED, (uint64_t)count);
    return count;
}

static int own_vfprintf(void *stream __attribute__((unused)), const char *format, va_list arguments)
{
    return own_vprintf(format, arguments);
}

static int own_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = own_vprintf(format, arguments);
    va_end(arguments);
    return count;
}

static int own_fprintf(void *stream __attribute__((unused)), const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = own_vprintf(format, arguments);
    va_end(arguments);
    return count;
}

static void *resolve(const char *name)
{
    static const struct {
        const char *name;
        void *function;
    } own[] = {{"passfuzz_outside", call_outside},
               {"printf", own_printf},
               {"fprintf", own_fprintf},
               {"vprintf", own_vprintf},
               {"vfprintf", own_vfprintf}};
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        if (strcmp(name, own[i].name) == 0)
            return own[i].function;
    return dlsym(RTLD_DEFAULT, name); /* which also finds those of narrow_floats.c and enter_*.S */
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    mcontext_t *registers = &((ucontext_t *)context)->uc_mcontext;
    if (number == SIGPROF && (!is_in_code || mailbox->ticks--))
        return;
    if (!is_in_code)
        _exit(128 + number);
    if (number == SIGSEGV && (uint64_t)registers->PROGRAM_COUNTER == mailbox->opaque_function) {
        registers->PROGRAM_COUNTER = mailbox->opaque_stub;
        return;
    }
    is_in_code = false;
    mailbox->reply = number == SIGPROF ? REPLY_TIMEOUT : REPLY_SIGNAL;
    mailbox->number = (uint64_t)number;
    mailbox->address = (uint64_t)info->si_addr;
    mailbox->pc = (uint64_t)registers->PROGRAM_COUNTER;
    _longjmp(main_loop, 1);
}

static void catch_signals(void)
{
    static char spare_stack[256 << 10];
    static const int caught[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGPROF};
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++)
        sigaction(caught[i], &action, NULL);
    const struct timeval tick = {.tv_usec = RUNTIME_TICK_US};
    setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
}

static void *map(enum window window, int64_t start, uint64_t size_bytes, int protection)
{
    void *memory = mmap((void *)(window_address(window) + start), size_bytes, protection,
                        MAP_SHARED | MAP_FIXED, RUNTIME_MEMORY_FILE, (off_t)window_offset(window) + start);
    if (memory == MAP_FAILED) {
        perror("mmap");
        _exit(1);
    }
    return memory;
}

static void call(void)
{
    /* Mapping it anew makes an emulator forget what it has translated. */
    if (mailbox->new_code_bytes)
        map(WINDOW_IMAGE, 0, mailbox->new_code_bytes, PROT_READ | PROT_EXEC);
#ifdef __aarch64__
    static uint64_t vscale;
    if (vscale != mailbox->vscale && prctl(PR_SVE_SET_VL, 16 * mailbox->vscale) != 16 * (int)mailbox->vscale)
        _exit(1);
    vscale = mailbox->vscale;
#endif
    is_in_code = true;
    unsigned clobbered =
        runtime_enter((void *)mailbox->stub, (void *)mailbox->callee,
                      (void *)(window_address(WINDOW_STACK) + WINDOW_BYTES), mailbox->around);
    is_in_code = false;
    mailbox->number = clobbered;
    mailbox->reply = REPLY_RETURNED;
}

int main(void)
{
    for (enum window window = 0; window < WINDOW_MAILBOX; window++)
        if (window != WINDOW_IMAGE)
            map(window, -WINDOW_MARGIN_BYTES, WINDOW_MARGIN_BYTES + WINDOW_BYTES, PROT_READ | PROT_WRITE);
    map(WINDOW_IMAGE, SEGMENT_CONSTANTS * SEGMENT_BYTES, SEGMENT_BYTES, PROT_READ);
    map(WINDOW_IMAGE, SEGMENT_VARIABLES * SEGMENT_BYTES, SEGMENT_BYTES, PROT_READ | PROT_WRITE);
    mailbox = map(WINDOW_MAILBOX, 0, sizeof *mailbox, PROT_READ | PROT_WRITE);
    mailbox->reply = REPLY_READY;
    catch_signals();
    _setjmp(main_loop);
    for (;;) {
        take_turn();
        if (mailbox->request == REQUEST_CALL) {
            call();
        } else {
            mailbox->address = (uint64_t)resolve((const char *)mailbox->values);
            mailbox->reply = REPLY_READY;
        }
    }
}
