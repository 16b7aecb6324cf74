/*
 * pf-ipsccp: constant propagation over the whole module. This file decides which parameters, results and
 * variables the solver may follow, and afterwards repairs the attributes that spoke of the old code.
 */
#include "passes/sccp/rewrite.h"
#include "passes/sccp/solver.h"
#include "passes/support/framework.h"
#include "passes/utils/calls.h"
#include "passes/utils/effects.h"
#include "passes/utils/users.h"

#include <llvm-c/Comdat.h>

DEFINE_FAULT(ipsccp_trusts_weak_result, "pf-ipsccp", "Use the result of a function that may be replaced");
DEFINE_FAULT(ipsccp_ignores_taken_address, "pf-ipsccp", "Assume that direct calls are the only calls");
DEFINE_FAULT(ipsccp_ignores_access_type, "pf-ipsccp", "Track a global that is also stored with another type");
DEFINE_FAULT(ipsccp_tracks_volatile, "pf-ipsccp", "Track and delete a global with volatile accesses");
DEFINE_FAULT(ipsccp_keeps_noundef, "pf-ipsccp", "Keep `noundef` on a result that is now poison");
DEFINE_FAULT(ipsccp_keeps_argmem, "pf-ipsccp", "Keep memory(argmem) after an argument became a global");

static bool all_callers_are_known(struct arena *arena, LLVMValueRef function)
{
    if (!global_has_local_linkage(function) || !function_body_tells_all(function))
        return false;
    struct call_sites sites = function_call_sites(arena, function);
    return sites.other_uses == 0 || (FAULT(ipsccp_ignores_taken_address) && sites.calls.count);
}

static bool returns_a_value(LLVMValueRef function)
{
    return LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(function))) != LLVMVoidTypeKind;
}

static bool is_whole_access(LLVMUseRef use, LLVMTypeRef type)
{
    LLVMValueRef user = LLVMGetUser(use);
    bool is_store = inst_opcode(user) == LLVMStore;
    if (is_store ? use_operand_index(use) != 1 : inst_opcode(user) != LLVMLoad)
        return false;
    if (!inst_is_simple_access(user) && !FAULT(ipsccp_tracks_volatile))
        return false;
    return LLVMTypeOf(is_store ? operand(user, 0) : user) == type ||
           (FAULT(ipsccp_ignores_access_type) && is_store);
}

/* The linker can hand out the address of what lies in a named section, and counts on each member of a comdat.
 */
static bool can_track_global(LLVMValueRef global)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(global);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    const char *section = LLVMGetSection(global);
    if (!global_has_local_linkage(global) || LLVMIsExternallyInitialized(global) || (section && *section) ||
        LLVMGetComdat(global) || kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind)
        return false;
    const_remove_dead_users(global);
    FOR_EACH_USE(use, global)
        if (!is_whole_access(use, type))
            return false;
    return true;
}

/* Returns the functions all of whose callers are known. */
static value_vec describe_module(struct solver *solver, LLVMModuleRef module)
{
    value_vec callees = {0};
    FOR_EACH_GLOBAL(global, module)
        if (can_track_global(global))
            solver_track_global(solver, global);
    FOR_EACH_FUNCTION(function, module) {
        if (LLVMIsDeclaration(function))
            continue;
        if ((function_is_exact(function) || FAULT(ipsccp_trusts_weak_result)) && returns_a_value(function) &&
            function_body_tells_all(function))
            solver_track_result(solver, function);
        if (all_callers_are_known(solver->facts.arena, function)) {
            solver_add_callee(solver, function);
            VEC_PUSH(solver->facts.arena, &callees, function);
        } else {
            solver_add_entry(solver, function);
        }
    }
    return callees;
}

/* The function and its calls, which all carry attributes. */
static value_vec attribute_holders(struct arena *arena, LLVMValueRef function)
{
    value_vec holders = function_call_sites(arena, function).calls;
    VEC_PUSH(arena, &holders, function);
    return holders;
}

/* Accesses through a pointer parameter that becomes a constant no longer go through that parameter. */
static void release_constant_pointers(struct facts *facts, LLVMValueRef function)
{
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        LLVMValueRef param = LLVMGetParam(function, i);
        const struct fact_slot *slot = slot_find(facts, param);
        if (!slot || !type_holds_pointers(slot->type) || slot->states[0].kind != LATTICE_CONSTANT ||
            !value_has_uses(param))
            continue;
        value_vec holders = attribute_holders(facts->arena, function);
        VEC_FOR_EACH(holder, &holders) {
            attr_remove_named(*holder, attrs_of_param(i), "initializes");
            if (!FAULT(ipsccp_keeps_argmem))
                allow_argument_memory_as_global(*holder);
        }
    }
}

static bool declare_range(LLVMValueRef function, LLVMAttributeIndex index, const struct fact_slot *slot)
{
    if (!slot || slot->states[0].kind != LATTICE_RANGE || type_is_split(slot->type) ||
        attr_get(function, index, "range"))
        return false;
    struct range range = slot->states[0].range;
    uint64_t first, last, mask = UINT64_MAX >> (RANGE_MAX_BITS - range.bits);
    range_ends(range, &first, &last);
    uint64_t end = (last + 1) & mask;
    if (first == end)
        return false;
    attr_add(function, index,
             LLVMCreateConstantRangeAttribute(value_context(function), attr_kind_named("range"), range.bits,
                                              &first, &end));
    STAT("pf-ipsccp", "range attributes added");
    return true;
}

static bool declare_ranges(const struct facts *facts, LLVMValueRef function)
{
    bool changed = declare_range(function, ATTRS_OF_RESULT, slot_find(facts, function));
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        changed |= declare_range(function, attrs_of_param(i), slot_find(facts, LLVMGetParam(function, i)));
    return changed;
}

/* An operand bundle may take the result without being a use of it. */
static bool result_is_needed(LLVMValueRef function)
{
    FOR_EACH_USE(use, function) {
        LLVMValueRef call = LLVMGetUser(use);
        if (!use_is_callee(use) || value_has_uses(call) || LLVMGetNumOperandBundles(call))
            return true;
    }
    return !value_has_uses(function);
}

/* These would make it undefined, or untrue, to return poison. */
static void withdraw_promises_about_result(LLVMValueRef holder, unsigned param_count)
{
    if (!FAULT(ipsccp_keeps_noundef))
        attr_remove_named(holder, ATTRS_OF_RESULT, "noundef");
    attr_remove_named(holder, ATTRS_OF_RESULT, "dereferenceable");
    attr_remove_named(holder, ATTRS_OF_RESULT, "dereferenceable_or_null");
    for (unsigned i = 0; i < param_count; i++)
        attr_remove_named(holder, attrs_of_param(i), "returned");
    if (inst_is_call(holder))
        inst_set_metadata(holder, "noundef", NULL);
}

/* A musttail call, and one that deoptimises, must be followed by a return of its own result. */
static bool must_be_returned(LLVMValueRef inst)
{
    return inst && (call_is_musttail(inst) || inst_is_intrinsic(inst, "llvm.experimental.deoptimize") ||
                    (inst_opcode(inst) == LLVMBitCast && call_is_musttail(operand(inst, 0))));
}

static bool stop_returning(struct arena *arena, LLVMValueRef function)
{
    if (!returns_a_value(function) || result_is_needed(function))
        return false;
    bool changed = false;
    FOR_EACH_BLOCK(block, function) {
        LLVMValueRef ret = LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block));
        if (!ret || LLVMIsPoison(operand(ret, 0)) || must_be_returned(LLVMGetPreviousInstruction(ret)))
            continue;
        LLVMSetOperand(ret, 0, LLVMGetPoison(LLVMTypeOf(operand(ret, 0))));
        STAT("pf-ipsccp", "returned values dropped");
        changed = true;
    }
    value_vec holders = changed ? attribute_holders(arena, function) : (value_vec){0};
    VEC_FOR_EACH(holder, &holders)
        withdraw_promises_about_result(*holder, LLVMCountParams(function));
    return changed;
}

/* Its loads have been replaced, so only stores of the one value are left. */
static void delete_global(LLVMValueRef global)
{
    while (value_has_uses(global))
        inst_erase_with_uses(LLVMGetUser(LLVMGetFirstUse(global)));
    LLVMDeleteGlobal(global);
    STAT("pf-ipsccp", "constant globals deleted");
}

static bool run(LLVMModuleRef module)
{
    g_auto(scoped_arena) arena = {0};
    struct solver solver = solver_new(&arena);
    value_vec callees = describe_module(&solver, module);
    solver_run(&solver);

    bool changed = false;
    VEC_FOR_EACH(function, &callees)
        release_constant_pointers(&solver.facts, *function);
    FOR_EACH_FUNCTION(function, module) {
        if (LLVMIsDeclaration(function))
            continue;
        changed |= declare_ranges(&solver.facts, function);
        changed |= rewrite_function(&solver.facts, function);
    }
    VEC_FOR_EACH(function, &callees)
        changed |= stop_returning(&arena, *function);
    FOR_EACH_GLOBAL_SAFE(global, module) {
        const struct fact_slot *slot = slot_find(&solver.facts, global);
        if (slot && slot_constant(slot)) {
            delete_global(global);
            changed = true;
        }
    }
    return changed;
}

const struct pass pass_ipsccp = {
    .name = "pf-ipsccp",
    .summary = "Propagate constants and ranges through calls, returns and internal globals",
    .upstream = "ipsccp<no-func-spec>",
    .run_on_module = run,
    .postcondition = sccp_postcondition,
};
