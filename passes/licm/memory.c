/* A read may leave the loop when nothing in the loop may write what it reads. */
#include "passes/licm/licm.h"
#include "passes/utils/effects.h"

DEFINE_FAULT(licm_ignores_stores, "pf-licm", "Move a load out of a loop that stores through another pointer");
DEFINE_FAULT(licm_ignores_inner_loops, "pf-licm", "Overlook the stores of inner loops");

/* Every read is compared with every write, so a loop with more writes than this keeps its reads. */
enum { MAX_WRITERS = 100 };

static void list_writers(struct licm *licm)
{
    licm->has_writers_listed = true;
    licm->writers.count = 0;
    VEC_FOR_EACH(node, &licm->loop->nodes) {
        if (FAULT(licm_ignores_inner_loops) && (*node)->loop != licm->loop)
            continue;
        FOR_EACH_INST(inst, (*node)->block)
            if (inst_may_write(inst))
                VEC_PUSH(licm->state->arena, &licm->writers, inst);
        if (licm->writers.count > MAX_WRITERS)
            return;
    }
}

static bool is_written(struct licm *licm, struct memory_access access)
{
    VEC_FOR_EACH(writer, &licm->writers) {
        if (FAULT(licm_ignores_stores) && LLVMIsAStoreInst(*writer) && operand(*writer, 1) != access.pointer)
            continue;
        if (alias_may_modify(&licm->alias, *writer, access))
            return true;
    }
    return false;
}

/* A call that reads only through its arguments reads somewhere in the objects that they point to. */
static bool call_input_is_written(struct licm *licm, LLVMValueRef call)
{
    if (memory_effects(call) & ~(MEMORY_READ << 2 * MEMORY_ARGUMENTS))
        return licm->writers.count > 0;
    for (unsigned i = 0, count = LLVMGetNumArgOperands(call); i < count; i++) {
        LLVMTypeKind kind = value_type_kind(operand(call, i));
        if (kind == LLVMPointerTypeKind
                ? is_written(licm, (struct memory_access){operand(call, i), SIZE_UNKNOWN})
                : kind != LLVMIntegerTypeKind && licm->writers.count > 0)
            return true;
    }
    return false;
}

bool licm_can_leave_loop(struct licm *licm, LLVMValueRef inst)
{
    if (!inst_is_movable(inst))
        return false;
    if (!inst_may_read(inst))
        return true;
    if (!licm->has_writers_listed)
        list_writers(licm);
    if (licm->writers.count > MAX_WRITERS)
        return false;
    return LLVMIsALoadInst(inst) ? !is_written(licm, access_of(licm->state->layout, inst))
                                 : !call_input_is_written(licm, inst);
}
