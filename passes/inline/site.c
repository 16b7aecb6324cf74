/*
 * The caller's block is cut after the call, the callee's blocks are copied into the gap, and each return
 * becomes a jump to the tail, where a phi collects the result. The rest is about what a frame used to
 * provide: copies of byval arguments, fresh stack slots, and their release. unwinding.c deals with invokes.
 *
 * The attributes of the call and of the callee's parameters vanish. They only added poison and undefined
 * behaviour, so that is sound.
 */
#include "passes/inline/site.h"

#include "passes/inline/unwinding.h"
#include "passes/support/framework.h"
#include "passes/utils/calls.h"
#include "passes/utils/clone.h"
#include "passes/utils/split.h"

#include <llvm-c/DebugInfo.h>

DEFINE_FAULT(inline_shares_byval, "pf-inline", "Let the callee write to the original of a byval argument");
DEFINE_FAULT(inline_hoists_dynamic_alloca, "pf-inline",
             "Move an alloca to the entry although it runs several times");
DEFINE_FAULT(inline_takes_end_for_markers, "pf-inline",
             "Give no lifetime.start to an alloca that has only an end");
DEFINE_FAULT(inline_keeps_tail_markers, "pf-inline",
             "Keep `tail` on a call that can now reach the caller's allocas");
DEFINE_FAULT(inline_leaks_return_attributes, "pf-inline",
             "Put the call's return attributes on a value with other uses");
DEFINE_FAULT(inline_poisons_noundef_result, "pf-inline",
             "Put the call's return attributes on a `noundef` result");

struct site {
    struct arena *arena;
    LLVMValueRef call, caller, callee;
    LLVMBuilderRef before, after; /* just before the call, and at the start of the tail */
    struct cloner cloner;
    block_vec body;
};

static LLVMValueRef build_intrinsic(const struct site *site, LLVMBuilderRef builder, const char *name,
                                    LLVMTypeRef overload, LLVMValueRef argument)
{
    LLVMValueRef intrinsic = LLVMGetIntrinsicDeclaration(
        LLVMGetGlobalParent(site->caller), LLVMLookupIntrinsicID(name, strlen(name)), &overload, 1);
    return LLVMBuildCall2(builder, LLVMGlobalGetValueType(intrinsic), intrinsic, &argument, argument != NULL,
                          "");
}

static bool has_lifetime_start(LLVMValueRef alloca)
{
    FOR_EACH_USE(use, alloca)
        if (inst_is_intrinsic(LLVMGetUser(use), "llvm.lifetime.start") ||
            (FAULT(inline_takes_end_for_markers) && inst_is_intrinsic(LLVMGetUser(use), "llvm.lifetime.end")))
            return true;
    return false;
}

/* One slot in the caller's frame then serves every execution of the call. The markers make it fresh each
 * time. */
static void move_to_frame(struct site *site, LLVMValueRef alloca)
{
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(site->caller));
    if (first != alloca)
        inst_move_before(alloca, first);
    if (has_lifetime_start(alloca))
        return;
    build_intrinsic(site, site->before, "llvm.lifetime.start", LLVMTypeOf(alloca), alloca);
    build_intrinsic(site, site->after, "llvm.lifetime.end", LLVMTypeOf(alloca), alloca);
    STAT("pf-inline", "allocas given lifetime markers");
}

static unsigned declared_alignment(LLVMValueRef holder, unsigned number)
{
    LLVMAttributeRef align = attr_get(holder, attrs_of_param(number), "align");
    return align ? (unsigned)LLVMGetEnumAttributeValue(align) : 1;
}

static LLVMValueRef copy_of_byval(struct site *site, unsigned number)
{
    LLVMTypeRef type = LLVMGetTypeAttributeValue(attr_get(site->callee, attrs_of_param(number), "byval"));
    LLVMValueRef copy = LLVMBuildAlloca(site->before, type, value_name(LLVMGetParam(site->callee, number)));
    unsigned declared = MAX(declared_alignment(site->callee, number), declared_alignment(site->call, number));
    LLVMSetAlignment(copy, MAX(LLVMGetAlignment(copy), declared));
    move_to_frame(site, copy);
    uint64_t size_bytes = LLVMABISizeOfType(LLVMGetModuleDataLayout(LLVMGetGlobalParent(site->caller)), type);
    LLVMBuildMemCpy(site->before, copy, LLVMGetAlignment(copy), operand(site->call, number), 1,
                    LLVMConstInt(LLVMInt64TypeInContext(value_context(copy)), size_bytes, false));
    STAT("pf-inline", "byval arguments copied");
    return copy;
}

static void copy_body(struct site *site, LLVMBasicBlockRef tail)
{
    for (unsigned i = 0; i < LLVMCountParams(site->callee); i++) {
        bool is_copied = argument_is_copied(site->call, i) && !FAULT(inline_shares_byval);
        clone_map(&site->cloner, LLVMGetParam(site->callee, i),
                  is_copied ? copy_of_byval(site, i) : operand(site->call, i));
    }
    /* The node is distinct, so that a debugger can tell two calls on one line apart. */
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(site->call);
    site->cloner.inlined_at = location ? node_finish(node_draft(location), true) : NULL;
    site->body = clone_body(&site->cloner, site->callee, site->caller);
    VEC_FOR_EACH(block, &site->body)
        LLVMMoveBasicBlockBefore(*block, tail);
}

/* An alloca that may run again, or whose size varies, stays where it is, and the stack is cut back
 * afterwards. */
static void place_allocas(struct site *site)
{
    value_vec fixed = {0};
    LLVMValueRef dynamic = NULL;
    VEC_FOR_EACH(block, &site->body) {
        FOR_EACH_INST(inst, *block) {
            if (inst_opcode(inst) != LLVMAlloca)
                continue;
            if (LLVMIsAConstantInt(operand(inst, 0)) &&
                (block == site->body.items || FAULT(inline_hoists_dynamic_alloca)))
                VEC_PUSH(site->arena, &fixed, inst);
            else
                dynamic = inst;
        }
    }
    while (fixed.count)
        move_to_frame(site, VEC_POP(&fixed));
    if (!dynamic)
        return;
    LLVMValueRef top = build_intrinsic(site, site->before, "llvm.stacksave", LLVMTypeOf(dynamic), NULL);
    build_intrinsic(site, site->after, "llvm.stackrestore", LLVMTypeOf(dynamic), top);
    STAT("pf-inline", "stacks restored after dynamic allocas");
}

/* Code without a location of its own takes that of the call. A caller without debug info gets none. */
static void settle_debug_info(const struct site *site, LLVMValueRef inst)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(site->call);
    if (!location || !LLVMInstructionGetDebugLoc(inst))
        LLVMInstructionSetDebugLoc(inst, location);
    while (!location && LLVMGetFirstDbgRecord(inst))
        debug_record_erase(LLVMGetFirstDbgRecord(inst));
}

/* `tail` promises to leave the frame's allocas alone. Of the caller's, only a `tail` on the inlined call said
 * so. */
static void settle_tail_marker(const struct site *site, LLVMValueRef inst)
{
    bool site_is_tail = inst_opcode(site->call) == LLVMCall && LLVMIsTailCall(site->call);
    if (inst_opcode(inst) == LLVMCall && LLVMIsTailCall(inst) && !site_is_tail &&
        !FAULT(inline_keeps_tail_markers))
        LLVMSetTailCallKind(inst, LLVMTailCallKindNone);
}

static bool result_must_be_defined(LLVMValueRef call)
{
    return call_attr_get(call, ATTRS_OF_RESULT, "noundef") ||
           call_attr_get(call, ATTRS_OF_RESULT, "dereferenceable") ||
           call_attr_get(call, ATTRS_OF_RESULT, "dereferenceable_or_null") || inst_metadata(call, "noundef");
}

/*
 * What was promised of the result holds of a call whose value is at once returned. A broken promise makes
 * that value poison, so it may have no other use, and poison must not be worse there than it was outside.
 */
static void pass_on_return_attributes(const struct site *site, LLVMValueRef ret)
{
    static const char *const promises[] = {"nonnull", "align", "range", "nofpclass", "noundef"};
    LLVMValueRef inner = operand_count(ret) ? LLVMIsACallInst(operand(ret, 0)) : NULL;
    if (!inner || inst_block(inner) != inst_block(ret) ||
        (!FAULT(inline_leaks_return_attributes) &&
         (LLVMGetNextInstruction(inner) != ret || !value_has_one_use(inner))))
        return;
    if (result_must_be_defined(inner) && !result_must_be_defined(site->call) &&
        !FAULT(inline_poisons_noundef_result))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(promises); i++) {
        LLVMAttributeRef promise = call_attr_get(site->call, ATTRS_OF_RESULT, promises[i]);
        if (promise && !call_attr_get(inner, ATTRS_OF_RESULT, promises[i])) {
            attr_add(inner, ATTRS_OF_RESULT, promise);
            STAT("pf-inline", "return attributes passed on");
        }
    }
}

static void settle_body(const struct site *site)
{
    VEC_FOR_EACH(block, &site->body) {
        FOR_EACH_INST(inst, *block) {
            settle_debug_info(site, inst);
            settle_tail_marker(site, inst);
            if (inst_opcode(inst) == LLVMRet)
                pass_on_return_attributes(site, inst);
        }
    }
}

static void return_to(const struct site *site, LLVMBasicBlockRef tail)
{
    LLVMTypeRef type = LLVMTypeOf(site->call);
    LLVMValueRef result = LLVMGetTypeKind(type) == LLVMVoidTypeKind ? NULL : phi_new(tail, type, "");
    VEC_FOR_EACH(block, &site->body) {
        LLVMValueRef ret = LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(*block));
        if (!ret)
            continue;
        if (result)
            phi_add_entry(result, operand(ret, 0), *block);
        g_auto(scoped_builder) builder = builder_before(ret);
        LLVMBuildBr(builder, tail);
        LLVMInstructionEraseFromParent(ret);
    }
    if (result) {
        value_take_name(result, site->call);
        LLVMReplaceAllUsesWith(site->call, result);
    }
}

/* The block in which the caller goes on after a normal return. Only the call's own block leads to it. */
static LLVMBasicBlockRef make_tail(LLVMValueRef call, const char *name)
{
    if (inst_opcode(call) == LLVMCall)
        return split_block(NULL, LLVMGetNextInstruction(call), name);
    LLVMBasicBlockRef tail = LLVMAppendBasicBlockInContext(value_context(call), inst_function(call), name);
    LLVMMoveBasicBlockAfter(tail, inst_block(call));
    g_auto(scoped_builder) builder = builder_at_end(tail);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(call));
    LLVMBuildBr(builder, LLVMGetNormalDest(call));
    phis_rename_block(LLVMGetNormalDest(call), inst_block(call), tail);
    return tail;
}

/* `mustprogress` does not extend to callees, and would make an endless loop of this one undefined. */
static void merge_function_properties(const struct site *site)
{
    if (!attr_get(site->callee, ATTRS_OF_FUNCTION, "mustprogress") &&
        !attr_get(site->callee, ATTRS_OF_FUNCTION, "willreturn"))
        attr_remove_named(site->caller, ATTRS_OF_FUNCTION, "mustprogress");
    if (LLVMHasPersonalityFn(site->callee) && !LLVMHasPersonalityFn(site->caller))
        LLVMSetPersonalityFn(site->caller, LLVMGetPersonalityFn(site->callee));
}

/* The callee's calls through a parameter. */
static value_vec revealed_calls(const struct site *site)
{
    value_vec calls = {0};
    FOR_EACH_INST_IN_FUNCTION(inst, site->callee)
        if (inst_is_call(inst) && LLVMIsAArgument(LLVMGetCalledValue(inst)) &&
            call_direct_callee(clone_lookup(&site->cloner, inst)))
            VEC_PUSH(site->arena, &calls, clone_lookup(&site->cloner, inst));
    return calls;
}

struct inlined inline_call(struct arena *arena, LLVMValueRef call)
{
    struct site site = {arena, call, inst_function(call), LLVMGetCalledValue(call),
                        .cloner = cloner_new(arena)};
    call_ensure_location(call);
    merge_function_properties(&site);
    LLVMBasicBlockRef tail = make_tail(call, arena_printf(arena, "%s.exit", value_name(site.callee)));
    g_auto(scoped_builder) before = site.before = builder_before(call);
    g_auto(scoped_builder) after = site.after = builder_before(LLVMGetFirstInstruction(tail));

    copy_body(&site, tail);
    settle_body(&site);
    place_allocas(&site);
    return_to(&site, tail);
    struct inlined inlined = {site.body.items[0], tail, revealed_calls(&site)};
    LLVMBasicBlockRef head = inst_block(call),
                      pad = inst_opcode(call) == LLVMInvoke ? LLVMGetUnwindDest(call) : NULL;
    if (!pad)
        LLVMInstructionEraseFromParent(LLVMGetNextInstruction(call));
    LLVMBuildBr(before, inlined.entry);
    LLVMInstructionEraseFromParent(call);
    if (pad)
        route_exceptions(arena, head, pad, site.body, &inlined.revealed_calls);
    return inlined;
}
