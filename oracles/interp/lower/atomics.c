/* Atomic instructions. They become the loads and stores of one thread, each announced with its ordering. */
#include "oracles/interp/lower/lower.h"

static unsigned ordering_traits(LLVMValueRef inst, LLVMAtomicOrdering ordering)
{
    enum { SYSTEM_SCOPE = 1 };
    if (LLVMGetAtomicSyncScopeID(inst) != SYSTEM_SCOPE || inst_metadata(inst, "mmra"))
        return 0;
    switch (ordering) {
    case LLVMAtomicOrderingAcquire: return SYNC_ALL_THREADS | SYNC_ACQUIRE;
    case LLVMAtomicOrderingRelease: return SYNC_ALL_THREADS | SYNC_RELEASE;
    case LLVMAtomicOrderingAcquireRelease: return SYNC_ALL_THREADS | SYNC_ACQUIRE | SYNC_RELEASE;
    case LLVMAtomicOrderingSequentiallyConsistent:
        return SYNC_ALL_THREADS | SYNC_ACQUIRE | SYNC_RELEASE | SYNC_TOTAL_ORDER;
    default: return SYNC_ALL_THREADS;
    }
}

/* `pointer` and `type` are NULL for a fence. */
static void emit_synchronize(struct lowering *l, unsigned traits, LLVMValueRef pointer, LLVMTypeRef type,
                             reg condition)
{
    struct op *op = emit_op(l, DO_SYNCHRONIZE, NO_REG, pointer ? register_of(l, pointer) : NO_REG, NO_REG);
    op->kind = traits & ~(traits & SYNC_FENCE ? 0 : traits & SYNC_WRITES ? SYNC_ACQUIRE : SYNC_RELEASE);
    op->number = type ? stored_bytes_of(l, type) : 0;
    op->c = condition;
    op->flags = pointer && !LLVMGetFirstUse(l->inst);
    l->function->traits |= WORLD_THREADS | WORLD_WRITES;
}

void emit_ordering(struct lowering *l, LLVMValueRef inst)
{
    bool stores = inst_opcode(inst) == LLVMStore;
    if (LLVMGetOrdering(inst) > LLVMAtomicOrderingUnordered)
        emit_synchronize(l, ordering_traits(inst, LLVMGetOrdering(inst)) | (stores ? SYNC_WRITES : 0),
                         operand(inst, stores), LLVMTypeOf(stores ? operand(inst, 0) : inst), NO_REG);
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

static void lower_update(struct lowering *l, LLVMValueRef inst, reg dst)
{
    const struct shape *shape = shape_of(l, inst);
    LLVMTypeRef type = LLVMTypeOf(inst);
    unsigned traits = ordering_traits(inst, LLVMGetOrdering(inst));
    reg value = register_of(l, operand(inst, 1)), updated = new_registers(l, shape->slots);
    emit_synchronize(l, traits | SYNC_INDIVISIBLE, operand(inst, 0), type, NO_REG);
    emit_own_access(l, inst, DO_LOAD, type, 0, dst);
    for (uint32_t i = 0; i < shape->leaf_count; i++) {
        reg at = shape->leaves[i].slot * SLOT;
        emit_update(l, LLVMGetAtomicRMWBinOp(inst), &shape->leaves[i], updated + at, dst + at, value + at);
    }
    emit_synchronize(l, traits | SYNC_WRITES, operand(inst, 0), type, NO_REG);
    emit_own_access(l, inst, DO_STORE, type, 0, updated);
}

/* A failed exchange writes the old value back, as the expansion for one thread does. */
static void lower_compare_exchange(struct lowering *l, LLVMValueRef inst, reg dst)
{
    LLVMTypeRef type = LLVMTypeOf(operand(inst, 1));
    const struct shape *shape = lower_type(l, type);
    if (l->unmodelled)
        return;
    unsigned on_success = ordering_traits(inst, LLVMGetCmpXchgSuccessOrdering(inst)),
             on_failure = ordering_traits(inst, LLVMGetCmpXchgFailureOrdering(inst));
    reg matches = dst + shape->slots * SLOT, updated = new_registers(l, shape->slots);
    emit_synchronize(
        l, on_failure | SYNC_INDIVISIBLE | ((on_success | on_failure) & SYNC_ACQUIRE ? SYNC_ON_SUCCESS : 0),
        operand(inst, 0), type, NO_REG);
    emit_own_access(l, inst, DO_LOAD, type, 0, dst);
    struct op *compare =
        emit_integer(l, INT_EQ, 0, shape->leaves->width, matches, dst, register_of(l, operand(inst, 1)));
    if (shape->leaves->kind == LEAF_POINTER)
        compare->action = DO_COMPARE_POINTERS;
    if (LLVMGetWeak(inst))
        emit_op(l, DO_WEAK_SUCCESS, matches, matches, NO_REG);

    emit_choice(l, shape->leaves->width, updated, matches, register_of(l, operand(inst, 2)), dst);
    emit_synchronize(l, on_success | SYNC_WRITES, operand(inst, 0), type, matches);
    emit_own_access(l, inst, DO_STORE, type, 0, updated);
}

bool lower_atomic(struct lowering *l, LLVMValueRef inst, LLVMOpcode opcode, reg dst)
{
    switch (opcode) {
    case LLVMAtomicRMW: lower_update(l, inst, dst); return true;
    case LLVMAtomicCmpXchg: lower_compare_exchange(l, inst, dst); return true;
    case LLVMFence:
        emit_synchronize(l, ordering_traits(inst, LLVMGetOrdering(inst)) | SYNC_FENCE, NULL, NULL, NO_REG);
        return true;
    default: return false;
    }
}
