#include "generators/builder/shapes/vector_chain.h"

LLVMTypeRef chain_type(const struct chain *c, const struct type *element)
{
    return (c->is_scalable ? LLVMScalableVectorType : LLVMVectorType)(element->ref, c->lanes);
}

LLVMValueRef chain_number(const struct chain *c, unsigned bits, int64_t number)
{
    return int_constant(int_type(c->b, bits)->ref, number);
}

LLVMValueRef chain_keep(struct chain *c, LLVMValueRef inst)
{
    struct value *value = emit_annotated(c->b, inst);
    if (value)
        use(c->b, value);
    if (c->count < MAX_CHAIN_VALUES)
        c->values[c->count++] = inst;
    return inst;
}

void chain_advance(struct chain *c, LLVMValueRef inst)
{
    c->last = chain_keep(c, inst);
    c->element = type_of(c->b, LLVMGetElementType(LLVMTypeOf(inst)));
}

static LLVMValueRef splat(struct chain *c, struct value *scalar)
{
    LLVMValueRef nothing = LLVMGetPoison(chain_type(c, scalar->type));
    LLVMValueRef first = LLVMBuildInsertElement(c->b->ir, nothing, scalar->ref, chain_number(c, 64, 0), "");
    c->b->instructions++;
    return chain_keep(c, LLVMBuildShuffleVector(c->b->ir, first, nothing,
                                                LLVMConstNull(chain_type(c, int_type(c->b, 32))), ""));
}

/* Its effects are its own, so that it does not hide those of the code around it. */
static LLVMValueRef call_external(struct chain *c, const char *name, LLVMTypeRef result,
                                  LLVMValueRef argument)
{
    LLVMTypeRef parameter = argument ? LLVMTypeOf(argument) : NULL;
    LLVMTypeRef signature = LLVMFunctionType(result, &parameter, argument != NULL, false);
    LLVMValueRef function = LLVMAddFunction(c->b->module, name, signature);
    attr_add_named(function, ATTRS_OF_FUNCTION, "memory",
                   (MEMORY_READ | MEMORY_WRITE) << 2 * MEMORY_INACCESSIBLE);
    attr_add_named(function, ATTRS_OF_FUNCTION, "nounwind", 0);
    attr_add_named(function, ATTRS_OF_FUNCTION, "willreturn", 0);
    return chain_keep(c, LLVMBuildCall2(c->b->ir, signature, function, &argument, argument != NULL, ""));
}

void chain_observe(struct chain *c, LLVMValueRef vector)
{
    call_external(c, "use", LLVMVoidTypeInContext(c->b->context), vector);
}

LLVMValueRef chain_input(struct chain *c, struct type *element)
{
    return call_external(c, "vector", chain_type(c, element), NULL);
}

static LLVMValueRef new_vector(struct chain *c, struct type *element)
{
    struct builder *b = c->b;
    LLVMTypeRef type = chain_type(c, element);
    if (chance(b, 30))
        return splat(c, variable_of(b, element));
    if (element->kind == KIND_INT && element->bits >= 8 && c->is_scalable && chance(b, 25))
        return chain_keep(c, call_intrinsic(b, "llvm.stepvector", &type, 1, NULL, 0));
    if (c->is_scalable && chance(b, 75))
        return chain_input(c, element);
    LLVMValueRef part = variable_of(b, vector_type(b, element, c->lanes))->ref;
    if (!c->is_scalable)
        return part;
    LLVMValueRef rest = some_constant(b, type);
    return chain_keep(c, CHAIN_CALL(c, "llvm.vector.insert", OVERLOADS(type, LLVMTypeOf(part)), rest, part,
                                    chain_number(c, 64, 0)));
}

static LLVMValueRef earlier_vector(struct chain *c, LLVMTypeRef type)
{
    for (unsigned i = 0, first = below(c->b, c->count + 1); i < c->count; i++)
        if (LLVMTypeOf(c->values[(first + i) % c->count]) == type)
            return c->values[(first + i) % c->count];
    return NULL;
}

LLVMValueRef chain_operand(struct chain *c, struct type *element)
{
    if (chance(c->b, 35))
        return some_constant(c->b, chain_type(c, element));
    LLVMValueRef earlier = chance(c->b, 50) ? earlier_vector(c, chain_type(c, element)) : NULL;
    return earlier ? earlier : new_vector(c, element);
}

LLVMValueRef chain_right_operand(struct chain *c, LLVMOpcode opcode)
{
    bool is_total = c->element->kind == KIND_FLOAT || opcode == LLVMAdd || opcode == LLVMSub ||
                    opcode == LLVMMul || opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor;
    if (is_total || chance(c->b, 12))
        return chain_operand(c, c->element);
    struct value *scalar = right_operand(c->b, opcode, c->element);
    use(c->b, scalar);
    return LLVMIsConstant(scalar->ref) ? splat_constant(LLVMTypeOf(c->last), scalar->ref) : splat(c, scalar);
}

LLVMValueRef chain_mask(struct chain *c)
{
    struct builder *b = c->b;
    LLVMTypeRef type = chain_type(c, b->boolean);
    if (chance(b, 25))
        return chain_operand(c, b->boolean);
    if (chance(b, 25)) {
        struct type *counter = some_int_type(b);
        LLVMValueRef first = chance(b, 60) ? LLVMConstNull(counter->ref) : operand_of(b, counter)->ref;
        LLVMValueRef end = operand_of(b, counter)->ref;
        return chain_keep(
            c, CHAIN_CALL(c, "llvm.get.active.lane.mask", OVERLOADS(type, counter->ref), first, end));
    }
    LLVMValueRef other = chain_operand(c, c->element);
    return chain_keep(c, c->element->kind == KIND_FLOAT
                             ? LLVMBuildFCmp(b->ir, between(b, LLVMRealOEQ, LLVMRealUNE), c->last, other, "")
                             : LLVMBuildICmp(b->ir, between(b, LLVMIntEQ, LLVMIntSLE), c->last, other, ""));
}

LLVMValueRef chain_scaled(struct chain *c, unsigned bits, unsigned factor)
{
    if (!c->is_scalable)
        return chain_number(c, bits, factor);
    struct value *vscale =
        emit(c->b, call_intrinsic(c->b, "llvm.vscale", &int_type(c->b, bits)->ref, 1, NULL, 0));
    return use(c->b, factor == 1 ? vscale : with_number(c->b, LLVMMul, vscale, factor));
}

struct type *chain_cast_target(struct chain *c, LLVMOpcode *opcode)
{
    struct builder *b = c->b;
    struct type *from = c->element,
                *to = chance(b, 50) ? some_number_type(b)->scalar : int_type(b, 8 << below(b, 4));
    bool is_signed = chance(b, 50), widens = to->bits > from->bits;
    if (from->kind != to->kind)
        *opcode = from->kind == KIND_FLOAT ? (is_signed ? LLVMFPToSI : LLVMFPToUI)
                                           : (is_signed ? LLVMSIToFP : LLVMUIToFP);
    else if (from->kind == KIND_FLOAT)
        *opcode = widens ? LLVMFPExt : LLVMFPTrunc;
    else
        *opcode = !widens ? LLVMTrunc : is_signed ? LLVMSExt : LLVMZExt;
    return from->kind == to->kind && from->bits == to->bits ? NULL : to;
}

struct value *chain_array(struct chain *c, bool writing, unsigned *count)
{
    enum { MAX_ARRAY_BYTES = 64 };
    unsigned bytes = c->element->size_bytes;
    if (c->element->bits != 8 * bytes || c->lanes * bytes > MAX_ARRAY_BYTES)
        return NULL;
    struct value *array = pointer_to(c->b, c->lanes * bytes, writing);
    *count = MAX((unsigned)array->reach.after_bytes / bytes, 1);
    if (writing)
        note_written(c->b, array);
    return array;
}

LLVMValueRef chain_aligned(const struct chain *c, LLVMValueRef call, unsigned index,
                           const struct value *array)
{
    attr_add_named(call, attrs_of_param(index), "align",
                   CLAMP(array->reach.align_bytes, 1, c->element->align_bytes));
    return call;
}

bool target_takes_scalable_vectors(const struct builder *b)
{
    const char *triple = LLVMGetTarget(b->module);
    return !*triple || g_str_has_prefix(triple, "aarch64") || g_str_has_prefix(triple, "arm64") ||
           g_str_has_prefix(triple, "riscv");
}

struct chain chain_begin(struct builder *b, bool is_scalable)
{
    /* The scalable types of real targets have a power of two. */
    struct chain c = {.b = b,
                      .is_scalable = is_scalable,
                      .lanes = is_scalable ? 1U << g_bit_nth_msf(MIN(b->lanes, 8), -1) : b->lanes};
    c.element = some_number_type(b)->scalar;
    c.last = new_vector(&c, c.element);
    return c;
}
