#include "crashes/dedup/known.h"

#include "crashes/dedup/signature.h"
#include "crashes/dedup/symptom.h"
#include "crashes/store/case_file.h"
#include "crashes/store/integrity.h"
#include "crashes/triage/blame.h"
#include "crashes/triage/minimize.h"
#include "ir/module_text.h"
#include "subjects/pipeline.h"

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

struct collector {
    GPtrArray *findings;
    struct subject_process *process;
    const char *other_pipeline; /* NULL, or the one under which the cases are tried */
    struct deadline deadline;
};

static void add_reproducer(struct collector *self, reproducer *known, const char *path)
{
    struct finding *finding = g_new0(struct finding, 1);
    blame(self->process, known);
    signature_set(finding, self->process, known);
    finding_set_fault(finding, &known->judgement);
    finding->folder = g_strdup(path);
    g_ptr_array_add(self->findings, finding);
}

static char *output_of(struct subject_process *process, const char *text, const char *pipeline)
{
    g_auto(subject_output) output =
        subject_process_transform(process, &(struct experiment){text, .pipeline = pipeline});
    return g_steal_pointer(&output.text);
}

/* These passes do nothing but call code that many others call too. */
static bool is_output_of_a_helper(struct subject_process *process, const char *text, const char *output)
{
    static const char *const helpers[] = {"function(instsimplify)", "function(loop-simplify)",
                                          "function(lcssa)"};
    for (size_t i = 0; i < G_N_ELEMENTS(helpers); i++) {
        g_autofree char *helped = output_of(process, text, helpers[i]);
        if (g_strcmp0(helped, output) == 0)
            return true;
    }
    return false;
}

/*
 * That a small module fails alike under two passes proves little, since each may have made the same mistake
 * by itself. They must crash in the same frames, or both give the very output of a helper.
 */
static void add_if_shared(struct collector *self, const char *path, const char *text, const char *pipeline)
{
    g_autofree char *own = output_of(self->process, text, pipeline);
    if (own && !is_output_of_a_helper(self->process, text, own))
        return;
    g_autofree char *output = output_of(self->process, text, self->other_pipeline);
    if (g_strcmp0(own, output) != 0)
        return;
    g_auto(reproducer) here = reproducer_confirm(self->process, text, self->other_pipeline, NULL);
    if (output ? !verdict_is_fault(here.judgement.verdict) : !symptom_names_a_place(&here.judgement))
        return;
    g_auto(reproducer) there = reproducer_vary(self->process, &here, NULL, pipeline);
    if (symptom_is_same(&here.judgement, &there.judgement))
        add_reproducer(self, &here, path);
}

static bool add_case(struct collector *self, const char *path, GError **error)
{
    g_autofree char *source = NULL;
    if (deadline_has_passed(self->deadline))
        return true;
    if (!g_file_get_contents(path, &source, NULL, error))
        return false;
    g_autofree char *pipeline = case_field(source, "pipeline"), *verdict = case_field(source, "verdict");
    if (!pipeline ||
        (self->other_pipeline ? g_strcmp0(verdict, verdict_name(VERDICT_HANG)) == 0
                              : !shares_a_pass(pipeline, subject_process_subject(self->process))))
        return true;
    g_autofree char *text = text_load(path, error);
    if (!text)
        return self->other_pipeline != NULL;
    if (self->other_pipeline) {
        add_if_shared(self, path, text, pipeline);
        return true;
    }
    /* The case is reduced, so a pass that is not stuck ends within the shortest timeout. */
    double timeout_seconds = subject_process_timeout(self->process);
    if (g_strcmp0(verdict, verdict_name(VERDICT_HANG)) == 0)
        subject_process_set_timeout(self->process, hang_timeout(0, timeout_seconds));
    g_auto(reproducer) known = reproducer_confirm(self->process, text, pipeline, NULL);
    if (verdict_is_fault(known.judgement.verdict))
        add_reproducer(self, &known, path);
    subject_process_set_timeout(self->process, timeout_seconds);
    return true;
}

static bool add_finding(struct collector *self, const char *path, GError **error)
{
    g_autoptr(scoped_finding) finding = finding_load(path, error);
    if (!finding)
        return false;
    if (!self->other_pipeline) {
        g_ptr_array_add(self->findings, g_steal_pointer(&finding));
        return true;
    }
    g_autofree char *text = finding_module(finding, NULL);
    if (text && finding->verdict != VERDICT_HANG)
        add_if_shared(self, finding->folder, text, finding->pipeline);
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

GPtrArray *known_findings(const char *path, struct subject_process *process, struct deadline deadline,
                          GError **error)
{
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    if (collect(&(struct collector){findings, process, .deadline = deadline}, path, error))
        return g_steal_pointer(&findings);
    g_prefix_error(error, "--known: ");
    return NULL;
}

GPtrArray *known_shared_faults(const char *path, struct subject_process *process, const char *pipeline)
{
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    collect(&(struct collector){findings, process, .other_pipeline = pipeline}, path, NULL);
    return findings;
}
