/*
 * Delta debugging. Each edit of the table is tried at all its sites at once, then at halves of them, and so
 * on. On a large module a round stops halving early, so that every edit gets to remove much before any is
 * spent on single sites. Rounds go on until nothing changes. Edits and LLVM's clean-up passes run in a child
 * process: one that dies on strange IR has merely failed.
 */
#include "crashes/reduce/reduce.h"

#include "base/crash_context.h"
#include "base/worker.h"
#include "crashes/reduce/edit.h"
#include "crashes/reduce/types.h"
#include "ir/module.h"
#include "ir/module_text.h"

#include <llvm-c/Transforms/PassBuilder.h>

enum {
    FIRST_RESOLUTION = 8,     /* into how many pieces the first round cuts the sites of an edit */
    SMALL_INSTRUCTIONS = 150, /* below this, polish and groups of sites are worth their time */
    TINY_INSTRUCTIONS = 20,   /* and below this, other types */
    MAX_TESTS = 50000,        /* a count and not a time, so that the result does not depend on the machine */
};

struct order {
    unsigned edit, first, end;
    enum edit_grouping grouping;
    bool keep_use_order;
};

/* Followed by the text of the edited module, which is empty if there is none. */
struct edit_reply {
    unsigned sites, instructions;
};

struct reducer {
    const struct reduction_test *test;
    struct worker *editor;
    char *best;
    unsigned instructions, resolution, successes;
    bool keep_use_order;
    GHashTable *tested; /* checksums of texts */
};

static bool finish_edit(const struct edit *edit, LLVMModuleRef module)
{
    g_autofree char *problem = module_verify(module);
    if (problem || !edit->pipeline)
        return !problem;
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMConsumeError(LLVMRunPasses(module, edit->pipeline, NULL, options));
    LLVMDisposePassBuilderOptions(options);
    problem = module_verify(module);
    return !problem;
}

static GBytes *serve_order(void *context G_GNUC_UNUSED, GBytes *request)
{
    const struct order *order = g_bytes_get_data(request, NULL);
    const struct edit *edit = &edit_table[order->edit];
    g_auto(scoped_context) llvm = context_new();
    LLVMModuleRef module = module_from_text(llvm, (const char *)(order + 1));
    g_autofree char *text = NULL;
    crash_context_enter_subject();
    struct edit_reply header = {.sites = edit_apply(edit, order->grouping, module, order->first, order->end)};
    if (order->first < MIN(order->end, header.sites) && finish_edit(edit, module)) {
        text = text_of_module(module, order->keep_use_order);
        header.instructions = (unsigned)module_instruction_count(module);
    }
    crash_context_leave_subject();
    GString *reply = g_string_new_len((const char *)&header, sizeof header);
    return g_string_free_to_bytes(g_string_append_c(g_string_append(reply, text ? text : ""), 0));
}

static bool is_done(const struct reducer *reducer)
{
    return reducer->test->is_done && *reducer->test->is_done;
}

static bool offer(struct reducer *reducer, struct candidate candidate, unsigned instructions)
{
    const char *text = candidate.text;
    if (is_done(reducer) || g_hash_table_size(reducer->tested) >= MAX_TESTS ||
        !g_hash_table_add(reducer->tested, g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1)) ||
        !reducer->test->holds(reducer->test->context, &candidate))
        return false;
    g_free(reducer->best);
    reducer->best = g_strdup(text);
    reducer->instructions = instructions;
    reducer->successes++;
    return true;
}

/* Tries the edit at a range of sites, and returns how many it had before that. */
static unsigned attempt(struct reducer *reducer, struct order order)
{
    if (is_done(reducer))
        return 0;
    const struct edit *edit = &edit_table[order.edit];
    order.keep_use_order = reducer->keep_use_order;
    g_autoptr(GString) request = g_string_new_len((const char *)&order, sizeof order);
    g_string_append(request, reducer->best);
    g_auto(scoped_death) death = {0};
    g_autoptr(GBytes) reply = worker_call(reducer->editor, request->str, request->len + 1, &death);
    if (!reply)
        return order.end == G_MAXUINT
                   ? attempt(reducer, (struct order){order.edit, .grouping = order.grouping})
                   : order.first;
    const struct edit_reply *header = g_bytes_get_data(reply, NULL);
    const char *text = (const char *)(header + 1);
    bool loses_target = reducer->test->keep_target && strstr(reducer->best, "target triple") &&
                        !strstr(text, "target triple");
    bool is_progress = !edit->must_be_smaller || header->instructions < reducer->instructions;
    if (*text && !loses_target && (is_progress || edit->may_clarify))
        offer(reducer, (struct candidate){text, !is_progress, edit->drops_parameters}, header->instructions);
    return header->sites;
}

/* From the last site to the first, since removing one leaves the numbers of those before it alone. */
static void run_edit(struct reducer *reducer, unsigned index, enum edit_grouping grouping)
{
    bool one_site = edit_table[index].one_site;
    unsigned successes = reducer->successes;
    unsigned sites = attempt(reducer, (struct order){index, 0, one_site ? 0 : G_MAXUINT, grouping, false});
    if (reducer->successes != successes ||
        (one_site && reducer->instructions > SMALL_INSTRUCTIONS && sites > reducer->resolution))
        return;
    for (unsigned chunk = one_site ? 2 : sites; chunk > 1 && (uint64_t)chunk * reducer->resolution > sites;) {
        chunk = chunk <= 4 ? 1 : (chunk + 1) / 2;
        for (unsigned end = sites, first; end; end = MIN(first, sites)) {
            first = end - MIN(chunk, end);
            sites = attempt(reducer, (struct order){index, first, end, grouping, false});
        }
    }
}

static void run_round(struct reducer *reducer, bool is_last_resort)
{
    for (unsigned index = 0; index < edit_count; index++) {
        bool is_small = is_last_resort || reducer->instructions <= SMALL_INSTRUCTIONS;
        if (edit_table[index].is_polish && !is_small)
            continue;
        run_edit(reducer, index, GROUP_NONE);
        if (edit_table[index].scope == SCOPE_MODULE)
            continue;
        run_edit(reducer, index, GROUP_SAME_POSITION);
        if (is_small)
            run_edit(reducer, index, GROUP_ALIKE);
    }
}

/* Directives that fix the order of uses clutter a test, so they stay only for as long as the fault needs
 * them. */
static void try_plain_use_order(struct reducer *reducer)
{
    g_auto(scoped_context) context = context_new();
    g_autofree char *plain = text_of_module(module_from_text(context, reducer->best), false);
    reducer->keep_use_order = strstr(reducer->best, "uselistorder") &&
                              !offer(reducer, (struct candidate){.text = plain}, reducer->instructions);
}

static bool try_a_plainer_type(struct reducer *reducer)
{
    g_auto(GStrv) variants = with_plainer_types(reducer->best);
    for (char **variant = variants; *variant; variant++) {
        g_auto(scoped_context) context = context_new();
        LLVMModuleRef module = module_from_text(context, *variant);
        g_autofree char *problem = module ? module_verify(module) : NULL;
        g_autofree char *text = module && !problem ? text_of_module(module, reducer->keep_use_order) : NULL;
        if (text && offer(reducer, (struct candidate){.text = text}, reducer->instructions))
            return true;
    }
    return false;
}

static void name_value(LLVMValueRef value, const char *stem, unsigned *count)
{
    /* Passes pile up names such as %.sroa.0.8..sroa_idx, which help no reader. */
    const char *old = value_name(value);
    if ((*old && *old != '.' && !strstr(old, "..")) || value_type_kind(value) == LLVMVoidTypeKind)
        return;
    g_autofree char *name = count ? g_strdup_printf("%s%u", stem, ++*count) : g_strdup(stem);
    LLVMSetValueName2(value, name, strlen(name));
}

/* A pass renumbers unnamed values, so only with names can the input and the output be read side by side. */
static void try_names(struct reducer *reducer)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, reducer->best);
    FOR_EACH_FUNCTION(function, module) {
        unsigned parameters = 0, blocks = 0, values = 0;
        FOR_EACH_PARAM(parameter, function)
            name_value(parameter, "a", &parameters);
        FOR_EACH_BLOCK(block, function) {
            bool is_entry = !LLVMGetPreviousBasicBlock(block);
            name_value(LLVMBasicBlockAsValue(block), is_entry ? "entry" : "b", is_entry ? NULL : &blocks);
            FOR_EACH_INST(inst, block)
                name_value(inst, "v", &values);
        }
    }
    g_autofree char *named = text_of_module(module, reducer->keep_use_order);
    offer(reducer, (struct candidate){.text = named}, reducer->instructions);
}

void reduce_module(const char *text, const struct reduction_test *test)
{
    struct reducer reducer = {
        .test = test,
        .editor = worker_new(serve_order, NULL, &WORKER_DEFAULT_LIMITS),
        .best = g_strdup(text),
        .instructions = text_instruction_count(text),
        .resolution = FIRST_RESOLUTION,
        .keep_use_order = true,
        .tested = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_hash_table_add(reducer.tested, g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1));
    for (bool done = false; !done && !is_done(&reducer);) {
        unsigned successes = reducer.successes, instructions = reducer.instructions;
        if (reducer.keep_use_order)
            try_plain_use_order(&reducer);
        if (instructions <= SMALL_INSTRUCTIONS)
            reducer.resolution = G_MAXUINT16;
        bool is_finest = reducer.resolution >= G_MAXUINT16 || reducer.resolution > 4 * instructions;
        run_round(&reducer, is_finest);
        while (!is_done(&reducer) && reducer.instructions <= TINY_INSTRUCTIONS &&
               try_a_plainer_type(&reducer))
            continue;
        done = is_finest && reducer.successes == successes;
        if (!is_finest && reducer.instructions > instructions - instructions / 4)
            reducer.resolution *= 4;
    }
    try_names(&reducer);
    worker_free(reducer.editor);
    g_free(reducer.best);
    g_hash_table_unref(reducer.tested);
}
