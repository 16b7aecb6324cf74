#include "oracles/interp/lower/unenforced.h"

#include "base/map.h"
#include "ir/attributes.h"
#include "ir/edit.h"

/* The first few are enforced on loads and stores, as long as the run is short. */
enum { ENFORCED_ON_ACCESSES = 4 };
static const char *const metadata[] = {"!tbaa",
                                       "!alias.scope",
                                       "!noalias",
                                       "!invariant.load",
                                       "!tbaa.struct",
                                       "!noalias.addrspace",
                                       "!invariant.group",
                                       "!llvm.access.group",
                                       "!llvm.mem.parallel_loop_access",

                                       "!captures",
                                       "!nofree"};
static const char *const definition_attributes[] = {"speculatable", "nocreateundeforpoison", "allockind",
                                                    "allocsize", "nocallback"};
static const char *const fast_math_attributes[] = {
    "no-nans-fp-math", "no-infs-fp-math", "no-signed-zeros-fp-math", "unsafe-fp-math", "approx-func-fp-math"};

enum { CAPTURES_NULLNESS = 1, CAPTURES_ADDRESS = 3, CAPTURES_ALL = 15, CAPTURES_OTHER_SHIFT = 4 };

/* The value of a `captures` attribute has the components for the result, and above them those for all else.
 */
static unsigned captures_of(LLVMAttributeRef attribute)
{
    return attribute ? (unsigned)LLVMGetEnumAttributeValue(attribute) : UINT8_MAX;
}

static unsigned captured_by_call(LLVMValueRef call, LLVMValueRef pointer)
{
    unsigned components = 0;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (operand(call, i) == pointer)
            components |= captures_of(call_attr_get(call, attrs_of_param(i), "captures"));
    return (components | components >> CAPTURES_OTHER_SHIFT) & CAPTURES_ALL;
}

static unsigned captured_by(LLVMValueRef user, LLVMValueRef pointer)
{
    switch (inst_opcode(user)) {
    case LLVMLoad: return LLVMGetVolatile(user) ? CAPTURES_ADDRESS : 0;
    case LLVMStore:
        return operand(user, 0) == pointer ? CAPTURES_ALL : LLVMGetVolatile(user) ? CAPTURES_ADDRESS : 0;
    case LLVMICmp: return LLVMIsAConstantPointerNull(operand(user, 1)) ? CAPTURES_NULLNESS : CAPTURES_ADDRESS;
    case LLVMCall:
    case LLVMInvoke: return captured_by_call(user, pointer);
    default: return CAPTURES_ALL;
    }
}

/* The interpreter sees a captured provenance when it is used, but not all that can be learnt of an address.
 * So `captures` counts as enforced only where the code plainly keeps to it. */
static bool may_break_captures(LLVMValueRef parameter, unsigned allowed)
{
    g_auto(scoped_arena) arena = {0};
    struct map seen = {.arena = &arena};
    VEC(LLVMValueRef) pending = {0};
    VEC_PUSH(&arena, &pending, parameter);
    while (pending.count) {
        LLVMValueRef pointer = VEC_POP(&pending);
        FOR_EACH_USE(use, pointer) {
            LLVMValueRef user = LLVMGetUser(use);
            LLVMOpcode opcode = inst_opcode(user);
            if (opcode == LLVMGetElementPtr || opcode == LLVMPHI || opcode == LLVMSelect ||
                opcode == LLVMBitCast) {
                if (map_add(&seen, user))
                    VEC_PUSH(&arena, &pending, user);
            } else if (captured_by(user, pointer) &
                       ~((opcode == LLVMRet ? allowed : 0) | allowed >> CAPTURES_OTHER_SHIFT)) {
                return true;
            }
        }
    }
    return false;
}

/* `holder` is a definition or a call. An unknown function is taken to keep to it. */
static bool has_unenforced_captures(LLVMValueRef holder, unsigned index)
{
    LLVMAttributeRef attribute = attr_get(holder, attrs_of_param(index), "captures");
    LLVMValueRef function =
        attribute && inst_is_call(holder) ? LLVMIsAFunction(LLVMGetCalledValue(holder)) : holder;
    if (!attribute || !function)
        return attribute != NULL;
    return !LLVMIsDeclaration(function) &&
           (index >= LLVMCountParams(function) ||
            may_break_captures(LLVMGetParam(function, index), captures_of(attribute)));
}

static bool find_unenforced_captures(LLVMValueRef holder, bool strips)
{
    bool is_found = false;
    for (unsigned i = 0; i < (inst_is_call(holder) ? LLVMGetNumArgOperands(holder) : LLVMCountParams(holder));
         i++) {
        bool is_unenforced = has_unenforced_captures(holder, i);
        if (is_unenforced && strips)
            attr_remove_named(holder, attrs_of_param(i), "captures");
        is_found |= is_unenforced;
    }
    return is_found;
}

/* Whether nothing else points to what a definition returns is not tracked. */
static bool has_unenforced_result(LLVMValueRef holder)
{
    LLVMValueRef function = inst_is_call(holder) ? LLVMIsAFunction(LLVMGetCalledValue(holder)) : holder;
    return attr_get(holder, ATTRS_OF_RESULT, "noalias") && !(function && LLVMIsDeclaration(function));
}

static const char *find_unenforced_attribute(LLVMValueRef holder, bool strips)
{
    bool has_noalias = has_unenforced_result(holder);
    if (has_noalias && strips)
        attr_remove_named(holder, ATTRS_OF_RESULT, "noalias");
    return find_unenforced_captures(holder, strips) ? "captures" : has_noalias ? "noalias on a result" : NULL;
}

const char *call_unenforced_annotation(LLVMValueRef call)
{
    return find_unenforced_attribute(call, false);
}

const char *inst_unenforced_annotation(LLVMValueRef inst)
{
    bool is_access = inst_opcode(inst) == LLVMLoad || inst_opcode(inst) == LLVMStore;
    for (size_t i = is_access ? ENFORCED_ON_ACCESSES : 0;
         inst_has_attachments(inst) && i < G_N_ELEMENTS(metadata); i++)
        if (inst_metadata(inst, metadata[i] + 1))
            return metadata[i];
    return inst_is_intrinsic(inst, "llvm.invariant.start") ? "llvm.invariant.start" : NULL;
}

LLVMAttributeRef enabled_string_attribute(LLVMValueRef function, const char *key)
{
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, ATTRS_OF_FUNCTION, key, (unsigned)strlen(key));
    unsigned length = 0;
    return attribute && LLVMGetStringAttributeValue(attribute, &length) && length == strlen("true")
               ? attribute
               : NULL;
}

static bool asks_for_vectors(LLVMValueRef branch)
{
    return branch && (loop_has_hint(branch, "llvm.loop.vectorize.enable") ||
                      loop_has_hint(branch, "llvm.loop.vectorize.width"));
}

static bool accumulates_floats(LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    return opcode == LLVMFAdd || opcode == LLVMFSub || opcode == LLVMFMul || opcode == LLVMFDiv ||
           inst_is_intrinsic(inst, "llvm.fmuladd");
}

/* A hint that asks for vectors also permits the vectorizer to reorder floating-point sums and products. */
static bool permits_reordering(LLVMValueRef function)
{
    bool has_hint = false;
    FOR_EACH_BLOCK(block, function)
        has_hint |= asks_for_vectors(LLVMGetBasicBlockTerminator(block));
    if (!has_hint)
        return false;
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INST(inst, block)
            if (accumulates_floats(inst))
                return true;
    return false;
}

const char *function_unenforced_annotation(LLVMValueRef function)
{
    for (size_t i = 0; i < G_N_ELEMENTS(definition_attributes); i++)
        if (attr_get(function, ATTRS_OF_FUNCTION, definition_attributes[i]))
            return definition_attributes[i];
    for (size_t i = 0; i < G_N_ELEMENTS(fast_math_attributes); i++)
        if (enabled_string_attribute(function, fast_math_attributes[i]))
            return fast_math_attributes[i];
    return permits_reordering(function) ? "llvm.loop.vectorize" : find_unenforced_attribute(function, false);
}

static void strip_function(LLVMValueRef function)
{
    find_unenforced_attribute(function, true);
    bool strips_hints = permits_reordering(function);
    FOR_EACH_BLOCK(block, function)
        if (strips_hints && asks_for_vectors(LLVMGetBasicBlockTerminator(block)))
            inst_set_metadata(LLVMGetBasicBlockTerminator(block), "llvm.loop", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(definition_attributes); i++)
        attr_remove_named(function, ATTRS_OF_FUNCTION, definition_attributes[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(fast_math_attributes); i++)
        LLVMRemoveStringAttributeAtIndex(function, ATTRS_OF_FUNCTION, fast_math_attributes[i],
                                         (unsigned)strlen(fast_math_attributes[i]));
}

static bool strip_inst(LLVMValueRef inst)
{
    if (inst_is_intrinsic(inst, "llvm.invariant.start")) {
        inst_erase_with_uses(inst);
        return true;
    }
    bool stripped = false;
    for (size_t i = 0; i < G_N_ELEMENTS(metadata); i++) {
        stripped |= inst_metadata(inst, metadata[i] + 1) != NULL;
        inst_set_metadata(inst, metadata[i] + 1, NULL);
    }
    if (inst_is_call(inst))
        attr_remove_named(inst, ATTRS_OF_FUNCTION, "speculatable");
    return stripped;
}

static bool strip_once(LLVMModuleRef module)
{
    bool stripped = false;
    FOR_EACH_FUNCTION(function, module) {
        bool is_annotated = !LLVMIsDeclaration(function) && function_unenforced_annotation(function);
        if (is_annotated)
            strip_function(function);
        stripped |= is_annotated;
        FOR_EACH_BLOCK(block, function)
            FOR_EACH_INST_SAFE(inst, block) {

                stripped |= inst_is_call(inst) && find_unenforced_attribute(inst, true);
                stripped |= strip_inst(inst);
            }
    }
    return stripped;
}

/* A `captures` that is dropped may leave those of the callers unfounded. */
bool strip_unenforced_annotations(LLVMModuleRef module)
{
    bool stripped = false;
    while (strip_once(module))
        stripped = true;
    return stripped;
}
