/* LLVM itself says at which level each pass runs: we parse the element alone and see how it was wrapped. */
#include "subjects/pipeline.h"

#include "subjects/quirks.h"

enum level { LEVEL_MODULE, LEVEL_CGSCC, LEVEL_FUNCTION, LEVEL_LOOP };

/* The elements between the outermost commas, or NULL if the brackets do not balance. Free with g_strfreev. */
static char **pipeline_split(const char *pipeline)
{
    g_autoptr(GStrvBuilder) elements = g_strv_builder_new();
    int depth = 0;
    for (const char *start = pipeline, *at = pipeline; depth >= 0; at++) {
        depth += (*at == '(' || *at == '<') - (*at == ')' || *at == '>');
        if (depth == 0 && (*at == ',' || !*at)) {
            g_autofree char *element = g_strndup(start, (size_t)(at - start));
            g_strv_builder_add(elements, g_strstrip(element));
            start = at + 1;
        }
        if (!*at)
            break;
    }
    return depth == 0 ? g_strv_builder_end(elements) : NULL;
}

static bool needs_memory_ssa(const char *element)
{
    return quirks_of(element)->quirks & QUIRK_NEEDS_MEMORY_SSA;
}

static bool keeps_memory_ssa(const char *element)
{
    return quirks_of(element)->quirks & QUIRK_KEEPS_MEMORY_SSA;
}

static void append_element(GString *list, const char *element)
{
    g_string_append_printf(list, "%s%s", list->len ? "," : "", element);
}

/* Wraps a run of loop passes in as few adaptors as MemorySSA allows. */
static void append_loop_passes(GString *list, char *const *passes, size_t count)
{
    for (size_t next = 0; next < count;) {
        g_autoptr(GString) group = g_string_new("");
        bool needs = false, keeps = true;
        for (; next < count; next++) {
            bool this_needs = needs_memory_ssa(passes[next]), this_keeps = keeps_memory_ssa(passes[next]);
            if ((needs && !this_keeps) || (this_needs && !keeps))
                break;
            needs |= this_needs;
            keeps &= this_keeps;
            append_element(group, passes[next]);
        }
        g_string_append_printf(list, "%s%s(%s)", list->len ? "," : "", needs ? "loop-mssa" : "loop",
                               group->str);
    }
}

static bool parses_inside(const struct pipeline_parser *parser, const char *before, const char *element,
                          const char *after)
{
    g_autofree char *text = g_strconcat(before, element, after, NULL), *expanded = NULL;
    g_autofree char *problem = parser->parse(parser->context, text, &expanded);
    return !problem;
}

static char *respell_leaf(const struct pipeline_parser *parser, const char *element)
{
    if (!(quirks_of(element)->quirks & QUIRK_VERIFIES_FIXPOINT) || strstr(element, "verify-fixpoint") ||
        !parses_inside(parser, "", "instcombine<no-verify-fixpoint>", ""))
        return g_strdup(element);
    const char *options = strchr(element, '<');
    return g_strdup_printf("instcombine<no-verify-fixpoint%s%s", options ? ";" : ">",
                           options ? options + 1 : "");
}

static char *respell(const struct pipeline_parser *parser, const char *element, bool in_function)
{
    const char *open = strchr(element, '(');
    if (!open || !g_str_has_suffix(element, ")")) {
        /* Among function passes, a loop pass gets an adaptor without MemorySSA. */
        return in_function && needs_memory_ssa(element) ? g_strdup_printf("loop-mssa(%s)", element)
                                                        : respell_leaf(parser, element);
    }
    g_autofree char *adaptor = g_strndup(element, (size_t)(open - element));
    g_autofree char *inside = g_strndup(open + 1, strlen(open) - 2);
    g_auto(GStrv) inner = pipeline_split(inside);
    if (!inner)
        return g_strdup(element);
    GString *list = g_string_new("");
    if (g_str_equal(adaptor, "loop")) {
        append_loop_passes(list, inner, g_strv_length(inner));
        return g_string_free(list, false);
    }
    for (char **pass = inner; *pass; pass++) {
        g_autofree char *respelled = respell(parser, *pass, !g_str_equal(adaptor, "loop-mssa"));
        append_element(list, respelled);
    }
    g_autofree char *joined = g_string_free(list, false);
    return g_strdup_printf("%s(%s)", adaptor, joined);
}

static bool find_level(const struct pipeline_parser *parser, const char *element, enum level *level,
                       GError **error)
{
    g_autofree char *expanded = NULL;
    g_autofree char *problem =
        *element ? parser->parse(parser->context, element, &expanded) : g_strdup("a pass name is empty");
    if (problem)
        return fail(error, "%s", problem);
    bool is_wrapped = !g_str_has_prefix(element, "function(") && !g_str_has_prefix(element, "function<") &&
                      !g_str_has_prefix(element, "cgscc(");
    *level = LEVEL_MODULE;
    if (is_wrapped && g_str_has_prefix(expanded, "cgscc(") && parses_inside(parser, "cgscc(", element, ")"))
        *level = LEVEL_CGSCC;
    else if (is_wrapped && g_str_has_prefix(expanded, "function(") &&
             parses_inside(parser, "function(", element, ")"))
        *level = !strchr(element, '(') && g_str_has_prefix(expanded, "function(loop") &&
                         parses_inside(parser, "function(loop(", element, "))")
                     ? LEVEL_LOOP
                     : LEVEL_FUNCTION;
    return true;
}

/* Appends the run of elements that share one adaptor, starting at `first`, and returns the index after it. */
static size_t append_group(const struct pipeline_parser *parser, GString *pipeline, char **elements,
                           const enum level *levels, size_t first)
{
    enum level level = MIN(levels[first], LEVEL_FUNCTION);
    g_autoptr(GString) group = g_string_new("");
    size_t next = first;
    while (elements[next] && MIN(levels[next], LEVEL_FUNCTION) == level) {
        size_t start = next++;
        if (levels[start] == LEVEL_LOOP) {
            while (elements[next] && levels[next] == LEVEL_LOOP)
                next++;
            append_loop_passes(group, elements + start, next - start);
        } else {
            g_autofree char *respelled = respell(parser, elements[start], false);
            append_element(group, respelled);
        }
    }
    g_autofree char *wrapped =
        level == LEVEL_MODULE
            ? g_strdup(group->str)
            : g_strdup_printf("%s(%s)", level == LEVEL_CGSCC ? "cgscc" : "function", group->str);
    if (pipeline_quirks(wrapped) & QUIRK_NEEDS_PROFILE_SUMMARY &&
        !strstr(pipeline->str, "require<profile-summary>") && !strstr(wrapped, "require<profile-summary>"))
        append_element(pipeline, "require<profile-summary>");
    append_element(pipeline, wrapped);
    return next;
}

char *pipeline_normalize(const struct pipeline_parser *parser, const char *typed, GError **error)
{
    g_auto(GStrv) elements = pipeline_split(typed);
    if (!elements) {
        fail(error, "its brackets do not balance");
        return NULL;
    }
    g_autofree enum level *levels = g_new(enum level, g_strv_length(elements));
    for (size_t i = 0; elements[i]; i++)
        if (!find_level(parser, elements[i], &levels[i], error))
            return NULL;
    GString *pipeline = g_string_new("");
    for (size_t next = 0; elements[next];)
        next = append_group(parser, pipeline, elements, levels, next);
    return g_string_free(pipeline, false);
}

static char *wrap(const char *adaptors, const char *pass)
{
    GString *text = g_string_new(adaptors);
    g_string_append(text, pass);
    for (const char *at = adaptors; *at; at++)
        if (*at == '(')
            g_string_append_c(text, ')');
    return g_string_free(text, false);
}

/* The elements inside an adaptor, or NULL for a pass. */
static char **inner_elements(const char *element, size_t *prefix_length)
{
    const char *open = strchr(element, '(');
    if (!open || !g_str_has_suffix(element, ")"))
        return NULL;
    *prefix_length = (size_t)(open + 1 - element);
    g_autofree char *inside = g_strndup(open + 1, strlen(open) - 2);
    return pipeline_split(inside);
}

static void collect_leaves(char **elements, const char *adaptors, GStrvBuilder *leaves)
{
    for (; elements && *elements; elements++) {
        size_t length = 0;
        g_auto(GStrv) inner = inner_elements(*elements, &length);
        g_autofree char *text =
            inner ? g_strdup_printf("%s%.*s", adaptors, (int)length, *elements) : wrap(adaptors, *elements);
        if (inner)
            collect_leaves(inner, text, leaves);
        else if (**elements)
            g_strv_builder_add(leaves, text);
    }
}

char **pipeline_leaves(const char *pipeline)
{
    g_autoptr(GStrvBuilder) leaves = g_strv_builder_new();
    g_auto(GStrv) elements = pipeline_split(pipeline);
    collect_leaves(elements, "", leaves);
    return g_strv_builder_end(leaves);
}

char *pipeline_leaf_name(const char *leaf)
{
    const char *name = strrchr(leaf, '(') ? strrchr(leaf, '(') + 1 : leaf;
    return g_strndup(name, strcspn(name, "<)"));
}

static char *keep_leaves(char **elements, const bool **keep)
{
    GString *list = g_string_new("");
    for (; elements && *elements; elements++) {
        size_t length = 0;
        g_auto(GStrv) inner = inner_elements(*elements, &length);
        g_autofree char *kept = inner ? keep_leaves(inner, keep) : NULL;
        g_autofree char *wrapped =
            kept && *kept ? g_strdup_printf("%.*s%s)", (int)length, *elements, kept) : NULL;
        if (wrapped)
            append_element(list, wrapped);
        else if (!inner && **elements && *(*keep)++)
            append_element(list, *elements);
    }
    return g_string_free(list, false);
}

char *pipeline_filter(const char *pipeline, const bool *keep)
{
    g_auto(GStrv) elements = pipeline_split(pipeline);
    return keep_leaves(elements, &keep);
}

char *pipeline_without_options(const char *pipeline)
{
    g_autoptr(GRegex) options =
        g_regex_new("(?<!require|invalidate|devirt|repeat)<(?!O[0-3sz]>)[^<>]*>", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(pipeline, -1);
    return g_regex_replace_literal(options, valid, -1, 0, "", 0, NULL);
}

bool pipeline_has_only_function_passes(const char *pipeline)
{
    g_auto(GStrv) elements = pipeline_split(pipeline);
    for (char **element = elements; element && *element; element++)
        if (!g_str_has_prefix(*element, "function(") && !g_str_has_prefix(*element, "function<") &&
            !g_str_equal(*element, "require<profile-summary>"))
            return false;
    return elements != NULL;
}

char *pipeline_added_passes(const char *expanded, char **asked_for)
{
    g_autoptr(GRegex) passes =
        g_regex_new("(?<![^(,])(?:loop(?:-mssa)?\\(|(loop-simplify|lcssa)(?![^,)]))", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *added = g_string_new(""), *asked = g_string_new("");
    for (g_regex_match(passes, expanded, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!name || !*name)
            append_element(added, "function(loop(no-op-loop))");
        else if (!added->len)
            append_element(asked, name);
    }
    *asked_for = g_string_free(asked, !asked->len);
    return g_string_free(added, !added->len);
}
