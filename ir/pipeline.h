/* From a pipeline as users type it to one that stock opt accepts and survives. */
#pragma once

#include "base/error.h"
#include "ir/bridge.h"

/*
 * Nests a flat list in any order, keeping adjacent loop passes together, and respells passes that crash for
 * no fault of their own. The caller frees the result. An unknown pass is an error that names it.
 */
char *pipeline_normalize(struct bridge_runner *runner, const char *typed, GError **error);

/* The elements between the outermost commas, or NULL if the brackets do not balance. Free with g_strfreev. */
char **pipeline_split(const char *pipeline);
