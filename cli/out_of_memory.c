#include "cli/out_of_memory.h"

#include "cli/command.h"
#include "ir/bridge.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static void give_up(void)
{
    fflush(stdout);
    fputs("passfuzz: out of memory; raise `ulimit -v`, or give fuzz --guide blind, which needs less\n",
          stderr);
    _exit(STATUS_USAGE);
}

static void on_log(const char *domain, GLogLevelFlags level, const char *message, void *context)
{
    if (level & G_LOG_LEVEL_ERROR &&
        (strstr(message, "failed to allocate") || strstr(message, "out of memory")))
        give_up();
    g_log_default_handler(domain, level, message, context);
}

/* The supervisor of a worker tells the cause of its death by the usual messages. */
static void restore_defaults(void)
{
    g_log_set_default_handler(g_log_default_handler, NULL);
    bridge_on_out_of_memory(NULL);
}

void memory_catch_exhaustion(void)
{
    g_log_set_default_handler(on_log, NULL);
    bridge_on_out_of_memory(give_up);
    pthread_atfork(NULL, NULL, restore_defaults);
}
