#include "base/files.h"

#include <errno.h>
#include <stdio.h>

static const char unfinished_name[] = ".unfinished";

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
