/* Output that several commands share. It goes to standard output unless it says otherwise. */
#pragma once

#include "subjects/subject.h"

#include <jansson.h>

/* One line, flushed at once. It takes `json`. */
void print_json_line(json_t *json);
void print_indented(const char *text);
/* `counts` is an object of integers. Prints its `limit` largest, each with its key. */
void print_largest_counts(const json_t *counts, unsigned limit, int width);
/* NULL, or a sentence to free, for a subject of another major version than the LangRef that we follow. */
char *version_caveat(const struct subject *subject);
/* Replaces a file all at once, or writes to a device, a pipe or, for NULL and "-", standard output. */
bool print_to_file(const char *path, const char *data, size_t size_bytes, GError **error);
