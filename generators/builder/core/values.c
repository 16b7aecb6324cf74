/*
 * The values of the function being built, and the choice of operands. Preferring the newest unused value
 * chains instructions into expressions; preferring what was just used gives patterns such as (x + y) - x.
 */
#include "generators/builder/builder.h"

struct value *newest(struct builder *b, value_set set)
{
    uint64_t high = (uint64_t)(set >> 64), low = (uint64_t)set;
    return !set ? NULL : b->values[high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll(low)];
}

static struct value *any_of(struct builder *b, value_set set)
{
    for (unsigned skipped = below(b, count_values(set)); skipped; skipped--)
        set &= set - 1;
    return newest(b, set & -set);
}

value_set values_of_kind(const struct builder *b, unsigned kinds)
{
    value_set set = 0;
    for (const struct type *type = b->types; type; type = type->next)
        if (type->kind & kinds)
            set |= type->values;
    return set & in_scope(b);
}

struct value *constant_value(struct builder *b, LLVMValueRef ref)
{
    struct type *type = type_of(b, LLVMTypeOf(ref));
    if (!type)
        return NULL;
    struct value *value = ARENA_NEW(&b->arena, struct value, 1);
    value->ref = ref;
    value->type = type;
    return value;
}

struct value *add_value(struct builder *b, LLVMValueRef ref)
{
    struct value *value = constant_value(b, ref);
    if (value && b->frame.value_count < MAX_VALUES) {
        value->bit = (value_set)1 << b->frame.value_count;
        b->values[b->frame.value_count++] = value;
        value->type->values |= value->bit;
        b->frame.available |= value->bit;
    }
    return value;
}

struct value *emit(struct builder *b, LLVMValueRef inst)
{
    b->instructions++;
    struct value *value = value_type_kind(inst) == LLVMVoidTypeKind ? NULL : add_value(b, inst);
    if (value) {
        b->frame.unused |= value->bit;
        b->frame.computed |= value->bit;
    }
    return value;
}

struct value *emit_annotated(struct builder *b, LLVMValueRef inst)
{
    unsigned possible = inst_possible_flags(inst);
    if (possible & FLAGS_FAST_MATH ? sometimes(b, FEATURE_FAST_MATH, 35)
                                   : possible && sometimes(b, FEATURE_FLAGS,
                                                           possible & FLAG_NSW        ? 42
                                                           : possible & FLAG_SAMESIGN ? 14
                                                                                      : 28))
        inst_set_flags(inst, some_flags(b, inst));
    for (unsigned i = 0; i < 2 && sometimes(b, FEATURE_METADATA, 35); i++)
        toggle_metadata(b, inst);
    for (unsigned i = 0; i < 3 && inst_is_call(inst) && sometimes(b, FEATURE_ATTRIBUTES, 45); i++)
        toggle_call_attribute(b, inst);
    return emit(b, inst);
}

LLVMValueRef use(struct builder *b, struct value *value)
{
    struct function_state *frame = &b->frame;
    frame->unused &= ~value->bit;
    if (value->bit && value->bit != frame->warm[0]) {
        memmove(frame->warm + 1, frame->warm, sizeof frame->warm - sizeof *frame->warm);
        frame->warm[0] = value->bit;
    }
    return value->ref;
}

struct value *pick_from(struct builder *b, value_set set)
{
    if (!set)
        return NULL;
    const struct function_state *frame = &b->frame;
    value_set fresh = set & frame->unused, warm = set & (frame->warm[0] | frame->warm[1] | frame->warm[2]);
    unsigned roll = below(b, 20);
    struct value *value = fresh && roll < 10   ? newest(b, fresh)
                          : fresh && roll < 12 ? any_of(b, fresh)
                                               : any_of(b, warm && roll < 16 ? warm : set);
    use(b, value);
    return value;
}

struct value *pick_kind(struct builder *b, unsigned kinds)
{
    return pick_from(b, values_of_kind(b, kinds));
}

struct value *pick_or_constant(struct builder *b, struct type *type, value_set set)
{
    struct value *value = pick_from(b, set & type->values);
    return value ? value : constant_value(b, some_constant(b, type->ref));
}

struct value *variable_of(struct builder *b, struct type *type)
{
    struct value *value = pick_from(b, in_scope(b) & type->values);
    if (!value && type == b->pointer)
        value = new_object(b, some_object_type(b));
    if (!value && type->kind & ANY_NUMBER && b->frame.value_count < MAX_VALUES && chance(b, 90)) {
        struct value *other = pick_kind(b, ANY_NUMBER);
        value = other ? convert(b, other, type) : NULL;
    }
    if (!value && type->kind & ANY_NUMBER && sometimes(b, FEATURE_MEMORY, 70))
        value = load(b, pointer_to(b, type->size_bytes, false), type);
    if (!value)
        return constant_value(b, some_constant(b, type->ref));
    use(b, value);
    return value;
}

struct value *operand_of(struct builder *b, struct type *type)
{
    value_set same = in_scope(b) & type->values;
    /* A single candidate is probably the other operand, so a constant is more useful. */
    unsigned percent = type->kind == KIND_POINTER ? 92
                       : same & b->frame.unused   ? 68
                       : same & (same - 1)        ? 50
                                                  : 25;
    return chance(b, percent) ? variable_of(b, type) : constant_value(b, some_constant(b, type->ref));
}

struct value *variable_like(struct builder *b, unsigned kinds, struct type *fallback)
{
    struct value *value = pick_kind(b, kinds);
    return value ? value : variable_of(b, fallback);
}
