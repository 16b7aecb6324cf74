/*
 * What fast-math flags, function attributes and !fpmath allow beyond one operation. Beside the plain result
 * the code computes a rewritten one, which a concrete run may take. The source's freedom is in value/float.c.
 */
#include "oracles/interp/lower/lower.h"
#include "oracles/interp/lower/unenforced.h"
#include "oracles/interp/value/softfloat.h"

#include <math.h>

reg float_result(struct lowering *l, enum float_kind kind, const struct leaf *leaf, reg a, reg b)
{
    return emit_float(l, kind, 0, leaf, leaf, new_registers(l, slots_for(leaf->width)), a, b)->dst;
}

void emit_deviation(struct lowering *l, uint32_t width, reg dst, reg other)
{
    emit_op(l, DO_DEVIATE, dst, other, NO_REG)->width = width;
}

/* The index of an operand of `inst` that has this opcode and shares the flag with it, or -1. */
static int flagged_operand(LLVMValueRef inst, LLVMOpcode opcode, unsigned flag)
{
    for (int i = 0; i < 2 && inst_flags(inst) & flag; i++)
        if (inst_opcode(operand(inst, i)) == opcode && inst_flags(operand(inst, i)) & flag)
            return i;
    return -1;
}

/* (a + b) + c as a + (b + c) */
static reg reassociated(struct lowering *l, LLVMValueRef inst, unsigned inner, const struct leaf *leaf,
                        uint32_t lane)
{
    enum float_kind kind = inst_opcode(inst) == LLVMFAdd ? FP_ADD : FP_MUL;
    reg far = lane_of(l, operand(operand(inst, inner), inner), lane),
        near = lane_of(l, operand(operand(inst, inner), !inner), lane);
    return float_result(l, kind, leaf, far,
                        float_result(l, kind, leaf, near, lane_of(l, operand(inst, !inner), lane)));
}

static reg fused(struct lowering *l, LLVMValueRef inst, unsigned product, const struct leaf *leaf,
                 uint32_t lane)
{
    reg left = lane_of(l, operand(operand(inst, product), 0), lane),
        right = lane_of(l, operand(operand(inst, product), 1), lane),
        addend = lane_of(l, operand(inst, !product), lane);
    if (inst_opcode(inst) == LLVMFSub) {
        reg *negated = product ? &left : &addend;
        *negated = float_result(l, FP_NEG, leaf, *negated, NO_REG);
    }
    struct op *op =
        emit_float(l, FP_FMA, 0, leaf, leaf, new_registers(l, slots_for(leaf->width)), left, right);
    op->c = addend;
    return op->dst;
}

static reg by_reciprocal(struct lowering *l, LLVMValueRef inst, const struct leaf *leaf, uint32_t lane)
{
    reg one = lane_of(l, LLVMConstReal(LLVMTypeOf(inst), 1), lane),
        divisor = lane_of(l, operand(inst, 1), lane);
    reg reciprocal = float_result(l, FP_DIV, leaf, one, divisor);
    return float_result(l, FP_MUL, leaf, lane_of(l, operand(inst, 0), lane), reciprocal);
}

/* NO_REG where the flags allow no rewrite. */
static reg rewritten(struct lowering *l, LLVMValueRef inst, const struct leaf *leaf, uint32_t lane)
{
    LLVMOpcode opcode = inst_opcode(inst);
    int inner = opcode == LLVMFAdd || opcode == LLVMFMul ? flagged_operand(inst, opcode, FLAG_REASSOC) : -1,
        product =
            opcode == LLVMFAdd || opcode == LLVMFSub ? flagged_operand(inst, LLVMFMul, FLAG_CONTRACT) : -1;
    if (inner >= 0)
        return reassociated(l, inst, (unsigned)inner, leaf, lane);
    if (product >= 0)
        return fused(l, inst, (unsigned)product, leaf, lane);
    return opcode == LLVMFDiv && inst_flags(inst) & FLAG_ARCP ? by_reciprocal(l, inst, leaf, lane) : NO_REG;
}

void emit_rewrite(struct lowering *l, LLVMValueRef inst, const struct leaf *leaf, uint32_t lane, reg dst)
{
    reg other = rewritten(l, inst, leaf, lane);
    if (other)
        emit_deviation(l, leaf->width, dst, other);
}

/* A plain operation can be folded to its operand, and only a caller in this module can be inlined. */
static bool may_be_unrounded(LLVMValueRef value, unsigned depth)
{
    if (LLVMIsAConstant(value))
        return false;
    if (LLVMIsAArgument(value))
        return LLVMGetFirstUse(LLVMGetParamParent(value)) != NULL;
    return !depth || !LLVMIsABinaryOperator(value) || inst_flags(value) & FLAGS_REWRITING ||
           may_be_unrounded(operand(value, 0), depth - 1) || may_be_unrounded(operand(value, 1), depth - 1);
}

unsigned effective_flags(LLVMValueRef inst)
{
    enum { DEPTH = 3 };
    unsigned flags = inst_flags(inst);
    bool contracts_nothing =
        flags & FLAG_CONTRACT && (inst_opcode(inst) == LLVMFAdd || inst_opcode(inst) == LLVMFSub) &&
        !may_be_unrounded(operand(inst, 0), DEPTH) && !may_be_unrounded(operand(inst, 1), DEPTH);
    return contracts_nothing ? flags & ~FLAG_CONTRACT : flags;
}

void lower_accuracy(struct lowering *l, LLVMValueRef inst)
{
    enum { MOST_HALF_ULPS = 1 << 30 };
    LLVMValueRef node = inst_metadata(inst, "fpmath");
    if (!node)
        return;
    LLVMBool is_inexact;
    double half_ulps = 2 * LLVMConstRealGetDouble(operand(node, 0), &is_inexact);
    const struct shape *shape = shape_of(l, inst);
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
        reg at = register_of(l, inst) + leaf->slot * SLOT;
        struct op *op = emit_float(l, FP_INEXACT, 0, leaf, leaf, at, at, NO_REG);
        op->fp = (struct float_detail){
            .from = leaf->kind, .to = leaf->kind, .test = (uint32_t)fmin(half_ulps, MOST_HALF_ULPS)};
        hash_into_function(l, op->fp.test);
    }
}

unsigned function_fast_math_flags(LLVMValueRef function)
{
    static const struct {
        const char *key;
        unsigned flag;
    } attributes[] = {{"no-nans-fp-math", FLAG_NNAN},
                      {"no-infs-fp-math", FLAG_NINF},
                      {"no-signed-zeros-fp-math", FLAG_NSZ}};
    unsigned flags = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        flags |= enabled_string_attribute(function, attributes[i].key) ? attributes[i].flag : 0;
    return flags;
}
