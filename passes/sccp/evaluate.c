/*
 * An instruction whose operands are all constant goes to the folder. Otherwise an operand that absorbs the
 * other, or the ranges of integers, may still tell something. Where a result is narrower than the truth only
 * for poison operands, that is sound: whatever we put in the place of poison refines it.
 */
#include "passes/sccp/evaluate.h"

#include "ir/attributes.h"
#include "ir/edit.h"
#include "passes/sccp/fold.h"
#include "passes/support/faults.h"

DEFINE_FAULT(sccp_sext_of_undef_is_undef, "pf-sccp", "Forget that an extended undef has only some values");
DEFINE_FAULT(sccp_shift_of_undef_is_undef, "pf-sccp", "Forget that a shifted undef has bits that are known");
DEFINE_FAULT(sccp_mul_of_undef_is_undef, "pf-sccp", "Forget that a multiple of undef has only some values");
DEFINE_FAULT(sccp_offset_is_never_null, "pf-sccp", "Assume that no offset from an object leads to null");
DEFINE_FAULT(sccp_freeze_keeps_range, "pf-sccp", "Give a freeze the range of an operand that may be poison");
DEFINE_FAULT(sccp_range_ignores_wrapping, "pf-sccp", "Compute ranges as if arithmetic never overflowed");
DEFINE_FAULT(sccp_pairs_phis_by_position, "pf-sccp", "Pair the entries of two phis by index, not by block");

enum { MAX_OPERANDS = 8, MAX_PAIRED_ENTRIES = 8 };

static bool is_computation(LLVMValueRef inst)
{
    switch (inst_opcode(inst)) {
    case LLVMICmp:
    case LLVMFCmp:
    case LLVMFNeg:
    case LLVMGetElementPtr: return operand_count(inst) <= MAX_OPERANDS;
    case LLVMCall: return operand_count(inst) <= MAX_OPERANDS && call_may_fold(inst);
    default: return LLVMIsABinaryOperator(inst) || LLVMIsACastInst(inst);
    }
}

bool inst_computes_with_undef(const struct facts *facts, LLVMValueRef inst)
{
    unsigned count = inst_opcode(inst) == LLVMFreeze || is_computation(inst) ? operand_count(inst) : 0;
    for (unsigned i = 0; i < count; i++)
        if (value_state(facts, operand(inst, i), 0).kind == LATTICE_UNDEF)
            return true;
    return false;
}

static struct lattice_value chosen(struct lattice_value state)
{
    state.is_chosen = state.kind == LATTICE_CONSTANT;
    return state.kind == LATTICE_RANGE ? OVERDEFINED : state;
}

static struct lattice_value member_of_constant(LLVMValueRef constant, unsigned member)
{
    bool is_split = constant && type_is_split(LLVMTypeOf(constant));
    return lattice_of_constant(is_split ? LLVMGetAggregateElement(constant, member) : constant);
}

static struct lattice_value lattice_of_range_attribute(LLVMAttributeRef attribute, LLVMTypeRef type)
{
    if (!attribute || !type_range_bits(type))
        return OVERDEFINED;
    const uint64_t *first, *end;
    unsigned bits = attribute_range(attribute, &first, &end);
    return lattice_of_range(type, range_between(bits, *first, *end - 1));
}

struct lattice_value declared_of_param(LLVMValueRef function, unsigned number)
{
    LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, number));
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        return attr_get(function, attrs_of_param(number), "nonnull") ? NOT_NULL : OVERDEFINED;
    return lattice_of_range_attribute(attr_get(function, attrs_of_param(number), "range"), type);
}

/* What the attributes and metadata of a load or call promise. */
static struct lattice_value declared_of_result(LLVMValueRef inst)
{
    LLVMTypeRef type = LLVMTypeOf(inst);
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        return (inst_is_call(inst) ? call_attr_get(inst, ATTRS_OF_RESULT, "nonnull") != NULL
                                   : inst_metadata(inst, "nonnull") != NULL)
                   ? NOT_NULL
                   : OVERDEFINED;
    unsigned bits = type_range_bits(type);
    LLVMValueRef pairs = bits ? inst_metadata(inst, "range") : NULL;
    if (!pairs)
        return bits && inst_is_call(inst)
                   ? lattice_of_range_attribute(call_attr_get(inst, ATTRS_OF_RESULT, "range"), type)
                   : OVERDEFINED;
    struct range range = range_empty(bits);
    for (unsigned i = 0; i + 1 < operand_count(pairs); i += 2)
        range = range_union(range, range_between(bits, LLVMConstIntGetZExtValue(operand(pairs, i)),
                                                 LLVMConstIntGetZExtValue(operand(pairs, i + 1)) - 1));
    return lattice_of_range(type, range);
}

/* The minimum or maximum is one of the operands. */
static struct range range_of_extreme(LLVMIntPredicate picks_first, struct range a, struct range b)
{
    struct range picks = range_compare(picks_first, a, b), none = range_empty(a.bits);
    return range_union(range_has(picks, true) ? a : none, range_has(picks, false) ? b : none);
}

static struct lattice_value range_of_call(LLVMValueRef call, const struct lattice_value *in, unsigned bits)
{
    static const struct {
        const char *name;
        LLVMIntPredicate picks_first;
    } extremes[] = {{"llvm.umin", LLVMIntULE},
                    {"llvm.umax", LLVMIntUGE},
                    {"llvm.smin", LLVMIntSLE},
                    {"llvm.smax", LLVMIntSGE}};
    for (unsigned i = 0; i < G_N_ELEMENTS(extremes); i++)
        if (inst_is_intrinsic(call, extremes[i].name))
            return lattice_of_range(LLVMTypeOf(call),
                                    range_of_extreme(extremes[i].picks_first, lattice_range(in[0], bits),
                                                     lattice_range(in[1], bits)));
    if (inst_is_intrinsic(call, "llvm.ctpop") || inst_is_intrinsic(call, "llvm.ctlz") ||
        inst_is_intrinsic(call, "llvm.cttz"))
        return lattice_of_range(LLVMTypeOf(call), range_between(bits, 0, bits));
    return declared_of_result(call);
}

/* `inst` gives a pointer into an object. Kernels and other address spaces may have one at address zero. */
static struct lattice_value address_in_object(LLVMValueRef inst)
{
    bool may_be_null = value_type_kind(inst) != LLVMPointerTypeKind ||
                       LLVMGetPointerAddressSpace(LLVMTypeOf(inst)) != 0 ||
                       attr_get(inst_function(inst), ATTRS_OF_FUNCTION, "null_pointer_is_valid");
    return may_be_null ? OVERDEFINED : NOT_NULL;
}

static struct lattice_value compare_pointers(LLVMValueRef compare, const struct lattice_value *in)
{
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(compare);
    for (unsigned i = 0; i < 2 && (predicate == LLVMIntEQ || predicate == LLVMIntNE); i++)
        if (lattice_is_not_null(in[i]) && LLVMIsAConstantPointerNull(in[!i].constant))
            return lattice_of_constant(LLVMConstInt(LLVMTypeOf(compare), predicate == LLVMIntNE, false));
    return OVERDEFINED;
}

static struct lattice_value bound_of_computation(LLVMValueRef inst, const struct lattice_value *in)
{
    LLVMTypeRef type = LLVMTypeOf(inst);
    LLVMOpcode opcode = inst_opcode(inst);
    if (opcode == LLVMGetElementPtr && (inst_flags(inst) & FLAG_INBOUNDS || FAULT(sccp_offset_is_never_null)))
        return lattice_is_not_null(in[0]) ? address_in_object(inst) : OVERDEFINED;
    if (opcode == LLVMICmp && value_type_kind(operand(inst, 0)) == LLVMPointerTypeKind)
        return compare_pointers(inst, in);
    unsigned bits = type_range_bits(type);
    if (bits && opcode == LLVMCall)
        return range_of_call(inst, in, bits);
    unsigned from_bits = bits ? type_range_bits(LLVMTypeOf(operand(inst, 0))) : 0;
    if (!from_bits)
        return OVERDEFINED;
    struct range a = lattice_range(in[0], from_bits);
    if (LLVMIsACastInst(inst))
        return lattice_of_range(type, range_cast(opcode, a, bits));
    struct range b = lattice_range(in[1], from_bits);
    if (opcode == LLVMICmp)
        return lattice_of_range(type, range_compare(LLVMGetICmpPredicate(inst), a, b));
    unsigned flags = FAULT(sccp_range_ignores_wrapping) && opcode <= LLVMMul ? FLAG_NSW : inst_flags(inst);
    return lattice_of_range(type, range_binary(opcode, flags, a, b));
}

/* The operand that decides the result whatever the other is, or NULL. This serves vectors and wide integers.
 */
static LLVMValueRef absorbing_operand(LLVMValueRef inst, const struct lattice_value *in)
{
    LLVMOpcode opcode = inst_opcode(inst);
    if (opcode != LLVMAnd && opcode != LLVMOr && opcode != LLVMMul)
        return NULL;
    for (unsigned i = 0; i < 2; i++)
        if (in[i].constant && (opcode == LLVMOr ? in[i].constant == LLVMConstAllOnes(LLVMTypeOf(inst))
                                                : LLVMIsNull(in[i].constant)))
            return in[i].constant;
    return NULL;
}

/* No operand is unknown, and none of a computation is undef. */
static struct lattice_value compute(LLVMValueRef inst, const struct lattice_value *in, unsigned count,
                                    unsigned member)
{
    LLVMValueRef constants[MAX_OPERANDS];
    bool all_constant = true;
    for (unsigned i = 0; i < count; i++)
        all_constant &= (constants[i] = in[i].constant) != NULL;
    LLVMValueRef result = all_constant ? fold_soundly(inst, constants, count) : absorbing_operand(inst, in);
    return result                       ? member_of_constant(result, member)
           : inst_only_moves_data(inst) ? OVERDEFINED
                                        : bound_of_computation(inst, in);
}

/* Whether the result can be any value when an operand can. Most operations reach only some. */
static bool passes_undef_on(LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMXor:
    case LLVMTrunc: return true;
    case LLVMSExt: return FAULT(sccp_sext_of_undef_is_undef);
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr: return FAULT(sccp_shift_of_undef_is_undef);
    case LLVMMul: return FAULT(sccp_mul_of_undef_is_undef);
    default: return false;
    }
}

/* Each use of undef may take any value, so we take zero. */
static struct lattice_value compute_with_undef(LLVMValueRef inst, struct lattice_value *in, unsigned count)
{
    if (passes_undef_on(inst_opcode(inst)))
        return lattice_of_constant(LLVMGetUndef(LLVMTypeOf(inst)));
    for (unsigned i = 0; i < count; i++)
        if (in[i].kind == LATTICE_UNDEF)
            in[i] = lattice_of_constant(LLVMConstNull(LLVMTypeOf(in[i].constant)));
    return chosen(compute(inst, in, count, 0));
}

bool inst_pairs_phis(LLVMValueRef inst)
{
    if (!LLVMIsABinaryOperator(inst) && !LLVMIsACmpInst(inst))
        return false;
    LLVMValueRef a = LLVMIsAPHINode(operand(inst, 0)), b = LLVMIsAPHINode(operand(inst, 1));
    return a && b && inst_block(a) == inst_block(b) && LLVMCountIncoming(a) <= MAX_PAIRED_ENTRIES;
}

/* phi(1, 2) + phi(4, 3) is 5, since both phis take their values from the same edge. */
static struct lattice_value compute_edge_by_edge(struct facts *facts, LLVMValueRef inst)
{
    LLVMValueRef a = operand(inst, 0), b = operand(inst, 1);
    struct lattice_value result = UNKNOWN;
    for (unsigned i = 0; i < LLVMCountIncoming(a); i++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(a, i);
        LLVMValueRef partner = FAULT(sccp_pairs_phis_by_position) ? operand(b, i) : phi_value_for(b, from);
        struct lattice_value in[] = {value_state(facts, operand(a, i), 0), value_state(facts, partner, 0)};
        if (!edge_between(facts, from, inst_block(a))->is_feasible || in[0].kind == LATTICE_UNKNOWN ||
            in[1].kind == LATTICE_UNKNOWN)
            continue;
        if (in[0].kind != LATTICE_CONSTANT || in[1].kind != LATTICE_CONSTANT)
            return OVERDEFINED;
        lattice_join(&result, compute(inst, in, 2, 0));
    }
    return result;
}

static struct lattice_value evaluate_from_operands(struct facts *facts, LLVMValueRef inst, unsigned member)
{
    struct lattice_value in[MAX_OPERANDS];
    unsigned count = operand_count(inst), kinds = 0;
    for (unsigned i = 0; i < count; i++) {
        in[i] = whole_operand_state(facts, inst, i);
        kinds |= 1U << in[i].kind;
    }
    if (kinds & 1U << LATTICE_UNKNOWN)
        return UNKNOWN;
    if (inst_only_moves_data(inst))
        return compute(inst, in, count, member);
    bool is_operator = !inst_is_call(inst) && inst_opcode(inst) != LLVMSelect;
    if (kinds & 1U << LATTICE_POISON && is_operator)
        return lattice_of_constant(LLVMGetPoison(LLVMTypeOf(inst)));
    if (kinds & 1U << LATTICE_UNDEF)
        return is_operator ? compute_with_undef(inst, in, count) : OVERDEFINED;
    struct lattice_value result = compute(inst, in, count, member);
    if (result.kind < LATTICE_RANGE || !inst_pairs_phis(inst))
        return result;
    struct lattice_value by_edge = compute_edge_by_edge(facts, inst);
    return by_edge.kind == LATTICE_OVERDEFINED ? result : by_edge;
}

static struct lattice_value evaluate_select(struct facts *facts, LLVMValueRef select, unsigned member)
{
    struct lattice_value condition = operand_state(facts, select, 0, 0);
    if (condition.kind == LATTICE_UNKNOWN)
        return UNKNOWN;
    if (condition.kind == LATTICE_POISON)
        return member_of_constant(LLVMGetPoison(LLVMTypeOf(select)), member);
    if (LLVMIsAConstantInt(condition.constant))
        return operand_state(facts, select, LLVMIsNull(condition.constant) ? 2 : 1, member);
    if (condition.kind == LATTICE_CONSTANT && value_type_kind(condition.constant) != LLVMIntegerTypeKind)
        return evaluate_from_operands(facts, select, member);
    struct lattice_value either = operand_state(facts, select, 1, member);
    lattice_join(&either, operand_state(facts, select, 2, member));
    return either;
}

/* Frozen poison can be anything, so a range does not survive. A constant does, since it replaces the operand.
 */
static struct lattice_value evaluate_freeze(struct facts *facts, LLVMValueRef freeze, unsigned member)
{
    struct lattice_value state = whole_operand_state(facts, freeze, 0);
    if (state.kind == LATTICE_UNKNOWN || (state.kind == LATTICE_RANGE && FAULT(sccp_freeze_keeps_range)))
        return state;
    if (state.kind == LATTICE_CONSTANT && !(const_hazards(state.constant) & (HOLDS_UNDEF | MAY_BE_POISON)))
        return member_of_constant(state.constant, member);
    return state.kind == LATTICE_UNDEF && type_range_bits(LLVMTypeOf(freeze))
               ? chosen(lattice_of_constant(LLVMConstNull(LLVMTypeOf(freeze))))
               : OVERDEFINED;
}

static struct lattice_value evaluate_load(struct facts *facts, LLVMValueRef load, unsigned member)
{
    if (LLVMIsAGlobalVariable(operand(load, 0)) && slot_find(facts, operand(load, 0)))
        return slot_find(facts, operand(load, 0))->states[0];
    if (LLVMGetVolatile(load))
        return OVERDEFINED;
    struct lattice_value address = operand_state(facts, load, 0, 0);
    if (address.kind == LATTICE_UNKNOWN)
        return UNKNOWN;
    LLVMModuleRef module = LLVMGetGlobalParent(inst_function(load));
    LLVMValueRef loaded =
        address.kind == LATTICE_CONSTANT ? fold_load(module, address.constant, LLVMTypeOf(load)) : NULL;
    return loaded ? member_of_constant(loaded, member) : declared_of_result(load);
}

static struct lattice_value evaluate_call(struct facts *facts, LLVMValueRef call, unsigned member)
{
    LLVMValueRef callee = call_direct_callee(call);
    const struct fact_slot *returned = callee ? slot_find(facts, callee) : NULL;
    if (returned)
        return lattice_narrow(returned->states[member], LLVMTypeOf(call), declared_of_result(call));
    return is_computation(call) ? evaluate_from_operands(facts, call, member) : declared_of_result(call);
}

/* Only the first level of a struct is split. Anything deeper is folded as a whole. */
static struct lattice_value evaluate_member_access(struct facts *facts, LLVMValueRef inst, unsigned member)
{
    if (!type_is_split(LLVMTypeOf(operand(inst, 0))) || LLVMGetNumIndices(inst) != 1)
        return evaluate_from_operands(facts, inst, member);
    unsigned index = LLVMGetIndices(inst)[0];
    if (inst_opcode(inst) == LLVMInsertValue)
        return member == index ? whole_operand_state(facts, inst, 1) : operand_state(facts, inst, 0, member);
    struct lattice_value state = operand_state(facts, inst, 0, index);
    return state.constant && type_is_split(LLVMTypeOf(inst)) ? member_of_constant(state.constant, member)
                                                             : state;
}

struct lattice_value evaluate(struct facts *facts, LLVMValueRef inst, unsigned member)
{
    switch (inst_opcode(inst)) {
    case LLVMAlloca: return address_in_object(inst);
    case LLVMSelect: return evaluate_select(facts, inst, member);
    case LLVMFreeze: return evaluate_freeze(facts, inst, member);
    case LLVMLoad: return evaluate_load(facts, inst, member);
    case LLVMCall:
    case LLVMInvoke: return evaluate_call(facts, inst, member);
    case LLVMExtractValue:
    case LLVMInsertValue: return evaluate_member_access(facts, inst, member);
    default:
        return is_computation(inst) || inst_only_moves_data(inst)
                   ? evaluate_from_operands(facts, inst, member)
                   : OVERDEFINED;
    }
}
