/*
 * The features of a module, by name. Those of a reduced case are what its fault needs, and they tell two
 * miscompiles of one pass apart. An annotation is a feature that can be taken away without changing the code:
 * a flag, an attribute, metadata, a linkage, undef.
 */
#pragma once

#include <stdbool.h>

/*
 * Sorted, without repeats. Free with g_strfreev. Given what a pass made of the module, an operation counts
 * only where the pass has removed, moved or changed it: the rest merely sets the scene, and others would do
 * as well.
 */
char **features_of(const char *text, const char *output_text);
bool feature_is_annotation(const char *feature);
/* An annotation that states a fact, on which a pass may rely: a flag, an attribute or metadata. */
bool feature_is_assumption(const char *feature);
/*
 * The module without any of the annotations among `annotations`, or NULL if it is then not valid. The caller
 * frees it.
 */
char *text_without_annotations(const char *text, const char *const *annotations);
