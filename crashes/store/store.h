/*
 * The findings of a campaign, as plain files under DIR/findings. A finding is written to a hidden folder and
 * published by one rename, and finding.json is only ever replaced by one, so a reader, a kill or a full disk
 * never meets half of either. Writers take turns through a lock, so any number of processes may share DIR.
 * No writer removes a user's attachments or a damaged finding.
 */
#pragma once

#include "crashes/store/store_writer.h"

/* An array of struct store_file that owns its strings and ends with a NULL name. Adding takes `text`. */
GArray *store_files_new(void);
void store_files_add(GArray *files, const char *name, char *text);

/* Creates DIR/findings, and removes what a killed writer left. */
bool store_prepare(const char *dir, GError **error);

/*
 * All findings (struct finding), in the order of reports: new ones, known ones and fixed ones, each by
 * impact. A folder that cannot be read as a finding is skipped with a warning.
 */
GPtrArray *store_list(const char *dir, GError **error);
/* The same, and adds the paths of the damaged findings to `damaged`. */
GPtrArray *store_list_all(const char *dir, GPtrArray *damaged, GError **error);
/* Warns of each finding whose reduced.ll cannot be read or is truncated. */
void store_check_modules(const char *dir);

/*
 * Publishes `finding` with `files`, which end with a NULL name, and sets its folder. If its id is taken, only
 * its hits are added, and `*is_new` is false unless that finding was marked as fixed.
 */
bool store_publish(const char *dir, struct finding *finding, const struct store_file *files, bool *is_new,
                   GError **error);
bool store_add_hits(const char *dir, const char *id, const char *campaign, uint64_t hits, GError **error);
bool store_add_file(const char *dir, const char *id, struct store_file file, GError **error);
bool store_mark_fixed(const char *dir, const char *id, bool fixed, GError **error);
/* Replaces the record in `finding->folder` and these of its files, all at once. */
bool store_rewrite(const struct finding *finding, const struct store_file *files, GError **error);

/* Adds the findings of `from` to `dir`. Of two copies of a finding it keeps the less damaged, and then the
 * smaller. Only the names of attachments that clash depend on the order. */
bool store_merge(const char *dir, const char *from, GError **error);
