/* Positions the builder in the middle of an existing function. */
#include "generators/mutator/mutations.h"

enum { MAX_INHERITED = 40, MAX_GLOBALS = 6, GUESSED_BYTES = 8 };

static void note_dominator(void *dominators, LLVMBasicBlockRef block, LLVMBasicBlockRef dominator,
                           LLVMBasicBlockRef loop_header G_GNUC_UNUSED)
{
    map_put(dominators, block, dominator);
}

bool is_reachable(struct site *site, LLVMBasicBlockRef block)
{
    if (block == LLVMGetEntryBasicBlock(site->function))
        return true;
    if (!site->dominators.arena) {
        site->dominators.arena = &site->b->arena;
        bridge_visit_structure(site->function, note_dominator, &site->dominators);
    }
    return map_has(&site->dominators, block);
}

LLVMBasicBlockRef dominator_of(struct site *site, LLVMBasicBlockRef block)
{
    return is_reachable(site, block) ? map_get(&site->dominators, block) : NULL;
}

bool dominates_at_site(struct site *site, LLVMBasicBlockRef a, LLVMBasicBlockRef b)
{
    while (b && b != a)
        b = dominator_of(site, b);
    return b != NULL;
}

LLVMValueRef previous_inst_in_function(LLVMValueRef inst)
{
    LLVMBasicBlockRef block = LLVMGetPreviousBasicBlock(inst_block(inst));
    LLVMValueRef previous = LLVMGetPreviousInstruction(inst);
    return previous || !block ? previous : LLVMGetLastInstruction(block);
}

bool ends_function(LLVMValueRef inst)
{
    return inst && inst_opcode(inst) == LLVMCall &&
           (LLVMGetTailCallKind(inst) == LLVMTailCallKindMustTail ||
            inst_is_intrinsic(inst, "llvm.experimental.deoptimize"));
}

LLVMValueRef insertion_point(LLVMValueRef inst)
{
    for (;; inst = LLVMGetNextInstruction(inst)) {
        LLVMOpcode opcode = inst_opcode(inst);
        if (opcode == LLVMCatchSwitch)
            return NULL;
        if (opcode != LLVMPHI && opcode != LLVMAlloca && opcode != LLVMLandingPad &&
            !LLVMIsAFuncletPadInst(inst))
            break;
    }
    LLVMValueRef previous = LLVMGetPreviousInstruction(inst);
    return ends_function(previous) ? previous : inst;
}

/* From the object itself, or else from an access that the module makes through the pointer. */
static struct reach guess_reach(struct builder *b, LLVMValueRef pointer)
{
    bool is_alloca = inst_opcode(pointer) == LLVMAlloca, is_global = LLVMIsAGlobalVariable(pointer);
    struct type *content = is_alloca   ? type_of(b, LLVMGetAllocatedType(pointer))
                           : is_global ? type_of(b, LLVMGlobalGetValueType(pointer))
                                       : NULL;
    if (content) {
        struct reach reach = object_reach(pointer, content, MAX(LLVMGetAlignment(pointer), 1));
        reach.local = is_alloca;
        reach.read_only = is_global && LLVMIsGlobalConstant(pointer);
        return reach;
    }
    FOR_EACH_USE(use, pointer) {
        LLVMValueRef user = LLVMGetUser(use);
        bool loads = inst_opcode(user) == LLVMLoad;
        if (!loads && !(inst_opcode(user) == LLVMStore && use_operand_index(use) == 1))
            continue;
        content = type_of(b, LLVMTypeOf(loads ? user : operand(user, 0)));
        if (content)
            return object_reach(NULL, content, LLVMGetAlignment(user));
    }
    return LLVMIsAArgument(pointer) ? object_reach(NULL, array_type(b, int_type(b, 8), GUESSED_BYTES), 1)
                                    : (struct reach){0};
}

static struct value *inherit(struct builder *b, LLVMValueRef ref)
{
    struct value *value = add_value(b, ref);
    if (value && value->type->kind == KIND_POINTER)
        value->reach = guess_reach(b, ref);
    if (value && inst_opcode(ref))
        b->frame.computed |= value->bit;
    return value;
}

struct value *value_in_scope(struct builder *b, LLVMValueRef ref)
{
    for (unsigned i = 0; i < b->frame.value_count; i++)
        if (b->values[i]->ref == ref)
            return b->values[i];
    return LLVMIsConstant(ref) ? constant_value(b, ref) : inherit(b, ref);
}

static bool may_inherit(LLVMValueRef inst)
{
    /* The result of a terminator is available on one edge only. */
    return value_type_kind(inst) != LLVMVoidTypeKind && !LLVMIsATerminatorInst(inst) &&
           !(inst_opcode(inst) == LLVMAlloca && alloca_has_abi_role(inst));
}

static void inherit_parameters_and_globals(struct builder *b, LLVMValueRef function)
{
    unsigned globals = 0, number = 0;
    b->globals.count = 0;
    FOR_EACH_GLOBAL(global, b->module) {
        if (!g_str_has_prefix(value_name(global), "llvm.") && !LLVMIsThreadLocal(global) &&
            globals++ < MAX_GLOBALS)
            VEC_PUSH(&b->arena, &b->globals, *inherit(b, global));
    }
    FOR_EACH_PARAM(param, function) {
        if (number < MAX_INHERITED / 2 && !attr_get(function, attrs_of_param(number), "swifterror"))
            inherit(b, param);
        number++;
    }
    b->frame.everywhere = b->frame.available;
}

/* Makes new code use the types of the existing code, and numbers related to its constants. */
static void prefer_existing_types_and_constants(struct builder *b, LLVMValueRef position)
{
    value_set numbers = values_of_kind(b, ANY_INT | ANY_FLOAT);
    FOR_EACH_VALUE(value, b, numbers) {
        if (value->type->kind & ANY_INT)
            b->ints[0] = value->type->scalar;
        else
            b->floats[0] = value->type->scalar;
    }
    for (unsigned i = 0; i < operand_count(position); i++) {
        LLVMValueRef used = operand(position, i);
        if (LLVMIsAConstantInt(used) && value_type_kind(used) == LLVMIntegerTypeKind &&
            LLVMGetIntTypeWidth(LLVMTypeOf(used)) <= 64)
            remember_number(b, (uint64_t)LLVMConstIntGetSExtValue(used));
        for (unsigned k = 0; k < b->frame.value_count; k++)
            if (b->values[k]->ref == used)
                use(b, b->values[k]);
    }
}

void open_scope(struct site *site, LLVMValueRef position)
{
    struct builder *b = site->b;
    LLVMValueRef nearest[MAX_INHERITED], inst = LLVMGetPreviousInstruction(position);
    unsigned count = 0;
    for (LLVMBasicBlockRef block = inst_block(position); block && count < MAX_INHERITED;) {
        for (; inst && count < MAX_INHERITED; inst = LLVMGetPreviousInstruction(inst))
            if (may_inherit(inst))
                nearest[count++] = inst;
        block = dominator_of(site, block);
        inst = block ? LLVMGetLastInstruction(block) : NULL;
    }
    begin_function(b, site->function);
    inherit_parameters_and_globals(b, site->function);
    while (count)
        inherit(b, nearest[--count]);
    prefer_existing_types_and_constants(b, position);
    LLVMPositionBuilderBefore(b->ir, position);
}

struct gap open_gap(struct site *site, LLVMValueRef position)
{
    struct builder *b = site->b;
    open_scope(site, position);
    struct gap gap = {inst_block(position), LLVMAppendBasicBlockInContext(b->context, site->function, ""),
                      in_scope(b)};
    block_splice_tail(gap.tail, position);
    LLVMPositionBuilderAtEnd(b->ir, gap.head);
    b->limit = b->instructions + 6;
    return gap;
}

/* Makes `value` an operand of one of the next few instructions, converted if `may_convert`. */
static bool plug_in(struct builder *b, struct value *value, LLVMValueRef first, bool may_convert)
{
    unsigned looked_at = 0;
    for (LLVMValueRef inst = first; inst && looked_at++ < 6; inst = LLVMGetNextInstruction(inst)) {
        for (unsigned i = 0; i < operand_count(inst); i++) {
            struct type *type = operand_is_free(inst, i) ? type_of(b, LLVMTypeOf(operand(inst, i))) : NULL;
            if (!type || (type != value->type && !may_convert) || !chance(b, 70))
                continue;
            struct value *fitting = convert(b, value, type);
            if (!fitting || (type->kind == KIND_POINTER && !fitting->reach.after_bytes))
                continue;
            LLVMSetOperand(inst, i, use(b, fitting));
            return true;
        }
    }
    return false;
}

void close_gap(struct site *site, struct gap gap)
{
    struct builder *b = site->b;
    LLVMValueRef position = LLVMGetFirstInstruction(gap.tail);
    struct value *result = newest(b, b->frame.unused & b->frame.computed & in_scope(b));
    if (result && !plug_in(b, result, position, false) && chance(b, 50))
        plug_in(b, result, position, true);
    observe_unused(b, ~gap.older, 0);
    LLVMBasicBlockRef last = current_block(b);
    block_splice_tail(last, position);
    LLVMDeleteBasicBlock(gap.tail);
    for (unsigned i = 0; last != gap.head && i < block_successor_count(last); i++)
        phis_rename_block(block_successor(last, i), gap.head, last);
}
