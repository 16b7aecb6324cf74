#include "crashes/store/store_writer.h"

#include "base/files.h"
#include "crashes/store/attachments.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/*
 * The folder for all that is unfinished. Only the holder of the lock writes, so one name serves. `reduce`
 * makes it beside a finding, wherever that lies, so the name must be nobody else's.
 */
#define DRAFT ".passfuzz-draft"

void store_unlock(store_lock *self)
{
    if (self->descriptor >= 0) {
        flock(self->descriptor, LOCK_UN); /* a child that was forked meanwhile shares the lock */
        close(self->descriptor);
    }
    g_free(self->path);
}

void store_remove_draft(const store_lock *self)
{
    g_autofree char *draft = g_build_filename(self->path, DRAFT, NULL);
    files_remove_tree(draft);
}

store_lock store_lock_folder(char *path, GError **error)
{
    store_lock self = {path, open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    int status = -1;
    while (self.descriptor >= 0 && (status = flock(self.descriptor, LOCK_EX)) < 0 && errno == EINTR)
        continue;
    if (status == 0) {
        store_remove_draft(&self);
    } else {
        files_fail_to("lock", path, error);
        close(self.descriptor);
        self.descriptor = -1;
    }
    return self;
}

/* Writes the file `name` in `draft`, with the mode of the one in `folder` that it is to replace. */
static bool write_file(const char *draft, const char *folder, const char *name, const char *text,
                       GError **error)
{
    g_autofree char *path = g_build_filename(draft, name, NULL),
                    *replaced = g_build_filename(folder, name, NULL);
    struct stat old;
    if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_DURABLE, 0666, error))
        return false;
    if (stat(replaced, &old) == 0)
        chmod(path, old.st_mode & ACCESSPERMS);
    return true;
}

char *store_record_text(const struct finding *finding)
{
    json_auto_t *json = finding_to_json(finding);
    g_autofree char *text = json_dumps(json, JSON_INDENT(2) | JSON_SORT_KEYS);
    return g_strconcat(text, "\n", NULL);
}

char *store_begin_draft(const store_lock *self, const char *name, GError **error)
{
    if (mkdirat(self->descriptor, DRAFT, 0777) == 0)
        return g_build_filename(self->path, DRAFT, name, NULL);
    files_fail_to("create a folder in", self->path, error);
    return NULL;
}

/* Puts `draft`, a file or a folder, in the place of `path` once it is `complete`. */
static bool commit(const store_lock *self, bool complete, const char *draft, const char *path, GError **error)
{
    unsigned flags = g_file_test(path, G_FILE_TEST_IS_DIR) ? RENAME_EXCHANGE : 0;
    bool done = complete && (renameat2(AT_FDCWD, draft, AT_FDCWD, path, flags) == 0 ||
                             files_fail_to("write", path, error));
    fsync(self->descriptor);
    store_remove_draft(self);
    return done;
}

bool store_write_record(const store_lock *self, const struct finding *finding, GError **error)
{
    g_autofree char *draft = store_begin_draft(self, "finding.json", error);
    if (!draft)
        return false;
    g_autofree char *record = store_record_text(finding), *folder = g_path_get_dirname(draft),
                    *path = g_build_filename(finding->folder, "finding.json", NULL);
    return commit(self, write_file(folder, finding->folder, "finding.json", record, error), draft, path,
                  error);
}

/* Gives `draft` all that `folder` holds but the files that `except` names, and then its mode. */
static bool carry_over(const char *folder, const char *draft, const char *const *except, GError **error)
{
    g_autofree char *scratch = g_strconcat(draft, ".copy", NULL);
    struct stat old;
    if (stat(folder, &old) < 0)
        return true;
    if (!attachments_add(folder, draft, &(struct attachment_copy){except, scratch, .may_link = true}, error))
        return false;
    chmod(draft, old.st_mode & ALLPERMS);
    return true;
}

/* Its text, or else the file of that name in the folder `from`, if there is one. */
static bool add_file(const char *draft, const char *folder, const struct store_file *file, const char *from,
                     GError **error)
{
    if (file->text)
        return write_file(draft, folder, file->name, file->text, error);
    g_autofree char *source = from ? g_build_filename(from, file->name, NULL) : NULL;
    g_autofree char *copy = g_build_filename(draft, file->name, NULL),
                    *scratch = g_strconcat(draft, ".copy", NULL);
    return !source || !g_file_test(source, G_FILE_TEST_EXISTS) ||
           attachments_add_as(source, copy, &(struct attachment_copy){.scratch = scratch}, error);
}

bool store_write_folder(const store_lock *self, struct finding *finding, const struct store_file *files,
                        const char *from, GError **error)
{
    g_autofree char *draft = store_begin_draft(self, "finding", error);
    if (!draft)
        return false;
    g_autoptr(scoped_finding) old = finding_load(finding->folder, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add(names, "finding.json");
    bool complete = g_mkdir(draft, 0777) == 0 || files_fail_to("create a folder in", self->path, error);
    for (; complete && files->name; files++) {
        if (!old || !finding_is_edited(old, files->name))
            g_strv_builder_add(names, files->name);
        if (files->text)
            finding_set_checksum(finding, files->name, files->text);
        complete = add_file(draft, finding->folder, files, from, error);
    }
    g_auto(GStrv) replaced = g_strv_builder_end(names);
    g_autofree char *record = store_record_text(finding);
    complete = complete && write_file(draft, finding->folder, "finding.json", record, error) &&
               carry_over(finding->folder, draft, (const char *const *)replaced, error);
    return commit(self, complete, draft, finding->folder, error);
}
