/* Files that a kill or a full disk never leaves half-written. */
#pragma once

#include "base/error.h"

/*
 * Writes a hidden file beside `path` and renames it; with `durable`, only once it has reached the disk. One
 * process at a time may do so in a folder.
 */
bool files_replace(const char *path, const char *text, bool durable, GError **error);
/* Removes the hidden file of a writer that was killed. */
void files_remove_unfinished(const char *dir);

/*
 * Writes a file that the user has named. A regular file is replaced all at once, behind any symbolic links,
 * and keeps its mode. A device or a pipe is written to.
 */
bool files_write(const char *path, const char *data, size_t size_bytes, GError **error);
/* Removes a file, or a folder with all that it holds. Of a symbolic link it removes only the link. */
void files_remove_tree(const char *path);
/* Fails with "cannot ACTION PATH" and the text of errno. */
bool files_fail_to(const char *action, const char *path, GError **error);
