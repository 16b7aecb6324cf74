/*
 * Redoes a computation in other types: another width, another float format or another number of lanes. Unlike
 * retype.c, this carries the change through casts, calls, memory and signatures, so that no new cast comes
 * between the instructions that a pass matches.
 *
 * Each instruction that takes part gets a draft of the new type, with poison for operands. Then every operand
 * is filled in, with a cast wherever its type is not the one that its user wants.
 */
#include "generators/mutator/mutations.h"
#include "generators/mutator/substitution.h"

#include <llvm-c/DebugInfo.h>

struct rewrite {
    struct builder *b;
    struct substitution s;
    bool is_everywhere; /* else only `members` take part */
    struct map members; /* instructions, arguments, and functions for their results */
    struct map rebuilt; /* from an old instruction, argument or function to the new one */
    struct map
        redeclared; /* from an unknown function to one with the new types, for the calls that take part */
    value_vec insts, functions;
};

static bool changes(const struct rewrite *r, LLVMValueRef value)
{
    return number_bits(LLVMTypeOf(value)) && substituted_type(&r->s, LLVMTypeOf(value)) != LLVMTypeOf(value);
}

static bool is_member(const struct rewrite *r, LLVMValueRef value)
{
    return r->is_everywhere || map_has(&r->members, value);
}

static LLVMTypeRef new_type(const struct rewrite *r, LLVMValueRef value)
{
    return changes(r, value) ? substituted_type(&r->s, LLVMTypeOf(value)) : LLVMTypeOf(value);
}

/* All that is joined to `first` by values whose type changes. */
static void find_members(struct rewrite *r, LLVMValueRef first)
{
    value_vec work = {0};
    VEC_PUSH(&r->b->arena, &work, first);
    while (work.count) {
        LLVMValueRef value = VEC_POP(&work);
        if (!map_add(&r->members, value))
            continue;
        if (inst_opcode(value) == LLVMRet)
            map_add(&r->members, inst_function(value));
        for (unsigned i = 0; inst_opcode(value) && i < operand_count(value); i++)
            if (!LLVMIsConstant(operand(value, i)) &&
                (changes(r, operand(value, i)) || inst_opcode(value) == LLVMExtractValue))
                VEC_PUSH(&r->b->arena, &work, operand(value, i));
        if (changes(r, value) || value_type_kind(value) == LLVMStructTypeKind)
            FOR_EACH_USE(use, value)
                VEC_PUSH(&r->b->arena, &work, LLVMGetUser(use));
    }
}

static bool is_plain_call(LLVMValueRef inst)
{
    return inst_opcode(inst) == LLVMCall && call_direct_callee(inst) && !ends_function(inst) &&
           !LLVMGetNumOperandBundles(inst);
}

static bool is_only_called(LLVMValueRef function)
{
    FOR_EACH_USE(use, function)
        if (!is_plain_call(LLVMGetUser(use)) || use_operand_index(use) + 1 != operand_count(LLVMGetUser(use)))
            return false;
    return true;
}

static LLVMTypeRef new_signature(struct rewrite *r, LLVMValueRef function, bool whole)
{
    unsigned count = LLVMCountParams(function);
    LLVMTypeRef *params = ARENA_NEW(&r->b->arena, LLVMTypeRef, count),
                result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef param = LLVMGetParam(function, i);
        params[i] = whole || is_member(r, param) ? new_type(r, param) : LLVMTypeOf(param);
    }
    if (number_bits(result) && (whole || is_member(r, function)))
        result = substituted_type(&r->s, result);
    return LLVMFunctionType(result, params, count, false);
}

static void change_signatures(struct rewrite *r)
{
    FOR_EACH_FUNCTION(function, r->b->module)
        if (!LLVMIsDeclaration(function) && has_free_signature(function) && is_only_called(function) &&
            new_signature(r, function, false) != LLVMGlobalGetValueType(function))
            VEC_PUSH(&r->b->arena, &r->functions, function);
    VEC_FOR_EACH(function, &r->functions) {
        LLVMValueRef new = move_body(r->b, *function, new_signature(r, *function, false));
        map_put(&r->rebuilt, *function, new);
        for (unsigned i = 0; i < LLVMCountParams(new); i++)
            map_put(&r->rebuilt, LLVMGetParam(*function, i), LLVMGetParam(new, i));
    }
}

static bool is_only_taken_apart(LLVMValueRef aggregate)
{
    FOR_EACH_USE(use, aggregate)
        if (inst_opcode(LLVMGetUser(use)) != LLVMExtractValue)
            return false;
    return true;
}

static LLVMValueRef new_callee_for(struct rewrite *r, LLVMValueRef call)
{
    LLVMValueRef callee = call_direct_callee(call);
    if (!LLVMIsDeclaration(callee) || map_has(&r->rebuilt, callee))
        return map_get(&r->rebuilt, callee);
    if (!is_member(r, call) || (value_type_kind(call) == LLVMStructTypeKind && !is_only_taken_apart(call)))
        return NULL;
    if (map_has(&r->redeclared, callee))
        return map_get(&r->redeclared, callee);
    if (LLVMGetIntrinsicID(callee) || function_is_library(callee))
        return substituted_callee(&r->s, callee);
    if (g_str_has_prefix(value_name(callee), "llvm.") || !has_free_signature(callee) ||
        new_signature(r, callee, true) == LLVMGlobalGetValueType(callee))
        return NULL;
    LLVMValueRef new = declare_like(r->b, callee, new_signature(r, callee, true));
    LLVMSetValueName2(new, "retyped", strlen("retyped"));
    map_put(&r->redeclared, callee, new);
    return new;
}

static void copy_attributes(struct builder *b, LLVMValueRef to, LLVMValueRef from, LLVMAttributeIndex index,
                            bool same_type)
{
    attribute_vec attributes = attrs_list(&b->arena, from, index);
    VEC_FOR_EACH(attribute, &attributes)
        if (attribute_kind(*attribute) != attr_kind_named("returned"))
            attr_add(to, index, *attribute);
    if (!same_type)
        drop_typed_attributes(b, to, index);
}

static LLVMValueRef draft_call(struct rewrite *r, LLVMValueRef call, LLVMValueRef callee)
{
    if (!callee || callee == LLVMGetCalledValue(call))
        return NULL;
    unsigned count = LLVMCountParams(callee);
    LLVMValueRef *arguments = ARENA_NEW(&r->b->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = LLVMGetPoison(LLVMTypeOf(LLVMGetParam(callee, i)));
    LLVMValueRef new = LLVMBuildCall2(r->b->ir, LLVMGlobalGetValueType(callee), callee, arguments, count, "");
    LLVMSetInstructionCallConv(new, LLVMGetInstructionCallConv(call));
    LLVMSetTailCallKind(new, LLVMGetTailCallKind(call));
    copy_attributes(r->b, new, call, ATTRS_OF_FUNCTION, true);
    copy_attributes(r->b, new, call, ATTRS_OF_RESULT, LLVMTypeOf(new) == LLVMTypeOf(call));
    for (unsigned i = 0; i < count; i++)
        copy_attributes(r->b, new, call, attrs_of_param(i),
                        LLVMTypeOf(arguments[i]) == LLVMTypeOf(operand(call, i)));
    return new;
}

static unsigned total_bits(LLVMTypeRef type)
{
    return number_bits(type) * MAX(lane_count(type), 1);
}

static LLVMValueRef draft_cast(struct rewrite *r, LLVMValueRef inst)
{
    LLVMTypeRef from = new_type(r, operand(inst, 0)), to = new_type(r, inst);
    LLVMOpcode opcode = inst_opcode(inst);
    unsigned from_bits = number_bits(from), to_bits = number_bits(to);
    if (opcode == LLVMBitCast ? !from_bits || total_bits(from) != total_bits(to)
                              : lane_count(from) != lane_count(to))
        return NULL;
    if (from == to)
        return NULL;
    bool narrows = opcode == LLVMTrunc || opcode == LLVMFPTrunc;
    if (narrows || opcode == LLVMZExt || opcode == LLVMSExt || opcode == LLVMFPExt)
        if (!from_bits || !to_bits || (narrows ? from_bits <= to_bits : from_bits >= to_bits))
            return NULL;
    return LLVMBuildCast(r->b->ir, opcode, LLVMGetPoison(from), to, "");
}

static LLVMValueRef draft_access(struct rewrite *r, LLVMValueRef inst)
{
    bool loads = inst_opcode(inst) == LLVMLoad;
    LLVMValueRef value = loads ? inst : operand(inst, 0), pointer = operand(inst, !loads);
    LLVMTypeRef type = new_type(r, value);
    unsigned bits = number_bits(type), align = MAX(LLVMGetAlignment(inst), 1);
    if (!changes(r, value) ||
        (!r->is_everywhere && total_bits(type) > total_bits(LLVMTypeOf(value)) &&
         (LLVMIsAAllocaInst(pointer) || LLVMIsConstant(pointer))) ||
        (LLVMGetOrdering(inst) != LLVMAtomicOrderingNotAtomic &&
         (lane_count(type) || bits < 8 || exact_log2(bits) < 0)))
        return NULL;
    LLVMValueRef new = loads ? LLVMBuildLoad2(r->b->ir, type, pointer, "")
                             : LLVMBuildStore(r->b->ir, LLVMGetPoison(type), pointer);
    LLVMSetAlignment(new, MIN(align, LLVMABIAlignmentOfType(r->b->layout, type)));
    LLVMSetVolatile(new, LLVMGetVolatile(inst));
    LLVMSetOrdering(new, LLVMGetOrdering(inst));
    return new;
}

static LLVMValueRef draft_address(struct rewrite *r, LLVMValueRef gep)
{
    LLVMTypeRef element = LLVMGetGEPSourceElementType(gep);
    unsigned count = operand_count(gep) - 1;
    LLVMValueRef *indexes = ARENA_NEW(&r->b->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef index = operand(gep, i + 1);
        indexes[i] =
            LLVMIsConstant(index)
                ? index
                : LLVMGetPoison(r->s.old_lanes == r->s.new_lanes ? new_type(r, index) : LLVMTypeOf(index));
    }
    return LLVMBuildGEP2(r->b->ir, r->is_everywhere ? substituted_type(&r->s, element) : element,
                         operand(gep, 0), indexes, count, "");
}

static LLVMValueRef draft_switch(struct rewrite *r, LLVMValueRef inst)
{
    LLVMTypeRef type = new_type(r, operand(inst, 0));
    if (!changes(r, operand(inst, 0)) || lane_count(type))
        return NULL;
    struct map seen = {.arena = &r->b->arena};
    LLVMValueRef new = LLVMBuildSwitch(r->b->ir, LLVMGetPoison(type), LLVMGetSuccessor(inst, 0), 0);
    for (unsigned i = 1; i < LLVMGetNumSuccessors(inst); i++) {
        LLVMValueRef value = integer_constant(type, integer_of(LLVMGetSwitchCaseValue(inst, i)));
        if (!map_add(&seen, value)) {
            LLVMInstructionEraseFromParent(new);
            return NULL;
        }
        LLVMAddCase(new, value, LLVMGetSuccessor(inst, i));
    }
    return new;
}

static LLVMValueRef draft_phi(struct rewrite *r, LLVMValueRef phi)
{
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        if (LLVMIsATerminatorInst(operand(phi, i)))
            return NULL; /* there is no place for a cast */
    LLVMValueRef new = LLVMBuildPhi(r->b->ir, new_type(r, phi), "");
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        phi_add_entry(new, LLVMGetPoison(LLVMTypeOf(new)), LLVMGetIncomingBlock(phi, i));
    return new;
}

static LLVMValueRef lane_index(struct rewrite *r, LLVMValueRef index, LLVMValueRef vector)
{
    unsigned old = lane_count(LLVMTypeOf(vector)), new = lane_count(new_type(r, vector));
    if (!is_integer_constant(index))
        return LLVMGetPoison(lane_count(new_type(r, index)) ? LLVMTypeOf(index) : new_type(r, index));
    integer lane = integer_of(index);
    if (lane > 0 && lane < old)
        lane = r->s.rederives && lane == old - 1 ? new - 1 : lane % new;
    return integer_constant(LLVMTypeOf(index), lane);
}

static LLVMValueRef draft_lane_operation(struct rewrite *r, LLVMValueRef inst)
{
    LLVMBuilderRef ir = r->b->ir;
    LLVMValueRef old = operand(inst, 0), vector = LLVMGetPoison(new_type(r, old));
    if (!changes(r, old) && !changes(r, inst))
        return NULL;
    if (inst_opcode(inst) == LLVMExtractElement)
        return LLVMBuildExtractElement(ir, vector, lane_index(r, operand(inst, 1), old), "");
    if (inst_opcode(inst) == LLVMInsertElement)
        return LLVMBuildInsertElement(ir, vector, LLVMGetPoison(lane_type(LLVMTypeOf(vector))),
                                      lane_index(r, operand(inst, 2), old), "");
    if (!number_bits(LLVMTypeOf(inst)))
        return NULL;
    return LLVMBuildShuffleVector(
        ir, vector, vector,
        substituted_mask(&r->s, inst, lane_count(LLVMTypeOf(vector)), lane_count(new_type(r, inst))), "");
}

static LLVMValueRef draft_select(struct rewrite *r, LLVMValueRef inst)
{
    LLVMValueRef arm = LLVMGetPoison(new_type(r, inst));
    unsigned lanes = lane_count(new_type(r, operand(inst, 0))) ? lane_count(LLVMTypeOf(arm)) : 0;
    return LLVMBuildSelect(r->b->ir, LLVMGetPoison(with_lanes(r->b->boolean->ref, lanes)), arm, arm, "");
}

/* NULL for an instruction that stays. */
static LLVMValueRef draft(struct rewrite *r, LLVMValueRef inst)
{
    LLVMBuilderRef ir = r->b->ir;
    LLVMOpcode opcode = inst_opcode(inst);
    LLVMPositionBuilderBefore(ir, inst);
    if (is_plain_call(inst))
        return draft_call(r, inst, new_callee_for(r, inst));
    if (!is_member(r, inst) || !operand_count(inst))
        return NULL;
    LLVMValueRef first = operand(inst, 0), gap = changes(r, first) ? LLVMGetPoison(new_type(r, first)) : NULL;
    switch (opcode) {
    case LLVMICmp: return gap ? LLVMBuildICmp(ir, LLVMGetICmpPredicate(inst), gap, gap, "") : NULL;
    case LLVMFCmp: return gap ? LLVMBuildFCmp(ir, LLVMGetFCmpPredicate(inst), gap, gap, "") : NULL;
    case LLVMFreeze: return gap ? LLVMBuildFreeze(ir, gap, "") : NULL;
    case LLVMFNeg: return gap ? LLVMBuildFNeg(ir, gap, "") : NULL;
    case LLVMPHI: return gap ? draft_phi(r, inst) : NULL;
    case LLVMSelect: return changes(r, inst) ? draft_select(r, inst) : NULL;
    case LLVMSwitch: return draft_switch(r, inst);
    case LLVMLoad:
    case LLVMStore: return draft_access(r, inst);
    case LLVMGetElementPtr:
        return value_type_kind(inst) == LLVMPointerTypeKind ? draft_address(r, inst) : NULL;
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector: return number_bits(LLVMTypeOf(first)) ? draft_lane_operation(r, inst) : NULL;
    default:
        if (LLVMIsACastInst(inst))
            return gap || changes(r, inst) ? draft_cast(r, inst) : NULL;
        return gap && LLVMIsABinaryOperator(inst) ? LLVMBuildBinOp(ir, opcode, gap, gap, "") : NULL;
    }
}

/* A member of an intrinsic's result has whatever type that has got. */
static LLVMValueRef draft_member(struct rewrite *r, LLVMValueRef inst)
{
    LLVMValueRef whole = map_get(&r->rebuilt, operand(inst, 0));
    if (!whole || LLVMTypeOf(whole) == LLVMTypeOf(operand(inst, 0)))
        return NULL;
    LLVMPositionBuilderBefore(r->b->ir, inst);
    return LLVMBuildExtractValue(r->b->ir, whole, LLVMGetIndices(inst)[0], "");
}

static LLVMValueRef with_lane_count(struct builder *b, LLVMValueRef value, unsigned lanes)
{
    LLVMTypeRef index = LLVMInt32TypeInContext(b->context);
    unsigned old = lane_count(LLVMTypeOf(value));
    if (old == lanes)
        return value;
    if (!lanes)
        return LLVMBuildExtractElement(b->ir, value, LLVMConstNull(index), "");
    if (!old)
        value = LLVMBuildInsertElement(b->ir, LLVMGetPoison(with_lanes(LLVMTypeOf(value), lanes)), value,
                                       LLVMConstNull(index), "");
    LLVMValueRef mask[MAX_NUMBER_LANES];
    for (unsigned i = 0; i < lanes; i++)
        mask[i] = LLVMConstInt(index, i % MAX(old, 1), false);
    return LLVMBuildShuffleVector(b->ir, value, LLVMGetPoison(LLVMTypeOf(value)),
                                  LLVMConstVector(mask, lanes), "");
}

static LLVMValueRef cast_number(struct builder *b, LLVMValueRef value, LLVMTypeRef type)
{
    value = with_lane_count(b, value, lane_count(type));
    if (LLVMTypeOf(value) == type)
        return value;
    if (has_integer_lanes(type))
        return LLVMBuildIntCast2(b->ir, value, type, false, "");
    return LLVMBuildFPCast(b->ir, value, type, ""); /* half and bfloat meet by a bitcast */
}

static bool is_bit_count(LLVMValueRef inst, unsigned index)
{
    LLVMOpcode opcode = inst_opcode(inst);
    return index == 1
               ? opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr
               : index == 2 && (inst_is_intrinsic(inst, "llvm.fshl") || inst_is_intrinsic(inst, "llvm.fshr"));
}

/* Byte offsets and sizes that count whole elements go on doing so. */
static LLVMValueRef scaled_bytes(struct rewrite *r, LLVMValueRef bytes)
{
    if (!r->is_everywhere || !r->s.count || !r->s.rederives)
        return bytes;
    integer old = LLVMABISizeOfType(r->b->layout, r->s.scalars[0].old), number = integer_of(bytes);
    return number % old
               ? bytes
               : integer_constant(
                     LLVMTypeOf(bytes),
                     wrapping_mul(number / old, LLVMABISizeOfType(r->b->layout, r->s.scalars[0].new)));
}

static LLVMValueRef new_constant(struct rewrite *r, LLVMValueRef inst, LLVMValueRef user, unsigned index,
                                 LLVMTypeRef type)
{
    LLVMValueRef old = operand(inst, index);
    LLVMOpcode opcode = inst_opcode(inst);
    if (is_integer_constant(old) &&
        ((index == 2 && LLVMIsAMemIntrinsic(inst)) ||
         (opcode == LLVMGetElementPtr &&
          LLVMGetGEPSourceElementType(user) == LLVMInt8TypeInContext(r->b->context))))
        return scaled_bytes(r, old);
    if (user != inst && is_integer_constant(operand(user, index)))
        return operand(user, index); /* an index, which the draft has settled */
    bool is_arithmetic =
        LLVMIsABinaryOperator(inst) || opcode == LLVMICmp || opcode == LLVMSelect ||
        (opcode == LLVMCall && LLVMGetIntrinsicID(LLVMGetCalledValue(inst)) && !LLVMIsAMemIntrinsic(inst));
    if (type == LLVMTypeOf(old) && !(is_arithmetic && number_bits(type) && operand_is_free(inst, index) &&
                                     (is_member(r, inst) || inst_function(inst) == r->b->frame.function)))
        return old;
    return substituted_constant(&r->s, old, type, is_bit_count(inst, index));
}

static LLVMValueRef current_form(const struct rewrite *r, LLVMValueRef value)
{
    return map_has(&r->rebuilt, value) ? map_get(&r->rebuilt, value) : value;
}

static void fill_operands(struct rewrite *r, LLVMValueRef inst)
{
    LLVMValueRef user = current_form(r, inst);
    LLVMOpcode opcode = inst_opcode(inst);
    unsigned count = opcode == LLVMSwitch ? 1 : operand_count(inst) - (user != inst && opcode == LLVMCall);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef old = operand(inst, i), value = current_form(r, old);
        LLVMTypeRef type = opcode == LLVMRet ? LLVMGetReturnType(LLVMGlobalGetValueType(inst_function(inst)))
                                             : LLVMTypeOf(operand(user, i));
        LLVMBasicBlockRef from = opcode == LLVMPHI ? LLVMGetIncomingBlock(inst, i) : NULL;
        if (from && phi_find_entry(inst, from) < (int)i) {
            value = operand(user, (unsigned)phi_find_entry(inst, from));
        } else if (LLVMIsConstant(old)) {
            value = new_constant(r, inst, user, i, type);
        } else if (LLVMTypeOf(value) != type) {
            LLVMPositionBuilderBefore(r->b->ir,
                                      from ? current_form(r, LLVMGetBasicBlockTerminator(from)) : user);
            value = cast_number(r->b, value, type);
        }
        if (value != operand(user, i))
            LLVMSetOperand(user, i, value);
    }
}

static void change_objects(struct rewrite *r)
{
    value_vec objects = {0};
    FOR_EACH_GLOBAL(global, r->b->module)
        if (is_plain_variable(global))
            VEC_PUSH(&r->b->arena, &objects, global);
    FOR_EACH_FUNCTION(function, r->b->module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            if (is_plain_alloca(r->b, inst))
                VEC_PUSH(&r->b->arena, &objects, inst);
    VEC_FOR_EACH(object, &objects) {
        LLVMTypeRef old = (inst_opcode(*object) ? LLVMGetAllocatedType : LLVMGlobalGetValueType)(*object),
                    new = substituted_type(&r->s, old);
        if (new != old && inst_opcode(*object))
            set_allocated_type(r->b, *object, new);
        else if (new != old)
            set_initializer(r->b, *object,
                            substituted_constant(&r->s, LLVMGetInitializer(*object), new, false));
    }
}

static void remove_old(struct rewrite *r, LLVMValueRef inst, LLVMValueRef new)
{
    inst_set_flags(new, inst_flags(inst));
    LLVMInstructionSetDebugLoc(new, LLVMInstructionGetDebugLoc(inst));
    value_take_name(new, inst);
    if (LLVMTypeOf(new) == LLVMTypeOf(inst) && value_type_kind(inst) != LLVMVoidTypeKind)
        inst_replace_and_erase(inst, new);
    else
        inst_erase_with_uses(inst);
    map_remove(&r->rebuilt, inst);
}

static void remove_old_function(struct rewrite *r, LLVMValueRef function)
{
    FOR_EACH_PARAM(param, function) {
        LLVMValueRef new = map_get(&r->rebuilt, param);
        LLVMReplaceAllUsesWith(param,
                               LLVMTypeOf(new) == LLVMTypeOf(param) ? new : LLVMGetPoison(LLVMTypeOf(param)));
    }
    LLVMDeleteFunction(function);
}

static bool rewrite_module(struct rewrite *r, struct site *site)
{
    struct builder *b = r->b;
    if (!r->is_everywhere)
        find_members(r, site->inst);
    change_signatures(r);
    if (map_has(&r->rebuilt, site->function))
        site->function = map_get(&r->rebuilt, site->function);
    begin_function(b, site->function);
    FOR_EACH_FUNCTION(function, b->module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            VEC_PUSH(&b->arena, &r->insts, inst);
    for (int members = 0; members < 2; members++) {
        VEC_FOR_EACH(inst, &r->insts) {
            LLVMValueRef new = (inst_opcode(*inst) == LLVMExtractValue) != members
                                   ? NULL
                                   : (members ? draft_member : draft)(r, *inst);
            if (new)
                map_put(&r->rebuilt, *inst, new);
        }
    }
    VEC_FOR_EACH(inst, &r->insts)
        fill_operands(r, *inst);
    VEC_FOR_EACH(inst, &r->insts)
        if (map_has(&r->rebuilt, *inst))
            remove_old(r, *inst, map_get(&r->rebuilt, *inst));
    VEC_FOR_EACH(function, &r->functions)
        remove_old_function(r, *function);
    if (r->is_everywhere)
        change_objects(r);
    return true;
}

static LLVMTypeRef float_type(struct builder *b, unsigned bits)
{
    return bits == 16    ? LLVMHalfTypeInContext(b->context)
           : bits == 32  ? LLVMFloatTypeInContext(b->context)
           : bits == 64  ? LLVMDoubleTypeInContext(b->context)
           : bits == 128 ? LLVMFP128TypeInContext(b->context)
                         : NULL;
}

static LLVMTypeRef other_scalar_type(struct builder *b, LLVMTypeRef old)
{
    static const uint16_t widths[] = {8, 8, 8, 16, 16, 32, 32, 64, 64, 64, 128, 128, 128,
                                      1, 1, 2, 3,  4,  7,  24, 33, 48, 65, 96,  256};
    static const uint8_t float_widths[] = {32, 32, 64, 64, 16, 16, 128};
    unsigned bits = number_bits(old);
    if (!has_integer_lanes(old))
        return chance(b, 15)
                   ? (chance(b, 50) ? LLVMBFloatTypeInContext : LLVMX86FP80TypeInContext)(b->context)
                   : float_type(b, PICK(b, float_widths));
    bits = !chance(b, 20)  ? PICK(b, widths)
           : chance(b, 50) ? between(b, 2, 64)
           : chance(b, 50) ? bits + 1
                           : bits - 1;
    return LLVMIntTypeInContext(b->context, MIN(bits, MAX_NUMBER_BITS));
}

/* Doubles or halves all widths, so that the types of a cast keep their ratio. */
static void scale_widths(struct rewrite *r, LLVMValueRef function, LLVMTypeRef first)
{
    static const uint8_t quarters[] = {8, 8, 2, 2, 16, 1};
    unsigned factor = PICK(r->b, quarters);
    LLVMValueRef inst = first_inst_from(LLVMGetFirstBasicBlock(function));
    for (LLVMTypeRef type = first; inst; type = LLVMTypeOf(LLVMIsACastInst(inst) ? operand(inst, 0) : inst),
                     inst = next_inst_in_function(inst)) {
        const LLVMTypeRef both[] = {lane_type(type), lane_type(LLVMTypeOf(inst))};
        for (int i = 0; i < 2; i++) {
            unsigned bits = number_bits(both[i]) * factor / 4;
            LLVMTypeRef new = number_bits(both[i]) < 4 || bits > MAX_NUMBER_BITS ? NULL
                              : has_integer_lanes(both[i]) ? LLVMIntTypeInContext(r->b->context, bits)
                                                           : float_type(r->b, bits);
            if (new)
                substitute_scalar(&r->s, both[i], new);
        }
    }
}

/* The scalar on one side of a bitcast follows the other side. */
static void follow_bitcasts(struct rewrite *r, LLVMValueRef function)
{
    FOR_EACH_INST_IN_FUNCTION(inst, function) {
        for (int side = 0; inst_opcode(inst) == LLVMBitCast && side < 2; side++) {
            LLVMValueRef leader = side ? inst : operand(inst, 0), follower = side ? operand(inst, 0) : inst;
            LLVMTypeRef old = lane_type(LLVMTypeOf(follower));
            unsigned lanes = MAX(lane_count(new_type(r, follower)), 1),
                     bits = total_bits(new_type(r, leader)) / lanes;
            if (!changes(r, leader) || number_bits(old) < 2 || !bits || bits > MAX_NUMBER_BITS)
                continue;
            LLVMTypeRef new =
                has_integer_lanes(old) ? LLVMIntTypeInContext(r->b->context, bits) : float_type(r->b, bits);
            if (new)
                substitute_scalar(&r->s, old, new);
        }
    }
}

/* Coroutines and funclets restrict where a cast may stand. */
static bool can_be_rewritten(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            if (is_coroutine_step(inst) || inst_opcode(inst) == LLVMCatchSwitch ||
                LLVMIsAFuncletPadInst(inst))
                return false;
    return true;
}

/* The type of the site's result or of its first operand; NULL if that is no number. */
static LLVMTypeRef begin_rewrite(struct rewrite *r, struct site *site)
{
    struct builder *b = site->b;
    *r = (struct rewrite){.b = b,
                          .s = {.b = b, .rederives = !chance(b, 25)},
                          .members = {.arena = &b->arena},
                          .rebuilt = {.arena = &b->arena},
                          .redeclared = {.arena = &b->arena}};
    LLVMValueRef value = site->inst;
    if (operand_count(value) && (number_bits(LLVMTypeOf(value)) < 2 || chance(b, 40)))
        value = operand(value, 0);
    return number_bits(LLVMTypeOf(value)) ? LLVMTypeOf(value) : NULL;
}

bool change_width(struct site *site)
{
    struct builder *b = site->b;
    struct rewrite r;
    LLVMTypeRef type = begin_rewrite(&r, site);
    if (!type || (number_bits(type) == 1 && !site->wanted_bits))
        return false;
    r.is_everywhere = !chance(b, 25);
    if (site->wanted_bits && has_integer_lanes(type))
        substitute_scalar(&r.s, lane_type(type), LLVMIntTypeInContext(b->context, site->wanted_bits));
    else if (r.is_everywhere && chance(b, 25))
        scale_widths(&r, site->function, type);
    else
        substitute_scalar(&r.s, lane_type(type), other_scalar_type(b, lane_type(type)));
    follow_bitcasts(&r, site->function);
    return r.s.count && can_be_rewritten(b->module) && rewrite_module(&r, site);
}

bool change_lanes(struct site *site)
{
    static const uint8_t counts[] = {2, 2, 4, 4, 8, 8, 1, 3, 3, 5, 6, 7, 12, 16, 16, 32, 64};
    struct builder *b = site->b;
    struct rewrite r;
    LLVMTypeRef type = begin_rewrite(&r, site);
    if (!type || (!lane_count(type) && !chance(b, 30)))
        return false;
    r.s.old_lanes = lane_count(type);
    r.s.new_lanes = counts[below(b, r.s.old_lanes ? G_N_ELEMENTS(counts) : 9)];
    r.is_everywhere = r.s.old_lanes && !chance(b, 25);
    if (r.s.old_lanes)
        follow_bitcasts(&r, site->function);
    return r.s.old_lanes != r.s.new_lanes && can_be_rewritten(b->module) && rewrite_module(&r, site);
}
