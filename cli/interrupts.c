#include "cli/interrupts.h"

#include <glib.h>
#include <stdint.h>

volatile sig_atomic_t interruptions;
static int64_t interrupted_us;

/* `timeout` and shells send a signal both to us and to our group, which is one request and not two. */
static void on_interrupt(int number G_GNUC_UNUSED)
{
    int64_t now_us = g_get_monotonic_time(); // NOLINT(bugprone-signal-handler): it is clock_gettime
    if (!interruptions || now_us - interrupted_us > G_USEC_PER_SEC / 10)
        interruptions++;
    interrupted_us = now_us;
}

void interrupts_catch(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction inherited;
        sigaction(signals[i], NULL, &inherited);
        if (signals[i] != SIGHUP || inherited.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(signals[i], &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART},
                      NULL);
    }
}
