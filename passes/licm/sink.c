/*
 * An instruction that is used only after the loop needs to run only once, in the exits. In LCSSA form its
 * users are phis there; each exit gets a copy in their place, and with no user it just goes. The operands
 * dominate the instruction, which dominates those exits, so they still hold what it last read. They leave
 * through new phis, and since blocks and instructions are visited last to first, they may sink next.
 */
#include "passes/licm/licm.h"
#include "passes/utils/effects.h"
#include "passes/utils/motion.h"
#include "passes/utils/users.h"

DEFINE_FAULT(licm_sinks_into_mixed_phi, "pf-licm", "Replace an exit phi that also takes other values");
DEFINE_FAULT(licm_sinks_without_phis, "pf-licm", "Let a sunk copy use values of the loop directly");

struct sinker {
    struct licm *licm;
    struct map positions; /* exit -> where the next copy goes, which is before the last one */
    struct map exit_phis; /* value -> the last phi made for it */
    struct map copies;    /* exit -> its copy of the current instruction */
};

static bool takes_only(LLVMValueRef phi, LLVMValueRef value)
{
    for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++)
        if (LLVMGetIncomingValue(phi, i) != value)
            return FAULT(licm_sinks_into_mixed_phi);
    return true;
}

static LLVMValueRef position_in(struct sinker *sinker, LLVMBasicBlockRef exit)
{
    if (!map_has(&sinker->positions, exit))
        map_put(&sinker->positions, exit, block_sinking_point(exit));
    return map_get(&sinker->positions, exit);
}

static bool is_used_only_outside(const struct licm *licm, LLVMValueRef inst)
{
    FOR_EACH_USE(use, inst)
        if (!LLVMIsAPHINode(LLVMGetUser(use)) ||
            loop_contains(licm->cfg, licm->loop, inst_block(LLVMGetUser(use))))
            return false;
    return true;
}

static bool copies_can_replace(struct sinker *sinker, value_vec phis, LLVMValueRef inst)
{
    VEC_FOR_EACH(phi, &phis)
        if (!block_is_reachable(sinker->licm->cfg, inst_block(*phi)) || !takes_only(*phi, inst) ||
            !position_in(sinker, inst_block(*phi)))
            return false;
    return true;
}

/* What an instruction in `exit` must use for `value`, to stay in LCSSA form. */
static LLVMValueRef value_in_exit(struct sinker *sinker, LLVMValueRef value, LLVMBasicBlockRef exit)
{
    const struct cfg *cfg = sinker->licm->cfg;
    if (!LLVMIsAInstruction(value) || loop_contains(cfg, block_loop(cfg, inst_block(value)), exit) ||
        FAULT(licm_sinks_without_phis))
        return value;
    LLVMValueRef phi = map_get(&sinker->exit_phis, value);
    if (phi && inst_block(phi) == exit)
        return phi;
    g_autofree char *name = g_strconcat(value_name(value), ".lcssa", NULL);
    phi = phi_new(exit, LLVMTypeOf(value), name);
    FOR_EACH_PRED(pred, exit)
        phi_add_entry(phi, value, pred);
    map_put(&sinker->exit_phis, value, phi);
    return phi;
}

static LLVMValueRef copy_in(struct sinker *sinker, LLVMValueRef inst, LLVMBasicBlockRef exit)
{
    if (map_has(&sinker->copies, exit))
        return map_get(&sinker->copies, exit);
    LLVMValueRef copy = LLVMInstructionClone(inst);
    inst_insert(copy, exit, position_in(sinker, exit));
    g_autofree char *name = g_strconcat(value_name(inst), ".sunk", NULL);
    LLVMSetValueName2(copy, name, strlen(name));
    for (unsigned i = 0, count = operand_count(copy); i < count; i++)
        LLVMSetOperand(copy, i, value_in_exit(sinker, operand(copy, i), exit));
    map_put(&sinker->positions, exit, copy);
    map_put(&sinker->copies, exit, copy);
    return copy;
}

static bool try_sink(struct sinker *sinker, LLVMValueRef inst)
{
    if (!is_used_only_outside(sinker->licm, inst) || !inst_is_movable(inst))
        return false;
    value_vec phis = value_distinct_users(sinker->licm->state->arena, inst);
    if (phis.count && !(copies_can_replace(sinker, phis, inst) && licm_can_leave_loop(sinker->licm, inst)))
        return false;
    map_clear(&sinker->copies);
    VEC_FOR_EACH(phi, &phis)
        inst_replace_and_erase(*phi, copy_in(sinker, inst, inst_block(*phi)));
    map_remove(&sinker->exit_phis, inst);
    LLVMInstructionEraseFromParent(inst);
    STAT_ADD("pf-licm", "instructions sunk", phis.count > 0);
    STAT_ADD("pf-licm", "unused instructions deleted", phis.count == 0);
    return true;
}

bool licm_sink(struct licm *licm)
{
    struct map empty = {.arena = licm->state->arena};
    struct sinker sinker = {.licm = licm, .positions = empty, .exit_phis = empty, .copies = empty};
    bool changed = false;
    for (uint32_t i = licm->loop->nodes.count; i-- > 0;)
        if (licm->loop->nodes.items[i]->loop == licm->loop)
            FOR_EACH_INST_REVERSE_SAFE(inst, licm->loop->nodes.items[i]->block)
                changed |= try_sink(&sinker, inst);
    return changed;
}
