/* The modules that a command line names, with folders opened up. */
#pragma once

#include "base/error.h"

struct input_file {
    char *path;
    GBytes *bytes; /* of standard input or a pipe, which can be read only once; else NULL */
    char *problem; /* NULL, or why this stands for no module: an empty folder, say */
};

/* Of struct input_file. A folder gives the .ll and .bc files anywhere under it, sorted. `paths` ends with
 * NULL. */
GArray *inputs_list(char *const *paths);
/* The same with those files of a folder that are `wanted`. */
GArray *inputs_list_matching(char *const *paths, bool (*wanted)(const char *path));
bool input_is_named_as_module(const char *path);
/* For messages and JSON: valid UTF-8. Free it with g_free. */
char *input_name(const struct input_file *input);
GBytes *input_read(const struct input_file *input, GError **error);
