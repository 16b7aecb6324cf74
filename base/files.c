#include "base/files.h"

#include <errno.h>
#include <linux/magic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

static const char unfinished_name[] = ".passfuzz-unfinished";

enum { MAX_LINKS = 40 };

bool files_fail_to(const char *action, const char *path, GError **error)
{
    return fail(error, "cannot %s %s: %s", action, path, g_strerror(errno));
}

bool files_replace(const char *path, const char *text, bool durable, GError **error)
{
    g_autofree char *dir = g_path_get_dirname(path), *hidden = g_build_filename(dir, unfinished_name, NULL);
    GFileSetContentsFlags flags = durable ? G_FILE_SET_CONTENTS_DURABLE : G_FILE_SET_CONTENTS_NONE;
    g_autoptr(GError) problem = NULL;
    if (g_file_set_contents_full(hidden, text, -1, flags, 0666, &problem) && rename(hidden, path) == 0)
        return true;
    fail(error, "cannot write %s: %s", path,
         problem ? strrchr(problem->message, ':') + 2 : g_strerror(errno));
    remove(hidden);
    return false;
}

void files_remove_unfinished(const char *dir)
{
    g_autofree char *hidden = g_build_filename(dir, unfinished_name, NULL);
    remove(hidden);
}

/*
 * The name that a rename must replace, which need not exist. NULL for a loop of links, and for a link such as
 * /dev/stdout, which stands for an open file and not for a name.
 */
static char *follow_links(const char *path)
{
    g_autofree char *name = g_strdup(path);
    for (unsigned links = 0; links < MAX_LINKS; links++) {
        g_autofree char *target = g_file_read_link(name, NULL), *dir = g_path_get_dirname(name);
        struct statfs system;
        if (!target)
            return g_steal_pointer(&name);
        if (statfs(dir, &system) == 0 && system.f_type == PROC_SUPER_MAGIC)
            break;
        g_free(name);
        name = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(dir, target, NULL);
    }
    return NULL;
}

static bool write_in_place(const char *path, const char *data, size_t size_bytes, GError **error)
{
    FILE *stream = fopen(path, "we");
    bool written = stream && fwrite(data, 1, size_bytes, stream) == size_bytes;
    return (stream && fclose(stream) == 0 && written) || files_fail_to("write", path, error);
}

bool files_write(const char *path, const char *data, size_t size_bytes, GError **error)
{
    g_autofree char *name = follow_links(path);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!name || (exists && !S_ISREG(old.st_mode)))
        return write_in_place(path, data, size_bytes, error);
    if (exists && access(name, W_OK) < 0)
        return files_fail_to("write", path, error);
    g_autoptr(GError) problem = NULL;
    if (!g_file_set_contents_full(name, data, (gssize)size_bytes,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                  exists ? (int)(old.st_mode & ACCESSPERMS) : 0666, &problem))
        return fail(error, "cannot write %s: %s", path, strrchr(problem->message, ':') + 2);
    /* Only root may give a file away. The umask has narrowed the mode. */
    if (exists) {
        bool has_owner = chown(name, old.st_uid, old.st_gid) == 0;
        chmod(name, old.st_mode & (has_owner ? ALLPERMS : ACCESSPERMS));
    }
    return true;
}

void files_remove_tree(const char *path)
{
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        chmod(path, S_IRWXU);
        g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
        for (const char *name; entries && (name = g_dir_read_name(entries));) {
            g_autofree char *entry = g_build_filename(path, name, NULL);
            files_remove_tree(entry);
        }
    }
    remove(path);
}
