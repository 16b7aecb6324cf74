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
