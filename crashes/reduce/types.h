/* Plainer types. Values cannot change their type in place, so this works on a module's text. */
#pragma once

/*
 * Variants of `text`, in each of which one type gives way to a plainer one throughout: a wide vector to one
 * of two lanes, or an odd width to a usual one. They need not be valid. Free with g_strfreev.
 */
char **with_plainer_types(const char *text);
