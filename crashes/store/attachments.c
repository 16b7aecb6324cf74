#include "crashes/store/attachments.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A checksum of the entry's type, and of a file's bytes or a link's target. It is equal for all folders. */
static char *checksum_of(const char *path, mode_t mode, GError **error)
{
    g_autoptr(GMappedFile) file = S_ISREG(mode) ? g_mapped_file_new(path, false, error) : NULL;
    g_autofree char *target = S_ISLNK(mode) ? g_file_read_link(path, error) : NULL;
    if ((S_ISREG(mode) && !file) || (S_ISLNK(mode) && !target))
        return NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, &(guchar){(guchar)((mode & S_IFMT) >> 12)}, 1);
    if (file)
        g_checksum_update(sum, (const guchar *)g_mapped_file_get_contents(file),
                          (gssize)g_mapped_file_get_length(file));
    if (target)
        g_checksum_update(sum, (const guchar *)target, -1);
    return g_strdup(g_checksum_get_string(sum));
}

/* The copy belongs to whoever runs this, so it must not keep a set-user-ID bit. */
static bool finish_copy(const char *path, mode_t mode)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool done = descriptor >= 0 && fchmod(descriptor, mode & ACCESSPERMS) == 0 && fsync(descriptor) == 0;
    return (descriptor < 0 || close(descriptor) == 0) && done;
}

static bool copy_file(const char *from, const char *to, mode_t mode, const struct attachment_copy *how,
                      GError **error)
{
    if (how->may_link && link(from, to) == 0)
        return true;
    if (!how->may_link && !S_ISREG(mode) && !S_ISLNK(mode)) {
        warn_once("%s is not copied: it is a pipe, a socket or a device", from);
        return true;
    }
    g_autoptr(GFile) source = g_file_new_for_path(from), copy = g_file_new_for_path(how->scratch);
    if (!g_file_copy(source, copy, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error)) {
        g_prefix_error(error, "cannot copy %s: ", from);
        return false;
    }
    return ((S_ISLNK(mode) || finish_copy(how->scratch, mode)) && rename(how->scratch, to) == 0) ||
           files_fail_to("copy", from, error);
}

/* The owner may write to the folder while it is filled, and then it gets `mode`. */
static bool fill_folder(const char *from, const char *to, mode_t mode, const struct attachment_copy *how,
                        GError **error)
{
    struct attachment_copy everything = {NULL, how->scratch, how->may_link};
    chmod(to, mode | S_IRWXU);
    bool done = attachments_add(from, to, &everything, error);
    chmod(to, mode);
    return done;
}

bool attachments_add_as(const char *from, const char *to, const struct attachment_copy *how, GError **error)
{
    struct stat source, taken;
    if (lstat(from, &source) < 0)
        return files_fail_to("copy", from, error);
    if (lstat(to, &taken) < 0) {
        if (errno != ENOENT || (S_ISDIR(source.st_mode) && mkdir(to, S_IRWXU) < 0))
            return files_fail_to("copy", from, error);
        return S_ISDIR(source.st_mode) ? fill_folder(from, to, source.st_mode & ALLPERMS, how, error)
                                       : copy_file(from, to, source.st_mode, how, error);
    }
    if (S_ISDIR(source.st_mode) && S_ISDIR(taken.st_mode))
        return fill_folder(from, to, taken.st_mode & ALLPERMS, how, error);
    g_autofree char *sum = checksum_of(from, source.st_mode, error);
    g_autofree char *taken_sum = sum ? checksum_of(to, taken.st_mode, error) : NULL;
    if (!taken_sum)
        return false;
    g_autofree char *other = g_strdup_printf("%s.%.8s", to, sum);
    return g_str_equal(sum, taken_sum) || attachments_add_as(from, other, how, error);
}

bool attachments_add(const char *from, const char *to, const struct attachment_copy *how, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(from, 0, error);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (how->except && g_strv_contains(how->except, name))
            continue;
        g_autofree char *source = g_build_filename(from, name, NULL),
                        *copy = g_build_filename(to, name, NULL);
        if (!attachments_add_as(source, copy, how, error))
            return false;
    }
    return entries != NULL;
}
