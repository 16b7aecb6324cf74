/* Flags, metadata and attributes that promise something of one value. Most promises hold for most inputs. */
#include "generators/builder/builder.h"

static unsigned some_fast_math_flags(struct builder *b)
{
    static const unsigned choices[] = {FLAG_NNAN,
                                       FLAG_NNAN,
                                       FLAG_NINF,
                                       FLAG_NINF,
                                       FLAG_NSZ,
                                       FLAG_NSZ,
                                       FLAG_NNAN | FLAG_NINF,
                                       FLAG_NNAN | FLAG_NSZ,
                                       FLAG_NNAN | FLAG_NINF | FLAG_NSZ,
                                       FLAG_REASSOC | FLAG_NSZ,
                                       FLAG_ARCP | FLAG_CONTRACT,
                                       FLAGS_FAST_MATH};
    return PICK(b, choices);
}

unsigned some_flags(struct builder *b, LLVMValueRef inst)
{
    static const unsigned wrapping[] = {FLAG_NSW, FLAG_NSW, FLAG_NUW, FLAG_NUW, FLAG_NSW | FLAG_NUW};
    static const unsigned addressing[] = {
        FLAG_INBOUNDS, FLAG_INBOUNDS, FLAG_INBOUNDS, FLAG_INBOUNDS | FLAG_NUW, FLAG_NUW, FLAG_NUSW};
    unsigned possible = inst_possible_flags(inst);
    if (possible & FLAG_SAMESIGN && value_type_kind(operand(inst, 0)) == LLVMPointerTypeKind &&
        !chance(b, 15))
        return 0; /* the sign of an address is unspecified */
    return possible & FLAGS_FAST_MATH ? some_fast_math_flags(b)
           : possible & FLAG_INBOUNDS ? PICK(b, addressing)
           : possible & FLAG_NSW      ? PICK(b, wrapping)
                                      : possible;
}

static LLVMTypeRef scalar_of(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

static bool has_ranges(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) > 1 &&
           LLVMGetIntTypeWidth(type) <= 64;
}

/* Bounds that differ, and mostly include the small numbers that inputs favour. */
static void some_range(struct builder *b, LLVMTypeRef type, LLVMValueRef bounds[2])
{
    unsigned bits = LLVMGetIntTypeWidth(type);
    uint64_t lower = chance(b, 50) ? some_number(b, bits) : 0, upper = some_number(b, bits);
    if (chance(b, 40))
        upper = lower + (UINT64_C(1) << between(b, bits / 2, bits - 1));
    else if (chance(b, 60)) /* all but a few */
        lower = upper + between(b, 1, 4);
    bounds[0] = int_constant(type, (int64_t)lower);
    bounds[1] = int_constant(type, (int64_t)upper);
    if (bounds[0] == bounds[1])
        bounds[1] = int_constant(type, (int64_t)(upper - 1));
}

LLVMValueRef metadata_node(struct builder *b, const char *tag, const LLVMValueRef *values, unsigned count)
{
    LLVMMetadataRef *operands = ARENA_NEW(&b->arena, LLVMMetadataRef, count + 1);
    operands[0] = tag ? LLVMMDStringInContext2(b->context, tag, strlen(tag)) : NULL;
    for (unsigned i = 0; i < count; i++)
        operands[i + 1] = LLVMValueAsMetadata(values[i]);
    return LLVMMetadataAsValue(b->context, LLVMMDNodeInContext2(b->context, operands + !tag, count + !!tag));
}

static bool toggle_node(struct builder *b, LLVMValueRef inst, const char *name, LLVMValueRef node)
{
    inst_set_metadata(inst, name, inst_metadata(inst, name) && chance(b, 60) ? NULL : node);
    return true;
}

static bool toggle_weights(struct builder *b, LLVMValueRef inst, unsigned count)
{
    static const uint16_t choices[] = {1, 1, 2000, 0, 7};
    LLVMValueRef *weights = ARENA_NEW(&b->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        weights[i] = int_constant(LLVMInt32TypeInContext(b->context), PICK(b, choices));
    return toggle_node(b, inst, "prof", metadata_node(b, "branch_weights", weights, count));
}

static bool toggle_range(struct builder *b, LLVMValueRef inst)
{
    LLVMValueRef bounds[2];
    if (!has_ranges(LLVMTypeOf(inst)))
        return false;
    some_range(b, LLVMTypeOf(inst), bounds);
    return toggle_node(b, inst, "range", metadata_node(b, NULL, bounds, 2));
}

static bool toggle_load_metadata(struct builder *b, LLVMValueRef load)
{
    static const char *const of_pointers[] = {"nonnull", "nonnull", "align", "dereferenceable",
                                              "dereferenceable_or_null"};
    if (chance(b, 30))
        return toggle_node(b, load, "noundef", metadata_node(b, NULL, NULL, 0));
    if (value_type_kind(load) != LLVMPointerTypeKind)
        return toggle_range(b, load);
    const char *name = PICK(b, of_pointers);
    LLVMValueRef bytes = int_constant(LLVMInt64TypeInContext(b->context), 1 << below(b, 4));
    return toggle_node(b, load, name, metadata_node(b, NULL, &bytes, name[0] != 'n'));
}

bool toggle_metadata(struct builder *b, LLVMValueRef inst)
{
    switch (inst_opcode(inst)) {
    case LLVMLoad: return toggle_load_metadata(b, inst);
    case LLVMCall:
    case LLVMInvoke: return toggle_range(b, inst);
    case LLVMSelect: return toggle_weights(b, inst, 2);
    case LLVMBr:
    case LLVMSwitch:
        return LLVMGetNumSuccessors(inst) > 1 && toggle_weights(b, inst, LLVMGetNumSuccessors(inst));
    default: return false;
    }
}

bool toggle_attribute(struct builder *b, LLVMValueRef holder, LLVMAttributeIndex index, const char *name,
                      uint64_t value)
{
    if (!attr_remove_named(holder, index, name) || (value && chance(b, 40)))
        attr_add_named(holder, index, name, value);
    return true;
}

void add_range_attribute(struct builder *b, LLVMValueRef holder, LLVMAttributeIndex index,
                         const LLVMValueRef bounds[2])
{
    attr_add(holder, index,
             LLVMCreateConstantRangeAttribute(b->context, attr_kind_named("range"),
                                              LLVMGetIntTypeWidth(LLVMTypeOf(bounds[0])),
                                              const_int_words(bounds[0]), const_int_words(bounds[1])));
}

bool call_requires_alignment(LLVMValueRef value)
{
    return inst_is_call(value) && strstr(value_name(LLVMGetCalledValue(value)), ".element.unordered.atomic");
}

static bool toggle_pointer_attribute(struct builder *b, LLVMValueRef holder, LLVMAttributeIndex index,
                                     unsigned size_bytes)
{
    switch (below(b, 5)) {
    case 0: return toggle_attribute(b, holder, index, "nonnull", 0);
    case 1:
        return !attr_get(holder, index, "byval") && !call_requires_alignment(holder) &&
               toggle_attribute(b, holder, index, "align", 1U << below(b, 4));
    case 2: return size_bytes && toggle_attribute(b, holder, index, "dereferenceable_or_null", size_bytes);
    default:
        return size_bytes && toggle_attribute(b, holder, index, "dereferenceable",
                                              chance(b, 50) ? size_bytes : between(b, 1, size_bytes));
    }
}

bool toggle_value_attribute(struct builder *b, LLVMValueRef holder, LLVMAttributeIndex index,
                            LLVMTypeRef type, unsigned size_bytes)
{
    static const uint16_t float_classes[] = {
        NOFPCLASS_NAN, NOFPCLASS_INF, NOFPCLASS_NAN | NOFPCLASS_INF, 0x60, 0x20, 0x3c, 0x90};
    const struct type *known = type_of(b, type);
    if (!known || attr_get(holder, index, "immarg"))
        return false;
    if (chance(b, 40))
        return toggle_attribute(b, holder, index, "noundef", 0);
    if (known->kind == KIND_POINTER)
        return toggle_pointer_attribute(b, holder, index, size_bytes);
    if (known->kind & ANY_FLOAT && b->llvm_version >= 17)
        return toggle_attribute(b, holder, index, "nofpclass", PICK(b, float_classes));
    if (!has_ranges(scalar_of(type)) || b->llvm_version < 19)
        return false;
    if (attr_remove_named(holder, index, "range") && chance(b, 60))
        return true;
    LLVMValueRef bounds[2];
    some_range(b, scalar_of(type), bounds);
    add_range_attribute(b, holder, index, bounds);
    return true;
}

bool toggle_call_attribute(struct builder *b, LLVMValueRef call)
{
    unsigned count = LLVMGetNumArgOperands(call);
    LLVMValueRef callee = call_direct_callee(call);
    if (!count || !chance(b, 35))
        return toggle_value_attribute(b, call, ATTRS_OF_RESULT, LLVMTypeOf(call), chance(b, 20));
    unsigned argument = below(b, count);
    return !LLVMIsAConstantInt(operand(call, argument)) && !LLVMIsUndef(operand(call, argument)) &&
           !(callee && attr_get(callee, attrs_of_param(argument), "immarg")) &&
           toggle_value_attribute(b, call, attrs_of_param(argument), LLVMTypeOf(operand(call, argument)), 1);
}

void annotate_loop(struct builder *b, LLVMValueRef back_branch)
{
    static const char *const hints[] = {"llvm.loop.mustprogress", "llvm.loop.unroll.count",
                                        "llvm.loop.vectorize.width", "llvm.loop.interleave.count"};
    if (!sometimes(b, FEATURE_METADATA, 60))
        return;
    /* Asking for vectors also allows floating-point operations to be reordered. */
    bool exact_floats = has(b, FEATURE_FLOATS) || !b->frame.self;
    unsigned hint = below(b, exact_floats ? 2 : G_N_ELEMENTS(hints));
    LLVMValueRef count = int_constant(LLVMInt32TypeInContext(b->context), 2 << below(b, 2));
    LLVMMetadataRef operands[] = {NULL,
                                  LLVMValueAsMetadata(metadata_node(b, hints[hint], &count, hint != 0))};
    LLVMMetadataRef node = node_finish(node_draft(LLVMMDNodeInContext2(b->context, operands, 2)), true);
    node_set_operand(node, 0, node);
    inst_set_metadata(back_branch, "llvm.loop", LLVMMetadataAsValue(b->context, node));
}

static void limit_pointer_use(struct builder *b, LLVMValueRef function, unsigned number)
{
    static const char *const limits[] = {"readonly", "readonly", "writeonly", "readnone"};
    if (chance(b, 50))
        attr_add_named(function, attrs_of_param(number), "captures", 0);
    if (chance(b, 35))
        attr_add_named(function, attrs_of_param(number), PICK(b, limits), 0);
}

/* Any attribute on a declaration is true, because the interpreter's model of external functions obeys it. */
void annotate_declaration(struct builder *b, LLVMValueRef function)
{
    enum { BOTH = MEMORY_READ | MEMORY_WRITE };
    static const unsigned effects[] = {0,
                                       0,
                                       MEMORY_ALL_READS,
                                       MEMORY_READ << 2 * MEMORY_ARGUMENTS,
                                       BOTH << 2 * MEMORY_ARGUMENTS,
                                       BOTH << 2 * MEMORY_INACCESSIBLE,
                                       MEMORY_ALL_WRITES};
    static const char *const others[] = {"nofree", "nosync", "convergent", "noduplicate", "cold", "nomerge"};
    if (!chance(b, has(b, FEATURE_ATTRIBUTES) ? 80 : 35))
        return;
    if (chance(b, 70))
        attr_add_named(function, ATTRS_OF_FUNCTION, "memory", PICK(b, effects));
    if (chance(b, b->frame.pad ? 10 : 70))
        attr_add_named(function, ATTRS_OF_FUNCTION, "nounwind", 0);
    if (chance(b, 55))
        attr_add_named(function, ATTRS_OF_FUNCTION, "willreturn", 0);
    if (chance(b, 20))
        attr_add_named(function, ATTRS_OF_FUNCTION, PICK(b, others), 0);
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    if (chance(b, 30))
        toggle_value_attribute(b, function, ATTRS_OF_RESULT, result, 0);
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, i));
        if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
            limit_pointer_use(b, function, i);
        else if (i == 0 && type == result && chance(b, 15))
            attr_add_named(function, attrs_of_param(i), "returned", 0);
        else if (chance(b, 15))
            attr_add_named(function, attrs_of_param(i), "noundef", 0);
    }
}
