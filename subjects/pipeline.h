/* From a pipeline as users type it to one that stock opt accepts and survives. */
#pragma once

#include "base/error.h"

/* Whoever will run the pipeline. `parse` is as bridge_runner_parse. */
struct pipeline_parser {
    char *(*parse)(void *context, const char *text, char **expanded);
    void *context;
};

/*
 * Nests a flat list in any order, keeping adjacent loop passes together, and respells passes that crash for
 * no fault of their own. The caller frees the result. An unknown pass is an error that names it.
 */
char *pipeline_normalize(const struct pipeline_parser *parser, const char *typed, GError **error);

/* Each pass as a pipeline of its own, inside the adaptors that hold it: "function(loop(indvars))". */
char **pipeline_leaves(const char *pipeline);
/* The pass of such a leaf, without its options: "indvars". The caller frees it. */
char *pipeline_leaf_name(const char *leaf);
/* The pipeline with only those leaves for which `keep` is true. The caller frees it. */
char *pipeline_filter(const char *pipeline, const bool *keep);
/* Without the options of its passes, whose names change from version to version. The caller frees it. */
char *pipeline_without_options(const char *pipeline);

/* For a nested pipeline. */
bool pipeline_has_only_function_passes(const char *pipeline);
/*
 * The pass manager runs loop-simplify and lcssa at the start of each loop adaptor. This gives a pipeline that
 * does just that much of an expanded one, or NULL if it has no such adaptor. `*asked_for` is NULL, or those
 * of the two passes that the pipeline itself runs before its first adaptor. The caller frees both.
 */
char *pipeline_added_passes(const char *expanded, char **asked_for);
