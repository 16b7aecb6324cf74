/* A status line on standard error: redrawn in place on a terminal, and else a plain line now and then. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether it is time for progress_show. It never is during the first moments, so short jobs stay quiet. */
bool progress_is_due(void);
void progress_show(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Call this before printing anything else. */
void progress_hide(void);
