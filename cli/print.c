#include "cli/print.h"

#include "base/files.h"

#include <llvm/Config/llvm-config.h>
#include <signal.h>

void print_json_line(json_t *json)
{
    json_dumpf(json, stdout, JSON_REAL_PRECISION(9));
    putchar('\n');
    fflush(stdout);
    json_decref(json);
}

void print_indented(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++)
        printf("  %s\n", *line);
}

static int compare_counts(const void *a, const void *b, void *counts)
{
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    json_int_t difference = json_integer_value(json_object_get(counts, second)) -
                            json_integer_value(json_object_get(counts, first));
    return difference ? (difference > 0) - (difference < 0) : strcmp(first, second);
}

void print_largest_counts(const json_t *counts, unsigned limit, int width)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (void *at = json_object_iter((json_t *)counts); at; at = json_object_iter_next((json_t *)counts, at))
        g_ptr_array_add(keys, (char *)json_object_iter_key(at));
    g_ptr_array_sort_with_data(keys, compare_counts, (void *)counts);
    for (unsigned i = 0; i < MIN(keys->len, limit); i++)
        printf("%*" JSON_INTEGER_FORMAT "  %s\n", width,
               json_integer_value(json_object_get(counts, keys->pdata[i])), (const char *)keys->pdata[i]);
}

char *version_caveat(const struct subject *subject)
{
    if (subject_major_version(subject) == LLVM_VERSION_MAJOR)
        return NULL;
    return g_strdup_printf(
        "LLVM %s is judged by the rules of LLVM %d, but for the changes that docs/versions.md lists.",
        subject_version(subject), LLVM_VERSION_MAJOR);
}

bool print_to_file(const char *path, const char *data, size_t size_bytes, GError **error)
{
    if (!path || g_str_equal(path, "-")) {
        fwrite(data, 1, size_bytes, stdout);
        return true;
    }
    signal(SIGXFSZ, SIG_IGN); /* a limit on the size of files is then an error like a full disk */
    return files_write(path, data, size_bytes, error);
}
