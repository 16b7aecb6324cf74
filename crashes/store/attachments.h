/*
 * Attachments are the files that users keep in a finding's folder: notes, scripts, core dumps, whole folders.
 * They keep their bytes and permissions, a symbolic link is never followed, and none is ever overwritten.
 */
#pragma once

#include "base/error.h"

struct attachment_copy {
    const char *const *except; /* names in the top folder to leave out; ends with NULL, or is NULL */
    const char *scratch;       /* a free path on the destination's file system, for a copy in progress */
    bool may_link;             /* the source is about to be removed, so a hard link serves as a copy */
};

/*
 * Adds what the folder `from` holds to the folder `to`. Where a name is taken by something else, the new file
 * gets a checksum as a suffix, as in notes.txt.1a2b3c4d, so a second call adds nothing.
 */
bool attachments_add(const char *from, const char *to, const struct attachment_copy *how, GError **error);
/* The same for one entry: `from` becomes `to`, or is united with it if both are folders. */
bool attachments_add_as(const char *from, const char *to, const struct attachment_copy *how, GError **error);
