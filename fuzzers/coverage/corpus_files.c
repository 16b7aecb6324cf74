#include "fuzzers/coverage/corpus_files.h"

#include "base/files.h"

#include <errno.h>
#include <stdio.h>

enum { CORPUS_FORMAT = 1 };

#define HEADER_START "; passfuzz corpus "

static void corpus_file_clear(void *data)
{
    struct corpus_file *file = data;
    g_free(file->path);
    g_free(file->text);
    json_decref(file->header);
}

static char *path_for(const char *dir, const char *text)
{
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
    g_autofree char *name = g_strdup_printf("%.16s.ll", sum);
    return g_build_filename(dir, "corpus", name, NULL);
}

char *corpus_file_compose(json_t *header, const char *module_text)
{
    json_object_set_new(header, "format", json_integer(CORPUS_FORMAT));
    g_autofree char *line = json_dumps(header, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(header);
    return g_strconcat(HEADER_START, line, "\n", module_text, NULL);
}

json_t *corpus_file_header(const char *text)
{
    if (!g_str_has_prefix(text, HEADER_START) || !strchr(text, '\n'))
        return NULL;
    return json_loads(text + strlen(HEADER_START), JSON_DISABLE_EOF_CHECK, NULL);
}

const char *corpus_file_module(const char *text)
{
    return strchr(text, '\n') + 1;
}

bool corpus_files_exist(const char *dir)
{
    g_autofree char *folder = g_build_filename(dir, "corpus", NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    return listing && g_dir_read_name(listing);
}

static bool add_files(GArray *files, const char *dir, GError **error)
{
    g_autofree char *folder = g_build_filename(dir, "corpus", NULL);
    if (!g_file_test(folder, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        struct corpus_file file = {.path = g_build_filename(folder, name, NULL)};
        bool read = g_file_get_contents(file.path, &file.text, NULL, NULL);
        g_autofree char *expected = read ? path_for(dir, file.text) : NULL;
        if (g_strcmp0(expected, file.path) == 0 && (file.header = corpus_file_header(file.text)))
            g_array_append_val(files, file);
        else
            corpus_file_clear(&file);
    }
    return listing != NULL;
}

static int compare_sizes(const void *a, const void *b)
{
    const struct corpus_file *first = a, *second = b;
    size_t size = strlen(corpus_file_module(first->text)), other = strlen(corpus_file_module(second->text));
    return size != other ? (size > other) - (size < other) : strcmp(first->text, second->text);
}

GArray *corpus_files_read(const char *dir, GError **error)
{
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(struct corpus_file));
    g_array_set_clear_func(files, corpus_file_clear);
    g_autofree char *folder = g_build_filename(dir, "corpus", NULL);
    files_remove_unfinished(folder);
    if (!add_files(files, dir, error))
        return NULL;
    g_array_sort(files, compare_sizes);
    return g_steal_pointer(&files);
}

bool corpus_file_write(const char *dir, const char *text, GError **error)
{
    g_autofree char *path = path_for(dir, text), *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777))
        return fail(error, "cannot create %s: %s", folder, g_strerror(errno));
    return files_replace(path, text, false, error);
}

static int compare_claims(const void *a, const void *b)
{
    size_t count = json_array_size(json_object_get(((const struct corpus_file *)a)->header, "blocks"));
    size_t other = json_array_size(json_object_get(((const struct corpus_file *)b)->header, "blocks"));
    return count != other ? (count < other) - (count > other) : compare_sizes(a, b);
}

/* Adds the blocks of `file` to `claimed`, and returns whether one was new. */
static bool claim_blocks(GHashTable *claimed, const struct corpus_file *file)
{
    const char *subject = json_string_value(json_object_get(file->header, "subject"));
    const json_t *blocks = json_object_get(file->header, "blocks");
    bool any = false;
    for (size_t i = 0; subject && i < json_array_size(blocks); i++)
        any |= g_hash_table_add(
            claimed, g_strdup_printf("%s %lld", subject, json_integer_value(json_array_get(blocks, i))));
    return any;
}

/* Each block goes to the first file that has it, in an order that depends on nothing but the two files. */
bool corpus_files_merge(const char *dir, const char *const *sources, unsigned *seen, unsigned *kept,
                        GError **error)
{
    g_autoptr(GArray) files = corpus_files_read(dir, error);
    for (; files && *sources; sources++)
        if (!add_files(files, *sources, error))
            return false;
    if (!files)
        return false;
    g_array_sort(files, compare_claims);
    g_autoptr(GHashTable) claimed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    *seen = *kept = 0;
    for (unsigned i = 0; i < files->len; i++) {
        const struct corpus_file *file = &g_array_index(files, struct corpus_file, i);
        if (i && g_str_equal(file->text, file[-1].text))
            continue;
        ++*seen;
        g_autofree char *path = path_for(dir, file->text);
        if (!claim_blocks(claimed, file))
            remove(path);
        else if (corpus_file_write(dir, file->text, error))
            ++*kept;
        else
            return false;
    }
    return true;
}
