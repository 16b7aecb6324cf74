/*
 * pf-promote-constants: turns large vector and aggregate constants into loads from constant globals, which is
 * cheaper than building them again at each use. Computes dominators where a function has such constants.
 *
 * Each use asks for the value at one point. A point that another dominates is dropped, and two that do not
 * dominate each other merge in their common dominator, so one load a function is left for each constant.
 */
#include "passes/analysis/pointers.h"
#include "passes/support/framework.h"
#include "passes/utils/effects.h"

DEFINE_FAULT(promote_constants_loads_at_phi, "pf-promote-constants",
             "Load a phi's operand in the phi's block, not in the incoming one");
DEFINE_FAULT(promote_constants_keeps_first_point, "pf-promote-constants",
             "Load a constant at its first use, whether or not that dominates the others");
DEFINE_FAULT(promote_constants_replaces_immediates, "pf-promote-constants",
             "Replace an operand that must stay a constant");

enum { MIN_SIZE_BYTES = 16 };

struct demand {
    LLVMValueRef constant;
    LLVMValueRef point; /* dominates all the uses so far */
    use_vec uses;
};

struct promotion {
    struct map globals;  /* by constant, for the whole module */
    struct map verdicts; /* of is_plain_data */
    struct function_state *state;
    struct map demand_of; /* by constant, for this function */
    VEC(struct demand *) demands;
};

/* Scalable vectors and most target types may not be stored in a global. */
static bool fits_in_global(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMArrayTypeKind)
        return fits_in_global(LLVMGetElementType(type));
    for (unsigned i = 0; kind == LLVMStructTypeKind && i < LLVMCountStructElementTypes(type); i++)
        if (!fits_in_global(LLVMStructGetTypeAtIndex(type, i)))
            return false;
    return kind != LLVMTargetExtTypeKind && type_has_fixed_size(type);
}

/*
 * Whether memory gives the constant back as it was, and can hold it from the start. Lanes that share a byte
 * would share their poison, and an address may not be known when the program is linked.
 */
static bool is_plain_data(struct promotion *p, LLVMValueRef constant)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (LLVMIsAGlobalValue(constant) || !fits_in_global(type))
        return false;
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind &&
        LLVMSizeOfTypeInBits(p->state->layout, LLVMGetElementType(type)) % 8)
        return false;
    if (!LLVMIsAConstantVector(constant) && !LLVMIsAConstantArray(constant) &&
        !LLVMIsAConstantStruct(constant))
        return !operand_count(constant);
    if (!map_has(&p->verdicts, constant)) {
        bool plain = true;
        for (unsigned i = 0, count = operand_count(constant); plain && i < count; i++)
            plain = is_plain_data(p, operand(constant, i));
        map_put_number(&p->verdicts, constant, plain);
    }
    return map_get_number(&p->verdicts, constant, false);
}

static bool is_worth_loading(struct promotion *p, LLVMValueRef value)
{
    LLVMTypeKind kind = value_type_kind(value);
    if ((kind != LLVMVectorTypeKind && kind != LLVMArrayTypeKind && kind != LLVMStructTypeKind) ||
        !LLVMIsAConstant(value) || LLVMIsNull(value) || LLVMIsUndef(value))
        return false;
    return is_plain_data(p, value) && type_store_bytes(p->state->layout, LLVMTypeOf(value)) >= MIN_SIZE_BYTES;
}

static bool must_stay_immediate(LLVMValueRef inst, unsigned index)
{
    if (FAULT(promote_constants_replaces_immediates))
        return false;
    if (inst_is_call(inst))
        return index >= LLVMGetNumArgOperands(inst) || LLVMIsAInlineAsm(LLVMGetCalledValue(inst)) ||
               call_attr_get(inst, attrs_of_param(index), "immarg");
    return inst_is_pad(inst) || value_is_gep(inst); /* clauses, and indexes that may select a member */
}

/* The end of `block`, or of the nearest dominator that has room for a load. */
static LLVMValueRef point_at_end(const struct cfg *cfg, LLVMBasicBlockRef block)
{
    while (inst_is_pad(LLVMGetBasicBlockTerminator(block)))
        block = block_dominator(cfg, block);
    return LLVMGetBasicBlockTerminator(block);
}

static LLVMValueRef merge_points(const struct cfg *cfg, LLVMValueRef a, LLVMValueRef b)
{
    if (inst_block(a) == inst_block(b))
        return a == b || inst_comes_before(a, b) ? a : b;
    LLVMBasicBlockRef common = block_common_dominator(cfg, inst_block(a), inst_block(b));
    if (common == inst_block(a) || FAULT(promote_constants_keeps_first_point))
        return a;
    return common == inst_block(b) ? b : point_at_end(cfg, common);
}

static void add_demand(struct promotion *p, LLVMUseRef use)
{
    state_provide(p->state, NEED_DOMINATORS);
    const struct cfg *cfg = p->state->cfg;
    LLVMValueRef point = LLVMGetUser(use), constant = LLVMGetUsedValue(use);
    if (!block_is_reachable(cfg, use_block(use)))
        return;
    if (LLVMIsAPHINode(point))
        point = point_at_end(cfg, FAULT(promote_constants_loads_at_phi) ? inst_block(point) : use_block(use));
    struct demand *demand = map_get(&p->demand_of, constant);
    if (!demand) {
        demand = ARENA_NEW(p->state->arena, struct demand, 1);
        *demand = (struct demand){.constant = constant, .point = point};
        map_put(&p->demand_of, constant, demand);
        VEC_PUSH(p->state->arena, &p->demands, demand);
    }
    demand->point = merge_points(cfg, demand->point, point);
    VEC_PUSH(p->state->arena, &demand->uses, use);
}

static LLVMValueRef global_for(struct promotion *p, LLVMValueRef constant)
{
    LLVMValueRef global = map_get(&p->globals, constant);
    if (global)
        return global;
    global = LLVMAddGlobal(LLVMGetGlobalParent(p->state->function), LLVMTypeOf(constant), "promoted");
    LLVMSetInitializer(global, constant);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMInternalLinkage);
    LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
    LLVMSetAlignment(global, LLVMABIAlignmentOfType(p->state->layout, LLVMTypeOf(constant)));
    map_put(&p->globals, constant, global);
    STAT("pf-promote-constants", "globals created");
    return global;
}

/* Reading a constant breaks no `memory` attribute of the function. */
static void meet_demand(struct promotion *p, const struct demand *demand)
{
    g_auto(scoped_builder) builder = builder_before(demand->point);
    LLVMValueRef load =
        LLVMBuildLoad2(builder, LLVMTypeOf(demand->constant), global_for(p, demand->constant), "constant");
    VEC_FOR_EACH(use, &demand->uses)
        use_set(*use, load);
    STAT("pf-promote-constants", "loads inserted");
}

static void promote_in_function(struct promotion *p, LLVMValueRef function)
{
    g_auto(scoped_arena) arena = {0};
    p->state = state_open(&arena, function);
    p->demand_of = (struct map){.arena = &arena};
    memset(&p->demands, 0, sizeof p->demands);
    FOR_EACH_INST_IN_FUNCTION(inst, function)
        for (unsigned i = 0, count = operand_count(inst); i < count; i++)
            if (is_worth_loading(p, operand(inst, i)) && !must_stay_immediate(inst, i))
                add_demand(p, LLVMGetOperandUse(inst, i));
    VEC_FOR_EACH(demand, &p->demands)
        meet_demand(p, *demand);
}

static bool promote_constants(LLVMModuleRef module)
{
    g_auto(scoped_arena) arena = {0};
    struct promotion p = {.globals = {.arena = &arena}, .verdicts = {.arena = &arena}};
    FOR_EACH_FUNCTION(function, module)
        if (!LLVMIsDeclaration(function) && !attr_get(function, ATTRS_OF_FUNCTION, "optnone"))
            promote_in_function(&p, function);
    return p.globals.count > 0;
}

const struct pass pass_promote_constants = {
    .name = "pf-promote-constants",
    .summary = "Load large vector and aggregate constants from constant globals",
    .run_on_module = promote_constants,
    .keeps = KEEP_CFG,
};
