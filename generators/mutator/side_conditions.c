/*
 * Changes that leave a pattern as it is and make one of its side conditions false: a value has another user,
 * memory is written between two accesses, two operands are no longer the same, a flag or an attribute is
 * gone.
 */
#include "generators/mutator/mutations.h"

static bool is_shown(struct builder *b, LLVMValueRef inst)
{
    return type_of(b, LLVMTypeOf(inst)) && !LLVMIsATerminatorInst(inst) && !ends_function(inst) &&
           !(inst_opcode(inst) == LLVMAlloca && alloca_has_abi_role(inst));
}

/* At once, at the end of its block, or in a later block such as the one after its loop. */
bool add_use(struct site *site)
{
    struct builder *b = site->b;
    LLVMValueRef inst = site->inst;
    if (!is_shown(b, inst))
        return false;
    block_vec blocks = {0};
    FOR_EACH_BLOCK(block, site->function)
        VEC_PUSH(&b->arena, &blocks, block);
    LLVMBasicBlockRef block = chance(b, 50) ? VEC_LAST(&blocks) : PICK_ITEM(b, &blocks);
    if (!dominates_at_site(site, inst_block(inst), block))
        block = inst_block(inst);
    LLVMValueRef position =
        insertion_point(chance(b, 25) ? LLVMGetNextInstruction(inst) : LLVMGetBasicBlockTerminator(block));
    if (!position)
        return false;
    begin_function(b, site->function);
    LLVMPositionBuilderBefore(b->ir, position);
    observe(b, constant_value(b, inst));
    return true;
}

/* The operand through which it reads or writes, or -1. */
static int pointer_operand(struct builder *b, LLVMValueRef inst)
{
    unsigned index = inst_opcode(inst) == LLVMStore;
    if (inst_opcode(inst) == LLVMCall)
        index = below(b, MIN(LLVMGetNumArgOperands(inst), 2));
    else if (!index && inst_opcode(inst) != LLVMLoad)
        return -1;
    return value_type_kind(operand(inst, index)) == LLVMPointerTypeKind && operand_is_free(inst, index)
               ? (int)index
               : -1;
}

static LLVMValueRef offset_by(struct builder *b, LLVMValueRef pointer, int bytes)
{
    LLVMTypeRef byte = LLVMInt8TypeInContext(b->context);
    LLVMValueRef offset = int_constant(b->index->ref, bytes);
    return LLVMIsConstant(pointer) ? LLVMConstGEP2(byte, pointer, &offset, 1)
                                   : LLVMBuildGEP2(b->ir, byte, pointer, &offset, 1, "");
}

bool offset_pointer(struct site *site)
{
    static const int offsets[] = {1, 1, 1, 2, 2, 3, 4, 4, 8, -1, -4};
    struct builder *b = site->b;
    LLVMValueRef inst = site->inst;
    int index = pointer_operand(b, inst), bytes = PICK(b, offsets);
    if (index < 0 || call_requires_alignment(inst))
        return false;
    LLVMPositionBuilderBefore(b->ir, inst);
    LLVMSetOperand(inst, (unsigned)index, offset_by(b, operand(inst, (unsigned)index), bytes));
    if (inst_opcode(inst) != LLVMCall)
        LLVMSetAlignment(inst, 1);
    else
        attr_remove_named(inst, attrs_of_param((unsigned)index), "align");
    return true;
}

static void call_unknown(struct builder *b, LLVMValueRef pointer)
{
    LLVMTypeRef param = pointer ? LLVMTypeOf(pointer) : NULL;
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(b->context), &param, pointer != NULL, false);
    LLVMValueRef callee = LLVMAddFunction(b->module, "unknown", type);
    annotate_declaration(b, callee);
    LLVMBuildCall2(b->ir, type, callee, &pointer, pointer != NULL, "");
}

static void access_memory(struct builder *b, LLVMValueRef pointer, LLVMTypeRef type)
{
    if (chance(b, 30)) {
        uint64_t size_bytes = LLVMStoreSizeOfType(b->layout, type);
        pointer = offset_by(b, pointer, (int)below(b, (unsigned)size_bytes));
        type = LLVMInt8TypeInContext(b->context);
    }
    if (chance(b, 30)) {
        LLVMValueRef value = LLVMBuildLoad2(b->ir, type, pointer, "");
        LLVMSetAlignment(value, 1);
        observe(b, constant_value(b, value));
    } else if (chance(b, 12)) {
        LLVMBuildMemSet(b->ir, pointer, defined_constant(b, LLVMInt8TypeInContext(b->context)),
                        int_constant(b->index->ref, (int64_t)LLVMStoreSizeOfType(b->layout, type)), 1);
    } else {
        LLVMSetAlignment(LLVMBuildStore(b->ir, defined_constant(b, type), pointer), 1);
    }
}

static LLVMTypeRef accessed_type(struct builder *b, LLVMValueRef inst)
{
    LLVMTypeRef type = LLVMTypeOf(inst_opcode(inst) == LLVMStore ? operand(inst, 0) : inst);
    return inst_opcode(inst) != LLVMCall && type_of(b, type) && type_has_fixed_size(type)
               ? type
               : LLVMInt8TypeInContext(b->context);
}

/* Puts an access or a call just before or after an access, through its pointer or one that may alias it. */
bool add_interference(struct site *site)
{
    struct builder *b = site->b;
    LLVMValueRef inst = site->inst;
    int index = pointer_operand(b, inst);
    if (index < 0 || ends_function(inst))
        return false;
    LLVMTypeRef pointer_type = LLVMTypeOf(operand(inst, (unsigned)index));
    LLVMValueRef other = chance(b, 30) ? add_parameter(site, pointer_type) : NULL;
    LLVMValueRef pointer = other ? other : operand(inst, (unsigned)index), position = inst;
    if (chance(b, 60))
        for (unsigned steps = 1 + below(b, 5) / 2; steps && !LLVMIsATerminatorInst(position); steps--)
            position = LLVMGetNextInstruction(position);
    begin_function(b, site->function);
    LLVMPositionBuilderBefore(b->ir, insertion_point(position));
    if (chance(b, 25))
        call_unknown(b, pointer);
    else
        access_memory(b, pointer, accessed_type(b, inst));
    return true;
}

/* A call that may write anything, or never return; or an early return. */
bool add_barrier(struct site *site)
{
    struct builder *b = site->b;
    LLVMValueRef position = insertion_point(site->inst);
    if (!position)
        return false;
    struct gap gap = open_gap(site, position);
    if (chance(b, 35))
        return_if(b, condition(b));
    else
        call_unknown(b, NULL);
    b->frame.unused = 0;
    close_gap(site, gap);
    return true;
}

/* A second call or store, mostly with one other operand, so that not all callers or writers agree. */
bool repeat_effect(struct site *site)
{
    LLVMValueRef inst = site->inst;
    bool calls_definition = inst_opcode(inst) == LLVMCall && call_direct_callee(inst) &&
                            !LLVMIsDeclaration(call_direct_callee(inst));
    if (!(calls_definition || inst_opcode(inst) == LLVMStore) || ends_function(inst))
        return false;
    struct site copy = *site;
    copy.inst = LLVMInstructionClone(inst);
    inst_insert(copy.inst, inst_block(inst), chance(site->b, 50) ? inst : LLVMGetNextInstruction(inst));
    if (!change_one_constant(&copy))
        change_operand(&copy);
    add_use(&copy);
    return true;
}

/* Hands the address of an internal variable that the site uses to an unknown function. */
bool escape_global(struct site *site)
{
    LLVMValueRef inst = site->inst, position = insertion_point(inst);
    LLVMValueRef global = operand_count(inst) ? operand(inst, below(site->b, operand_count(inst))) : NULL;
    if (!position || !global || !LLVMIsAGlobalVariable(global) || !global_has_local_linkage(global))
        return false;
    LLVMPositionBuilderBefore(site->b->ir, position);
    call_unknown(site->b, global);
    return true;
}

/* What all functions may assume: that null cannot be accessed, or that denormals are kept. */
bool change_environment(struct site *site)
{
    static const char *const modes[] = {"preserve-sign,preserve-sign", "positive-zero,positive-zero",
                                        "ieee,preserve-sign", "preserve-sign,ieee"};
    LLVMTypeRef type = LLVMTypeOf(operand_count(site->inst) ? operand(site->inst, 0) : site->inst);
    bool of_floats = number_bits(type) && !has_integer_lanes(type);
    if (!of_floats && LLVMGetTypeKind(type) != LLVMPointerTypeKind)
        return false;
    const char *mode = PICK(site->b, modes);
    FOR_EACH_FUNCTION(function, site->b->module) {
        if (!LLVMIsDeclaration(function) && of_floats)
            function_set_string_attr(function, "denormal-fp-math", mode);
        else if (!LLVMIsDeclaration(function))
            attr_add_named(function, ATTRS_OF_FUNCTION, "null_pointer_is_valid", 0);
    }
    return true;
}

/* An operand becomes a new parameter, about which nothing is known. */
bool free_operand(struct site *site)
{
    LLVMValueRef inst = site->inst;
    unsigned index = below(site->b, operand_count(inst));
    if (index >= operand_count(inst) || !operand_is_free(inst, index) ||
        !type_of(site->b, LLVMTypeOf(operand(inst, index))))
        return false;
    LLVMValueRef param = add_parameter(site, LLVMTypeOf(operand(inst, index)));
    if (!param)
        return false;
    LLVMValueRef old = operand(inst, index); /* only now, since add_parameter deletes the old parameters */
    set_operand(inst, index, param);
    if (LLVMIsConstant(old) && chance(site->b, 40))
        FOR_EACH_INST_IN_FUNCTION(other, site->function)
            for (unsigned i = 0; i < operand_count(other); i++)
                if (operand(other, i) == old && operand_is_free(other, i))
                    LLVMSetOperand(other, i, param);
    return true;
}

/* Two parameters of one type become one, so that they are surely equal or surely alias. */
bool merge_parameters(struct site *site)
{
    unsigned count = LLVMCountParams(site->function), from = below(site->b, count),
             to = below(site->b, count);
    if (from == to)
        return false;
    LLVMValueRef old = LLVMGetParam(site->function, from), new = LLVMGetParam(site->function, to);
    if (LLVMTypeOf(old) != LLVMTypeOf(new) || !value_has_uses(old) || param_attr_get(old, "swifterror") ||
        param_attr_get(new, "swifterror"))
        return false;
    LLVMReplaceAllUsesWith(old, new);
    return true;
}

/* One flag, on one instruction or on all that can carry it. */
bool toggle_flag(struct site *site)
{
    struct builder *b = site->b;
    unsigned present = inst_flags(site->inst),
             choices = present && chance(b, 50) ? present : inst_possible_flags(site->inst);
    if (!choices)
        return false;
    for (unsigned skipped = below(b, (unsigned)__builtin_popcount(choices)); skipped; skipped--)
        choices &= choices - 1;
    unsigned flag = choices & -choices;
    bool everywhere = chance(b, 35);
    FOR_EACH_INST_IN_FUNCTION(inst, site->function)
        if (inst == site->inst || (everywhere && inst_opcode(inst) != LLVMGetElementPtr))
            inst_set_flags(inst, present & flag ? inst_flags(inst) & ~flag : inst_flags(inst) | flag);
    return inst_flags(site->inst) != present;
}

/* Arguments that must be constants: whether `ctlz` of 0 is poison, a `memcpy` volatile, or a class tested. */
bool change_immediate(struct site *site)
{
    LLVMValueRef call = site->inst;
    unsigned count = inst_opcode(call) == LLVMCall ? LLVMGetNumArgOperands(call) : 0;
    if (!count || !call_attr_get(call, attrs_of_param(count - 1), "immarg") ||
        !is_integer_constant(operand(call, count - 1)))
        return false;
    LLVMValueRef old = operand(call, count - 1);
    integer bit = inst_is_intrinsic(call, "llvm.is.fpclass") ? power_of_two(below(site->b, 10))
                                                             : number_bits(LLVMTypeOf(old)) == 1;
    LLVMSetOperand(call, count - 1, integer_constant(LLVMTypeOf(old), integer_of(old) ^ bit));
    return bit != 0;
}

/* Takes one promise from the function or from what the site calls. */
bool drop_attribute(struct site *site)
{
    static const char *const promises[] = {
        "noundef",   "nonnull",   "noalias",  "dereferenceable", "dereferenceable_or_null",
        "range",     "nofpclass", "captures", "readonly",        "readnone",
        "writeonly", "memory",    "nounwind", "willreturn",      "mustprogress",
        "nofree",    "norecurse", "returned"};
    struct builder *b = site->b;
    LLVMValueRef callee = inst_is_call(site->inst) ? call_direct_callee(site->inst) : NULL;
    LLVMValueRef holder = !callee                                       ? site->function
                          : LLVMGetIntrinsicID(callee) || chance(b, 30) ? site->inst
                                                                        : callee;
    unsigned params = holder == site->inst ? LLVMGetNumArgOperands(holder) : LLVMCountParams(holder);
    unsigned place = below(b, params + 2), first = below(b, G_N_ELEMENTS(promises));
    for (unsigned i = 0; i < G_N_ELEMENTS(promises); i++) {
        if (attr_remove_named(holder, place ? place - 1 : ATTRS_OF_FUNCTION,
                              promises[(first + i) % G_N_ELEMENTS(promises)])) {
            if (holder == callee)
                attr_remove_named(callee, ATTRS_OF_FUNCTION, "speculatable");
            return true;
        }
    }
    return false;
}
