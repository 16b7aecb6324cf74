/* The clock of the benchmarks that time a step within their own process. */
#pragma once

#include <time.h>

/* The clock of the whole process moves only in ticks while a CPU limit is set. */
static inline double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
