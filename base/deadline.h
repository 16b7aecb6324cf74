/* A moment on the monotonic clock at which work must stop. A zeroed one never passes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct deadline {
    double monotonic_seconds;
};

static inline double deadline_clock(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static inline bool deadline_has_passed(struct deadline deadline)
{
    return deadline.monotonic_seconds > 0 && deadline_clock() >= deadline.monotonic_seconds;
}
