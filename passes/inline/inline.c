/*
 * pf-inline replaces calls of small functions by their bodies. It works bottom-up: a function is finished
 * before any that mentions it, so what gets copied has had its own calls inlined, and its size is final. A
 * call back to a function that is not finished is recursion and stays, which is why the pass ends. callee.c
 * says which calls can be inlined, and site.c does it.
 */
#include "passes/inline/callee.h"
#include "passes/inline/site.h"
#include "passes/support/framework.h"
#include "passes/utils/blocks.h"
#include "passes/utils/calls.h"

/* In instructions. */
enum {
    SIZE_LIMIT = 45,
    HINTED_SIZE_LIMIT = 65,
    FRUGAL_SIZE_LIMIT = 10,
    BONUS_PER_CONSTANT = 10,
    ONLY_CALL_SIZE_LIMIT = 1000
};

struct inliner {
    struct arena *arena;
    struct arena scratch; /* for one call */
    struct map finished;  /* function -> its summary */
};

static bool has(LLVMValueRef holder, const char *attribute)
{
    return attr_get(holder, ATTRS_OF_FUNCTION, attribute) != NULL;
}

static size_t size_limit(LLVMValueRef call, LLVMValueRef callee)
{
    if (global_has_local_linkage(callee) && value_has_one_use(callee))
        return ONLY_CALL_SIZE_LIMIT; /* the original goes away */
    LLVMValueRef caller = inst_function(call);
    if (has(caller, "optsize") || has(caller, "minsize") || has(callee, "cold"))
        return FRUGAL_SIZE_LIMIT;
    size_t limit = has(callee, "inlinehint") ? HINTED_SIZE_LIMIT : SIZE_LIMIT;
    for (unsigned i = 0; i < LLVMCountParams(callee); i++)
        limit += LLVMIsConstant(operand(call, i)) ? BONUS_PER_CONSTANT : 0;
    return limit;
}

/* What the call says comes before what the callee says. */
static bool should_inline(LLVMValueRef call, const struct summary *callee)
{
    if (has(call, "noinline") || (has(callee->function, "noinline") && !has(call, "alwaysinline")))
        return false;
    if (has(call, "alwaysinline") || has(callee->function, "alwaysinline"))
        return true;
    return !has(inst_function(call), "optnone") && callee->size <= size_limit(call, callee->function);
}

struct caller {
    struct summary summary;
    struct map seams;   /* blocks that inlining began */
    value_vec revealed; /* calls that it made direct */
};

static void try_call(struct inliner *inliner, struct caller *caller, LLVMValueRef call)
{
    const struct summary *callee = map_get(&inliner->finished, LLVMGetCalledValue(call));
    arena_reset(&inliner->scratch);
    if (!callee || !should_inline(call, callee) ||
        !can_inline(&inliner->scratch, call, &caller->summary, callee))
        return;
    struct inlined inlined = inline_call(&inliner->scratch, call);
    STAT("pf-inline", "calls inlined");
    map_add(&caller->seams, inlined.entry);
    map_add(&caller->seams, inlined.tail);
    VEC_FOR_EACH(revealed, &inlined.revealed_calls)
        VEC_PUSH(inliner->arena, &caller->revealed, *revealed);
    if (callee->exception_type)
        caller->summary.exception_type = callee->exception_type;
    if (function_erase_if_unused(callee->function)) {
        map_remove(&inliner->finished, callee->function);
        STAT("pf-inline", "functions deleted");
    }
}

/* Inlining moves what follows the call to a new block, so going backwards moves each instruction once. */
static void try_calls(struct inliner *inliner, struct caller *caller, value_vec calls)
{
    while (calls.count)
        try_call(inliner, caller, VEC_POP(&calls));
}

static bool finish_function(struct inliner *inliner, LLVMValueRef function)
{
    struct caller caller = {summarise(function), .seams = {.arena = inliner->arena}};
    value_vec calls = {0};
    FOR_EACH_INST_IN_FUNCTION(inst, function)
        if (inst_is_call(inst) && call_direct_callee(inst))
            VEC_PUSH(inliner->arena, &calls, inst);
    try_calls(inliner, &caller, calls);
    /* One further step only: a function that is passed itself could reveal calls for ever. */
    value_vec revealed = caller.revealed;
    caller.revealed = (value_vec){0};
    try_calls(inliner, &caller, revealed);

    bool changed = caller.seams.count > 0;
    if (changed) {
        remove_unreachable_blocks(&inliner->scratch, function);
        FOR_EACH_BLOCK_SAFE(block, function)
            if (map_has(&caller.seams, block))
                merge_into_predecessor(block);
        caller.summary = summarise(function);
    }
    map_put(&inliner->finished, function, arena_copy(inliner->arena, &caller.summary, sizeof caller.summary));
    return changed;
}

/* The definitions that `function` calls, or passes to a call. */
static value_vec mentioned_functions(struct arena *arena, LLVMValueRef function)
{
    value_vec mentioned = {0};
    FOR_EACH_INST_IN_FUNCTION(inst, function)
        for (unsigned i = 0, count = inst_is_call(inst) ? operand_count(inst) : 0; i < count; i++)
            if (LLVMIsAFunction(operand(inst, i)) && !LLVMIsDeclaration(operand(inst, i)))
                VEC_PUSH(arena, &mentioned, operand(inst, i));
    return mentioned;
}

/* The post-order of a depth-first search, with its own stack, since chains of calls can be very long. */
static value_vec bottom_up_order(struct arena *arena, LLVMModuleRef module)
{
    struct visit {
        LLVMValueRef function;
        value_vec pending;
    };
    VEC(struct visit) path = {0};
    struct map seen = {.arena = arena};
    value_vec order = {0};
    FOR_EACH_FUNCTION(root, module) {
        if (!LLVMIsDeclaration(root) && map_add(&seen, root))
            VEC_PUSH(arena, &path, (struct visit){root, mentioned_functions(arena, root)});
        while (path.count) {
            struct visit *top = &VEC_LAST(&path);
            LLVMValueRef next = top->pending.count ? VEC_POP(&top->pending) : NULL;
            if (!next)
                VEC_PUSH(arena, &order, VEC_POP(&path).function);
            else if (map_add(&seen, next))
                VEC_PUSH(arena, &path, (struct visit){next, mentioned_functions(arena, next)});
        }
    }
    return order;
}

static bool run(LLVMModuleRef module)
{
    g_auto(scoped_arena) arena = {0};
    struct inliner inliner = {&arena, .finished = {.arena = &arena}};
    value_vec order = bottom_up_order(&arena, module);
    bool changed = false;
    VEC_FOR_EACH(function, &order)
        changed |= finish_function(&inliner, *function);
    arena_free(&inliner.scratch);
    return changed;
}

const struct pass pass_inline = {
    .name = "pf-inline",
    .summary = "Replace calls of small functions by their bodies, bottom-up",
    .upstream = "cgscc(inline)",
    .run_on_module = run,
};
