/* A range holds for every value but poison, and a poison operand gives poison with or without these flags. */
#include "passes/sccp/strengthen.h"

#include "ir/edit.h"
#include "passes/support/stats.h"

static struct range operand_range(const struct facts *facts, LLVMValueRef inst, unsigned index)
{
    return lattice_range(operand_state(facts, inst, index, 0),
                         type_range_bits(LLVMTypeOf(operand(inst, index))));
}

static bool is_non_negative(const struct facts *facts, LLVMValueRef inst, unsigned index)
{
    return type_range_bits(LLVMTypeOf(operand(inst, index))) &&
           range_is_non_negative(operand_range(facts, inst, index));
}

static unsigned trunc_flags(struct range range, unsigned to_bits)
{
    struct range narrow = range_full(to_bits);
    struct range if_unsigned = range_intersection(range, range_cast(LLVMZExt, narrow, range.bits));
    struct range if_signed = range_intersection(range, range_cast(LLVMSExt, narrow, range.bits));
    return (range_equals(range, if_unsigned) ? FLAG_NUW : 0) |
           (range_equals(range, if_signed) ? FLAG_NSW : 0);
}

static unsigned gep_flags(const struct facts *facts, LLVMValueRef gep)
{
    if ((inst_flags(gep) & (FLAG_NUSW | FLAG_NUW)) != FLAG_NUSW)
        return 0;
    for (unsigned i = 1; i < operand_count(gep); i++)
        if (!is_non_negative(facts, gep, i))
            return 0;
    return FLAG_NUW;
}

static unsigned proven_flags(const struct facts *facts, LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    switch (opcode) {
    case LLVMGetElementPtr: return gep_flags(facts, inst);
    case LLVMZExt:
    case LLVMUIToFP: return is_non_negative(facts, inst, 0) ? FLAG_NNEG : 0;
    case LLVMTrunc:
        return type_range_bits(LLVMTypeOf(operand(inst, 0)))
                   ? trunc_flags(operand_range(facts, inst, 0), type_range_bits(LLVMTypeOf(inst)))
                   : 0;
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMShl:
        return type_range_bits(LLVMTypeOf(inst))
                   ? range_no_wrap_flags(opcode, operand_range(facts, inst, 0), operand_range(facts, inst, 1))
                   : 0;
    default: return 0;
    }
}

/* The unsigned operation that gives the same result here, or 0. */
static LLVMOpcode unsigned_equivalent(const struct facts *facts, LLVMValueRef inst)
{
    LLVMOpcode equivalent;
    switch (inst_opcode(inst)) {
    case LLVMSExt: equivalent = LLVMZExt; break;
    case LLVMSIToFP: equivalent = LLVMUIToFP; break;
    case LLVMAShr: equivalent = LLVMLShr; break;
    case LLVMSDiv: equivalent = LLVMUDiv; break;
    case LLVMSRem: equivalent = LLVMURem; break;
    default: return 0;
    }
    bool divides = equivalent == LLVMUDiv || equivalent == LLVMURem;
    return is_non_negative(facts, inst, 0) && (!divides || is_non_negative(facts, inst, 1)) ? equivalent : 0;
}

static void change_opcode(struct facts *facts, LLVMValueRef inst, LLVMOpcode opcode)
{
    LLVMBuilderRef builder = literal_builder_new(value_context(inst));
    LLVMPositionBuilderBefore(builder, inst);
    LLVMValueRef twin = LLVMIsACastInst(inst)
                            ? LLVMBuildCast(builder, opcode, operand(inst, 0), LLVMTypeOf(inst), "")
                            : LLVMBuildBinOp(builder, opcode, operand(inst, 0), operand(inst, 1), "");
    literal_builder_free(builder);
    inst_set_flags(twin, inst_flags(inst) | FLAG_NNEG);
    value_take_name(twin, inst);
    map_put(&facts->slots, twin, slot_find(facts, inst));
    inst_replace_and_erase(inst, twin);
}

/* An `and` with a run of low bits that the other operand never exceeds. */
static bool mask_is_idle(const struct facts *facts, LLVMValueRef inst)
{
    if (inst_opcode(inst) != LLVMAnd || !type_range_bits(LLVMTypeOf(inst)) ||
        !LLVMIsAConstantInt(operand(inst, 1)))
        return false;
    uint64_t mask = LLVMConstIntGetZExtValue(operand(inst, 1));
    struct range range = operand_range(facts, inst, 0);
    return (mask & (mask + 1)) == 0 &&
           range_equals(range, range_intersection(range, range_between(range.bits, 0, mask)));
}

bool strengthen(struct facts *facts, LLVMValueRef inst)
{
    if (mask_is_idle(facts, inst)) {
        inst_replace_and_erase(inst, operand(inst, 0));
        STAT("pf-sccp", "masks removed");
        return true;
    }
    LLVMOpcode opcode = unsigned_equivalent(facts, inst);
    if (opcode) {
        change_opcode(facts, inst, opcode);
        STAT("pf-sccp", "signed operations made unsigned");
        return true;
    }
    unsigned flags = proven_flags(facts, inst);
    if (!flags || !(flags & ~inst_flags(inst)))
        return false;
    inst_set_flags(inst, inst_flags(inst) | flags);
    STAT("pf-sccp", "instructions given flags");
    return true;
}
