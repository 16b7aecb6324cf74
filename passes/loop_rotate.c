/*
 * pf-loop-rotate turns `while (test) body` into `if (test) do body while (test)`. A copy of the header, in
 * the preheader, makes the first test. The old header is then reached only from the latch, and the first
 * block of the body heads the loop:
 *
 *     preheader -> header -> body ... latch -> header       preheader + copy -> body ... latch -> header ->
 * body
 *                     `-> exit                                        `-> exit                       `-> exit
 *
 * Every path runs the same instructions as before, so nothing is speculated. Each value of the header now has
 * two definitions, which meet in the body and, through the phis of LCSSA form, in the exit.
 */
#include "passes/support/framework.h"
#include "passes/utils/blocks.h"
#include "passes/utils/clone.h"
#include "passes/utils/effects.h"
#include "passes/utils/motion.h"
#include "passes/utils/simple_loops.h"
#include "passes/utils/simplify.h"
#include "passes/utils/split.h"
#include "passes/utils/ssa_updater.h"
#include "passes/utils/terminators.h"

DEFINE_FAULT(rotate_skips_header_phis, "pf-loop-rotate",
             "Do not repair the uses by phis that read each other");
DEFINE_FAULT(rotate_exit_keeps_value, "pf-loop-rotate",
             "Give uses outside the loop the header's value on the edge that skips it");

enum { MAX_HEADER_INSTRUCTIONS = 32 };

struct rotation {
    struct cfg *cfg;
    struct loop *loop;
    LLVMBasicBlockRef preheader, header, latch, body, exit;
    struct cloner first; /* value of the header -> what it is the first time */
    struct map in_body;  /* value of the header -> what stands for it in the rest of the loop */
};

/* An alloca cannot reach its lifetime markers through a phi, nor a declared alias scope its accesses. */
static bool header_can_be_copied(LLVMBasicBlockRef header)
{
    unsigned size = 0;
    for (LLVMValueRef inst = block_first_non_phi(header); inst; inst = LLVMGetNextInstruction(inst))
        if (++size > MAX_HEADER_INSTRUCTIONS || !inst_can_duplicate(inst) || LLVMIsAAllocaInst(inst) ||
            inst_is_intrinsic(inst, "llvm.experimental.noalias.scope.decl"))
            return false;
    return true;
}

static bool find_parts(struct rotation *r)
{
    r->header = r->loop->header;
    r->preheader = loop_preheader(r->cfg, r->loop);
    r->latch = loop_latch(r->cfg, r->loop);
    LLVMValueRef test = LLVMGetBasicBlockTerminator(r->header);
    if (!r->preheader || !r->latch || inst_opcode(test) != LLVMBr || !LLVMIsConditional(test))
        return false;
    bool stays_if_true = loop_contains(r->cfg, r->loop, LLVMGetSuccessor(test, 0));
    r->body = LLVMGetSuccessor(test, !stays_if_true);
    r->exit = LLVMGetSuccessor(test, stays_if_true);
    return !loop_contains(r->cfg, r->loop, r->exit) && !loop_is_left_from(r->cfg, r->loop, r->latch) &&
           block_single_pred(r->body) && header_can_be_copied(r->header);
}

/* The first values of the phis are often constants, so many copies fold away at once. */
static void copy_header(struct rotation *r)
{
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(r->preheader);
    FOR_EACH_INST(inst, r->header) {
        if (LLVMIsAPHINode(inst)) {
            clone_map(&r->first, inst, phi_value_for(inst, r->preheader));
            continue;
        }
        LLVMValueRef copy = clone_inst(&r->first, inst, r->preheader, jump);
        clone_remap(&r->first, copy);
        LLVMValueRef simpler = simplify_inst(copy);
        if (simpler) {
            clone_map(&r->first, inst, simpler);
            inst_replace_and_erase(copy, simpler);
        }
    }
    LLVMInstructionEraseFromParent(jump);
    phis_remove_edge(r->preheader, r->header);
}

static void add_entries_from_copy(const struct rotation *r, LLVMBasicBlockRef succ)
{
    FOR_EACH_PHI(phi, succ) {
        LLVMValueRef value = phi_value_for(phi, r->header);
        bool is_copied = succ != r->exit || !FAULT(rotate_exit_keeps_value);
        phi_add_entry(phi, is_copied ? clone_lookup(&r->first, value) : value, r->preheader);
    }
}

/* In LCSSA form the body dominates every use beyond the header, so one answer of the updater serves them all.
 * That includes the header's own phis, which read at the end of the latch. */
static void repair_uses(struct rotation *r, struct ssa_updater *ssa, LLVMValueRef inst)
{
    VEC(LLVMUseRef) uses = {0};
    FOR_EACH_USE(use, inst)
        if (use_block(use) != r->header && use_block(use) != r->preheader &&
            !(FAULT(rotate_skips_header_phis) && LLVMIsAPHINode(inst) &&
              inst_block(LLVMGetUser(use)) == r->header))
            VEC_PUSH(r->cfg->arena, &uses, use);
    if (!uses.count)
        return;
    ssa_begin(ssa, LLVMGetPoison(LLVMTypeOf(inst)), value_name(inst));
    ssa_define(ssa, r->header, inst);
    ssa_define(ssa, r->preheader, clone_lookup(&r->first, inst));
    LLVMValueRef merged = ssa_value_at_start(ssa, r->body);
    map_put(&r->in_body, inst, merged);
    VEC_FOR_EACH(use, &uses)
        use_set(*use, merged);
}

/* A debug record never causes a phi: the code must not depend on debug info. */
static LLVMValueRef debug_value_in_body(void *context, LLVMValueRef value)
{
    const struct rotation *r = context;
    if (!LLVMIsAInstruction(value) || inst_block(value) != r->header)
        return NULL;
    LLVMValueRef merged = map_get(&r->in_body, value);
    return merged ? merged : LLVMGetPoison(LLVMTypeOf(value));
}

static void repair_debug_records(struct rotation *r)
{
    VEC_FOR_EACH(node, &r->loop->nodes)
        if ((*node)->block != r->header)
            FOR_EACH_INST(inst, (*node)->block)
                debug_records_remap(inst, debug_value_in_body, r);
}

static void split_edge_from_copy(const struct rotation *r, LLVMBasicBlockRef to, const char *suffix)
{
    LLVMBasicBlockRef from = r->preheader;
    split_predecessors(r->cfg->arena, r->cfg, to, (block_vec){&from, 1, 1}, suffix);
}

/* A first test that is known to fail stays, since dropping the loop would change the loops around it. */
static void restore_simple_form(const struct rotation *r)
{
    LLVMValueRef test = LLVMGetBasicBlockTerminator(r->preheader), condition = LLVMGetCondition(test);
    if (LLVMIsAConstantInt(condition) && LLVMGetSuccessor(test, LLVMIsNull(condition)) == r->body) {
        fold_terminator(r->preheader);
        STAT("pf-loop-rotate", "first tests folded");
        return;
    }
    split_edge_from_copy(r, r->body, ".preheader");
    loop_dedicate_exit(r->cfg, r->loop, r->exit);
    if (!loop_contains(r->cfg, r->loop->parent, r->exit))
        split_edge_from_copy(r, r->exit, ".exit");
}

static void move_loop_metadata(const struct rotation *r)
{
    LLVMValueRef old_back_edge = LLVMGetBasicBlockTerminator(r->latch);
    inst_set_metadata(LLVMGetBasicBlockTerminator(r->header), "llvm.loop",
                      inst_metadata(old_back_edge, "llvm.loop"));
    inst_set_metadata(old_back_edge, "llvm.loop", NULL);
}

static void rotate(struct rotation *r, struct ssa_updater *ssa)
{
    r->cfg->has_dominators = false;
    r->loop->header = r->body;
    copy_header(r);
    add_entries_from_copy(r, r->body);
    add_entries_from_copy(r, r->exit);
    FOR_EACH_INST(inst, r->header)
        repair_uses(r, ssa, inst);
    if (function_has_debug_info(LLVMGetBasicBlockParent(r->header)))
        repair_debug_records(r);
    move_loop_metadata(r);
    restore_simple_form(r);
    STAT("pf-loop-rotate", "loops rotated");
}

static bool rotate_loops(struct function_state *state)
{
    g_auto(scoped_ssa_updater) ssa = {0};
    block_vec old_headers = {0};
    VEC_FOR_EACH(loop, &state->cfg->loops) {
        struct rotation r = {.cfg = state->cfg,
                             .loop = *loop,
                             .first = cloner_new(state->arena),
                             .in_body = {.arena = state->arena}};
        if (find_parts(&r)) {
            rotate(&r, &ssa);
            VEC_PUSH(state->arena, &old_headers, r.header);
        }
    }
    if (old_headers.count && function_has_debug_info(state->function)) {
        struct function_state *fresh = state_open(state->arena, state->function);
        state_provide(fresh, NEED_DOMINATORS);
        debug_records_drop_unavailable(fresh->cfg, state->function);
    }
    /* Last of all, since the loops still list these blocks. */
    VEC_FOR_EACH(header, &old_headers)
        if (merge_into_predecessor(*header))
            map_remove(&state->cfg->nodes, *header);
    return old_headers.count > 0;
}

const struct pass pass_loop_rotate = {
    .name = "pf-loop-rotate",
    .summary = "Move the test of a loop from its top to its bottom",
    .upstream = "loop(loop-rotate)",
    .run_on_function = rotate_loops,
    .needs = NEED_LOOPS | NEED_SIMPLE_LOOPS | NEED_LCSSA,
    .keeps = KEEP_LOOPS | KEEP_LCSSA,
};
