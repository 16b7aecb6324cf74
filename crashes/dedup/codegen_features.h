/*
 * The features by which two miscompiles of a code generator are told apart. It lowers each operation for each
 * sort of type in another place, so a feature is both, as in "shift/odd-width" or "fptosi.sat/half".
 */
#pragma once

#include <stdbool.h>

/*
 * Sorted, without repeats. Free with g_strfreev. Of a reduced case, what only brings values in and out is
 * left out, unless there is nothing else.
 */
char **codegen_features_of(const char *text, bool is_reduced);
