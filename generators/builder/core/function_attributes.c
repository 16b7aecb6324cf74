/* Attributes that describe a function's body. A false one would make every run undefined, so these are true.
 */
#include "generators/builder/builder.h"

#include "base/map.h"

struct behaviour {
    unsigned effects;
    bool may_unwind, may_not_return, calls;
};

static LLVMValueRef underlying_object(LLVMValueRef pointer)
{
    /* In unreachable code the chain may be a cycle. */
    for (int steps = 0; steps < 8 && inst_opcode(pointer) == LLVMGetElementPtr; steps++)
        pointer = operand(pointer, 0);
    return pointer;
}

static unsigned effects_through(LLVMValueRef pointer, unsigned access)
{
    LLVMValueRef object = underlying_object(pointer);
    if (inst_opcode(object) == LLVMAlloca)
        return 0;
    return LLVMIsAArgument(object) ? access << 2 * MEMORY_ARGUMENTS : access * MEMORY_ALL_READS;
}

static void add_call(struct behaviour *behaviour, LLVMValueRef call)
{
    unsigned effects = LLVMGetNumOperandBundles(call) ? MEMORY_ANY_EFFECT : memory_effects(call);
    unsigned on_arguments = memory_effect_on(effects, MEMORY_ARGUMENTS);
    /* Memory that the callee classes as "other" may be argument memory of this function. */
    behaviour->effects |= (effects & ~(3U << 2 * MEMORY_ARGUMENTS)) | memory_effect_on(effects, MEMORY_OTHER)
                                                                          << 2 * MEMORY_ARGUMENTS;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        unsigned copied = call_attr_get(call, attrs_of_param(i), "byval") ? MEMORY_READ : 0;
        if (value_type_kind(operand(call, i)) == LLVMPointerTypeKind)
            behaviour->effects |= effects_through(operand(call, i), on_arguments | copied);
    }
    if (inst_is_intrinsic(call, "llvm.memcpy") || inst_is_intrinsic(call, "llvm.memmove") ||
        inst_is_intrinsic(call, "llvm.memset"))
        behaviour->effects |= LLVMIsNull(operand(call, 3)) ? 0 : MEMORY_ANY_EFFECT;
    behaviour->may_unwind |=
        inst_opcode(call) == LLVMCall && !call_attr_get(call, ATTRS_OF_FUNCTION, "nounwind");
    behaviour->may_not_return |= !call_attr_get(call, ATTRS_OF_FUNCTION, "willreturn");
    behaviour->calls |= !LLVMGetIntrinsicID(LLVMGetCalledValue(call));
}

static void add_instruction(struct behaviour *behaviour, LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    if (inst_is_call(inst)) {
        add_call(behaviour, inst);
    } else if (opcode == LLVMLoad || opcode == LLVMStore) {
        bool plain = !LLVMGetVolatile(inst) && LLVMGetOrdering(inst) == LLVMAtomicOrderingNotAtomic;
        bool writes = opcode == LLVMStore;
        behaviour->effects |=
            plain ? effects_through(operand(inst, writes), writes ? MEMORY_WRITE : MEMORY_READ)
                  : MEMORY_ANY_EFFECT;
        behaviour->may_not_return |= LLVMGetVolatile(inst);
    } else if (opcode == LLVMAtomicRMW || opcode == LLVMAtomicCmpXchg || opcode == LLVMFence ||
               opcode == LLVMVAArg) {
        behaviour->effects = MEMORY_ANY_EFFECT;
    }
    behaviour->may_unwind |= opcode == LLVMResume || opcode == LLVMCleanupRet || opcode == LLVMCatchSwitch;
}

static struct behaviour behaviour_of(struct builder *b, LLVMValueRef function)
{
    struct behaviour behaviour = {0};
    struct map passed = {.arena = &b->arena};
    FOR_EACH_BLOCK(block, function) {
        map_add(&passed, block);
        FOR_EACH_INST(inst, block)
            add_instruction(&behaviour, inst);
        for (unsigned i = 0; i < block_successor_count(block); i++)
            behaviour.may_not_return |= map_has(&passed, block_successor(block, i));
    }
    return behaviour;
}

enum { POINTER_ESCAPES = 4 };

/* MEMORY_READ, MEMORY_WRITE and POINTER_ESCAPES, for all that is done with the pointer. */
static unsigned pointer_use(LLVMValueRef pointer, unsigned depth)
{
    unsigned found = 0;
    FOR_EACH_USE(use, pointer) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMOpcode opcode = inst_opcode(user);
        if (opcode == LLVMLoad && !LLVMGetVolatile(user))
            found |= MEMORY_READ;
        else if (opcode == LLVMStore && use_operand_index(use) == 1 && !LLVMGetVolatile(user))
            found |= MEMORY_WRITE;
        else if (opcode == LLVMGetElementPtr && depth < 4)
            found |= pointer_use(user, depth + 1);
        else
            found |= POINTER_ESCAPES;
    }
    return found;
}

static bool always_returns(LLVMValueRef function, LLVMValueRef value)
{
    FOR_EACH_BLOCK(block, function) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
        if (inst_opcode(end) == LLVMRet && (!operand_count(end) || operand(end, 0) != value))
            return false;
    }
    return true;
}

static bool has_returned_parameter(LLVMValueRef function)
{
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        if (attr_get(function, attrs_of_param(i), "returned"))
            return true;
    return false;
}

static void add_parameter_claims(struct builder *b, LLVMValueRef function, unsigned number)
{
    LLVMValueRef param = LLVMGetParam(function, number);
    LLVMAttributeIndex index = attrs_of_param(number);
    if (LLVMTypeOf(param) == LLVMGetReturnType(LLVMGlobalGetValueType(function)) &&
        always_returns(function, param) && !has_returned_parameter(function) &&
        !attr_get(function, index, "byval") && chance(b, 70))
        attr_add_named(function, index, "returned", 0);
    unsigned use = value_type_kind(param) == LLVMPointerTypeKind ? pointer_use(param, 0) : POINTER_ESCAPES;
    if (use & POINTER_ESCAPES)
        return;
    if (chance(b, 40))
        attr_add_named(function, index, "captures", 0);
    if (use != (MEMORY_READ | MEMORY_WRITE) && !attr_get(function, index, "readonly") &&
        !attr_get(function, index, "writeonly") && !attr_get(function, index, "readnone") && chance(b, 40))
        attr_add_named(function, index, use == MEMORY_WRITE ? "writeonly" : "readonly", 0);
}

void add_true_attributes(struct builder *b, LLVMValueRef function)
{
    struct behaviour behaviour = behaviour_of(b, function);
    if (behaviour.effects != MEMORY_ANY_EFFECT && chance(b, 70))
        attr_add_named(function, ATTRS_OF_FUNCTION, "memory", behaviour.effects);
    if (!behaviour.may_unwind && chance(b, 60))
        attr_add_named(function, ATTRS_OF_FUNCTION, "nounwind", 0);
    if (!behaviour.may_not_return && chance(b, 40))
        attr_add_named(function, ATTRS_OF_FUNCTION, "willreturn", 0);
    if (!behaviour.calls && chance(b, 30))
        attr_add_named(function, ATTRS_OF_FUNCTION, chance(b, 50) ? "nofree" : "norecurse", 0);
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        add_parameter_claims(b, function, i);
}
