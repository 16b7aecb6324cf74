/*
 * The folder ignores flags, which is sound: any value refines poison. But it calls some results undef that
 * cannot take every value, assumes an alignment for functions, and heeds the denormal mode only in part.
 */
#include "passes/sccp/fold.h"

#include "ir/attributes.h"
#include "ir/edit.h"
#include "passes/support/faults.h"

#include <float.h>
#include <math.h>

DEFINE_FAULT(sccp_ignores_denormal_mode, "pf-sccp", "Fold a denormal that the function's mode reads as zero");

enum { MAX_CONSTANT_PARTS = 256 };

static unsigned own_hazards(LLVMValueRef part)
{
    if (LLVMIsUndef(part))
        return LLVMIsPoison(part) ? MAY_BE_POISON : HOLDS_UNDEF;
    if (LLVMIsAConstantExpr(part))
        return inst_flags(part) ? MAY_BE_POISON : 0;
    if (LLVMIsAGlobalValue(part) || LLVMIsABlockAddress(part))
        return HOLDS_ADDRESS |
               (LLVMIsAGlobalVariable(part) && LLVMIsThreadLocal(part) ? DEPENDS_ON_THREAD : 0);
    return 0;
}

unsigned const_hazards(LLVMValueRef constant)
{
    LLVMValueRef parts[MAX_CONSTANT_PARTS];
    unsigned hazards = 0, count = 0;
    parts[count++] = constant;
    for (unsigned next = 0; next < count; next++) {
        LLVMValueRef part = parts[next];
        hazards |= own_hazards(part);
        unsigned inner = LLVMIsAGlobalValue(part) || LLVMIsABlockAddress(part) ? 0 : operand_count(part);
        if (inner > MAX_CONSTANT_PARTS - count)
            return UINT_MAX;
        for (unsigned i = 0; i < inner; i++)
            parts[count++] = operand(part, i);
    }
    return hazards;
}

bool inst_only_moves_data(LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    return opcode == LLVMExtractElement || opcode == LLVMInsertElement || opcode == LLVMShuffleVector ||
           opcode == LLVMExtractValue || opcode == LLVMInsertValue;
}

bool call_may_fold(LLVMValueRef call)
{
    LLVMValueRef callee = call_direct_callee(call);
    return inst_opcode(call) == LLVMCall && callee && LLVMIsDeclaration(callee) &&
           !LLVMGetNumOperandBundles(call) && !call_attr_get(call, ATTRS_OF_FUNCTION, "strictfp");
}

static bool is_denormal(LLVMValueRef scalar)
{
    if (!LLVMIsAConstantFP(scalar))
        return false;
    LLVMTypeKind kind = value_type_kind(scalar);
    double least_normal = kind == LLVMHalfTypeKind                                  ? 0x1p-14
                          : kind == LLVMFloatTypeKind || kind == LLVMBFloatTypeKind ? FLT_MIN
                                                                                    : DBL_MIN;
    LLVMBool is_rounded;
    double magnitude = fabs(LLVMConstRealGetDouble(scalar, &is_rounded));
    return magnitude < least_normal && (magnitude != 0 || is_rounded);
}

static bool holds_denormal(LLVMValueRef constant)
{
    if (const_splat_value(constant))
        return is_denormal(const_splat_value(constant));
    if (value_type_kind(constant) != LLVMVectorTypeKind)
        return is_denormal(constant);
    for (unsigned i = 0; i < LLVMGetVectorSize(LLVMTypeOf(constant)); i++)
        if (is_denormal(LLVMGetAggregateElement(constant, i)))
            return true;
    return false;
}

static bool may_flush_denormals(LLVMValueRef function)
{
    static const char *const keys[] = {"denormal-fp-math", "denormal-fp-math-f32"};
    for (unsigned i = 0; i < G_N_ELEMENTS(keys); i++) {
        LLVMAttributeRef mode =
            LLVMGetStringAttributeAtIndex(function, ATTRS_OF_FUNCTION, keys[i], strlen(keys[i]));
        unsigned length = 0;
        const char *text = mode ? LLVMGetStringAttributeValue(mode, &length) : "";
        if (length && (length > strlen("ieee,ieee") || memcmp(text, "ieee,ieee", length) != 0))
            return true;
    }
    return false;
}

static bool is_foldable_operand(LLVMValueRef inst, LLVMValueRef constant)
{
    unsigned hazards = const_hazards(constant);
    if (inst_only_moves_data(inst))
        return !(hazards & IS_TOO_LARGE);
    bool is_arithmetic = LLVMIsABinaryOperator(inst) || inst_is_call(inst);
    if (hazards & HOLDS_UNDEF || (is_arithmetic && hazards & HOLDS_ADDRESS))
        return false;
    return !holds_denormal(constant) || !may_flush_denormals(inst_function(inst));
}

LLVMValueRef fold_soundly(LLVMValueRef inst, LLVMValueRef *operands, unsigned count)
{
    if (FAULT(sccp_ignores_denormal_mode) && inst_opcode(inst) == LLVMFCmp && holds_denormal(operands[0])) {
        g_auto(scoped_builder) outside_any_function = LLVMCreateBuilderInContext(value_context(inst));
        return LLVMIsAConstant(
            LLVMBuildFCmp(outside_any_function, LLVMGetFCmpPredicate(inst), operands[0], operands[1], ""));
    }
    unsigned data_count = inst_is_call(inst) ? count - 1 : count;
    for (unsigned i = 0; i < data_count; i++)
        if (!is_foldable_operand(inst, operands[i]))
            return NULL;
    LLVMValueRef result = fold_inst(inst, operands, count);
    return result && (inst_only_moves_data(inst) || !(const_hazards(result) & HOLDS_UNDEF)) ? result : NULL;
}
