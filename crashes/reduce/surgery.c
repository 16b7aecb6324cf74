#include "crashes/reduce/surgery.h"

#include "ir/attributes.h"

#include <llvm-c/DebugInfo.h>

bool type_is_ordinary(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return LLVMTypeIsSized(type) && kind != LLVMX86_AMXTypeKind && kind != LLVMTargetExtTypeKind;
}

LLVMValueRef constant_one(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind: return LLVMConstInt(type, 1, false);
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind:
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind:
    case LLVMX86_FP80TypeKind:
    case LLVMFP128TypeKind: return LLVMConstReal(type, 1);
    case LLVMVectorTypeKind: break;
    default: return NULL;
    }
    LLVMValueRef one = constant_one(LLVMGetElementType(type));
    unsigned count = LLVMGetVectorSize(type);
    g_autofree LLVMValueRef *lanes = g_new(LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = one;
    return one ? LLVMConstVector(lanes, count) : NULL;
}

void cut_terminator(LLVMValueRef terminator, LLVMBasicBlockRef kept)
{
    LLVMBasicBlockRef block = inst_block(terminator);
    bool keeps_an_edge = false;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
        if (LLVMGetSuccessor(terminator, i) == kept && !keeps_an_edge)
            keeps_an_edge = true;
        else
            phis_remove_edge(block, LLVMGetSuccessor(terminator, i));
    }
    if (value_has_uses(terminator) && type_is_ordinary(LLVMTypeOf(terminator)))
        LLVMReplaceAllUsesWith(terminator, LLVMConstNull(LLVMTypeOf(terminator)));
    inst_erase_with_uses(terminator);
    if (kept) {
        g_auto(scoped_builder) builder = builder_at_end(block);
        LLVMBuildBr(builder, kept);
    }
}

static void copy_attributes(struct arena *arena, LLVMValueRef to, LLVMAttributeIndex to_index,
                            LLVMValueRef from, LLVMAttributeIndex from_index)
{
    attribute_vec list = attrs_list(arena, from, from_index);
    VEC_FOR_EACH(attribute, &list)
        attr_add(to, to_index, *attribute);
}

void call_instead(struct arena *arena, LLVMValueRef invoke)
{
    value_vec arguments = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(invoke); i++)
        VEC_PUSH(arena, &arguments, operand(invoke, i));
    g_auto(scoped_builder) builder = builder_before(invoke);
    LLVMValueRef call = LLVMBuildCall2(builder, LLVMGetCalledFunctionType(invoke), LLVMGetCalledValue(invoke),
                                       arguments.items, arguments.count, "");
    LLVMSetInstructionCallConv(call, LLVMGetInstructionCallConv(invoke));
    for (LLVMAttributeIndex index = ATTRS_OF_FUNCTION; index != attrs_of_param(arguments.count); index++)
        copy_attributes(arena, call, index, invoke, index);
    LLVMReplaceAllUsesWith(invoke, call);
}

void drop_landing_pad(LLVMBasicBlockRef block)
{
    LLVMValueRef pad = LLVMIsALandingPadInst(block_first_non_phi(block));
    if (pad)
        inst_replace_and_erase(pad, LLVMConstNull(LLVMTypeOf(pad)));
}

void return_zero(LLVMBasicBlockRef block)
{
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(LLVMGetBasicBlockParent(block)));
    g_auto(scoped_builder) builder = builder_at_end(block);
    if (LLVMGetTypeKind(type) == LLVMVoidTypeKind)
        LLVMBuildRetVoid(builder);
    else
        LLVMBuildRet(builder, type_is_ordinary(type) ? LLVMConstNull(type) : LLVMGetPoison(type));
}

static void mark_reachable(LLVMValueRef function, struct map *reachable)
{
    block_vec pending = {0};
    if (LLVMGetFirstBasicBlock(function))
        VEC_PUSH(reachable->arena, &pending, LLVMGetFirstBasicBlock(function));
    while (pending.count) {
        LLVMBasicBlockRef block = VEC_POP(&pending);
        for (unsigned i = 0, count = map_add(reachable, block) ? block_successor_count(block) : 0; i < count;
             i++)
            VEC_PUSH(reachable->arena, &pending, block_successor(block, i));
    }
}

static bool is_dead(LLVMValueRef inst)
{
    if (value_has_uses(inst) || value_type_kind(inst) == LLVMVoidTypeKind || LLVMIsATerminatorInst(inst))
        return false;
    switch (inst_opcode(inst)) {
    case LLVMCall: return !(memory_effects(inst) & MEMORY_ALL_WRITES);
    case LLVMLoad: return !LLVMGetVolatile(inst);
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMLandingPad:
    case LLVMCatchPad:
    case LLVMCleanupPad:
    case LLVMVAArg: return false;
    default: return true;
    }
}

void note_dead_code(LLVMModuleRef module, struct map *dead)
{
    struct map reachable = {.arena = dead->arena};
    FOR_EACH_FUNCTION(function, module) {
        mark_reachable(function, &reachable);
        FOR_EACH_BLOCK(block, function)
            if (!map_has(&reachable, block))
                map_add(dead, block);
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            if (is_dead(inst))
                map_add(dead, inst);
    }
}

static void sweep_blocks(LLVMValueRef function, const struct map *spared)
{
    struct map reachable = {.arena = spared->arena};
    mark_reachable(function, &reachable);
    block_vec doomed = {0};
    FOR_EACH_BLOCK(block, function)
        if (!map_has(&reachable, block) && !map_has(spared, block))
            VEC_PUSH(spared->arena, &doomed, block);
    VEC_FOR_EACH(block, &doomed) {
        cut_terminator(LLVMGetBasicBlockTerminator(*block), NULL);
        FOR_EACH_INST_REVERSE_SAFE(inst, *block)
            inst_erase_with_uses(inst);
    }
    VEC_FOR_EACH(block, &doomed) {
        if (value_has_uses(LLVMBasicBlockAsValue(*block)))
            return_zero(*block);
        else
            LLVMDeleteBasicBlock(*block);
    }
}

void sweep_dead_code(LLVMModuleRef module, const struct map *spared)
{
    FOR_EACH_FUNCTION(function, module) {
        sweep_blocks(function, spared);
        for (bool changed = true; changed;) {
            changed = false;
            for (LLVMBasicBlockRef block = LLVMGetLastBasicBlock(function); block;
                 block = LLVMGetPreviousBasicBlock(block))
                FOR_EACH_INST_REVERSE_SAFE(inst, block)
                    if (is_dead(inst) && !map_has(spared, inst)) {
                        LLVMInstructionEraseFromParent(inst);
                        changed = true;
                    }
        }
    }
}

bool function_can_be_retyped(LLVMValueRef function)
{
    const_remove_dead_users(function);
    FOR_EACH_USE(use, function) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!inst_is_call(user) || use_operand_index(use) + 1 != operand_count(user) ||
            !call_direct_callee(user))
            return false;
    }
    return !LLVMGetIntrinsicID(function);
}

static void clear_attributes(struct arena *arena, LLVMValueRef holder, LLVMAttributeIndex index)
{
    attribute_vec list = attrs_list(arena, holder, index);
    VEC_FOR_EACH(attribute, &list)
        attr_remove(holder, index, *attribute);
}

static bool is_dropped(const struct retyping *change, LLVMValueRef old, unsigned number)
{
    return number < LLVMCountParams(old) ? change->dropped && change->dropped[number] : change->drops_varargs;
}

static void copy_metadata(LLVMValueRef to, LLVMValueRef from)
{
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(from, &count);
    for (unsigned i = 0; i < count; i++) {
        unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
        LLVMSetMetadata(to, kind, LLVMGetMetadata(from, kind));
    }
    LLVMDisposeValueMetadataEntries(entries);
}

static LLVMValueRef build_call_like(LLVMBuilderRef builder, LLVMValueRef model, LLVMValueRef function,
                                    value_vec arguments)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    if (inst_opcode(model) == LLVMInvoke)
        return LLVMBuildInvoke2(builder, type, function, arguments.items, arguments.count,
                                LLVMGetNormalDest(model), LLVMGetUnwindDest(model), "");
    LLVMValueRef call = LLVMBuildCall2(builder, type, function, arguments.items, arguments.count, "");
    LLVMSetTailCallKind(call, LLVMGetTailCallKind(model));
    return call;
}

static void retype_call(struct arena *arena, LLVMValueRef call, LLVMValueRef function,
                        const struct retyping *change)
{
    LLVMValueRef old = LLVMGetCalledValue(call);
    value_vec arguments = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (!is_dropped(change, old, i))
            VEC_PUSH(arena, &arguments, operand(call, i));
    g_auto(scoped_builder) builder = builder_before(call);
    LLVMValueRef made = build_call_like(builder, call, function, arguments);
    LLVMSetInstructionCallConv(made, LLVMGetInstructionCallConv(call));
    copy_attributes(arena, made, ATTRS_OF_FUNCTION, call, ATTRS_OF_FUNCTION);
    for (unsigned i = 0, kept = 0; i < LLVMGetNumArgOperands(call); i++)
        if (!is_dropped(change, old, i))
            copy_attributes(arena, made, attrs_of_param(kept++), call, attrs_of_param(i));
    if (LLVMTypeOf(made) == LLVMTypeOf(call)) {
        copy_attributes(arena, made, ATTRS_OF_RESULT, call, ATTRS_OF_RESULT);
        inst_set_flags(made, inst_flags(call));
        copy_metadata(made, call);
        inst_replace_and_erase(call, made);
    } else {
        inst_replace_and_erase(call, LLVMConstNull(LLVMTypeOf(call)));
    }
}

static LLVMValueRef declare_retyped(struct arena *arena, LLVMValueRef old, const struct retyping *change)
{
    VEC(LLVMTypeRef) types = {0};
    for (unsigned i = 0; i < LLVMCountParams(old); i++)
        if (!is_dropped(change, old, i))
            VEC_PUSH(arena, &types, LLVMTypeOf(LLVMGetParam(old, i)));
    if (change->added)
        VEC_PUSH(arena, &types, change->added);
    LLVMTypeRef old_type = LLVMGlobalGetValueType(old);
    LLVMValueRef function =
        function_new_like(old, LLVMFunctionType(change->result, types.items, types.count,
                                                LLVMIsFunctionVarArg(old_type) && !change->drops_varargs));
    if (change->result != LLVMGetReturnType(old_type))
        clear_attributes(arena, function, ATTRS_OF_RESULT);
    for (unsigned i = 0; i < LLVMCountParams(old); i++)
        clear_attributes(arena, function, attrs_of_param(i));
    for (unsigned i = 0, kept = 0; i < LLVMCountParams(old); i++)
        if (!is_dropped(change, old, i))
            copy_attributes(arena, function, attrs_of_param(kept++), old, attrs_of_param(i));
    /* It was added at the end, so all that followed the old one moves behind it. */
    while (LLVMGetNextFunction(old) != function)
        global_move_to(LLVMGetNextFunction(old), LLVMGetGlobalParent(old));
    return function;
}

static void move_body(LLVMValueRef function, LLVMValueRef old, const struct retyping *change)
{
    LLVMSetSubprogram(function, LLVMGetSubprogram(old));
    for (unsigned i = 0, kept = 0; i < LLVMCountParams(old); i++) {
        LLVMValueRef param = LLVMGetParam(old, i);
        bool dropped = is_dropped(change, old, i);
        LLVMReplaceAllUsesWith(param,
                               dropped ? LLVMConstNull(LLVMTypeOf(param)) : LLVMGetParam(function, kept));
        if (!dropped)
            value_take_name(LLVMGetParam(function, kept++), param);
    }
    FOR_EACH_BLOCK_SAFE(block, old) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(function, block);
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        if (inst_opcode(terminator) == LLVMRet &&
            change->result != LLVMGetReturnType(LLVMGlobalGetValueType(old))) {
            cut_terminator(terminator, NULL);
            return_zero(block);
        }
    }
}

LLVMValueRef function_retype(struct arena *arena, LLVMValueRef old, const struct retyping *change)
{
    LLVMValueRef function = declare_retyped(arena, old, change);
    move_body(function, old, change);
    while (value_has_uses(old))
        retype_call(arena, LLVMGetUser(LLVMGetFirstUse(old)), function, change);
    /* With another type it is no longer the library function that its name may suggest. */
    if (LLVMIsDeclaration(function) && !g_str_has_prefix(value_name(old), "ext"))
        LLVMSetValueName2(old, "ext", strlen("ext"));
    value_take_name(function, old);
    LLVMDeleteFunction(old);
    return function;
}
