#include "fuzzers/campaign/guidance.h"

#include "subjects/pipeline.h"

static bool has_plugin(const struct subject *subject)
{
    const char *const *plugins = subject_spec(subject)->plugins;
    return plugins && *plugins;
}

/* Guidance wins on plugins; see docs/benchmarks.md. Patterns are not what --min-size or Csmith ask for. */
bool guidance_is_default(const struct subject *subject, const struct schedule_options *schedule)
{
    return has_plugin(subject) && spec_has_passes(subject_spec(subject)) &&
           schedule->generator != GENERATOR_CSMITH &&
           schedule->profile.min_size <= profile_default().min_size;
}

static bool has_upstream_pass(struct subject *subject)
{
    g_autofree char *known = subject_pass_names(subject);
    g_auto(GStrv) leaves = pipeline_leaves(subject_pipeline(subject));
    for (char **leaf = leaves; *leaf; leaf++) {
        g_autofree char *name = pipeline_leaf_name(*leaf), *escaped = g_regex_escape_string(name, -1);
        g_autofree char *line = g_strdup_printf("^  %s(<|$)", escaped);
        if (!g_str_has_prefix(name, "pf-") &&
            g_regex_match_simple(line, known, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
            return true;
    }
    return false;
}

/* Next to the blocks of a plugin or a pf- pass, those of the helpers that it calls would only distract. */
struct coverage *guidance_open_coverage(struct subject *subject, enum guidance asked, bool guides,
                                        GError **error)
{
    bool may_need_llvm = guides && (asked == GUIDE_COVERAGE || !has_plugin(subject));
    if (may_need_llvm && subject_is_in_process(subject) && has_upstream_pass(subject))
        return coverage_new(subject, error);
    bool has_own_code = has_plugin(subject) || strstr(subject_pipeline(subject), "pf-");
    return guides || has_own_code ? coverage_new_without_llvm(subject, error) : NULL;
}
