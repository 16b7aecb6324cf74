/* Errors travel as GError. Library code returns them; only `main` prints one and exits. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PASSFUZZ_ERROR (g_quark_from_static_string("passfuzz"))

/* Sets `*error` and returns false, so that a caller can write `return fail(error, ...)`. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Prints a warning on standard error, unless the same one has been printed before. */
void warn_once(const char *format, ...) G_GNUC_PRINTF(1, 2);
