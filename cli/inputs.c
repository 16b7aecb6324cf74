#include "cli/inputs.h"

#include "ir/module.h"

static void input_clear(void *data)
{
    struct input_file *input = data;
    g_free(input->path);
    g_bytes_unref(input->bytes);
    g_free(input->problem);
}

static void add(GArray *inputs, const char *path, GBytes *bytes, const GError *problem)
{
    struct input_file input = {g_strdup(path), bytes, problem ? g_strdup(problem->message) : NULL};
    g_array_append_val(inputs, input);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Links to folders are not followed, since they may form a cycle. */
static void add_folder(GArray *inputs, const char *folder, bool (*wanted)(const char *path))
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, &problem);
    if (!dir) {
        add(inputs, folder, NULL, problem);
        return;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir));)
        if (*name != '.')
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    for (unsigned i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (wanted(path))
                add(inputs, path, NULL, NULL);
        } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            add_folder(inputs, path, wanted);
        }
    }
}

bool input_is_named_as_module(const char *path)
{
    return g_str_has_suffix(path, ".ll") || g_str_has_suffix(path, ".bc");
}

GArray *inputs_list(char *const *paths)
{
    return inputs_list_matching(paths, input_is_named_as_module);
}

GArray *inputs_list_matching(char *const *paths, bool (*wanted)(const char *path))
{
    GArray *inputs = g_array_new(false, false, sizeof(struct input_file));
    g_array_set_clear_func(inputs, input_clear);
    for (bool has_read_stdin = false; *paths; paths++) {
        g_autoptr(GError) problem = NULL;
        unsigned before = inputs->len;
        bool is_stdin = g_str_equal(*paths, "-");
        GBytes *bytes = NULL;
        if (!is_stdin && g_file_test(*paths, G_FILE_TEST_IS_DIR)) {
            add_folder(inputs, *paths, wanted);
            fail(&problem, "%s: no .ll or .bc file in this folder", *paths);
        } else if (is_stdin && has_read_stdin) {
            fail(&problem, "-: standard input can be read only once");
        } else if (is_stdin || !g_file_test(*paths, G_FILE_TEST_IS_REGULAR)) {
            bytes = module_read_bytes(*paths, &problem);
        }
        has_read_stdin |= is_stdin;
        if (inputs->len == before)
            add(inputs, *paths, bytes, problem);
    }
    return inputs;
}

char *input_name(const struct input_file *input)
{
    return g_utf8_make_valid(g_str_equal(input->path, "-") ? "<stdin>" : input->path, -1);
}

GBytes *input_read(const struct input_file *input, GError **error)
{
    if (input->problem) {
        fail(error, "%s", input->problem);
        return NULL;
    }
    return input->bytes ? g_bytes_ref(input->bytes) : module_read_bytes(input->path, error);
}
