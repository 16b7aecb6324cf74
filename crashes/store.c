#include "crashes/store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* Only the holder of the lock writes, so one name serves for all that is unfinished. */
#define DRAFT ".draft"

/* The folder of all findings, locked for as long as this is open. */
typedef struct {
    char *path;
    int descriptor;
} shelf;

static void shelf_close(shelf *self)
{
    if (self->descriptor >= 0) {
        flock(self->descriptor, LOCK_UN); /* a child that was forked meanwhile shares the lock */
        close(self->descriptor);
    }
    g_free(self->path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(shelf, shelf_close)

static bool fail_to(const char *action, const char *path, GError **error)
{
    return fail(error, "cannot %s %s: %s", action, path, g_strerror(errno));
}

static void remove_draft(const shelf *self)
{
    g_autofree char *draft = g_build_filename(self->path, DRAFT, NULL);
    g_autoptr(GDir) dir = g_dir_open(draft, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(draft, name, NULL);
        unlink(path);
    }
    remove(draft);
}

/* Takes `path`. On failure the descriptor is negative. */
static shelf shelf_open_at(char *path, GError **error)
{
    shelf self = {path, open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    int status = -1;
    while (self.descriptor >= 0 && (status = flock(self.descriptor, LOCK_EX)) < 0 && errno == EINTR)
        continue;
    if (status == 0) {
        remove_draft(&self);
    } else {
        fail_to("lock", path, error);
        close(self.descriptor);
        self.descriptor = -1;
    }
    return self;
}

static shelf shelf_open(const char *dir, GError **error)
{
    return shelf_open_at(g_build_filename(dir, "findings", NULL), error);
}

static bool write_file(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_DURABLE, 0666, error);
}

static char *record_of(const struct finding *finding)
{
    json_auto_t *json = finding_to_json(finding);
    g_autofree char *text = json_dumps(json, JSON_INDENT(2) | JSON_SORT_KEYS);
    return g_strconcat(text, "\n", NULL);
}

/* Puts the draft, a file or a folder, in the place of `path` once it is `complete`. */
static bool commit(const shelf *self, bool complete, const char *path, GError **error)
{
    unsigned flags = g_file_test(path, G_FILE_TEST_IS_DIR) ? RENAME_EXCHANGE : 0;
    bool done = complete && (renameat2(self->descriptor, DRAFT, AT_FDCWD, path, flags) == 0 ||
                             fail_to("write", path, error));
    fsync(self->descriptor);
    remove_draft(self);
    return done;
}

static bool write_record(const shelf *self, const struct finding *finding, GError **error)
{
    g_autofree char *record = record_of(finding),
                    *path = g_build_filename(finding->folder, "finding.json", NULL);
    return commit(self, write_file(self->path, DRAFT, record, error), path, error);
}

static bool write_folder(const shelf *self, const struct finding *finding, const struct store_file *files,
                         GError **error)
{
    g_autofree char *draft = g_build_filename(self->path, DRAFT, NULL), *record = record_of(finding);
    bool complete = g_mkdir(draft, 0777) == 0 || fail_to("create a folder in", self->path, error);
    for (; complete && files->name; files++)
        complete = !files->text || write_file(draft, files->name, files->text, error);
    return commit(self, complete && write_file(draft, "finding.json", record, error), finding->folder, error);
}

bool store_prepare(const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, "findings", NULL);
    if (g_mkdir_with_parents(path, 0777) < 0 || access(path, W_OK) < 0)
        return fail_to("write to", path, error);
    g_auto(shelf) self = shelf_open(dir, error);
    return self.descriptor >= 0;
}

static int compare_findings(const void *a, const void *b)
{
    const struct finding *first = *(struct finding *const *)a, *second = *(struct finding *const *)b;
    int order = (2 * first->fixed + !!first->witness.labels) - (2 * second->fixed + !!second->witness.labels);
    return order ? order : strcmp(first->id, second->id);
}

GPtrArray *store_list(const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, "findings", NULL);
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    if (!entries) {
        fail_to("read", path, error);
        return NULL;
    }
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *folder = g_build_filename(path, name, NULL);
        if (*name == '.' || !g_file_test(folder, G_FILE_TEST_IS_DIR))
            continue;
        struct finding *finding = finding_load(folder, error);
        if (!finding)
            return NULL;
        /* The folder may have been renamed. */
        g_free(finding->id);
        finding->id = g_strdup(name);
        g_ptr_array_add(findings, finding);
    }
    g_ptr_array_sort(findings, compare_findings);
    return g_steal_pointer(&findings);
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

/* `*stored` is NULL where the id is free. */
static bool look_up(const shelf *self, const char *id, struct finding **stored, GError **error)
{
    g_autofree char *folder = g_build_filename(self->path, id, NULL);
    return self->descriptor >= 0 &&
           (!g_file_test(folder, G_FILE_TEST_EXISTS) || (*stored = finding_load(folder, error)));
}

static void place(const shelf *self, struct finding *finding)
{
    g_free(finding->folder);
    finding->folder = g_build_filename(self->path, finding->id, NULL);
}

bool store_publish(const char *dir, struct finding *finding, const struct store_file *files, bool *is_new,
                   GError **error)
{
    g_auto(shelf) self = shelf_open(dir, error);
    g_autoptr(scoped_finding) stored = NULL;
    if (!look_up(&self, finding->id, &stored, error))
        return false;
    place(&self, finding);
    *is_new = !stored || stored->fixed;
    if (!*is_new) {
        combine_hits(stored, finding, true);
        return write_record(&self, stored, error);
    }
    if (stored)
        combine_hits(finding, stored, true);
    return write_folder(&self, finding, files, error);
}

/* A finding that the user has deleted meanwhile stays deleted. */
bool store_add_hits(const char *dir, const char *id, const char *campaign, uint64_t hits, GError **error)
{
    g_auto(shelf) self = shelf_open(dir, error);
    g_autoptr(scoped_finding) stored = NULL;
    if (!look_up(&self, id, &stored, error))
        return false;
    if (stored)
        json_object_set_new(stored->hits, campaign,
                            json_integer(hits_in(stored, campaign) + (json_int_t)hits));
    return !stored || write_record(&self, stored, error);
}

bool store_mark_fixed(const char *dir, const char *id, bool fixed, GError **error)
{
    g_auto(shelf) self = shelf_open(dir, error);
    g_autoptr(scoped_finding) stored = NULL;
    if (!look_up(&self, id, &stored, error))
        return false;
    if (!stored || stored->fixed == fixed)
        return true;
    stored->fixed = fixed;
    return write_record(&self, stored, error);
}

static void file_clear(void *data)
{
    struct store_file *file = data;
    g_free((char *)file->name);
    g_free((char *)file->text);
}

static bool is_listed(const GArray *files, const char *name)
{
    for (unsigned i = 0; i < files->len; i++)
        if (g_str_equal(g_array_index(files, struct store_file, i).name, name))
            return true;
    return false;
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

/* Adds the files of `finding` that `files` does not name, the user's own notes among them. */
static bool add_other_files(GArray *files, const struct finding *finding, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(finding->folder, 0, error);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (g_str_equal(name, "finding.json") || is_listed(files, name))
            continue;
        char *text = finding_read(finding, name, error);
        if (!text)
            return false;
        store_files_add(files, name, text);
    }
    return entries != NULL;
}

bool store_rewrite(const struct finding *finding, const struct store_file *files, GError **error)
{
    g_autofree char *folder = g_canonicalize_filename(finding->folder, NULL);
    g_auto(shelf) self = shelf_open_at(g_path_get_dirname(folder), error);
    g_autoptr(scoped_finding) stored = self.descriptor >= 0 ? finding_load(folder, error) : NULL;
    if (!stored)
        return false;
    struct finding updated = *finding;
    updated.hits = stored->hits;
    updated.folder = folder;
    g_autoptr(GArray) all = store_files_new();
    for (; files->name; files++)
        store_files_add(all, files->name, g_strdup(files->text));
    return add_other_files(all, stored, error) &&
           write_folder(&self, &updated, (struct store_file *)all->data, error);
}

/* A total order on the cases of one finding, in which a smaller one comes first. */
static char *rank_of(const struct finding *finding)
{
    struct finding bare = *finding;
    bare.hits = NULL;
    bare.fixed = false;
    g_autofree char *record = record_of(&bare), *reduced = finding_read(finding, "reduced.ll", NULL);
    return g_strdup_printf("%010u %s %s", finding->instructions, record, reduced ? reduced : "");
}

static bool merge_one(const shelf *self, struct finding *incoming, GError **error)
{
    g_autoptr(scoped_finding) stored = NULL;
    if (!look_up(self, incoming->id, &stored, error))
        return false;
    if (stored) {
        combine_hits(incoming, stored, false);
        combine_hits(stored, incoming, false);
        stored->fixed = incoming->fixed = stored->fixed && incoming->fixed;
        g_autofree char *ours = rank_of(stored), *theirs = rank_of(incoming);
        if (strcmp(ours, theirs) <= 0)
            return write_record(self, stored, error);
    }
    g_autoptr(GArray) files = store_files_new();
    if (!add_other_files(files, incoming, error))
        return false;
    place(self, incoming);
    return write_folder(self, incoming, (struct store_file *)files->data, error);
}

bool store_merge(const char *dir, const char *from, GError **error)
{
    g_autoptr(GPtrArray) findings = store_list(from, error);
    if (!findings || !store_prepare(dir, error))
        return false;
    g_auto(shelf) self = shelf_open(dir, error);
    bool merged = self.descriptor >= 0;
    for (unsigned i = 0; merged && i < findings->len; i++)
        merged = merge_one(&self, findings->pdata[i], error);
    return merged;
}
