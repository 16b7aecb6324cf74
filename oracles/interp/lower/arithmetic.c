/* Instructions that only compute a value. They become one operation a lane, with a fast path where one fits.
 */
#include "oracles/interp/lower/lower.h"

static enum opcode fast_integer(enum int_kind kind, unsigned flags)
{
    static const uint8_t plain[] = {[INT_ADD] = OP_ADD,      [INT_SUB] = OP_SUB,      [INT_MUL] = OP_MUL,
                                    [INT_UDIV] = OP_UDIV,    [INT_SDIV] = OP_SDIV,    [INT_UREM] = OP_UREM,
                                    [INT_SREM] = OP_SREM,    [INT_SHL] = OP_SHL,      [INT_LSHR] = OP_LSHR,
                                    [INT_ASHR] = OP_ASHR,    [INT_AND] = OP_AND,      [INT_OR] = OP_OR,
                                    [INT_XOR] = OP_XOR,      [INT_UMIN] = OP_MIN_MAX, [INT_UMAX] = OP_MIN_MAX,
                                    [INT_SMIN] = OP_MIN_MAX, [INT_SMAX] = OP_MIN_MAX};
    if (kind >= INT_EQ && kind <= INT_SLE)
        return OP_EQ + (kind - INT_EQ);
    if (kind >= G_N_ELEMENTS(plain))
        return OP_SLOW;
    return flags & (FLAG_NUW | FLAG_NSW) ? plain[kind] + 1 : plain[kind];
}

struct op *emit_integer(struct lowering *l, enum int_kind kind, unsigned flags, uint32_t width, reg dst,
                        reg a, reg b)
{
    struct op *op = emit_op(l, DO_INTEGER, dst, a, b);
    op->kind = kind;
    op->flags = flags;
    op->width = width;
    op->result_width = kind >= INT_EQ ? 1 : width;
    if (width <= 64) {
        op->code = flags & FLAG_SAMESIGN ? OP_SLOW : fast_integer(kind, flags);
        op->shift = 64 - width;
        op->number = low_bits(width);
    }
    return op;
}

void emit_resize(struct lowering *l, enum int_kind extension, unsigned flags, uint32_t from, uint32_t to,
                 reg dst, reg a)
{
    if (from == to) {
        emit_move(l, dst, a, slots_for(to));
        return;
    }
    enum int_kind kind = to < from ? INT_TRUNC : extension;
    struct op *op = emit_integer(l, kind, flags, from, dst, a, NO_REG);
    op->result_width = to;
    if (from > 64 || to > 64)
        return;
    /* With flags, the fast path takes only values that fit as they are, with the sign bit clear. */
    op->code = kind == INT_SEXT ? OP_SEXT : OP_MASK;
    op->number = flags ? low_bits(MIN(from, to) - 1) : low_bits(to);
}

static enum opcode fast_float(enum float_kind kind, const struct leaf *from, const struct leaf *to)
{
    bool is_double = from->kind == LEAF_DOUBLE;
    if (kind == FP_FROM_SIGNED)
        return to->kind == LEAF_DOUBLE && from->width <= 64 ? OP_SITOFP64 : OP_SLOW;
    if (!is_double && from->kind != LEAF_FLOAT)
        return OP_SLOW;
    if (kind >= FP_ADD && kind <= FP_DIV)
        return (is_double ? OP_FADD64 : OP_FADD32) + (kind - FP_ADD);
    if (kind == FP_COMPARE)
        return is_double ? OP_FCMP64 : OP_FCMP32;
    if (is_double && kind == FP_FMULADD)
        return OP_FMULADD64;
    return is_double && kind == FP_TO_SIGNED && to->width >= 32 && to->width <= 64 ? OP_FPTOSI64 : OP_SLOW;
}

struct op *emit_float(struct lowering *l, enum float_kind kind, unsigned flags, const struct leaf *from,
                      const struct leaf *to, reg dst, reg a, reg b)
{
    struct op *op = emit_op(l, DO_FLOAT, dst, a, b);
    op->kind = kind;
    op->flags = (flags & FLAGS_FAST_MATH) | (kind <= FP_REM ? l->fast_math_flags : 0);
    op->width = from->width;
    op->result_width = to->width;
    op->shift = 64 - MIN(from->width, 64);
    op->fp = (struct float_detail){
        .from = from->kind,
        .to = to->kind,
        .denormal_input = (from->kind == LEAF_FLOAT ? l->float_modes : l->other_modes).denormal_input,
        .denormal_output = (to->kind == LEAF_FLOAT ? l->float_modes : l->other_modes).denormal_output};
    if (!op->flags && !op->fp.denormal_input && !op->fp.denormal_output)
        op->code = fast_float(kind, from, to);
    hash_into_function(l, op->fp.to | op->fp.denormal_input << 8 | op->fp.denormal_output << 16);
    return op;
}

void emit_choice(struct lowering *l, uint32_t width, reg dst, reg condition, reg a, reg b)
{
    struct op *op = emit_op(l, DO_SELECT, dst, a, b);
    op->c = condition;
    op->width = width;
    op->code = width <= 64 ? OP_SELECT : OP_SLOW;
}

void emit_result_flags(struct lowering *l, LLVMValueRef inst)
{
    unsigned flags = inst_flags(inst) & (FLAG_NNAN | FLAG_NINF | FLAG_NSZ);
    const struct shape *shape = flags ? shape_of(l, inst) : NULL;
    bool keeps_zero = flags && l->llvm_version >= NSZ_IS_FOR_OPERANDS_SINCE && inst_is_call(inst);
    for (uint32_t i = 0; shape && i < shape->leaf_count; i++) {
        const struct leaf *leaf = &shape->leaves[i];
        reg at = register_of(l, inst) + leaf->slot * SLOT;
        emit_float(l, FP_IDENTITY, flags, leaf, leaf, at, at, NO_REG)->fp.test = keeps_zero ? KEEPS_ZERO : 0;
    }
}

static void lower_select(struct lowering *l, LLVMValueRef inst, const struct shape *shape, reg dst)
{
    reg a = register_of(l, operand(inst, 1)), b = register_of(l, operand(inst, 2));
    unsigned flags = inst_flags(inst) & (FLAG_NNAN | FLAG_NINF);
    for (uint32_t i = 0; i < shape->leaf_count; i++) {
        const struct leaf *leaf = &shape->leaves[i];
        reg at = leaf->slot * SLOT;
        emit_choice(l, leaf->width, dst + at, lane_of(l, operand(inst, 0), i), a + at, b + at);
        for (int arm = 0; flags && arm < 2; arm++)
            emit_float(l, FP_UNSELECTED, flags, leaf, leaf, dst + at, (arm ? b : a) + at, NO_REG);
    }
    emit_result_flags(l, inst);
}

void emit_integer_compare(struct lowering *l, LLVMIntPredicate predicate, unsigned flags,
                          const struct leaf *leaf, reg dst, reg a, reg b)
{
    static const uint8_t kinds[] = {INT_EQ,  INT_NE,  INT_ULT, INT_ULE, INT_ULT,
                                    INT_ULE, INT_SLT, INT_SLE, INT_SLT, INT_SLE};
    bool swaps = predicate == LLVMIntUGT || predicate == LLVMIntUGE || predicate == LLVMIntSGT ||
                 predicate == LLVMIntSGE;
    struct op *op = emit_integer(l, kinds[predicate - LLVMIntEQ], flags,
                                 leaf->address_width ? leaf->address_width : leaf->width, dst, swaps ? b : a,
                                 swaps ? a : b);
    if (leaf->kind == LEAF_POINTER)
        op->action = DO_COMPARE_POINTERS;
    if (leaf->address_width)
        op->code = OP_SLOW;
}

static unsigned address_space_of(LLVMValueRef value)
{
    return LLVMGetPointerAddressSpace(LLVMTypeOf(value));
}

/* The passes of a named target may know what its casts do. */
static bool may_move_null(const struct lowering *l, LLVMValueRef cast)
{
    return !*LLVMGetTarget(l->module) && !address_space_of(cast) != !address_space_of(operand(cast, 0));
}

static void lower_pointer_cast(struct lowering *l, LLVMValueRef value, LLVMOpcode opcode,
                               const struct leaf *from, const struct leaf *to, reg dst, reg a)
{
    if (opcode == LLVMAddrSpaceCast) {
        struct op *op = emit_op(l, DO_CAST_POINTER, dst, a, NO_REG);
        op->width = from->width;
        op->result_width = to->width;
        op->kind = may_move_null(l, value);
        l->function->traits |= op->kind ? WORLD_NULL_MOVES : 0;
    } else if (opcode == LLVMIntToPtr) {
        emit_resize(l, INT_ZEXT, 0, from->width, to->width, dst, a);
        emit_op(l, DO_INT_TO_POINTER, dst, dst, NO_REG)->width = to->width;
    } else {
        reg whole = from->width == to->width ? dst : new_registers(l, slots_for(from->width));
        struct op *op = emit_op(l, DO_POINTER_TO_INT, whole, a, NO_REG);
        op->width = from->width;
        op->kind = opcode == LLVMPtrToInt;
        l->function->traits |= op->kind ? WORLD_CASTS : 0;
        emit_resize(l, INT_ZEXT, inst_flags(value), from->width, to->width, dst, whole);
    }
}

bool lower_lane(struct lowering *l, LLVMValueRef value, LLVMOpcode opcode, const struct leaf *from,
                const struct leaf *to, reg dst, reg a, reg b)
{
    unsigned flags = effective_flags(value);
#define INTEGER(opcode, kind) \
    case opcode: emit_integer(l, kind, flags, from->width, dst, a, b); return true
#define FLOAT(opcode, kind) \
    case opcode: emit_float(l, kind, flags, from, to, dst, a, b); return true
    switch (opcode) {
        INTEGER(LLVMAdd, INT_ADD);
        INTEGER(LLVMSub, INT_SUB);
        INTEGER(LLVMMul, INT_MUL);
        INTEGER(LLVMUDiv, INT_UDIV);
        INTEGER(LLVMSDiv, INT_SDIV);
        INTEGER(LLVMURem, INT_UREM);
        INTEGER(LLVMSRem, INT_SREM);
        INTEGER(LLVMShl, INT_SHL);
        INTEGER(LLVMLShr, INT_LSHR);
        INTEGER(LLVMAShr, INT_ASHR);
        INTEGER(LLVMAnd, INT_AND);
        INTEGER(LLVMOr, INT_OR);
        INTEGER(LLVMXor, INT_XOR);
        FLOAT(LLVMFAdd, FP_ADD);
        FLOAT(LLVMFSub, FP_SUB);
        FLOAT(LLVMFMul, FP_MUL);
        FLOAT(LLVMFDiv, FP_DIV);
        FLOAT(LLVMFRem, FP_REM);
        FLOAT(LLVMFNeg, FP_NEG);
        FLOAT(LLVMFPTrunc, FP_CONVERT);
        FLOAT(LLVMFPExt, FP_CONVERT);
        FLOAT(LLVMFPToSI, FP_TO_SIGNED);
        FLOAT(LLVMFPToUI, FP_TO_UNSIGNED);
        FLOAT(LLVMSIToFP, FP_FROM_SIGNED);
    case LLVMUIToFP:
        if (flags & FLAG_NNEG) {
            reg checked = new_registers(l, slots_for(from->width + 1));
            emit_resize(l, INT_ZEXT, FLAG_NNEG, from->width, from->width + 1, checked, a);
            a = checked;
        }
        emit_float(l, FP_FROM_UNSIGNED, flags, from, to, dst, a, b);
        return true;
    case LLVMTrunc:
    case LLVMZExt: emit_resize(l, INT_ZEXT, flags, from->width, to->width, dst, a); return true;
    case LLVMSExt: emit_resize(l, INT_SEXT, flags, from->width, to->width, dst, a); return true;
    case LLVMICmp: emit_integer_compare(l, LLVMGetICmpPredicate(value), flags, from, dst, a, b); return true;
    case LLVMFCmp:
        emit_float(l, FP_COMPARE, flags, from, to, dst, a, b)->fp.test = LLVMGetFCmpPredicate(value);
        hash_into_function(l, LLVMGetFCmpPredicate(value));
        return true;
    case LLVMPtrToInt:
    case LLVMPtrToAddr:
    case LLVMIntToPtr:
    case LLVMAddrSpaceCast: lower_pointer_cast(l, value, opcode, from, to, dst, a); return true;
    default: return false;
    }
#undef INTEGER
#undef FLOAT
}

static bool lower_lanes(struct lowering *l, LLVMValueRef value, LLVMOpcode opcode, const struct shape *shape,
                        reg dst)
{
    LLVMValueRef first = operand(value, 0), second = operand_count(value) > 1 ? operand(value, 1) : NULL;
    const struct shape *from = shape_of(l, first);
    reg a = register_of(l, first), b = second ? register_of(l, second) : NO_REG;
    /* A pass can build such a cast, and the verifier lets it through. */
    if (from->leaf_count != shape->leaf_count)
        note_unmodelled(l, UNMODELLED_UNEVEN_CAST);
    for (uint32_t i = 0; i < shape->leaf_count && !l->unmodelled; i++) {
        reg at = from->leaves[i].slot * SLOT;
        if (!lower_lane(l, value, opcode, &from->leaves[i], &shape->leaves[i],
                        dst + shape->leaves[i].slot * SLOT, a + at, second ? b + at : NO_REG))
            return false;
        if (opcode == LLVMFAdd || opcode == LLVMFSub || opcode == LLVMFMul || opcode == LLVMFDiv)
            emit_rewrite(l, value, &shape->leaves[i], i, dst + at);
    }
    return true;
}

static void lower_bitcast(struct lowering *l, LLVMValueRef value, const struct shape *shape, reg dst)
{
    const struct shape *from = shape_of(l, operand(value, 0));
    reg a = register_of(l, operand(value, 0));
    if (from->leaf_count == shape->leaf_count)
        emit_move(l, dst, a, shape->slots);
    else
        emit_op(l, DO_BITCAST, dst, a, NO_REG)->shapes =
            arena_copy(l->arena, (const struct shape *[]){from, shape}, 2 * sizeof from);
    /* This looks at the encoding. */
    for (const struct leaf *leaf = shape->leaves;
         leaf < shape->leaves + shape->leaf_count && leaf->kind == LEAF_X86_FP80; leaf++)
        emit_float(l, FP_IDENTITY, 0, leaf, leaf, dst + leaf->slot * SLOT, dst + leaf->slot * SLOT, NO_REG);
}

/* Where the member that an extractvalue or insertvalue names begins. */
static reg member_offset(struct lowering *l, LLVMValueRef inst)
{
    LLVMTypeRef type = LLVMTypeOf(operand(inst, 0));
    const unsigned *indices = LLVMGetIndices(inst);
    reg offset = 0;
    for (unsigned i = 0; i < LLVMGetNumIndices(inst); type = member_type(type, indices[i++]))
        offset += member_slot(l, type, indices[i]) * SLOT;
    return offset;
}

static void lower_lane_access(struct lowering *l, LLVMValueRef value, bool inserts, reg dst)
{
    LLVMValueRef index = operand(value, inserts ? 2 : 1);
    const struct shape *vector = shape_of(l, operand(value, 0));
    reg whole = register_of(l, operand(value, 0)),
        lane = inserts ? register_of(l, operand(value, 1)) : NO_REG;
    uint32_t index_width = LLVMGetIntTypeWidth(LLVMTypeOf(index));
    if (l->unmodelled)
        return;
    if (inserts)
        emit_move(l, dst, whole, vector->slots);
    if (LLVMIsAConstantInt(index) && index_width <= 64 && *const_int_words(index) < vector->leaf_count) {
        const struct leaf *leaf = &vector->leaves[*const_int_words(index)];
        emit_move(l, inserts ? dst + leaf->slot * SLOT : dst, inserts ? lane : whole + leaf->slot * SLOT,
                  slots_for(leaf->width));
        return;
    }
    reg index_at = register_of(l, index);
    struct op *op = emit_op(l, inserts ? DO_INSERT_LANE : DO_EXTRACT_LANE, dst, whole, index_at);
    op->c = lane;
    op->shape = vector;
    op->result_width = index_width;
}

static void lower_shuffle(struct lowering *l, LLVMValueRef value, const struct shape *shape, reg dst)
{
    uint32_t lanes = shape_of(l, operand(value, 0))->leaf_count;
    /* The mask of a scalable shuffle is all zeros or all poison, and a constant of the latter is folded. */
    bool is_broadcast = !LLVMIsAInstruction(value) && type_is_scalable(LLVMTypeOf(value));
    if (!LLVMIsAInstruction(value) && !is_broadcast)
        note_unmodelled(l, UNMODELLED_UNUSUAL_OPERATION);
    LLVMValueRef (*unpicked)(LLVMTypeRef) =
        follows_rules_before(l, SHUFFLE_GIVES_POISON_SINCE) ? LLVMGetUndef : LLVMGetPoison;
    for (uint32_t i = 0; i < shape->leaf_count && !l->unmodelled; i++) {
        int pick = is_broadcast ? 0 : LLVMGetMaskValue(value, i % LLVMGetNumMaskElements(value));
        reg from = pick < 0 ? register_of(l, unpicked(LLVMGetElementType(LLVMTypeOf(value))))
                            : lane_of(l, operand(value, (uint32_t)pick >= lanes), (uint32_t)pick % lanes);
        emit_move(l, dst + shape->leaves[i].slot * SLOT, from, slots_for(shape->leaves[i].width));
    }
}

bool lower_arithmetic(struct lowering *l, LLVMValueRef value, LLVMOpcode opcode, reg dst)
{
    const struct shape *shape = shape_of(l, value);
    if (l->unmodelled)
        return true;
    switch (opcode) {
    case LLVMGetElementPtr: lower_gep(l, value, dst); return true;
    case LLVMSelect: lower_select(l, value, shape, dst); return true;
    case LLVMBitCast: lower_bitcast(l, value, shape, dst); return true;
    case LLVMExtractElement: lower_lane_access(l, value, false, dst); return true;
    case LLVMInsertElement: lower_lane_access(l, value, true, dst); return true;
    case LLVMShuffleVector: lower_shuffle(l, value, shape, dst); return true;
    case LLVMExtractValue:
        emit_move(l, dst, register_of(l, operand(value, 0)) + member_offset(l, value), shape->slots);
        return true;
    case LLVMInsertValue:
        emit_move(l, dst, register_of(l, operand(value, 0)), shape->slots);
        emit_move(l, dst + member_offset(l, value), register_of(l, operand(value, 1)),
                  shape_of(l, operand(value, 1))->slots);
        return true;
    case LLVMFreeze:
        for (uint32_t i = 0; i < shape->leaf_count; i++) {
            reg at = shape->leaves[i].slot * SLOT;
            emit_op(l, DO_FREEZE, dst + at, register_of(l, operand(value, 0)) + at, NO_REG)->width =
                shape->leaves[i].width;
        }
        return true;
    default: return lower_lanes(l, value, opcode, shape, dst);
    }
}
