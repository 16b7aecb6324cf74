/*
 * Most dead code is found by counting uses. That misses cycles, in which each member is used by the next. In
 * reachable code every cycle passes a phi, so a search along the users of each phi finds the rest.
 */
#include "passes/utils/dead.h"

#include "ir/attributes.h"
#include "ir/edit.h"
#include "passes/support/faults.h"
#include "passes/utils/effects.h"

DEFINE_FAULT(dce_deletes_endless_call, "pf-dce", "Delete an unused call that may never return");
DEFINE_FAULT(dce_deletes_unwinding_call, "pf-dce", "Delete an unused call that may unwind");
DEFINE_FAULT(dce_deletes_volatile_load, "pf-dce", "Delete an unused volatile load");

static bool is_only_marked(LLVMValueRef object)
{
    FOR_EACH_USE(use, object)
        if (!inst_is_lifetime_marker(LLVMGetUser(use)))
            return false;
    return true;
}

/* These claim to write memory only so that they keep their place. */
static bool is_idle_intrinsic(LLVMValueRef call)
{
    if (!LLVMIsAIntrinsicInst(call))
        return false;
    if (inst_is_intrinsic(call, "llvm.assume"))
        return LLVMIsAConstantInt(operand(call, 0)) && !LLVMIsNull(operand(call, 0)) &&
               !LLVMGetNumOperandBundles(call);
    if (inst_is_lifetime_marker(call))
        return is_only_marked(operand(call, 0));
    return inst_is_intrinsic(call, "llvm.stacksave") ||
           inst_is_intrinsic(call, "llvm.launder.invariant.group") ||
           inst_is_intrinsic(call, "llvm.allow.runtime.check") ||
           inst_is_intrinsic(call, "llvm.allow.ubsan.check");
}

bool inst_is_removable(LLVMValueRef inst)
{
    if (LLVMIsATerminatorInst(inst) || inst_is_pad(inst))
        return false;
    if (is_idle_intrinsic(inst) || (FAULT(dce_deletes_volatile_load) && LLVMIsALoadInst(inst)))
        return true;
    return !inst_may_write(inst) && (FAULT(dce_deletes_unwinding_call) || !inst_may_unwind(inst)) &&
           (FAULT(dce_deletes_endless_call) || !inst_may_not_return(inst));
}

bool inst_is_trivially_dead(LLVMValueRef inst)
{
    return !value_has_uses(inst) && inst_is_removable(inst);
}

bool value_is_used_only_by_debug_info(LLVMValueRef value)
{
    return !LLVMIsConstant(value) && !value_has_uses(value) && value_has_debug_uses(value);
}

void erase_and_revisit_operands(struct worklist *list, LLVMValueRef inst)
{
    worklist_push_operands(list, inst);
    worklist_remove(list, inst);
    inst_erase_with_uses(inst);
}

static unsigned delete_listed(struct worklist *list)
{
    unsigned count = 0;
    for (LLVMValueRef inst; (inst = worklist_pop(list));) {
        if (inst_is_trivially_dead(inst)) {
            erase_and_revisit_operands(list, inst);
            count++;
        } else if (LLVMIsAAllocaInst(inst) && is_only_marked(inst)) {
            worklist_push_users(list, inst);
        }
    }
    return count;
}

unsigned delete_if_dead(struct arena *arena, LLVMValueRef value)
{
    if (!LLVMIsAInstruction(value) || !inst_is_trivially_dead(value))
        return 0;
    struct worklist list = worklist_new(arena);
    worklist_push(&list, value);
    return delete_listed(&list);
}

enum fate { FATE_UNKNOWN, FATE_DEAD, FATE_LIVE };

struct cycle_search {
    struct arena *arena;
    struct map fates; /* what was reached counts as dead until it is shown to be live */
    value_vec reached;
    VEC(LLVMUseRef) path; /* for each instruction on the way down, the next use to follow */
    value_vec revived;
    bool has_met_alloca;
};

static enum fate fate_of(const struct cycle_search *search, LLVMValueRef value)
{
    return map_get_number(&search->fates, value, FATE_UNKNOWN);
}

static void reach(struct cycle_search *search, LLVMValueRef inst)
{
    map_put_number(&search->fates, inst, FATE_DEAD);
    VEC_PUSH(search->arena, &search->reached, inst);
    VEC_PUSH(search->arena, &search->path, LLVMGetFirstUse(inst));
}

/* Goes down the users of `phi`, depth first. Returns the first value with a user that must stay, or NULL. */
static LLVMValueRef find_needed(struct cycle_search *search, LLVMValueRef phi)
{
    search->path.count = 0;
    reach(search, phi);
    while (search->path.count) {
        LLVMUseRef use = VEC_POP(&search->path);
        if (!use)
            continue;
        VEC_PUSH(search->arena, &search->path, LLVMGetNextUse(use));
        LLVMValueRef user = LLVMGetUser(use);
        enum fate fate = fate_of(search, user);
        if (fate == FATE_LIVE || (fate == FATE_UNKNOWN && !inst_is_removable(user))) {
            search->has_met_alloca |= LLVMIsAAllocaInst(LLVMGetUsedValue(use)) != NULL;
            return LLVMGetUsedValue(use);
        }
        if (fate == FATE_UNKNOWN)
            reach(search, user);
    }
    return NULL;
}

static void revive(struct cycle_search *search, LLVMValueRef value)
{
    struct map_entry *fate = map_find(&search->fates, value);
    if (fate && fate->number == FATE_DEAD) {
        fate->number = FATE_LIVE;
        VEC_PUSH(search->arena, &search->revived, value);
    }
}

/* Whatever feeds a needed value is live, and that includes the whole path on which the search stopped. All
 * else that it reached was searched to the end, and so is really dead. */
static void settle(struct cycle_search *search, LLVMValueRef phi)
{
    revive(search, find_needed(search, phi));
    while (search->revived.count) {
        LLVMValueRef live = VEC_POP(&search->revived);
        for (unsigned i = 0, count = operand_count(live); i < count; i++)
            revive(search, operand(live, i));
    }
}

static unsigned delete_dead_cycles(struct worklist *list, const struct cycle_search *search)
{
    unsigned count = 0;
    VEC_FOR_EACH(inst, &search->reached) {
        if (fate_of(search, *inst) == FATE_DEAD) {
            erase_and_revisit_operands(list, *inst);
            count++;
        }
    }
    return count;
}

/* Lifetime markers are not removable until their alloca has lost its other users. A phi that gives such an
 * alloca its size looks live at first, and takes another sweep. */
static unsigned sweep(struct arena *arena, LLVMValueRef function, bool *may_be_more)
{
    struct worklist list = worklist_new(arena);
    struct cycle_search search = {.arena = arena, .fates = {.arena = arena}};
    /* Last to first, so that a search meets users that are still in the processor's cache. */
    for (LLVMBasicBlockRef block = LLVMGetLastBasicBlock(function); block;
         block = LLVMGetPreviousBasicBlock(block)) {
        FOR_EACH_INST_REVERSE_SAFE(inst, block) {
            if (inst_is_trivially_dead(inst))
                worklist_push(&list, inst);
            else if (LLVMIsAPHINode(inst) && fate_of(&search, inst) == FATE_UNKNOWN)
                settle(&search, inst);
        }
    }
    unsigned count = delete_dead_cycles(&list, &search);
    count += delete_listed(&list);
    *may_be_more = count && search.has_met_alloca;
    return count;
}

unsigned delete_dead_code(struct arena *arena, LLVMValueRef function)
{
    unsigned count = 0;
    for (bool may_be_more = true; may_be_more;)
        count += sweep(arena, function, &may_be_more);
    return count;
}
