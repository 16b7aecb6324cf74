/*
 * DIR/corpus: a file of IR for each case that reached new code. Its first line is a comment with JSON, which
 * says which blocks of which subject it was the first to reach, and its name is the checksum of its text. So
 * a damaged file is recognised, and corpora merge without running anything.
 */
#pragma once

#include "base/error.h"

#include <jansson.h>

struct corpus_file {
    char *path, *text;
    json_t *header;
};

/* Of struct corpus_file, smallest first. Files that are not ours, or not whole, are left out and left alone.
 */
GArray *corpus_files_read(const char *dir, GError **error);

bool corpus_files_exist(const char *dir);

/* The text of a file. Takes `header`. */
char *corpus_file_compose(json_t *header, const char *module_text);
json_t *corpus_file_header(const char *text);
/* What follows the header. */
const char *corpus_file_module(const char *text);
bool corpus_file_write(const char *dir, const char *text, GError **error);

/*
 * Unites the corpora of `sources`, which ends with NULL, with that of `dir`, and keeps one file for each
 * block. The result is the same in any order and when repeated.
 */
bool corpus_files_merge(const char *dir, const char *const *sources, unsigned *seen, unsigned *kept,
                        GError **error);
