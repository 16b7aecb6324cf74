/* FileCheck lines in the style of upstream's own tests. The caller frees each result. */
#pragma once

/* `input`, with lines that expect the whole of `expected`. They are meant for --match-full-lines. */
char *filecheck_expecting(const char *input, const char *expected);
/* `input`, with lines that expect only its external functions. */
char *filecheck_expecting_functions(const char *input);
