/*
 * An exception leaves a function in three ways: from a plain call, past a landing pad that does not want it,
 * and by `resume`. Once the function is inlined at an invoke, each must lead to that invoke's handler.
 */
#include "passes/inline/unwinding.h"

#include "passes/support/framework.h"
#include "passes/utils/calls.h"
#include "passes/utils/effects.h"
#include "passes/utils/split.h"

DEFINE_FAULT(inline_keeps_plain_calls, "pf-inline",
             "Let the calls of an invoked callee unwind past the handler");
DEFINE_FAULT(inline_keeps_resume, "pf-inline",
             "Let the `resume` of an invoked callee unwind past the handler");

struct handler {
    struct arena *arena;
    LLVMBasicBlockRef pad;
    LLVMValueRef landing;
    value_vec phis, values; /* of the pad, and what each takes from the invoke */
    /* Only an unwind edge may enter a pad, so a resume jumps to a block that is split off below it. */
    LLVMBasicBlockRef below;
    value_vec phis_below; /* one for each phi of the pad, and then one for the exception */
};

static void add_edge(const struct handler *handler, value_vec phis, LLVMBasicBlockRef from)
{
    for (unsigned i = 0; i < handler->values.count; i++)
        phi_add_entry(phis.items[i], handler->values.items[i], from);
}

static bool call_may_unwind(LLVMValueRef inst)
{
    LLVMValueRef assembly = LLVMIsACallInst(inst) ? LLVMIsAInlineAsm(LLVMGetCalledValue(inst)) : NULL;
    return LLVMIsACallInst(inst) && inst_may_unwind(inst) &&
           (!assembly || LLVMGetInlineAsmCanUnwind(assembly));
}

/* From the last call to the first, so that no instruction is moved twice. */
static void invoke_calls(const struct handler *handler, LLVMBasicBlockRef block, value_vec *calls)
{
    FOR_EACH_INST_REVERSE_SAFE(inst, block) {
        if (!call_may_unwind(inst) || FAULT(inline_keeps_plain_calls))
            continue;
        split_block(NULL, LLVMGetNextInstruction(inst), "returned");
        LLVMValueRef invoke = call_make_invoke(handler->arena, inst, handler->pad);
        add_edge(handler, handler->phis, block);
        VEC_FOR_EACH(call, calls)
            if (*call == inst)
                *call = invoke;
        STAT("pf-inline", "calls turned into invokes");
    }
}

/* The unwinder now sees one frame, and stops there only for what its landing pad lists. */
static void add_clauses(const struct handler *handler, LLVMValueRef landing)
{
    for (unsigned i = 0; i < LLVMGetNumClauses(handler->landing); i++)
        LLVMAddClause(landing, LLVMGetClause(handler->landing, i));
    LLVMSetCleanup(landing, LLVMIsCleanup(landing) || LLVMIsCleanup(handler->landing));
}

static void merge_below(struct handler *handler, LLVMValueRef value)
{
    LLVMValueRef phi = phi_new(handler->below, LLVMTypeOf(value), value_name(value));
    LLVMReplaceAllUsesWith(value, phi);
    phi_add_entry(phi, value, handler->pad);
    VEC_PUSH(handler->arena, &handler->phis_below, phi);
    /* The invoke may itself be reached from the handler, and pass that value round. */
    VEC_FOR_EACH(passed, &handler->values)
        if (*passed == value)
            *passed = phi;
}

static void split_pad(struct handler *handler)
{
    handler->below = split_block(NULL, LLVMGetNextInstruction(handler->landing), "caught");
    VEC_FOR_EACH(phi, &handler->phis)
        merge_below(handler, *phi);
    merge_below(handler, handler->landing);
}

static void forward_resume(struct handler *handler, LLVMValueRef resume)
{
    if (!handler->below)
        split_pad(handler);
    add_edge(handler, handler->phis_below, inst_block(resume));
    phi_add_entry(VEC_LAST(&handler->phis_below), operand(resume, 0), inst_block(resume));
    g_auto(scoped_builder) builder = builder_before(resume);
    LLVMBuildBr(builder, handler->below);
    LLVMInstructionEraseFromParent(resume);
    STAT("pf-inline", "resumes turned into jumps");
}

void route_exceptions(struct arena *arena, LLVMBasicBlockRef from, LLVMBasicBlockRef pad, block_vec body,
                      value_vec *calls)
{
    struct handler handler = {arena, pad, .landing = block_first_non_phi(pad)};
    FOR_EACH_PHI(phi, handler.pad) {
        VEC_PUSH(arena, &handler.phis, phi);
        VEC_PUSH(arena, &handler.values, phi_value_for(phi, from));
    }
    VEC_FOR_EACH(block, &body) {
        if (LLVMIsALandingPadInst(block_first_non_phi(*block)))
            add_clauses(&handler, block_first_non_phi(*block));
        if (LLVMIsAResumeInst(LLVMGetBasicBlockTerminator(*block)) && !FAULT(inline_keeps_resume))
            forward_resume(&handler, LLVMGetBasicBlockTerminator(*block));
        invoke_calls(&handler, *block, calls);
    }
    phis_remove_edge(from, pad);
}
