#include "crashes/known.h"

#include "crashes/blame.h"
#include "crashes/cases.h"
#include "crashes/signature.h"
#include "crashes/text.h"
#include "ir/pipeline.h"

char *known_module(const struct finding *finding, GError **error)
{
    g_autofree char *path = g_build_filename(finding->folder, "reduced.ll", NULL);
    return text_load(path, error);
}

static bool shares_a_pass(const char *pipeline, const struct subject *subject)
{
    g_auto(GStrv) leaves = pipeline_leaves(pipeline);
    for (char **leaf = leaves; *leaf; leaf++) {
        g_autofree char *name = pipeline_leaf_name(*leaf);
        if (strstr(subject_pipeline(subject), name) || strstr(subject_expanded_pipeline(subject), name))
            return true;
    }
    return false;
}

static bool add_case(GPtrArray *findings, const char *path, struct probe *probe, GError **error)
{
    g_autofree char *source = NULL;
    if (!g_file_get_contents(path, &source, NULL, error))
        return false;
    g_autofree char *pipeline = case_field(source, "pipeline");
    if (!pipeline || !shares_a_pass(pipeline, probe_subject(probe)))
        return true;
    g_autofree char *text = text_load(path, error);
    if (!text)
        return false;
    g_auto(specimen) known = specimen_confirm(probe, text, pipeline, NULL);
    if (verdict_is_fault(known.judgement.verdict)) {
        struct finding *finding = g_new0(struct finding, 1);
        blame(probe, &known);
        signature_set(finding, probe, &known);
        finding_set_fault(finding, &known.judgement);
        finding->folder = g_strdup(path);
        g_ptr_array_add(findings, finding);
    }
    return true;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_all(GPtrArray *findings, const char *path, struct probe *probe, GError **error)
{
    g_autofree char *record = g_build_filename(path, "finding.json", NULL);
    g_autofree char *store = g_build_filename(path, "findings", NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return !g_str_has_suffix(path, ".ll") || add_case(findings, path, probe, error);
    if (g_file_test(record, G_FILE_TEST_EXISTS)) {
        struct finding *finding = finding_load(path, error);
        if (finding)
            g_ptr_array_add(findings, finding);
        return finding != NULL;
    }
    if (g_file_test(store, G_FILE_TEST_IS_DIR))
        return add_all(findings, store, probe, error);
    g_autoptr(GDir) dir = g_dir_open(path, 0, error);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (*name != '.')
            g_ptr_array_add(entries, g_build_filename(path, name, NULL));
    g_ptr_array_sort(entries, compare_paths);
    for (unsigned i = 0; i < entries->len; i++)
        if (!add_all(findings, entries->pdata[i], probe, error))
            return false;
    return dir != NULL;
}

/* A folder may hold other files, but one that is named must be of use. */
static bool add_named_file(GPtrArray *findings, const char *path, struct probe *probe, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path), *source = NULL;
    g_autofree char *record = g_build_filename(folder, "finding.json", NULL);
    if (g_file_test(record, G_FILE_TEST_EXISTS))
        return add_all(findings, folder, probe, error);
    if (!g_file_get_contents(path, &source, NULL, error))
        return false;
    g_autofree char *pipeline = case_field(source, "pipeline");
    return pipeline ? add_case(findings, path, probe, error)
                    : fail(error, "%s is no case file: it does not begin with '; pipeline: ...'", path);
}

GPtrArray *known_findings(const char *path, struct probe *probe, GError **error)
{
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) ? add_named_file(findings, path, probe, error)
                                                  : add_all(findings, path, probe, error))
        return g_steal_pointer(&findings);
    g_prefix_error(error, "--known: ");
    return NULL;
}
