/* How the store writes a finding: under a lock, into a hidden draft, and then by one rename. */
#pragma once

#include "crashes/store/finding.h"

struct store_file {
    const char *name, *text; /* without a text, there is no such file */
};

/* The folder that holds findings, locked for as long as this is open. */
typedef struct {
    char *path;
    int descriptor;
} store_lock;

/* Takes `path`, and removes the draft of a killed writer. On failure the descriptor is negative. */
store_lock store_lock_folder(char *path, GError **error);
void store_unlock(store_lock *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(store_lock, store_unlock)

/* Makes the draft folder, and returns the free path `name` in it, which the caller frees. */
char *store_begin_draft(const store_lock *self, const char *name, GError **error);
void store_remove_draft(const store_lock *self);

/* The text of finding.json. The caller frees it. */
char *store_record_text(const struct finding *finding);
bool store_write_record(const store_lock *self, const struct finding *finding, GError **error);
/*
 * Replaces the record and `files` in the finding's folder, and notes their checksums. A file without a text
 * is copied from the folder `from`, which may be NULL. Attachments stay, and an edited file becomes one.
 */
bool store_write_folder(const store_lock *self, struct finding *finding, const struct store_file *files,
                        const char *from, GError **error);
