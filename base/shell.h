/* Commands that we print for people to paste. */
#pragma once

/* `words` ends with NULL. Each is quoted only if it needs to be. Free the result with g_free. */
char *shell_join(const char *const *words);
