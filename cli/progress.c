#include "cli/progress.h"

#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int64_t began_us, due_us;
static bool on_screen;

static bool redraws(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

/* A log gets ever fewer lines: the gap grows with the time spent, from 5 seconds to 5 minutes. */
static void schedule(void)
{
    int64_t now_us = g_get_monotonic_time(), second_us = G_USEC_PER_SEC;
    began_us = began_us ? began_us : now_us;
    due_us =
        now_us + (redraws() ? second_us / 4 : CLAMP((now_us - began_us) / 4, 5 * second_us, 300 * second_us));
}

bool progress_is_due(void)
{
    if (!due_us)
        schedule();
    return g_get_monotonic_time() >= due_us;
}

void progress_show(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    schedule();
    fflush(stdout);
    on_screen = redraws();
    if (!on_screen) {
        fprintf(stderr, "%s\n", line);
        return;
    }
    /* A line that wraps cannot be redrawn. */
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    fprintf(stderr, "\r%.*s\033[K", size.ws_col ? size.ws_col - 1 : 79, line);
}

void progress_hide(void)
{
    if (on_screen)
        fputs("\r\033[K", stderr);
    on_screen = false;
}
