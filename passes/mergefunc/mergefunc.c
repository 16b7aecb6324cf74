/*
 * pf-mergefunc keeps one body for each set of functions that do the same thing. encode.c says what "the same"
 * means, classes.c finds the sets, and this file folds each set: it sends direct calls to the body that is
 * kept, deletes the duplicates that are then unused, and turns the others into thunks.
 */
#include "passes/mergefunc/address.h"
#include "passes/mergefunc/classes.h"
#include "passes/mergefunc/thunk.h"
#include "passes/support/framework.h"
#include "passes/utils/calls.h"
#include "passes/utils/clone.h"
#include "passes/utils/users.h"

DEFINE_FAULT(mergefunc_keeps_weak_body, "pf-mergefunc", "Make a strong function depend on its weak twin");
DEFINE_FAULT(mergefunc_redirects_weak_calls, "pf-mergefunc", "Send the calls of a weak function to its twin");
DEFINE_FAULT(mergefunc_keeps_norecurse, "pf-mergefunc",
             "Keep `norecurse` on a body that now serves two functions");

/*
 * Only an exact body can be relied on. Thunks between inexact ones could even form a cycle, once the linker
 * has picked each from another module. An external one must stay anyway, so it is preferred. NULL if there is
 * none.
 */
static LLVMValueRef body_to_keep(value_vec duplicates)
{
    LLVMValueRef local = NULL;
    VEC_FOR_EACH(duplicate, &duplicates) {
        if (!function_is_exact(*duplicate) && !FAULT(mergefunc_keeps_weak_body))
            continue;
        if (!global_has_local_linkage(*duplicate))
            return *duplicate;
        local = local ? local : *duplicate;
    }
    return local;
}

static LLVMValueRef new_shared_body(struct arena *arena, value_vec duplicates)
{
    struct cloner cloner = cloner_new(arena);
    LLVMValueRef body = clone_function(&cloner, duplicates.items[0], ".body");
    VEC_FOR_EACH(duplicate, &duplicates)
        LLVMSetAlignment(body, MAX(LLVMGetAlignment(body), LLVMGetAlignment(*duplicate)));
    return body;
}

static bool can_redirect(LLVMValueRef duplicate, LLVMValueRef kept)
{
    return duplicate != kept && LLVMGlobalGetValueType(duplicate) == LLVMGlobalGetValueType(kept) &&
           (!function_may_be_replaced(duplicate) || FAULT(mergefunc_redirects_weak_calls));
}

static bool redirect_uses(struct arena *arena, LLVMValueRef duplicate, LLVMValueRef kept)
{
    struct call_sites sites = function_call_sites(arena, duplicate);
    VEC_FOR_EACH(call, &sites.calls)
        call_set_callee(*call, kept);
    STAT_ADD("pf-mergefunc", "calls redirected", sites.calls.count);
    if (!sites.other_uses || !address_can_be_replaced(duplicate))
        return sites.calls.count > 0;
    FOR_EACH_USE(use, duplicate)
        if (use_is_callee(use))
            call_ensure_location(LLVMGetUser(use));
    LLVMSetAlignment(kept, MAX(LLVMGetAlignment(kept), LLVMGetAlignment(duplicate)));
    LLVMReplaceAllUsesWith(duplicate, kept);
    STAT("pf-mergefunc", "addresses replaced");
    return true;
}

static bool fold_duplicate(struct arena *arena, LLVMValueRef duplicate, LLVMValueRef kept)
{
    bool changed = can_redirect(duplicate, kept) && redirect_uses(arena, duplicate, kept);
    if (function_erase_if_unused(duplicate)) {
        STAT("pf-mergefunc", "functions deleted");
        return true;
    }
    if (!function_may_become_thunk(duplicate))
        return changed;
    write_thunk(arena, duplicate, kept);
    STAT("pf-mergefunc", "thunks written");
    return true;
}

/*
 * One duplicate may have been running while another was called. They now share a body, so that is recursion.
 */
static bool allow_recursion(LLVMValueRef function)
{
    bool changed = attr_remove_named(function, ATTRS_OF_FUNCTION, "norecurse");
    FOR_EACH_USE(use, function)
        if (use_is_callee(use))
            changed |= attr_remove_named(LLVMGetUser(use), ATTRS_OF_FUNCTION, "norecurse");
    return changed;
}

static bool fold_set(struct arena *arena, value_vec duplicates)
{
    bool changed = false;
    VEC_FOR_EACH(duplicate, &duplicates)
        changed |= !FAULT(mergefunc_keeps_norecurse) && allow_recursion(*duplicate);
    LLVMValueRef existing = body_to_keep(duplicates),
                 kept = existing ? existing : new_shared_body(arena, duplicates);
    VEC_FOR_EACH(duplicate, &duplicates)
        changed |= *duplicate != kept && fold_duplicate(arena, *duplicate, kept);
    if (!existing && !function_erase_if_unused(kept))
        STAT("pf-mergefunc", "shared bodies made for weak twins");
    return changed;
}

static bool fold_all_sets(LLVMModuleRef module)
{
    g_auto(scoped_arena) arena = {0};
    equivalence_classes sets = find_equivalent_functions(&arena, module);
    bool changed = false;
    VEC_FOR_EACH(duplicates, &sets)
        changed |= fold_set(&arena, *duplicates);
    return changed;
}

/*
 * A replaced address or a new thunk may make further duplicates. This ends, because a thunk is never
 * rewritten, and a call only ever moves to a function that body_to_keep prefers.
 */
static bool run(LLVMModuleRef module)
{
    bool changed = false;
    while (fold_all_sets(module))
        changed = true;
    return changed;
}

/* The question is one about the module, so it is answered for its first definition alone. */
static const char *no_duplicate_is_called(LLVMValueRef function)
{
    for (LLVMValueRef earlier = function; (earlier = LLVMGetPreviousFunction(earlier));)
        if (!LLVMIsDeclaration(earlier))
            return NULL;
    g_auto(scoped_arena) arena = {0};
    equivalence_classes sets = find_equivalent_functions(&arena, LLVMGetGlobalParent(function));
    VEC_FOR_EACH(duplicates, &sets) {
        LLVMValueRef kept = body_to_keep(*duplicates);
        VEC_FOR_EACH(duplicate, duplicates)
            if (kept && can_redirect(*duplicate, kept) && function_call_sites(&arena, *duplicate).calls.count)
                return "a function is still called whose twin could take the call";
    }
    return NULL;
}

const struct pass pass_mergefunc = {
    .name = "pf-mergefunc",
    .summary = "Fold functions that do the same thing",
    .upstream = "mergefunc",
    .run_on_module = run,
    .postcondition = no_duplicate_is_called,
};
