/* Instructions that compute addresses or touch memory. */
#include "base/random.h"
#include "oracles/interp/lower/lower.h"

static enum opcode fast_access(const struct lowering *l, const struct access *access, bool stores)
{
    const struct leaf *leaf = access->shape->leaves;
    if (!access->shape->is_scalar || access->is_volatile || l->program->is_big_endian)
        return OP_SLOW;
    enum opcode first = stores ? OP_STORE8 : OP_LOAD8;
    if (leaf->kind == LEAF_POINTER)
        return leaf->width == 64 ? first + (OP_LOAD_POINTER - OP_LOAD8) : OP_SLOW;
    switch (leaf->width) {
    case 8: return first;
    case 16: return first + 1;
    case 32: return first + 2;
    case 64: return first + 3;
    default: return OP_SLOW;
    }
}

static const struct access *access_for(struct lowering *l, LLVMTypeRef type, uint64_t alignment,
                                       bool is_volatile)
{
    const struct shape *shape = lower_type(l, type);
    struct access *access = map_get(&l->accesses, type);
    if (!access || access->alignment != alignment || access->is_volatile != is_volatile) {
        access = ARENA_NEW(l->arena, struct access, 1);
        *access = (struct access){.shape = shape, .alignment = alignment, .is_volatile = is_volatile};
        map_put(&l->accesses, type, access);
    }
    hash_into_function(l, shape->hash + is_volatile);
    return access;
}

struct op *emit_access(struct lowering *l, enum action action, LLVMTypeRef type, uint64_t alignment,
                       bool is_volatile, reg pointer, reg value, reg condition)
{
    const struct access *access = access_for(l, type, MAX(alignment, 1), is_volatile);
    bool stores = action == DO_STORE;
    struct op *op = emit_op(l, action, stores ? NO_REG : value, pointer, stores ? value : NO_REG);
    for (uint32_t i = 0; !stores && i < access->shape->leaf_count; i++)
        l->program->loads_odd_widths |= access->shape->leaves[i].width % 8 != 0;
    op->c = condition;
    op->access = access;
    op->number = access->alignment - 1;
    if (!condition && action != DO_VA_ARG)
        op->code = fast_access(l, access, stores);
    return op;
}

/* The fast paths take one offset that is small enough for nothing to wrap on the way. */
static void choose_fast_gep(struct lowering *l, struct op *op)
{
    enum { SMALL = 1 << 24 };
    const struct gep *gep = op->gep;
    const struct gep_step *variable = NULL;
    int64_t offset = 0;
    if (gep->index_width != 64 || op->width != 64)
        return;
    for (const struct gep_step *step = gep->steps; step < gep->steps + gep->count; step++) {
        if (step->index_width > 64 || step->scale >= SMALL || (step->index && variable))
            return;
        if (step->index)
            variable = step;
        else
            offset += (int64_t)step->scale;
    }
    if (variable && (offset || variable->index_width < 2))
        return;
    op->code = variable ? OP_GEP_INDEX : OP_GEP_OFFSET;
    op->b = variable ? variable->index : NO_REG;
    op->shift = variable ? 64 - variable->index_width : 0;
    op->number = variable ? variable->scale : (uint64_t)offset;
    hash_into_function(l, op->number);
}

/* A small constant index is folded into its step, unless the index type is narrow enough for that to wrap. */
static struct gep_step lower_index(struct lowering *l, LLVMValueRef index, uint32_t lane, uint64_t scale,
                                   uint32_t index_width)
{
    const struct shape *shape = shape_of(l, index);
    if (l->unmodelled)
        return (struct gep_step){0};
    uint32_t width = shape->leaves->width;
    if (shape->is_scalar && width <= 64 && index_width == 64 && LLVMIsAConstantInt(index)) {
        int64_t count = sign_extend(*const_int_words(index), width);
        if (count >= 0 && count <= UINT16_MAX && scale && scale <= UINT32_MAX)
            return (struct gep_step){.scale = (uint64_t)count * scale};
    }
    return (struct gep_step){.index = lane_of(l, index, lane), .index_width = width, .scale = scale};
}

static void lower_gep_lane(struct lowering *l, LLVMValueRef value, uint32_t lane, uint32_t index_width,
                           const struct leaf *leaf, reg dst)
{
    unsigned count = operand_count(value) - 1;
    struct gep *gep = arena_alloc(l->arena, sizeof *gep + count * sizeof *gep->steps);
    gep->index_width = index_width;
    LLVMTypeRef type = LLVMGetGEPSourceElementType(value);
    for (unsigned i = 0; i < count && !l->unmodelled; i++) {
        LLVMValueRef index = operand(value, i + 1);
        struct gep_step step;
        if (i > 0 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            LLVMValueRef splat = const_splat_value(index);
            unsigned member = (unsigned)LLVMConstIntGetZExtValue(splat ? splat : index);
            step = (struct gep_step){.scale = member_offset_of(l, type, member)};
            type = LLVMStructGetTypeAtIndex(type, member);
        } else {
            bool in_vector = i > 0 && LLVMGetTypeKind(type) != LLVMArrayTypeKind;
            type = i > 0 ? LLVMGetElementType(type) : type;
            step = lower_index(l, index, lane, (in_vector ? stored_bytes_of : allocated_bytes_of)(l, type),
                               index_width);
        }
        if (step.index || step.scale)
            gep->steps[gep->count++] = step;
        hash_into_function(l, step.index ^ step.scale << 20);
    }
    struct op *op = emit_op(l, DO_GEP, dst, lane_of(l, operand(value, 0), lane), NO_REG);
    op->flags = inst_flags(value);
    op->width = leaf->width;
    op->gep = gep;
    choose_fast_gep(l, op);
}

void lower_gep(struct lowering *l, LLVMValueRef value, reg dst)
{
    const struct shape *shape = shape_of(l, value);
    LLVMTypeRef pointer = shape->is_vector ? LLVMGetElementType(LLVMTypeOf(value)) : LLVMTypeOf(value);
    uint32_t index_width = pointer_index_width(l->layout, LLVMGetPointerAddressSpace(pointer));
    if (index_width > 64)
        note_unmodelled(l, UNMODELLED_WIDE_INDEX);
    if (!LLVMIsAInstruction(value) && const_gep_has_inrange(value))
        l->program->unenforced = "inrange";
    for (uint32_t i = 0; i < shape->leaf_count && !l->unmodelled; i++)
        lower_gep_lane(l, value, i, index_width, &shape->leaves[i], dst + shape->leaves[i].slot * SLOT);
}

static void lower_alloca(struct lowering *l, LLVMValueRef inst, reg dst)
{
    LLVMTypeRef type = LLVMGetAllocatedType(inst);
    LLVMValueRef count = operand(inst, 0);
    struct op *op = emit_op(l, DO_ALLOCA, dst, register_of(l, count), NO_REG);
    op->width = LLVMGetIntTypeWidth(LLVMTypeOf(count));
    op->number = allocated_bytes_of(l, type);
    op->c = (reg)g_bit_nth_lsf(LLVMGetAlignment(inst) ? LLVMGetAlignment(inst) : (gulong)1 << 32, -1);
    if (LLVMIsAConstantInt(count) && !LLVMGetPreviousBasicBlock(inst_block(inst)))
        op->kind |= ALLOCA_STATIC;
    FOR_EACH_USE(use, inst)
        if (inst_is_intrinsic(LLVMGetUser(use), "llvm.lifetime.start"))
            op->kind |= ALLOCA_STARTS_DEAD;
}

void emit_own_access(struct lowering *l, LLVMValueRef inst, enum action action, LLVMTypeRef type,
                     unsigned pointer, reg value)
{
    LLVMOpcode opcode = inst_opcode(inst);
    bool is_simple = opcode == LLVMLoad || opcode == LLVMStore,
         null_is_valid = LLVMGetPointerAddressSpace(LLVMTypeOf(operand(inst, pointer)));
    const struct annotations *annotations = is_simple ? lower_annotations(l, inst) : NULL;
    struct op *op = emit_access(l, action, type, LLVMGetAlignment(inst), LLVMGetVolatile(inst),
                                register_of(l, operand(inst, pointer)), value, NO_REG);
    op->kind = is_simple ? LLVMGetOrdering(inst) : LLVMAtomicOrderingMonotonic;
    l->function->traits |=
        (null_is_valid ? WORLD_AT_NULL : 0) | (op->access->is_volatile ? WORLD_DEVICES : 0);
    bool may_halt = opcode == LLVMStore && op->access->is_volatile;
    if (!annotations && !null_is_valid && !may_halt)
        return;
    struct access *own = arena_copy(l->arena, op->access, sizeof *own);
    own->annotations = annotations;
    own->null_is_valid = null_is_valid;
    own->may_halt = may_halt;
    op->access = own;
}

bool lower_memory(struct lowering *l, LLVMValueRef inst, LLVMOpcode opcode, reg dst)
{
    switch (opcode) {
    case LLVMAlloca: lower_alloca(l, inst, dst); return true;
    case LLVMLoad:
        emit_ordering(l, inst);
        emit_own_access(l, inst, DO_LOAD, LLVMTypeOf(inst), 0, dst);
        return true;
    case LLVMStore:
        emit_ordering(l, inst);
        emit_own_access(l, inst, DO_STORE, LLVMTypeOf(operand(inst, 0)), 1, register_of(l, operand(inst, 0)));
        return true;
    case LLVMVAArg:
        emit_access(l, DO_VA_ARG, LLVMTypeOf(inst), 1, false, register_of(l, operand(inst, 0)), dst, NO_REG);
        return true;
    default: return lower_atomic(l, inst, opcode, dst);
    }
}
