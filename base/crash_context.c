#include "base/crash_context.h"

#include <execinfo.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static struct crash_context unsupervised;
struct crash_context *crash_context = &unsupervised;
void (*crash_context_before_death)(void);

static void record_signal(int number)
{
    // NOLINTNEXTLINE(bugprone-signal-handler): safe once the unwinder is loaded
    crash_context->frame_count = backtrace(crash_context->frames, CRASH_CONTEXT_MAX_FRAMES);
    if (crash_context_before_death)
        crash_context_before_death();
    raise(number);
}

/* Also keeps the parent's exit handlers and buffered output from running a second time. */
static void record_exit(int status, void *unused)
{
    (void)unused;
    crash_context->frame_count = backtrace(crash_context->frames, CRASH_CONTEXT_MAX_FRAMES);
    _exit(status);
}

void crash_context_publish(struct crash_context *shared)
{
    crash_context = shared;
    /* The first call loads the unwinder, which a signal handler must not do. */
    backtrace(shared->frames, 1);

    static char spare_stack[128 << 10]; /* for a pass that has overflowed the usual one */
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_handler = record_signal, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        /* Breakpoint coverage has a handler of its own for SIGTRAP, which a child must keep. */
        struct sigaction inherited;
        sigaction(fatal[i], NULL, &inherited);
        if (fatal[i] != SIGTRAP || inherited.sa_handler == SIG_DFL)
            sigaction(fatal[i], &action, NULL);
    }
    on_exit(record_exit, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}
