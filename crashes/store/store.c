#include "crashes/store/store.h"

#include "base/files.h"
#include "crashes/store/attachments.h"
#include "crashes/store/integrity.h"
#include "crashes/store/store_writer.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

/* Ends the name of a folder that is kept although it cannot be read as a finding. */
#define DAMAGED ".damaged"

static store_lock lock_findings(const char *dir, GError **error)
{
    return store_lock_folder(g_build_filename(dir, "findings", NULL), error);
}

bool store_prepare(const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, "findings", NULL);
    if (g_mkdir_with_parents(path, 0777) < 0 || access(path, W_OK) < 0)
        return files_fail_to("write to", path, error);
    g_auto(store_lock) self = lock_findings(dir, error);
    return self.descriptor >= 0;
}

static int compare_findings(const void *a, const void *b)
{
    const struct finding *first = *(struct finding *const *)a, *second = *(struct finding *const *)b;
    const int orders[] = {first->fixed - second->fixed, !!first->known_name - !!second->known_name,
                          (int)first->impact - (int)second->impact,
                          !!first->witness.labels - !!second->witness.labels,
                          (first->verdict != VERDICT_MISCOMPILE) - (second->verdict != VERDICT_MISCOMPILE)};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i])
            return orders[i];
    return strcmp(first->id, second->id);
}

/* A link is no finding of this store: writing through it would change a folder elsewhere. */
static struct finding *load_entry(const char *folder, GError **error)
{
    if (g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
        fail(error, "%s is a symbolic link", folder);
    else if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        fail(error, "%s is not a folder", folder);
    else
        return finding_load(folder, error);
    return NULL;
}

/* Otherwise it never was a finding, like the Output folder that lit makes. */
static bool has_finding_files(const char *folder)
{
    for (const char *const *name = finding_files; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

static void warn_skipped(const char *folder, const char *problem)
{
    warn_once("skipping %s: %s", folder, problem);
}

GPtrArray *store_list_all(const char *dir, GPtrArray *damaged, GError **error)
{
    g_autofree char *path = g_build_filename(dir, "findings", NULL);
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    if (!entries) {
        files_fail_to("read", path, error);
        return NULL;
    }
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *folder = g_build_filename(path, name, NULL);
        if (*name == '.' || !g_file_test(folder, G_FILE_TEST_IS_DIR))
            continue;
        g_autoptr(GError) problem = NULL;
        struct finding *finding = load_entry(folder, &problem);
        if (finding) {
            /* The folder may have been renamed, and a stored id could be any path. */
            g_free(finding->id);
            finding->id = g_strdup(name);
            g_ptr_array_add(findings, finding);
        } else if (g_error_matches(problem, G_FILE_ERROR, G_FILE_ERROR_NOENT) && !has_finding_files(folder)) {
            warn_skipped(folder, "it is not a finding");
        } else {
            warn_skipped(folder, problem->message);
            if (damaged && !g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(damaged, g_steal_pointer(&folder));
        }
    }
    g_ptr_array_sort(findings, compare_findings);
    return g_steal_pointer(&findings);
}

GPtrArray *store_list(const char *dir, GError **error)
{
    return store_list_all(dir, NULL, error);
}

void store_check_modules(const char *dir)
{
    g_autoptr(GPtrArray) findings = store_list(dir, NULL);
    for (unsigned i = 0; findings && i < findings->len; i++) {
        const struct finding *finding = findings->pdata[i];
        g_autoptr(GError) problem = NULL;
        if (!finding_module_is_whole(finding, &problem))
            warn_once("cannot replay %s: %s", finding->folder, problem->message);
    }
}

static json_int_t hits_in(const struct finding *finding, const char *campaign)
{
    return json_integer_value(json_object_get(finding->hits, campaign));
}

/* Each campaign's count becomes the sum of the two, or else the larger. */
static void combine_hits(struct finding *finding, const struct finding *other, bool sum)
{
    for (void *at = json_object_iter(other->hits); at; at = json_object_iter_next(other->hits, at)) {
        const char *campaign = json_object_iter_key(at);
        json_int_t ours = hits_in(finding, campaign), theirs = hits_in(other, campaign);
        json_object_set_new(finding->hits, campaign, json_integer(sum ? ours + theirs : MAX(ours, theirs)));
    }
}

/* `*stored` is NULL where there is no such finding, or only a damaged one. */
static bool look_up(const store_lock *self, const char *id, struct finding **stored)
{
    g_autofree char *folder = g_build_filename(self->path, id, NULL);
    *stored = self->descriptor >= 0 ? load_entry(folder, NULL) : NULL;
    return self->descriptor >= 0;
}

/* As look_up, but whatever else has the name is renamed, so that a finding can take its place. */
static bool claim(const store_lock *self, const char *id, struct finding **stored, GError **error)
{
    if (!look_up(self, id, stored))
        return false;
    g_autofree char *folder = g_build_filename(self->path, id, NULL);
    struct stat status;
    if (*stored || lstat(folder, &status) < 0)
        return true;
    g_autoptr(GString) aside = g_string_new(folder);
    do
        g_string_append(aside, DAMAGED);
    while (lstat(aside->str, &status) == 0);
    if (rename(folder, aside->str) < 0)
        return files_fail_to("rename", folder, error);
    warn_once("%s could not be read, and is now %s", folder, aside->str);
    return true;
}

static void place(const store_lock *self, struct finding *finding)
{
    g_free(finding->folder);
    finding->folder = g_build_filename(self->path, finding->id, NULL);
}

bool store_publish(const char *dir, struct finding *finding, const struct store_file *files, bool *is_new,
                   GError **error)
{
    g_auto(store_lock) self = lock_findings(dir, error);
    g_autoptr(scoped_finding) stored = NULL;
    if (!claim(&self, finding->id, &stored, error))
        return false;
    place(&self, finding);
    *is_new = !stored || stored->fixed;
    if (!*is_new) {
        combine_hits(stored, finding, true);
        return store_write_record(&self, stored, error);
    }
    if (stored)
        combine_hits(finding, stored, true);
    return store_write_folder(&self, finding, files, NULL, error);
}

/* A finding that the user has deleted meanwhile stays deleted. */
bool store_add_hits(const char *dir, const char *id, const char *campaign, uint64_t hits, GError **error)
{
    g_auto(store_lock) self = lock_findings(dir, error);
    g_autoptr(scoped_finding) stored = NULL;
    if (!look_up(&self, id, &stored))
        return false;
    if (stored)
        json_object_set_new(stored->hits, campaign,
                            json_integer(hits_in(stored, campaign) + (json_int_t)hits));
    return !stored || store_write_record(&self, stored, error);
}

bool store_mark_fixed(const char *dir, const char *id, bool fixed, GError **error)
{
    g_auto(store_lock) self = lock_findings(dir, error);
    g_autoptr(scoped_finding) stored = NULL;
    if (!look_up(&self, id, &stored))
        return false;
    if (!stored || stored->fixed == fixed)
        return true;
    stored->fixed = fixed;
    return store_write_record(&self, stored, error);
}

bool store_add_file(const char *dir, const char *id, struct store_file file, GError **error)
{
    g_auto(store_lock) self = lock_findings(dir, error);
    g_autoptr(scoped_finding) stored = NULL;
    if (!look_up(&self, id, &stored))
        return false;
    return !stored || store_write_folder(&self, stored, (struct store_file[]){file, {0}}, NULL, error);
}

static void file_clear(void *data)
{
    struct store_file *file = data;
    g_free((char *)file->name);
    g_free((char *)file->text);
}

GArray *store_files_new(void)
{
    GArray *files = g_array_new(true, true, sizeof(struct store_file));
    g_array_set_clear_func(files, file_clear);
    return files;
}

void store_files_add(GArray *files, const char *name, char *text)
{
    g_array_append_vals(files, &(struct store_file){g_strdup(name), text}, 1);
}

bool store_rewrite(const struct finding *finding, const struct store_file *files, GError **error)
{
    g_autofree char *folder = realpath(finding->folder, NULL);
    if (!folder)
        return files_fail_to("write", finding->folder, error);
    g_auto(store_lock) self = store_lock_folder(g_path_get_dirname(folder), error);
    g_autoptr(scoped_finding) stored = self.descriptor >= 0 ? finding_load(folder, error) : NULL;
    if (!stored)
        return false;
    struct finding updated = *finding;
    updated.hits = stored->hits;
    updated.folder = folder;
    updated.checksums = json_copy(stored->checksums);
    bool written = store_write_folder(&self, &updated, files, NULL, error);
    json_decref(updated.checksums);
    return written;
}

/* The record without what changes while the case stays the same. */
static char *case_record(const struct finding *finding)
{
    struct finding bare = *finding;
    bare.hits = bare.checksums = NULL;
    bare.fixed = false;
    return store_record_text(&bare);
}

/*
 * A total order on the copies of one finding: the least damaged first, and then the smallest case. Of two
 * copies of one case, the one with longer files comes first, since the other may be truncated.
 */
static char *rank_of(const struct finding *finding)
{
    size_t size_bytes = 0;
    for (const char *const *name = finding_files; *name; name++) {
        g_autofree char *text =
            g_str_equal(*name, "finding.json") ? NULL : finding_read(finding, *name, NULL);
        size_bytes += text && !finding_is_edited(finding, *name) ? strlen(text) : 0;
    }
    g_autofree char *record = case_record(finding), *reduced = finding_read(finding, "reduced.ll", NULL);
    return g_strdup_printf("%010u %010u %s %020zu %s", finding_damage(finding), finding->instructions, record,
                           SIZE_MAX - size_bytes, reduced ? reduced : "");
}

/*
 * An older record has no checksums, so a user's edits show only by comparison. If `loser` is the same case as
 * `winner` or looks damaged, each of its files that holds something more is marked as edited, and so is kept.
 */
static void protect_edits(struct finding *loser, const struct finding *winner)
{
    g_autofree char *record = case_record(loser), *winning_record = case_record(winner);
    if (loser->checksums || (!g_str_equal(record, winning_record) && !finding_damage(loser)))
        return;
    for (const char *const *name = finding_files; *name; name++) {
        g_autofree char *lost = finding_read(loser, *name, NULL), *kept = finding_read(winner, *name, NULL);
        if (lost && !g_str_equal(*name, "finding.json") && !g_str_has_prefix(kept ? kept : "", lost))
            finding_set_checksum(loser, *name, "");
    }
}

static bool merge_case(const store_lock *self, struct finding *incoming, GError **error)
{
    g_autoptr(scoped_finding) stored = NULL;
    if (!claim(self, incoming->id, &stored, error))
        return false;
    if (stored) {
        combine_hits(incoming, stored, false);
        combine_hits(stored, incoming, false);
        stored->fixed = incoming->fixed = stored->fixed && incoming->fixed;
        g_autofree char *ours = rank_of(stored), *theirs = rank_of(incoming);
        bool stored_wins = strcmp(ours, theirs) <= 0;
        protect_edits(stored_wins ? incoming : stored, stored_wins ? stored : incoming);
        if (!store_write_record(self, stored, error))
            return false;
        if (stored_wins)
            return true;
    }
    g_autoptr(GArray) files = store_files_new();
    for (const char *const *name = finding_files; *name; name++)
        if (!g_str_equal(*name, "finding.json"))
            store_files_add(files, *name, NULL);
    g_autofree char *to = g_build_filename(self->path, incoming->id, NULL);
    struct finding placed = *incoming;
    placed.folder = to;
    return store_write_folder(self, &placed, (struct store_file *)files->data, incoming->folder, error);
}

/* A file of passfuzz's that the user has edited counts as an attachment. */
static bool merge_one(const store_lock *self, struct finding *incoming, GError **error)
{
    if (!merge_case(self, incoming, error))
        return false;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const char *const *name = finding_files; *name; name++)
        if (!finding_is_edited(incoming, *name))
            g_strv_builder_add(names, *name);
    g_auto(GStrv) unedited = g_strv_builder_end(names);
    g_autofree char *to = g_build_filename(self->path, incoming->id, NULL);
    g_autofree char *scratch = store_begin_draft(self, "copy", error);
    struct attachment_copy how = {(const char *const *)unedited, scratch, .may_link = false};
    bool merged = scratch && attachments_add(incoming->folder, to, &how, error);
    store_remove_draft(self);
    return merged;
}

/* The sources may be deleted after a merge, so a damaged finding is copied as it is. */
static bool merge_damaged(const store_lock *self, const char *from, GError **error)
{
    g_autofree char *name = g_path_get_basename(from), *scratch = store_begin_draft(self, "copy", error);
    g_autofree char *to =
        g_strconcat(self->path, "/", name, g_str_has_suffix(name, DAMAGED) ? "" : DAMAGED, NULL);
    bool merged =
        scratch && attachments_add_as(from, to, &(struct attachment_copy){.scratch = scratch}, error);
    store_remove_draft(self);
    return merged;
}

bool store_merge(const char *dir, const char *from, GError **error)
{
    g_autoptr(GPtrArray) damaged = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) findings = store_list_all(from, damaged, error);
    if (!findings || !store_prepare(dir, error))
        return false;
    g_auto(store_lock) self = lock_findings(dir, error);
    bool merged = self.descriptor >= 0;
    for (unsigned i = 0; merged && i < findings->len; i++)
        merged = merge_one(&self, findings->pdata[i], error);
    for (unsigned i = 0; merged && i < damaged->len; i++)
        merged = merge_damaged(&self, damaged->pdata[i], error);
    return merged;
}
