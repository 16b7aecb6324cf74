/*
 * pf-specialize copies a function for the calls that pass it the same constants, where those decide a
 * compare, a branch, a switch or an indirect call. The copy lacks these parameters, and constant propagation
 * then removes what they ruled out. Calls are counted once, before anything is copied, and each function gets
 * only a few copies: so the module grows by a bounded factor, whatever constants recursion may go on to
 * produce.
 */
#include "passes/sccp/fold.h"
#include "passes/sccp/rewrite.h"
#include "passes/support/framework.h"
#include "passes/utils/calls.h"
#include "passes/utils/clone.h"
#include "passes/utils/users.h"

DEFINE_FAULT(specialize_trusts_weak_callee, "pf-specialize", "Copy a function that the linker may replace");
DEFINE_FAULT(specialize_binds_byval, "pf-specialize",
             "Replace a byval copy by the global that it was made from");
DEFINE_FAULT(specialize_keeps_argmem, "pf-specialize",
             "Keep memory(argmem) after an argument became a global");
DEFINE_FAULT(specialize_changes_musttail, "pf-specialize",
             "Drop arguments although a musttail call fixes the signature");

enum { MAX_COPIES = 3, MAX_SIZE_INSTRUCTIONS = 1000, MAX_DECISION_DEPTH = 3 };

/* One choice of constants for a function. */
struct variant {
    LLVMValueRef *constants; /* for each parameter; NULL where it stays */
    unsigned calls;
    LLVMValueRef copy; /* NULL unless it was chosen */
};

struct candidate {
    LLVMValueRef function;
    unsigned param_count;
    bool *decides;                  /* for each parameter */
    GHashTable *by_constants;       /* GBytes -> struct variant */
    VEC(struct variant *) variants; /* in the order of their first calls */
};

/* Whether knowing `value` settles a decision, directly or after a few steps that need no other unknown. */
static bool value_decides(LLVMValueRef value, unsigned depth)
{
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMOpcode opcode = inst_opcode(user);
        unsigned index = use_operand_index(use);
        if (LLVMIsACmpInst(user) || use_is_callee(use) || opcode == LLVMBr || opcode == LLVMSwitch ||
            (opcode == LLVMSelect && index == 0))
            return true;
        bool follows =
            LLVMIsACastInst(user) || (LLVMIsABinaryOperator(user) && LLVMIsConstant(operand(user, !index)));
        if (follows && depth < MAX_DECISION_DEPTH && value_decides(user, depth + 1))
            return true;
    }
    return false;
}

static bool may_be_copied(LLVMValueRef function)
{
    return (!function_may_be_replaced(function) || FAULT(specialize_trusts_weak_callee)) &&
           !attr_get(function, ATTRS_OF_FUNCTION, "optnone") &&
           !attr_get(function, ATTRS_OF_FUNCTION, "optsize") &&
           !attr_get(function, ATTRS_OF_FUNCTION, "minsize") &&
           function_size(function) <= MAX_SIZE_INSTRUCTIONS && function_can_be_cloned(function) &&
           (!function_has_musttail_call(function) || FAULT(specialize_changes_musttail));
}

/* NULL if no constant could make a copy of `function` worthwhile. */
static struct candidate *candidate_new(struct arena *arena, LLVMValueRef function)
{
    if (LLVMIsDeclaration(function) || !value_has_uses(function))
        return NULL;
    struct candidate candidate = {function, LLVMCountParams(function),
                                  .decides = ARENA_NEW(arena, bool, LLVMCountParams(function))};
    bool any = false;
    for (unsigned i = 0; i < candidate.param_count; i++)
        any |= candidate.decides[i] = value_decides(LLVMGetParam(function, i), 0);
    if (!any || !may_be_copied(function))
        return NULL;
    candidate.by_constants =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    return arena_copy(arena, &candidate, sizeof candidate);
}

/* The callee sees a copy of a byval argument, and not the constant address that the call names. */
static LLVMValueRef constant_argument(LLVMValueRef call, unsigned number)
{
    LLVMValueRef argument = operand(call, number);
    if (!LLVMIsConstant(argument) || LLVMIsUndef(argument) || const_hazards(argument) & DEPENDS_ON_THREAD)
        return NULL;
    return !argument_is_copied(call, number) || FAULT(specialize_binds_byval) ? argument : NULL;
}

/* The variant that `call` asks for, or NULL. A musttail call must keep its signature. */
static struct variant *variant_of(struct arena *arena, struct candidate *candidate, LLVMValueRef call)
{
    LLVMValueRef *constants = ARENA_NEW(arena, LLVMValueRef, candidate->param_count);
    bool any = false;
    for (unsigned i = 0; i < candidate->param_count; i++)
        any |= candidate->decides[i] && (constants[i] = constant_argument(call, i));
    if (!any || (call_is_musttail(call) && !FAULT(specialize_changes_musttail)))
        return NULL;
    g_autoptr(GBytes) key = g_bytes_new_static(constants, candidate->param_count * sizeof *constants);
    struct variant *variant = g_hash_table_lookup(candidate->by_constants, key);
    if (!variant) {
        variant = arena_copy(arena, &(struct variant){.constants = constants}, sizeof *variant);
        g_hash_table_insert(candidate->by_constants, g_bytes_ref(key), variant);
        VEC_PUSH(arena, &candidate->variants, variant);
    }
    return variant;
}

static void count_calls(struct arena *arena, LLVMModuleRef module, const struct map *candidates)
{
    FOR_EACH_FUNCTION(function, module) {
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            struct candidate *candidate = inst_is_call(inst) && call_direct_callee(inst)
                                              ? map_get(candidates, LLVMGetCalledValue(inst))
                                              : NULL;
            struct variant *variant = candidate ? variant_of(arena, candidate, inst) : NULL;
            if (variant)
                variant->calls++;
        }
    }
}

/* `holder` is the copy, or a call of it. */
static void widen_memory_effects(const struct candidate *candidate, const struct variant *variant,
                                 LLVMValueRef holder)
{
    for (unsigned i = 0; i < candidate->param_count && !FAULT(specialize_keeps_argmem); i++)
        if (variant->constants[i] && type_holds_pointers(LLVMTypeOf(variant->constants[i])))
            allow_argument_memory_as_global(holder);
}

static void make_copy(const struct candidate *candidate, struct variant *variant)
{
    g_auto(scoped_arena) arena = {0};
    struct cloner cloner = cloner_new(&arena);
    for (unsigned i = 0; i < candidate->param_count; i++)
        if (variant->constants[i])
            clone_map(&cloner, LLVMGetParam(candidate->function, i), variant->constants[i]);
    variant->copy = clone_function(&cloner, candidate->function, ".specialized");
    widen_memory_effects(candidate, variant, variant->copy);
    FOR_EACH_INST_IN_FUNCTION(inst, variant->copy)
        if (inst_is_call(inst) && LLVMIsAFunction(LLVMGetCalledValue(inst)))
            call_ensure_location(inst); /* it may have been indirect */
    sccp_function(&arena, variant->copy);
    STAT("pf-specialize", "copies made");
}

/* The most called of the variants that have no copy yet, or NULL. */
static struct variant *best_variant(const struct candidate *candidate)
{
    struct variant *best = NULL;
    VEC_FOR_EACH(variant, &candidate->variants)
        if (!(*variant)->copy && (!best || (*variant)->calls > best->calls))
            best = *variant;
    return best;
}

/* This includes the calls in the copies, so that one which passes its constant on calls itself. */
static void redirect_calls(struct arena *arena, struct candidate *candidate)
{
    value_vec calls = function_call_sites(arena, candidate->function).calls;
    VEC_FOR_EACH(call, &calls) {
        const struct variant *variant = variant_of(arena, candidate, *call);
        if (!variant || !variant->copy)
            continue;
        bool *is_dropped = ARENA_NEW(arena, bool, LLVMGetNumArgOperands(*call));
        for (unsigned i = 0; i < candidate->param_count; i++)
            is_dropped[i] = variant->constants[i] != NULL;
        widen_memory_effects(candidate, variant,
                             call_drop_arguments(arena, *call, variant->copy, is_dropped));
        STAT("pf-specialize", "calls redirected");
    }
}

static bool run(LLVMModuleRef module)
{
    g_auto(scoped_arena) arena = {0};
    struct map by_function = {.arena = &arena};
    VEC(struct candidate *) candidates = {0};
    FOR_EACH_FUNCTION(function, module) {
        struct candidate *candidate = candidate_new(&arena, function);
        if (candidate) {
            map_put(&by_function, function, candidate);
            VEC_PUSH(&arena, &candidates, candidate);
        }
    }
    count_calls(&arena, module, &by_function);

    bool changed = false;
    VEC_FOR_EACH(candidate, &candidates) {
        for (unsigned i = 0; i < MIN(MAX_COPIES, (*candidate)->variants.count); i++)
            make_copy(*candidate, best_variant(*candidate));
        changed |= (*candidate)->variants.count > 0;
    }
    VEC_FOR_EACH(candidate, &candidates)
        redirect_calls(&arena, *candidate);
    VEC_FOR_EACH(candidate, &candidates) {
        g_hash_table_unref((*candidate)->by_constants);
        if ((*candidate)->variants.count && function_erase_if_unused((*candidate)->function))
            STAT("pf-specialize", "originals deleted");
    }
    return changed;
}

const struct pass pass_specialize = {
    .name = "pf-specialize",
    .summary = "Copy a function for the calls that pass it the same deciding constants",
    .upstream = "ipsccp<func-spec>",
    .run_on_module = run,
};
