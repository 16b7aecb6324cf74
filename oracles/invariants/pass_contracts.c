/*
 * Before a pass runs, we note what it may promise to keep. Afterwards its claims are compared with those
 * notes and with analyses that LLVM computes afresh, so no code of the pass has a say in the result.
 */
#include "oracles/invariants/pass_contracts.h"

#include "base/map.h"
#include "base/random.h"
#include "ir/fingerprint.h"
#include "ir/pass.h"
#include "ir/walk.h"

#include <llvm-c/Analysis.h>

/* One of our passes never runs inside another, so one set of notes is enough. */
static struct notes {
    struct broken_contract *first;
    struct arena arena;
    bool input_is_valid;
    uint64_t print;
    struct map edges;  /* function -> the hash of its edges */
    struct map closed; /* the set of the functions that were in LCSSA form */
} notes;

/* Visits the function of a function pass, or each definition for a module pass. */
#define FOR_EACH_SUBJECT(f, run)                                                                      \
    for (LLVMValueRef f = (run)->function ? (run)->function : LLVMGetFirstFunction((run)->module); f; \
         f = (run)->function ? NULL : LLVMGetNextFunction(f))                                         \
        if (!LLVMIsDeclaration(f))

static void report(const struct pass_run *run, LLVMValueRef function, LLVMBasicBlockRef block,
                   struct rule rule)
{
    if (notes.first->reason)
        return;
    notes.first->key = g_strconcat(run->pass->name, " ", rule.key, NULL);
    notes.first->reason = g_strconcat(run->pass->name, " ", rule.message, NULL);
    if (!function)
        return;
    const char *label = block ? LLVMGetBasicBlockName(block) : "";
    g_autofree char *place = g_strconcat("in @", value_name(function), *label ? ", at %" : "", label, NULL);
    notes.first->place = g_utf8_make_valid(place, -1);
}

static uint64_t print_of(const struct pass_run *run)
{
    return run->function ? function_fingerprint(&notes.arena, run->function)
                         : module_fingerprint(run->module);
}

/* Blocks count by their identity, and their order in the function does not matter. */
static uint64_t hash_edges(LLVMValueRef function)
{
    uint64_t sum = (uintptr_t)LLVMGetEntryBasicBlock(function);
    FOR_EACH_BLOCK(block, function) {
        uint64_t hash = hash_add(0, (uintptr_t)block);
        for (unsigned i = 0, count = block_successor_count(block); i < count; i++)
            hash = hash_add(hash, (uintptr_t)block_successor(block, i));
        sum += hash_finish(hash);
    }
    return sum;
}

/* Analyses may crash on invalid code, and the judge has a verdict of its own for it. */
static LLVMValueRef find_invalid_function(const struct pass_run *run)
{
    FOR_EACH_SUBJECT(function, run)
        if (LLVMVerifyFunction(function, LLVMReturnStatusAction))
            return function;
    return NULL;
}

static void before_run(void *context G_GNUC_UNUSED, const struct pass_run *run)
{
    arena_reset(&notes.arena);
    notes.edges = notes.closed = (struct map){.arena = &notes.arena};
    notes.input_is_valid = !find_invalid_function(run);
    if (!notes.input_is_valid)
        return;
    notes.print = print_of(run);
    FOR_EACH_SUBJECT(function, run) {
        if (run->pass->keeps & KEEP_CFG)
            map_put_number(&notes.edges, function, hash_edges(function));
        if (run->pass->keeps & KEEP_LCSSA && (run->pass->needs & NEED_LCSSA || bridge_is_lcssa(function)))
            map_add(&notes.closed, function);
    }
}

struct comparison {
    const struct pass_run *run;
    bool dominators, loops;
    struct map reachable;
};

static void compare_block(void *context, LLVMBasicBlockRef block, LLVMBasicBlockRef dominator,
                          LLVMBasicBlockRef loop_header)
{
    struct comparison *comparison = context;
    const struct pass_run *run = comparison->run;
    struct kept_block kept = run->describe_block(run->state, block);
    map_add(&comparison->reachable, block);
    if (!kept.is_reachable)
        report(run, run->function, block, RULE_REACHABLE);
    else if (comparison->dominators && kept.dominator != dominator)
        report(run, run->function, block, RULE_DOMINATORS);
    else if (comparison->loops && kept.loop_header != loop_header)
        report(run, run->function, block, RULE_LOOPS);
}

static void check_analyses(const struct pass_run *run)
{
    unsigned promised = run->pass->keeps & (KEEP_DOMINATORS | KEEP_LOOPS);
    unsigned held =
        promised & ((run->has_dominators ? KEEP_DOMINATORS : 0) | (run->has_loops ? KEEP_LOOPS : 0));
    if (run->changed && held != promised)
        report(run, run->function, NULL, RULE_ANALYSIS);
    if (!held)
        return;
    struct comparison comparison = {run, held & KEEP_DOMINATORS, held & KEEP_LOOPS, {.arena = &notes.arena}};
    bridge_visit_structure(run->function, compare_block, &comparison);
    FOR_EACH_BLOCK(block, run->function)
        if (!map_has(&comparison.reachable, block) && run->describe_block(run->state, block).is_reachable)
            report(run, run->function, block, RULE_UNREACHABLE);
}

static void check_function(const struct pass_run *run, LLVMValueRef function)
{
    const struct map_entry *edges = map_find(&notes.edges, function);
    if (edges && edges->number != hash_edges(function))
        report(run, function, NULL, RULE_CFG);
    if (map_has(&notes.closed, function) && !bridge_is_lcssa(function))
        report(run, function, NULL, RULE_LCSSA);
    const char *failure = run->pass->postcondition ? run->pass->postcondition(function) : NULL;
    if (failure)
        report(run, function, NULL,
               RULE(RULE_POSTCONDITION.key,
                    arena_printf(&notes.arena, "%s: %s", RULE_POSTCONDITION.message, failure)));
}

static void after_run(void *context G_GNUC_UNUSED, const struct pass_run *run)
{
    if (!notes.input_is_valid)
        return;
    LLVMValueRef invalid = find_invalid_function(run);
    if (invalid) {
        report(run, invalid, NULL, RULE_VALID_FUNCTION);
        return;
    }
    if (!run->changed && print_of(run) != notes.print)
        report(run, run->function, NULL, RULE_REPORTS_CHANGE);
    if (run->function)
        check_analyses(run);
    FOR_EACH_SUBJECT(function, run)
        check_function(run, function);
}

void pass_contracts_watch(struct broken_contract *first)
{
    static const struct pass_watcher watcher = {.before = before_run, .after = after_run};
    notes.first = first;
    pass_watch(first ? &watcher : NULL);
}

void broken_contract_clear(struct broken_contract *contract)
{
    g_free(contract->key);
    g_free(contract->reason);
    g_free(contract->place);
    *contract = (struct broken_contract){0};
}
