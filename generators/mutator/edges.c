/*
 * Mutations of the control-flow graph. Taking an edge away only adds dominance. A new edge into a block keeps
 * all dominance as long as it comes from a block that the target's immediate dominator dominates.
 */
#include "generators/mutator/mutations.h"

enum { MAX_CANDIDATES = 32 };

/* A block's branch or switch, else NULL. */
static LLVMValueRef plain_terminator(const struct site *site)
{
    LLVMValueRef end = LLVMGetBasicBlockTerminator(inst_block(site->inst));
    return inst_opcode(end) == LLVMBr || inst_opcode(end) == LLVMSwitch ? end : NULL;
}

static bool may_be_target(struct site *site, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    LLVMBasicBlockRef dominator = dominator_of(site, to);
    if (!dominator || !dominates_at_site(site, dominator, from))
        return false;
    LLVMValueRef first = block_first_non_phi(to), end = LLVMGetBasicBlockTerminator(dominator);
    return inst_opcode(first) != LLVMLandingPad && inst_opcode(first) != LLVMCatchSwitch &&
           !LLVMIsAFuncletPadInst(first) && !value_has_uses(end);
}

/* Mostly one that comes later, since an edge backwards may make a loop that never ends. */
static LLVMBasicBlockRef some_target(struct site *site, LLVMBasicBlockRef from)
{
    LLVMBasicBlockRef candidates[MAX_CANDIDATES];
    unsigned count = 0;
    LLVMBasicBlockRef to =
        chance(site->b, 20) ? LLVMGetFirstBasicBlock(site->function) : LLVMGetNextBasicBlock(from);
    for (; to && count < MAX_CANDIDATES; to = LLVMGetNextBasicBlock(to))
        if (may_be_target(site, from, to))
            candidates[count++] = to;
    return count ? candidates[below(site->b, count)] : NULL;
}

/* The builder's scope is the end of `from`. */
static void add_phi_entries(struct builder *b, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    FOR_EACH_PHI(phi, to) {
        int known = phi_find_entry(phi, from);
        struct type *type = type_of(b, LLVMTypeOf(phi));
        phi_add_entry(phi,
                      known >= 0 ? operand(phi, (unsigned)known)
                      : type     ? pick_or_constant(b, type, chance(b, 30) ? 0 : in_scope(b))->ref
                                 : LLVMGetPoison(LLVMTypeOf(phi)),
                      from);
    }
}

bool add_edge(struct site *site)
{
    struct builder *b = site->b;
    LLVMValueRef end = plain_terminator(site);
    LLVMBasicBlockRef from = inst_block(site->inst), to = end ? some_target(site, from) : NULL;
    if (!to)
        return false;
    open_scope(site, end);
    if (inst_opcode(end) == LLVMSwitch) {
        LLVMValueRef value = defined_constant(b, LLVMTypeOf(operand(end, 0)));
        if (switch_has_case(end, value))
            return false;
        inst_set_metadata(end, "prof", NULL);
        LLVMAddCase(end, value, to);
    } else if (!LLVMIsConditional(end)) {
        LLVMBuildCondBr(b->ir, condition(b)->ref, to, LLVMGetSuccessor(end, 0));
        LLVMInstructionEraseFromParent(end);
    } else { /* the old branch moves to a block of its own */
        LLVMBasicBlockRef rest = LLVMAppendBasicBlockInContext(b->context, site->function, "");
        LLVMMoveBasicBlockAfter(rest, from);
        LLVMBuildCondBr(b->ir, condition(b)->ref, to, rest);
        block_splice_tail(rest, end);
        for (unsigned i = 0; i < 2; i++)
            phis_rename_block(LLVMGetSuccessor(end, i), from, rest);
    }
    add_phi_entries(b, from, to);
    return true;
}

bool redirect_edge(struct site *site)
{
    LLVMValueRef end = plain_terminator(site);
    LLVMBasicBlockRef from = inst_block(site->inst), to = end ? some_target(site, from) : NULL;
    unsigned index = to ? below(site->b, LLVMGetNumSuccessors(end)) : 0;
    if (!to || to == LLVMGetSuccessor(end, index))
        return false;
    open_scope(site, end);
    add_phi_entries(site->b, from, to);
    phis_remove_edge(from, LLVMGetSuccessor(end, index));
    LLVMSetSuccessor(end, index, to);
    return true;
}

bool remove_edge(struct site *site)
{
    LLVMValueRef end = plain_terminator(site);
    if (!end || LLVMGetNumSuccessors(end) < 2)
        return false;
    bool is_switch = inst_opcode(end) == LLVMSwitch;
    unsigned index = between(site->b, is_switch, LLVMGetNumSuccessors(end) - 1);
    phis_remove_edge(inst_block(end), LLVMGetSuccessor(end, index));
    if (is_switch) {
        switch_remove_case(end, index);
        return true;
    }
    LLVMPositionBuilderBefore(site->b->ir, end);
    LLVMBuildBr(site->b->ir, LLVMGetSuccessor(end, !index));
    LLVMInstructionEraseFromParent(end);
    return true;
}

bool split_edge_at_site(struct site *site)
{
    struct builder *b = site->b;
    LLVMValueRef end = plain_terminator(site);
    if (!end)
        return false;
    unsigned index = below(b, LLVMGetNumSuccessors(end));
    LLVMBasicBlockRef from = inst_block(end), to = LLVMGetSuccessor(end, index);
    LLVMBasicBlockRef middle = LLVMAppendBasicBlockInContext(b->context, site->function, "");
    LLVMMoveBasicBlockAfter(middle, from);
    LLVMPositionBuilderBefore(b->ir, end); /* for its debug location */
    LLVMPositionBuilderAtEnd(b->ir, middle);
    LLVMBuildBr(b->ir, to);
    LLVMSetSuccessor(end, index, middle);
    FOR_EACH_PHI(phi, to)
        phi_set_block(phi, (unsigned)phi_find_entry(phi, from), middle);
    return true;
}
