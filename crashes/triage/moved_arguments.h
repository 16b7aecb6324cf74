/* Keeps a failing input valid across an edit that drops unused parameters. */
#pragma once

/* `input` has the arguments of `passfuzz run` for the module `before`. Returns those for `after`. */
char **input_after_dropping_parameters(char *const *input, const char *before, const char *after);
