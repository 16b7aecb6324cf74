/* Instructions that compute addresses or touch memory. Atomics become the loads and stores of one thread. */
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

/* The updates of atomicrmw that are more than one operation. */
static void emit_counter_update(struct lowering *l, LLVMAtomicRMWBinOp kind, uint32_t width, reg dst, reg old,
                                reg value)
{
    reg test = new_registers(l, 1), stepped = new_registers(l, slots_for(width)),
        zero = new_registers(l, slots_for(width));
    reg one = register_of(l, LLVMConstInt(LLVMIntTypeInContext(l->context, width), 1, false));
    if (kind == LLVMAtomicRMWBinOpUIncWrap) {
        emit_integer(l, INT_ADD, 0, width, stepped, old, one);
        emit_integer(l, INT_ULT, 0, width, test, old, value);
        emit_choice(l, width, dst, test, stepped, zero);
    } else if (kind == LLVMAtomicRMWBinOpUDecWrap) {
        /* Subtracting first wraps a zero to the top, which folds both conditions into one. */
        emit_integer(l, INT_SUB, 0, width, stepped, old, one);
        emit_integer(l, INT_ULT, 0, width, test, stepped, value);
        emit_choice(l, width, dst, test, stepped, value);
    } else if (kind == LLVMAtomicRMWBinOpUSubCond) {
        emit_integer(l, INT_SUB, 0, width, stepped, old, value);
        emit_integer(l, INT_ULE, 0, width, test, value, old);
        emit_choice(l, width, dst, test, stepped, old);
    } else {
        emit_integer(l, INT_AND, 0, width, stepped, old, value);
        emit_integer(l, INT_XOR, 0, width, dst, stepped,
                     register_of(l, LLVMConstAllOnes(LLVMIntTypeInContext(l->context, width))));
    }
}

static void emit_update(struct lowering *l, LLVMAtomicRMWBinOp kind, const struct leaf *leaf, reg dst,
                        reg old, reg value)
{
#define INTEGER(name, as) \
    case LLVMAtomicRMWBinOp##name: emit_integer(l, as, 0, leaf->width, dst, old, value); break
#define FLOAT(name, as) \
    case LLVMAtomicRMWBinOp##name: emit_float(l, as, 0, leaf, leaf, dst, old, value); break
    switch (kind) {
        INTEGER(Add, INT_ADD);
        INTEGER(Sub, INT_SUB);
        INTEGER(And, INT_AND);
        INTEGER(Or, INT_OR);
        INTEGER(Xor, INT_XOR);
        INTEGER(Max, INT_SMAX);
        INTEGER(Min, INT_SMIN);
        INTEGER(UMax, INT_UMAX);
        INTEGER(UMin, INT_UMIN);
        INTEGER(USubSat, INT_USUB_SAT);
        FLOAT(FAdd, FP_ADD);
        FLOAT(FSub, FP_SUB);
        FLOAT(FMax, FP_MAXNUM);
        FLOAT(FMin, FP_MINNUM);
        FLOAT(FMaximum, FP_MAXIMUM);
        FLOAT(FMinimum, FP_MINIMUM);
    case LLVMAtomicRMWBinOpXchg: emit_move(l, dst, value, slots_for(leaf->width)); break;
    default: emit_counter_update(l, kind, leaf->width, dst, old, value); break;
    }
#undef INTEGER
#undef FLOAT
}

static struct op *emit_own_access(struct lowering *l, LLVMValueRef inst, enum action action, LLVMTypeRef type,
                                  unsigned pointer, reg value, reg condition)
{
    struct op *op = emit_access(l, action, type, LLVMGetAlignment(inst), LLVMGetVolatile(inst),
                                register_of(l, operand(inst, pointer)), value, condition);
    op->kind = LLVMIsAtomic(inst) != 0;
    return op;
}

static struct alias_scope_list lower_scope_list(struct lowering *l, LLVMValueRef inst, const char *kind)
{
    LLVMValueRef attached = inst_metadata(inst, kind);
    LLVMMetadataRef list = attached ? LLVMValueAsMetadata(attached) : NULL;
    uint32_t count = list ? node_operand_count(list) : 0;
    struct alias_scope *scopes = ARENA_NEW(l->arena, struct alias_scope, count);
    for (uint32_t i = 0; i < count; i++) {
        LLVMMetadataRef scope = node_operand(list, i);
        scopes[i] = (struct alias_scope){(uintptr_t)scope, (uintptr_t)node_operand(scope, 1)};
    }
    return (struct alias_scope_list){scopes, count};
}

/* `value` is NO_REG for a store. */
static void emit_scope_check(struct lowering *l, LLVMValueRef inst, LLVMTypeRef type, unsigned pointer,
                             reg value)
{
    if (!inst_has_attachments(inst))
        return;
    struct alias_scopes scopes = {.shape = lower_type(l, type),
                                  .is_store = inst_opcode(inst) == LLVMStore,
                                  .within = lower_scope_list(l, inst, "alias.scope"),
                                  .apart_from = lower_scope_list(l, inst, "noalias")};
    if (scopes.within.count || scopes.apart_from.count)
        emit_op(l, DO_CHECK_SCOPES, value, register_of(l, operand(inst, pointer)), NO_REG)->scopes =
            arena_copy(l->arena, &scopes, sizeof scopes);
}

static void lower_atomic_update(struct lowering *l, LLVMValueRef inst, reg dst)
{
    const struct shape *shape = shape_of(l, inst);
    reg value = register_of(l, operand(inst, 1)), updated = new_registers(l, shape->slots);
    emit_own_access(l, inst, DO_LOAD, LLVMTypeOf(inst), 0, dst, NO_REG);
    for (uint32_t i = 0; i < shape->leaf_count; i++) {
        reg at = shape->leaves[i].slot * SLOT;
        emit_update(l, LLVMGetAtomicRMWBinOp(inst), &shape->leaves[i], updated + at, dst + at, value + at);
    }
    emit_own_access(l, inst, DO_STORE, LLVMTypeOf(inst), 0, updated, NO_REG);
}

/* A failed exchange writes the old value back, as the expansion for one thread does. */
static void lower_compare_exchange(struct lowering *l, LLVMValueRef inst, reg dst)
{
    LLVMTypeRef type = LLVMTypeOf(operand(inst, 1));
    const struct shape *shape = lower_type(l, type);
    if (l->unmodelled)
        return;
    reg matches = dst + shape->slots * SLOT, updated = new_registers(l, shape->slots);
    emit_own_access(l, inst, DO_LOAD, type, 0, dst, NO_REG);
    struct op *compare =
        emit_integer(l, INT_EQ, 0, shape->leaves->width, matches, dst, register_of(l, operand(inst, 1)));
    if (shape->leaves->kind == LEAF_POINTER)
        compare->action = DO_COMPARE_POINTERS;
    if (LLVMGetWeak(inst))
        emit_unmodelled_if(l, IF_REACHED, NO_REG, UNMODELLED_WEAK_CMPXCHG);
    emit_choice(l, shape->leaves->width, updated, matches, register_of(l, operand(inst, 2)), dst);
    emit_own_access(l, inst, DO_STORE, type, 0, updated, NO_REG);
}

bool lower_memory(struct lowering *l, LLVMValueRef inst, LLVMOpcode opcode, reg dst)
{
    switch (opcode) {
    case LLVMAlloca: lower_alloca(l, inst, dst); return true;
    case LLVMLoad:
        emit_own_access(l, inst, DO_LOAD, LLVMTypeOf(inst), 0, dst, NO_REG);
        emit_scope_check(l, inst, LLVMTypeOf(inst), 0, dst);
        return true;
    case LLVMStore:
        emit_own_access(l, inst, DO_STORE, LLVMTypeOf(operand(inst, 0)), 1, register_of(l, operand(inst, 0)),
                        NO_REG);
        emit_scope_check(l, inst, LLVMTypeOf(operand(inst, 0)), 1, NO_REG);
        return true;
    case LLVMAtomicRMW: lower_atomic_update(l, inst, dst); return true;
    case LLVMAtomicCmpXchg: lower_compare_exchange(l, inst, dst); return true;
    case LLVMVAArg:
        emit_access(l, DO_VA_ARG, LLVMTypeOf(inst), 1, false, register_of(l, operand(inst, 0)), dst, NO_REG);
        return true;
    case LLVMFence: return true;
    default: return false;
    }
}
