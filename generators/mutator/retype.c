/*
 * Makes a function compute in another type: narrower, wider, of an odd width or in vectors. All operators,
 * comparisons, selects and phis of one type are rebuilt, and casts join them to whatever stays.
 */
#include "generators/mutator/mutations.h"

struct retyping {
    struct builder *b;
    struct type *old, *new;
    struct map rebuilt; /* from each old instruction of the old type to its new one */
    value_vec insts;
};

static bool takes_part(const struct retyping *r, LLVMValueRef inst)
{
    switch (inst_opcode(inst)) {
    case LLVMICmp:
    case LLVMFCmp: return LLVMTypeOf(operand(inst, 0)) == r->old->ref && r->old->lanes == r->new->lanes;
    case LLVMPHI:
        for (unsigned i = 0; i < LLVMCountIncoming(inst); i++)
            if (LLVMIsATerminatorInst(operand(inst, i)) ||
                !insertion_point(LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(inst, i))))
                return false;
        return LLVMTypeOf(inst) == r->old->ref && insertion_point(inst);
    case LLVMSelect:
    case LLVMFreeze:
    case LLVMFNeg: return LLVMTypeOf(inst) == r->old->ref;
    default: return LLVMTypeOf(inst) == r->old->ref && LLVMIsABinaryOperator(inst);
    }
}

/* Numbers near the ends of the range, and the widest shift, stay so. */
static LLVMValueRef rescaled(const struct retyping *r, LLVMValueRef constant)
{
    unsigned old_bits = r->old->bits, new_bits = MIN(r->new->bits, 64);
    if (LLVMIsUndef(constant))
        return (LLVMIsPoison(constant) ? LLVMGetPoison : LLVMGetUndef)(r->new->ref);
    LLVMValueRef scalar = r->old->lanes ? LLVMGetAggregateElement(constant, 0) : constant;
    if (scalar && LLVMIsAConstantFP(scalar))
        return splat_constant(
            r->new->ref, LLVMConstReal(r->new->scalar->ref, LLVMConstRealGetDouble(scalar, &(LLVMBool){0})));
    if (!scalar || !LLVMIsAConstantInt(scalar) || old_bits > 64)
        return defined_constant(r->b, r->new->ref);
    uint64_t number = (uint64_t)LLVMConstIntGetSExtValue(scalar);
    uint64_t past_sign = LLVMConstIntGetZExtValue(scalar) - (UINT64_C(1) << (old_bits - 1));
    if (old_bits > 4 && past_sign + 4 < 8)
        number = past_sign + (UINT64_C(1) << (new_bits - 1));
    else if (number == old_bits - 1)
        number = r->new->bits - 1;
    return int_constant(r->new->ref, (int64_t)number);
}

static LLVMValueRef cast_before(struct retyping *r, LLVMValueRef value, struct type *type,
                                LLVMValueRef position)
{
    LLVMPositionBuilderBefore(r->b->ir, position);
    return convert(r->b, constant_value(r->b, value), type)->ref;
}

static LLVMValueRef new_operand(struct retyping *r, LLVMValueRef old, LLVMValueRef position)
{
    LLVMValueRef known = map_get(&r->rebuilt, old);
    return known ? known : LLVMIsConstant(old) ? rescaled(r, old) : cast_before(r, old, r->new, position);
}

/* With poison for operands, since their new forms may not exist yet. */
static LLVMValueRef draft(struct retyping *r, LLVMValueRef inst)
{
    LLVMBuilderRef ir = r->b->ir;
    LLVMValueRef gap = LLVMGetPoison(r->new->ref);
    LLVMPositionBuilderBefore(ir, inst);
    switch (inst_opcode(inst)) {
    case LLVMICmp: return LLVMBuildICmp(ir, LLVMGetICmpPredicate(inst), gap, gap, "");
    case LLVMFCmp: return LLVMBuildFCmp(ir, LLVMGetFCmpPredicate(inst), gap, gap, "");
    case LLVMPHI: return LLVMBuildPhi(ir, r->new->ref, "");
    case LLVMSelect: return LLVMBuildSelect(ir, operand(inst, 0), gap, gap, "");
    case LLVMFreeze: return LLVMBuildFreeze(ir, gap, "");
    case LLVMFNeg: return LLVMBuildFNeg(ir, gap, "");
    default: return LLVMBuildBinOp(ir, inst_opcode(inst), gap, gap, "");
    }
}

static void fill_operands(struct retyping *r, LLVMValueRef inst, LLVMValueRef copy)
{
    inst_set_flags(copy, inst_flags(inst));
    for (unsigned i = inst_opcode(inst) == LLVMSelect; i < operand_count(inst); i++) {
        if (inst_opcode(inst) != LLVMPHI) {
            LLVMSetOperand(copy, i, new_operand(r, operand(inst, i), copy));
            continue;
        }
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(inst, i);
        int known = phi_find_entry(copy, from);
        phi_add_entry(copy,
                      known >= 0 ? operand(copy, (unsigned)known)
                                 : new_operand(r, operand(inst, i), LLVMGetBasicBlockTerminator(from)),
                      from);
    }
}

static struct type *other_type(struct builder *b, struct type *old)
{
    static const uint8_t widths[] = {8, 8, 16, 32, 64, 4, 3, 7, 33, 128};
    if (!old->lanes && chance(b, 25))
        return vector_type(b, old, b->lanes);
    struct type *scalar = old->kind & ANY_FLOAT ? b->floats[1] : int_type(b, PICK(b, widths));
    return vector_type(b, scalar, old->lanes);
}

bool change_type(struct site *site)
{
    struct builder *b = site->b;
    struct retyping r = {.b = b, .old = type_of(b, LLVMTypeOf(site->inst)), .rebuilt = {.arena = &b->arena}};
    if (!r.old || !(r.old->kind & (ANY_INT | ANY_FLOAT)) || (r.new = other_type(b, r.old)) == r.old)
        return false;
    begin_function(b, site->function);
    FOR_EACH_INST_IN_FUNCTION(inst, site->function)
        if (takes_part(&r, inst))
            VEC_PUSH(&b->arena, &r.insts, inst);
    VEC_FOR_EACH(inst, &r.insts)
        map_put(&r.rebuilt, *inst, draft(&r, *inst));
    VEC_FOR_EACH(inst, &r.insts)
        fill_operands(&r, *inst, map_get(&r.rebuilt, *inst));
    VEC_FOR_EACH(inst, &r.insts)
        for (unsigned i = 0; i < operand_count(*inst); i++)
            LLVMSetOperand(*inst, i, LLVMGetPoison(LLVMTypeOf(operand(*inst, i))));
    VEC_FOR_EACH(inst, &r.insts) {
        LLVMValueRef copy = map_get(&r.rebuilt, *inst);
        if (LLVMTypeOf(copy) == LLVMTypeOf(*inst))
            inst_replace_and_erase(*inst, copy);
        else if (value_has_uses(*inst))
            inst_replace_and_erase(*inst, cast_before(&r, copy, r.old, insertion_point(*inst)));
        else
            LLVMInstructionEraseFromParent(*inst);
    }
    return r.insts.count > 0;
}
