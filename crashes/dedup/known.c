#include "crashes/dedup/known.h"
#include "crashes/dedup/known_case.h"
#include "crashes/store/case_file.h"
#include "crashes/store/integrity.h"
#include "ir/module_text.h"

static void known_case_free(struct known_case *self)
{
    char *strings[] = {self->path, self->pipeline, self->text, self->name, self->report};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    g_strfreev(self->input);
    g_free(self);
}

struct known *known_new(void)
{
    struct known known = {g_ptr_array_new_with_free_func((GDestroyNotify)known_case_free)};
    return g_memdup2(&known, sizeof known);
}

void known_free(struct known *known)
{
    g_ptr_array_unref(known->cases);
    g_free(known);
}

struct collector {
    GPtrArray *cases, *findings;
    bool is_shipped;
    struct deadline deadline;
};

static bool add_case(struct collector *self, const char *path, GError **error)
{
    g_autofree char *source = NULL;
    if (deadline_has_passed(self->deadline))
        return true;
    if (!g_file_get_contents(path, &source, NULL, error))
        return false;
    g_autofree char *pipeline = case_field(source, "pipeline"), *report = case_field(source, "report");
    /* A shipped case without that key is a fixed bug of our own passes. */
    if (!pipeline || (self->is_shipped && !report))
        return true;
    g_autofree char *text = self->is_shipped ? g_strdup(source) : text_load(path, error);
    if (!text)
        return false;
    g_auto(scoped_judgement) stated = case_stated_fault(source);
    struct known_case known = {g_strdup(path), g_steal_pointer(&pipeline), g_steal_pointer(&text),
                               .verdict = stated.verdict, .input = g_strdupv(stated.counterexample.replay)};
    if (self->is_shipped) {
        g_autofree char *file = g_path_get_basename(path), *original = case_field(source, "variant-of");
        known.name = original ? g_steal_pointer(&original) : g_strndup(file, strlen(file) - strlen(".ll"));
        known.report = g_str_has_prefix(report, "https://") ? g_steal_pointer(&report) : NULL;
    }
    g_ptr_array_add(self->cases, g_memdup2(&known, sizeof known));
    return true;
}

static bool add_finding(struct collector *self, const char *path, GError **error)
{
    struct finding *finding = finding_load(path, error);
    if (!finding)
        return false;
    g_ptr_array_add(self->findings, finding);
    char *text = finding_module(finding, NULL);
    if (!text)
        return true;
    struct known_case known = {g_strdup(finding->folder),
                               g_strdup(finding->pipeline),
                               text,
                               .verdict = finding->verdict,
                               .input = g_strdupv(finding->witness.replay),
                               .is_learnt = true};
    g_ptr_array_add(self->cases, g_memdup2(&known, sizeof known));
    return true;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_all(struct collector *self, const char *path, GError **error)
{
    g_autofree char *record = g_build_filename(path, "finding.json", NULL);
    g_autofree char *store = g_build_filename(path, "findings", NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return !g_str_has_suffix(path, ".ll") || add_case(self, path, error);
    if (g_file_test(record, G_FILE_TEST_EXISTS))
        return add_finding(self, path, error);
    if (g_file_test(store, G_FILE_TEST_IS_DIR))
        return add_all(self, store, error);
    g_autoptr(GDir) dir = g_dir_open(path, 0, error);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (*name != '.')
            g_ptr_array_add(entries, g_build_filename(path, name, NULL));
    g_ptr_array_sort(entries, compare_paths);
    for (unsigned i = 0; i < entries->len; i++) {
        g_autoptr(GError) problem = NULL;
        if (!add_all(self, entries->pdata[i], &problem))
            warn_once("--known: skipping %s: %s", (const char *)entries->pdata[i], problem->message);
    }
    return dir != NULL;
}

/* A folder may hold other files, but one that is named must be of use. */
static bool add_named_file(struct collector *self, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path), *source = NULL;
    g_autofree char *record = g_build_filename(folder, "finding.json", NULL);
    if (g_file_test(record, G_FILE_TEST_EXISTS))
        return add_all(self, folder, error);
    if (!g_file_get_contents(path, &source, NULL, error))
        return false;
    g_autofree char *pipeline = case_field(source, "pipeline");
    return pipeline ? add_case(self, path, error)
                    : fail(error, "%s is no case file: it does not begin with '; pipeline: ...'", path);
}

static bool collect(struct collector *self, const char *path, GError **error)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? add_named_file(self, path, error)
                                                     : add_all(self, path, error);
}

/* They lie under the program's prefix, or in the checkout in which it was built. */
static bool collect_shipped(struct collector *self, GError **error)
{
    static const char *const places[] = {"../../share/passfuzz/cases", "../../crashes/cases"};
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    for (size_t i = 0; program && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *folder = g_canonicalize_filename(places[i], program);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            return add_all(self, folder, error);
    }
    g_autofree char *expected = program ? g_canonicalize_filename(places[0], program) : NULL;
    return program && fail(error, "the upstream cases are missing from %s", expected);
}

bool known_read(struct known *known, const char *path, struct seen_findings *seen, struct deadline deadline,
                GError **error)
{
    struct collector self = {known->cases, g_ptr_array_new_with_free_func((GDestroyNotify)finding_free),
                             g_str_equal(path, KNOWN_UPSTREAM), deadline};
    bool is_read = self.is_shipped ? collect_shipped(&self, error) : collect(&self, path, error);
    seen_learn(seen, self.findings, TRIAGE_KNOWN);
    return is_read;
}
