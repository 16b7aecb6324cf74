/*
 * Blocks are counted against the functions that could belong to the passes: those that a pass has entered,
 * and those that nothing has entered and that are the passes' own. In a plugin those are all but LLVM's
 * templates and the code that registers it. Of the pf- passes, they are the static functions of the files
 * that a pass has entered. In libLLVM nothing tells which functions belong to a pass, so only the entered
 * ones count.
 */
#include "fuzzers/coverage/reach.h"

#include "base/symbolize.h"

struct function_reach {
    const struct function_symbol *symbol; /* may be NULL */
    uint32_t blocks, reached;
    bool is_entered; /* by a pass */
};

static GArray *count_functions(const struct coverage *coverage, const struct coverage_part *part,
                               GHashTable *symbols)
{
    GArray *functions = g_array_new(false, false, sizeof(struct function_reach));
    g_autoptr(GArray) starts = blocks_function_starts(part->blocks);
    uint32_t block = 0;
    for (unsigned i = 0; i < starts->len; i++) {
        uint32_t end = i + 1 < starts->len ? g_array_index(starts, uint32_t, i + 1) : UINT32_MAX;
        struct function_reach function = {
            .symbol = symbols
                          ? g_hash_table_lookup(symbols, GSIZE_TO_POINTER(g_array_index(starts, uint32_t, i)))
                          : NULL};
        for (; block < part->blocks->count && part->blocks->offsets[block] < end; block++) {
            enum block_state state = coverage_block_state(coverage, part->first_block + block);
            function.blocks++;
            function.reached += state != BLOCK_UNREACHED;
            function.is_entered |= state == BLOCK_IN_PASS;
        }
        if (function.blocks)
            g_array_append_val(functions, function);
    }
    return functions;
}

static bool is_plugins_own(const struct function_symbol *symbol)
{
    if (!symbol)
        return true;
    const char *name = symbol->mangled;
    if (*name == '_' && !g_str_has_prefix(name, "_Z")) /* the compiler's */
        return false;
    const char *scope = name + strspn(name, "_ZNK");
    bool is_from_header = !symbol->is_global && (g_str_has_prefix(scope, "4llvm") || *scope == 'S' ||
                                                 g_str_has_prefix(scope, "9__gnu_cxx"));
    return !is_from_header && !strstr(name, "PluginInfo");
}

static const char *file_of(const struct function_reach *function)
{
    return function->symbol ? function->symbol->source_file : NULL;
}

static GHashTable *entered_files(const GArray *functions)
{
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < functions->len; i++) {
        const struct function_reach *function = &g_array_index(functions, struct function_reach, i);
        if (function->is_entered && file_of(function))
            g_hash_table_add(files, (char *)file_of(function));
    }
    return files;
}

static void add_name(json_t *names, const struct function_symbol *symbol)
{
    g_autofree char *demangled = symbolize_demangle(symbol->mangled),
                    *name = g_utf8_make_valid(demangled, -1);
    json_array_append_new(names, json_string(name));
}

/* NULL for a part that no pass has entered, unless it is a plugin. */
static json_t *part_to_json(const struct coverage *coverage, const struct coverage_part *part)
{
    bool is_llvm = part->first_block == coverage_first_llvm_block(coverage);
    g_autoptr(GHashTable) symbols =
        is_llvm ? NULL : symbolize_functions(part->blocks->base + part->blocks->offsets[0]);
    g_autoptr(GArray) functions = count_functions(coverage, part, symbols);
    g_autoptr(GHashTable) files = entered_files(functions);
    json_auto_t *names = json_array();
    json_int_t blocks = 0, reached = 0;
    for (unsigned i = 0; i < functions->len; i++) {
        const struct function_reach *function = &g_array_index(functions, struct function_reach, i);
        bool is_missed =
            !function->reached &&
            (part->plugin ? is_plugins_own(function->symbol)
                          : file_of(function) && g_hash_table_contains(files, file_of(function)));
        if (is_missed && function->symbol)
            add_name(names, function->symbol);
        blocks += is_missed || function->is_entered ? function->blocks : 0;
        reached += function->is_entered ? function->reached : 0;
    }
    g_autofree char *name = part->plugin ? g_filename_display_basename(part->plugin)
                                         : g_strdup(is_llvm ? "libLLVM" : "the pf- passes");
    return blocks ? json_pack("{s:s, s:I, s:I, s:O?}", "name", name, "blocks", blocks, "reached", reached,
                              "never_entered", is_llvm ? NULL : names)
                  : NULL;
}

json_t *reach_to_json(const struct pass_counts *counts, const struct coverage *coverage)
{
    json_t *passes = json_array(), *code = json_array();
    struct pass_count list[MAX_COUNTED_PASSES];
    for (unsigned i = 0, count = pass_counts_list(counts, list); i < count; i++) {
        g_autofree char *name = g_utf8_make_valid(list[i].name, -1);
        json_array_append_new(passes, json_pack("{s:s, s:I, s:I}", "pass", name, "ran",
                                                (json_int_t)list[i].ran, "fired", (json_int_t)list[i].fired));
    }
    struct coverage_part part;
    for (unsigned i = 0; coverage && coverage_part(coverage, i, &part); i++) {
        json_t *json = part_to_json(coverage, &part);
        if (json)
            json_array_append_new(code, json);
    }
    return json_pack("{s:o, s:o}", "passes", passes, "code", code);
}
